"""The price that J puts on the size of the scaled weights."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.model.support.arrays import Array, lazy


@dataclass(frozen=True, eq=False)
class Penalty:
    """(λ/2) Σⱼ θⱼ² + λ₁ Σⱼ |θⱼ|.

    `ridge` and `lasso` (p,) hold λ and λ₁ for each weight, with 0 for a free intercept.
    """

    ridge: Array
    lasso: Array

    @lazy
    def ridge_rows(self) -> Array:
        """P, a row √λ for each weight under ridge, such that its penalty is ½‖Pθ‖²."""
        return np.asarray(np.diag(np.sqrt(self.ridge))[self.ridge > 0])

    def __bool__(self) -> bool:
        return bool(self.ridge.any()) or self.has_corners

    @lazy
    def has_corners(self) -> bool:
        """Whether it holds a lasso, which has no slope where a weight is 0."""
        return bool(self.lasso.any())

    @property
    def spares_intercept(self) -> bool:
        return bool(self) and not self.ridge[0] and not self.lasso[0]

    def value(self, theta: Array) -> Array:
        """θ (p, …) → (…)."""
        weighted = (theta.T * np.sqrt(self.ridge)).T  # so that a huge free intercept counts as 0
        total: Array = np.sum(weighted**2, axis=0) / 2
        return total + self.lasso_value(theta) if self.has_corners else total

    def lasso_value(self, theta: Array) -> Array:
        """λ₁ Σⱼ |θⱼ| alone."""
        return np.asarray(np.abs(theta.T) @ self.lasso).T

    def gradient(self, theta: Array) -> Array:
        """The gradient of the ridge part. The lasso acts through `soft_threshold`."""
        return self.ridge[:, None] * theta


def soft_threshold(values: Array, by: Array) -> Array:
    """Each value moved towards 0 `by` so much, and left at exactly 0 if it gets there."""
    return values - np.clip(values, -by, by)
