"""A document, fitted: everything the views draw.

`quick_result` is what fits in one frame. On large data it leaves out whatever needs another pass
over the rows; `full_result` adds that, and the last digits of the weights.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lfd_gui.document.data.points import current, split, training_sample
from lfd_gui.document.document import Document
from lfd_gui.model.errors import InputError
from lfd_gui.model.fitting import Fit, LinearFit, fit_sample, mean_error
from lfd_gui.model.objective import Hypothesis
from lfd_gui.model.settings import Batch, Descent, Iterative, Pocket
from lfd_gui.model.solvers.perceptron import misclassified
from lfd_gui.model.solvers.recording import Resume
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.solvers.schedule import batch_size, step_limit
from lfd_gui.model.support.arrays import Array

_FRAME_CELLS = 120_000  # features that one frame has time to compute
_FRAME_LOCAL_POINTS = 300


class Confusion(NamedTuple):
    true_positive: int
    false_negative: int
    false_positive: int
    true_negative: int


class Scores(NamedTuple):
    """None where a figure has no meaning, or is left for the full result."""

    e_in: float | None = None
    e_out: float | None = None
    r2: Array | None = None
    confusion_in: Confusion | None = None
    confusion_out: Confusion | None = None


@dataclass(frozen=True, eq=False)
class Result:
    """With no `fit`, `error` says why. `scores` are those of the optimum, or of the local fit."""

    document: Document
    fit: Fit | None = None
    error: InputError | None = None
    optimum: Hypothesis | None = None
    scores: Scores = Scores()
    run: Run | None = None
    full: bool = False

    @property
    def linear(self) -> LinearFit | None:
        return self.fit if isinstance(self.fit, LinearFit) else None

    def at(self, record: int) -> Hypothesis | None:
        """h at one record of the run."""
        if not (self.linear and self.run):
            return None
        return self.linear.objective.hypothesis(self.run.path[min(record, len(self.run) - 1)])


def fit_document(document: Document, resume: Resume | None = None) -> Fit:
    return fit_sample(training_sample(document), document.settings, resume=resume)


def quick_result(document: Document, resume: Resume | None = None) -> Result:
    try:
        fit = fit_document(document, resume)
        if not isinstance(fit, LinearFit):
            return Result(document, fit, scores=scores(document, fit, None, quick=True))
        optimum, run = fit.objective.optimum, fit.run if _run_is_quick(fit) else None
        return Result(document, fit, None, optimum, scores(document, fit, optimum, True), run)
    except InputError as error:
        return Result(document, error=error, full=True)


def full_result(result: Result) -> Result:
    document, fit = result.document, result.fit
    if result.full or fit is None:
        return result
    try:
        optimum = result.linear.objective.exact_optimum if result.linear else None
        return Result(document, fit, None, optimum, scores(document, fit, optimum), fit.run, True)
    except InputError as error:
        return Result(document, error=error, full=True)


def scores(document: Document, fit: Fit, h: Hypothesis | None, quick: bool = False) -> Scores:
    """The errors of `h`, or with None of the fit's own answer. `quick` skips the slow ones."""
    linear, classes = fit if isinstance(fit, LinearFit) else None, document.settings.classes
    h = h or (linear.hypothesis if linear else None)
    parts = split(document.data)
    if linear:
        affordable = _FRAME_CELLS // linear.problem.size
    else:
        affordable = _FRAME_LOCAL_POINTS * (len(parts.train) <= _FRAME_LOCAL_POINTS)

    def measure(test: bool) -> tuple[float | None, Confusion | None]:
        count = len(parts.test if test else parts.train)
        if not count or (quick and count > affordable):
            return None, None
        points = current(document, test)
        signal = (h or fit.signal)(points.x)
        counts = _confusion(signal, points.y) if classes else None
        return mean_error(signal, points.y, classes), counts

    e_out, confusion_out = measure(test=True)
    if linear and h and not classes:
        return Scores(linear.training_error(h), e_out, linear.r2(h))
    e_in, confusion_in = measure(test=False)
    return Scores(e_in, e_out, None, confusion_in, confusion_out)


def _confusion(signal: Array, y: Array) -> Confusion:
    wrong, positive = misclassified(signal, y), y > 0
    missed, false_alarms = np.count_nonzero(wrong & positive), np.count_nonzero(wrong & ~positive)
    positives = np.count_nonzero(positive)
    counts = positives - missed, missed, false_alarms, len(y) - positives - false_alarms
    return Confusion(*map(int, counts))


def _run_is_quick(fit: LinearFit) -> bool:
    solver, m, weights = fit.settings.solver, fit.sample.rows, fit.problem.size * fit.sample.outputs
    if isinstance(solver, Batch):
        return step_limit(solver, m) * weights <= 400_000
    if isinstance(solver, Descent):
        # However few the steps, finding the stable rate reads every row.
        return max(m, step_limit(solver, m) * batch_size(solver, m)) * weights <= 160_000
    return isinstance(solver, Iterative) and (solver.steps or 0) <= 10_000 and m * weights <= 5_000


class ShownWeights(NamedTuple):
    optimum: Hypothesis | None
    step: Hypothesis | None = None
    pocket: Hypothesis | None = None

    @classmethod
    def of(cls, result: Result, record: int | None) -> "ShownWeights":
        """`record` is the player's, or None until it has started."""
        run = result.run
        if record is None or not run:
            return cls(result.optimum)
        record, pocket = min(record, len(run) - 1), None
        if isinstance(result.document.settings.solver, Pocket) and run.pocket is not None:
            pocket = result.at(int(run.pocket[record]))
        return cls(result.optimum, result.at(record), pocket)

    @property
    def meant(self) -> Hypothesis | None:
        """The one that classifies the points."""
        return self.pocket or self.step or self.optimum
