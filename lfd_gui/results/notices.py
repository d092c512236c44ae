"""The sentence that explains a result, and the one edit that would help."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from lfd_gui.document.computing import on_undefined, on_unpredicted
from lfd_gui.document.data import Data
from lfd_gui.document.document import Document
from lfd_gui.document.edits import Edit, with_settings, with_solver
from lfd_gui.document.labels import class_names
from lfd_gui.document.points import split
from lfd_gui.model.catalogue.courses import COURSES, Course, standardising_for
from lfd_gui.model.data.notes import listed, quoted
from lfd_gui.model.data.tasks import MANY_CLASSES, TWO_CLASSES
from lfd_gui.model.errors import MAX_STEPS
from lfd_gui.model.features.scaling import STANDARDISING
from lfd_gui.model.inference import caveats
from lfd_gui.model.inference.likelihood import on_dispersion
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.perceptron import Pocket
from lfd_gui.model.solvers.procedure import Procedure
from lfd_gui.model.solvers.run import Corrections, Run
from lfd_gui.model.support.arrays import norm
from lfd_gui.model.support.number_text import number
from lfd_gui.model.typed_surface import SurfaceObjective, ending
from lfd_gui.results.result import Result
from lfd_gui.results.wording import counted

Remedy = tuple[str, Edit]  # a button's text, and what it does

_AS_GOOD_AS_THERE = 1e-4  # of the optimum's size: no plot shows a gap so small
_NARROW_VALLEY = 500  # a condition number at which batch descent needs thousands of steps


@dataclass(frozen=True)
class Notice:
    text: str
    level: Literal["info", "warning", "error"] = "info"
    remedy: Remedy | None = None
    other_remedy: Remedy | None = None

    @property
    def remedies(self) -> tuple[Remedy | None, Remedy | None]:
        return self.remedy, self.other_remedy


def notices(result: Result) -> list[Notice]:
    """Most pressing first."""
    if not (result.surface or result.document.rows):
        return []  # a fresh start
    if result.error:
        return [Notice(str(result.error), "error")]
    if result.surface and result.run:
        return [] if result.run.cut_short else [_surface_notice(result.surface, result.run)]
    fit = result.linear
    found: list[Notice] = []
    parts = split(result.document.data)
    train = parts.train
    found += [Notice(sentence, "warning") for sentence in parts.unseen]
    unpredicted = on_unpredicted(result.document.data, fit.settings) if fit else []
    found += [Notice(sentence, "warning") for sentence in unpredicted]
    if parts.dropped and not result.document.dragged:
        found += [Notice(sentence, "warning") for sentence in on_undefined(result.document.data)]
    if result.document.settings.task == TWO_CLASSES and train.y.min() == train.y.max():
        found.append(Notice("Every point is in one class, so there is no boundary.", "warning"))
    elif result.document.settings.task.kind == MANY_CLASSES and not train.y.any(axis=0).all():
        found.append(Notice(_on_empty_classes(result.document.data), "warning"))
    elif result.fit and (margins := result.fit.margins):
        if sentence := result.fit.why_no_optimum:
            soften = f"Use C = {number(margins.C)}", partial(with_solver, C=margins.C)
            found.append(Notice(sentence, "warning", soften))
        level: Literal["info", "warning"] = "info" if margins.squared_length else "warning"
        found += [Notice(remark, level) for remark in result.fit.remarks]
    elif result.fit and not fit and (sentence := result.fit.why_no_optimum):
        found.append(Notice(sentence, "warning"))
    elif fit and (sentence := fit.why_no_optimum):
        remedy = "Use ridge", partial(with_settings, ridge=0.1)
        found.append(
            Notice(sentence, "warning", None if "ridge" in fit.settings.ignored else remedy)
        )
    elif fit:
        found += [Notice(remark, "warning") for remark in fit.remarks]
    if fit and (sentence := caveats.on_rank(fit)):
        ridge = partial(with_settings, ridge=0.001)
        found.append(Notice(sentence, "warning", ("Use ridge", ridge)))
    if result.local and (result.local.sample.summary.variance == 0).all():
        found.append(Notice("With one value of x, every local line is level.", "warning"))
    if fit and result.run and not result.run.cut_short:
        outcome = run_notice(fit, result.run)
        found.insert(0 if result.run.status == "diverged" else len(found), outcome)
    if fit:
        sentences = [caveats.on_digits(fit), caveats.on_cancellation(fit)]
        sentences.append(on_dispersion(fit) if result.full else None)
        found += [Notice(sentence, "warning") for sentence in sentences if sentence]
    return sorted(found, key=lambda notice: notice.level == "info")


def _on_empty_classes(data: Data) -> str:
    filled = split(data).train.y.any(axis=0)
    empty = [
        quoted(name)
        for name, has in zip(class_names(data), np.atleast_1d(filled), strict=True)
        if not has
    ]
    noun, pronoun = ("class", "it") if len(empty) == 1 else ("classes", "they")
    return (
        f"No training row is in {noun} {listed(empty)}, so {pronoun} cannot be learned. Add some."
    )


def dropped_rows(count: int) -> str:
    rows = counted(count, "row is", "rows are")
    return f"{rows} left out for a missing value in a column in use."


def run_notice(fit: LinearFit, run: Run) -> Notice:
    solver = fit.settings.solver
    steps = int(run.steps[-1])
    if isinstance(run, Corrections):
        return _perceptron_notice(solver, run, steps)
    gap = run.distance or 0.0
    distance = f"{number(100 * gap, 3)}%" if _AS_GOOD_AS_THERE < gap < 10 else number(gap, 2)
    away = f"{distance} from the optimum"
    taken = counted(steps, "step")
    safe = float(f"{run.automatic_alpha:.2g}")
    use_safe = (
        (f"Use α = {number(safe)}", partial(with_solver, alpha=safe))
        if solver.has("alpha")
        else None
    )
    if run.status == "converged":
        return Notice(f"Converged in {taken}, {away}.")
    if run.status == "diverged":
        text = f"Diverged at step {steps:,}"
        if run.rates[0] >= run.stable_alpha:
            limit = f"{solver.limit_name} = {number(run.stable_alpha)}"
            text += f": α = {number(run.rates[0])} is past the limit {limit}"
        if course := _course_where_stable(fit, run):
            text += f", but is stable with the {course.cost_title} cost of {course.title}"
            use_cost = f"Use {course.cost_title}", partial(with_settings, cost=course.cost)
            return Notice(f"{text}.", "error", use_safe, use_cost)
        return Notice(f"{text}.", "error", use_safe)
    if run.distance is None:
        size = norm(fit.scaling.to_original(run.path[-1]))
        return Notice(f"After {taken} ‖θ‖ is {number(size)}, and it would go on growing.")
    if run.status == "stalled" and solver.get("pass_epsilon") and not solver.get("epsilon"):
        passes = counted(steps // run.steps_per_pass, "pass", "passes")
        text = f"Stalled after {passes}: the last moved θ less than ε, yet θ is {away}."
        return Notice(text, "warning", ("Turn ε off", partial(with_solver, pass_epsilon=None)))
    if run.status == "stalled" and solver.get("epsilon") is None:
        return Notice(f"Stalled at step {steps:,}, with θ {away}.", "warning")
    if run.status == "stalled":
        text = f"Stalled at step {steps:,}: no weight moved by ε, yet θ is {away}."
        return Notice(text, "warning", ("Turn ε off", partial(with_solver, epsilon=None)))
    if not steps:
        return Notice(f"No step was taken: θ is {away}.")
    ended = f"After {taken} θ is {away}"
    if gap <= _AS_GOOD_AS_THERE:
        return Notice(f"{ended}.")
    condition = fit.curvature.condition
    if solver.batch_size(fit.sample.rows) < fit.sample.rows and gap < 0.05:
        return Notice(f"{ended}: steps on part of the data keep it moving about.")
    # Another loss may be far less steep where the run goes than its limit allows for.
    bounces = fit.settings.loss.gaussian or (np.diff(run.costs[len(run) // 2 :]) > 0).any()
    if bounces and run.rates[0] > 0.9 * run.stable_alpha:
        return Notice(f"{ended}: α is so large that it overshoots.", "warning", use_safe)
    if condition > _NARROW_VALLEY:
        text = f"{ended}: it crawls along a narrow valley (condition number {number(condition)})."
        if fit.settings.scale not in STANDARDISING:
            return Notice(text, "warning", ("Standardise", _standardise))
        return Notice(f"{text} Fewer terms or a larger λ would widen it.", "warning")
    if solver.has("alpha") and run.rates[0] < run.automatic_alpha / 10:
        return Notice(f"{ended}: it crawls, as α is far below its limit.", "warning", use_safe)
    more = min(MAX_STEPS, 10 * max(1, solver.step_limit(fit.sample.rows)))
    return Notice(f"{ended}.", "warning", ("Run longer", partial(with_solver, steps=more)))


def _surface_notice(J: SurfaceObjective, run: Run) -> Notice:
    if run.status != "diverged":
        return Notice(ending(J, run), "info" if run.steps[-1] else "warning")
    if run.rates[0] > run.automatic_alpha and run.costs[-1] > run.costs[0]:
        return Notice(ending(J, run), "error", ("Automatic α", partial(with_solver, alpha=None)))
    return Notice(ending(J, run), "error")


def _course_where_stable(fit: LinearFit, run: Run) -> Course | None:
    """A course under whose cost a typed α that is too large here would not be."""
    settings = fit.settings
    m = fit.sample.rows
    if settings.solver.samples_rows or run.rates[0] < run.stable_alpha:
        return None
    for course in reversed(COURSES.values()):
        factor = settings.but(cost=course.cost).factor(m)
        if run.rates[0] * factor < run.stable_alpha * settings.factor(m):
            return course
    return None


def _standardise(document: Document) -> Document:
    """An α chosen for unscaled columns means nothing for scaled ones."""
    scaled = with_settings(document, scale=standardising_for(document.settings))
    return with_solver(scaled, alpha=None) if scaled.settings.solver.has("alpha") else scaled


def _perceptron_notice(solver: Procedure, run: Corrections, steps: int) -> Notice:
    updates = counted(steps, "update")
    if run.status == "converged":
        return Notice(f"Separated after {updates}: no point is misclassified.")
    verdict = {
        False: "The classes cannot be separated with these terms",
        True: "The classes can be separated, but not this soon",
        None: "No separating boundary was found",
    }[run.separable]
    text = f"{verdict}: the run ended after {updates}."
    if run.separable:
        more = partial(with_solver, steps=min(MAX_STEPS, 10 * max(1, steps)))
        return Notice(text, "warning", ("Run longer", more))
    if run.pocket is None:
        pocket = partial(with_settings, solver=Pocket(start=solver.get("start")))
        return Notice(text, "warning", ("Use the pocket", pocket))
    return Notice(f"{text} The pocket holds its best weights.")
