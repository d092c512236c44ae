"""The logistic loss, which makes a model logistic regression."""

from math import log

import numpy as np

from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.losses.loss import Link, Loss
from lfd_gui.model.losses.newton import newton, runs_away
from lfd_gui.model.losses.system import Minimum, System
from lfd_gui.model.support.arrays import Array

SURE_MARGIN = np.log(99)  # at which σ is 99%


def sigmoid(z: Array) -> Array:
    """σ(z) = 1/(1 + e⁻ᶻ), which keeps its digits in both tails."""
    with np.errstate(over="ignore"):
        sigma: Array = 1 / (1 + np.exp(-z))
    return sigma


class Logistic(Loss, frozen=True):
    """Logistic regression: σ(θᵀφ(x)) is the probability of the class +1.

    ℓ = ln(1 + exp(−yz)), which is the cross-entropy.
    """

    title = "Logistic"
    noun = "the logistic loss"
    tasks = (TWO_CLASSES,)
    formula = r"\ln(1 + e^{-yz})"
    derivative_formula = r"(-y_i \, \sigma(-y_i z_i))"
    on_margins = (
        "The logistic loss keeps falling, so a point far on the right side costs next to "
        "nothing. The squared loss would charge up to {squared}."
    )
    link = Link(
        sigmoid,
        lambda probability: log(probability / (1 - probability)),
        "σ",
        "1/(1 + exp(-z))",
        r"\frac{1}{1 + \exp(-z)}",
        "np.exp(-np.logaddexp(0, -z))",
    )
    dispersion = 1.0

    def value(self, z: Array, y: Array) -> Array:
        margin = y * z
        losses: Array = np.maximum(-margin, 0) + np.log1p(np.exp(-np.abs(margin)))
        return losses

    def derivative(self, z: Array, y: Array) -> Array:
        return -y * sigmoid(-y * z)

    def curvature(self, z: Array, y: Array) -> Array:
        lesser = sigmoid(-np.abs(z))
        return lesser * (1 - lesser)

    def steepest(self, y: Array) -> float:
        return 0.25

    def search_one(self, system: System) -> Minimum | None:
        X, y, P, lasso = system
        penalised = len(P) or lasso.any()

        def escapes(z: Array, change: Array) -> bool:
            return (y * z).min() > 1 or runs_away(self, system, self.steepest(y), z, change)

        may_escape = system.has_free_weight and (_one_class(y) or not penalised)
        found = newton(self, system, np.zeros(len(lasso)), escapes if may_escape else None)
        if found and not found.exists and (least := (y * (X @ found.theta)).min()) > 1:
            return Minimum(found.theta * SURE_MARGIN / least, exists=False)
        return found

    def why_no_optimum(self, y: Array) -> str:
        if _one_class(y):
            return "Every point is in one class, so no optimum exists. Add some of the other class."
        return (
            "The classes can be separated, wholly or in part, so no optimum exists: "
            "the cost falls for ever as ‖θ‖ grows. Ridge would give it one."
        )


def _one_class(y: Array) -> bool:
    return bool(y.min() == y.max())
