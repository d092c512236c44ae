"""Gaussian discriminant analysis: a Gaussian for each class, and θ from Bayes' rule."""

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import MANY_CLASSES, TWO_CLASSES
from lfd_gui.model.errors import SWAMPED, InputError
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.least_squares import inverse_root
from lfd_gui.model.losses.logistic import Logistic
from lfd_gui.model.losses.softmax import ABSENT_SIGNAL, SURE_MARGIN
from lfd_gui.model.methods.class_gaussians import ClassGaussians
from lfd_gui.model.methods.fit import Method
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.problem import Optimum
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, lazy

_LEAST_VARIANCE = 1e-13  # within the classes, as a share of that of all the points


class Discriminant(Method, frozen=True, tag="gda"):
    """Gaussian discriminant analysis: a mean for each class, and one covariance for all.

    Its probabilities have the form of logistic regression's, so the same loss judges them.
    """

    title = "Discriminant"
    noun = "the discriminant"
    tasks = (TWO_CLASSES, MANY_CLASSES)
    own_loss = Logistic()

    def fit(self, sample: Sample, settings: Settings) -> "DiscriminantFit":
        return DiscriminantFit(sample, settings)

    def ignores(self) -> dict[str, str]:
        names = "loss", "intercept", "ridge", "lasso", "penalize_intercept", "scale", "cost"
        return dict.fromkeys(names, "on the discriminant, which minimises no cost")


class DiscriminantFit(LinearFit):
    optimum_name = "discriminant"
    why_no_steps = (
        "The discriminant needs no steps.\nPress Space to watch logistic regression descend."
    )
    why_not_likeliest = (
        "the discriminant takes its weights from the classes’ means, not from a cost"
    )

    def class_gaussians(self, inputs: list[int] | None = None) -> ClassGaussians | None:
        if self.sample.outputs > 1:
            return None
        if sentence := self.why_no_optimum:
            raise InputError(sentence)
        X = self.problem.X[:, 1:] if inputs is None else self.sample.x[:, inputs]
        return ClassGaussians.of(X, self.sample.y[:, 0])

    @lazy
    def _solved(self) -> Optimum:
        design = self.problem.design
        if design.is_swamped:
            raise InputError(SWAMPED)
        Q = design.columns(self.sample.x) @ design.to_orthonormal
        y = self.sample.y
        u, exists = _bayes_rule(Q, y[:, 0]) if y.shape[1] == 1 else _bayes_rule_of_many(Q, y)
        w = design.to_orthonormal @ u.reshape(len(u), -1)
        return Optimum(self.problem.from_columns(w), exists)

    @lazy
    def hypothesis(self) -> Hypothesis:
        return self.solution

    @property
    def solution(self) -> Hypothesis:
        return self._solved.h

    @property
    def has_optimum(self) -> bool:
        return self._solved.exists

    @property
    def solution_is_optimum(self) -> bool:
        return False

    @property
    def condition(self) -> float:
        design = self.problem.design
        return inverse_root(design.R)[1] if design.rank == design.size else 1.0

    @property
    def why_no_optimum(self) -> str | None:
        if self.has_optimum or not np.ptp(self.sample.y, axis=0).all():
            return super().why_no_optimum
        return (
            "In some direction no class has any spread, so Σ has no inverse and these "
            "weights only stand in. Add points, or use fewer terms."
        )


def _bayes_rule(Q: Array, y: Array) -> tuple[Array, bool]:
    """The weights of orthonormal columns Q that span the terms, and whether they are finite."""
    constant, others = _coordinates(Q)
    if y.min() < y.max():
        gaussians = ClassGaussians.of(Q @ others, y)
        if (np.linalg.eigvalsh(gaussians.covariance) * len(y) > _LEAST_VARIANCE).all():
            theta_0, theta = gaussians.weights()
            return theta_0 * constant + others @ theta, True
    # Some weighted sum of the terms is then the label itself, and θ is infinite along it.
    return SURE_MARGIN * (Q.T @ y), False


def _bayes_rule_of_many(Q: Array, y: Array) -> tuple[Array, bool]:
    """The same for columns of 0 and 1: zₖ = μₖᵀΣ⁻¹x − ½μₖᵀΣ⁻¹μₖ + ln πₖ, less the classes' mean."""
    constant, others = _coordinates(Q)
    X = Q @ others
    counts = y.sum(axis=0)
    means = X.T @ y / counts.clip(1)
    centred = X - y @ means.T
    covariance = centred.T @ centred / len(y)
    spreads, directions = np.linalg.eigh(covariance)
    least = _LEAST_VARIANCE / len(y)
    theta = directions @ (directions.T @ means / spreads.clip(least)[:, None])
    theta_0 = np.log(counts.clip(1) / len(y)) - (means * theta).sum(axis=0) / 2
    u = np.outer(constant, np.where(counts, theta_0, ABSENT_SIGNAL)) + others @ theta
    return u - u.mean(axis=1, keepdims=True), bool(counts.all() and (spreads > least).all())


def _coordinates(Q: Array) -> tuple[Array, Array]:
    """Any give the same signal. In these, the constant term stands apart, and the variance of all
    the points is 1/m in every other direction."""
    constant = Q.sum(axis=0)
    return constant, np.linalg.svd(constant[None])[2][1:].T
