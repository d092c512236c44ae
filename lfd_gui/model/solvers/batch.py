"""Batch gradient descent."""

from collections.abc import Iterator

from lfd_gui.model.objective import Objective
from lfd_gui.model.solvers.run import Step
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Descent
from lfd_gui.model.support.arrays import Array


class Batch(Descent, frozen=True, kw_only=True):
    """Gradient descent on all rows at once: θ ← θ − α∇J(θ)."""

    title = "Batch descent"
    noun = "batch descent"
    follows_gradient = True
    rule = r"\theta \leftarrow \theta - \alpha \nabla J(\theta)"

    def iterate(self, J: Objective, theta: Array, schedule: Schedule) -> Iterator[Step]:
        for alpha in schedule.rates():
            yield Step(theta)
            theta = J.shrink(theta - alpha * J.gradient(theta), alpha)
