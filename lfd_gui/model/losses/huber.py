"""Huber's loss, which a far point cannot pull without limit."""

from typing import Annotated

import numpy as np

from lfd_gui.model.least_squares import inverse_root
from lfd_gui.model.losses.interior_point import least_absolute
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.newton import newton
from lfd_gui.model.losses.optimality import first_optimal
from lfd_gui.model.losses.system import Minimum, System
from lfd_gui.model.parameters import Param
from lfd_gui.model.support.arrays import Array

_DELTA = Param(
    "δ",
    "The residual δ past which a point pulls no harder. Left out, it follows the scatter of y.",
    title="Huber δ",
    low=1e-100,
    slider=(0.001, 3),
    unit="y",
    simplest="low",
)
_EFFICIENT = 1.345  # deviations: on Gaussian noise the fit is then 95% as efficient as OLS
_MEDIAN_SIZE = 0.6745  # of standard Gaussian noise
_MOST_ROUNDS = 200
_MOST_NEWTON_STEPS = 30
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
    coefficient = 0.5

    delta: Annotated[float | None, _DELTA] = None

    def value(self, z: Array, y: Array) -> Array:
        slope = self.derivative(z, y)
        return slope * (z - y - slope / 2)

    def derivative(self, z: Array, y: Array) -> Array:
        return np.minimum(np.maximum(z - y, -self._delta), self._delta)

    def curvature(self, z: Array, y: Array) -> Array:
        return (np.abs(z - y) <= self._delta).astype(float)

    def point_weights(self, z: Array, y: Array) -> Array:
        return np.asarray(self._delta / np.maximum(np.abs(z - y), self._delta))

    def search_one(self, system: System) -> Minimum | None:
        """Newton's method has little to go by where most points lie on the straight parts."""
        X, y, P, lasso = system
        theta = np.zeros(len(lasso))
        z = np.full(len(y), np.median(y))
        for _ in range(0 if lasso.any() else _FIRST_ROUNDS):
            theta = _reweighted(X, y, self.point_weights(z, y), P)
            z = X @ theta
        found = newton(self, system, theta, steps=_MOST_NEWTON_STEPS)
        if found and first_optimal(self, system, [found]):
            return found
        delta = float(self._delta)
        over_delta = System(X, y, P / delta**0.5, lasso / delta)
        return first_optimal(self, system, least_absolute(over_delta, delta))

    def suited_to(self, X: Array, y: Array, guess: Array | None = None) -> Loss:
        """δ is 1.345 robust deviations of the residuals that it leaves, to three digits."""
        if self.delta is not None:
            return self
        z = np.broadcast_to(np.median(y, axis=0), y.shape) if guess is None else guess
        deltas = (_settled_delta(X, *columns) for columns in zip(y.T, z.T, strict=True))
        first, *others = (float(f"{delta:.3g}") for delta in deltas)
        return _HuberByOutput(first, tuple(others)) if others else type(self)(first)

    @property
    def _delta(self) -> float | Array:
        assert self.delta is not None, "a blank δ is filled by `suited_to`"
        return self.delta


class _HuberByOutput(Huber, frozen=True):
    """`delta` is that of the first output, and the `others` follow."""

    others: tuple[float, ...] = ()

    def of_output(self, output: int) -> Loss:
        return Huber(float(self._delta[output]))

    @property
    def _delta(self) -> Array:
        return np.array([self.delta, *self.others])


def _settled_delta(X: Array, y: Array, z: Array) -> float:
    """Reweighted least squares from the signal z, with δ taken afresh in each round."""
    floor = _least_delta(y)
    delta = np.inf
    for _ in range(_MOST_ROUNDS):
        earlier = delta
        misses = np.abs(y - z)
        delta = max(_EFFICIENT * np.median(misses) / _MEDIAN_SIZE, floor)
        if abs(delta - earlier) < 1e-4 * delta:
            break
        weights = delta / np.maximum(misses, delta)
        z = X @ _reweighted(X, y, weights, np.empty((0, X.shape[1])))
    return delta


def _reweighted(X: Array, y: Array, weights: Array, P: Array) -> Array:
    """The θ that minimises Σ wᵢrᵢ² + ‖Pθ‖², with one round of refinement."""
    root = inverse_root(np.vstack([np.sqrt(weights)[:, None] * X, P]))[0]
    theta = root @ (root.T @ (X.T @ (weights * y)))
    slopes = X.T @ (weights * (X @ theta - y)) + P.T @ (P @ theta)
    return np.asarray(theta - root @ (root.T @ slopes))


def _least_delta(y: Array) -> float:
    """Where most points lie exactly on the fit, δ would shrink without end."""
    middle = np.median(y)
    gaps = np.abs(y - middle)
    nearest = gaps[gaps > 0].min(initial=abs(middle) or 1.0)
    return max(1e-9 * (np.median(gaps) or nearest), 1e-12 * abs(middle), 1e-100)
