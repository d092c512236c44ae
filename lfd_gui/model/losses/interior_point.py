"""The minimum of the absolute loss, whose corners Newton's method cannot turn.

Each residual is split as r = above − below, and has a slope d between −1 and 1. At the optimum
Xᵀd + PᵀPθ = 0, and above·(1 − d) = below·(1 + d) = 0. A primal–dual interior point method takes
Newton steps on these equations with a small μ in place of the last zeros, and lets μ shrink.

With r = above − below + δd, the corner is rounded off into Huber's loss over δ. A tilt of ±1
adds ±r to the loss, so that the slope lies between 0 and ±2, as the hinge needs.
"""

from collections.abc import Iterator

import numpy as np

from lfd_gui.model.least_squares import inverse_root
from lfd_gui.model.losses.system import Minimum, System
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import report

_MOST_STEPS = 300
_SETTLED_GAP, _LAST_GAP = 1e-2, 1e-15  # of a typical residual
_DOUBTS = 1e-10, 1e-5, 1.0
_INSIDE = 0.995  # of the way to a bound


def least_absolute(
    system: System, delta: float = 0.0, tilt: Array | float = 0.0
) -> Iterator[Minimum]:
    """The minimum for one output, with more and more of the doubtful points put in a corner.

    λ₁|θⱼ| is the loss of one more row, which asks that θⱼ be 0.
    """
    X, y, P, lasso = system
    penalised = np.flatnonzero(lasso)
    # No weight can leave 0 against a λ₁ above Σᵢ|Xᵢⱼ|, and a larger one would swamp the data.
    lasso = np.minimum(lasso, (2 + 2 * np.any(tilt)) * np.abs(X).sum(axis=0) + 1e-300)
    rows = np.vstack([X, np.diag(lasso)[penalised]])
    targets = np.append(y, np.zeros(len(penalised)))
    deltas = np.append(np.full(len(y), delta), np.zeros(len(penalised)))
    tilts = np.append(np.zeros(len(y)) + tilt, np.zeros(len(penalised)))
    Q, R = np.linalg.qr(np.vstack([rows, P]))
    u, slopes, misses = _central_path(Q[: len(rows)], targets, Q[len(rows) :], deltas, tilts)
    # A weight is as far from 0 as the signal that it makes, however small its λ₁.
    misses[len(y) :] *= np.maximum(np.abs(X).max(axis=0)[penalised] / lasso[penalised], 1)
    for doubt in _DOUBTS:
        # The optimum passes exactly through the points in a corner.
        cornered = (deltas == 0) & (misses < doubt)
        theta = np.asarray(np.linalg.solve(R, u), float)
        left = (rows @ theta - targets)[cornered]
        theta -= np.linalg.solve(R, np.linalg.lstsq(Q[: len(rows)][cornered], left)[0])
        theta[penalised[cornered[len(y) :]]] = 0
        yield Minimum(theta, slopes=None if delta else slopes[: len(y)])


def _central_path(
    A: Array, y: Array, P: Array, deltas: Array, tilts: Array
) -> tuple[Array, Array, Array]:
    """u, the slopes, and for each point a ratio that heads for 0 in a corner and ∞ elsewhere.

    A above P has orthonormal columns.
    """
    u = A.T @ y
    r = A @ u - y
    size = float(np.abs(r).mean()) or float(np.abs(y).max()) or 1.0
    gaps = np.abs(y - np.median(y))
    least = 1e-3 * min(size, float(np.median(gaps)) or size)
    above, below = np.maximum(r, 0) + size, np.maximum(-r, 0) + size
    to_top, to_bottom = np.ones(len(y)), np.ones(len(y))  # 1 − d and 1 + d
    shrink = 0.1
    for count in range(_MOST_STEPS):
        report(count / (count + 10))
        d = (to_bottom - to_top) / 2
        slopes = ((1 + tilts) * to_bottom - (1 - tilts) * to_top) / 2  # d + tilt, with every digit
        gap = float(above @ to_top + below @ to_bottom) / (2 * len(y))
        typical = max(float(np.median(above + below)), least)
        if gap < _LAST_GAP * typical:
            break
        mu = shrink * gap
        weights = 1 / (above / to_top + below / to_bottom + deltas)
        miss = r - deltas * d - mu / to_top + mu / to_bottom
        gradient = A.T @ (slopes + weights * miss) + P.T @ (P @ u)
        root = inverse_root(np.vstack([np.sqrt(weights)[:, None] * A, P]))[0]
        du = -root @ (root.T @ gradient)
        dr = A @ du
        dd = weights * (dr + miss)
        d_above = (mu + above * dd) / to_top - above
        d_below = (mu - below * dd) / to_bottom - below
        t = _reach((above, d_above), (below, d_below), (to_top, -dd), (to_bottom, dd))
        u = u + t * du
        # A far point leaves its rounding in a running sum, but fresh rounding would stall the end.
        r = A @ u - y if gap > _SETTLED_GAP * typical else r + t * dr
        above, below = above + t * d_above, below + t * d_below
        to_top, to_bottom = to_top - t * dd, to_bottom + t * dd
        shrink = max(0.02, (1 - t) ** 2)
    return u, slopes, (above + below) / (typical * np.minimum(to_top, to_bottom))


def _reach(*moves: tuple[Array, Array]) -> float:
    """The share of a step, at most the whole, that keeps every value positive."""
    fastest = max(float((-change / value).max()) for value, change in moves)
    return min(1.0, _INSIDE / fastest) if fastest > 0 else 1.0
