"""The normal equations XᵀXθ = Xᵀy of a fit, on the scaled X that the solver sees.

X = QS, where S is the problem's small stand-in for X. So X† = S†Qᵀ, and any column of it comes
from one point, at a cost that does not grow with m.
"""

from typing import NamedTuple

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array, lazy

_ROUNDING = 1e-14
_SUMMED_CELLS = 20_000


class Triangular(NamedTuple):
    """The system Rθ = Qᵀy. `small_Q` is that of the stand-in for X."""

    small_Q: Array
    R: Array
    projected: Array  # Qᵀy

    @property
    def theta(self) -> Array:
        return np.asarray(np.linalg.solve(self.R, self.projected), dtype=float)


class NormalEquations:
    """The matrices of XᵀXθ = Xᵀy, for showing the working.

    With a penalty, `gram` includes λ and X† is (XᵀX + λI)⁻¹Xᵀ.
    """

    def __init__(self, fit: LinearFit) -> None:
        self._problem = problem = fit.problem
        self._design = design = problem.design
        self._root = fit.curvature.root
        X, y = problem.reduced_X, design.z
        if fit.sample.rows * design.size <= _SUMMED_CELLS:
            # Summing the rows themselves keeps whole numbers whole.
            X, y = problem.X, fit.sample.y
        self.gram = _products(X, X) + np.diag(fit.penalty.ridge)
        self.moment = _products(X, y)
        self.is_invertible = problem.rank == design.size
        self.inverts = fit.rank == design.size and not fit.penalty

    def pseudo_inverse(self, x: Array) -> Array:
        """The columns of X† that belong to the training points x: (q, n) → (p, q)."""
        Q = self._design.columns(x) @ self._to_orthonormal
        sizes = np.linalg.norm(self._small_inverse, axis=1)[:, None]
        return _cleaned(self._small_inverse @ Q.T, sizes)

    @property
    def round_trip(self) -> Array:
        """X†X, (p, p)."""
        if self.inverts:
            return np.eye(self._design.size)
        return _products(self._small_inverse.T, self._problem.reduced_X)

    @lazy
    def triangular(self) -> Triangular:
        """X = QR, with ridge's rows √λ under X. The diagonal of R is not negative."""
        small = self._problem.reduced_X
        Q, R = np.linalg.qr(np.vstack([small, self._problem.penalty.ridge_rows]))
        signs = np.where(R.diagonal() < 0, -1.0, 1.0)
        Q = Q[: len(small)] * signs
        R = _cleaned(R * signs[:, None], np.linalg.norm(R, axis=0))
        return Triangular(Q, R, _products(Q, self._design.z))

    def orthonormal(self, x: Array) -> Array:
        """The rows of Q that belong to the training points x: (q, n) → (q, p)."""
        Q = self._design.columns(x) @ self._to_orthonormal @ self.triangular.small_Q
        return _cleaned(Q, np.ones(1))

    @lazy
    def _to_orthonormal(self) -> Array:
        B = self._design.to_orthonormal
        return B @ (self._design.R @ B).T

    @lazy
    def _small_inverse(self) -> Array:
        problem = self._problem
        if self.inverts:
            # By way of the design's columns, which keep their digits when raw powers do not.
            return problem.scaling.to_scaled(self._design.T_inverse @ self._to_orthonormal)
        A = self._root
        return least_squares.solve(A, np.eye(len(A), len(problem.reduced_X)), problem.rank)[0]


def _products(left: Array, right: Array) -> Array:
    sizes = np.outer(np.linalg.norm(left, axis=0), np.linalg.norm(right, axis=0))
    return _cleaned(left.T @ right, sizes)


def _cleaned(values: Array, sizes: Array) -> Array:
    """What is only the rounding of numbers of these sizes becomes the 0 of a hand calculation."""
    return np.where(np.abs(values) < _ROUNDING * sizes, 0.0, values)
