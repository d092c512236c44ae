"""The training data of locally weighted regression, and the choice of how to sum over it."""

import copy
from collections.abc import Iterator, Sequence

import numpy as np

from lfd_gui.model.numerics.local.binned import binned_lines
from lfd_gui.model.numerics.local.bins import Bins
from lfd_gui.model.numerics.local.chebyshev import interpolate
from lfd_gui.model.numerics.local.exact import local_lines, relative_log_weights
from lfd_gui.model.numerics.local.moments import moment_lines
from lfd_gui.model.support.arrays import Array, Indices, lazy
from lfd_gui.model.support.progress import chunks, stage

VISIBLE_WEIGHT = 0.01  # of the heaviest point's
_BINNED_QUERIES = 1024  # at a time; more than this in all are worth interpolating
_INTERPOLATED_QUERIES = 32_768  # at a time
_HIGH_LEVERAGE = 0.9


class _Rows:
    """Rows that are prepared together, when first needed."""

    def __init__(self, x: Array, y: Array, level: Array) -> None:
        self.x = np.ascontiguousarray(x)
        self.y = y
        self.level = level

    @lazy
    def bins(self) -> Bins:
        return Bins(self.x[:, 0], self.y, self.level)

    def within(self, low: float, high: float) -> Indices:
        """The rows whose one input lies in [low, high], in order of x."""
        x = self.x[:, 0]
        order = self.bins.order
        return order[x.searchsorted(low, "left", order) : x.searchsorted(high, "right", order)]


class Neighbourhood:
    """Rows x (m, n) and y (m, k), ready for any τ. Immutable, so threads may share one.

    `spread` (n,) is the scale of each input: distance is ‖(xᵢ − query)/spread‖.
    """

    def __init__(self, x: Array, y: Array) -> None:
        self._level: Array = np.median(y[:: 1 + len(y) // 100], axis=0)
        self._parts: tuple[_Rows, ...] = (_Rows(x, y, self._level),)
        self._inputs, self._outputs = x.shape[1], y.shape[1]

    def with_rows(self, x: Array, y: Array) -> "Neighbourhood":
        """This data followed by a few more rows, in a time that does not depend on m."""
        if not len(x):
            return self
        main, *added = self._parts
        more = copy.copy(self)
        more._parts = (main, _Rows(*_stack([*added, _Rows(x, y, self._level)]), self._level))
        return more

    def lines(self, queries: Array, tau: float, spread: Array) -> tuple[Array, Array]:
        """The local line at each query (q, n): values (q, k) and slopes (q, n, k)."""
        with stage(0, 2):
            if self._inputs == 1:
                values, slopes, _ = self._binned(queries[:, 0], _width(tau, spread))
                values = values + self._level
                slopes = slopes[:, None]
            else:
                values, slopes = moment_lines(*_stack(self._parts), queries, tau, spread)
        if len(left := _missing(values)):
            x, y = _stack(self._parts)
            with stage(1, 2):
                for rows in _few_at_a_time(left, x.size + y.size):
                    values[rows], slopes[rows] = local_lines(x, y, queries[rows], tau, spread)
        return values, slopes

    def predict(self, queries: Array, tau: float, spread: Array) -> Array:
        """h at each query: (q, n) → (q, k)."""
        if self._inputs > 1 or len(queries) <= _BINNED_QUERIES:
            return self.lines(queries, tau, spread)[0]
        with stage(0, 2):
            values = self._interpolated(queries[:, 0], _width(tau, spread))[:, :-1] + self._level
        with stage(1, 2):
            left = _missing(values)
            values[left] = self.lines(queries[left], tau, spread)[0]
        return values

    def leave_one_out(self, tau: float, spread: Array) -> Array:
        """The prediction for each row from all the others: (m, k), for m ≥ 2."""
        x, y = _stack(self._parts)
        with stage(0, 2):
            if self._inputs == 1:
                values = self._from_leverages(x[:, 0], y, _width(tau, spread))
            else:
                values, _ = moment_lines(x, y, x, tau, spread, leave_out=True)
        index = np.arange(len(x) - 1)
        with stage(1, 2):
            for rows in _few_at_a_time(_missing(values), x.size + y.size):
                others = index + (index >= rows[:, None])
                values[rows], _ = local_lines(x[others], y[others], x[rows], tau, spread)
        return values

    def nearest(
        self, query: Array, tau: float, spread: Array, count: int
    ) -> tuple[Array, Array, Array]:
        """Points of visible weight at a query (n,), thinned evenly to at most `count`.

        Returns x (c, n), y (c, k) and the weights (c,), relative to the heaviest point's.
        """
        if self._inputs == 1:
            x, y = self._around(query, _width(tau, spread), count)
        else:
            x, y = _stack(self._parts)
        weights = np.exp(relative_log_weights(x, query[None], tau, spread)[1][0])
        visible = np.flatnonzero(weights >= VISIBLE_WEIGHT)
        rows = visible[_evenly(len(visible), count)]
        return x[rows], y[rows], weights[rows]

    def _around(self, query: Array, width: float, count: int) -> tuple[Array, Array]:
        """The nearest row and an even sample of those visible from the query, in order of x."""
        beside = np.concatenate([part.bins.around(query, range(-1, 1)) for part in self._parts])
        nearest = beside.flat[relative_log_weights(beside, query[None], width, np.ones(1))[0][0]]
        radius = np.hypot(nearest - query[0], width * np.sqrt(-2 * np.log(VISIBLE_WEIGHT)))
        low = min(query[0] - radius, nearest)
        high = max(query[0] + radius, nearest)
        spans = [part.within(low, high) for part in self._parts]
        share = count / sum(map(len, spans))
        samples = []
        for part, span in zip(self._parts, spans, strict=True):
            rows = span[_evenly(len(span), int(np.ceil(share * len(span))))]
            rows = np.union1d(rows, part.within(nearest, nearest)[:1])
            samples.append(_Rows(part.x[rows], part.y[rows], self._level))
        x, y = _stack(samples)
        order = x[:, 0].argsort()
        return x[order], y[order]

    def _from_leverages(self, x: Array, y: Array, width: float) -> Array:
        """Leaving a row out divides its residual by 1 − its leverage. x (m,), y (m, k) → (m, k)."""
        with stage(0, 2):
            fitted, leverages = np.hsplit(self._interpolated(x, width), [-1])
        # Near 1 that loses digits, so such rows are fitted afresh, ignoring every point at their
        # x. There is no other: tied rows have a leverage of at most ½.
        residuals = y - self._level - fitted
        values: Array = y - residuals / (1 - np.minimum(leverages, _HIGH_LEVERAGE))
        with stage(1, 2):
            lone = np.flatnonzero(leverages > _HIGH_LEVERAGE)
            values[lone] = self._binned(x[lone], width, leave_out=True)[0] + self._level
        return values

    def _binned(
        self, queries: Array, width: float, leave_out: bool = False
    ) -> tuple[Array, Array, Array]:
        """`binned_lines` for any number of queries."""
        trees = [part.bins for part in self._parts]
        values, slopes = np.empty((2, len(queries), self._outputs))
        leverages = np.empty(len(queries))
        for part in chunks(len(queries), _BINNED_QUERIES):
            found = binned_lines(trees, queries[part], width, leave_out)
            values[part], slopes[part], leverages[part] = found
        return values, slopes, leverages

    def _interpolated(self, queries: Array, width: float) -> Array:
        """Very many queries (q,) → the values less the level, then the leverage: (q, k + 1)."""

        def evaluate(points: Array) -> Array:
            values, _, leverages = self._binned(points, width)
            return np.column_stack([values, leverages])

        points, inverse = np.unique(queries, return_inverse=True)
        found = np.empty((len(points), self._outputs + 1))
        starts = range(0, len(points), _INTERPOLATED_QUERIES)
        for index, start in enumerate(starts):
            with stage(index, len(starts)):
                part = slice(start, start + _INTERPOLATED_QUERIES)
                found[part] = interpolate(evaluate, points[part], 2 * width, found.shape[1])
                left = start + _missing(found[part])
                found[left] = evaluate(points[left])
        return found.take(inverse, axis=0)


def _width(tau: float, spread: Array) -> float:
    """τ in the units of the one input, kept clear of zero and of overflow."""
    return min(max(float(tau) * float(spread[0]), 1e-300), 1e300)


def _stack(parts: Sequence[_Rows]) -> tuple[Array, Array]:
    if len(parts) == 1:
        return parts[0].x, parts[0].y
    return np.vstack([part.x for part in parts]), np.vstack([part.y for part in parts])


def _missing(values: Array) -> Indices:
    """The rows that a quicker method left for a surer one."""
    return np.flatnonzero(np.isnan(values).any(axis=1))


def _few_at_a_time(rows: Indices, cells: int) -> Iterator[Indices]:
    """Groups of queries small enough for the exact form to work in the processor's cache."""
    return (rows[part] for part in chunks(len(rows), 1 + 100_000 // cells))


def _evenly(size: int, count: int) -> Indices:
    """At most `count` indices spread evenly over range(size)."""
    count = min(size, count)
    return (2 * np.arange(count) + 1) * size // max(1, 2 * count)
