"""Just what it takes to compute h, in the well-conditioned form that draws the curve.

`working_weights` has a row for each output, and in it a weight for each of ψ₀ = 1, ψ₁, …
"""

from math import comb
from typing import Any

import numpy as np
from msgspec import Struct

from lfd_gui.document.export.exported_fit import ExportedFit
from lfd_gui.model.bases.choices import Terms
from lfd_gui.model.bases.features import Bumps, Expressions, Gaussians, Sigmoids
from lfd_gui.model.errors import MAX_DEGREE, MAX_TERMS, InputError
from lfd_gui.model.expressions.terms import parse_terms
from lfd_gui.model.numerics.working_basis import NewtonProducts, Shifted, WorkingBasis
from lfd_gui.model.objective import Hypothesis
from lfd_gui.model.sample import Sample
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import check_size

Vector = list[float]
Matrix = list[list[float]]


class _Form(Struct, forbid_unknown_fields=True, tag_field="kind"):
    """Each form's `check(inputs, outputs)` raises ValueError unless `signal` can work."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class _Weighted(_Form):
    working_weights: Matrix

    def working(self, inputs: int) -> WorkingBasis:
        raise NotImplementedError

    def check(self, inputs: int, outputs: int) -> None:
        _array("working_weights", self.working_weights, outputs, self.working(inputs).size)

    def signal(self, x: Array) -> Array:
        w = np.transpose(self.working_weights)
        return Hypothesis(w, w, w, self.working(x.shape[1]))(x)


class PolynomialForm(_Weighted, tag="polynomial"):
    nodes: Matrix
    scales: Matrix

    def working(self, inputs: int) -> WorkingBasis:
        nodes = _array("nodes", self.nodes, inputs, None)
        degree = nodes.shape[1]
        if degree > MAX_DEGREE or comb(inputs + degree, degree) > MAX_TERMS + 1:
            raise ValueError("it has too many terms")
        return NewtonProducts(nodes, _positive("scales", self.scales, inputs, degree))


class _BumpForm(_Weighted):
    centres: Matrix
    widths: Vector
    offsets: Vector

    def working(self, inputs: int) -> WorkingBasis:
        centres = _array("centres", self.centres, inputs, None)
        shape = Sigmoids if isinstance(self, SigmoidForm) else Gaussians
        bumps = shape(centres, _positive("widths", self.widths, inputs))
        return Shifted(bumps, _array("offsets", self.offsets, centres.size))


class SigmoidForm(_BumpForm, tag="sigmoid"):
    pass


class GaussianForm(_BumpForm, tag="gaussian"):
    pass


class TermsForm(_Weighted, tag="terms"):
    text: str
    offsets: Vector

    def working(self, inputs: int) -> WorkingBasis:
        terms = parse_terms(self.text)
        if max(term.inputs for term in terms) > inputs:
            raise ValueError("a term uses an input that the model lacks")
        return Shifted(Expressions(terms), _array("offsets", self.offsets, len(terms)))


class LocalForm(_Form, tag="lwr"):
    """`x` has a row for each input and `y` one for each output."""

    tau: float
    spread: Vector
    x: Matrix
    y: Matrix

    def check(self, inputs: int, outputs: int) -> None:
        check_size("τ", self.tau, low=1e-100)
        _positive("spread", self.spread, inputs)
        Sample(_array("x", self.x, inputs, None).T, _array("y", self.y, outputs, None).T)

    def signal(self, x: Array) -> Array:
        sample = Sample(np.transpose(self.x), np.transpose(self.y))
        return sample.neighbourhood.predict(x, self.tau, np.array(self.spread))


Predictor = PolynomialForm | SigmoidForm | GaussianForm | TermsForm | LocalForm


def predictor_of(exported: ExportedFit) -> Predictor:
    if local := exported.local:
        x, y = local.sample.x.T.tolist(), local.sample.y.T.tolist()
        return LocalForm(local.tau, local.spread.tolist(), x, y)
    h = exported.hypothesis
    if not np.isfinite([h.w, h.theta]).all():
        raise InputError(f"The weights at {exported.which} are too large to write down.")
    working = h.working
    w = np.pad(h.w, ((working.size - len(h.w), 0), (0, 0))).T.tolist()
    if isinstance(working, NewtonProducts):
        return PolynomialForm(w, working.nodes.tolist(), working.scales.tolist())
    features, offsets = working.features, working.offsets.tolist()
    if isinstance(features, Bumps):
        form = SigmoidForm if isinstance(features, Sigmoids) else GaussianForm
        return form(w, features.centres.tolist(), features.widths.tolist(), offsets)
    basis = exported.fit.settings.basis
    assert isinstance(basis, Terms)
    return TermsForm(w, basis.text, offsets)


def _array(name: str, values: list[Any], *shape: int | None) -> Array:
    """None in `shape` allows any length."""
    lengths = {len(row) for row in values} if len(shape) == 2 else set()
    if (
        len(values) != shape[0]
        or len(lengths) > 1
        or (lengths and shape[1] not in (None, *lengths))
    ):
        raise ValueError(f"“{name}” has the wrong shape")
    return np.array(values, dtype=np.float64)


def _positive(name: str, values: list[Any], *shape: int) -> Array:
    array = _array(name, values, *shape)
    if not (array > 0).all():
        raise ValueError(f"“{name}” must be positive")
    return array
