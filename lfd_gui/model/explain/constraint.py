"""A penalty as a constraint on two weights, with the others at the solution.

The solution also has the least loss of all the weights whose penalty is no greater than its own.
So the edge of that region, a diamond for the lasso and a disc for ridge, touches a contour of the
loss there.
"""

import numpy as np

from lfd_gui.model.losses.penalties import Penalty
from lfd_gui.model.support.arrays import Array

_ANGLES = np.linspace(0, 2 * np.pi, 145)  # with one on each axis, where the corners are
_FAR = 1e3  # times the view: where a region with no end is cut off


def constraint_edge(penalty: Penalty, terms: list[int], solution: Array, view: Array) -> Array:
    """A closed curve (2, n) through the `solution` (2,). `view` (2,) is the size of each axis.

    Beside a free intercept the region is a strip.
    """
    pair = Penalty(penalty.ridge[terms], penalty.lasso[terms])
    free = (pair.ridge == 0) & (pair.lasso == 0)
    if free.any():
        half = np.where(free, np.abs(solution) + _FAR * view, np.abs(solution))
        return np.asarray(half[:, None] * [[1, -1, -1, 1, 1], [1, 1, -1, -1, 1]])
    budget = float(pair.value(solution))
    if not budget:
        return np.zeros((2, 1))
    rays = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
    # Along a ray the penalty is at² + bt, and this is the root of at² + bt = budget.
    a = pair.ridge @ rays**2 / 2
    b = pair.lasso @ np.abs(rays)
    return np.asarray(rays * 2 * budget / (b + np.sqrt(b**2 + 4 * a * budget)))
