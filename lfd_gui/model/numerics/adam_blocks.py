"""Adam's steps on a quadratic of a few weights, equal to the plain ones up to rounding.

Its steps are not linear, so they cannot be composed. But on so few numbers Python's own floats
take a fifth of the time of numpy's calls.
"""

from collections.abc import Iterator
from math import sqrt
from operator import mul

import numpy as np

from lfd_gui.model.objective import DataObjective
from lfd_gui.model.solvers.adam import MEMORY, NEVER_ZERO
from lfd_gui.model.solvers.run import Block
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.support.arrays import Array

_BLOCK = 256  # steps


def adam_blocks(J: DataObjective, beta: float, theta: Array, schedule: Schedule) -> Iterator[Block]:
    """Adam's steps on a quadratic J, a block at a time.

    For one output. Within a block, the gradient is its first one plus H times the distance.
    """
    H = J.hessian(theta)[0].tolist()
    v = [0.0] * len(theta)
    u = [0.0] * len(theta)
    step = schedule.first
    while True:
        steps = np.arange(step, min(schedule.limit, step + _BLOCK) + 1)
        rates = schedule.rate.at(steps)
        rows = list(enumerate(zip(J.gradient(theta)[:, 0].tolist(), H, strict=True)))
        distance = [0.0] * len(theta)
        figures: list[float] = []
        for k, alpha in enumerate(rates.tolist(), start=step - schedule.first + 1):
            v_share, u_share = 1 - beta**k, 1 - MEMORY**k
            before = distance[:], v[:], u[:]
            for j, (first_gradient, row) in rows:
                gradient = first_gradient + sum(map(mul, row, before[0]))
                v[j] = beta * v[j] + (1 - beta) * gradient
                u[j] = MEMORY * u[j] + (1 - MEMORY) * gradient * gradient
                mean = v[j] / v_share
                spread = sqrt(u[j] / u_share)
                move = -alpha * mean / (spread + NEVER_ZERO)
                figures += distance[j], gradient, mean, spread, move
                distance[j] += move
        _, v, u = before  # the next block takes the last step again
        distances, *parts = np.reshape(figures, (len(steps), -1, 1, 5)).transpose(3, 0, 1, 2)
        path = theta + distances
        named = dict(zip(("gradient", "mean", "spread", "move"), parts, strict=True))
        yield Block(steps, path.T, rates, np.empty((len(steps), 0), dtype=np.intp), None, named)
        theta = path[-1]
        step = int(steps[-1])
