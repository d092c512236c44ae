"""Polynomials, of which the linear basis is the first."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from typing import Annotated

import numpy as np

from lfd_gui.model.errors import MAX_DEGREE
from lfd_gui.model.features.basis import Basis, Constants
from lfd_gui.model.parameters import Param
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.symbols import bracketed, superscript

DEGREE = Param(
    "Degree",
    "The highest power: all monomials up to this degree",
    subject="The degree",
    metavar="M",
    low=0,
    high=MAX_DEGREE,
    slider=(0, 15),
    usual=3,
    simplest="low",
)


@cache
def monomials(inputs: int, degree: int) -> tuple[tuple[int, ...], ...]:
    """Each monomial as the inputs it multiplies: (0, 0, 1) is x₁²x₂, and () comes first."""
    return tuple(
        factors
        for total in range(degree + 1)
        for factors in combinations_with_replacement(range(inputs), total)
    )


class Monomials(Basis, frozen=True):
    """Every product of powers of the inputs, up to a total degree."""

    depends_on = "nothing"
    degree = 1

    def size(self, inputs: int) -> int:
        return comb(inputs + self.degree, inputs) - 1

    def values(self, x: Array, constants: Constants) -> Array:
        terms = monomials(x.shape[1], self.degree)[1:]
        columns = np.empty((len(terms), len(x)))
        known: dict[tuple[int, ...], Array | float] = {(): 1.0}
        for factors, column in zip(terms, columns, strict=True):
            known[factors] = np.multiply(known[factors[:-1]], x[:, factors[-1]], out=column)
        return columns.T

    def labels(self, names: Sequence[str], constants: Constants) -> list[str]:
        def product(term: list[tuple[int, int]]) -> str:
            return "·".join(factors[i] + superscript(power) * (power > 1) for i, power in term)

        factors = [bracketed(name, "+-−<>=*/^") for name in names]  # a computed one, such as a+b
        higher = self._powers(len(names))[len(names) :]
        return [*names, *map(product, higher)] if self.degree else []

    def latex(self, symbols: Sequence[str], constants: Constants) -> list[str]:
        return [
            r"\,".join(symbols[i] + (f"^{{{power}}}" if power > 1 else "") for i, power in term)
            for term in self._powers(len(symbols))
        ]

    def source(self) -> str:
        return (
            "from itertools import combinations_with_replacement as choose\n"
            f"degrees = range(1, {self.degree} + 1)\n"
            "products = [list(p) for d in degrees for p in choose(range(x.shape[1]), d)]\n"
            "return np.reshape([x[:, p].prod(axis=1) for p in products], (-1, len(x))).T"
        )

    def begins_with_inputs(self) -> bool:
        return self.degree > 0

    def terms_before(self, index: int, inputs: int) -> int:
        return self.size(inputs) if index == inputs else min(index, self.size(inputs))

    def _powers(self, inputs: int) -> list[list[tuple[int, int]]]:
        """For each term, the pairs of an input and its power."""
        return [list(Counter(term).items()) for term in monomials(inputs, self.degree)[1:]]


class Linear(Monomials, frozen=True):
    """1, x₁ … xₙ."""

    title = "Linear"


class Polynomial(Monomials, frozen=True):
    """Every monomial up to a total degree: 1, x₁, x₂, x₁², x₁x₂, x₂², …"""

    title = "Polynomial"

    degree: Annotated[int, DEGREE]

    def phrase(self) -> str:
        return f"degree {self.degree}"
