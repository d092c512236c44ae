"""The weights as a penalty grows: ridge’s λ or the lasso’s λ₁."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lfd_gui.document.document import Document
from lfd_gui.document.labels import signal_names
from lfd_gui.document.points import training_sample
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.errors import InputError
from lfd_gui.model.fitting import linear_fit
from lfd_gui.model.parameters import changed, declared
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Direct
from lfd_gui.model.studies.lasso_path import lasso_path
from lfd_gui.model.studies.sweeps import default_values, parameters, ridge_path
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.model.support.symbols import capitalised
from lfd_gui.results.wording import input_titles
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.plot import Axis, Dots, Line, Mark, Plot, Pointer
from lfd_gui.ui.plot.marks import Dash
from lfd_gui.ui.plot.viewport import padded
from lfd_gui.ui.state.background import Request
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import SERIES
from lfd_gui.ui.views.generalization import swept
from lfd_gui.ui.views.generalization.study import Study

Follow = Callable[[Sample, Settings, Sequence[float] | Array], tuple[Array, Array]]
_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted")
_STYLES = [(colour, dash) for dash in _DASHES for colour in SERIES]


class Path(NamedTuple):
    """The penalised weights (n, p, k) at each strength of the penalty (n,)."""

    strengths: Array
    weights: Array
    terms: list[str]
    outputs: tuple[str, ...]
    scaled: bool


class WeightPath(Study[Path]):
    """The weights against the strength of a penalty.

    `penalty` is the name of a setting, and `follow` finds the weights at many of its values.
    """

    may_skip_descent = False

    def __init__(self, store: Store, penalty: str, follow: Follow) -> None:
        self.title = f"{penalty.capitalize()} path"
        self._param = declared(Settings)[penalty]
        self._follow = follow
        name = f"{penalty}-path"
        symbol = self._param.label
        self.plot = Plot(store, f"{name}-plot", f"Click to use the nearest {symbol} in the model")
        table = Grid(store, f"{name}-table", f"The penalised weights at each {symbol}")
        super().__init__(store, [self.plot], table)
        self._values = self.form.add("Values", swept.ValuesBox(f"{name}-values"))
        self._values.entered.connect(self.changed)
        self.plot.clicked.connect(self._adopt_nearest)

    def request(self, document: Document, settings: Settings) -> Request[Path]:
        param = self._param
        self.form.reveal(self._values, applies := param.name in parameters(settings))
        if not applies:
            raise InputError(
                f"{capitalised(settings.solver.noun)} has no penalty. Choose least squares."
            )
        data = document.data
        typed = self._values.values_for(param)
        free = int(settings.intercept and not settings.penalize_intercept)
        if (
            free
            and not settings.basis.size(len(data.inputs))
            and data.inputs == data.numeric_inputs
        ):
            raise InputError("The only weight is the intercept, which λ skips. Raise the degree.")
        settings = changed(settings, **{param.name: 0.0}, solver=Direct())

        def work() -> Path:
            sample = training_sample(document)
            values = typed or default_values(sample, settings, param.name)
            strengths, weights = self._follow(sample, settings, values)
            terms = linear_fit(sample, settings).features.labels(input_titles(data))
            scaled = settings.scale != "none"
            return Path(strengths, weights[:, free:], terms[free:], signal_names(data), scaled)

        return Request((data, settings, typed), work)

    def draw(self, answer: Path) -> None:
        strengths = answer.strengths
        output = self.store.view_state.output % len(answer.outputs)
        sizes = np.abs(answer.weights[:, :, output]).max(axis=0)
        shown = np.sort(np.argsort(-sizes)[: len(_STYLES)])
        weights = answer.weights[:, shown, output]
        terms = [answer.terms[j] for j in shown]
        title = "Weights" if len(shown) == len(sizes) else f"The {len(shown)} largest weights"
        if len(answer.outputs) > 1:
            title += f" for {answer.outputs[output]}"
        y_title = self.store.notation("scaled θ" if answer.scaled else "θ")
        self.plot.name_parts(title, swept.axis_for(self._param), Axis(y_title))
        x = swept.positions(self._param, strengths)
        y_range = padded(np.append(weights, 0.0))
        marks: list[Mark] = []
        for term, values, (colour, dash) in zip(terms, weights.T, _STYLES, strict=False):
            marks.append(Line(x, values, colour, dash=dash, label=term))
            marks.append(Dots(x[values != 0], values[values != 0], colour, 4))
        marks += swept.landmarks(self.store.document.settings, self._param, strengths, y_range[1])
        self.plot.draw(marks)
        self.plot.frame(y=y_range, subject=(strengths.tobytes(), *terms))
        rows = [(number(at), *values) for at, values in zip(strengths, weights, strict=True)]
        colours = [colour for colour, _ in _STYLES]
        self.table.show_rows([self._param.label, *terms], rows, colours)

    def _adopt_nearest(self, pointer: Pointer) -> None:
        if self.answer:
            strength = swept.nearest(self.plot, pointer, self._param, self.answer.strengths)
            swept.adopt(self.store, self._param, strength)


def weight_paths(store: Store) -> dict[str, WeightPath]:
    return {
        "ridge-path": WeightPath(store, "ridge", ridge_path),
        "lasso-path": WeightPath(store, "lasso", lasso_path),
    }
