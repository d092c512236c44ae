"""Just what it takes to compute the signal, in the well-conditioned form that draws the curve."""

from collections.abc import Callable
from math import comb
from typing import Any, cast

import msgspec
import numpy as np

from lfd_gui.document.export.exported_fit import ExportedFit
from lfd_gui.document.formats import version_1, version_2, version_3
from lfd_gui.document.formats.stored_settings import restored_member
from lfd_gui.model.bases import Gaussian, Sigmoid, Terms
from lfd_gui.model.bases.basis import Basis, Features
from lfd_gui.model.categories import Category
from lfd_gui.model.errors import MAX_DEGREE, MAX_TERMS, InputError
from lfd_gui.model.hypothesis import Hypothesis
from lfd_gui.model.numerics.working_basis import NewtonProducts, Shifted, WithIndicators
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
    working = numeric_working(exported)
    arrays = {"working_weights": _working_weights(h)[: working.size].T}
    if isinstance(working, NewtonProducts):
        arrays |= {"nodes": working.nodes, "scales": working.scales}
    else:
        arrays |= {**working.features.constants, "offsets": working.offsets}
    return {name: values.tolist() for name, values in arrays.items()}


def numeric_working(exported: ExportedFit) -> NewtonProducts | Shifted:
    """The part of ψ that the numeric inputs make."""
    working = exported.hypothesis.working
    return working.numeric if isinstance(working, WithIndicators) else working


def levels_of(exported: ExportedFit) -> version_2.Levels:
    """What each level of each category adds to the signal of the numeric inputs."""
    if exported.local or not isinstance(working := exported.hypothesis.working, WithIndicators):
        return {}
    weights = _working_weights(exported.hypothesis)[working.numeric.size :]
    levels = {}
    first = 0
    for category in working.basis.categories:
        terms = np.eye(len(category.levels))[:, working.basis.first_coded(category) :]
        own = slice(first, first + terms.shape[1])
        effects = (terms - working.offsets[own]) @ weights[own]
        levels[category.name] = dict(zip(category.levels, effects.tolist(), strict=True))
        first = own.stop
    return levels


def _working_weights(h: Hypothesis) -> Array:
    """A row for each ψ, even for an unused ψ₀. Those of categories come last."""
    w = np.pad(h.w, ((h.working.size - len(h.w), 0), (0, 0)))
    return w[np.argsort(h.working.order)] if isinstance(h.working, WithIndicators) else w


def predictor_of(exported: ExportedFit) -> version_2.Predictor:
    """A form of version 1 where there is one, and otherwise the form that holds any basis."""
    numbers = numbers_of(exported)
    if exported.local:
        return version_1.LocalForm(**numbers)
    working = numeric_working(exported)
    if isinstance(working, NewtonProducts):
        return version_1.PolynomialForm(**numbers)
    basis = msgspec.to_builtins(working.features.basis.numbered())
    match basis["kind"]:
        case "sigmoid":
            return version_1.SigmoidForm(**numbers)
        case "gaussian":
            return version_1.GaussianForm(**numbers)
        case "terms":
            return version_1.TermsForm(text=basis["text"], **numbers)
    weights = numbers.pop("working_weights")
    offsets = numbers.pop("offsets")
    return version_2.BasisForm(weights, basis, numbers, offsets)


def categories_of(model: version_3.Model) -> tuple[Category, ...]:
    """The model's categories, whose codes are the places of their levels in the file."""
    categories = []
    for place, (name, kind) in enumerate(zip(model.inputs, model.input_kinds, strict=True)):
        if kind == "text":
            if not (levels := tuple(model.levels.get(name, ()))):
                raise ValueError(f"the levels of “{name}” are missing")
            categories.append(Category(name, place, levels, tuple(range(len(levels)))))
    return tuple(categories)


def whole_signal(model: version_3.Model) -> Signal:
    """The signal of the numeric inputs, plus what the levels of the categories add."""
    categories = categories_of(model)
    outputs = len(model.outputs)
    numeric = [place for place, kind in enumerate(model.input_kinds) if kind != "text"]
    of_numbers = signal_of(model.predictor, len(numeric), outputs)
    if not categories:
        return of_numbers
    effects = [
        _array("levels", list(model.levels[each.name].values()), len(each.levels), outputs)
        for each in categories
    ]

    def signal(x: Array) -> Array:
        z = of_numbers(x[:, numeric])
        for category, effect in zip(categories, effects, strict=True):
            z += effect[x[:, category.place].astype(np.intp)]
        return z

    return signal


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


def _working(form: version_2.Predictor, inputs: int) -> NewtonProducts | Shifted:
    assert not isinstance(form, version_1.LocalForm)
    if isinstance(form, version_1.PolynomialForm):
        if not inputs:
            return NewtonProducts(np.empty((0, 0)), np.empty((0, 0)))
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
