"""Least squares and ridge as the textbooks give them.

X is (m, p), y is (m, k) and θ is (p, k). Any X and y with the same XᵀX and Xᵀy have the same
solution, so `numerics/quadratic.py` calls these on a small triangle in place of the m rows.
"""

import numpy as np

from lfd_gui.model.support.arrays import Array


def solve(X: Array, y: Array, rank: int) -> tuple[Array, float]:
    """θ = X†y, which minimises ‖Xθ − y‖², and the condition number that bounds its error.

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


def with_ridge_rows(X: Array, y: Array, ridge: Array) -> tuple[Array, Array]:
    """Ridge as plain least squares: a row √λⱼ·θⱼ ≈ 0 is added for each penalised weight."""
    rows = ridge_rows(ridge)
    return np.vstack([X, rows]), np.vstack([y, np.zeros((len(rows), y.shape[1]))])


def ridge_rows(ridge: Array) -> Array:
    rows: Array = np.diag(np.sqrt(ridge))[ridge > 0]
    return rows


def column_norms(X: Array) -> Array:
    """‖column‖, or 1 for a column of zeros, so that it can divide."""
    norms: Array = np.linalg.norm(X, axis=0)
    return np.where(norms > 0, norms, 1.0)
