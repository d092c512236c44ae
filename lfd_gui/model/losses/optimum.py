"""The optimum of any smooth convex loss, by Newton's method with a search along each step."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array, norm
from lfd_gui.model.support.progress import report

if TYPE_CHECKING:
    from lfd_gui.model.losses.loss import Loss

_MOST_STEPS = 1000
_MOST_NEAR_STEPS = 8
_SETTLED = 1e-6  # an error that one more step will square
_MOST_TRIALS = 2200  # enough doublings or halvings to cross the whole range of float64
_ROUNDING = 4e-15
_LEAST_GAIN = 1e-10  # of the steepest curvature
_FLATTEST = 1e-13  # of the greatest curvature: what a flat direction is given


@np.errstate(over="ignore", invalid="ignore")  # a trial may overshoot by any amount
def newton_optimum(
    loss: "Loss", A: Array, y: Array, P: Array, u: Array | None = None, may_escape: bool = False
) -> tuple[Array, bool]:
    """The u that minimises Σ ℓ(Au, y) + ½‖Pu‖², to rounding, and whether there is one.

    A loss with an exponential tail `may_escape`: the cost can go on falling for ever. Newton's step
    then gains next to nothing, yet moves some signal by 1 or more, as it never does at an optimum.
    """
    u = np.zeros(A.shape[1]) if u is None else u
    if not len(u):
        return u, True
    penalty = P.T @ P
    least_gain = _LEAST_GAIN * loss.steepest(y) if may_escape else -np.inf
    for count in range(_MOST_STEPS):
        report(count / (count + 5))
        z = A @ u
        if may_escape and not len(P) and loss.has_escaped(z, y):
            return u, False
        slopes = loss.derivative(z, y)
        curvatures = loss.curvature(z, y)
        gradient = A.T @ slopes + penalty @ u
        step = newton_step((A.T * curvatures) @ A + penalty, gradient)
        change = A @ step
        if -gradient @ step < least_gain and np.abs(change).max() > 0.5:
            return u, False
        if norm(gradient) <= _ROUNDING * (norm(slopes) + norm(curvatures * z) + norm(P @ u)):
            return u, True
        move = step * _step_length(_slope_along(loss, z, change, y, P @ u, P @ step))
        u = u + move
        if norm(move) <= _ROUNDING * norm(u):
            return u, True
    raise InputError(f"The optimum of {loss.noun} was not found. Try fewer terms, or some ridge.")


@np.errstate(all="ignore")
def newton_near(loss: "Loss", A: Array, y: Array, P: Array, u: Array) -> Array | None:
    """The optimum by whole Newton steps from a u close to it; None unless they soon settle."""
    penalty = P.T @ P
    last_length = np.inf
    for count in range(_MOST_NEAR_STEPS):
        report(count / _MOST_NEAR_STEPS)
        z = A @ u
        slopes = loss.derivative(z, y)
        gradient = A.T @ slopes + penalty @ u
        hessian = (A.T * loss.curvature(z, y)) @ A + penalty
        if not np.isfinite(hessian).all():
            return None
        step = newton_step(hessian, gradient)
        length = norm(step)
        if length <= _SETTLED * norm(u) and norm(gradient) <= _SETTLED * norm(slopes):
            return u + step
        if not length < last_length:
            return None
        u = u + step
        last_length = length
    return None


def newton_step(hessian: Array, gradient: Array) -> Array:
    """−H⁻¹g, with a long but finite step along any direction in which the cost is straight."""
    curvatures, directions = np.linalg.eigh(hessian)
    floor = _FLATTEST * curvatures[-1] if curvatures[-1] > 0 else 1.0
    step: Array = -directions @ (directions.T @ gradient / np.maximum(curvatures, floor))
    return step


def _slope_along(
    loss: "Loss", z: Array, change: Array, y: Array, penalised: Array, its_change: Array
) -> Callable[[float], float]:
    """The slope of the cost at t times a step, in units that keep it clear of underflow."""
    length = norm(np.append(change, its_change)) or 1.0
    direction = change / length

    def slope(t: float) -> float:
        from_data = loss.derivative(z + t * change, y) @ direction
        return float(from_data + (penalised + t * its_change) @ (its_change / length))

    return slope


def _step_length(slope: Callable[[float], float]) -> float:
    """A length at which the cost has lost at least half of its slope, and has not yet risen.

    Slopes keep their digits near an optimum, where costs differ only by rounding.
    """
    first = slope(0.0)
    if not first < 0:
        return 0.0
    short = 0.0
    long = np.inf
    length = 1.0
    for _ in range(_MOST_TRIALS):
        remaining = slope(length) / first
        if -1e-3 <= remaining <= 0.5:
            return length
        if remaining > 0:
            short = length
        else:
            long = length
        length = 2 * length if long == np.inf else (short + long) / 2
        if length in (short, long):
            break
    return short
