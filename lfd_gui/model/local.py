"""Locally weighted regression as the lecture notes give it. Read this file first.

For each query, fit the line that minimises Σᵢ wᵢ (θ₀ + θᵀxᵢ − yᵢ)², in which nearby points
weigh the most, and read off its height there. Nothing is kept from one query to the next.

This form fails when τ is small or the query is far away, because the weights round to zero.
`exact.py` finds the same line in every case.
"""

import numpy as np

from lfd_gui.model.support.arrays import Array


def kernel_weights(x: Array, query: Array, tau: float, spread: Array) -> Array:
    """wᵢ = exp(−‖(xᵢ − query)/spread‖²/2τ²). x (m, n), query (n,), spread (n,) → (m,)."""
    with np.errstate(over="ignore"):  # an infinite distance rightly weighs nothing
        squared_distance = np.sum(((x - query) / spread / tau) ** 2, axis=1)
    weights: Array = np.exp(-squared_distance / 2)
    return weights


def local_line(x: Array, y: Array, query: Array, tau: float, spread: Array) -> tuple[Array, Array]:
    """x (m, n), y (m, k), query (n,) → the line's value at the query (k,) and its slopes (n, k)."""
    w = kernel_weights(x, query, tau, spread)
    X = np.column_stack([np.ones(len(x)), x - query])  # so that θ₀ is the value at the query
    root = np.sqrt(w)[:, None]  # Σ wᵢ rᵢ² = Σ (√wᵢ rᵢ)², an ordinary least-squares problem
    theta = np.linalg.lstsq(root * X, root * y)[0]
    return theta[0], theta[1:]
