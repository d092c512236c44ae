"""Just what it takes to compute the signal, in the well-conditioned form that draws the curve."""

from collections.abc import Callable
from math import comb
from typing import Any, cast

import msgspec
import numpy as np

from lfd_gui.document.export.exported_fit import ExportedFit
from lfd_gui.document.formats import version_1, version_2
from lfd_gui.document.formats.stored_settings import restored_member
from lfd_gui.model.bases import Gaussian, Sigmoid, Terms
from lfd_gui.model.bases.basis import Basis, Features
from lfd_gui.model.errors import MAX_DEGREE, MAX_TERMS, InputError
from lfd_gui.model.hypothesis import Hypothesis
from lfd_gui.model.numerics.working_basis import NewtonProducts, Shifted, WorkingBasis
from lfd_gui.model.sample import Sample
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import check_size

Signal = Callable[[Array], Array]


def numbers_of(exported: ExportedFit) -> dict[str, Any]:
    """The numbers that the signal is computed from, as lists, under their names in a file."""
    if local := exported.local:
        x, y = local.sample.x.T.tolist(), local.sample.y.T.tolist()
        return {"tau": local.tau, "spread": local.spread.tolist(), "x": x, "y": y}
    h = exported.hypothesis
    if not np.isfinite([h.w, h.theta]).all():
        raise InputError(f"The weights at {exported.which} are too large to write down.")
    working = h.working
    arrays = {"working_weights": np.pad(h.w, ((working.size - len(h.w), 0), (0, 0))).T}
    if isinstance(working, NewtonProducts):
        arrays |= {"nodes": working.nodes, "scales": working.scales}
    else:
        arrays |= {**working.features.constants, "offsets": working.offsets}
    return {name: values.tolist() for name, values in arrays.items()}


def predictor_of(exported: ExportedFit) -> version_2.Predictor:
    """A form of version 1 where there is one, and otherwise the form that holds any basis."""
    numbers = numbers_of(exported)
    if exported.local:
        return version_1.LocalForm(**numbers)
    if isinstance(exported.hypothesis.working, NewtonProducts):
        return version_1.PolynomialForm(**numbers)
    basis = msgspec.to_builtins(exported.fit.settings.basis)
    match basis["kind"]:
        case "sigmoid":
            return version_1.SigmoidForm(**numbers)
        case "gaussian":
            return version_1.GaussianForm(**numbers)
        case "terms":
            return version_1.TermsForm(text=basis["text"], **numbers)
    weights, offsets = numbers.pop("working_weights"), numbers.pop("offsets")
    return version_2.BasisForm(weights, basis, numbers, offsets)


def signal_of(form: version_2.Predictor, inputs: int, outputs: int) -> Signal:
    """The function that a stored form describes, or a ValueError if it describes none."""
    if isinstance(form, version_1.LocalForm):
        check_size("τ", form.tau, low=1e-100)
        spread = _positive("spread", form.spread, inputs)
        sample = Sample(_array("x", form.x, inputs, None).T, _array("y", form.y, outputs, None).T)
        return lambda x: sample.neighbourhood.predict(x, form.tau, spread)
    working = _working(form, inputs)
    w = _array("working_weights", form.working_weights, outputs, working.size).T
    return Hypothesis(w, w, w, working, np.asarray).signal


def _working(form: version_2.Predictor, inputs: int) -> WorkingBasis:
    assert not isinstance(form, version_1.LocalForm)
    if isinstance(form, version_1.PolynomialForm):
        nodes = _array("nodes", form.nodes, inputs, None)
        degree = nodes.shape[1]
        if degree > MAX_DEGREE or comb(inputs + degree, degree) > MAX_TERMS + 1:
            raise ValueError("it has too many terms")
        return NewtonProducts(nodes, _positive("scales", form.scales, inputs, degree))
    if isinstance(form, version_1.SigmoidForm):
        centres = _array("centres", form.centres, inputs, None)
        widths = _positive("widths", form.widths, inputs)
        kind = Gaussian if isinstance(form, version_1.GaussianForm) else Sigmoid
        features = Features(kind(centres.shape[1]), {"centres": centres, "widths": widths})
    elif isinstance(form, version_1.TermsForm):
        features = Features(Terms(form.text), {})
        if not features.basis.takes(inputs):
            raise ValueError("a term uses an input that the model lacks")
    else:
        features = _any_features(form, inputs)
    return Shifted(features, _array("offsets", form.offsets, features.basis.size(inputs)))


def _any_features(form: version_2.BasisForm, inputs: int) -> Features:
    """The basis shows what shapes its constants have by taking some from made-up inputs."""
    basis = cast(Basis, restored_member("basis", form.basis))
    basis.count_weights(inputs, intercept=True)
    example = basis.constants(np.linspace(np.ones(inputs), np.full(inputs, 2.0), 9))
    try:
        constants = {name: np.array(form.constants[name], float) for name in example}
    except (KeyError, TypeError) as error:
        raise ValueError("a constant of its basis is missing") from error
    if any(constants[name].shape != values.shape for name, values in example.items()):
        raise ValueError("a constant of its basis has the wrong shape")
    return Features(basis, constants)


def _array(name: str, values: list[Any], *shape: int | None) -> Array:
    """The values as an array of this shape, in which None allows any length."""
    lengths = {len(row) for row in values} if len(shape) == 2 else set()
    ragged = len(lengths) > 1
    if len(values) != shape[0] or ragged or (lengths and shape[1] not in (None, *lengths)):
        raise ValueError(f"“{name}” has the wrong shape")
    return np.array(values, dtype=np.float64)


def _positive(name: str, values: list[Any], *shape: int) -> Array:
    array = _array(name, values, *shape)
    if not (array > 0).all():
        raise ValueError(f"“{name}” must be positive")
    return array
