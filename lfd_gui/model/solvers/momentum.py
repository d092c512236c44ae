"""Gradient descent with momentum."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from lfd_gui.model.objective import Objective
from lfd_gui.model.parameters import Param
from lfd_gui.model.solvers.curvature import Curvature
from lfd_gui.model.solvers.run import Step
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Descent
from lfd_gui.model.solvers.taken_apart import Part
from lfd_gui.model.support.arrays import Array

BETA = Param(
    "β",
    "The momentum β: the share of its velocity that a run keeps from step to step",
    low=0,
    high=0.9999,
    slider=(0, 0.99),
    even=True,
)


class Momentum(Descent, frozen=True, kw_only=True):
    """A heavy ball, which gathers speed along a ravine: v ← βv − α∇J(θ), then θ ← θ + v."""

    title = "Momentum"
    noun = "momentum"
    rule = r"v \leftarrow \beta v - \alpha \nabla J(\theta), \quad \theta \leftarrow \theta + v"
    limit_name = "2(1 + β)/L"
    gloss = "The two parts add up to the new velocity v."
    parts = {  # noqa: RUF012
        "gradient": Part("∇J", r"\nabla J"),
        "coast": Part("βv", r"\beta v", moves=True),
        "push": Part("−α∇J", r"-\alpha \nabla J", moves=True),
    }

    beta: Annotated[float, BETA] = 0.9

    def iterate(self, J: Objective, theta: Array, schedule: Schedule) -> Iterator[Step]:
        velocity = np.zeros_like(theta)
        for alpha in schedule.rates():
            coast = self.beta * velocity
            gradient = J.gradient(self.looks_at(theta, coast))
            push = -alpha * gradient
            yield Step(theta, gradient=gradient, coast=coast, push=push)
            velocity = coast + push
            moved = theta + velocity
            theta = J.shrink(moved, alpha)
            velocity = velocity + (theta - moved)  # what a lasso takes back is lost to it too

    def looks_at(self, theta: Array, coast: Array) -> Array:
        """Where the gradient is taken."""
        return theta

    def stable_alpha(self, curvature: Curvature) -> float:
        return (1 + self.beta) * 2 / curvature.steepest

    def automatic_alpha(self, curvature: Curvature, stable: float) -> float:
        return 1 / curvature.steepest
