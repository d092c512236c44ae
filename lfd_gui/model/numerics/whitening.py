"""Coordinates in which the columns of X are orthonormal, so that any loss is well conditioned."""

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.design import Design
from lfd_gui.model.scaling import Scaling
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array
from lfd_gui.model.support.progress import chunks


class Whitening:
    """Weights u (rank,) stand for the working weights w = `to_working` · u.

    The signal is then `columns(x)` · u and the ridge penalty ½‖`penalty_rows` · u‖². At the
    training inputs, the first above the second has orthonormal columns.
    """

    def __init__(
        self, design: Design, scaling: Scaling | None = None, ridge: Array | None = None
    ) -> None:
        self._triangle = triangle = design.triangle
        rows = np.empty((0, design.size))
        sizes = triangle.sizes
        rank = triangle.rank
        if scaling and ridge is not None and ridge.any():
            rows = least_squares.ridge_rows(ridge) @ scaling.to_scaled(triangle.T_inverse)
            sizes = np.hypot(sizes, np.linalg.norm(rows, axis=0))
            rank = design.size
        _, sigma, Vt = np.linalg.svd(np.vstack([triangle.R, rows]) / sizes, full_matrices=False)
        sigma = np.maximum(sigma[:rank], 1e-18 * sigma[0])
        self.condition = float(sigma[0] / sigma[-1]) if rank else 1.0
        self.to_working: Array = Vt[:rank].T / sigma / sizes[:, None]
        self.penalty_rows: Array = rows @ self.to_working

    def columns(self, x: Array) -> Array:
        """(m, n) → (m, rank), stored column by column."""
        columns = np.empty((self.to_working.shape[1], len(x)))
        for rows in chunks(len(x), BLOCK_CELLS // len(self.to_working)):
            columns[:, rows] = self.to_working.T @ self._triangle.psi(x[rows]).T
        return columns.T
