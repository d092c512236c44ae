"""A box to type θ in, with the cost and the gradient at the weights on screen."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from lfd_gui.document import edits
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.step_parts import StepAt
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.results.notices import Notice
from lfd_gui.results.wording import counted
from lfd_gui.ui.state.background import READABLE, Background, Request
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.notation import parse_numbers
from lfd_gui.ui.widgets.controls import TAB_ONLY
from lfd_gui.ui.widgets.layouts import column, reveal
from lfd_gui.ui.widgets.texts import describe, label, notated

_MOST_LISTED = 12
_TIP = "The weights θ⁰ to start from, term by term, such as −1, 2. With scaling, the scaled ones."


class TypedWeights(QWidget):
    """Where the user types θ. It shows while its `opener`, which the owner places, is down."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.box = describe(QLineEdit(), "typed-weights", _TIP)
        self.box.editingFinished.connect(self._enter)
        self._figures = label(wrap=True)
        self._figures.setObjectName("cost-and-gradient")
        self.setLayout(column(self.box, self._figures))
        tip = "Type the weights, and see the cost and its gradient there"
        self.opener = describe(notated(QToolButton(), "Type θ"), "type-weights", tip)
        self.opener.setCheckable(True)
        self.opener.setFocusPolicy(TAB_ONLY)
        self.opener.clicked.connect(self._open)
        show = self._figures.setText
        self._working = Background(
            self, store, "Finding the gradient", self._request, show, show, READABLE
        )

    def refresh(self) -> None:
        fit = self._store.result.linear
        reveal({self.opener: bool(fit), self: bool(fit) and self.opener.isChecked()})
        if self.isHidden():
            return
        if fit and not self.box.isModified():
            start = fit.settings.solver.get("start")
            text = _listed(np.array(start), 10) if isinstance(start, tuple) else ""
            if text != self.box.text():
                self.box.setText(text)
                self.box.setCursorPosition(0)
            count = counted(fit.features.size * fit.sample.outputs, "weight")
            self.box.setPlaceholderText(f"{count}, with commas between")
        self._working.ask()

    def _open(self) -> None:
        self.refresh()
        if self.opener.isChecked():
            self.box.setFocus()

    def _enter(self) -> None:
        store = self._store
        fit = self._store.result.linear
        if not (self.box.isModified() and fit):
            return
        wanted = fit.features.size * fit.sample.outputs
        try:
            weights = parse_numbers(self.box.text())
        except ValueError:
            store.tell(Notice(f"“{self.box.text()}” is not a list such as −1, 2.5.", "error"))
            return
        if weights and len(weights) != wanted:
            count = counted(wanted, "weight")
            store.tell(Notice(f"This model has {count}, not {len(weights)}.", "error"))
            return
        self.box.setModified(False)
        if store.edit(partial(edits.with_start, start=tuple(weights) or "zero")):
            store.restart()

    def _request(self) -> Request[str]:
        store = self._store
        result = self._store.result
        fit = result.linear
        run = result.run
        if not (fit and run) or fit.why_not_descended:
            raise InputError("")
        record = min(store.player.record, len(run) - 1)
        scaled = "" if fit.settings.scale == "none" else ", in scaled units"
        place = f"At step {run.steps[record]:,}{scaled}"
        symbol = store.notation.cost(fit.settings)
        work = partial(_figures, result.step_at(record), place, symbol)
        return Request((run, record, symbol), work)


def _figures(step: StepAt, place: str, symbol: str) -> str:
    cost, gradient = step.cost_and_slopes()
    rest = ", …" if len(gradient) > _MOST_LISTED else ""
    slopes = _listed(gradient[:_MOST_LISTED], 6) + rest
    return f"{place}:\n{symbol} = {number(cost, 8)}\n∇{symbol} = ({slopes})"


def _listed(values: Array, digits: int) -> str:
    return ", ".join(number(value, digits) for value in values.tolist())
