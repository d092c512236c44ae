"""The minimum of a smooth convex loss, by Newton's method with a search along each step."""

from collections.abc import Callable

import numpy as np

from lfd_gui.model.least_squares import inverse_root, triangular
from lfd_gui.model.losses import lasso
from lfd_gui.model.losses.system import Minimum, Pointwise, System
from lfd_gui.model.support.arrays import Array, norm
from lfd_gui.model.support.progress import report

Escape = Callable[[Array, Array], bool]  # from the signals and a step's change in them

_MOST_TRIALS = 2200  # enough doublings or halvings to cross the whole range of float64
_SETTLED = 1e-8  # of a typical residual: an error that this last step will square
_NOISE = 1e-3  # of the same: steps below this that no longer shrink are rounding
_ROUNDING = 4e-15
_FLATTEST = 1e-9  # of the mean curvature: what a point is given where its loss is straight
_LEAST_GAIN = 1e-10  # of the steepest curvature
_SPENT = 1e-8  # of the same: a point this far down its tail decides nothing
_DEPENDENT = 1e11


@np.errstate(over="ignore", invalid="ignore")  # a trial may overshoot by any amount
def newton(
    loss: Pointwise, system: System, theta: Array, escapes: Escape | None = None, steps: int = 1000
) -> Minimum | None:
    """The minimum for one output, setting out from θ; None if so many `steps` do not settle.

    Where the cost can fall for ever, `escapes` says when a step shows that it does.
    """
    X, y, P, _ = system
    sizes = np.abs(X)
    last_move = np.inf
    for count in range(steps):
        report(count / (count + 5))
        z = X @ theta
        slopes = loss.derivative(z, y)
        curvatures = loss.curvature(z, y)
        gradient = X.T @ slopes + P.T @ (P @ theta)
        if system.lasso.any():
            step = _lasso_step(system, theta, gradient, curvatures)
        elif (np.abs(gradient) <= _ROUNDING * (np.abs(slopes) @ sizes)).all():
            return Minimum(theta)
        else:
            root = inverse_root(np.vstack([np.sqrt(curvatures)[:, None] * X, P]))[0]
            step = -root @ (root.T @ gradient)
        change = X @ step
        if escapes and escapes(z, change):
            return Minimum(theta, exists=False)
        residual = np.abs(slopes).sum() / curvatures.sum() if curvatures.any() else 0.0
        move = float(np.max(np.abs(change) - _ROUNDING * (sizes @ np.abs(theta))))
        if move <= _SETTLED * residual:
            return Minimum(theta + step)
        length = step_length(_slope_along(loss, system, theta, step))
        after = theta + length * step
        if np.array_equal(after, theta) or last_move <= move <= _NOISE * residual:
            return Minimum(theta)
        theta = after
        last_move = move
    return None


def runs_away(loss: Pointwise, system: System, steepest: float, z: Array, change: Array) -> bool:
    """Whether a step's `change` in the signals z shows that an exponential tail falls for ever.

    The step then gains next to nothing, yet moves some signal by 1 or so. One far point does that
    too on its way down the tail, but there the other points still decide every weight.
    """
    curvatures = loss.curvature(z, system.y)
    if curvatures @ change**2 > _LEAST_GAIN * steepest or np.abs(change).max() < 0.5:
        return False
    deciding = np.vstack([system.X[curvatures > _SPENT * steepest], system.P])
    free = system.lasso == 0
    return inverse_root(deciding[:, free])[1] > _DEPENDENT


def _lasso_step(system: System, theta: Array, gradient: Array, curvatures: Array) -> Array:
    """Replace the loss by the quadratic that matches it, and solve that lasso."""
    straight = _FLATTEST * (curvatures.mean() or 1.0)
    weights = np.sqrt(np.where(curvatures > 0, curvatures, straight))
    R = triangular(np.vstack([weights[:, None] * system.X, system.P]))
    return lasso.solve(R, R @ theta, system.lasso, theta, gradient) - theta


def _slope_along(
    loss: Pointwise, system: System, theta: Array, step: Array
) -> Callable[[float], float]:
    """The slope of the cost on reaching t times a step, in units that keep it from underflow."""
    X, y, P, lasso = system
    z = X @ theta
    change = X @ step
    unit = step / (norm(np.append(change, P @ step)) or 1.0)
    direction = X @ unit

    def slope(t: float) -> float:
        reached = theta + t * step
        signs = np.where(reached == 0, np.sign(step if t == 0 else -step), np.sign(reached))
        from_data = loss.derivative(z + t * change, y) @ direction
        return float(from_data + (P.T @ (P @ reached) + lasso * signs) @ unit)

    return slope


def step_length(slope: Callable[[float], float]) -> float:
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
