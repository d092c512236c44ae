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
_MOST_TRIALS = 2200  # enough doublings or halvings to cross the whole range of float64
_ROUNDING = 4e-15
_FLATTEST = 1e-13  # of the greatest curvature: what a flat direction is given


@np.errstate(over="ignore", invalid="ignore")  # a trial may overshoot by any amount
def newton_optimum(loss: "Loss", A: Array, y: Array, P: Array, u: Array | None = None) -> Array:
    """The u that minimises Σ ℓ(Au, y) + ½‖Pu‖², to rounding, starting from zero or from `u`."""
    u = np.zeros(A.shape[1]) if u is None else u
    penalty = P.T @ P
    for count in range(_MOST_STEPS):
        report(count / (count + 5))
        z = A @ u
        slopes = loss.derivative(z, y)
        curvatures = loss.curvature(z, y)
        gradient = A.T @ slopes + penalty @ u
        if norm(gradient) <= _ROUNDING * (norm(slopes) + norm(curvatures * z) + norm(P @ u)):
            return u
        step = newton_step((A.T * curvatures) @ A + penalty, gradient)
        move = step * _step_length(_slope_along(loss, z, A @ step, y, P @ u, P @ step))
        if norm(move) <= _ROUNDING * norm(u):
            return u + move
        u = u + move
    raise InputError(f"The optimum of {loss.noun} was not found. Try fewer terms, or some ridge.")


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
    short, long, length = 0.0, np.inf, 1.0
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
