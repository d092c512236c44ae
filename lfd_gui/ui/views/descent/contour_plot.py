"""The path of θ over the contours of the cost. A click chooses where descent starts."""

from functools import partial

import numpy as np

from lfd_gui.document import edits
from lfd_gui.document.analysis.notices import Notice
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.cost_slice import CostSlice
from lfd_gui.model.fits import LinearFit
from lfd_gui.model.solvers import Batch
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.plot import Axis, Dots, Line, Mark, Plot, Pointer, Viewport
from lfd_gui.ui.plot.viewport import Range, padded
from lfd_gui.ui.plot.weight_pair import chosen_pair, weight_symbols
from lfd_gui.ui.state.background import Background, Pace, Request, State
from lfd_gui.ui.state.store import Store

_MOST_POINTS = 500
_EARLY_POINTS = 200
_PACE = Pace(patience=0.5, pause_ms=80, stale_ms=2000)


class ContourPlot(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "contours", "Click to start descent there")
        self._levelled: object = None
        self._cut: tuple[object, CostSlice] | None = None
        self._levelling = Background(
            self, store, "Drawing the contours", self._request, self._show, self._withdraw, _PACE
        )
        self.clicked.connect(self._start_at)
        self.ranged.connect(self._draw)

    def refresh(self) -> None:
        store = self.store
        fit, run = store.result.linear, store.result.run
        if not fit:
            self._levelled = self._cut = None
            self._levelling.drop()
            self.name_parts("Cost contours", Axis(kind="hidden"), Axis(kind="hidden"))
            self.draw([], "still")
            self.draw([])
            return
        self._name_axes(fit)
        cut = self._slice(fit)
        path = run.path if run else np.zeros((1, *fit.objective.shape))
        if run and run.status == "diverged":
            path = path[:3]
        shown = np.column_stack([cut.centre, self._weights(fit, path)])
        self.always_equal = len(shown) == 2 and _comparable(cut.steepness)
        if len(shown) == 1:
            x = padded(np.append(shown, 2 * cut.centre - shown[0, 1]), 0.1)
            y = padded(cut.least + cut.rise(np.append(x, cut.centre)[None]))
        else:
            x, y = _framing(shown, cut.steepness, self.area.width / self.area.height)
        subject = store.workspace, self._output(fit), fit.settings.basis, self.area.width // 50
        self.frame(x, y, subject, margin=0.14)
        self._draw()

    def _name_axes(self, fit: LinearFit) -> None:
        store = self.store
        symbols = weight_symbols(fit, store.notation)
        titles = [symbols[term] for term in chosen_pair(fit, store.view_state)]
        if fit.settings.scale != "none":
            titles = [f"scaled {title}" for title in titles]
        titles.append(store.notation.cost(fit.settings))
        others = ", other weights at their optimum" if fit.design.size > 2 else ""
        self.name_parts(f"Cost contours{others}", Axis(titles[0]), Axis(titles[1]))

    def _draw(self) -> None:
        store = self.store
        fit, run = store.result.linear, store.result.run
        if not fit:
            return
        if (self._slice(fit), self.area) != self._levelled:
            self._levelled = self._slice(fit), self.area
            if fit.objective.reads_rows:
                self._levelling.ask()
            else:
                self._levelling.drop()
                self._show(_levels(self._slice(fit), self.area))
        self.draw(self._path_marks(fit, run) if run else [])

    def _path_marks(self, fit: LinearFit, run: Run) -> list[Mark]:
        record = min(self.store.player.record, len(run) - 1)
        early = np.arange(min(len(run), _EARLY_POINTS))
        stride = (1 + len(run) // (_MOST_POINTS - _EARLY_POINTS)) | 1  # odd, to keep a zigzag
        kept = np.union1d(np.append(early, [record, len(run) - 1]), np.arange(0, len(run), stride))
        places = self._weights(fit, run.path[kept])
        if len(places) == 2:
            x, y = places
        elif fit.sample.outputs == 1:  # with one weight, the second axis is J
            x, y = places[0], run.costs[kept]
        else:
            x, y = places[0], self._slice(fit).least + self._slice(fit).rise(places)
        reached = int(np.searchsorted(kept, record))
        return [
            Line(x[reached:], y[reached:], "step", 1, alpha=0.4),
            Line(x[: reached + 1], y[: reached + 1], "step", 1.8),
            Dots(x[: min(reached, 40)], y[: min(reached, 40)], "step", 4.5),
            Dots(x[reached], y[reached], "step", 9),
        ]

    def _request(self) -> Request[list[Mark]]:
        fit = self.store.result.linear
        if not fit:
            raise InputError("There is no fit.")
        cut, area = self._slice(fit), self.area
        return Request((cut, area), partial(_levels, cut, area))

    def _show(self, marks: list[Mark]) -> None:
        self.draw(marks, "still")

    def _withdraw(self, sentence: str) -> None:
        """The path keeps the plot, so trouble goes to the status line."""
        self.draw([], "still")
        if self._levelling.state in (State.FAILED, State.CANCELLED):
            self.store.tell(Notice(sentence, "error"))

    def _slice(self, fit: LinearFit) -> CostSlice:
        pair = chosen_pair(fit, self.store.view_state)
        key = fit, self._output(fit), pair
        if not self._cut or self._cut[0] != key:
            self._cut = key, CostSlice(fit.objective, self._output(fit), pair)
        return self._cut[1]

    def _weights(self, fit: LinearFit, path: Array) -> Array:
        """(n, p, k) scaled weights → those on the axes, (1 or 2, n)."""
        return path[:, chosen_pair(fit, self.store.view_state), self._output(fit)].T

    def _output(self, fit: LinearFit) -> int:
        return self.store.view_state.output % fit.sample.outputs

    def _start_at(self, pointer: Pointer) -> None:
        store, fit = self.store, self.store.result.linear
        if not fit or store.result.document is not store.document:
            return
        # With the others at their optimum, the start lies on the very contour that was clicked.
        start, pair = fit.objective.solution.scaled.copy(), chosen_pair(fit, self.store.view_state)
        start[pair, self._output(fit)] = pointer[: len(pair)]
        placed = tuple(start.ravel().clip(-1e100, 1e100).tolist())
        if fit.settings.solver.descends:
            store.edit(partial(edits.with_solver, start=placed))
        else:
            store.set(solver=Batch(start=placed))
        store.restart()


def _levels(cut: CostSlice, area: Viewport) -> list[Mark]:
    """The contours, or with one weight the curve of the cost, and a star at the optimum."""
    if len(cut.centre) == 1:
        weights = np.linspace(*area.x, 200)
        levels = Line(weights, cut.least + cut.rise(weights[None]), "muted", 1.5)
        return [levels, Dots(cut.centre, [cut.least], "optimum", 15, "star")]
    x, y = cut.contours(np.array([area.x * 2, np.repeat(area.y, 2)]))
    star = Dots(cut.centre[:1], cut.centre[1:], "optimum", 15, "star")
    return [Line(x, y, "muted", 1, alpha=0.55), star]


def _comparable(steepness: Array) -> bool:
    return bool(1 / 30 < steepness[0] / steepness[1] < 30)


def _framing(places: Array, steepness: Array, shape: float) -> tuple[Range, Range]:
    """Ranges around (2, n) places. On equal scales descent visibly crosses the contours at right
    angles, so use them unless one weight is so much steeper that it would vanish."""
    low, high = places.min(axis=1).clip(-1e250, 1e250), places.max(axis=1).clip(-1e250, 1e250)
    comparable = _comparable(steepness)
    per_pixel = np.array([shape, 1.0]) / (1 if comparable else steepness / steepness.max())
    half = 0.75 * ((high - low) / per_pixel).max() * per_pixel
    middle = (low + high) / 2
    x, y = (padded(np.array([m - h, m + h]), 0) for m, h in zip(middle, half, strict=True))
    return x, y
