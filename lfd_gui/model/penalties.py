"""The price that J puts on the size of the scaled weights."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from lfd_gui.model.support.arrays import Array

if TYPE_CHECKING:
    from lfd_gui.model.settings import Settings


@dataclass(frozen=True, eq=False)
class Penalty:
    """½ Σⱼ λⱼθⱼ². `ridge` (p,) holds each λⱼ: λ, or 0 for a free intercept."""

    ridge: Array

    @classmethod
    def of(cls, settings: "Settings", size: int) -> "Penalty":
        applies = np.ones(size)
        if settings.intercept and not settings.penalize_intercept:
            applies[0] = 0
        return cls(settings.ridge * applies)

    def __bool__(self) -> bool:
        return bool(self.ridge.any())

    @property
    def spares_intercept(self) -> bool:
        return bool(self) and not self.ridge[0]

    def value(self, theta: Array) -> Array:
        """θ (p, …) → (…)."""
        weighted = (theta.T * np.sqrt(self.ridge)).T  # so that a huge free intercept counts as 0
        total: Array = np.sum(weighted**2, axis=0) / 2
        return total

    def gradient(self, theta: Array) -> Array:
        return self.ridge[:, None] * theta
