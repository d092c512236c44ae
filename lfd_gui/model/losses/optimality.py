"""The test that an optimum must pass: the slopes of the points and of the penalty balance.

That is Xᵀℓ′ + PᵀPθ + λ₁·sign(θ) = 0, where a corner may take any slope between those on its two
sides. A gradient that is merely small proves nothing when terms differ in size or nearly repeat.
So the test is whether changing each slope by a millionth of itself could make it exactly 0.
"""

from collections.abc import Iterable

import numpy as np

from lfd_gui.model.least_squares import inverse_root
from lfd_gui.model.losses.system import Minimum, Pointwise, System
from lfd_gui.model.support.arrays import Array

_TOLERANCE = 1e-6
_BLUR = 1e-13  # of the terms that add up to a signal
_WORST_BLUR = 1e-4  # of the largest signal
_ROUNDING = 4e-15


@np.errstate(over="ignore", invalid="ignore")
def is_optimal(loss: Pointwise, system: System, found: Minimum) -> bool:
    X, y = system.X, system.y
    z = X @ found.theta
    terms = np.abs(X) @ np.abs(found.theta)
    # Terms that cancel so heavily that they blur the signal excuse nothing.
    blur = np.minimum(
        _BLUR * (terms + np.median(terms, axis=0)), _WORST_BLUR * np.abs(z).max(axis=0)
    )
    blur += _ROUNDING * np.median(np.abs(y[y != 0]) if y.any() else 1.0)
    low = loss.derivative(z - blur, y)
    high = loss.derivative(z + blur, y)
    slopes = (low + high) / 2 if found.slopes is None else np.clip(found.slopes, low, high)
    room = np.minimum(slopes - low, high - slopes) + _TOLERANCE * np.abs(slopes)
    outputs = zip(found.theta.T, slopes.T, room.T, strict=True)
    return bool(np.isfinite(room).all()) and all(_balances(system, *each) for each in outputs)


def first_optimal(loss: Pointwise, system: System, candidates: Iterable[Minimum]) -> Minimum | None:
    """The first that passes the test, of some for one output."""
    column = system._replace(y=system.y[:, None])
    return next(
        (c for c in candidates if is_optimal(loss, column, Minimum.side_by_side([c]))), None
    )


def _balances(system: System, theta: Array, slopes: Array, room: Array) -> bool:
    """Whether the gradient is 0 once each slope has moved, by no more than its `room`."""
    X, _, P, lasso = system
    ridge_slopes = P @ theta
    ridge_room = _TOLERANCE * np.abs(ridge_slopes) + _BLUR * np.abs(P) @ np.abs(theta)
    gradient = X.T @ slopes + P.T @ ridge_slopes + lasso * np.sign(theta)
    rounding = _ROUNDING * (np.abs(slopes) @ np.abs(X) + np.abs(ridge_slopes) @ np.abs(P))
    weight_room = _TOLERANCE * lasso + rounding
    reach = np.vstack([room[:, None] * X, ridge_room[:, None] * P, np.diag(weight_room)])
    if (cornered := (theta == 0) & (lasso > 0)).any():
        # A weight in its corner takes up what slope it can, once the others are in balance.
        left = gradient - reach.T @ _shares(reach[:, ~cornered], gradient[~cornered])
        taken = np.where(cornered, np.clip(left, -lasso, lasso), 0.0)
        gradient = gradient - taken
        reach[-len(theta) :] += np.diag(cornered * (lasso - np.abs(taken)))
    return bool(np.abs(_shares(reach, gradient)).max(initial=0.0) <= 1)


def _shares(reach: Array, gradient: Array) -> Array:
    """The least shares of each row's `reach` that add up to the gradient."""
    root = inverse_root(reach)[0]
    return reach @ (root @ (root.T @ gradient))


def condition_at(loss: Pointwise, system: System, theta: Array) -> float:
    """How many times an optimum θ magnifies rounding. A point that costs nothing has no part."""
    z = system.X @ theta
    curvatures = loss.curvature(z, system.y).max(axis=1)
    slopes = np.abs(loss.derivative(z * (1 - 1e-9), system.y)).max(axis=1)  # a corner counts
    weights = curvatures + slopes / (slopes.max() or 1.0) * (curvatures.max() or 1.0)
    weights = weights if weights.any() else np.ones(len(z))
    kept = theta.any(axis=1) | (system.lasso == 0)
    rows = np.vstack([np.sqrt(weights)[:, None] * system.X, system.P])
    return inverse_root(rows[:, kept])[1]
