"""One step of an iterative solver, taken apart. Weights are scaled, (p, k)."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.losses.penalties import soft_threshold
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array


@dataclass(frozen=True, eq=False)
class Update:
    """θᵏ⁺¹ = θᵏ − α · factor · (loss gradient + shrink): the data's part, and ridge's.

    A lasso then moves each weight towards 0 by its `threshold`.
    """

    theta: Array
    alpha: float
    factor: float
    loss_gradient: Array
    shrink: Array
    threshold: Array

    @property
    def moved(self) -> Array:
        return self.theta - self.alpha * self.factor * (self.loss_gradient + self.shrink)

    @property
    def after(self) -> Array:
        return soft_threshold(self.moved, self.threshold)


def slopes(fit: LinearFit, theta: Array, x: Array, y: Array) -> Array:
    """ℓ′(zᵢ, yᵢ) at some points: for the squared loss, h(xᵢ) − yᵢ."""
    return fit.loss.derivative(fit.with_weights(theta).signal(x), y)


def batch_update(fit: LinearFit, run: Run, record: int) -> Update:
    """The loss gradient is Σᵢ ℓ′(zᵢ, yᵢ) φ(xᵢ), and the factor is that of the cost convention."""
    J = fit.problem.objective
    theta = run.path[record]
    alpha = float(run.rates[record])
    return Update(
        theta,
        alpha,
        J.factor,
        J.loss_gradient(theta),
        J.penalty.gradient(theta),
        J.threshold(alpha),
    )


def stochastic_update(fit: LinearFit, run: Run, record: int, x: Array, y: Array) -> Update:
    """The loss gradient is the mean of ℓ′(zᵢ, yᵢ) φ(xᵢ) over the points x, y of this step."""
    theta = run.path[record]
    loss_gradient = fit.scaled_terms(x).T @ slopes(fit, theta, x, y) / len(x)
    alpha = float(run.rates[record])
    threshold = fit.problem.objective.threshold(alpha, stochastic=True)
    return Update(theta, alpha, 1.0, loss_gradient, _penalty_share(fit, theta), threshold)


def recorded_update(fit: LinearFit, run: Run, record: int) -> Update | None:
    """A stochastic step read back from the path, if the very next step was recorded.

    Under a lasso it cannot be: a weight at 0 does not say how far it was moved to get there.
    """
    if fit.penalty.has_corners:
        raise InputError("Under a lasso, only the steps of smaller batches can be shown.")
    if (after := next_weights(run, record)) is None:
        return None
    theta = run.path[record]
    alpha = float(run.rates[record])
    shrink = _penalty_share(fit, theta)
    return Update(theta, alpha, 1.0, (theta - after) / alpha - shrink, shrink, np.zeros(1))


def was_taken(update: Update, run: Run, record: int) -> bool:
    """False for a step that a run took before its points were changed."""
    if (after := next_weights(run, record)) is None:
        return True
    size = max(np.abs(after).max(), np.abs(update.theta).max())
    return bool(np.abs(update.after - after).max() <= 1e-6 * size)


def correction(fit: LinearFit, theta: Array, x: Array, y: Array) -> tuple[Array, Array]:
    """The perceptron's θ + yφ(x) for one point, and that point's signal before and after."""
    phi = fit.scaled_terms(x)
    after = theta + phi.T @ y
    return after, np.hstack([phi @ theta, phi @ after])[0]


def next_weights(run: Run, record: int) -> Array | None:
    follows = record + 1 < len(run) and run.steps[record + 1] == run.steps[record] + 1
    return run.path[record + 1] if follows else None


def _penalty_share(fit: LinearFit, theta: Array) -> Array:
    return fit.penalty.gradient(theta) / fit.sample.rows
