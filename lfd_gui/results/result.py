"""A document, fitted: everything the views draw.

`quick_result` is what fits in one frame. On large data it leaves out whatever needs another pass
over the rows; `full_result` adds that, and the last digits of the weights.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Literal, NamedTuple

import numpy as np

from lfd_gui.document.computing import with_row_named
from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.keeping import entrants
from lfd_gui.document.points import current, training_sample
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.step_parts import StepAt
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.fitting import fit_sample, linear_fit, with_numerics
from lfd_gui.model.methods import plain_fit
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.local import LocalFit
from lfd_gui.model.methods.stepped_fit import DescentFit, Resume
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.procedure import Direct
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.studies.effort import run_in_a_frame
from lfd_gui.model.support.arrays import Array, lazy
from lfd_gui.model.support.progress import chunks
from lfd_gui.model.typed_surface import SurfaceObjective, descend, objective_for
from lfd_gui.results.cache import Cache
from lfd_gui.results.comparison import Clock, Comparison, compare
from lfd_gui.results.scoring import Scores, scores

HIDDEN = "The answer is hidden. Press H to show it."
_SURFACE_STEPS = 500  # unless the user sets them
_FEW_WEIGHTS = 30  # with which setting a run up takes no time


@dataclass(frozen=True, eq=False)
class Result:
    """A document with its fit and its figures: what the views draw.

    With no `fit`, `error` says why.
    A `hidden` result has neither optimum nor scores, and its runs are not to be drawn ahead.
    """

    document: Document
    fit: Fit | None = None
    error: InputError | None = None
    optimum: Hypothesis | None = None
    measured: Scores | None = None
    found_run: Run | None = None
    full: bool = False
    comparison: Comparison = field(default_factory=Comparison)
    surface: SurfaceObjective | None = None  # what was descended, if it is typed; there is no fit
    hidden: bool = False
    later_run: Callable[[], Run | None] | None = None  # put off until a view reads it

    @property
    def run(self) -> Run | None:
        return self.later_run() if self.later_run else self.found_run

    @lazy
    def scores(self) -> Scores:
        """Those of the answer. Local regression's take a fit for each point, so they wait."""
        if self.hidden or not self.fit:
            return Scores()
        return self.measured or scores(self.document, self.fit, self.optimum, quick=True)

    @lazy
    def without_answer(self) -> "Result":
        return replace(self, optimum=None, hidden=True)

    def refuse_if_hidden(self) -> None:
        """For what has nothing to show but the answer."""
        if self.hidden:
            raise InputError(HIDDEN)

    @property
    def answer(self) -> Callable[[Array], Array]:
        """The optimum, or the local fit."""
        self.refuse_if_hidden()
        assert self.fit is not None
        return self.optimum or self.fit.h

    @property
    def linear(self) -> LinearFit | None:
        return self.fit if isinstance(self.fit, LinearFit) else None

    @property
    def local(self) -> LocalFit | None:
        return self.fit if isinstance(self.fit, LocalFit) else None

    def step_at(self, record: int) -> StepAt:
        J = self.linear.problem.objective if self.linear else self.surface
        assert J and self.run
        return StepAt(self.document.settings.solver, J, self.run, record)

    def clock(self, in_passes: bool | None) -> Clock | None:
        """The time by which the present run and the kept ones play."""
        if not self.run:
            return None
        return Clock(self.run, [run for _, run in self.comparison.drawn], in_passes)


def fit_document(document: Document) -> Fit:
    return fit_sample(training_sample(document), document.settings)


def _on_same_cost(fit: LinearFit, settings: Settings) -> LinearFit | None:
    """Another descent, if it is down the same J: they share all that is known of that."""
    settings = settings.effective
    m = fit.sample.rows
    descents = isinstance(fit, DescentFit) and settings.solver.descends
    alike = descents and fit.settings.solver.step_limit(m) == settings.solver.step_limit(m)
    if alike and changed(settings, solver=Direct()) == changed(fit.settings, solver=Direct()):
        return type(fit)(fit.sample, settings, fit.problem)
    return None


def quick_result(
    document: Document,
    resume: Resume | None = None,
    earlier: Result | None = None,
    cache: Cache | None = None,
    on_show: int = 0,
    canvas_first: bool = False,
) -> Result:
    """Kept runs are taken over from an `earlier` result, if its points are the same.

    A run that must be cut short is taken past the step `on_show`, if that is within reach.
    With `canvas_first`, a lone and quick descent is put off, as the canvas does not draw it.
    """
    if document.surface:
        return _on_surface(document, _SURFACE_STEPS)
    try:
        sample = cache.training_sample(document) if cache else training_sample(document)
        fit = _refit(document, sample, resume, earlier)
        if not isinstance(fit, LinearFit):
            measured = scores(document, fit, None, quick=True) if fit.expansion else None
            return Result(document, fit, measured=measured)
        optimum = fit.solution
        found = scores(document, fit, optimum, quick=True)
        result = Result(document, fit, None, optimum, found)
        if canvas_first and _can_put_off_run(document, fit):
            return replace(result, later_run=lru_cache(partial(_run_or_nothing, fit)))
        return _compared(replace(result, found_run=_quick_run(fit, on_show)), earlier, on_show)
    except InputError as error:
        return Result(document, error=with_row_named(error, document), full=True)


def _refit(
    document: Document, sample: Sample, resume: Resume | None, earlier: Result | None
) -> Fit:
    """The fit, with what an earlier one can spare it.

    A change to the descent alone, as in a drag of α or of the start, leaves J as it was. A dragged
    point moves the optimum but little. Once it is let go, the search starts afresh.
    """
    settings = document.settings
    before = earlier.linear if earlier else None
    same_points = before and before.sample is sample and not resume
    if before and same_points and (shared := _on_same_cost(before, settings)):
        return shared
    last = earlier.document if earlier and document.dragged else None
    follows = last and (last.data, last.settings) == (document.data, settings)
    has_start = before.has_optimum if before else True
    last_frame = earlier.fit if earlier and follows and has_start else None
    fit = with_numerics(plain_fit(sample, settings), last_frame=last_frame)
    if isinstance(fit, DescentFit):
        fit.resume = resume
    return fit


def full_result(result: Result) -> Result:
    document = result.document
    fit = result.fit
    if result.surface and not result.full:
        return _on_surface(document, None)
    if result.full or fit is None:
        return result
    try:
        exact = with_numerics(fit, last_digits=True)
        optimum = exact.solution if isinstance(exact, LinearFit) else None
        found = scores(document, exact, optimum)
        return _compared(Result(document, fit, None, optimum, found, fit.run, True), result)
    except InputError as error:
        return Result(document, error=error, full=True)


def _on_surface(document: Document, budget: int | None) -> Result:
    """Every run down a typed surface, each of at most `budget` steps."""
    assert document.surface
    formula = document.surface.formula

    def run_of(settings: Settings) -> Run:
        solver = settings.solver
        if solver.get("steps") is None:
            solver = changed(solver, steps=_SURFACE_STEPS)
        return descend(objective_for(formula, solver), solver, budget)

    J = objective_for(formula, document.settings.solver)
    try:
        run = run_of(document.settings)
    except InputError as error:
        return Result(document, error=error, full=True, surface=J)
    comparison = compare(document, run_of)
    full = comparison.whole and not run.cut_short
    return Result(document, found_run=run, full=full, comparison=comparison, surface=J)


def _compared(result: Result, earlier: Result | None, on_show: int = 0) -> Result:
    """The result with its kept runs, each as far as the result itself is worked out."""
    fit = result.linear
    if not fit or fit.why_no_steps:
        return result
    known: dict[Settings, Run] = {}
    if earlier and earlier.linear and earlier.linear.sample is fit.sample:
        known = earlier.comparison.known()
        if (run := earlier.found_run) and not (run.cut_short or _is_resumed(earlier.linear)):
            known[earlier.document.settings] = run

    def run_of(settings: Settings) -> Run | None:
        if settings in known:
            return known[settings]
        other = _on_same_cost(fit, settings) or linear_fit(fit.sample, settings)
        return other.run if result.full else _quick_run(other, on_show)

    return replace(result, comparison=compare(result.document, run_of))


def _is_resumed(fit: Fit) -> bool:
    return isinstance(fit, DescentFit) and fit.resume is not None


def _quick_run(fit: LinearFit, on_show: int) -> Run | None:
    return None if fit.why_no_steps else run_in_a_frame(fit, on_show)


def _can_put_off_run(document: Document, fit: LinearFit) -> bool:
    is_quick = isinstance(fit, DescentFit) and fit.features.size <= _FEW_WEIGHTS
    return is_quick and not entrants(document)


def _run_or_nothing(fit: LinearFit) -> Run | None:
    try:
        return run_in_a_frame(fit)
    except InputError:  # the full result will say why
        return None


def step_on_show(result: Result, record: int | None) -> int | None:
    """The step to pin when the player is at `record`; None stands for the model's own answer."""
    run = result.run
    if run is None or record is None:
        return None
    record = min(record, len(run) - 1)
    if record == len(run) - 1 and run.status == "converged":
        return None
    return int(run.steps[record])


class Weights(NamedTuple):
    """One set of weights that the user can be shown. `record` is its place in the run."""

    kind: Literal["optimum", "step", "pocket"]
    record: int | None
    h: Hypothesis


class ShownWeights(NamedTuple):
    """The weights on show at one place in a run. This decides which of them are meant."""

    each: tuple[Weights, ...]  # the one that is meant comes first

    @classmethod
    def of(cls, result: Result, record: int | None) -> "ShownWeights":
        """The weights to show at the player's `record`, which is None until it has started."""
        fit = result.linear
        found = []
        if fit and record is not None and (run := result.run):
            record = min(record, len(run) - 1)
            if run.pocket is not None:
                best = run.reported(record)
                found.append(Weights("pocket", best, fit.with_weights(run.path[best])))
            found.append(Weights("step", record, fit.with_weights(run.path[record])))
        if result.optimum:
            found.append(Weights("optimum", None, result.optimum))
        return cls(tuple(found))

    @property
    def meant(self) -> Hypothesis | None:
        """The h of the equation, which is also the one that classifies the points."""
        return self.each[0].h if self.each else None

    @property
    def step(self) -> Hypothesis | None:
        return self._of_kind("step")

    @property
    def pocket(self) -> Hypothesis | None:
        return self._of_kind("pocket")

    def _of_kind(self, kind: str) -> Hypothesis | None:
        return next((weights.h for weights in self.each if weights.kind == kind), None)


def errors_on_test_data(result: Result) -> Array | None:
    """The fraction of test points misclassified at each record of the run."""
    test = current(result.document, RowSet.TEST)
    if not (result.linear and result.run and len(test)):
        return None
    path = result.run.path
    wrong = np.zeros(len(result.run))
    for rows in chunks(len(test), 1 + 500_000 // path[:, 0].size):
        with np.errstate(over="ignore", invalid="ignore"):
            signal = (path.T.mT @ result.linear.scaled_terms(test.x[rows]).T).transpose(1, 2, 0)
            wrong += result.document.settings.task.errors(signal, test.y[rows]).sum(axis=(1, 2))
    return wrong / len(test)
