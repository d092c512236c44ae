"""Stochastic and mini-batch descent, whose steps look at only a few rows."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from lfd_gui.model.errors import MAX_ROWS, InputError
from lfd_gui.model.objective import DataObjective, Objective
from lfd_gui.model.parameters import Param
from lfd_gui.model.solvers.curvature import Curvature
from lfd_gui.model.solvers.run import Run, Step
from lfd_gui.model.solvers.schedule import Batches, Rate, Schedule
from lfd_gui.model.solvers.solver import Descent
from lfd_gui.model.solvers.taken_apart import GradientStep, Landing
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
    limit_name = "2/max‖φ‖²"
    rule = r"\theta \leftarrow \theta - \alpha \, \ell'(z_i, y_i) \, \varphi(x_i)"

    shuffle: Annotated[bool, _SHUFFLE] = False

    def iterate(self, J: Objective, theta: Array, schedule: Schedule) -> Iterator[Step]:
        for alpha, rows in zip(schedule.rates(), schedule.batches, strict=False):
            yield Step(theta, rows)
            theta = J.shrink(theta - alpha * J.gradient(theta, rows), alpha, stochastic=True)

    def taken_apart(self, J: Objective, run: Run, record: int) -> GradientStep:
        """From its rows or, if the run has kept only some of them, read back from the path."""
        assert isinstance(J, DataObjective)
        theta = run.path[record]
        after = run.after(record)
        alpha = float(run.rates[record])
        rows = run.rows_used(record, J.rows)
        shrink = J.penalty.gradient(theta) / J.rows
        if self.batch_size(J.rows) <= run.rows.shape[1]:
            X, y = J.points(rows)
            mean = X.T @ J.loss.derivative(X @ theta, y) / len(rows)
        elif J.penalty.has_corners:  # a weight at 0 does not say how far it was moved to get there
            raise InputError("Under a lasso, only the steps of smaller batches can be shown.")
        elif after is None:
            raise InputError(
                "Batches this large are read back from the path, and the step after this one is "
                "not on it. Press ← or Home to go back."
            )
        else:
            mean = (theta - after) / alpha - shrink
        landing = Landing(theta - alpha * (mean + shrink), self.threshold(J, alpha))
        if (
            after is not None
            and abs(landing.after - after).max() > 1e-6 * np.abs([theta, after]).max()
        ):
            raise InputError(
                "This step was taken before the points changed. Press Home to restart."
            )
        return GradientStep(alpha, 1.0, mean, shrink, landing, rows)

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
