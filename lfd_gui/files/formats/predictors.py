"""The signal that a stored model describes."""

from collections.abc import Callable
from functools import partial
from math import comb
from typing import Any, cast

import numpy as np

from lfd_gui.files.formats import version_1, version_2, version_3
from lfd_gui.files.formats.stored_settings import restored_member
from lfd_gui.model.data.columns import Category
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.errors import MAX_DEGREE, MAX_TERMS
from lfd_gui.model.features import Gaussian, Sigmoid, Terms
from lfd_gui.model.features.basis import Basis
from lfd_gui.model.features.features import Features
from lfd_gui.model.features.kernels import Expansion, PolynomialKernel, RBFKernel
from lfd_gui.model.numerics.dragging import neighbourhood_of
from lfd_gui.model.numerics.stable_basis import NewtonProducts, Shifted
from lfd_gui.model.numerics.stable_hypothesis import stable_signal
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import check_size

Signal = Callable[[Array], Array]
Form = version_2.Predictor | version_3.KernelForm


def categories_of(model: version_3.Model) -> tuple[Category, ...]:
    """The model's categories, whose codes are the places of their levels in the file."""
    categories = []
    for place, (name, kind) in enumerate(zip(model.inputs, model.input_kinds, strict=True)):
        if kind == "text":
            if not (levels := tuple(model.levels.get(name, ()))):
                raise ValueError(f"the levels of “{name}” are missing")
            categories.append(Category(name, place, levels, tuple(range(len(levels)))))
    return tuple(categories)


def signal_count(model: version_3.Model) -> int:
    return len(model.classes if isinstance(model.classes, tuple) else model.outputs)


def whole_signal(model: version_3.Model) -> Signal:
    """The signal of the numeric inputs, plus what the levels of the categories add."""
    if not categories_of(model):
        return signal_of(model.predictor, len(model.inputs), signal_count(model))
    if isinstance(model.predictor, version_1.LocalForm | version_3.KernelForm):
        raise ValueError("a model without weights cannot have categories")
    own = version_3.Combination(model.predictor.working_weights, model.levels, model.products)
    return sums_of(model, own, signal_count(model))


def sums_of(model: version_3.Model, sums: version_3.Combination, count: int) -> Signal:
    """So many weighted sums of the model's terms, as a function of its inputs."""
    categories = {each.name: each for each in categories_of(model)}
    numeric = [place for place, kind in enumerate(model.input_kinds) if kind != "text"]
    stable = _stable_basis(model.predictor, len(numeric))

    def of_numbers(weights: version_1.Matrix) -> Signal:
        w = _array("working_weights", weights, count, stable.size).T
        return partial(stable_signal, stable, w)

    def cell(name: str, level: str) -> tuple[int, int]:
        if name not in categories or level not in categories[name].levels:
            raise ValueError(f"it has no level “{level}” of “{name}”")
        return categories[name].place, categories[name].levels.index(level)

    shared = of_numbers(sums.working_weights)
    effects = {
        each.place: _array(
            "levels", list(sums.levels.get(name, {}).values()), len(each.levels), count
        )
        for name, each in categories.items()
    }
    products = [
        ([cell(*pair) for pair in each.levels.items()], of_numbers(each.working_weights))
        for each in sums.products
    ]

    def signal(x: Array) -> Array:
        z = shared(x[:, numeric])
        for place, effect in effects.items():
            z += effect[x[:, place].astype(np.intp)]
        for cells, own in products:
            rows = np.flatnonzero(np.all([x[:, place] == code for place, code in cells], axis=0))
            z[rows] += own(x[rows][:, numeric])
        return z

    return signal


def signal_of(form: Form, inputs: int, outputs: int) -> Signal:
    """The function that a stored form describes, or a ValueError if it describes none."""
    if isinstance(form, version_1.LocalForm):
        check_size("τ", form.tau, low=1e-100)
        spread = _positive("spread", form.spread, inputs)
        sample = Sample(_array("x", form.x, inputs, None).T, _array("y", form.y, outputs, None).T)
        return lambda x: neighbourhood_of(sample).predict(x, form.tau, spread)
    if isinstance(form, version_3.KernelForm):
        coefficients = _array("coefficients", form.coefficients, outputs, None).T
        return Expansion(
            cast(PolynomialKernel | RBFKernel, restored_member("kernel", form.kernel)),
            _array("x", form.x, inputs, len(coefficients)).T,
            coefficients,
            _array("b", form.b, outputs),
            _array("shift", form.shift, inputs),
            _positive("spread", form.spread, inputs),
        )
    stable = _stable_basis(form, inputs)
    w = _array("working_weights", form.working_weights, outputs, stable.size).T
    return partial(stable_signal, stable, w)


def _stable_basis(form: Form, inputs: int) -> NewtonProducts | Shifted:
    if isinstance(form, version_1.LocalForm | version_3.KernelForm):
        raise ValueError("a model without weights has no terms")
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
        features = Features.restored(
            kind(centres.shape[1]), {"centres": centres, "widths": widths}, inputs
        )
    elif isinstance(form, version_1.TermsForm):
        if not Terms(form.text).takes(inputs):
            raise ValueError("a term uses an input that the model lacks")
        features = Features.restored(Terms(form.text), {}, inputs)
    else:
        basis = cast(Basis, restored_member("basis", form.basis))
        constants = {name: np.array(values, float) for name, values in form.constants.items()}
        features = Features.restored(basis, constants, inputs)
    return Shifted(features, _array("offsets", form.offsets, features.size))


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
