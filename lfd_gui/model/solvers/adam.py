"""Adam, by Kingma and Ba."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.objective import Objective
from lfd_gui.model.solvers.curvature import Curvature
from lfd_gui.model.solvers.momentum import BETA
from lfd_gui.model.solvers.run import Step
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import NO_LASSO, Descent
from lfd_gui.model.solvers.taken_apart import Part
from lfd_gui.model.support.arrays import Array

MEMORY = 0.999  # of the squared gradients
NEVER_ZERO = 1e-8
_STEPS_ACROSS = 20


class Adam(Descent, frozen=True, kw_only=True):
    """Each weight moves by its mean gradient over its root mean square, so by about α a step."""

    title = "Adam"
    noun = "Adam"
    rule = (
        r"v \leftarrow \beta v + (1 - \beta) \nabla J, "
        r"\quad u \leftarrow 0.999 u + 0.001 \nabla J^2, "
        r"\quad \theta \leftarrow \theta - \alpha \hat{v} / (\sqrt{\hat{u}} + 10^{-8})"
    )
    gloss = "A hat divides out the averages’ start at 0."
    parts = {  # noqa: RUF012
        "gradient": Part("∇J", r"\nabla J"),
        "mean": Part("v̂", r"\hat{v}"),
        "spread": Part("√û", r"\sqrt{\hat{u}}"),
        "move": Part("Δθ", r"-\alpha \hat{v} / \sqrt{\hat{u}}", moves=True),
    }

    beta: Annotated[float, BETA] = 0.9

    def iterate(self, J: Objective, theta: Array, schedule: Schedule) -> Iterator[Step]:
        v = u = np.zeros_like(theta)
        for k, alpha in enumerate(schedule.rates(), start=1):
            gradient = J.gradient(theta)
            v = self.beta * v + (1 - self.beta) * gradient
            u = MEMORY * u + (1 - MEMORY) * gradient**2
            # Both averages begin at 0, and these divisions make up for that.
            mean = v / (1 - self.beta**k)
            spread = np.sqrt(u / (1 - MEMORY**k))
            move = -alpha * mean / (spread + NEVER_ZERO)
            yield Step(theta, gradient=gradient, mean=mean, spread=spread, move=move)
            theta = theta + move

    def refusal(self, loss: Loss, lasso: float) -> str:
        return f"Adam {NO_LASSO}" if lasso else ""

    def stable_alpha(self, curvature: Curvature) -> float:
        """No limit: the steps are bounded by α itself, so they cannot grow without end."""
        return np.inf

    def automatic_alpha(self, curvature: Curvature, stable: float) -> float:
        """Adam's α is a length: every weight moves by about so much, whatever its slope."""
        return float(f"{curvature.safe_move / _STEPS_ACROSS:.1g}")
