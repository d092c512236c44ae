"""What a lesson can know about the window, by name. None is a fact that does not apply."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

import numpy as np

from lfd_gui.document.data import Labels
from lfd_gui.document.points import split
from lfd_gui.lessons import schema
from lfd_gui.model.catalogue.words import FAMILIES, whole_vocabulary, words_of
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.inference.likelihood import log_likelihood, noise_deviation
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.margins import Margins
from lfd_gui.model.parameters import Param
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.run import Run, Status
from lfd_gui.model.support.arrays import Array, lazy
from lfd_gui.model.typed_surface import VARIABLES
from lfd_gui.results.digit_study import Drawing
from lfd_gui.results.own_line import Likelihood, OwnLine, of_line
from lfd_gui.results.result import Result, ShownWeights
from lfd_gui.results.scoring import Scores, scores

Value = float | int | str | None


@dataclass(frozen=True, eq=False)
class Situation:
    """What a lesson can see of the user's work.

    `record` is the player's, once it has started. `query` is local regression's, and
    `line` the one that the user drags by its handles.
    """

    result: Result
    view: schema.ViewWords
    record: int | None = None
    selected: int = 0
    query: Array | None = None
    drawing: Drawing | None = None
    line: OwnLine | None = None

    @property
    def settings(self) -> Settings:
        return self.result.document.settings

    @property
    def whole_run(self) -> Run | None:
        run = self.result.run
        return None if run and run.cut_short else run

    @lazy
    def h(self) -> Hypothesis | None:
        """The one in the window's equation: the optimum, or once playing, θᵏ or the pocket."""
        return ShownWeights.of(self.result, self.record).meant

    @lazy
    def scores(self) -> Scores:
        result = self.result
        if not result.fit or self.h is result.optimum:
            return result.scores
        return scores(result.document, result.fit, self.h, quick=True)


class Fact(NamedTuple):
    """Something that a lesson can ask about. With no `words` to choose from, it is a number."""

    read: Callable[[Situation], Any]
    words: tuple[str, ...] = ()


def _flag(read: Callable[[Situation], object]) -> Fact:
    return Fact(lambda s: "true" if read(s) else "false", ("true", "false"))


def _linear(read: Callable[[LinearFit, Hypothesis], Any]) -> Fact:
    return Fact(lambda s: read(s.result.linear, s.h) if s.result.linear and s.h else None)


def _margins(read: Callable[[Margins], float]) -> Fact:
    return Fact(lambda s: read(found) if s.result.fit and (found := s.result.fit.margins) else None)


def _setting(word: str, param: Param) -> Fact:
    """A parameter, under the word that sets it."""

    def read(s: Situation) -> Value:
        value: Value = words_of(s.settings).get(word)
        return str(value).lower() if isinstance(value, bool) else value

    return Fact(read, ("true", "false") if param.kind is bool else tuple(param.choices))


def _member(family: str) -> Fact:
    names = tuple(kind.name() for kind in FAMILIES[family])
    return Fact(lambda s: s.settings.members[family].name(), names)


def _weight(index: int) -> Fact:
    def read(fit: LinearFit, h: Hypothesis) -> Value:
        row = index - fit.features.first
        return float(h.theta[row, 0]) if 0 <= row < len(h.theta) else None

    return _linear(read)


def _descent(read: Callable[[Run], float]) -> Fact:
    def of_run(s: Situation) -> Value:
        return read(s.result.run) if s.result.run and s.settings.solver.has("alpha") else None

    return Fact(of_run)


def _own_line(read: Callable[[Likelihood], float]) -> Fact:
    def judged(s: Situation) -> Value:
        fit = s.result.linear
        return read(of_line(fit, s.result.document, s.line)) if fit and s.line else None

    return Fact(judged)


def _start(s: Situation) -> Value:
    start = s.settings.solver.get("start")
    return "placed" if isinstance(start, tuple) else start


def _step(s: Situation) -> Value:
    run = s.result.run
    return int(run.steps[min(s.record or 0, len(run) - 1)]) if run else None


def _called(s: Situation) -> Value:
    document = s.result.document
    verdict = s.drawing.verdict(document.data, s.h) if s.drawing and s.h and _labels(s) else None
    return verdict and ("positive" if verdict[1] > 0 else "negative")


def _labels(s: Situation) -> Labels | None:
    return s.result.document.way.roles.labels


def _points(s: Situation) -> Value:
    document = s.result.document
    return document.rows and len(split(document.data).train)


def _label(side: str) -> Fact:
    return Fact(lambda s: getattr(_labels(s), side, None))


FACTS: dict[str, Fact] = {
    **{
        word: _setting(word, p)
        for word, p in whole_vocabulary().items()
        if p.kind is not str or p.choices
    },
    "points": Fact(_points),
    "inputs": Fact(lambda s: len(s.result.document.way.roles.inputs or VARIABLES)),
    "positive": _label("positive"),
    "negative": _label("negative"),
    "loss": _member("loss"),
    "solver": _member("solver"),
    "start": Fact(_start, ("zero", "regression", "placed")),
    "alpha": _descent(lambda run: run.rates[0]),
    "alpha_limit": _descent(lambda run: run.stable_alpha),
    "weights": _linear(lambda fit, _: fit.features.size),
    "theta0": _weight(0),
    "theta1": _weight(1),
    "largest_weight": _linear(lambda _, h: np.abs(h.theta).max()),
    "zero_weights": _linear(lambda _, h: int(np.sum(h.scaled == 0))),
    "margin": _margins(lambda found: found.margin),
    "support_vectors": _margins(lambda found: len(found.support)),
    "e_in": Fact(lambda s: s.scores.e_in),
    "e_val": Fact(lambda s: s.scores.e_val),
    "e_out": Fact(lambda s: s.scores.e_out),
    "r2": Fact(lambda s: None if s.scores.r2 is None else s.scores.r2[0]),
    "j": _linear(lambda fit, h: fit.cost_of(h)),
    "condition": _linear(lambda fit, _: fit.curvature.condition),
    "sigma": _linear(lambda fit, h: noise_deviation(fit, h)[0]),
    "log_likelihood": _linear(lambda fit, h: log_likelihood(fit, h)[0]),
    "line_e_in": _own_line(lambda line: line.sigma**2),
    "line_log_likelihood": _own_line(lambda line: line.log_likelihood),
    "status": Fact(lambda s: s.whole_run.status if s.whole_run else None, get_args(Status)),
    "steps": Fact(lambda s: int(s.whole_run.steps[-1]) if s.whole_run else None),
    "runs": Fact(lambda s: bool(s.result.run) + len(s.result.comparison.others)),
    "step": Fact(_step),
    "finished": _flag(
        lambda s: s.whole_run and s.record is not None and s.record >= len(s.whole_run) - 1
    ),
    "selected": Fact(lambda s: s.selected),
    "query": Fact(lambda s: None if s.query is None else s.query[0]),
    "called": Fact(_called, ("positive", "negative")),
    "tab": Fact(lambda s: s.view.tab, get_args(schema.TabName)),
    "page": Fact(lambda s: s.view.page, get_args(schema.PageName)),
    "study": Fact(lambda s: s.view.study, get_args(schema.StudyName)),
    "sample": Fact(lambda s: s.view.sample),
    "plot": Fact(lambda s: s.view.plot, get_args(schema.PlotName)),
    "output": Fact(lambda s: s.view.output),
    "residuals": _flag(lambda s: s.view.residuals),
    "basis_functions": _flag(lambda s: s.view.basis_functions),
    "feature_space": _flag(lambda s: s.view.feature_space),
    "race": _flag(lambda s: s.view.race),
    "noise": _flag(lambda s: s.view.noise),
    "band": _flag(lambda s: s.view.band),
}


def value_of(name: str, situation: Situation) -> Value:
    with np.errstate(over="ignore", invalid="ignore"):  # diverged weights are facts too
        value: Value = FACTS[name].read(situation)
    return value
