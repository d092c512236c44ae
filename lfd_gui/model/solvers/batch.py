"""Batch gradient descent."""

from collections.abc import Iterator

from lfd_gui.model.objective import DataObjective, Objective
from lfd_gui.model.solvers.run import Run, Step
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Descent
from lfd_gui.model.solvers.taken_apart import GradientStep, Landing, Part, SummedStep, TakenApart
from lfd_gui.model.support.arrays import Array


class Batch(Descent, frozen=True, kw_only=True):
    """Gradient descent on all rows at once: θ ← θ − α∇J(θ)."""

    title = "Batch descent"
    noun = "batch descent"
    move_name = "−α∇J"
    rule = r"\theta \leftarrow \theta - \alpha \nabla J(\theta)"

    def iterate(self, J: Objective, theta: Array, schedule: Schedule) -> Iterator[Step]:
        for alpha in schedule.rates():
            yield Step(theta)
            theta = J.shrink(theta - alpha * J.gradient(theta), alpha)

    def taken_apart(self, J: Objective, run: Run, record: int) -> TakenApart:
        theta = run.path[record]
        alpha = float(run.rates[record])
        gradient = J.gradient(theta)
        landing = Landing(theta - alpha * gradient, self.threshold(J, alpha))
        if isinstance(J, DataObjective):
            shrink = J.penalty.gradient(theta)
            return GradientStep(alpha, J.factor, J.loss_gradient(theta), shrink, landing)
        push = Part(self.move_name, r"-\alpha \nabla J", moves=True), -alpha * gradient
        return SummedStep([(Part("∇J", r"\nabla J"), gradient), push], landing, {"α": alpha})
