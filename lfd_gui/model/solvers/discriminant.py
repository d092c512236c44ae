"""Gaussian discriminant analysis: a Gaussian for each class, and θ from Bayes' rule."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lfd_gui.model.losses.logistic import SURE_MARGIN, Logistic
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.solvers.solver import Solver
from lfd_gui.model.support.arrays import Array

if TYPE_CHECKING:
    from lfd_gui.model.settings import Settings

_LEAST_VARIANCE = 1e-13  # within the classes, as a share of that of all the points


class ClassGaussians(NamedTuple):
    """A mean (p,) for each class, and the covariance Σ (p, p) that they share."""

    positives: int
    negatives: int
    positive_mean: Array
    negative_mean: Array
    covariance: Array

    @classmethod
    def of(cls, X: Array, y: Array) -> "ClassGaussians":
        """The likeliest for rows X (m, p) with labels y (m,), of which both must occur."""
        positive = y > 0
        positives = int(positive.sum())
        positive_mean = X[positive].mean(axis=0)
        negative_mean = X[~positive].mean(axis=0)
        centred = X - np.where(positive[:, None], positive_mean, negative_mean)
        covariance = centred.T @ centred / len(X)
        return cls(positives, len(X) - positives, positive_mean, negative_mean, covariance)

    def weights(self) -> tuple[float, Array]:
        """θ₀ and θ, such that the probability of the class +1 is σ(θ₀ + θᵀx)."""
        gap = self.positive_mean - self.negative_mean
        theta = np.asarray(np.linalg.solve(self.covariance, gap), float)
        middle = (self.positive_mean + self.negative_mean) / 2
        return float(np.log(self.positives / self.negatives) - theta @ middle), theta


class Discriminant(Solver, frozen=True, tag="gda"):
    """Gaussian discriminant analysis: a mean for each class, and one covariance for both.

    Its probabilities have the form of logistic regression's, so the same loss judges them.
    """

    title = "Discriminant"
    noun = "the discriminant"
    task = "classes"
    is_model = True
    generative = True
    own_loss = Logistic()

    def solve(self, A: Array, y: Array) -> tuple[Array, bool]:
        # Any coordinates give the same signal. In these, the constant term stands apart, and the
        # variance of all the points is 1/m in every other direction.
        constant = A.sum(axis=0)
        others = np.linalg.svd(constant[None])[2][1:].T
        if y.min() < y.max():
            gaussians = ClassGaussians.of(A @ others, y)
            if (np.linalg.eigvalsh(gaussians.covariance) * len(y) > _LEAST_VARIANCE).all():
                theta_0, theta = gaussians.weights()
                return theta_0 * constant + others @ theta, True
        # Some weighted sum of the terms is then the label itself, and θ is infinite along it.
        return SURE_MARGIN * (A.T @ y), False

    def why_no_solution(self, loss: Loss, y: Array) -> str:
        if y.min() == y.max():
            return loss.why_no_optimum(y)
        return (
            "In some direction neither class has any spread, so Σ has no inverse and these "
            "weights only stand in. Add points, or use fewer terms."
        )

    def refusal(self, settings: "Settings") -> str:
        return ""

    def ignores(self, settings: "Settings") -> dict[str, str]:
        names = "loss", "intercept", "ridge", "lasso", "penalize_intercept", "scale", "cost"
        return dict.fromkeys(names, "on the discriminant, which minimises no cost")

    @property
    def optimum_name(self) -> str:
        return "discriminant"
