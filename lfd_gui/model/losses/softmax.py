"""The softmax of K signals, and Newton's method on all the classes' weights at once.

Signals, probabilities and labels are (K, m) here, since numpy sums quickly over long rows.
Adding the same to every class's weights changes no probability, so they are kept summing to 0.
"""

from collections.abc import Callable

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.least_squares import inverse_root
from lfd_gui.model.losses import lasso
from lfd_gui.model.losses.newton import step_length
from lfd_gui.model.losses.system import Minimum, System
from lfd_gui.model.support.arrays import Array, Mask
from lfd_gui.model.support.progress import chunks, report

SURE_MARGIN = np.log(99)  # at which σ is 99%
ABSENT_SIGNAL = -30.0  # stands in for the −∞ of a class with no rows

_MOST_IN_HESSIAN = 500  # weights; past that, a step is found by conjugate gradients
_MOST_UNDER_LASSO = 1_000
_BLOCK_CELLS = 65_536  # stays in the processor's cache
_MOST_STEPS = 200
_PATIENCE = 80  # steps; rounding can hide that they gain nothing, on the way to no optimum
_MOST_DIRECTIONS = 250  # of conjugate gradients, in one step
_SETTLED = 1e-7  # a change in the signals that this last step will square
_NOISE = 1e-4  # changes below this that no longer shrink are rounding
_LEAST_GAIN = 1e-10
_SPENT = 1e-8  # a probability this small decides nothing
_FLAT = 1e-13  # of the greatest curvature


def probabilities(z: Array) -> Array:
    p = np.array(z, order="C")
    p -= p.max(axis=0)
    np.exp(p, out=p)
    p /= p.sum(axis=0)
    return p


def surprises(z: Array) -> Array:
    """−ln p, which keeps its digits where p is near 1."""
    below = np.array(z, order="C")
    below -= below.max(axis=0)
    is_top = below == 0
    rest = np.where(is_top, 0.0, np.exp(below)).sum(axis=0) + (is_top.sum(axis=0) - 1)
    return np.asarray(np.log1p(rest) - below)


def slopes(p: Array, y: Array) -> Array:
    """p − y, with the true class's taken from the others, which have the digits."""
    others = p - p * y
    return np.asarray(others - y * others.sum(axis=0))


def hessian(system: System, p: Array, free: Mask) -> Array:
    """(Kp, Kp), class by class. It is given curvature along the `free` weights' sums too."""
    X = system.X
    count, size = len(p), X.shape[1]
    products = np.zeros((count * size, count * size))
    for rows in chunks(len(X), max(256, _BLOCK_CELLS // len(products))):
        weighted = (p[:, None, rows] * np.ascontiguousarray(X[rows].T)).reshape(len(products), -1)
        products += weighted @ weighted.T
    H = -products.reshape(count, size, count, size)
    own = np.arange(count)
    H[own, :, own] = 0
    H[own, :, own] = system.P.T @ system.P - H.sum(axis=2)  # as 1 − pₖ is the sum of the others
    H += (H[own, :, own].mean(axis=0) * np.outer(free, free) / count)[:, None]
    return H.reshape(products.shape)


def search(system: System) -> Minimum | None:
    X, y = system.X, system.y
    if system.has_free_weight and not (present := y.any(axis=0)).all():
        return _with_absent_classes(system, np.asarray(present))
    theta = np.zeros((X.shape[1], y.shape[1]))
    if system.lasso.any() and theta.size > _MOST_UNDER_LASSO:
        raise InputError(
            f"Softmax takes a lasso on at most {_MOST_UNDER_LASSO:,} weights. "
            "Use ridge, or one against all."
        )
    return newton(system, theta)


@np.errstate(over="ignore", invalid="ignore")  # a trial may overshoot by any amount
def newton(system: System, theta: Array, steps: int = _MOST_STEPS) -> Minimum | None:
    """The minimum, setting out from θ (p, K); None if so many `steps` do not settle."""
    X, P = system.X, system.P
    y = np.ascontiguousarray(system.y.T)
    may_escape = not (len(P) or system.lasso.any())
    z = theta.T @ X.T
    p = probabilities(z)
    last_move = np.inf
    for count in range(steps):
        report(count / (count + 5))
        if may_escape and (least := _least_margin(z, y)) > 1:
            return Minimum(theta * SURE_MARGIN / least, exists=False)
        gradient = (slopes(p, y) @ X).T + P.T @ (P @ theta)
        step = _step(system, theta, p, gradient)
        change = step.T @ X.T
        move = float(np.abs(change).max())
        if not np.isfinite(move):
            return None
        if move <= _SETTLED or last_move <= move <= _NOISE:
            return Minimum(theta + step)
        gains_nothing = -np.vdot(gradient, step) < _LEAST_GAIN or count > _PATIENCE
        if may_escape and gains_nothing and move > 0.25 and _is_undecided(system, p):
            return Minimum(theta, exists=False)
        length = 1.0
        if move > 0.25:  # a shorter step stays where the quadratic matches the loss
            length = step_length(_slope_along(system, theta, step, y, z, change))
        if not length:
            return Minimum(theta)
        theta = theta + length * step
        z += length * change
        p = probabilities(z)
        last_move = move
    return None


def _with_absent_classes(system: System, present: Mask) -> Minimum | None:
    X, y, P, _ = system
    theta = np.zeros((X.shape[1], len(present)))
    if present.sum() > 1:
        if not (found := search(system._replace(y=y[:, present]))):
            return None
        theta[:, present] = found.theta
    ones = np.append(np.ones(len(X)), np.zeros(len(P)))
    theta[:, ~present] = ABSENT_SIGNAL * np.linalg.lstsq(np.vstack([X, P]), ones)[0][:, None]
    return Minimum(theta, exists=False)


def _least_margin(z: Array, y: Array) -> float:
    return float(((z * y).sum(axis=0) - np.where(y > 0, -np.inf, z).max(axis=0)).min())


def _step(system: System, theta: Array, p: Array, gradient: Array) -> Array:
    """To the bottom of the quadratic that matches the loss."""
    has_corners = system.lasso.any()
    if theta.size > _MOST_IN_HESSIAN and not has_corners:
        return _step_without_hessian(system, p, gradient)
    free = (system.lasso == 0) & ~system.P.any(axis=0) if has_corners else system.lasso == 0
    H, sizes = _balanced(hessian(system, p, free))
    slope = gradient.T.ravel()
    if has_corners:
        R = np.linalg.cholesky(H + 1e-9 * np.eye(len(H))).T * sizes
        start = theta.T.ravel()
        step = lasso.solve(R, R @ start, np.tile(system.lasso, len(p)), start, slope) - start
    else:
        step = np.linalg.solve(H + 1e-15 * len(H) * np.eye(len(H)), -slope / sizes) / sizes
    moves = step.reshape(len(p), -1)
    return np.asarray(moves - free * moves.mean(axis=0)).T


def _step_without_hessian(system: System, p: Array, gradient: Array) -> Array:
    """Conjugate gradients, which only multiply by it. The classes' mean block guides them."""
    X, _, P, _ = system
    root = inverse_root(np.vstack([np.sqrt((p * (1 - p)).mean(axis=0))[:, None] * X, P]))[0]
    guide = root @ root.T
    ridge = P.T @ P
    step = np.zeros_like(gradient)
    left = gradient.mean(axis=1, keepdims=True) - gradient
    direction = guide @ left
    size = np.vdot(left, direction)
    enough = size * np.clip(size**0.5, 1e-4, 0.03)
    for count in range(_MOST_DIRECTIONS):
        report(count / _MOST_DIRECTIONS)
        pulls = p * (direction.T @ X.T)
        bent = ((pulls - p * pulls.sum(axis=0)) @ X).T + ridge @ direction
        if size <= enough or not (curvature := np.vdot(direction, bent)) > 0:
            break
        step += size / curvature * direction
        left -= size / curvature * bent
        guided = guide @ left
        last_size, size = size, np.vdot(left, guided)
        direction = guided + size / last_size * direction
    return np.asarray(step - step.mean(axis=1, keepdims=True))


def _is_undecided(system: System, p: Array) -> bool:
    """Whether the points that still cost anything leave some direction free.

    One far point also moves on down its tail, but there the others decide every weight.
    """
    if len(p) * len(system.lasso) > _MOST_IN_HESSIAN:
        return True
    H = hessian(system, np.where(p > _SPENT, p, 0.0), system.lasso == 0)
    curvatures = np.linalg.eigvalsh(_balanced(H)[0])
    return bool(curvatures[0] <= _FLAT * curvatures[-1])


def _balanced(H: Array) -> tuple[Array, Array]:
    """H with a diagonal of ones, and the sizes of the weights that make it so."""
    sizes = np.sqrt(np.where(H.diagonal() > 0, H.diagonal(), 1.0))
    return H / sizes / sizes[:, None], sizes


def _slope_along(
    system: System, theta: Array, step: Array, y: Array, z: Array, change: Array
) -> Callable[[float], float]:
    """The slope of the cost on reaching t times a step."""
    P = system.P

    def slope(t: float) -> float:
        reached = theta + t * step
        signs = np.where(reached == 0, np.sign(step if t == 0 else -step), np.sign(reached))
        from_penalty = P.T @ (P @ reached) + system.lasso[:, None] * signs
        from_data = np.vdot(slopes(probabilities(z + t * change), y), change)
        return float(from_data + np.vdot(from_penalty, step))

    return slope
