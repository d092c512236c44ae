"""The path of θ over the contours of the cost.

A click chooses where the present run starts. A drag also carries the runs that share its start.
"""

from functools import partial

import numpy as np

from lfd_gui.document import edits, keeping
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.cost_slice import CostSlice
from lfd_gui.model.explain.open_valley import OpenValley
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.results.notices import Notice
from lfd_gui.ui.plot import Axis, Dots, Line, Mark, Plot, Pointer, Viewport
from lfd_gui.ui.plot.run_marks import path_marks, step_marks
from lfd_gui.ui.plot.viewport import Range, padded
from lfd_gui.ui.plot.weight_pair import chosen_pair, weight_symbols
from lfd_gui.ui.state.background import Background, Request, State, Urgency
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.views.descent.constraint_marks import constraint_marks, reach_of_constraint

_PACE = Urgency(patience=0.5, hurry=True, pause_ms=80, stale_ms=2000)


class ContourPlot(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "contours", "Click to start descent there, or drag the start")
        self._levelled: object = None
        self._framed: object = None
        self._cost_slice: tuple[object, CostSlice] | None = None
        self._levelling = Background(
            self, store, "Drawing the contours", self._request, self._show, self._withdraw, _PACE
        )
        self._drag: object = None  # the gesture, while the start is being dragged
        self.clicked.connect(self._start_at)
        self.dragged.connect(self._drag_start)
        self.released.connect(self._drop_start)
        self.ranged.connect(self._draw)

    def refresh(self) -> None:
        store = self.store
        fit = store.result.linear
        if not fit:
            self._levelled = self._framed = self._cost_slice = None
            self._levelling.drop()
            self.blank(self.message, "Cost contours")
            return
        # A step of the player changes none of these.
        framed = store.result, store.view_state, store.notation, self.area, self._drag
        if framed != self._framed:
            self._framed = framed
            self._name_axes(fit)
            if self._drag is None:  # the axes must not move under the mouse
                self._frame_runs(fit)
        self._draw()

    def _frame_runs(self, fit: LinearFit) -> None:
        store = self.store
        cost_slice = self._slice(fit)
        runs = [run for other, run in store.result.comparison.drawn if other.same_axes]
        if store.result.run:
            runs.append(store.result.run)
        if not cost_slice.has_bottom and any(run.cut_short for run in runs):
            return  # only the end of the path says how far to look
        paths = [run.path[: 3 if len(runs) == 1 else 1] for run in runs if run.status == "diverged"]
        paths += [run.path for run in runs if run.status != "diverged"]
        if not paths:
            paths.append(np.zeros((1, *fit.shape)))
        if cost_slice.has_bottom or not runs:  # a far stand-in would make a speck of the path
            paths.insert(0, fit.solution.scaled[None])
        shown = np.column_stack([self._weights(fit, path) for path in paths])
        if _is_constrained(cost_slice):
            shown = np.column_stack([shown, reach_of_constraint(cost_slice)])
        self.always_equal = len(shown) == 2 and bool((cost_slice.units == 1).all())
        if len(shown) == 1:
            x = padded(np.append(shown, 2 * cost_slice.centre - shown[0, 1]), 0.1)
            y = padded(cost_slice.least + cost_slice.rise(np.append(x, cost_slice.centre)[None]))
        else:
            x, y = _framing(shown, cost_slice.units, self.area.width / self.area.height)
        subject = store.workspace, self._output(fit), fit.settings.basis, self.area.width // 50
        self.frame(x, y, (*subject, *cost_slice.terms, _is_constrained(cost_slice)), margin=0.14)

    def _name_axes(self, fit: LinearFit) -> None:
        store = self.store
        symbols = weight_symbols(fit, store.notation)
        titles = [symbols[term] for term in chosen_pair(fit, store.view_state)]
        if fit.settings.scale != "none":
            titles = [f"scaled {title}" for title in titles]
        titles.append(store.notation.cost(fit.settings))
        others = ""
        if fit.features.size > 2:
            where = "at their optimum" if self._slice(fit).has_bottom else "growing in step"
            others = f", other weights {where}"
        alone = _is_constrained(self._slice(fit)) and not (self._has_paths or store.result.hidden)
        title = "Loss contours" if alone else "Cost contours"
        self.name_parts(title + others, Axis(titles[0]), Axis(titles[1]))

    def _draw(self) -> None:
        store = self.store
        fit = store.result.linear
        if not fit:
            return
        if (ground := self._ground(fit)) != self._levelled:
            self._levelled = ground
            if self._slice(fit).rows_read:
                self._levelling.ask()
            else:
                self._levelling.drop()
                self._show(_levels(*ground))
        pair = chosen_pair(fit, store.view_state)
        paths = path_marks(store, partial(self._places, fit))
        self.draw(paths + step_marks(store, self._output(fit), pair, self.area))

    @property
    def _has_paths(self) -> bool:
        result = self.store.result
        return result.document.settings.has_run or bool(result.comparison.drawn)

    def _ground(self, fit: LinearFit) -> tuple[CostSlice, Viewport, bool, bool]:
        """All that the contours are drawn from."""
        return self._slice(fit), self.area, self._has_paths, self.store.result.hidden

    def _places(self, fit: LinearFit, run: Run, records: Indices) -> Array:
        """Where these records lie on the plot. With one weight, the second axis is J."""
        places = self._weights(fit, run.path[records])
        if len(places) == 2:
            return places
        if fit.sample.outputs == 1:
            return np.array([places[0], run.costs[records]])
        return np.array([places[0], self._slice(fit).least + self._slice(fit).rise(places)])

    def _request(self) -> Request[list[Mark]]:
        fit = self.store.result.linear
        if not fit:
            raise InputError("There is no fit.")
        question = self._ground(fit)
        return Request(question, partial(_levels, *question))

    def _show(self, marks: list[Mark]) -> None:
        self.draw(marks, "still")

    def _withdraw(self, sentence: str) -> None:
        """The path keeps the plot, so trouble goes to the status line."""
        self.draw([], "still")
        if self._levelling.state in (State.FAILED, State.CANCELLED):
            self.store.tell(Notice(sentence, "error"))

    def _slice(self, fit: LinearFit) -> CostSlice:
        pair = chosen_pair(fit, self.store.view_state)
        rough = not self.store.result.full
        key = fit.cost_token, self._output(fit), pair, rough
        if not self._cost_slice or self._cost_slice[0] != key:
            kind = CostSlice if fit.solution_is_optimum or len(pair) < 2 else OpenValley
            self._cost_slice = key, kind(fit, self._output(fit), pair, rough)
        return self._cost_slice[1]

    def _weights(self, fit: LinearFit, path: Array) -> Array:
        """(n, p, k) scaled weights → those on the axes, (1 or 2, n)."""
        return path[:, chosen_pair(fit, self.store.view_state), self._output(fit)].T

    def _output(self, fit: LinearFit) -> int:
        return self.store.view_state.output % fit.sample.outputs

    def _start_at(self, pointer: Pointer) -> None:
        store = self.store
        fit = self.store.result.linear
        if fit and store.result.document is store.document:
            store.edit(partial(edits.with_start, start=self._weights_at(fit, pointer)))
            store.restart()

    def _drag_start(self, pointer: Pointer) -> None:
        store = self.store
        fit = self.store.result.linear
        if not fit:
            return
        self._drag = self._drag or object()
        start = self._weights_at(fit, pointer)
        store.edit(partial(keeping.with_shared_start, start=start), self._drag)
        self.setUpdatesEnabled(True)  # the plot under the mouse does not wait its turn
        if store.result.document is store.document:
            self.refresh()

    def _drop_start(self) -> None:
        if self._drag:
            self._drag = None
            self.refresh()

    def _weights_at(self, fit: LinearFit, pointer: Pointer) -> tuple[float, ...]:
        """The weights that lie on the very contour that is pointed at."""
        start = fit.solution.scaled.copy()
        cost_slice = self._slice(fit)
        place = np.array(pointer[: len(cost_slice.terms)])[:, None]
        start[:, self._output(fit)] = cost_slice.weights_at(place)[:, 0]
        return tuple(start.ravel().clip(-1e100, 1e100).tolist())


def _levels(cost_slice: CostSlice, area: Viewport, under_paths: bool, hidden: bool) -> list[Mark]:
    """The contours, or with one weight the curve of the cost, and a star at the optimum.

    Paths descend the whole cost. With none to show, a penalty is drawn only as its constraint.
    """
    if len(cost_slice.centre) == 1:
        weights = np.linspace(*area.x, 200)
        levels = Line(weights, cost_slice.least + cost_slice.rise(weights[None]), "muted", 1.5)
        return [levels] if hidden else [levels, _solution_mark(cost_slice, cost_slice.least)]
    marks: list[Mark] = []
    if hidden or under_paths or not _is_constrained(cost_slice):
        x, y = cost_slice.contours(np.array([area.x * 2, np.repeat(area.y, 2)]))
        marks.append(Line(x, y, "muted", 1, alpha=0.55))
    if hidden:  # the constraint would give the solution away too
        return marks
    if _is_constrained(cost_slice):
        marks += constraint_marks(cost_slice, area, all_levels=not under_paths)
    return [*marks, _solution_mark(cost_slice, cost_slice.centre[1])]


def _solution_mark(cost_slice: CostSlice, height: float) -> Dots:
    """The mark of the solution. Only an optimum gets the star."""
    if cost_slice.has_bottom:
        return Dots(cost_slice.centre[:1], [height], "optimum", 15, "star")
    return Dots(
        cost_slice.centre[:1], [height], "optimum", 11, hollow=True, label=cost_slice.centre_name
    )


def _is_constrained(cost_slice: CostSlice) -> bool:
    return len(cost_slice.terms) == 2 and bool(cost_slice.penalty) and cost_slice.has_bottom


def _framing(places: Array, units: Array, shape: float) -> tuple[Range, Range]:
    """Ranges around (2, n) places."""
    low = places.min(axis=1).clip(-1e250, 1e250)
    high = places.max(axis=1).clip(-1e250, 1e250)
    per_pixel = np.array([shape, 1.0]) / units
    half = 0.75 * ((high - low) / per_pixel).max() * per_pixel
    middle = (low + high) / 2
    x, y = (padded(np.array([m - h, m + h]), 0) for m, h in zip(middle, half, strict=True))
    return x, y
