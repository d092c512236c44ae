"""Which rate and which rows each step of a run uses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from lfd_gui.model.support.arrays import Array, Indices

DEFAULT_STEPS = 10_000
_BATCHES_AT_ONCE = 256


@dataclass(frozen=True)
class Rate:
    """αₖ = α/(1 + k/K), where K is the step by which it has halved."""

    alpha: float
    stable: float = np.inf  # the α past which the solver can diverge
    automatic: float = 1.0
    halved_at: float = np.inf

    def decaying(self, shallowest: float, m: int) -> "Rate":
        """αₖ → 2/μk, for the shallowest curvature μ, is the fastest decay that still arrives."""
        latest = max(DEFAULT_STEPS, m)
        return replace(self, halved_at=max(10, 2 / max(self.alpha * shallowest, 2 / latest)))

    def at(self, steps: Indices) -> Array:
        if self.halved_at == np.inf:
            return np.full(len(steps), self.alpha)
        return self.alpha / (1 + steps / self.halved_at)


class Batches:
    """The rows of each step, pass after pass. The last batch of a pass may be short."""

    def __init__(self, m: int, size: int, shuffle: bool, seed: int, skip: int) -> None:
        self.size = size
        self._m = m
        self._per_pass = -(-m // size)
        self._random = np.random.default_rng(seed) if shuffle else None
        self._in_order = np.arange(self._per_pass * size)
        self._in_order[m:] = -1
        self._waiting = self._passes(1)[skip:]

    def __iter__(self) -> Iterator[Indices]:
        while True:
            for rows in self.peek(_BATCHES_AT_ONCE):
                yield rows if rows[-1] >= 0 else rows[rows >= 0]
            self.advance(_BATCHES_AT_ONCE)

    def peek(self, count: int) -> Indices:
        """The next `count` batches, (count, size), padded with −1."""
        if (short := count - len(self._waiting)) > 0:
            self._waiting = np.vstack([self._waiting, self._passes(-(-short // self._per_pass))])
        return self._waiting[:count]

    def advance(self, count: int) -> None:
        self._waiting = self._waiting[count:]

    def _passes(self, count: int) -> Indices:
        order = np.broadcast_to(self._in_order, (count, len(self._in_order)))
        if self._random:
            order = order.copy()
            order[:, : self._m] = self._random.permuted(order[:, : self._m], axis=1)
        return order.reshape(-1, self.size)


@dataclass(frozen=True)
class Schedule:
    """A run from step `first` to step `limit` at the most, unless its `budget` ends it sooner."""

    rate: Rate
    first: int
    limit: int
    budget: int | None = None
    sampled: Batches | None = None
    steps_per_pass: int = 1
    pass_start: int = 0  # a step at which a pass over the data began

    @property
    def last(self) -> int:
        return self.limit if self.budget is None else min(self.limit, self.first + self.budget)

    def rates(self) -> Iterator[float]:
        """α for one step after another."""
        rate = self.rate
        return (rate.alpha / (1 + step / rate.halved_at) for step in count(self.first))

    @property
    def batches(self) -> Batches:
        """The rows for one step after another, of a solver that samples them."""
        assert self.sampled is not None
        return self.sampled
