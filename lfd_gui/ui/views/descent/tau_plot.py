"""The error of locally weighted regression against τ. A click adopts a τ."""

from functools import partial
from typing import NamedTuple

import numpy as np

from lfd_gui.document import edits
from lfd_gui.document.points import Points, split
from lfd_gui.model.data.tasks import Task
from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.sweeps import Sweep, default_values, sweep, with_value
from lfd_gui.model.support.number_text import number
from lfd_gui.ui.plot import Axis, Plot, Pointer, Rule
from lfd_gui.ui.plot.errors import best_marks, error_axis, error_marks
from lfd_gui.ui.plot.viewport import padded
from lfd_gui.ui.state.background import AT_REST, Background, Request
from lfd_gui.ui.state.store import Store

# Nobody asked for this work, so it must stay light. With several inputs it grows as m².
MOST_POINTS = 10_000
_MOST_POINTS_OF_SEVERAL_INPUTS = 1_000
_FEWEST_POINTS = 3


class Errors(NamedTuple):
    sweep: Sweep
    task: Task
    remark: str


class TauPlot(Plot):
    def __init__(self, store: Store) -> None:
        tip = "Each point is predicted from all the others. Click to use the nearest τ."
        super().__init__(store, "tau-errors", tip)
        self._taus = np.empty(0)
        self._sweeping = Background(
            self, store, "The error against τ", self._request, self._show, self._explain, AT_REST
        )
        self.clicked.connect(self._adopt_nearest)

    def refresh(self) -> None:
        self._sweeping.ask()
        self._draw_in_use()

    def _request(self) -> Request[Errors]:
        result = self.store.result
        result.refuse_if_hidden()
        if not result.local:
            raise InputError("There is no fit; the status line says why.")
        train = split(result.document.data).train
        if len(train) < _FEWEST_POINTS:
            raise InputError(f"Judging τ takes at least {_FEWEST_POINTS} points.")
        settings = with_value(result.local.settings, "tau", 1)  # another τ then asks nothing new
        return Request((result.document.data, settings), partial(_errors, train, settings))

    def _show(self, errors: Errors) -> None:
        found = errors.sweep
        self._taus = found.values
        best = found.best
        y_axis, y_range = error_axis(found.training, found.validation, errors.task)
        self.say("")
        title = f"Best: τ = {number(self._taus[best])}{errors.remark}"
        self.name_parts(title, Axis("τ", "log"), y_axis)
        marks = error_marks(self._taus, found.training, found.validation, "leave-one-out")
        self.draw(marks + best_marks(self._taus[best], found.validation[best]), "still")
        self._draw_in_use()
        self.frame(padded(np.log10(self._taus)), y_range, self._taus.tobytes())

    def _explain(self, sentence: str) -> None:
        self._taus = np.empty(0)
        self.blank(sentence)

    def _draw_in_use(self) -> None:
        if len(self._taus) and (fit := self.store.result.local):
            self.draw([Rule("muted", x=fit.tau, label="in use")])

    def _adopt_nearest(self, pointer: Pointer) -> None:
        if len(self._taus) and self.store.result.local:
            across, _ = self.area.to_pixels(self._taus, pointer.y)
            tau = float(self._taus[np.abs(across - pointer.across).argmin()])
            self.store.edit(partial(edits.with_value, name="tau", value=tau))


def _errors(train: Points, settings: Settings) -> Errors:
    most = MOST_POINTS if train.x.shape[1] == 1 else _MOST_POINTS_OF_SEVERAL_INPUTS
    sample = train.thinned(most).sample
    found = sweep(sample, settings, "tau", default_values(sample, settings, "tau"), None)
    remark = f" for a sample of {sample.rows:,}" if sample.rows < len(train) else ""
    return Errors(found, settings.task, remark)
