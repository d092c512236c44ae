"""The local line's intercept and slope against the query, which the mouse moves here too."""

from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QWidget

from lfd_gui.model.errors import MAX_MAGNITUDE, InputError
from lfd_gui.model.explain.weighted import local_weights
from lfd_gui.model.methods.local import LocalFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.symbols import subscript
from lfd_gui.results.wording import column_title
from lfd_gui.ui.plot import Axis, Dots, Line, Mark, Plot, Pointer, Rule
from lfd_gui.ui.plot.viewport import padded
from lfd_gui.ui.state.background import Background, Request, Urgency
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.layouts import row

_QUERIES = 256
_QUERIES_OF_SEVERAL_INPUTS = 64
_PACE = Urgency(hurry=True, pause_ms=80)  # done within its own turn, it spares the next frame
_TIP = "Each query gets a line of its own. Move the mouse to ask one."


class Trace(NamedTuple):
    """`queries` (q, n) run along the input `across`, and `theta` is the intercept and the slope
    along that input at each, (2, q)."""

    queries: Array
    across: int
    axis: Axis
    theta: Array

    @property
    def x(self) -> Array:
        return self.queries[:, self.across]


class LocalTheta(QWidget):
    """Two plots, because an intercept can be thousands of times its slope."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._trace: Trace | None = None
        self._plots = Plot(store, "local-intercept", _TIP), Plot(store, "local-slope", _TIP)
        self._redraws = [partial(self._draw_trace, place) for place in (0, 1)]
        self._background = Background(
            self, store, "The local lines", self._request, self._show, self._explain, _PACE
        )
        self.setLayout(row(*self._plots))
        for plot in self._plots:
            plot.hovered.connect(self._ask_at)

    def refresh(self) -> None:
        self._background.ask()
        self._draw_query()

    def _request(self) -> Request[Trace]:
        store = self._store
        store.result.refuse_if_hidden()
        if not (fit := store.result.local):
            raise InputError("There is no fit; the status line says why.")
        data = store.result.document.data
        across = store.view_state.across % len(data.inputs)
        output = store.view_state.output % len(data.outputs)
        name = data.inputs[across]
        kind = data.table[name].kind
        axis = Axis(f"query, {column_title(name)}", "date" if kind == "date" else "number")
        standing = self._standing(fit)
        standing[across] = 0  # so that moving along this input asks nothing new
        question = fit, axis, output, standing.tobytes(), store.notation
        return Request(question, partial(_trace, fit, standing, across, output, axis))

    def _standing(self, fit: LocalFit) -> Array:
        """Where the inputs stand: at the query, or else at their means."""
        query = self._store.query
        asked = query is not None and len(query) == fit.sample.inputs
        return np.array(query if asked else fit.sample.summary.mean)

    def _show(self, trace: Trace) -> None:
        self._trace = trace
        for redraw, plot in zip(self._redraws, self._plots, strict=True):
            self._store.redraws.ask(redraw, painted_later=plot)

    def _draw_trace(self, place: int) -> None:
        if not (trace := self._trace):
            return
        plot = self._plots[place]
        theta = trace.theta[place]
        title, term = ("Local slope", trace.across + 1) if place else ("Local intercept", 0)
        plot.say("")
        plot.name_parts(title, trace.axis, Axis(self._store.notation("θ") + subscript(term)))
        plot.draw([Line(trace.x, theta, "optimum")], "still")
        plot.frame(padded(trace.x, 0), padded(theta, 0.1), self._store.workspace)
        self._draw_query()

    def _explain(self, sentence: str) -> None:
        self._trace = None
        for plot in self._plots:
            plot.blank(sentence)

    def _draw_query(self) -> None:
        trace = self._trace
        query = self._store.query
        if not trace:
            return
        for plot, theta in zip(self._plots, trace.theta, strict=True):
            marks: list[Mark] = []
            if query is not None and len(query) == trace.queries.shape[1]:
                at = query[trace.across]
                height = np.interp(at, trace.x, theta, left=np.nan, right=np.nan)
                marks.append(Rule("step", x=at, alpha=0.5, screen_only=True))
                marks.append(Dots([at], [height], "step", 10, label="query", screen_only=True))
            plot.draw(marks)

    def _ask_at(self, pointer: Pointer | None) -> None:
        trace = self._trace
        if pointer and trace:
            query = trace.queries[0].copy()
            query[trace.across] = np.clip(pointer.x, -MAX_MAGNITUDE, MAX_MAGNITUDE)
            self._store.ask(query)


@np.errstate(all="ignore")
def _trace(fit: LocalFit, standing: Array, across: int, output: int, axis: Axis) -> Trace:
    summary = fit.sample.summary
    ends = padded(np.array([summary.low[across], summary.high[across]]), 0.04)
    count = _QUERIES if fit.sample.inputs == 1 else _QUERIES_OF_SEVERAL_INPUTS
    queries = np.tile(standing, (count, 1))
    queries[:, across] = np.linspace(*ends, count)
    theta = local_weights(fit, queries)[:, [0, across + 1], output]
    return Trace(queries, across, axis, theta.T)
