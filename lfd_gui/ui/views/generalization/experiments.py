"""Homework experiments: the mean errors and updates over many trials, and their histograms."""

import numpy as np

from lfd_gui.model.data.tasks import CURVE
from lfd_gui.model.studies.experiments import Outcome
from lfd_gui.model.studies.histogram import histogram
from lfd_gui.ui.plot import Area, Axis, Plot, Rule
from lfd_gui.ui.plot.viewport import padded
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.views.generalization.trials import CAPTIONS, TrialStudy
from lfd_gui.ui.widgets.controls import Chooser

_COLOURS: dict[str, Role] = {
    "steps": "step",
    "passes": "step",
    "e_out": "test",
    "e_in": "data",
    "loss_out": "test",
}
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

    def draw(self, answer: Outcome) -> None:
        chosen = self._figure.value
        shown = answer.worth_showing()
        self._figure.offer({name: CAPTIONS.get(name, name) for name in _COLOURS if name in shown})
        self._figure.show_value(chosen)
        self._draw_histogram(answer, self._figure.value)
        weights = [(f"mean {name}", *estimate) for name, estimate in answer.weights.items()]
        self.tabulate(answer, list(shown), *weights)

    def _draw_histogram(self, outcome: Outcome, name: str) -> None:
        experiment = outcome.experiment
        grains = {"steps": 1.0, "e_in": (experiment.settings.task != CURVE) / experiment.points}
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
