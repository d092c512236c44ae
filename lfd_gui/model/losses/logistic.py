"""The logistic loss, which makes a model logistic regression."""

import numpy as np

from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.optimum import newton_optimum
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
    task = "classes"
    prominent = True
    formula = r"\ln(1 + e^{-yz})"
    derivative_formula = r"(-y_i \, \sigma(-y_i z_i))"
    likelihood = True
    gives_probability = True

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

    def minimise(self, A: Array, y: Array, P: Array) -> tuple[Array, bool]:
        u, exists = newton_optimum(self, A, y, P, may_escape=not len(P) or _one_class(y))
        if not exists and (least := (y * (A @ u)).min()) > 1:
            u = u * SURE_MARGIN / least
        return u, exists

    def has_escaped(self, z: Array, y: Array) -> bool:
        return bool((y * z).min() > 1)

    def why_no_optimum(self, y: Array) -> str:
        if _one_class(y):
            return "Every point is in one class, so no optimum exists. Add some of the other class."
        return (
            "The classes can be separated, wholly or in part, so no optimum exists: "
            "the cost falls for ever as ‖θ‖ grows. Ridge would give it one."
        )


def _one_class(y: Array) -> bool:
    return bool(y.min() == y.max())
