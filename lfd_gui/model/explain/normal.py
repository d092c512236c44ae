"""The normal equations XᵀXθ = Xᵀy of a fit, on the scaled X that the solver sees.

X = QS, where S is the objective's small stand-in for X. So X† = S†Qᵀ, and any column of it comes
from one point, at a cost that does not grow with m.
"""

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.fits import LinearFit
from lfd_gui.model.support.arrays import Array, lazy

_ROUNDING = 1e-14
_SUMMED_CELLS = 20_000


class NormalEquations:
    """The matrices of XᵀXθ = Xᵀy, for showing the working.

    With a penalty, `gram` includes λ and X† is (XᵀX + λI)⁻¹Xᵀ.
    """

    def __init__(self, fit: LinearFit) -> None:
        self._J = J = fit.objective
        self._triangle = fit.design.triangle
        X, y = J.reduced_X, self._triangle.z
        if fit.sample.rows * fit.design.size <= _SUMMED_CELLS:
            # Summing the rows themselves keeps whole numbers whole.
            X, y = J.X, fit.sample.y
        self.gram = _products(X, X) + np.diag(J.penalty.ridge)
        self.moment = _products(X, y)
        self.inverts = fit.rank == fit.design.size and not J.penalty

    def pseudo_inverse(self, x: Array) -> Array:
        """The columns of X† that belong to the training points x: (q, n) → (p, q)."""
        Q = self._triangle.psi(x) @ self._to_orthonormal
        sizes = np.linalg.norm(self._small_inverse, axis=1)[:, None]
        return _cleaned(self._small_inverse @ Q.T, sizes)

    @property
    def round_trip(self) -> Array:
        """X†X, (p, p)."""
        if self.inverts:
            return np.eye(self._triangle.size)
        return _products(self._small_inverse.T, self._J.reduced_X)

    @lazy
    def _to_orthonormal(self) -> Array:
        triangle = self._triangle
        R = triangle.R / triangle.sizes
        return least_squares.solve(R, np.eye(len(R)), triangle.rank)[0] / triangle.sizes[:, None]

    @lazy
    def _small_inverse(self) -> Array:
        J = self._J
        if self.inverts:
            # By way of the working basis, which keeps its digits when raw powers do not.
            return J.scaling.to_scaled(self._triangle.T_inverse @ self._to_orthonormal)
        A = J.curvature_root
        return least_squares.solve(A, np.eye(len(A), len(J.reduced_X)), J.rank)[0]


def _products(left: Array, right: Array) -> Array:
    sizes = np.outer(np.linalg.norm(left, axis=0), np.linalg.norm(right, axis=0))
    return _cleaned(left.T @ right, sizes)


def _cleaned(values: Array, sizes: Array) -> Array:
    """What is only the rounding of numbers of these sizes becomes the 0 of a hand calculation."""
    return np.where(np.abs(values) < _ROUNDING * sizes, 0.0, values)
