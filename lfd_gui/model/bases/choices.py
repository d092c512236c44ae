"""The bases a user can choose. Placing one on the data gives its features φ₁, φ₂, …"""

from math import comb

import numpy as np
from msgspec import Struct

from lfd_gui.model.bases.features import Expressions, Features, Gaussians, Monomials, Sigmoids
from lfd_gui.model.errors import MAX_DEGREE, MAX_TERMS, InputError
from lfd_gui.model.expressions.terms import check_terms, parse_terms
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import check_count, check_size, make_plain


class Choice(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag=str.lower):
    """One of several alternatives; it is saved under its class name in lower case."""


class Linear(Choice, frozen=True):
    """1, x₁ … xₙ."""

    def size(self, inputs: int) -> int:
        return inputs

    def place(self, x: Array) -> Features:
        return Monomials(x.shape[1], 1)


class Polynomial(Choice, frozen=True):
    """Every monomial up to a total degree: 1, x₁, x₂, x₁², x₁x₂, x₂², …"""

    degree: int

    def __post_init__(self) -> None:
        make_plain(self)
        check_count("The degree", self.degree, 0, MAX_DEGREE)

    def size(self, inputs: int) -> int:
        return comb(inputs + self.degree, self.degree) - 1

    def place(self, x: Array) -> Features:
        return Monomials(x.shape[1], self.degree)


class _Centred(Choice, frozen=True):
    centres: int
    width: float | None = None

    def __post_init__(self) -> None:
        make_plain(self)
        check_count("The number of centres", self.centres, 1, MAX_TERMS - 1)
        if self.width is not None:
            check_size("The width", self.width, low=1e-100)

    def size(self, inputs: int) -> int:
        return inputs * self.centres

    def _layout(self, x: Array, width_per_spacing: float) -> tuple[Array, Array]:
        """Centres (n, K) from min x to max x, a lone one midway, and widths (n,)."""
        low, high = x.min(axis=0), x.max(axis=0)
        if self.centres == 1:
            centres = ((low + high) / 2)[:, None]
        else:
            centres = np.linspace(low, high, self.centres, axis=1)
        spacing = (high - low) / max(self.centres - 1, 1)
        widths = np.where(spacing > 1e-150, spacing * width_per_spacing, 1.0)
        return centres, widths if self.width is None else np.full_like(widths, self.width)


class Sigmoid(_Centred, frozen=True):
    """1, σ((x − μⱼ)/s). The width s defaults to half the spacing of the centres."""

    def place(self, x: Array) -> Features:
        return Sigmoids(*self._layout(x, 0.5))


class Gaussian(_Centred, frozen=True):
    """1, exp(−(x − μⱼ)²/2s²). The width s defaults to the spacing of the centres."""

    def place(self, x: Array) -> Features:
        return Gaussians(*self._layout(x, 1.0))


class Terms(Choice, frozen=True):
    """1, then expressions in x1 … xn separated by commas, such as "x1^2, abs(x1 - x2)"."""

    text: str

    def __post_init__(self) -> None:
        make_plain(self)
        if not isinstance(self.text, str):
            raise InputError(f'The terms must be text, such as "x, x^2", not {self.text!r}.')
        parse_terms(self.text)

    def size(self, inputs: int) -> int:
        return len(parse_terms(self.text))

    def place(self, x: Array) -> Features:
        check_terms(parse_terms(self.text), x)
        return Expressions(parse_terms(self.text))


Basis = Linear | Polynomial | Sigmoid | Gaussian | Terms


def count_weights(basis: Basis, inputs: int, intercept: bool) -> int:
    count = basis.size(inputs) + intercept
    if count > MAX_TERMS:
        raise InputError(f"This basis has {count:,} terms; the limit is {MAX_TERMS:,}.")
    if count == 0:
        raise InputError("Degree 0 without an intercept leaves no weight to fit.")
    return count
