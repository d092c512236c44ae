"""Least squares and ridge as the textbooks give them.

X is (m, p), y is (m, k) and θ is (p, k). Any X and y with the same XᵀX and Xᵀy have the same
solution, so `numerics/quadratic.py` calls these on a small triangle in place of the m rows.
"""

import numpy as np

from lfd_gui.model.support.arrays import Array, Indices

_LEAST_IN_GRAM = 1e-8  # an eigenvalue of AᵀA below this share has lost half of its digits
_FLATTEST = 1e-14
_ROUNDING = 1e-12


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


def triangular(rows: Array) -> Array:
    """The R of rows = QR."""
    return np.asarray(np.linalg.qr(rows, mode="r"))


def independent_columns(X: Array, rank: int) -> Indices:
    """`rank` columns that span them all, each chosen as the farthest from those before."""
    if rank == X.shape[1]:
        return np.arange(rank)
    from scipy.linalg import qr

    return np.sort(qr(X, mode="r", pivoting=True)[1][:rank].astype(np.intp))


def shortest(X: Array, theta: Array, rank: int) -> Array:
    """Of all the weights that give Xθ, those of least norm, however unlike the columns' sizes."""
    sizes = column_norms(X)
    used = independent_columns(X / sizes, rank)
    others = np.setdiff1d(np.arange(len(sizes)), used)
    mixtures = np.linalg.lstsq((X / sizes)[:, used], (X / sizes)[:, others])[0]
    flat = np.eye(len(sizes))[:, others]
    flat[used] = np.where(np.abs(mixtures) < _ROUNDING, 0.0, -mixtures)
    flat /= sizes[:, None]
    flat /= column_norms(flat)
    return theta - flat @ np.linalg.lstsq(flat, theta)[0]


def inverse_root(A: Array) -> tuple[Array, float]:
    """B with BBᵀ = (AᵀA)⁻¹ to several digits, and A's condition number with columns of one size.

    A direction in which A is flat gets a long but finite column.
    """
    gram = A.T @ A
    if not (gram.any() and np.isfinite(gram).all()):
        return np.eye(len(gram)), np.inf if len(gram) else 1.0
    sizes = np.sqrt(np.where(gram.diagonal() > 0, gram.diagonal(), 1.0))
    squares, V = np.linalg.eigh(gram / sizes / sizes[:, None])
    if not squares[0] > _LEAST_IN_GRAM * squares[-1]:
        padded = np.vstack([A / sizes, np.zeros_like(gram)])
        _, sigma, Vt = np.linalg.svd(triangular(padded))
        squares, V = sigma**2, Vt.T
    sigma = np.sqrt(np.maximum(squares, _FLATTEST**2 * squares.max()))
    return V / sigma / sizes[:, None], float(sigma.max() / sigma.min())


def with_ridge_rows(X: Array, y: Array, rows: Array) -> tuple[Array, Array]:
    """Ridge as plain least squares: a row √λⱼ·θⱼ ≈ 0 is added for each penalised weight."""
    zeros = np.zeros((len(rows), *y.shape[1:]))
    return np.concatenate([X, rows]), np.concatenate([y, zeros])


def column_norms(X: Array) -> Array:
    """‖column‖, or 1 for a column of zeros, so that it can divide."""
    norms: Array = np.linalg.norm(X, axis=0)
    return np.where(norms > 0, norms, 1.0)
