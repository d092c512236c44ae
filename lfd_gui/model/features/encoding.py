"""Which terms the columns of x give: 0/1 terms for categories, and a basis for what is left."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.columns import Category, InputColumns
from lfd_gui.model.errors import MAX_TERMS, InputError
from lfd_gui.model.features.basis import Basis
from lfd_gui.model.features.polynomial import Linear
from lfd_gui.model.support.arrays import Array


class Encoding(NamedTuple):
    """A category's first level is its baseline, and gets no term.

    With no `intercept` to stand for the baselines, the first category keeps all its levels.
    """

    columns: InputColumns
    basis: Basis  # of the numeric inputs, whose names it knows
    intercept: bool
    numeric: list[int]  # the places of the inputs that are not categories
    levels: list[tuple[Category, int]]  # each that has a term, by its index in its category
    size: int  # p, the number of weights for each output, or the most that any rows can give

    @classmethod
    def of(cls, columns: InputColumns, inputs: int, basis: Basis, intercept: bool) -> "Encoding":
        numeric = list(range(inputs))
        levels: list[tuple[Category, int]] = []
        for category in columns.categories:
            numeric.remove(category.place)
            first = int(intercept or category is not columns.categories[0])
            levels += [(category, index) for index in range(first, len(category.levels))]
        if columns.names:
            basis = basis.named(columns.numeric_names, [each.name for each in columns.categories])
        if not numeric and basis.takes(0):
            basis = Linear()  # there is nothing to transform
        size = intercept + basis.size(len(numeric)) + len(levels)
        return cls(columns, basis, intercept, numeric, levels, size)

    def indicators(self, x: Array) -> Array:
        """(m, n) inputs → a 0/1 column for each of the `levels`."""
        each = {c.place: c.indicators(x[:, c.place]) for c in self.columns.categories}
        found = [each[category.place][:, index] for category, index in self.levels]
        return np.reshape(found, (len(found), len(x))).T

    def check(self) -> None:
        """Raise an InputError if there are too many weights, or none."""
        if self.size > MAX_TERMS:
            raise InputError(f"This basis has {self.size:,} terms; the limit is {MAX_TERMS:,}.")
        if self.size == 0:
            raise InputError("Degree 0 without an intercept leaves no weight to fit.")

    @property
    def suits_inputs(self) -> bool:
        return self.basis.takes(len(self.numeric)) and self.size <= MAX_TERMS
