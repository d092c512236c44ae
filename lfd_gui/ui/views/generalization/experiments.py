"""Homework experiments: the mean errors and updates over many trials, and their histograms."""

import numpy as np

from lfd_gui.document.document import Document
from lfd_gui.model.data.tasks import CURVE, TWO_CLASSES, Task
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.experiments import Outcome
from lfd_gui.model.studies.histogram import histogram
from lfd_gui.model.studies.targets import Target
from lfd_gui.results.wording import E_IN, E_OUT, contest_caption, model_title
from lfd_gui.ui.plot import Area, Axis, Plot, Rule
from lfd_gui.ui.plot.viewport import padded
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.views.generalization.trials import CAPTIONS, TrialStudy
from lfd_gui.ui.widgets.controls import Chooser
from lfd_gui.ui.widgets.texts import describe
from lfd_gui.ui.widgets.wrapping_box import WrappingBox

_COLOURS: dict[str, Role] = {
    "steps": "step",
    "passes": "step",
    "e_out": "test",
    "e_in": "data",
    "support_vectors": "rival",
    "loss_out": "test",
}
_TYPED_AT_FIRST = {CURVE: "x^3 - x", TWO_CLASSES: "sign(x2 - x1^3)"}
_GAP = 0.06  # of a bin, on each side of its bar


class Experiments(TrialStudy):
    title = "Experiment"
    redraw = True
    may_skip_descent = False

    def __init__(self, store: Store) -> None:
        self.plot = Plot(store, "experiment-plot", "How many trials gave each value")
        super().__init__(store, "experiment", [self.plot], points=100)
        chooser = Chooser(
            "experiment-histogram", "The figure to draw", {"e_out": CAPTIONS["e_out"]}
        )
        self._figure = self.form.add("Plot", chooser)
        self._figure.chosen.connect(self.changed)

    def add_own_controls(self) -> None:
        tip = "An expression in x, or in x1 and x2. For classes, its sign(…)."
        self._formula = self.form.add("f", describe(WrappingBox(""), "experiment-formula", tip))
        self._formula.editingFinished.connect(self._type_target)
        self._typed = dict(_TYPED_AT_FIRST)
        tip = "A pinned model, to meet the same samples. It wins a trial with the lower test error."
        self._rival = self.form.add("Against", Chooser("experiment-against", tip))
        self._rival.chosen.connect(self.changed)

    def targets(self, task: Task) -> dict[Target, str]:
        return super().targets(task) | {"typed": "Typed"}

    def choose_target(self, settings: Settings) -> Target:
        chosen = super().choose_target(settings)
        typed = self._typed.get(settings.task, "")
        self.form.reveal(self._formula, chosen == "typed")
        if not self._formula.hasFocus():
            self._formula.setText(typed)
        return typed if chosen == "typed" else chosen

    def choose_rival(self, document: Document) -> Settings | None:
        pins = {str(pin.slot): pin.settings for pin in document.pins if pin.step is None}
        before = self._rival.value
        self._rival.offer({"none": "Nothing"} | {n: model_title(s) for n, s in pins.items()})
        self._rival.show_value(before)
        self.form.reveal(self._rival, bool(pins))
        return pins.get(self._rival.value)

    def _type_target(self) -> None:
        self._typed[self.store.document.settings.task] = self._formula.text()
        self.changed.emit()

    def draw(self, answer: Outcome) -> None:
        chosen = self._figure.value
        shown = answer.worth_showing()
        self._figure.offer({name: CAPTIONS.get(name, name) for name in _COLOURS if name in shown})
        self._figure.show_value(chosen)
        self._draw_histogram(answer, self._figure.value)
        weights = [(f"mean {name}", *estimate) for name, estimate in answer.weights.items()]
        self.tabulate(answer, list(shown), *_of_rival(answer), *weights)

    def _draw_histogram(self, outcome: Outcome, name: str) -> None:
        experiment = outcome.experiment
        grains = {
            "steps": 1.0,
            "support_vectors": 1.0,
            "e_in": (experiment.settings.task != CURVE) / experiment.points,
        }
        edges, counts, beyond = histogram(outcome.per_trial[name], grains.get(name, 0.0))
        gap = _GAP * np.diff(edges)
        floor = np.zeros(len(counts))
        left, right = edges[:-1] + gap, edges[1:] - gap
        x = np.column_stack([left, left, right, right, floor + np.nan]).ravel()
        y = np.column_stack([floor, counts, counts, floor, floor + np.nan]).ravel()
        title = f"{experiment.trials:,} trials"
        if beyond:
            title += f", {beyond:,} off to the right"
        x_axis = Axis(CAPTIONS.get(name, name), "whole" if name == "steps" else "number")
        self.plot.name_parts(title, x_axis, Axis("trials", "whole"))
        mean = Rule("optimum", x=outcome.figures[name].value, width=2, label="mean")
        self.plot.draw([Area(x, y, _COLOURS[name], alpha=0.75), mean])
        x_range = padded(edges, 0.04 if len(counts) > 1 else 4)
        self.plot.frame(x_range, (0, 1.08 * max(1, int(counts.max()))), subject=experiment)


def _of_rival(outcome: Outcome) -> list[tuple[str, float, float]]:
    """The pinned model's errors, and how each changed from that model to the present one."""
    if not outcome.against:
        return []
    figures = outcome.against.figures
    names = [name for name in ("e_in", "e_out", "perfect", "support_vectors") if name in figures]
    return [(f"pin’s {CAPTIONS[name]}", *figures[name]) for name in names] + [
        (contest_caption(name).replace("E_in", E_IN).replace("E_out", E_OUT), *share)
        for name, share in list(outcome.contest().items())[3:]
        if share.value
    ]
