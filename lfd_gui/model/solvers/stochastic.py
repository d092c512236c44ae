"""Stochastic and mini-batch descent, whose steps look at only a few rows."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, cast

import numpy as np

from lfd_gui.model.errors import MAX_ROWS
from lfd_gui.model.parameters import Param
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Descent, Step
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array
from lfd_gui.model.support.progress import chunks

if TYPE_CHECKING:
    from lfd_gui.model.objective import DataObjective, Objective

_SHUFFLE = Param("Shuffle", "Visit the rows in a new seeded order on each pass", folded=True)
_SIZE = Param(
    "Batch",
    "Rows in each step of a mini-batch",
    subject="The batch size",
    word="batch_size",
    metavar="N",
    low=1,
    high=MAX_ROWS,
    slider=(1, 64),
)


class Sampling(Descent, frozen=True, kw_only=True):
    """θ ← θ − α ℓ′(zᵢ, yᵢ) φ(xᵢ), averaged over the rows of a step. It needs data to sample."""

    samples_rows = True
    follows_gradient = True
    soft_thresholds = True
    limit_name = "2/max‖φ‖²"
    rule = r"\theta \leftarrow \theta - \alpha \, \ell'(z_i, y_i) \, \varphi(x_i)"

    shuffle: Annotated[bool, _SHUFFLE] = False

    def iterate(self, J: "Objective", theta: Array, schedule: Schedule) -> Iterator[Step]:
        for alpha, rows in zip(schedule.rates(), schedule.batches, strict=False):
            yield Step(theta, rows)
            theta = J.shrink(theta - alpha * J.gradient(theta, rows), alpha, stochastic=True)

    def stable_alpha(self, J: "Objective") -> float:
        """Below 2/max‖φ‖², no single step can overshoot."""
        J = cast("DataObjective", J)
        longest = 0.0
        for rows in chunks(J.rows, BLOCK_CELLS // J.design.size):
            X = J.scaled_design(J.sample.x[rows])
            longest = max(longest, float(np.einsum("ij,ij->i", X, X).max()))
        return 2 / (J.steepest * longest + float(J.penalty.ridge.max()) / J.rows or 1.0)

    def shallowest_curvature(self, J: "Objective") -> float:
        return super().shallowest_curvature(J) / (cast("DataObjective", J).factor * J.rows)

    def decays(self, J: "Objective") -> bool:
        """Whether the rate falls as the run goes on.

        At a constant rate θ never settles, so the automatic one always decays.
        """
        return self.decay or self.alpha is None


class Stochastic(Sampling, frozen=True, kw_only=True, tag="sgd"):
    """One row a step. With the squared loss this is the LMS rule."""

    title = "Stochastic"
    noun = "stochastic descent"

    def batch_size(self, m: int) -> int:
        return 1


class MiniBatch(Sampling, frozen=True, kw_only=True):
    """The stochastic rule, averaged over `size` rows a step."""

    title = "Mini-batch"
    noun = "mini-batch descent"

    size: Annotated[int, _SIZE] = 8

    def batch_size(self, m: int) -> int:
        return min(self.size, m)
