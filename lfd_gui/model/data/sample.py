"""Training data, and what is worth keeping about it while the settings change."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from lfd_gui.model.data.columns import UNNAMED, InputColumns
from lfd_gui.model.errors import MAX_TERMS, InputError
from lfd_gui.model.support.arrays import Array, Indices, Mask, lazy
from lfd_gui.model.support.checks import check_values

_MOST_REMEMBERED = 9

T = TypeVar("T")


class Summary(NamedTuple):
    """Statistics of each input, (n,)."""

    low: Array
    high: Array
    mean: Array
    variance: Array


class Sample:
    """Inputs x (m, n) and outputs y (m, k), which nobody may write to.

    `columns` says which inputs are categories, so other rows of the same data come from `like`.
    """

    def __init__(self, x: Array, y: Array, columns: InputColumns = UNNAMED) -> None:
        if len(x) != len(y):
            raise InputError(f"x has {len(x):,} rows but y has {len(y):,}.")
        if not x.size or not y.size:
            raise InputError("There are no points to fit.")
        if y.shape[1] > MAX_TERMS:
            raise InputError(f"y has {y.shape[1]:,} columns; the limit is {MAX_TERMS:,}.")
        check_values("x", x)
        check_values("y", y)
        self.x, self.y = x, y
        self.columns = columns
        self.rows = len(x)
        self.inputs = int(x.shape[1])
        self.outputs = int(y.shape[1])
        self._remembered: dict[Hashable, Any] = {}

    def remembered(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something dear that is made from these rows. The few that were used last are kept."""
        kept = dict(self._remembered)  # threads share a sample, so its dictionary never changes
        found: T = kept.pop(key) if key in kept else make()
        self._remembered = dict([*kept.items(), (key, found)][-_MOST_REMEMBERED:])
        return found

    @lazy
    def summary(self) -> Summary:
        return Summary(self.x.min(0), self.x.max(0), self.x.mean(0), self.x.var(0))

    def like(self, x: Array, y: Array) -> "Sample":
        """Other rows, with the same columns and the same levels in each category."""
        return Sample(x, y, self.columns)

    def has_levels_of(self, x: Array) -> Mask:
        """For each row of x, whether these rows hold its level of every category."""
        known = np.ones(len(x), bool)
        for category in self.columns.categories:
            known &= np.isin(x[:, category.place], self.x[:, category.place])
        return known

    def without(self, rows: Indices) -> "Sample":
        return self.like(np.delete(self.x, rows, axis=0), np.delete(self.y, rows, axis=0))
