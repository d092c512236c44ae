"""What a support vector machine finds, as plain values, with the gap that certifies it."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.model.support.arrays import Array, Indices, Mask, lazy

_WIDEST_GAP = 1e-6  # as a share of the cost
_ON_MARGIN = 1e-6


@dataclass(frozen=True, eq=False)
class Margins:
    """Where no hard margin `exists`, these are of a soft one that stands in for it."""

    C: float
    alpha: Array  # (m,)
    margins: Array  # yᵢzᵢ, which is 1 on the margin's edge
    b: float
    squared_length: float  # ‖w‖²
    dual: float
    exists: bool = True

    @classmethod
    def of_dual(cls, C: float, y: Array, beta: Array, sums: Array, blur: float) -> "Margins":
        """From β = αy and the `sums` Kβ, which rounding may have moved by `blur`."""
        alpha = np.abs(beta)
        squared_length = max(float(beta @ sums), 0.0)
        dual = float(alpha.sum()) - squared_length / 2
        if np.abs(sums).max() <= max(100 * blur, 1e-10) and squared_length <= 1e-8 * dual:
            sums, squared_length = np.zeros(len(y)), 0.0
        slopes = y - sums
        if (free := (alpha > 0) & (alpha < C)).any():
            b = slopes[free].mean()
        else:  # any b between these is as good
            can_rise = (y > 0) == (alpha == 0)
            ends = [slopes[can_rise].max(initial=-np.inf), slopes[~can_rise].min(initial=np.inf)]
            b = np.mean([end for end in ends if np.isfinite(end)])
        return cls(C, alpha, y * (sums + b), float(b), squared_length, dual)

    @lazy
    def support(self) -> Indices:
        return np.flatnonzero(self.alpha)

    @lazy
    def inside(self) -> Mask:
        """The points that are within the margin, or beyond it on the wrong side."""
        return np.asarray((self.margins < 1 - _ON_MARGIN) & (self.alpha == self.C))

    @property
    def margin(self) -> float:
        """1/‖w‖."""
        return float(self.squared_length**-0.5) if self.squared_length else np.inf

    @lazy
    def primal(self) -> float:
        """½‖w‖² + C Σ slack.

        A large C magnifies the rounding of points on the edge, so w may be stretched to clear them.
        """
        least = float(self.margins[self.alpha < self.C].min(initial=1.0))
        costs = [self._cost(1.0), self._cost((1 + 1e-15) / least) if least > 0 else np.inf]
        return min(costs)

    @property
    def gap(self) -> float:
        """No weights cost less than the dual, so the primal is at most this far from the least."""
        return max(self.primal - self.dual, 0.0)

    @property
    def is_certified(self) -> bool:
        return abs(self.primal - self.dual) <= _WIDEST_GAP * self.dual

    @lazy
    def on_edge(self) -> Indices:
        return np.flatnonzero(np.abs(self.margins - 1) <= _ON_MARGIN)

    def _cost(self, stretch: float) -> float:
        slack = float(np.maximum(0, 1 - stretch * self.margins).sum())
        return stretch**2 * self.squared_length / 2 + (self.C * slack if slack else 0.0)
