"""The functions φ₁ … φ_q of a placed basis, as numbers and as text. φ₀ = 1 is not among them."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from math import floor, log10

import numpy as np

from lfd_gui.model.expressions.terms import Term
from lfd_gui.model.support.arrays import Array

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def input_symbols(count: int) -> list[str]:
    return ["x"] if count == 1 else [f"x{subscript(i + 1)}" for i in range(count)]


class Features(ABC):
    @abstractmethod
    def __call__(self, x: Array) -> Array:
        """(m, n) inputs → (m, q) features."""

    @abstractmethod
    def labels(self, names: Sequence[str]) -> list[str]:
        """Plain text for each feature, given a name for each input."""

    @abstractmethod
    def latex(self, symbols: Sequence[str]) -> list[str]:
        """LaTeX for each feature, given LaTeX for each input."""


@cache
def monomials(inputs: int, degree: int) -> tuple[tuple[int, ...], ...]:
    """Each monomial as the inputs it multiplies: (0, 0, 1) is x₁²x₂, and () comes first."""
    return tuple(
        factors
        for total in range(degree + 1)
        for factors in combinations_with_replacement(range(inputs), total)
    )


@dataclass(frozen=True)
class Monomials(Features):
    inputs: int
    degree: int

    def __call__(self, x: Array) -> Array:
        terms = monomials(self.inputs, self.degree)[1:]
        columns = np.empty((len(terms), len(x)))
        known: dict[tuple[int, ...], Array | float] = {(): 1.0}
        for factors, column in zip(terms, columns, strict=True):
            known[factors] = np.multiply(known[factors[:-1]], x[:, factors[-1]], out=column)
        return columns.T

    def _powers(self) -> list[list[tuple[int, int]]]:
        return [list(Counter(term).items()) for term in monomials(self.inputs, self.degree)[1:]]

    def labels(self, names: Sequence[str]) -> list[str]:
        return [
            "·".join(names[i] + (superscript(power) if power > 1 else "") for i, power in term)
            for term in self._powers()
        ]

    def latex(self, symbols: Sequence[str]) -> list[str]:
        return [
            r"\,".join(symbols[i] + (f"^{{{power}}}" if power > 1 else "") for i, power in term)
            for term in self._powers()
        ]


@dataclass(frozen=True, eq=False)
class Bumps(Features):
    """One shape repeated at centres (n, K), with a width (n,) for each input."""

    centres: Array
    widths: Array

    @abstractmethod
    def shape(self, t: Array) -> Array:
        """The feature as a function of t = (x − μ)/s."""

    def __call__(self, x: Array) -> Array:
        t = (x.T[:, None, :] - self.centres[:, :, None]) / self.widths[:, None, None]
        # Far from a centre, exp overflows on its way to the right limit.
        with np.errstate(over="ignore"):
            return self.shape(t).reshape(self.centres.size, len(x)).T

    def _arguments(self, names: Sequence[str], rounded: bool) -> list[tuple[str, str]]:
        """The texts of x − μ and s for each feature; if `rounded`, to three digits of the width,
        or of the spacing where that is finer."""
        texts = []
        for name, centres, width in zip(names, self.centres, self.widths.tolist(), strict=True):
            finest = min(width, np.ptp(centres) / len(centres) or width)
            places = 2 - floor(log10(finest)) if rounded else 400
            for centre in centres.tolist():
                centre = round(centre, places)
                shift = f"{name} {'+' if centre < 0 else '-'} {abs(centre):.15g}"
                texts.append((shift, f"{width:.{3 if rounded else 15}g}"))
        return texts


class Sigmoids(Bumps):
    def shape(self, t: Array) -> Array:
        sigma: Array = 1 / (1 + np.exp(-t))
        return sigma

    def labels(self, names: Sequence[str]) -> list[str]:
        return [f"σ(({shift})/{s})" for shift, s in self._arguments(names, rounded=True)]

    def latex(self, symbols: Sequence[str]) -> list[str]:
        return [
            rf"\sigma\left(\frac{{{shift}}}{{{s}}}\right)"
            for shift, s in self._arguments(symbols, rounded=False)
        ]


class Gaussians(Bumps):
    def shape(self, t: Array) -> Array:
        return np.exp(-t * t / 2)

    def labels(self, names: Sequence[str]) -> list[str]:
        return [f"gauss(({shift})/{s})" for shift, s in self._arguments(names, rounded=True)]

    def latex(self, symbols: Sequence[str]) -> list[str]:
        return [
            rf"\exp\left(-\frac{{1}}{{2}}\left(\frac{{{shift}}}{{{s}}}\right)^{{2}}\right)"
            for shift, s in self._arguments(symbols, rounded=False)
        ]


@dataclass(frozen=True)
class Expressions(Features):
    terms: tuple[Term, ...]

    def __call__(self, x: Array) -> Array:
        return np.array([term.evaluate(x) for term in self.terms]).T

    def labels(self, names: Sequence[str]) -> list[str]:
        return [term.label(names) for term in self.terms]

    def latex(self, symbols: Sequence[str]) -> list[str]:
        return [term.latex(symbols) for term in self.terms]


def design_matrix(features: Features, x: Array, intercept: bool) -> Array:
    """X, the (m, p) matrix whose rows are φ(x)."""
    ones = np.broadcast_to(1.0, (int(intercept), len(x)))
    return np.vstack([ones, features(x).T]).T
