"""Polynomial interpolation at Chebyshev points, which is exact to rounding for smooth functions."""

from collections.abc import Callable

import numpy as np

from lfd_gui.model.support.arrays import Array

ORDER = 24
NODES = -np.cos(np.linspace(0, np.pi, ORDER))  # from −1 to 1, both included
_FEW = 3 * ORDER  # so few points are better evaluated than interpolated
_TOLERANCE = 1e-12


def polynomials(t: Array) -> Array:
    """T₀(t), T₁(t), … for t in [−1, 1]: (…) → (ORDER, …)."""
    T = np.empty((ORDER, *t.shape))
    T[0] = 1
    T[1] = t
    twice = 2 * t
    for j in range(2, ORDER):
        np.multiply(twice, T[j - 1], out=T[j])
        T[j] -= T[j - 2]
    return T


def interpolate(f: Callable[[Array], Array], points: Array, width: float, columns: int) -> Array:
    """f: (q,) → (q, columns) at very many sorted points, from its values at far fewer.

    The points are halved into pieces until each is no wider than `width`, the scale on which f
    varies, and the highest terms of its polynomial vanish. Pieces that run out of points first
    are left as NaN, for the caller to evaluate.
    """
    result = np.full((len(points), columns), np.nan)
    start, stop = np.array([0]), np.array([len(points)])
    while (crowded := stop - start > _FEW).any():
        start, stop = start[crowded], stop[crowded]
        low = points[start]
        half = (points[stop - 1] - points[start]) / 2
        roomy = half > 1e4 * np.spacing(np.abs(low))  # or the nodes would round onto each other
        done = ~roomy
        trial = np.flatnonzero(roomy & (2 * half <= width))
        if len(trial):
            nodes = low[trial, None] + half[trial, None] * (1 + NODES)
            values = f(nodes.ravel()).reshape(len(trial), ORDER, columns)
            t = (nodes - low[trial, None]) / half[trial, None] - 1  # the nodes as they were rounded
            terms = np.linalg.solve(np.moveaxis(polynomials(t), 0, -1), values)
            small = np.abs(terms[:, -3:]) <= _TOLERANCE * np.abs(values).max(axis=1, keepdims=True)
            settled = small.all(axis=(1, 2))
            done[trial[settled]] = True
            for i, polynomial in zip(trial[settled], terms[settled], strict=True):
                piece = slice(start[i], stop[i])
                result[piece] = polynomials((points[piece] - low[i]) / half[i] - 1).T @ polynomial
        middle = np.searchsorted(points, (low + half)[~done])
        start = np.concatenate([start[~done], middle])
        stop = np.concatenate([middle, stop[~done]])
    return result
