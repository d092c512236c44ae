"""Which rows and which rate each step of a descent uses."""

import numpy as np

from lfd_gui.model.objective import Objective
from lfd_gui.model.sample import BLOCK_CELLS, Sample
from lfd_gui.model.settings import Batch, Descent, MiniBatch, Stochastic
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.support.progress import chunks

DEFAULT_STEPS, LEAST_PASSES = 10_000, 5


def batch_size(solver: Descent, m: int) -> int:
    return m if isinstance(solver, Batch) else min(getattr(solver, "size", 1), m)


def step_limit(solver: Descent, m: int) -> int:
    steps_per_pass = -(-m // batch_size(solver, m))
    default = max(DEFAULT_STEPS, LEAST_PASSES * steps_per_pass)
    return default if solver.steps is None else solver.steps


class Rates:
    """αₖ = α/(1 + k/K) when the rate decays, and α when it does not."""

    def __init__(self, objective: Objective, sample: Sample, solver: Descent) -> None:
        m, batch = sample.rows, isinstance(solver, Batch)
        self.stable = objective.stable_alpha if batch else _stable_lms_rate(objective, sample)
        self.alpha = self.stable / 2 if solver.alpha is None else float(solver.alpha)
        self._halved_at = np.inf
        if solver.decay or (solver.alpha is None and not batch):
            # αₖ → 2/μk, for the shallowest curvature μ, is the fastest decay that still arrives.
            mu = 2 / objective.stable_alpha / objective.condition
            mu /= 1 if batch else 2 * objective.c * m
            latest = max(DEFAULT_STEPS, m)
            self._halved_at = max(10, 2 / max(self.alpha * mu, 2 / latest))

    def at(self, steps: Indices) -> Array:
        if self._halved_at == np.inf:
            return np.full(len(steps), self.alpha)
        return self.alpha / (1 + steps / self._halved_at)


def _stable_lms_rate(objective: Objective, sample: Sample) -> float:
    """Below 2/max‖φ‖², no single step can overshoot."""
    longest = 0.0
    for rows in chunks(sample.rows, BLOCK_CELLS // objective.problem.size):
        X = objective.design(sample.x[rows])
        longest = max(longest, float(np.einsum("ij,ij->i", X, X).max()))
    return 2 / (longest + float(objective.penalty.max()) / sample.rows or 1.0)


class Batches:
    """The rows of each step, pass after pass. The last batch of a pass may be short."""

    def __init__(self, solver: Stochastic | MiniBatch, m: int, seed: int, skip: int) -> None:
        self._m, self._size = m, batch_size(solver, m)
        self.per_pass = -(-m // self._size)
        self._random = np.random.default_rng(seed) if solver.shuffle else None
        self._in_order = np.arange(self.per_pass * self._size)
        self._in_order[m:] = -1
        self._waiting = self._passes(1)[skip:]

    def peek(self, count: int) -> Indices:
        """The next `count` batches, (count, size), padded with −1."""
        if (short := count - len(self._waiting)) > 0:
            self._waiting = np.vstack([self._waiting, self._passes(-(-short // self.per_pass))])
        return self._waiting[:count]

    def advance(self, count: int) -> None:
        self._waiting = self._waiting[count:]

    def _passes(self, count: int) -> Indices:
        order = np.broadcast_to(self._in_order, (count, len(self._in_order)))
        if self._random:
            order = order.copy()
            order[:, : self._m] = self._random.permuted(order[:, : self._m], axis=1)
        return order.reshape(-1, self._size)
