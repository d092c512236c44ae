"""One input, sorted and summarised in bins of every size, once for all τ.

The normal equations are sums Σ f(xᵢ) and Σ f(xᵢ) yᵢ of smooth functions f. Over a narrow bin f is
as good as a polynomial through ORDER nodes, so the bin's points, however many, can be replaced by
stand-ins at those nodes: Σᵢ f(xᵢ) yᵢ = Σⱼ f(nodeⱼ) massⱼ, where massⱼ = Σᵢ Lagrangeⱼ(xᵢ) yᵢ.
"""

import numpy as np

from lfd_gui.model.arrays import Array, Indices
from lfd_gui.model.local.chebyshev import NODES, ORDER, polynomials
from lfd_gui.model.progress import chunks

_TO_LAGRANGE = np.linalg.inv(polynomials(NODES).T)


class Bins:
    """A tree of bins, stored level after level. A leaf holds ORDER distinct values of x as they are.

    order (m,) sorts the rows and x holds their distinct values. Bin b reaches from low[b] to
    high[b] and splits into the bins first_child[b] … last_child[b]. Its stand-ins lie at
    origin[b] + offset[b] (ORDER,); mass[0, b] counts points and mass[1:, b] sums their y − level.
    """

    def __init__(self, x: Array, y: Array, level: Array) -> None:
        """x (m,), y (m, k), and a typical y (k,), taken off so that a large one costs no digits."""
        self.order = np.argsort(x)
        x, y = x[self.order], np.take(y, self.order, axis=0) - level
        count: Array | float = 1.0
        if not (fresh := np.concatenate([[True], x[1:] != x[:-1]])).all():
            starts = np.flatnonzero(fresh)
            count = np.diff(starts, append=float(len(x)))
            x, y = x[starts], np.add.reduceat(y, starts)

        # Large data skips the smallest bins, which cost the most to make and save the least.
        self.leaves = -(-len(x) // ORDER)
        sizes, spans = [self.leaves], [1]  # of each level: its bins, and the leaves in each
        while sizes[-1] > 1:
            spans.append(8 if sizes[-1] == self.leaves > 4096 else 2 * spans[-1])
            sizes.append(-(-self.leaves // spans[-1]))
        self.spans, self.starts = np.array(spans), np.cumsum([0, *sizes])

        total = self.starts[-1]
        self.offset, self.mass = np.full((total, ORDER), x[-1]), np.zeros((1 + len(level), total, ORDER))
        self.x = self.offset.reshape(-1)[: len(x)]
        self.x[:] = x
        flat = self.mass.reshape(len(self.mass), -1)
        flat[0, : len(x)], flat[1:, : len(x)] = count, y.T
        self.low, self.high = self.offset[:, 0].copy(), self.offset[:, -1].copy()
        self.origin = np.zeros(total)
        self.first_child, self.last_child = np.zeros((2, total), np.intp)
        for depth in range(1, len(sizes)):
            fanout = spans[depth] // spans[depth - 1]
            for part in chunks(sizes[depth], 256 // fanout):
                index = np.arange(part.start, part.stop)
                children = self.starts[depth - 1] + fanout * index[:, None] + np.arange(fanout)
                self._merge(self.starts[depth] + index, children, self.starts[depth] - 1)

    def _merge(self, bins: Indices, children: Indices, last: int) -> None:
        """Make bins (b,) from their children (b, fanout), of which those past `last` are absent."""
        present, children = children <= last, np.minimum(children, last)
        self.first_child[bins], self.last_child[bins] = children[:, 0], children[:, -1]
        self.low[bins] = self.origin[bins] = low = self.low[children[:, 0]]
        self.high[bins] = self.high[children[:, -1]]
        width = (self.high[bins] - low)[:, None]
        self.offset[bins] = width * (1 + NODES) / 2
        offset = (self.origin[children] - low[:, None])[:, :, None] + self.offset[children]
        t = 2 * offset.reshape(len(bins), -1) / np.where(width > 0, width, 1) - 1
        mass = (self.mass[:, children] * present[:, :, None]).reshape(-1, *t.shape)
        moments = polynomials(t).swapaxes(0, 1) @ mass.transpose(1, 2, 0)
        self.mass[:, bins] = moments.transpose(2, 0, 1) @ _TO_LAGRANGE

    def below(self, values: Array) -> Array:
        """The greatest x less than each value, or −∞."""
        index = np.searchsorted(self.x, values)
        return np.where(index > 0, self.x[index - 1], -np.inf)

    def above(self, values: Array) -> Array:
        """The least x greater than each value, or ∞."""
        index = np.searchsorted(self.x, values, side="right")
        return np.where(index < len(self.x), self.x.take(index, mode="clip"), np.inf)

    def covering(self, low: Array, high: Array) -> tuple[Indices, Indices]:
        """For each interval, the first and last of a short run of bins that holds all its points."""
        first = np.searchsorted(self.high[: self.leaves], low)
        last = np.searchsorted(self.low[: self.leaves], high, side="right") - 1
        depth = np.minimum(np.searchsorted(self.spans, (last - first) // 4), len(self.spans) - 1)
        start, span = self.starts[depth], self.spans[depth]
        return start + first // span, start + last // span
