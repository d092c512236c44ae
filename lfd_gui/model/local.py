"""Locally weighted regression as the lecture notes give it.

For each query, fit the line that minimises Σᵢ wᵢ (θ₀ + θᵀxᵢ − yᵢ)², in which nearby points
weigh the most, and read off its height there. Nothing is kept from one query to the next.
"""

import numpy as np

from lfd_gui.model.numerics.local import exact
from lfd_gui.model.support.arrays import Array

_FAINTEST_WEIGHT = 1e-100
_WORST_CONDITION = 1e3


def kernel_weights(x: Array, query: Array, tau: float, spread: Array) -> Array:
    """wᵢ = exp(−‖(xᵢ − query)/spread‖²/2τ²). x (m, n), query (n,), spread (n,) → (m,)."""
    with np.errstate(over="ignore"):  # an infinite distance rightly weighs nothing
        squared_distance = np.sum(((x - query) / spread / tau) ** 2, axis=1)
    weights: Array = np.exp(-squared_distance / 2)
    return weights


def local_line(x: Array, y: Array, query: Array, tau: float, spread: Array) -> tuple[Array, Array]:
    """x (m, n), y (m, k), query (n,) → the line's value at the query (k,) and its slopes (n, k)."""
    w = kernel_weights(x, query, tau, spread)
    counted = w > 0
    if w.max() > _FAINTEST_WEIGHT:
        # Measured from the query, θ₀ is the value there.
        offsets = (x[counted] - query) / spread / tau
        X = np.column_stack([np.ones(len(offsets)), offsets])
        root = np.sqrt(w[counted])[:, None]  # Σ wᵢ rᵢ² = Σ (√wᵢ rᵢ)², which is plain least squares
        level = y[w.argmax()]
        theta, _, _, sigma = np.linalg.lstsq(root * X, root * (y[counted] - level))
        if len(sigma) == X.shape[1] and sigma[0] < _WORST_CONDITION * sigma[-1]:
            return level + theta[0], theta[1:] / tau / spread[:, None]
    # With a small τ or a far query, all but the nearest weight round away. Logarithms keep them.
    values, slopes = exact.local_lines(x, y, query[None], tau, spread)
    return values[0], slopes[0]
