"""The record of an iterative solver: a path of weights that a player can index."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, NamedTuple

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.support.number_text import number

Status = Literal["converged", "stalled", "diverged", "step-limit", "no-optimum"]

ROWS_SHOWN = 32  # of a batch
_MOST_DENSE_STEPS = 2**14
_MOST_DENSE_CELLS = 2**20
_MOST_PRICED_ROWS = 10**8


class Step:
    """The weights θᵏ, and what the solver is about to do to them.

    `rows` are those that it will use. `cost` replaces J, for a method that minimises something
    else. The `parts` are (p, k), and named as in the solver's own `parts`.
    """

    __slots__ = ("cost", "parts", "rows", "theta")

    def __init__(
        self, theta: Array, rows: Indices | None = None, cost: float | None = None, **parts: Array
    ) -> None:
        self.theta = theta
        self.rows = rows
        self.cost = cost
        self.parts = parts


class Block(NamedTuple):
    """Evenly spaced steps of a run. It begins with the step that the block before ended on."""

    steps: Indices  # (n,)
    weights: Array  # (k, p, n), the layout in which they are quickest to check
    rates: Array  # (n,)
    rows: Indices  # (n, size) padded with −1
    costs: Array | None = None  # (n,) if they are not J
    parts: Mapping[str, Array] = {}  # each (n, p, k)


@dataclass(frozen=True, eq=False, kw_only=True)
class Run:
    """Record i holds θᵏ for k = steps[i]. Long runs keep only some steps; see `recorded`."""

    rows_label: ClassVar[str] = "in use"

    steps: Indices  # (n,)
    path: Array  # (n, p, k) scaled weights
    costs: Array  # (n,) J
    rows: Indices  # (n, ≤ 32) the rows that the next update uses, padded with −1
    rates: Array  # (n,) the α of the next update
    parts: Mapping[str, Array] = field(default_factory=dict)  # of the next update, each (n, p, k)
    status: Status
    cut_short: bool = False  # whether a frame's budget ended it, and not the solver's own limit
    steps_per_pass: int = 1
    pass_start: int = 0  # a step at which a pass over the data began
    distance: float | None = None  # from the last weights to an optimum, relative to its size
    stable_alpha: float = float("inf")
    automatic_alpha: float = 1.0
    pocket: Indices | None = None  # (n,) the best record so far, for a solver that keeps it
    meets_undefined: bool = False  # whether it ended for want of a J at its next step

    def __len__(self) -> int:
        return len(self.steps)

    def reported(self, record: int = -1) -> int:
        """The record whose weights the solver would report, were it stopped at this one."""
        record = min(record, len(self) - 1) % len(self)
        return record if self.pocket is None else int(self.pocket[record])

    def after(self, record: int) -> Array | None:
        """The weights one step on from a record, if those were kept."""
        follows = record + 1 < len(self) and self.steps[record + 1] == self.steps[record] + 1
        return self.path[record + 1] if follows else None

    def rows_used(self, record: int, m: int) -> Indices:
        used: Indices = self.rows[record][self.rows[record] >= 0]
        if not len(used) or used.max() >= m:
            raise InputError(
                "This step used a point that is no longer there. Press Home to restart."
            )
        return used

    @property
    def figures(self) -> dict[str, Array]:
        """What a table of the run holds for each record, beside the weights."""
        return {"cost": self.costs, "alpha": self.rates}

    @property
    def shortfall(self) -> str | None:
        """A sentence on why its answer is not the optimum. The pocket is meant to run out."""
        step = f"step {self.steps[-1]:,}"
        if self.status == "diverged":
            return f"The run diverged at {step}, so its weights and predictions mean nothing."
        if self.status == "converged" or self.pocket is not None:
            return None
        share = number(self.distance, 2)
        away = f", with θ {share} of its size from the optimum" if self.distance else ""
        return f"The run had not converged when it ended at {step}{away}."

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
            parts={n: np.concatenate([earlier.parts[n][:count], v]) for n, v in self.parts.items()},
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Corrections(Run):
    """A run whose costs are the fractions of the points misclassified."""

    rows_label = "being corrected"

    separable: bool | None  # None if that could not be decided

    @property
    def figures(self) -> dict[str, Array]:
        return {"misclassified": self.costs}


def dense_steps(weights: int, priced_rows: int = 1) -> int:
    """How many early steps are all kept: fewer with many weights, or with a dear cost."""
    affordable = min(_MOST_DENSE_CELLS // weights, _MOST_PRICED_ROWS // priced_rows)
    return max(64, min(_MOST_DENSE_STEPS, affordable))


def recorded(first: int, count: int, dense: int) -> Indices:
    """Which of `count` steps from step `first` to keep, as offsets.

    The `dense` early steps are all kept, then every 4th, 8th, … as the step number doubles, so
    memory grows only with the logarithm of a run's length.
    """
    kept = []
    low = 0
    high = dense
    stride = 1
    while low < first + count:
        begin = -(-max(low, first) // stride) * stride
        kept.append(np.arange(begin, max(begin, min(high, first + count)), stride))
        low = high
        high = 2 * high
        stride = max(4, 2 * stride)
    return np.concatenate(kept) - first
