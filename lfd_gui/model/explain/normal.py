"""The normal equations XᵀXθ = Xᵀy of a fit, on the scaled X that the solver sees.

X = QS, where S is the objective's small stand-in for X. So X† = S†Qᵀ, and any column of it comes
from one point, at a cost that does not grow with m.
"""

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.fitting import LinearFit
from lfd_gui.model.support.arrays import Array, lazy

_ROUNDING = 1e-14
_SUMMED_CELLS = 20_000


class NormalEquations:
    """With a penalty, `gram` includes λ and X† is (XᵀX + λI)⁻¹Xᵀ."""

    def __init__(self, fit: LinearFit) -> None:
        self._problem, self._objective = fit.problem, fit.objective
        X, y = fit.objective.X, fit.objective.y
        if fit.sample.rows * fit.problem.size <= _SUMMED_CELLS:
            # Summing the rows themselves keeps whole numbers whole.
            X, y = fit.objective.design(fit.sample.x), fit.sample.y
        self.gram = _products(X, X) + np.diag(fit.objective.penalty)
        self.moment = _products(X, y)
        self.inverts = fit.rank == fit.problem.size and not fit.objective.penalty.any()

    def pseudo_inverse(self, x: Array) -> Array:
        """The columns of X† that belong to the training points x: (q, n) → (p, q)."""
        Q = self._problem.psi(x) @ self._to_orthonormal
        sizes = np.linalg.norm(self._small_inverse, axis=1)[:, None]
        return _cleaned(self._small_inverse @ Q.T, sizes)

    @property
    def round_trip(self) -> Array:
        """X†X, (p, p)."""
        if self.inverts:
            return np.eye(self._problem.size)
        return _products(self._small_inverse.T, self._objective.X)

    @lazy
    def _to_orthonormal(self) -> Array:
        problem = self._problem
        R = problem.triangle[0] / problem.sizes
        return least_squares.solve(R, np.eye(len(R)), problem.rank)[0] / problem.sizes[:, None]

    @lazy
    def _small_inverse(self) -> Array:
        objective, p = self._objective, self._problem.size
        if self.inverts:
            # By way of the working basis, which keeps its digits when raw powers do not.
            original = self._problem.working.from_terms()[-p:, -p:] @ self._to_orthonormal
            return objective.scaling.to_scaled(original)
        A = objective.stacked[0]
        return least_squares.solve(A, np.eye(len(A), len(objective.X)), objective.rank)[0]


def _products(left: Array, right: Array) -> Array:
    sizes = np.outer(np.linalg.norm(left, axis=0), np.linalg.norm(right, axis=0))
    return _cleaned(left.T @ right, sizes)


def _cleaned(values: Array, sizes: Array) -> Array:
    """What is only the rounding of numbers of these sizes becomes the 0 of a hand calculation."""
    return np.where(np.abs(values) < _ROUNDING * sizes, 0.0, values)
