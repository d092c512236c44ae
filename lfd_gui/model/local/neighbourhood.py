"""The training data of locally weighted regression, and the choice of how to sum over it."""

import copy

import numpy as np

from lfd_gui.model.arrays import Array, Indices, lazy
from lfd_gui.model.local.bins import Bins
from lfd_gui.model.local.chebyshev import interpolate
from lfd_gui.model.local.exact import local_lines, relative_log_weights
from lfd_gui.model.local.fast import binned_lines
from lfd_gui.model.progress import chunks, stage, watching

VISIBLE_WEIGHT = 0.01  # of the heaviest point's
_BINNED_QUERIES = 1024  # at a time; more than this in all are worth interpolating
_EXACT_CELLS = 50_000  # queries × cells of data at a time, which stays in the processor's cache


class _Rows:
    """Rows that are prepared together, when first needed."""

    def __init__(self, x: Array, y: Array, level: Array) -> None:
        self.x, self.y, self.level = np.ascontiguousarray(x), y, level

    @lazy
    def bins(self) -> Bins:
        return Bins(self.x[:, 0], self.y, self.level)

    def within(self, low: float, high: float) -> Indices:
        """The rows whose one input lies in [low, high], in order of x."""
        x, order = self.x[:, 0], self.bins.order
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
        values = np.full((len(queries), self._outputs), np.nan)
        slopes = np.empty((*queries.shape, self._outputs))
        if self._inputs == 1:
            values, slopes[:, 0], _ = self._binned(queries[:, 0], _width(tau, spread))
            values += self._level
        if len(left := _missing(values)):
            x, y = _stack(self._parts)
            for part in chunks(len(left), 1 + _EXACT_CELLS // (x.size + y.size)):
                rows = left[part]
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
        values = np.full(y.shape, np.nan)
        if self._inputs == 1:
            width = _width(tau, spread)
            with stage(0, 2):
                fitted = self._interpolated(x[:, 0], width)
            # Leaving a row out divides its residual by 1 − leverage. Near 1 that loses digits, so
            # such rows are fitted afresh. None has a twin in x: twins share a leverage of ≤ 1.
            sound = fitted[:, -1:] <= 0.9
            residuals = y - self._level - fitted[:, :-1]
            values = y - residuals / np.where(sound, 1 - fitted[:, -1:], np.nan)
            with stage(1, 2):
                lone = np.flatnonzero(fitted[:, -1] > 0.9)
                values[lone] = self._binned(x[lone, 0], width, leave_out=True)[0] + self._level
        left, index = _missing(values), np.arange(len(x) - 1)
        for part in chunks(len(left), 1 + _EXACT_CELLS // (x.size + y.size)):
            rows = left[part]
            others = index + (index >= rows[:, None])
            values[rows] = local_lines(x.take(others, 0), y.take(others, 0), x[rows], tau, spread)[0]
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
        """The rows beside the query, and an even sample of the others that are visible from it."""
        beside = [
            rows.bins.order.take(rows.x[:, 0].searchsorted(query, sorter=rows.bins.order) - [1, 0], mode="clip")
            for rows in self._parts
        ]
        gap = min(np.abs(p.x[rows] - query).min() for p, rows in zip(self._parts, beside, strict=True))
        radius = np.hypot(gap, width * np.sqrt(-2 * np.log(VISIBLE_WEIGHT)))
        spans = [part.within(query[0] - radius, query[0] + radius) for part in self._parts]
        share = min(1, count / max(1, sum(map(len, spans))))
        x, y = [], []
        for part, span, pair in zip(self._parts, spans, beside, strict=True):
            rows = np.union1d(span[_evenly(len(span), int(np.ceil(share * len(span))))], pair)
            x.append(part.x[rows])
            y.append(part.y[rows])
        order = np.argsort(np.concatenate(x)[:, 0])
        return np.concatenate(x)[order], np.concatenate(y)[order]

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
        for part in chunks(len(points), 32 * _BINNED_QUERIES):
            with stage(part.start // (32 * _BINNED_QUERIES), -(-len(points) // (32 * _BINNED_QUERIES))):
                found[part] = interpolate(evaluate, points[part], 2 * width, found.shape[1])
                left = part.start + _missing(found[part])
                found[left] = evaluate(points[left])
        return found.take(inverse, axis=0)


def _width(tau: float, spread: Array) -> float:
    """τ in the units of the one input, kept clear of zero and of overflow."""
    return min(max(float(tau) * float(spread[0]), 1e-300), 1e300)


def _stack(parts: "tuple[_Rows, ...] | list[_Rows]") -> tuple[Array, Array]:
    if len(parts) == 1:
        return parts[0].x, parts[0].y
    return np.vstack([part.x for part in parts]), np.vstack([part.y for part in parts])


def _missing(values: Array) -> Indices:
    """The rows that a quicker method left for a surer one."""
    return np.flatnonzero(np.isnan(values).any(axis=1))


def _evenly(size: int, count: int) -> Indices:
    """At most `count` indices spread evenly over range(size)."""
    count = min(size, count)
    return (2 * np.arange(count) + 1) * size // max(1, 2 * count)
