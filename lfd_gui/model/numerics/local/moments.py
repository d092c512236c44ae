"""Local lines for several inputs, from weighted moments summed by matrix products.

This is far quicker than `exact.py`, but loses digits where few points carry the weight or they
lie nearly in line. It notices when that happens, and leaves those queries to the exact form.
"""

import numpy as np

from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import report

_MOST_CANCELLATION = 1e5  # of 16 digits, 11 are left
_ROWS = 256  # at a time, to stay in the processor's cache


def moment_lines(
    x: Array, y: Array, queries: Array, tau: float, spread: Array, leave_out: bool = False
) -> tuple[Array, Array]:
    """As `local_lines`, with NaN values where unsure. With `leave_out`, query i ignores row i."""
    m, n = x.shape
    k = y.shape[1]
    centre, level = (np.median(table[:: 1 + m // 100], axis=0) for table in (x, y))
    values = np.empty((len(queries), k))
    slopes = np.empty((len(queries), n, k))
    size = 1 + min(512, 2**18 // ((1 + n) * (1 + n + k)))
    with np.errstate(all="ignore"):
        for start in range(0, len(queries), size):
            part = slice(start, start + size)
            p = (queries[part] - centre) / spread / tau
            p_terms = np.column_stack([-np.vecdot(p, p) / 2, p, np.ones(len(p))])
            sums = np.zeros((len(p), 1 + n, 1 + n + k))  # XᵀW[X y] for each query
            for first in range(0, m, _ROWS):
                report((start + len(p) * first / m) / len(queries))
                z = (x[first : first + _ROWS] - centre) / spread / tau
                X = np.column_stack([np.ones(len(z)), z])
                w = p_terms @ np.column_stack([X, -np.vecdot(z, z) / 2]).T  # −‖z − p‖²/2
                np.exp(np.maximum(w, -600, out=w), out=w)  # numbers near underflow are slow
                if leave_out:
                    own = np.arange(max(start, first), min(start + len(p), first + len(z)))
                    w[own - start, own - first] = 0
                sums += _weighted_sums(w, X, np.hstack([X, y[first : first + _ROWS] - level]))
            values[part], slopes[part] = _solve(sums, p)
        slopes = slopes / tau / spread[:, None]
        values[~np.isfinite(values + slopes.sum(axis=1))] = np.nan
        return values + level, slopes


def _weighted_sums(w: Array, left: Array, right: Array) -> Array:
    """leftᵀ·W·right for the weights (q, rows) of each query, by whichever order holds less."""
    if len(w) < right.shape[1]:
        return (left.T * w[:, None]) @ right
    products = left[:, :, None] * right[:, None]
    return (w @ products.reshape(len(left), -1)).reshape(len(w), *products.shape[1:])


def _solve(sums: Array, p: Array) -> tuple[Array, Array]:
    """The lines at p (q, n) from the normal equations (q, 1 + n, 1 + n + k)."""
    n = p.shape[1]
    size = np.sqrt(np.diagonal(sums, axis1=1, axis2=2))[:, :, None]
    normal = sums[:, :, : 1 + n] / size / size.mT
    sure = np.isfinite(sums).all(axis=(1, 2)) & (size.min(axis=(1, 2)) > 1e-20)
    sure &= np.vecdot(p, p) < _MOST_CANCELLATION  # in the exponent of the weights
    sure[sure] = np.linalg.eigvalsh(normal[sure])[:, 0] > 1 / _MOST_CANCELLATION
    theta = np.full(sums[:, :, 1 + n :].shape, np.nan)
    theta[sure] = np.linalg.solve(normal[sure], (sums[:, :, 1 + n :] / size)[sure]) / size[sure]
    return theta[:, 0] + (p[:, None] @ theta[:, 1:])[:, 0], theta[:, 1:]
