"""One input, sorted and summarised in bins of every size, once for all τ.

The normal equations are sums Σ f(xᵢ) and Σ f(xᵢ) yᵢ of smooth functions f. Over a narrow bin f is
as good as a polynomial through ORDER nodes, so the bin's points, however many, can be replaced by
stand-ins at those nodes: Σᵢ f(xᵢ) yᵢ = Σⱼ f(nodeⱼ) massⱼ, where massⱼ = Σᵢ Lagrangeⱼ(xᵢ) yᵢ.
"""

from itertools import pairwise

import numpy as np

from lfd_gui.model.numerics.local.chebyshev import NODES, ORDER, polynomials
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.support.progress import report

_TO_LAGRANGE = np.linalg.inv(polynomials(NODES).T)
_CACHED_BINS = 48  # made at a time


class Bins:
    """A tree of bins, numbered from the leaves up.

    `order` (m,) sorts the rows and `x` holds their distinct values. Leaf b holds ORDER of these
    as they are, in points[b]. Any other bin has its stand-ins at the NODES of [low[b], high[b]].
    For points and stand-ins alike, mass[0, b] (ORDER,) counts rows and mass[1:, b] sums their
    y − level.

    A tier lists bins that hold each point once, merged up to some width. `listed` is every tier
    in turn, and the children of bin b are listed[first_child[b]] … listed[last_child[b]].
    """

    def __init__(self, x: Array, y: Array, level: Array) -> None:
        """x (m,), y (m, k), and a typical y (k,), taken off so that a large one costs no digits."""
        self.order, x = _sort(x)
        y = y.take(self.order, axis=0)
        y -= level
        count: Array | float = 1.0
        if not (fresh := np.concatenate([[True], x[1:] != x[:-1]])).all():
            starts = np.flatnonzero(fresh)
            count = np.diff(starts, append=float(len(x)))
            x, y = x[starts], np.add.reduceat(y, starts)

        self.points = np.concatenate([x, np.full(-len(x) % ORDER, x[-1])]).reshape(-1, ORDER)
        self.x = self.points.ravel()[: len(x)]
        self.leaves = len(self.points)
        self._grow_tiers()
        self.mass = np.zeros((1 + len(level), len(self.low), ORDER))
        flat = self.mass.reshape(len(self.mass), -1)
        flat[0, : len(x)] = count
        flat[1:, : len(x)] = y.T
        for start, stop in pairwise(self._made):
            for first in range(start, stop, _CACHED_BINS):
                report((first - self.leaves) / (len(self.low) - self.leaves))
                self._merge(slice(first, min(first + _CACHED_BINS, stop)))

    def _grow_tiers(self) -> None:
        """Merge the bins that start in the same cell of a grid, and double the cell, repeatedly."""
        # Large data skips the smallest bins, which cost the most to make and save the least.
        fewest = 8 if self.leaves > 4096 else 2
        low, high = np.zeros((2, 2 * self.leaves))
        low[: self.leaves], high[: self.leaves] = self.points[:, 0], self.points[:, -1]
        self.first_child, self.last_child = np.zeros((2, len(low)), np.intp)
        bins = np.arange(self.leaves)
        first_leaf = np.arange(self.leaves)
        tiers = [bins]
        keys = [first_leaf]
        cells = []
        self._made = [self.leaves]
        cell = np.diff(self.points[::fewest, 0]).min(initial=np.inf)
        while len(bins) > 1 and cell < 4 * (self.x[-1] - self.x[0]):
            with np.errstate(over="ignore"):
                place = np.floor(low[bins] / cell)
            wide = high[bins] - low[bins] > cell  # left alone, or it would smear across a gap
            starts = np.flatnonzero(np.r_[True, (place[1:] != place[:-1]) | wide[1:] | wide[:-1]])
            sizes = np.diff(starts, append=len(bins))
            merged = (sizes > 1) & (np.diff(first_leaf[starts], append=self.leaves) >= fewest)
            if merged.any():
                first, last = starts[merged], (starts + sizes - 1)[merged]
                new = self._made[-1] + np.arange(len(first))
                slot = sum(map(len, tiers[:-1]))
                low[new], high[new] = low[bins[first]], high[bins[last]]
                self.first_child[new], self.last_child[new] = slot + first, slot + last
                bins = bins.copy()
                kept = np.repeat(~merged, sizes)
                bins[first] = new
                kept[first] = True
                bins = bins[kept]
                first_leaf = first_leaf[kept]
                keys.append(len(tiers) * self.leaves + first_leaf)
                tiers.append(bins)
                cells.append(cell)
                self._made.append(self._made[-1] + len(new))
            cell *= 2
        self.low, self.high = low[: self._made[-1]], high[: self._made[-1]]
        self.listed = np.concatenate(tiers)
        self._keys = np.concatenate(keys)
        self._cells = np.array(cells)

    def _merge(self, bins: slice) -> None:
        """Hand the masses of their children to the stand-ins of some bins of one tier."""
        parent, slots = runs(self.first_child[bins], self.last_child[bins])
        children = self.listed[slots]
        origin = self.low[bins][parent, None]
        offset = self.points.take(children, axis=0, mode="clip") - origin
        inner = children >= self.leaves
        low = self.low[children[inner], None]
        high = self.high[children[inner], None]
        offset[inner] = (low - origin[inner]) + (high - low) * (1 + NODES) / 2
        t = 2 * offset / (self.high[bins][parent, None] - origin) - 1
        mass = self.mass.take(children, axis=1)
        moments = mass.swapaxes(0, 1) @ polynomials(t).transpose(1, 2, 0)
        moments = np.add.reduceat(moments, np.flatnonzero(np.diff(parent, prepend=-1)))
        self.mass[:, bins] = moments.swapaxes(0, 1) @ _TO_LAGRANGE

    def around(self, values: Array, steps: range) -> Array:
        """The x that lie `steps` places after the first x ≥ each value: (q,) → (steps, q)."""
        return self.x.take(np.add.outer(steps, self.x.searchsorted(values)), mode="clip")

    def beyond(self, low: Array, high: Array) -> Array:
        """Some x just below each `low` and some x just above each `high`, if any: (2, q)."""
        lows, highs = self.low[: self.leaves], self.high[: self.leaves]
        before, after = lows.searchsorted(low) - 1, highs.searchsorted(high)
        return np.array([lows.take(before, mode="clip"), highs.take(after, mode="clip")])

    def covering(self, low: Array, high: Array, width: float) -> tuple[Indices, Indices]:
        """For each interval, a run in `listed` that holds its points in bins about `width` wide."""
        # An interval with no points gets a leaf beside it, which does no harm.
        first = np.minimum(self.high[: self.leaves].searchsorted(low), self.leaves - 1)
        last = np.maximum(self.low[: self.leaves].searchsorted(high, "right") - 1, first)
        occupied = np.minimum(high, self.x[-1]) - np.maximum(low, self.x[0])
        cell = np.minimum(width, np.where(last - first < self.leaves - 1, occupied / 2, np.inf))
        tier = self._cells.searchsorted(cell) * self.leaves
        first, last = self._keys.searchsorted([tier + first, tier + last], "right") - 1
        return first, last


def runs(first: Indices, last: Indices) -> tuple[Indices, Indices]:
    """Every index in the runs first[i] … last[i]: the run i that it is in, and the index itself."""
    count = last - first + 1
    run = np.arange(len(count)).repeat(count)
    return run, (last + 1 - count.cumsum())[run] + np.arange(len(run))


def _sort(x: Array) -> tuple[Indices, Array]:
    """argsort(x), and x in that order.

    Sorting values is several times quicker than argsort, so each value carries its row number in
    its last bits. A stable sort, quick on nearly sorted data, mends what that disturbs.
    """
    last_bits = (1 << len(x).bit_length()) - 1
    keys = x - x[0]
    order = keys.view(np.int64)
    order &= ~last_bits
    order |= np.arange(len(x))
    keys.sort()
    order &= last_bits
    x = x.take(order)
    mend = x.argsort(kind="stable")
    moved = np.flatnonzero(mend != np.arange(len(x)))
    order[moved], x[moved] = order[mend[moved]], x[mend[moved]]
    return order, x
