"""Nesterov's accelerated gradient."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from lfd_gui.model.objective import Objective
from lfd_gui.model.solvers.curvature import Curvature
from lfd_gui.model.solvers.momentum import BETA
from lfd_gui.model.solvers.run import Step
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Descent
from lfd_gui.model.solvers.taken_apart import Part
from lfd_gui.model.support.arrays import Array


class Nesterov(Descent, frozen=True, kw_only=True):
    """Momentum that looks ahead: the gradient is taken where the velocity alone would lead."""

    title = "Nesterov"
    noun = "Nesterov’s method"
    rule = (
        r"v \leftarrow \beta v - \alpha \nabla J(\theta + \beta v), "
        r"\quad \theta \leftarrow \theta + v"
    )
    limit_name = "2(1 + β)/(1 + 2β)L"
    gloss = "The gradient is taken ahead of θ, and the two parts add up to the new v."
    parts = {  # noqa: RUF012
        "gradient": Part("∇J(θ + βv)", r"\nabla J(\theta + \beta v)"),
        "coast": Part("βv", r"\beta v", moves=True),
        "push": Part("−α∇J(θ + βv)", r"-\alpha \nabla J(\theta + \beta v)", moves=True),
    }

    beta: Annotated[float, BETA] = 0.9

    def iterate(self, J: Objective, theta: Array, schedule: Schedule) -> Iterator[Step]:
        velocity = np.zeros_like(theta)
        for alpha in schedule.rates():
            coast = self.beta * velocity
            gradient = J.gradient(theta + coast)
            push = -alpha * gradient
            yield Step(theta, gradient=gradient, coast=coast, push=push)
            velocity = coast + push
            moved = theta + velocity
            theta = J.shrink(moved, alpha)
            velocity = velocity + (theta - moved)  # what a lasso takes back is lost to it too

    def stable_alpha(self, curvature: Curvature) -> float:
        return (1 + self.beta) / (1 + 2 * self.beta) * 2 / curvature.steepest

    def automatic_alpha(self, curvature: Curvature, stable: float) -> float:
        return 1 / curvature.steepest
