"""Level curves: of the cost over two weights, and of h over two inputs."""

import numpy as np

from lfd_gui.model.objective import Objective
from lfd_gui.model.support.arrays import Array

_LEVELS, _SHRINK = 9, 0.68
_ANGLES = np.append(np.linspace(0, 2 * np.pi, 73), np.nan)


def cost_ellipses(objective: Objective, output: int, pair: list[int], corners: Array) -> Array:
    """Contours of J over two scaled weights, the others at their optimum: (2, n), NaN between.

    J is quadratic, so they are exact ellipses. The largest nearly reaches `corners` (2, c).
    """
    centre = objective.optimum.scaled[pair, output][:, None]
    _, sigma, Vt = np.linalg.svd(objective.stacked[0][:, pair], full_matrices=False)
    offsets = Vt @ (corners - centre)
    with np.errstate(all="ignore"):
        radii = np.hypot(*(sigma[:, None] * offsets)).max() * _SHRINK ** np.arange(0.5, _LEVELS)
        # Along a flat direction the ellipse has no end: stop it well out of sight.
        reach = np.minimum(radii / sigma[:, None], 300 * np.abs(offsets).max())
        around = reach[:, :, None] * np.array([np.cos(_ANGLES), np.sin(_ANGLES)])[:, None, :]
        points: Array = centre + Vt.T @ around.reshape(2, -1)
    return points


def cost_along(objective: Objective, output: int, term: int, values: Array) -> Array:
    """J as one scaled weight takes these values, the others at their optimum."""
    column = objective.stacked[0][:, term]
    with np.errstate(over="ignore"):
        squares = (values - objective.optimum.scaled[term, output]) ** 2
        costs: Array = objective.optimal_cost + objective.c * (column @ column) * squares
    return costs


def zero_crossings(values: Array, xs: Array, ys: Array) -> tuple[Array, Array]:
    """Where a grid (len(ys), len(xs)) crosses zero, as the two ends of one segment after another.

    Marching squares: each cell joins the points at which its edges change sign.
    """
    above = values > 0
    corners = [above[:-1, :-1], above[:-1, 1:], above[1:, 1:], above[1:, :-1]]
    mixed = (corners[0] != corners[1]) | (corners[1] != corners[2]) | (corners[2] != corners[3])
    rows, columns = (index[:, None] for index in mixed.nonzero())
    rows, columns = rows + np.array([0, 0, 1, 1, 0]), columns + np.array([0, 1, 1, 0, 0])
    around = values[rows, columns]
    crosses = np.diff(around > 0) & np.isfinite(around).all(axis=1, keepdims=True)
    start, end = around[:, :-1][crosses] / 2, around[:, 1:][crosses] / 2
    share = np.divide(start, start - end, out=np.zeros_like(start), where=start != end)
    x, y = (v[:, :-1][crosses] + share * np.diff(v)[crosses] for v in (xs[columns], ys[rows]))
    return x, y
