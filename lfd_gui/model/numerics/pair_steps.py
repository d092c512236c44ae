"""Descent on two weights as plain numbers, which Python steps far sooner than small arrays."""

from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from math import sqrt

import numpy as np

from lfd_gui.model.solvers.adam import MEMORY, NEVER_ZERO, Adam
from lfd_gui.model.solvers.run import Block
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Solver
from lfd_gui.model.support.arrays import Array

Slopes = Callable[[float, float], tuple[float, float]]
Steps = Iterator[tuple[float, ...]]  # θ, and then each of the solver's parts, as pairs

_BLOCK_STEPS = 512


def pair_blocks(
    slopes: Slopes, solver: Solver, theta: Array, schedule: Schedule
) -> Iterator[Block]:
    """The steps of batch descent, momentum or Adam, at a constant rate."""
    method = _adam if isinstance(solver, Adam) else _momentum
    steps = method(
        slopes, float(theta[0, 0]), float(theta[1, 0]), schedule.rate.alpha, solver.get("beta") or 0
    )
    number = schedule.first
    taken = [next(steps)]
    while True:
        taken = [taken[-1], *islice(steps, min(_BLOCK_STEPS, schedule.limit - number))]
        numbers = number + np.arange(len(taken))
        flat = np.fromiter(chain.from_iterable(taken), float)
        weights, *parts = flat.reshape(len(taken), -1, 2, 1).swapaxes(0, 1)
        named = dict(zip(solver.parts, parts, strict=False))
        no_rows = np.empty((len(taken), 0), np.intp)
        yield Block(numbers, weights.T, schedule.rate.at(numbers), no_rows, None, named)
        number = int(numbers[-1])


def _momentum(slopes: Slopes, u: float, v: float, alpha: float, beta: float) -> Steps:
    speed_u = speed_v = 0.0
    while True:
        by_u, by_v = slopes(u, v)
        coast_u = beta * speed_u
        coast_v = beta * speed_v
        push_u = -alpha * by_u
        push_v = -alpha * by_v
        yield u, v, by_u, by_v, coast_u, coast_v, push_u, push_v
        speed_u = coast_u + push_u
        speed_v = coast_v + push_v
        u, v = u + speed_u, v + speed_v


def _adam(slopes: Slopes, u: float, v: float, alpha: float, beta: float) -> Steps:
    sum_u = sum_v = square_u = square_v = 0.0
    for k in count(1):
        by_u, by_v = map(float, slopes(u, v))
        sum_u = beta * sum_u + (1 - beta) * by_u
        sum_v = beta * sum_v + (1 - beta) * by_v
        square_u = MEMORY * square_u + (1 - MEMORY) * (by_u * by_u)
        square_v = MEMORY * square_v + (1 - MEMORY) * (by_v * by_v)
        share = 1 - beta**k
        square_share = 1 - MEMORY**k
        mean_u = sum_u / share
        mean_v = sum_v / share
        spread_u = sqrt(square_u / square_share)
        spread_v = sqrt(square_v / square_share)
        move_u = -alpha * mean_u / (spread_u + NEVER_ZERO)
        move_v = -alpha * mean_v / (spread_v + NEVER_ZERO)
        yield u, v, by_u, by_v, mean_u, mean_v, spread_u, spread_v, move_u, move_v
        u, v = u + move_u, v + move_v
