"""Reducing any number of rows to one small triangle, by QR a block at a time."""

import numpy as np

from lfd_gui.model.numerics.working_basis import WorkingBasis
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks

_BLOCK_CELLS = 8_000  # stays in the processor's cache, and below where BLAS starts threads
_BLOCKS_AT_ONCE = 16


def factor(working: WorkingBasis, x: Array, y: Array) -> Array:
    """The square, upper triangular F with FᵀF = [ψ y]ᵀ[ψ y]."""
    width = working.size + y.shape[1]
    height = min(len(x), max(_BLOCK_CELLS // width, 8 * width))
    together = _BLOCKS_AT_ONCE if height * width <= _BLOCK_CELLS else 1
    F = np.zeros((width, width))
    for rows in chunks(len(x), height * together):
        count = rows.stop - rows.start
        columns = np.empty((width, -(-count // height) * height))
        columns[:, count:] = 0
        working.fill(x[rows], columns[: working.size, :count])
        # An offset in y would otherwise leave its rounding in every row of F.
        np.subtract(y[rows].T, y[:1].T, out=columns[working.size :, :count])
        blocks = columns.reshape(width, -1, height).transpose(1, 2, 0)
        F = triangular(np.vstack([F, triangular(blocks).reshape(-1, width)]))
    F[0, working.size :] += F[0, 0] * y[0]
    return F


def triangular(rows: Array) -> Array:
    """The R of rows = QR."""
    return np.asarray(np.linalg.qr(rows, mode="r"))
