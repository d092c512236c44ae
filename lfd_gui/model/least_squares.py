"""Least squares as the textbooks give it: h(x) = θᵀφ(x), and

    J(θ) = c · (‖Xθ − y‖² + Σⱼ λⱼθⱼ²)

where λⱼ is λ for a penalised weight and 0 for a free intercept. X is (m, p), y is (m, k) and θ is
(p, k). Any X and y with the same XᵀX, Xᵀy and yᵀy give the same J, so `Objective` calls these
functions on a small triangular factor in place of the m rows.
"""

import numpy as np

from lfd_gui.model.settings import Cost
from lfd_gui.model.support.arrays import Array


def cost_factor(cost: Cost, m: int) -> float:
    """c: it changes what α means, never the optimum."""
    return {"half-sum": 1 / 2, "half-mean": 1 / (2 * m), "mean": 1 / m}[cost]


def cost(X: Array, y: Array, theta: Array, penalty: Array, c: float) -> float:
    return c * float(np.sum((X @ theta - y) ** 2) + np.sum(penalty[:, None] * theta**2))


def gradient(X: Array, y: Array, theta: Array, penalty: Array, c: float) -> Array:
    return 2 * c * (X.T @ (X @ theta - y) + penalty[:, None] * theta)


def with_penalty_rows(X: Array, y: Array, penalty: Array) -> tuple[Array, Array]:
    """Ridge is plain least squares with a row √λⱼ·θⱼ ≈ 0 added for each penalised weight."""
    rows = np.diag(np.sqrt(penalty))[penalty > 0]
    return np.vstack([X, rows]), np.vstack([y, np.zeros((len(rows), y.shape[1]))])


def solve(X: Array, y: Array, rank: int) -> tuple[Array, float]:
    """θ = X†y, and the condition number that bounds its error.

    Setting the gradient to zero gives the normal equations XᵀXθ = Xᵀy. Forming XᵀX would square
    the condition number, so X† comes from X = UΣVᵀ: X† = VΣ⁻¹Uᵀ, over the `rank` largest σ. Below
    full rank this is the solution of least norm.
    """
    if rank == 0:
        return np.zeros((X.shape[1], y.shape[1])), 1.0
    # At full rank the units of a column cannot change the answer, so take them out.
    units = column_norms(X) if rank == X.shape[1] else np.ones(X.shape[1])
    U, sigma, Vt = np.linalg.svd(X / units, full_matrices=False)
    sigma = np.maximum(sigma[:rank], sigma[0] * 1e-18)
    theta = Vt[:rank].T @ (U[:, :rank].T @ y / sigma[:, None])
    return theta / units[:, None], float(sigma[0] / sigma[-1])


def column_norms(X: Array) -> Array:
    """‖column‖, or 1 for a column of zeros, so that it can divide."""
    norms: Array = np.linalg.norm(X, axis=0)
    return np.where(norms > 0, norms, 1.0)
