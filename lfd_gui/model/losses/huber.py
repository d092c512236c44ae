"""Huber's loss, which a far point cannot pull without limit."""

from typing import Annotated, Self

import numpy as np

from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.optimum import newton_optimum
from lfd_gui.model.parameters import Param
from lfd_gui.model.support.arrays import Array

_DELTA = Param(
    "δ",
    "The residual δ past which a point pulls no harder. Left out, it follows the scatter of y.",
    title="Huber δ",
    low=1e-100,
    slider=(0.001, 1),
    unit="y",
    simplest="low",
)
_EFFICIENT = 1.345  # deviations: on Gaussian noise the fit is then 95% as efficient as OLS
_MEDIAN_SIZE = 0.6745  # of standard Gaussian noise
_MOST_ROUNDS = 50
_FIRST_ROUNDS = 2  # of reweighted least squares, to start Newton’s method from


class Huber(Loss, frozen=True):
    """Squared for residuals up to δ and straight beyond, so that outliers count for little."""

    title = "Huber"
    noun = "the Huber loss"
    formula = (
        r"\frac{1}{2} r^2 \text{ if } |r| \leq \delta, \text{ else } \delta (|r| - \delta / 2)"
    )
    derivative_formula = r"\mathrm{clip}(h(x_i) - y_i, \pm\delta)"
    weight_formula = r"\min(1, \delta / |r_i|)"
    halved = True

    delta: Annotated[float | None, _DELTA] = None

    def value(self, z: Array, y: Array) -> Array:
        pull = self.derivative(z, y)
        return pull * (z - y - pull / 2)

    def derivative(self, z: Array, y: Array) -> Array:
        return np.minimum(np.maximum(z - y, -self._delta), self._delta)

    def curvature(self, z: Array, y: Array) -> Array:
        return (np.abs(z - y) <= self._delta).astype(float)

    def point_weights(self, z: Array, y: Array) -> Array:
        return np.asarray(self._delta / np.maximum(np.abs(z - y), self._delta))

    def minimise(self, A: Array, y: Array, P: Array) -> tuple[Array, bool]:
        # At 0 most points lie on the straight parts, where Newton's method has little to go by.
        u = A.T @ y
        for _ in range(_FIRST_ROUNDS):
            weighted = A.T * self.point_weights(A @ u, y)
            u = np.asarray(np.linalg.lstsq(weighted @ A + P.T @ P, weighted @ y)[0], float)
        return newton_optimum(self, A, y, P, u)

    def suited_to(self, Q: Array, y: Array, guess: Array | None = None) -> Self:
        """δ is 1.345 robust deviations of the residuals that it leaves, to three digits."""
        z = Q @ (Q.T @ y) if guess is None else guess
        delta = max(_settled_delta(Q, *columns) for columns in zip(y.T, z.T, strict=True))
        return type(self)(float(f"{delta:.3g}"))

    @property
    def _delta(self) -> float:
        assert self.delta is not None, "a blank δ is filled by `suited_to`"
        return self.delta


def _settled_delta(Q: Array, y: Array, z: Array) -> float:
    """Reweighted least squares from the signal z, with δ taken afresh in each round."""
    residuals = y - z
    # Where most points lie exactly on the fit, δ would shrink without end.
    floor = max(1e-6 * np.abs(residuals).mean(), 1e-12 * np.abs(y).max(), 1e-100)
    delta = np.inf
    for _ in range(_MOST_ROUNDS):
        earlier = delta
        misses = np.abs(residuals)
        delta = max(_EFFICIENT * _median(misses) / _MEDIAN_SIZE, floor)
        if abs(delta - earlier) < 1e-4 * delta:
            break
        weighted = Q.T * (delta / np.maximum(misses, delta))
        residuals = residuals - Q @ np.linalg.lstsq(weighted @ Q, weighted @ residuals)[0]
    return delta


def _median(values: Array) -> float:
    """`np.median` by one partition, where it makes three."""
    half = len(values) // 2
    parted = np.partition(values, half)
    return float(parted[half] if len(values) % 2 else (parted[:half].max() + parted[half]) / 2)
