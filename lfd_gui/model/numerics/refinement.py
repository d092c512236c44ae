"""The last digits of a small, well-conditioned least-squares fit, by one more Newton step.

Its gradient Xᵀ(y − Xθ) is found to 32 digits, which is a fifth of the work of the exact sums.
"""

from dataclasses import replace
from math import fsum

import numpy as np

from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.numerics import double_double as dd
from lfd_gui.model.numerics.dragging import design_of
from lfd_gui.model.numerics.quadratic import ExactProblem
from lfd_gui.model.numerics.stable_basis import terms_as_they_are
from lfd_gui.model.problem import Optimum, Problem
from lfd_gui.model.support.arrays import Array, lazy, norm

_LARGEST_STEP = 1e-10  # of a weight: the step has 8 digits, and must not spoil the weight's 17th
_SMALLEST_RESIDUAL = 1e-6  # of y: a closer fit needs the exact sums for its E_in


class RefinedProblem(Problem):
    def __init__(self, plain: Problem, theta: Array, residual_norm: float) -> None:
        super().__init__(plain.sample, plain.settings, plain.design)
        scaled = self.scaling.to_scaled(theta)
        self.optimum = Optimum(replace(plain.optimum.h, theta=theta, scaled=scaled))
        self._residual_norm = residual_norm

    def residual_norms(self, h: Hypothesis) -> Array:
        is_known = np.array_equal(h.theta, self.optimum.h.theta)
        return np.array([self._residual_norm]) if is_known else super().residual_norms(h)

    @lazy
    def inverse_roots(self) -> Array:
        design = design_of(self.sample, self.settings)
        return ExactProblem(self.sample, self.settings, design).inverse_roots


def refined(plain: Problem) -> RefinedProblem | None:
    """None where a step would not do: under a penalty, with several outputs, or near 0."""
    sample = plain.sample
    if plain.penalty or sample.outputs > 1:
        return None
    features = plain.design.features
    theta = plain.optimum.h.theta
    high, low = terms_as_they_are(features).precisely(sample.x)
    X = high[features.first :], low[features.first :]
    residuals = dd.pair(sample.y[:, 0])
    for term in zip(*dd.multiply(X, dd.pair(-theta)), strict=True):
        residuals = dd.add(residuals, term)
    gradient = [fsum(parts) for parts in np.hstack(dd.multiply(X, residuals)).tolist()]
    step = np.linalg.solve(X[0] @ X[0].T, gradient)[:, None]
    left = norm(residuals[0])
    if (np.abs(step) < _LARGEST_STEP * np.abs(theta)).all() and left > _SMALLEST_RESIDUAL * norm(
        sample.y
    ):
        return RefinedProblem(plain, theta + step, left)
    return None
