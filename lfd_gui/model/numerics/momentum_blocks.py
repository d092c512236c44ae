"""Many steps of momentum on a quadratic at once, equal to the plain ones up to rounding.

Along an eigenvector of the Hessian, a step is a linear map of three numbers: the distance
travelled, the velocity, and the gradient where the block began. Squaring that map doubles the
number of steps that are known.
"""

from collections.abc import Iterator

import numpy as np

from lfd_gui.model.objective import DataObjective
from lfd_gui.model.solvers import Nesterov
from lfd_gui.model.solvers.run import Block
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Solver
from lfd_gui.model.support.arrays import Array

_FIRST_BLOCK = 511  # steps
_BLOCK_CELLS = 2**16


def momentum_blocks(
    J: DataObjective, solver: Solver, theta: Array, schedule: Schedule
) -> Iterator[Block]:
    """The steps of momentum or of Nesterov's method, at a constant rate."""
    alpha = schedule.rate.alpha
    beta = solver.get("beta")
    lead = beta if type(solver) is Nesterov else 0.0  # how far ahead the gradient is taken
    values, vectors = J.curvatures
    one_step = _step_maps(values, alpha, beta, lead)
    state = np.zeros((theta.shape[1], len(values), 3))
    step = schedule.first
    length = _FIRST_BLOCK
    while True:
        count = min(schedule.limit - step, length, 1 + _BLOCK_CELLS // theta.size)
        state[:, :, 2] = J.gradient(theta).T @ vectors
        distance, velocity, slope = np.moveaxis(_repeated(one_step, state, count), 2, 0)
        weights = theta.T[:, :, None] + vectors @ distance
        gradient = (vectors @ (slope + values[:, None] * (distance + lead * velocity))).T
        coast = beta * (vectors @ velocity).T
        parts = {"gradient": gradient, "coast": coast, "push": -alpha * gradient}
        steps = np.arange(step, step + count + 1)
        no_rows = np.empty((count + 1, 0), dtype=np.intp)
        yield Block(steps, weights, schedule.rate.at(steps), no_rows, None, parts)
        theta = weights[:, :, -1].T
        state[:, :, 1] = velocity[:, :, -1]
        step += count
        length *= 4


def _step_maps(values: Array, alpha: float, beta: float, lead: float) -> Array:
    """(p, 3, 3): one step along each eigenvector."""
    maps = np.zeros((len(values), 3, 3))
    maps[:, :2, 0] = -alpha * values[:, None]
    maps[:, :2, 1] = beta - alpha * lead * values[:, None]
    maps[:, :2, 2] = -alpha
    maps[:, 0, 0] += 1
    maps[:, 2, 2] = 1
    return maps


def _repeated(maps: Array, state: Array, count: int) -> Array:
    """The state (k, p, 3) and the `count` that follow it, along a last axis."""
    states = state[..., None]
    while states.shape[-1] <= count:
        states = np.concatenate([states, maps @ states], axis=-1)
        maps = maps @ maps
    return states[..., : count + 1]
