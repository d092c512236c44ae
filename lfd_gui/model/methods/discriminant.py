"""Gaussian discriminant analysis: a Gaussian for each class, and θ from Bayes' rule."""

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.errors import SWAMPED, InputError
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.least_squares import inverse_root
from lfd_gui.model.losses.logistic import SURE_MARGIN, Logistic
from lfd_gui.model.methods.class_gaussians import ClassGaussians
from lfd_gui.model.methods.fit import Method
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.problem import Optimum
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, lazy

_LEAST_VARIANCE = 1e-13  # within the classes, as a share of that of all the points


class Discriminant(Method, frozen=True, tag="gda"):
    """Gaussian discriminant analysis: a mean for each class, and one covariance for both.

    Its probabilities have the form of logistic regression's, so the same loss judges them.
    """

    title = "Discriminant"
    noun = "the discriminant"
    tasks = (TWO_CLASSES,)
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

    def class_gaussians(self, inputs: list[int] | None = None) -> ClassGaussians:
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
        u, exists = _bayes_rule(Q, self.sample.y[:, 0])
        return Optimum(self.problem.from_columns(design.to_orthonormal @ u[:, None]), exists)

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
        if self.has_optimum or self.sample.y.min() == self.sample.y.max():
            return super().why_no_optimum
        return (
            "In some direction neither class has any spread, so Σ has no inverse and these "
            "weights only stand in. Add points, or use fewer terms."
        )


def _bayes_rule(Q: Array, y: Array) -> tuple[Array, bool]:
    """The weights of orthonormal columns Q that span the terms, and whether they are finite."""
    # Any coordinates give the same signal. In these, the constant term stands apart, and the
    # variance of all the points is 1/m in every other direction.
    constant = Q.sum(axis=0)
    others = np.linalg.svd(constant[None])[2][1:].T
    if y.min() < y.max():
        gaussians = ClassGaussians.of(Q @ others, y)
        if (np.linalg.eigvalsh(gaussians.covariance) * len(y) > _LEAST_VARIANCE).all():
            theta_0, theta = gaussians.weights()
            return theta_0 * constant + others @ theta, True
    # Some weighted sum of the terms is then the label itself, and θ is infinite along it.
    return SURE_MARGIN * (Q.T @ y), False
