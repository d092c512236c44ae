"""One input, sorted and summarised in bins of every size, once for all τ.

The normal equations are sums Σ f(xᵢ) and Σ f(xᵢ) yᵢ of smooth functions f. Over a narrow bin f is
as good as a polynomial through ORDER nodes, so the bin's points, however many, can be replaced by
stand-ins at those nodes: Σᵢ f(xᵢ) yᵢ = Σⱼ f(nodeⱼ) massⱼ, where massⱼ = Σᵢ Lagrangeⱼ(xᵢ) yᵢ.
"""

import numpy as np

from lfd_gui.model.arrays import Array, Indices
from lfd_gui.model.local.chebyshev import NODES, ORDER, polynomials
from lfd_gui.model.progress import chunks, stage

_TO_LAGRANGE = np.linalg.inv(polynomials(NODES).T)
_CACHED_BINS = 128  # merged at a time


class Bins:
    """A tree of bins, numbered from the leaves up.

    `order` (m,) sorts the rows and `x` holds their distinct values. Leaf b holds ORDER of these
    as they are, in points[b]. Any other bin has its stand-ins at the NODES of [low[b], high[b]]
    and splits into the bins first_child[b] … last_child[b]. For points and stand-ins alike,
    mass[0, b] (ORDER,) counts rows and mass[1:, b] sums their y − level.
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

        # Large data skips the smallest bins, which cost the most to make and save the least.
        self.leaves = -(-len(x) // ORDER)
        sizes, spans = [self.leaves], [1]  # of each tier: its bins, and the leaves under each
        while sizes[-1] > 1:
            spans.append(8 if sizes[-1] == self.leaves > 4096 else 2 * spans[-1])
            sizes.append(-(-self.leaves // spans[-1]))
        self._spans, self._starts = np.array(spans), np.cumsum([0, *sizes])

        self.points = np.concatenate([x, np.full(-len(x) % ORDER, x[-1])]).reshape(-1, ORDER)
        self.x = self.points.ravel()[: len(x)]
        self.mass = np.zeros((1 + len(level), sum(sizes), ORDER))
        flat = self.mass.reshape(len(self.mass), -1)
        flat[0, : len(x)], flat[1:, : len(x)] = count, y.T
        self.low, self.high = np.zeros((2, sum(sizes)))
        self.low[: self.leaves], self.high[: self.leaves] = self.points[:, 0], self.points[:, -1]
        self.first_child, self.last_child = np.zeros((2, sum(sizes)), np.intp)
        for tier in range(1, len(sizes)):
            with stage(tier - 1, len(sizes) - 1):
                self._fill_tier(tier)

    def _fill_tier(self, tier: int) -> None:
        below, start, stop = self._starts[tier - 1 : tier + 2]
        fanout = self._spans[tier] // self._spans[tier - 1]
        children = below + np.arange((stop - start) * fanout).reshape(-1, fanout)
        absent, children = children[-1] >= start, np.minimum(children, start - 1)
        self.first_child[start:stop], self.last_child[start:stop] = children[:, [0, -1]].T
        self.low[start:stop] = low = self.low[children[:, 0]]
        self.high[start:stop] = high = self.high[children[:, -1]]
        half = np.where(high > low, high - low, 1) / 2

        for part in chunks(len(children), _CACHED_BINS // fanout):
            b, origin = children[part], low[part, None, None]
            if tier == 1:
                offset = self.points.take(b, axis=0) - origin
            else:  # differences first, to keep their digits when x is large
                left, right = self.low[b, None], self.high[b, None]
                offset = (left - origin) + (right - left) * ((1 + NODES) / 2)
            t = offset.reshape(len(b), -1) / np.maximum(half[part, None], 5e-324) - 1
            mass = self.mass.take(b, axis=1)
            if part.stop == len(children):
                mass[:, -1, absent] = 0
            moments = mass.reshape(-1, *t.shape).swapaxes(0, 1) @ polynomials(t).transpose(1, 2, 0)
            self.mass[:, start:stop][:, part] = moments.swapaxes(0, 1) @ _TO_LAGRANGE

    def around(self, values: Array, steps: range) -> Array:
        """The x that lie `steps` places after the first x ≥ each value: (q,) → (steps, q)."""
        return self.x.take(np.add.outer(steps, self.x.searchsorted(values)), mode="clip")

    def covering(self, low: Array, high: Array) -> tuple[Indices, Indices]:
        """For each interval, the first and last of a short run of bins that holds its points."""
        first = self.high[: self.leaves].searchsorted(low)
        last = self.low[: self.leaves].searchsorted(high, "right") - 1
        tier = self._spans.searchsorted((last - first) // 4)
        start, span = self._starts[tier], self._spans[tier]
        return start + first // span, start + last // span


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
