"""The update rules as the textbooks give them. X is (m, p), y is (m, k) and θ is (p, k)."""

from lfd_gui.model.least_squares import gradient
from lfd_gui.model.support.arrays import Array


def batch_step(X: Array, y: Array, theta: Array, alpha: float, penalty: Array, c: float) -> Array:
    """θ ← θ − α∇J(θ), which with c = ½ and λ = 0 is θ − α Σᵢ (h(xᵢ) − yᵢ) φ(xᵢ)."""
    return theta - alpha * gradient(X, y, theta, penalty, c)


def stochastic_step(
    X: Array, y: Array, theta: Array, alpha: float, penalty: Array, m: int
) -> Array:
    """The LMS rule θ ← θ − α (h(xᵢ) − yᵢ) φ(xᵢ), averaged over the rows given.

    One row makes it stochastic descent and several a mini-batch. Each step carries 1/m of the
    penalty, so that a pass over all m rows carries the whole of it.
    """
    return theta - alpha * (X.T @ (X @ theta - y) / len(X) + penalty[:, None] * theta / m)
