"""The perceptron learning algorithm, and the pocket that remembers its best weights."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, cast

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.methods.fit import Method
from lfd_gui.model.methods.linear_fit import MarginLoss
from lfd_gui.model.methods.separability import separable
from lfd_gui.model.methods.stepped_fit import SteppedFit
from lfd_gui.model.objective import DataObjective, Objective
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.procedure import Stepping
from lfd_gui.model.solvers.recording import in_blocks, take_steps
from lfd_gui.model.solvers.run import Block, Corrections, Run, Status, Step
from lfd_gui.model.solvers.schedule import Rate, Schedule
from lfd_gui.model.solvers.stopping import Rules
from lfd_gui.model.solvers.taken_apart import Correction
from lfd_gui.model.support.arrays import Array, Indices, Mask

PERCEPTRON_LOSS = MarginLoss(
    "perceptron",
    lambda margin: np.maximum(-margin, 0.0),
    "The perceptron charges only for mistakes, so any separating line will do.",
)
_MOST_CELLS = 50_000_000


class _NoMistakeLeft(Rules):
    def __init__(self, signed: Array) -> None:
        self._signed = signed

    def fired(self, block: Block, costs: Array) -> dict[Status, Mask]:
        return {"converged": costs == 0}

    def judged(self, run: Run) -> Run:
        verdict = run.status == "converged" or separable(self._signed)
        return Corrections(**vars(run), separable=verdict)


class _KeepingTheBest(_NoMistakeLeft):
    _least = np.inf

    def with_notable(self, kept: Indices, costs: Array) -> Indices:
        before = np.minimum.accumulate(np.append(self._least, costs[:-1]))
        self._least = before[-1]
        return np.union1d(kept, np.flatnonzero(costs < before))

    def judged(self, run: Run) -> Run:
        better = run.costs < np.minimum.accumulate(np.append(np.inf, run.costs[:-1]))
        pocket = np.maximum.accumulate(np.where(better, np.arange(len(run)), 0))
        return replace(super().judged(run), pocket=pocket)


class Correcting(Stepping, Method, frozen=True, kw_only=True):
    """Pick a misclassified point and set θ ← θ + yᵢφ(xᵢ), until none is left."""

    tasks = (TWO_CLASSES,)
    rule = r"\theta \leftarrow \theta + y_i \, \varphi(x_i)"
    default_steps: ClassVar[int]
    rules: ClassVar[type[_NoMistakeLeft]] = _NoMistakeLeft

    def iterate(self, signed: Array, theta: Array, seed: int) -> Iterator[Step]:
        """`signed` holds yᵢφ(xᵢ), so θ gets a point right when its product with θ is positive."""
        random = np.random.default_rng(seed)
        while len(wrong := (signed.dot(theta[:, 0]) <= 0).nonzero()[0]):
            pick = int(random.random() * len(wrong))
            yield Step(theta, rows=wrong[pick : pick + 1].copy(), cost=len(wrong) / len(signed))
            theta = theta + signed[wrong[pick], :, None]
        yield Step(theta, cost=0.0)

    def taken_apart(self, J: Objective, run: Run, record: int) -> Correction | None:
        assert isinstance(J, DataObjective)
        if record == len(run) - 1:
            return None
        theta = run.path[record]
        rows = run.rows_used(record, J.rows)
        phi, y = J.points(rows)
        after = theta + phi.T @ y
        return Correction(
            rows, y.item(), phi.T, after, ((phi @ theta).item(), (phi @ after).item())
        )

    def to_report(self, mistakes: Indices, fewest: Indices) -> Mask | slice:
        """Of many runs, those whose answer is now their newest weights."""
        return slice(None)

    def fit(self, sample: Sample, settings: Settings) -> "PerceptronFit":
        fit = PerceptronFit(sample, settings)
        if sample.rows * fit.encoding.size > _MOST_CELLS:
            raise InputError(f"The perceptron takes at most {_MOST_CELLS:,} features.")
        return fit

    def step_limit(self, m: int) -> int:
        return self.default_steps if self.steps is None else self.steps

    def ignores(self) -> dict[str, str]:
        ignored = {"cost": f"on {self.noun}, which counts errors"}
        if self.start != "regression":
            reason = f"on {self.noun} unless it starts from regression"
            ignored |= dict.fromkeys(("ridge", "lasso", "penalize_intercept"), reason)
        return ignored


class Perceptron(Correcting, frozen=True, kw_only=True):
    """Correct one misclassified point a step, and report the last weights."""

    title = "Perceptron"
    noun = "the perceptron"
    default_steps = 10_000


class Pocket(Correcting, frozen=True, kw_only=True):
    """The perceptron's steps, reporting the weights that made the fewest errors."""

    title = "Pocket"
    noun = "the pocket"
    unfinished = ""  # it is meant to run out of steps
    default_steps = 1_000
    rules = _KeepingTheBest

    def to_report(self, mistakes: Indices, fewest: Indices) -> Mask:
        return mistakes < fewest


class PerceptronFit(SteppedFit):
    """Its `solution` is regression on the labels, to start from and to compare with."""

    optimum_name = "regression"
    solution_remark = "This θ is regression’s, not the perceptron’s."
    why_not_descended = "This is the cost of regression, which the perceptron does not descend."
    margin_loss = PERCEPTRON_LOSS

    def run_within(self, budget: int | None) -> Run:
        method = cast(Correcting, self.settings.solver)
        sample = self.sample
        signed = np.asfortranarray(self.scaled_terms(sample.x) * sample.y)
        schedule = Schedule(Rate(1.0), 0, method.step_limit(sample.rows), budget)
        steps = method.iterate(signed, self.start, self.settings.seed)
        return take_steps(in_blocks(steps, schedule, signed.size), schedule, method.rules(signed))
