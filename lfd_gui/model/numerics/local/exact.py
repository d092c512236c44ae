"""Locally weighted regression that stays exact when the weights underflow.

With a small τ the nearest point can outweigh the next by 10^1000000, yet the next still sets
the slope. So everything is measured from the nearest point, weights are kept as logarithms,
and each normal equation is scaled by the heaviest point that takes part in it.

This file needs only numpy, so that it can be copied into a script.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def local_lines(
    x: Floats, y: Floats, queries: Floats, tau: float, spread: Floats
) -> tuple[Floats, Floats]:
    """The line that minimises Σᵢ wᵢ (θ₀ + θᵀxᵢ − yᵢ)² at each query.

    x (m, n), y (m, k), queries (q, n), spread (n,) → values (q, k), slopes (q, n, k).
    x and y may have a first axis of length q, to give each query its own data.
    Where the data leave the slope open, it is the one of least norm in units of `spread`.
    Memory grows as q·m·(n + k): pass many queries a few at a time.
    """
    each = np.arange(len(queries))
    stretch = spread.min() / spread  # at most 1, so that it cannot overflow
    nearest, log_weights = relative_log_weights(x, queries, tau, spread)
    x, y = _by_column(x, len(queries)), _by_column(y, len(queries))
    x0 = x[each, :, nearest, None]
    y0 = y[each, :, nearest, None]

    with np.errstate(all="ignore"):
        rounding = (np.abs(x) + np.abs(x0)) * (np.finfo(float).eps * stretch[:, None])
        X, weighted, directions = _eliminate((x - x0) * stretch[:, None], rounding, log_weights)
        normal = weighted @ X.mT
        rise = y - y0
        theta = _solve(normal, weighted @ rise.mT)
        theta += _solve(normal, weighted @ (rise - theta.mT @ X).mT)  # refine once

        # θ gives the slope along each direction. Take the shortest vector that agrees with it.
        slopes = directions.mT @ _solve(directions @ directions.mT, theta[:, 1:]) * stretch[:, None]
        slopes = np.nan_to_num(slopes)  # a line can be steeper than the largest float
        change = theta[:, 0] + ((queries[:, None] - x0.mT) @ slopes)[:, 0]
        return y0[:, :, 0] + np.nan_to_num(change), slopes


def relative_log_weights(
    x: Floats, queries: Floats, tau: float, spread: Floats
) -> tuple[NDArray[np.intp], Floats]:
    """The row nearest each query (q,), and log(wᵢ / the weight of that row) (q, m)."""
    each = np.arange(len(queries))
    stretch = (spread.min() / spread)[:, None]
    x = _by_column(x, len(queries))
    away = (x - queries[:, :, None]) * stretch
    reach = np.abs(away).max(axis=(1, 2), keepdims=True)
    # Below this floor on τ the squares would overflow, and the line has long stopped changing.
    width = np.maximum(1e-150 * reach, max(float(tau) * float(spread.min()), 1e-300))
    away /= width
    nearest = np.einsum("qnm,qnm->qm", away, away).argmin(axis=1)
    for _ in range(2):  # seen from far away all distances round alike, so the first guess may miss
        # a² − b² as (a − b)(a + b), which does not cancel
        apart = (x - x[each, :, nearest, None]) * (stretch / width)
        excess = np.einsum("qnm,qnm->qm", apart, away + away[each, :, nearest, None])
        if excess.min(initial=0) == 0:
            break
        nearest = excess.argmin(axis=1)
    return nearest, (excess.min(axis=1, keepdims=True) - excess) / 2


def _by_column(table: Floats, count: int) -> Floats:
    """(m, c) or (q, m, c) → (q, c, m), since numpy is quickest along the last axis."""
    return np.broadcast_to(np.ascontiguousarray(table.mT), (count, *table.mT.shape[-2:]))


def _eliminate(rest: Floats, rounding: Floats, log_weights: Floats) -> tuple[Floats, ...]:
    """Gaussian elimination of the offsets `rest` (q, n, m), heaviest points first.

    Each step takes a new direction from the point with the largest weighted remainder. Points
    that earlier directions explain, to within their `rounding`, have no part in later ones, so
    they cannot drown the far lighter points that do.

    Returns Xᵀ, a row of ones and then the coordinates along each direction (q, 1 + n, m); XᵀW
    with each row scaled apart (q, 1 + n, m); and the directions (q, n, n), zero once none is left.
    """
    q, n, m = rest.shape
    each = np.arange(q)
    X = np.ones((q, 1 + n, m))
    weighted = np.empty((q, 1 + n, m))
    directions = np.zeros((q, n, n))
    weighted[:, 0] = np.exp(log_weights)
    for j in range(n):
        if n > 1:
            rest *= np.abs(rest) > rounding
        size = np.abs(rest).max(axis=1)
        logs = np.where(size > 0, log_weights, -np.finfo(float).max)
        root = np.exp((logs - logs.max(axis=1, keepdims=True)) / 2)
        row = (root * size).argmax(axis=1)
        column = np.abs(rest[each, :, row]).argmax(axis=1)
        pivot = rest[each, column, row, None]
        pivot[pivot == 0] = np.inf
        directions[:, j] = rest[each, :, row] / pivot
        X[:, 1 + j] = along = rest[each, column]
        root /= root[each, row, None]
        weighted[:, 1 + j] = root * along / pivot * root
        if j < n - 1:
            direction = directions[:, j, :, None]
            rest -= direction * along[:, None]
            rounding += np.abs(direction) * rounding[each, column, None]
            rounding += rounding[each, :, row, None] * np.abs(along / pivot)[:, None]
    return X, weighted, directions


def _solve(A: Floats, b: Floats) -> Floats:
    """A⁻¹b for A (q, p, p) and b (q, p, k), with 0 for unknowns that no equation involves.

    A is positive semidefinite but for the scale of its rows, so no row exchanges are needed.
    """
    table = np.concatenate([A, b], axis=2)
    for j in range(A.shape[1]):
        pivot = table[:, j, j, None]
        row = table[:, j] / np.where(pivot == 0, np.inf, pivot)
        table -= table[:, :, j, None] * row[:, None]
        table[:, j] = row
    return table[:, :, A.shape[1] :]
