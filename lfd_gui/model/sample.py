"""Training data, and what is worth keeping about it while the settings change."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.bases.basis import Basis
from lfd_gui.model.columns import UNNAMED, InputColumns
from lfd_gui.model.design import Design
from lfd_gui.model.errors import MAX_TERMS, InputError
from lfd_gui.model.numerics import coverage
from lfd_gui.model.numerics.local.neighbourhood import Neighbourhood
from lfd_gui.model.scaling import Scale, Scaling, variance_factor
from lfd_gui.model.support.arrays import Array, Indices, Mask, lazy
from lfd_gui.model.support.checks import check_values

_DESIGNS_KEPT = 8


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
        self._designs: dict[tuple[Basis, bool], Design] = {}

    def design(self, basis: Basis, intercept: bool) -> Design:
        """The basis placed on these rows. The few that were used last are remembered."""
        key = basis, intercept
        kept = dict(self._designs)  # threads share a sample, so its dictionary never changes
        design = kept.pop(key, None) or self._place(basis, intercept)
        self._designs = dict([*kept.items(), (key, design)][-_DESIGNS_KEPT:])
        return design

    def _place(self, basis: Basis, intercept: bool) -> Design:
        return Design.of(self.x, self.y, self.columns.apply(basis, intercept), intercept)

    @lazy
    def neighbourhood(self) -> Neighbourhood:
        return Neighbourhood(self.x, self.y)

    @lazy
    def summary(self) -> Summary:
        return Summary(self.x.min(0), self.x.max(0), self.x.mean(0), self.x.var(0))

    def spread(self, scale: Scale) -> Array:
        """What each input is divided by when the inputs themselves are scaled."""
        if scale == "none":
            return np.ones(self.inputs)
        low, high, mean, variance = self.summary
        deviation = np.sqrt(variance * variance_factor(scale, self.rows))
        return Scaling.of(mean, high - low if scale == "minmax" else deviation, False).spread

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


class ExtendedSample(Sample):
    """A large sample and a few more rows, at a cost that need not grow with the large one.

    A drag factors the resting points once, and appends the moving ones on every frame.
    """

    def __init__(self, rest: Sample, more: Sample) -> None:
        self._rest = rest
        self._more = more
        self.columns = rest.columns
        self.rows = rest.rows + more.rows
        self.inputs = rest.inputs
        self.outputs = rest.outputs
        self._designs = {}

    @lazy
    def x(self) -> Array:
        return np.vstack([self._rest.x, self._more.x])

    @lazy
    def y(self) -> Array:
        return np.vstack([self._rest.y, self._more.y])

    def _place(self, basis: Basis, intercept: bool) -> Design:
        x = self._more.x
        summary = self._rest.summary
        inside = bool(((x >= summary.low) & (x <= summary.high)).all())
        if coverage.appending_serves(basis, inside):
            rest = self._rest.design(basis, intercept)
            rest.features.basis.check(x)
            if triangle := rest.triangle.with_rows(x, self._more.y):
                return Design(rest.features, intercept, triangle, rest)
        return super()._place(basis, intercept)

    @lazy
    def neighbourhood(self) -> Neighbourhood:
        return self._rest.neighbourhood.with_rows(self._more.x, self._more.y)

    @lazy
    def summary(self) -> Summary:
        a, b = self._rest.summary, self._more.summary
        share = self._more.rows / self.rows
        gap = b.mean - a.mean
        variance = (1 - share) * (a.variance + share * gap**2) + share * b.variance
        low, high = np.minimum(a.low, b.low), np.maximum(a.high, b.high)
        return Summary(low, high, a.mean + share * gap, variance)
