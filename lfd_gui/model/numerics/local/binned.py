"""Local lines for one input, in a time that hardly depends on the number of points.

Each query sums over a few bins of `bins.py`: the largest across which its weights are smooth,
and only those that can move its line. As in `exact.py`, x is measured from the nearest point
and weights from the point that does most to set the slope, here called the anchor.
"""

from collections.abc import Sequence

import numpy as np

from lfd_gui.model.numerics.local.bins import Bins, runs
from lfd_gui.model.numerics.local.chebyshev import NODES
from lfd_gui.model.support.arrays import Array, Indices

# Weights are compared by their natural logarithms.
_NEGLIGIBLE = 28  # all the points left out, together, count for less than e⁻²⁸ of the anchor
_OVERWHELMING = 400  # a point this much heavier than the anchor pins the line; more would overflow
_CACHED_PAIRS = 512  # of a query and a bin, summed at a time
_POWERS = NODES ** np.arange(3)[:, None]


def binned_lines(
    trees: Sequence[Bins], queries: Array, tau: float, leave_out: bool = False
) -> tuple[Array, Array, Array]:
    """queries (q,) → values less the bins' level (q, k), slopes (q, k) and leverages (q,).

    The leverage is the share that a point at the query has in its own fitted value. With
    `leave_out`, points at the query are ignored. Values are NaN where the scales are too extreme.
    """
    with np.errstate(all="ignore"):
        view = _View(trees, queries, tau, leave_out)
        sums = np.sum([view.sums(tree) for tree in trees], axis=0)
        s, sd, sdd = sums[:3]
        sy, sdy = np.split(sums[3:], 2)
        mean_d, mean_y = sd / s, sy / s
        variation = np.where(view.alone, np.inf, sdd - sd * mean_d)
        slopes = (sdy - sd * mean_y) / variation
        values = mean_y + slopes * (view.p - mean_d)
        own_weight = np.exp(np.minimum(view.sharpness * (1 - view.p) ** 2, _OVERWHELMING))
        leverages = own_weight * (1 / s + (view.p - mean_d) ** 2 / variation)
        slopes /= view.unit
        values[~np.isfinite(values + slopes)] = np.nan
        return values.T, slopes.T, leverages


class _View:
    """The x axis as each query sees it: d = (x − nearest)/unit, with the anchor at d = 1.

    The query lies at d = p, and log(w / the anchor's w) = sharpness · (1 − d)(1 + d − 2p).
    """

    def __init__(self, trees: Sequence[Bins], queries: Array, tau: float, leave_out: bool) -> None:
        self.queries = queries
        self.tau = tau
        self.leave_out = leave_out
        self.nearest, self.anchor = self._nearest_and_anchor(trees)
        self.alone = self.anchor == self.nearest  # all x are equal
        self.unit = np.where(self.alone, 1, self.anchor - self.nearest)
        self.p = (queries - self.nearest) / self.unit
        self.sharpness = np.where(self.alone, 0, (self.unit / tau) ** 2 / 2)

    def _nearest_and_anchor(self, trees: Sequence[Bins]) -> tuple[Array, Array]:
        """The nearest x, and of a few others the one with the largest w·(x − nearest)²."""
        queries = self.queries
        tau = self.tau
        x = np.concatenate([tree.around(queries, range(-2, 2 + self.leave_out)) for tree in trees])
        left = np.where(x < queries if self.leave_out else x <= queries, x, -np.inf).max(axis=0)
        right = np.where(x > queries, x, np.inf).min(axis=0)
        nearest = np.where(queries - left <= right - queries, left, right)
        decay = tau / np.maximum(1, np.abs(queries - nearest) / tau)  # w falls by about e in this
        x = np.concatenate([x, trees[0].beyond(nearest - decay, nearest + decay)])
        if self.leave_out:
            x = np.where(x == queries, nearest, x)
        apart = np.abs(x - nearest)
        score = _log_ratio(x, nearest, queries, tau) + 2 * np.log(apart)
        anchor = x[score.argmax(axis=0), np.arange(len(queries))]
        overflowed = ~np.isfinite(score.max(axis=0)) & apart.any(axis=0)
        crowded = ((apart > 0) & (apart < 1e-60 * np.abs(anchor - nearest))).any(axis=0)
        return nearest, np.where(overflowed | crowded, np.nan, anchor)

    def sums(self, tree: Bins) -> Array:
        """Σw, Σwd, Σwd², then Σwy and Σwdy for each output: (3 + 2k, q)."""
        q = len(self.queries)
        if tree.leaves == 1:
            return self._over_points(tree, np.arange(q), np.zeros(q, np.intp))
        who, b = self._choose(tree)
        leaf = b < tree.leaves
        total = np.zeros((1 + 2 * len(tree.mass), q))
        for kind, over in (leaf, self._over_points), (~leaf, self._over_stand_ins):
            if len(owners := who[kind]):
                bins = b[kind]
                starts = range(0, len(owners), _CACHED_PAIRS)
                parts = (slice(start, start + _CACHED_PAIRS) for start in starts)
                sums = np.hstack([over(tree, owners[part], bins[part]) for part in parts])
                total += [np.bincount(owners, row, q) for row in sums]
        return total

    def _over_points(self, tree: Bins, who: Indices, b: Indices) -> Array:
        """The sums of each query in `who` over the matching leaf in `b`."""
        used = slice(len(tree.x))
        d = tree.points[:, used].take(b, axis=0)
        mass = tree.mass[:, :, used].take(b, axis=1)
        if self.leave_out:
            mass *= d != self.queries[who, None]
        d -= self.nearest[who, None]
        d /= self.unit[who, None]
        w = d + (1 - 2 * self.p)[who, None]
        w *= 1 - d
        w *= self.sharpness[who, None]
        np.exp(w.clip(-_OVERWHELMING, _OVERWHELMING, out=w), out=w)
        zeroth = np.vecdot(mass, w)
        first = np.vecdot(mass, np.multiply(w, d, out=w))
        second = np.vecdot(mass[0], np.multiply(w, d, out=w))
        return np.array([zeroth[0], first[0], second, *zeroth[1:], *first[1:]])

    def _over_stand_ins(self, tree: Bins, who: Indices, b: Indices) -> Array:
        """The same over larger bins, where d = centre + half·NODES allows matrix products."""
        low = tree.low[b]
        unit = self.unit[who]
        p = self.p[who]
        sharpness = self.sharpness[who]
        half = (tree.high[b] - low) / (2 * unit)
        centre = (low - self.nearest[who]) / unit + half
        parabola = [(1 - centre) * (1 + centre - 2 * p), 2 * half * (p - centre), -(half**2)]
        w = (sharpness * parabola).T @ _POWERS
        mass = tree.mass.take(b, axis=1)
        mass *= np.exp(np.minimum(w, _OVERWHELMING, out=w), out=w)
        zeroth, t, tt = (_POWERS @ mass.mT).swapaxes(0, 1)
        first = centre * zeroth + half * t
        second = centre * first[0] + half * (centre * t[0] + half * tt[0])
        return np.array([zeroth[0], first[0], second, *zeroth[1:], *first[1:]])

    def _choose(self, tree: Bins) -> tuple[Indices, Indices]:
        """Pairs of a query and a bin that it sums over, as two arrays of indices."""
        tau = self.tau
        negligible = _NEGLIGIBLE + np.log(len(tree.order))
        who = np.flatnonzero(~np.isnan(self.anchor))
        query = self.queries[who]
        depth = negligible + self._log_lever(tree.x[:1], tree.x[-1:], who)
        radius = np.hypot(self.anchor[who] - query, tau * np.sqrt(2 * depth)) * (1 + 1e-15)
        first, last = tree.covering(query - radius, query + radius, 4 * tau)
        owners = []
        bins = []
        while True:
            run, slots = runs(first, last)
            who = who[run]
            b = tree.listed[slots]
            low = tree.low[b]
            high = tree.high[b]
            query = self.queries[who]
            closest = np.minimum(np.maximum(query, low), high)
            lightness = _log_ratio(self.anchor[who], closest, query, tau)
            lightness -= self._log_lever(low, high, who)
            matters = ~(lightness > negligible)

            # Across a bin log w is a parabola. While its bend and tilt stay within this bound,
            # interpolation errs by under 1e-12 of the anchor's weight for each point in the bin.
            half = (high - low) / (2 * tau)
            tilt = half * np.abs((low - query) + (high - query)) / (2 * tau)
            smooth = 2 * half**2 + tilt <= 8 + 0.75 * np.maximum(lightness, 0)
            if self.leave_out:
                smooth &= closest != query
            usable = smooth | (b < tree.leaves)
            kept = np.flatnonzero(matters & usable)
            split = np.flatnonzero(matters & ~usable)
            owners.append(who[kept])
            bins.append(b[kept])
            if not len(split):
                return np.concatenate(owners), np.concatenate(bins)
            who = who[split]
            first = tree.first_child[b[split]]
            last = tree.last_child[b[split]]

    def _log_lever(self, low: Array, high: Array, who: Indices) -> Array:
        """A light point still counts if it is far out, since it pulls on the slope as d²."""
        nearest = self.nearest[who]
        farthest = np.maximum(high - nearest, nearest - low) / np.abs(self.unit[who])
        return 2 * np.log(np.maximum(farthest, 1))


def _log_ratio(x: Array, other: Array, queries: Array, tau: float) -> Array:
    """log(the weight at x / the weight at other)."""
    return (other - x) / tau * ((x - queries) + (other - queries)) / (2 * tau)
