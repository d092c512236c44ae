"""The optimum of the absolute loss, whose corners Newton's method cannot turn.

Each residual is split as r = above − below, and has a slope d between −1 and 1. At the optimum
Aᵀd + PᵀPu = 0, and above·(1 − d) = below·(1 + d) = 0. A primal–dual interior point method takes
Newton steps on these equations with a small μ in place of the last zeros, and lets μ shrink.
"""

import numpy as np

from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import report

_MOST_STEPS = 200
_LAST_GAP = 1e-14  # of the mean residual
_INSIDE = 0.995  # of the way to a bound


def least_absolute(A: Array, y: Array, P: Array) -> Array:
    """The u that minimises Σ|Au − y| + ½‖Pu‖², where A above P has orthonormal columns."""
    penalty = P.T @ P
    u = A.T @ y
    r = A @ u - y
    size = float(np.abs(r).mean())
    if not size or not len(u):
        return u
    above, below = np.maximum(r, 0) + size, np.maximum(-r, 0) + size
    to_top, to_bottom = np.ones(len(y)), np.ones(len(y))  # 1 − d and 1 + d
    shrink = 0.1
    for count in range(_MOST_STEPS):
        report(count / (count + 10))
        gap = float(above @ to_top + below @ to_bottom) / (2 * len(y))
        if gap < _LAST_GAP * max(float(np.median(above + below)), 1e-3 * size):
            break
        mu = shrink * gap
        weights = 1 / (above / to_top + below / to_bottom)
        miss = r - mu / to_top + mu / to_bottom
        pull = A.T @ ((to_bottom - to_top) / 2 + weights * miss) + penalty @ u
        du = -np.linalg.lstsq((A.T * weights) @ A + penalty, pull, rcond=1e-17)[0]
        dr = A @ du
        dd = weights * (dr + miss)
        d_above = (mu + above * dd) / to_top - above
        d_below = (mu - below * dd) / to_bottom - below
        t = _reach((above, d_above), (below, d_below), (to_top, -dd), (to_bottom, dd))
        u = u + t * du
        r = r + t * dr
        above, below = above + t * d_above, below + t * d_below
        to_top, to_bottom = to_top - t * dd, to_bottom + t * dd
        shrink = max(0.02, (1 - t) ** 2)
    # The optimum passes exactly through the points whose slopes stayed clear of ±1.
    through = above + below < 1e-6 * size * np.minimum(to_top, to_bottom)
    return u - np.linalg.lstsq(A[through], A[through] @ u - y[through])[0]


def _reach(*moves: tuple[Array, Array]) -> float:
    """The share of a step, at most the whole, that keeps every value positive."""
    fastest = max(float((-change / value).max()) for value, change in moves)
    return min(1.0, _INSIDE / fastest) if fastest > 0 else 1.0
