"""Which terms the columns of x give: 0/1 terms for categories, a basis for what is left, and
products of the two."""

from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.columns import UNNAMED, Category, InputColumns
from lfd_gui.model.errors import MAX_TERMS, InputError
from lfd_gui.model.features.basis import Basis
from lfd_gui.model.features.polynomial import Linear
from lfd_gui.model.support.arrays import Array

Level = tuple[Category, int]  # by its index in its category
Levels = tuple[Level, ...]


class Product(NamedTuple):
    """A term of the model: φⱼ on the rows that have all these `levels`, and else 0. φ₀ is 1."""

    j: int
    levels: Levels = ()


class Encoding(NamedTuple):
    """A category's first level is its baseline, and gets no term.

    With no `intercept` to stand for the baselines, the first category keeps all its levels.
    """

    columns: InputColumns
    basis: Basis  # of the numeric inputs, whose names it knows
    intercept: bool
    by: str | None  # the category that every term is crossed with
    numeric: list[int]  # the places of the inputs that are not categories
    levels: list[Level]  # each that has a term
    size: int  # p, the number of weights for each output, or the most that any rows can give

    @classmethod
    def of(
        cls,
        columns: InputColumns,
        inputs: int,
        basis: Basis,
        intercept: bool,
        by: str | None = None,
    ) -> "Encoding":
        numeric = list(range(inputs))
        levels: list[Level] = []
        for category in columns.categories:
            numeric.remove(category.place)
            first = int(intercept or category is not columns.categories[0])
            levels += [(category, index) for index in range(first, len(category.levels))]
        if columns.names:
            basis = basis.named(columns.numeric_names, [each.name for each in columns.categories])
        if by is not None:
            _check_by(by, columns)
        if not numeric and basis.takes(0) and not _crosses(basis):
            basis = Linear()  # there is nothing to transform
        terms = basis.size(len(numeric))
        encoding = cls(columns, basis, intercept, by, numeric, levels, intercept + terms)
        if not columns.categories:
            return encoding
        crossed = (prod(map(len, choices)) for _, choices in encoding._crossed(terms))
        return encoding._replace(size=intercept + len(levels) + sum(crossed))

    @classmethod
    def of_basis(cls, basis: Basis, inputs: int) -> "Encoding":
        """Just the terms of a basis, on so many numeric inputs."""
        return cls(UNNAMED, basis, False, None, list(range(inputs)), [], basis.size(inputs))

    def products(self, terms: int) -> list[Product]:
        """The model's terms but the constant, where the basis has so many.

        The basis's and the levels' come in the order of the columns, and then their products.
        """
        if not self.columns.categories:
            return [Product(j) for j in range(1, terms + 1)]
        crossed = [
            Product(j, levels)
            for j, choices in self._crossed(terms)
            for levels in product(*choices)
        ]
        alone = [each for each in crossed if not each.levels]
        alone += [Product(0, (level,)) for level in self.levels]
        return sorted(alone, key=self._position) + [each for each in crossed if each.levels]

    def indicators(self, x: Array, groups: list[Levels]) -> Array:
        """(m, n) inputs → (groups, m): 1 where a row has all of a group's levels.

        It is NaN where the row has a level that its category lacks.
        """
        each = {c.place: c.indicators(x[:, c.place]) for c in self.columns.categories}
        found = np.ones((len(groups), len(x)))
        for row, levels in zip(found, groups, strict=True):
            for category, index in levels:
                row *= each[category.place][index]
        return found

    def check(self) -> None:
        """Raise an InputError if there are too many weights, or none."""
        if self.size > MAX_TERMS:
            raise InputError(f"This basis has {self.size:,} terms; the limit is {MAX_TERMS:,}.")
        if self.size == 0:
            raise InputError("Degree 0 without an intercept leaves no weight to fit.")

    @property
    def suits_inputs(self) -> bool:
        return self.basis.takes(len(self.numeric)) and self.size <= MAX_TERMS

    def _crossed(self, terms: int) -> list[tuple[int, list[list[Level]]]]:
        """Each j with the levels that multiply φⱼ, by category. Levels alone are not among them."""
        categories = self.columns.categories
        crossings = [(0, (each.name,)) for each in categories] + self.basis.crossings(terms)
        if self.by is not None:
            crossings += [(j, (*names, self.by)) for j, names in crossings]
        return [
            (j, [_later_levels(each) for each in categories if each.name in names])
            for j, names in dict.fromkeys((j, frozenset(names)) for j, names in crossings)
            if j or len(names) > 1
        ]

    def _position(self, term: Product) -> float:
        if term.j:
            return term.j
        earlier = sum(place < term.levels[0][0].place for place in self.numeric)
        return self.basis.terms_before(earlier, len(self.numeric)) + 0.5


def _later_levels(category: Category) -> list[Level]:
    return [(category, index) for index in range(1, len(category.levels))]


def _crosses(basis: Basis) -> bool:
    return any(categories for _, categories in basis.crossings(0))


def _check_by(by: str, columns: InputColumns) -> None:
    if by in columns.numeric_names:
        raise InputError(f"“{by}” holds numbers. Make it a category to fit a curve for each value.")
    if by not in columns.names:
        raise InputError(f"A curve for each “{by}” needs that category among the inputs.")
