"""The optimum under a lasso penalty Σⱼ λ₁|θⱼ|, whose corners hold some weights at exactly 0.

At the optimum the rest of the cost has the slope −λ₁·sign(θⱼ) along each weight that is not 0,
and a slope no steeper than λ₁ along each weight that is. One output is solved at a time.
"""

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.support.arrays import Array, Mask
from lfd_gui.model.support.progress import report

_ROUNDING = 2e-15
_TIE = 1e-9  # a slope this near λ₁ is taken to equal it


def solve(
    X: Array, y: Array, lasso: Array, start: Array | None = None, tilt: Array | None = None
) -> Array:
    """The θ (p,) that minimises ½‖Xθ − y‖² + tiltᵀθ + Σⱼ lassoⱼ|θⱼ|, by an active set.

    Given which weights are 0 and the signs of the others, the cost is a quadratic. So settle the
    active weights, wake those at 0 whose slope is steeper than λ₁, and repeat until none is.
    """
    sizes = least_squares.column_norms(X)
    X = X / sizes
    lasso = lasso / sizes
    # With more terms than points, most rows of a triangle hold only rounding.
    telling = np.abs(X).max(axis=1) > _ROUNDING
    X, y = X[telling], y[telling]
    tilt = np.zeros_like(lasso) if tilt is None else tilt / sizes
    theta = np.zeros_like(lasso) if start is None else start * sizes
    signs = np.sign(theta)
    seen = set()
    at_once = len(X)
    while True:
        theta, residuals = _settled(X, y, lasso, tilt, theta, signs)
        signs = np.sign(theta)
        slopes = X.T @ residuals + tilt
        noise = _ROUNDING * (np.abs(residuals) @ np.abs(X) + len(X) * (lasso + np.abs(tilt).max()))
        excess = np.where((theta == 0) & (lasso > 0), np.abs(slopes) - lasso - noise, 0.0)
        # Each round lowers the cost, so only rounding can bring the same signs back.
        pattern = signs.astype(np.int8).tobytes()
        if excess.max() <= 0 or (pattern in seen and at_once == 1):
            return theta / sizes
        if pattern in seen:
            at_once = 1
        seen.add(pattern)
        report(len(seen) / (len(seen) + 10))
        active = np.count_nonzero(theta)
        count = max(1, min(at_once, active, len(X) - active, np.sum(excess > 0)))
        woken = np.argsort(-excess)[:count]
        signs[woken] = -np.sign(slopes[woken])


def _settled(
    X: Array, y: Array, lasso: Array, tilt: Array, theta: Array, signs: Array
) -> tuple[Array, Array]:
    """Head for the best θ with these signs, dropping each weight that meets 0 on the way.

    Returns θ and its residuals Xθ − y.
    """
    free = lasso == 0
    while True:
        active = free | (signs != 0)
        best = np.zeros_like(theta)
        best[active], residuals = _tilted_least_squares(
            X[:, active], y, (tilt + lasso * signs)[active], free[active]
        )
        crossing = np.flatnonzero(~free & (best * signs < 0))
        if not len(crossing):
            return best, residuals
        reach = theta[crossing] / (theta[crossing] - best[crossing])
        theta = theta + reach.min() * (best - theta)
        dropped = crossing[reach == reach.min()]
        theta[dropped] = signs[dropped] = 0


def _tilted_least_squares(X: Array, y: Array, tilt: Array, free: Mask) -> tuple[Array, Array]:
    """The θ with XᵀXθ = Xᵀy − tilt, by X = QR, and its residuals.

    A ridge as small as rounding turns a flat direction into a very long step, which 0 cuts short.
    """
    Q, R = np.linalg.qr(np.vstack([X, _ROUNDING * np.eye(len(tilt))[~free]]))
    Q = Q[: len(X)]
    fitted = Q.T @ y - np.linalg.solve(R.T, tilt)
    return np.asarray(np.linalg.solve(R, fitted), float), Q @ fitted - y


def shortest(X: Array, theta: Array, slopes: Array, lasso: Array) -> Array:
    """Where terms repeat each other, the optimum that shares the weight out among them.

    `slopes` are those of the rest of the cost at the optimum θ. Only weights whose slope is as
    steep as λ₁ can take a share, and only with the sign that runs against it.
    """
    tied = (theta != 0) | (np.abs(slopes) >= lasso * (1 - _TIE))
    if not tied.any():
        return theta
    rank = np.linalg.matrix_rank(X[:, tied] / least_squares.column_norms(X[:, tied]), rtol=1e-12)
    if rank == tied.sum():
        return theta
    shared = np.zeros_like(theta)
    shared[tied] = least_squares.shortest(X[:, tied], theta[tied], int(rank))
    keeps_cost = lasso @ np.abs(shared) <= lasso @ np.abs(theta) * (1 + 1e-12)
    return shared if keeps_cost else theta
