"""Local lines for one input, in a time that hardly depends on the number of points.

Each query sums over a few bins of `bins.py`: the largest across which its weights are smooth,
and only those that can move its line. As in `exact.py`, x is measured from the nearest point
and weights from the point that does most to set the slope, here called the anchor.
"""

from collections.abc import Sequence

import numpy as np

from lfd_gui.model.arrays import Array, Indices
from lfd_gui.model.local.bins import Bins

# Weights are compared by their natural logarithms.
_NEGLIGIBLE = 30  # all the points left out, together, count for less than e⁻³⁰ of the anchor
_OVERWHELMING = 400  # a point this much heavier than the anchor pins the line; more would overflow


def binned_lines(
    trees: Sequence[Bins], queries: Array, tau: float, leave_out: bool = False
) -> tuple[Array, Array, Array]:
    """queries (q,) → values less the bins' level (q, k), slopes (q, k) and leverages (q,).

    The leverage is the share that a point at the query has in its own fitted value. With
    `leave_out`, points at the query are ignored. Values are NaN where the scales are too extreme.
    """
    with np.errstate(all="ignore"):
        nearest, anchor = _nearest_and_anchor(trees, queries, tau, leave_out)
        chosen = [_choose(tree, queries, tau, nearest, anchor, leave_out) for tree in trees]
        owner = np.concatenate([who for who, _ in chosen])
        origin = np.concatenate([t.origin[b] for t, (_, b) in zip(trees, chosen, strict=True)])
        d = _join([t.offset.take(b, axis=0) for t, (_, b) in zip(trees, chosen, strict=True)])
        mass = _join([t.mass.take(b, axis=1) for t, (_, b) in zip(trees, chosen, strict=True)])
        if leave_out:
            mass[:, (origin[:, None] == 0) & (d == queries[owner, None])] = 0

        # In these units the nearest point lies at 0, the anchor at 1 and the query at p.
        alone = anchor == nearest
        unit = np.where(alone, 1, anchor - nearest)
        p, sharpness = (queries - nearest) / unit, np.where(alone, 0, (unit / tau) ** 2 / 2)
        d += (origin - nearest[owner])[:, None]
        d /= unit[owner, None]
        w = d + (1 - 2 * p)[owner, None]
        w *= 1 - d
        w *= sharpness[owner, None]
        mass *= np.exp(np.clip(w, -_OVERWHELMING, _OVERWHELMING, out=w), out=w)

        def total(*factors: Array) -> Array:
            """Σ mass × factors for each query: (1 + k, q)."""
            sums = np.einsum("cbj" + ",bj" * len(factors) + "->cb", mass, *factors)
            return np.array([np.bincount(owner, row, len(queries)) for row in sums])

        zeroth = total()
        mean_x = np.bincount(owner, np.vecdot(mass[0], d), len(queries)) / zeroth[0]
        mean_y = zeroth[1:] / zeroth[0]
        d -= mean_x[owner, None]
        first = total(d)
        sxx = np.bincount(owner, np.einsum("bj,bj,bj->b", mass[0], d, d), len(queries))
        sxx[alone] = np.inf
        slopes = (first[1:] - first[0] * mean_y) / sxx
        values = mean_y + slopes * (p - mean_x)
        own_weight = np.exp(np.minimum(sharpness * (1 - p) ** 2, _OVERWHELMING))
        leverages = own_weight * (1 / zeroth[0] + (p - mean_x) ** 2 / sxx)
        slopes /= unit
        values[~np.isfinite(values + slopes)] = np.nan
        return values.T, slopes.T, leverages


def _join(parts: list[Array]) -> Array:
    return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=-2)


def _log_ratio(x: Array, other: Array, queries: Array, tau: float) -> Array:
    """log(the weight at x / the weight at other)."""
    return (other - x) / tau * ((x - queries) + (other - queries)) / tau / 2


def _nearest_and_anchor(
    trees: Sequence[Bins], queries: Array, tau: float, leave_out: bool
) -> tuple[Array, Array]:
    """The x nearest each query, and of a few others the one with the largest w·(x − nearest)²."""

    def below(values: Array) -> Array:
        return np.asarray(np.max([tree.below(values) for tree in trees], axis=0))

    def above(values: Array) -> Array:
        return np.asarray(np.min([tree.above(values) for tree in trees], axis=0))

    left, right = below(queries if leave_out else np.nextafter(queries, np.inf)), above(queries)
    nearest = np.where(queries - left <= right - queries, left, right)
    decay = tau / np.maximum(1, np.abs(queries - nearest) / tau)  # weights fall by about e in this
    ends = [np.full(len(queries), tree.x[end]) for tree in trees for end in (0, -1)]
    near = [left, right, below(nearest), above(nearest)]
    x = np.array([*near, below(nearest - decay), above(nearest + decay), *ends])
    x = np.where(np.isinf(x) | (leave_out & (x == queries)), nearest, x)
    apart = np.abs(x - nearest)
    score = _log_ratio(x, nearest, queries, tau) + 2 * np.log(apart)
    anchor = x[score.argmax(axis=0), np.arange(len(queries))]
    overflowed = ~np.isfinite(score.max(axis=0)) & apart.any(axis=0)
    crowded = ((apart > 0) & (apart < 1e-60 * np.abs(anchor - nearest))).any(axis=0)
    return nearest, np.where(overflowed | crowded, np.nan, anchor)


def _choose(
    tree: Bins, queries: Array, tau: float, nearest: Array, anchor: Array, leave_out: bool
) -> tuple[Indices, Indices]:
    """Pairs of a query and a bin that it sums over, as two arrays of indices."""
    negligible = _NEGLIGIBLE + np.log(len(tree.order))
    unit = np.abs(anchor - nearest)

    def log_lever(low: Array, high: Array, who: Indices) -> Array:
        """A light point still counts if it is far out, since it pulls on the slope as distance²."""
        farthest = np.maximum(high - nearest[who], nearest[who] - low)
        return 2 * np.log(np.fmax(farthest / unit[who], 1))

    who = np.flatnonzero(~np.isnan(anchor))
    depth = negligible + log_lever(tree.x[:1], tree.x[-1:], who)
    radius = np.hypot((anchor - queries)[who], tau * np.sqrt(2 * depth)) * (1 + 1e-15)
    first, last = tree.covering(queries[who] - radius, queries[who] + radius)
    owners, bins = [], []
    while True:
        count = last - first + 1
        who = np.repeat(who, count)
        b = np.repeat(last + 1 - np.cumsum(count), count) + np.arange(len(who))
        low, high, query = tree.low[b], tree.high[b], queries[who]
        closest = np.clip(query, low, high)
        lightness = -_log_ratio(closest, anchor[who], query, tau) - log_lever(low, high, who)
        matters = ~(lightness > negligible)

        # Across a bin the log-weight is a parabola. Interpolation errs by about 1e-14 of its top
        # while the bend and the tilt stay within these bounds, and light bins can afford more.
        half = (high - low) / (2 * tau)
        tilt = half * np.abs((low - query) + (high - query)) / (2 * tau)
        smooth = 2 * half**2 + tilt <= 5 + np.maximum(lightness, 0) / 2
        if leave_out:
            smooth &= closest != query
        usable = smooth | (b < tree.leaves)
        owners.append(who[matters & usable])
        bins.append(b[matters & usable])
        if not (split := matters & ~usable).any():
            return np.concatenate(owners), np.concatenate(bins)
        who, first, last = who[split], tree.first_child[b[split]], tree.last_child[b[split]]
