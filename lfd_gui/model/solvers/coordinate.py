"""Coordinate descent."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.objective import Objective
from lfd_gui.model.solvers.curvature import Curvature
from lfd_gui.model.solvers.newton import halved_while_rising
from lfd_gui.model.solvers.run import Step
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Descent
from lfd_gui.model.solvers.taken_apart import Part
from lfd_gui.model.support.arrays import Array

_MOST_TRIES = 60
_SETTLED = 1e-6  # of the whole move: Newton's next try would be the square of this


class Coordinate(Descent, frozen=True, kw_only=True):
    """One weight a step, in order: by α times its slope or, with no α, to its own minimum."""

    title = "Coordinate"
    noun = "coordinate descent"
    rule = (
        r"\theta_j \leftarrow \theta_j - \alpha \, \partial J / \partial \theta_j"
        r"\text{, or with no } \alpha \text{ the minimum along } \theta_j"
    )
    limit_name = "2/max Hⱼⱼ"
    gloss = "The weights take turns, so only one of them moves."
    parts = {  # noqa: RUF012
        "gradient": Part("∇J", r"\nabla J"),
        "move": Part("Δθⱼ", r"\Delta\theta_j", moves=True),
    }

    def iterate(self, J: Objective, theta: Array, schedule: Schedule) -> Iterator[Step]:
        for alpha, j in zip(schedule.rates(), cycle(range(len(theta)))):
            gradient = J.gradient(theta)
            if self.alpha is None:
                after = _minimum_along(J, theta, j)
            else:
                after = _step_along(J, theta, j, gradient, alpha)
            yield Step(theta, gradient=gradient, move=after - theta)
            theta = after

    def constants(self, alpha: float) -> dict[str, float]:
        return {} if self.alpha is None else {"α": alpha}

    def threshold(self, J: Objective, alpha: float) -> Array:
        """A move along one weight has the lasso in it already."""
        return np.zeros(1)

    def steps_per_round(self, terms: int) -> int:
        return terms

    def stable_alpha(self, curvature: Curvature) -> float:
        return 2 / curvature.along_a_weight

    def refusal(self, loss: Loss, lasso: float) -> str:
        if not loss.smooth:
            return f"Coordinate descent sticks in the corners of {loss.noun}. Use batch."
        return ""


def _step_along(J: Objective, theta: Array, j: int, gradient: Array, rate: float | Array) -> Array:
    after = theta.copy()
    after[j] = J.shrink(theta - rate * gradient, rate)[j]
    return after


def _minimum_along(J: Objective, theta: Array, j: int) -> Array:
    """Newton's method on weight j alone, which for a quadratic J arrives at the first try."""
    start = theta
    for _ in range(_MOST_TRIES):
        curvature = J.hessian(theta)[:, j, j]
        rate = np.where(curvature > 0, 1 / curvature, 1.0)
        after = _step_along(J, theta, j, J.gradient(theta), rate)
        move = halved_while_rising(J, theta, after - theta)
        theta = theta + move
        if not np.abs(move).max() > _SETTLED * np.abs(theta - start).max():
            break
    return theta
