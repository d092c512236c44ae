"""The record of an iterative solver: a path of weights that a player can index."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from lfd_gui.model.support.arrays import Array, Indices

Status = Literal["converged", "stalled", "diverged", "step-limit"]
_MOST_DENSE_STEPS, _MOST_DENSE_CELLS = 2**14, 2**20


@dataclass(frozen=True, eq=False, kw_only=True)
class Run:
    """Record i holds θᵏ for k = steps[i]. Long runs keep only some steps; see `recorded`."""

    steps: Indices  # (n,)
    path: Array  # (n, p, k) scaled weights
    costs: Array  # (n,) J, or for the perceptron the fraction misclassified
    rows: Indices  # (n, ≤ 32) the rows that the next update uses, padded with −1
    status: Status
    rates: Array  # (n,) the α of the next update
    steps_per_pass: int = 1
    pass_start: int = 0  # a step at which a pass over the data began
    distance: float = 0.0  # from the last weights to an optimum, relative to its size
    stable_alpha: float = float("inf")
    pocket: Indices | None = None  # (n,) the record with the fewest errors so far
    separable: bool | None = None

    def __len__(self) -> int:
        return len(self.steps)

    def following(self, earlier: "Run", count: int, path: Array) -> "Run":
        """This run after the first `count` records of another, whose weights are `path`."""
        rows = np.full((count, self.rows.shape[1]), -1)
        shared = min(rows.shape[1], earlier.rows.shape[1])
        rows[:, :shared] = earlier.rows[:count, :shared]
        return replace(
            self,
            steps=np.concatenate([earlier.steps[:count], self.steps]),
            path=np.concatenate([path, self.path]),
            costs=np.concatenate([earlier.costs[:count], self.costs]),
            rates=np.concatenate([earlier.rates[:count], self.rates]),
            rows=np.concatenate([rows, self.rows]),
        )


def recorded(first: int, count: int, weights: int) -> Indices:
    """Which of `count` steps from step `first` to keep, as offsets.

    Every early step is kept, then every 4th, 8th, … as the step number doubles, so memory grows
    only with the logarithm of a run's length.
    """
    dense = max(64, min(_MOST_DENSE_STEPS, _MOST_DENSE_CELLS // weights))
    kept, low, high, stride = [], 0, dense, 1
    while low < first + count:
        begin = -(-max(low, first) // stride) * stride
        kept.append(np.arange(begin, max(begin, min(high, first + count)), stride))
        low, high, stride = high, 2 * high, max(4, 2 * stride)
    return np.concatenate(kept) - first
