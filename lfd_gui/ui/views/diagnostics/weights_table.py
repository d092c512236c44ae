"""The weights with their standard errors, tests and intervals, or why there are none."""

import numpy as np
from PySide6.QtWidgets import QWidget

from lfd_gui.document.labels import signal_names
from lfd_gui.model.data.tasks import MANY_CLASSES
from lfd_gui.model.inference.figures import CAPTIONS
from lfd_gui.model.inference.likelihood import EXACT_FIT, statistic_name
from lfd_gui.model.support.number_text import number
from lfd_gui.results.diagnosis import TestedWeights
from lfd_gui.results.result import Result
from lfd_gui.results.wording import column_title, input_titles
from lfd_gui.ui.grid import TightGrid
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.layouts import ACROSS, DOWN, ems, row
from lfd_gui.ui.widgets.texts import Readout

_TIP = (
    "Each weight with its standard error and its 95% interval. p is the chance of a weight so far "
    "from 0, were its true value 0. VIF is how many times the other terms swell its variance. "
    "Right-click to copy the table as LaTeX or Markdown."
)
_NOTE_LINES = 3


class WeightsTable(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._grid = TightGrid(store, "weight-tests", _TIP, fewest_letters=6)
        self._note = Readout("weight-tests-note", lines=_NOTE_LINES)
        self._parts = row(self._grid, self._note, shares=(3, 2))
        self.setLayout(self._parts)

    @property
    def strip_height(self) -> int:
        """With every row in view, and the note beside them."""
        grid = self._grid
        rows = grid.horizontalHeader().sizeHint().height() + grid.rowCount() * ems(
            self, grid.row_ems
        )
        return max(rows, self._note.sizeHint().height())

    def stand(self, as_strip: bool) -> None:
        """As a strip no taller than its rows, with the note beside them; or else over the note."""
        self._parts.setDirection(ACROSS if as_strip else DOWN)
        self._parts.setSpacing(14 if as_strip else 2)
        self.setMinimumHeight(self.strip_height if as_strip else 0)
        self.setMaximumHeight(self.strip_height if as_strip else self._grid.maximumHeight())

    def show_weights(self, result: Result, found: TestedWeights, output: int) -> None:
        fit = result.linear
        data = result.document.data
        if not fit or found.theta is None:
            return self.explain(f"No standard errors: {found.why_not}.")
        if found.tests and fit.settings.task.kind == MANY_CLASSES:
            return self._show_contrasts(result, found)
        header = ["term", "weight"]
        figures = [found.theta]
        if found.tests:
            header += ["s.e.", statistic_name(fit), "p", "2.5%", "97.5%"]
            figures += found.tests
        if len(names := signal_names(data)) > 1:
            header[0] = f"for {column_title(names[output])}"
        terms = fit.features.labels(input_titles(data))
        columns = [each[:, output].tolist() for each in figures]
        if found.vif is not None and len(found.vif) > 1:
            header.append("VIF")
            columns.append([None] * fit.features.intercept + found.vif.tolist())
        rows = list(zip(terms, *columns, strict=True))
        self._grid.show_rows(header, rows, ["optimum"])
        if not found.tests:
            note = f"No standard errors: {found.why_not}."
        elif np.isnan(found.tests.t_values[:, output]).all():
            note = EXACT_FIT
        elif found.adjusted_r2 is None:
            note = f"From {fit.sample.rows:,} points, at the optimum."
        else:
            adjusted = number(found.adjusted_r2[output])
            points = f"from {fit.sample.rows:,} points, at the optimum"
            note = f"Adjusted {fit.r2_name} is {adjusted}, {points}."
        named = found.figures._asdict().items()
        quoted = {name: number(values[output]) for name, values in named if values is not None}
        if sigma := quoted.pop("sigma", None):
            note += f" The noise is about σ = {sigma}."
        if quoted:
            note += f" {', '.join(f'{CAPTIONS[name]} = {text}' for name, text in quoted.items())}."
        return self._note.show_text(note, self._store.theme)

    def _show_contrasts(self, result: Result, found: TestedWeights) -> None:
        """Softmax decides only differences, so each later class is tested against the first."""
        assert result.linear and found.tests and found.theta is not None
        data = result.document.data
        first, *others = signal_names(data)
        terms = result.linear.features.labels(input_titles(data))
        titles = [f"{name}: {term}" for name in others for term in terms]
        figures = found.theta - found.theta[:, :1], *found.tests
        rows = zip(titles, *(each[:, 1:].T.ravel().tolist() for each in figures), strict=True)
        header = ["term", "difference", "s.e.", "z", "p", "2.5%", "97.5%"]
        self._grid.show_rows(header, list(rows), ["optimum"])
        note = f"Each class’s weights less those of {first}, at the optimum."
        self._note.show_text(note, self._store.theme)

    def explain(self, sentence: str) -> None:
        self._grid.show_rows(["term", "weight"], [])
        self._note.show_text(sentence, self._store.theme)
