"""Nesterov's accelerated gradient."""

from lfd_gui.model.solvers.curvature import Curvature
from lfd_gui.model.solvers.momentum import Momentum
from lfd_gui.model.solvers.taken_apart import Part
from lfd_gui.model.support.arrays import Array


class Nesterov(Momentum, frozen=True, kw_only=True):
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

    def looks_at(self, theta: Array, coast: Array) -> Array:
        return theta + coast

    def stable_alpha(self, curvature: Curvature) -> float:
        return (1 + self.beta) / (1 + 2 * self.beta) * 2 / curvature.steepest
