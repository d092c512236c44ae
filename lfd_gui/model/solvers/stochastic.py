"""Stochastic and mini-batch descent, whose steps look at only a few rows."""

from collections.abc import Iterator
from typing import Annotated

from lfd_gui.model.errors import MAX_ROWS
from lfd_gui.model.objective import Objective
from lfd_gui.model.parameters import Param
from lfd_gui.model.solvers.curvature import Curvature
from lfd_gui.model.solvers.run import Step
from lfd_gui.model.solvers.schedule import Batches, Rate, Schedule
from lfd_gui.model.solvers.solver import Descent
from lfd_gui.model.support.arrays import Array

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
    limit_name = "2/max‖φ‖²"
    rule = r"\theta \leftarrow \theta - \alpha \, \ell'(z_i, y_i) \, \varphi(x_i)"

    shuffle: Annotated[bool, _SHUFFLE] = False

    def iterate(self, J: Objective, theta: Array, schedule: Schedule) -> Iterator[Step]:
        for alpha, rows in zip(schedule.rates(), schedule.batches, strict=False):
            yield Step(theta, rows)
            theta = J.shrink(theta - alpha * J.gradient(theta, rows), alpha, stochastic=True)

    def stable_alpha(self, curvature: Curvature) -> float:
        """Below 2/max‖φ‖², no single step can overshoot."""
        return 2 / curvature.of_a_row

    def rate(self, curvature: Curvature) -> Rate:
        """At a constant rate θ never settles, so the automatic one always decays."""
        rate = self._constant_rate(curvature)
        if not self.decay and self.alpha is not None:
            return rate
        of_the_mean = curvature.shallowest / (curvature.factor * curvature.rows)
        return rate.decaying(of_the_mean, curvature.rows)

    def batches(self, m: int, seed: int, skip: int) -> Batches:
        return Batches(m, self.batch_size(m), self.shuffle, seed, skip)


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
