"""The logistic loss, which makes a model logistic regression."""

from math import log

import numpy as np

from lfd_gui.model.data.tasks import MANY_CLASSES, TWO_CLASSES, Task
from lfd_gui.model.losses import softmax
from lfd_gui.model.losses.loss import Link, Loss
from lfd_gui.model.losses.newton import newton, runs_away
from lfd_gui.model.losses.softmax import SURE_MARGIN
from lfd_gui.model.losses.system import Minimum, System
from lfd_gui.model.support.arrays import Array, Mask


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
    tasks = (TWO_CLASSES, MANY_CLASSES)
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

    def for_task(self, task: Task) -> Loss:
        return Softmax() if task.kind == MANY_CLASSES else self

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


class Softmax(Loss, frozen=True, tag="logistic"):
    """Logistic regression on many classes: exp zₖ / Σ exp z is the probability of class k.

    ℓ = ln Σₖ exp zₖ − z_y, which stands in the column of the point's own class.
    """

    title = "Softmax"
    noun = "the softmax loss"
    tasks = Logistic.tasks
    formula = r"\ln \sum_k e^{z_k} - z_y"
    derivative_formula = "(p_i - y_i)"
    slope_names = "p − y", "slope of ℓ"
    dispersion = 1.0

    def for_task(self, task: Task) -> Loss:
        return Logistic().for_task(task)

    def class_probabilities(self, z: Array) -> Array:
        return softmax.probabilities(z.T).T

    def value(self, z: Array, y: Array) -> Array:
        return y * softmax.surprises(z.T).T

    def derivative(self, z: Array, y: Array) -> Array:
        return softmax.slopes(softmax.probabilities(z.T), y.T).T

    def curvature(self, z: Array, y: Array) -> Array:
        p = self.class_probabilities(z)
        return p * (1 - p)

    def steepest(self, y: Array) -> float:
        return 0.5

    def coupled_hessian(self, system: System, theta: Array) -> Array:
        p = softmax.probabilities(theta.T @ system.X.T)
        return softmax.hessian(system, p, np.asarray(~system.P.any(axis=0)))

    def without_drift(self, weights: Array, free: Mask) -> Array:
        """The same added to every class's signal changes no probability."""
        return np.asarray(weights - weights.mean(axis=0) * free[:, None])

    def of_output(self, output: int) -> Loss:
        """With the others held still, one class's signal meets the logistic loss."""
        return Logistic()

    def alone(self, output: int, z: Array, y: Array) -> tuple[Array, Array]:
        others = np.logaddexp.reduce(np.delete(z, output, axis=-1), axis=-1, keepdims=True)
        return -others, 2 * y[:, [output]] - 1

    def search(self, system: System) -> Minimum | None:
        return softmax.search(system)

    def why_no_optimum(self, y: Array) -> str:
        if not y.any(axis=0).all():
            return "A class has no training rows, so no optimum exists. Add some, or leave it out."
        return (
            "A class can be separated from the others, wholly or in part, so no optimum exists: "
            "the cost falls for ever as ‖θ‖ grows. Ridge would give it one."
        )


def _one_class(y: Array) -> bool:
    return bool(y.min() == y.max())
