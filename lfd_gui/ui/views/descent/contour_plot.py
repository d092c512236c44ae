"""The path of θ over the contours of the cost. A click chooses where descent starts."""

from functools import partial

import numpy as np

from lfd_gui.document import edits
from lfd_gui.model.explain.contours import cost_along, cost_ellipses
from lfd_gui.model.fitting import LinearFit
from lfd_gui.model.least_squares import column_norms
from lfd_gui.model.settings import Batch, Descent
from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.plot import Axis, Dots, Line, Mark, Plot, Pointer
from lfd_gui.ui.plot.viewport import Range, padded
from lfd_gui.ui.plot.weight_pair import chosen_pair, weight_symbols
from lfd_gui.ui.state.store import Store

_MOST_POINTS, _EARLY_POINTS = 500, 200


class ContourPlot(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "contours", "Click to start descent there")
        self._levelled: object = None
        self.clicked.connect(self._start_at)
        self.ranged.connect(self._draw)

    def refresh(self) -> None:
        fit, run = self.store.result.linear, self.store.result.run
        if not fit:
            self._levelled = None
            self.draw([], "still")
            self.draw([])
            return
        pair, scaled = (
            chosen_pair(fit, self.store.view_state),
            "scaled " * (fit.settings.scale != "none"),
        )
        symbols = weight_symbols(fit, self.store.notation)
        titles = [scaled + symbols[term] for term in pair]
        titles.append(self.store.notation.cost(fit.settings))
        others = ", other weights at their optimum" * (fit.problem.size > 2)
        self.name_parts(f"Cost contours{others}", Axis(titles[0]), Axis(titles[1]))
        best = self._project(fit, fit.objective.optimum.scaled[None])
        path = self._project(
            fit, run.path if run else np.zeros((1, *fit.objective.optimum.scaled.shape))
        )
        shown = np.hstack([best, path[:, :3] if run and run.status == "diverged" else path])
        if len(pair) == 1:
            x = padded(np.append(shown[0], 2 * best[0] - path[0, 0]), 0.1)
            y = padded(cost_along(fit.objective, self._output(fit), 0, np.append(x, best[0])))
        else:
            steepness = column_norms(fit.objective.stacked[0][:, pair])
            x, y = _framing(shown, steepness, self.area.width / self.area.height)
        subject = self.store.workspace, self._output(fit), fit.settings.basis, self.area.width // 50
        self.frame(x, y, subject, margin=0.14)
        self._draw()

    def _draw(self) -> None:
        store, fit, run = self.store, self.store.result.linear, self.store.result.run
        if not fit:
            return
        if (fit, self.area, store.view_state) != self._levelled:
            self._levelled = fit, self.area, store.view_state
            best = self._project(fit, fit.objective.optimum.scaled[None])
            self.draw([self._levels(fit), Dots(best[0], best[1], "optimum", 15, "star")], "still")
        marks: list[Mark] = []
        if run:
            record = min(store.player.record, len(run) - 1)
            early = np.arange(min(len(run), _EARLY_POINTS))
            stride = (1 + len(run) // (_MOST_POINTS - _EARLY_POINTS)) | 1
            kept = np.union1d(
                np.append(early, [record, len(run) - 1]), np.arange(0, len(run), stride)
            )
            (x, y), reached = self._project(fit, run.path[kept]), int(np.searchsorted(kept, record))
            marks += [
                Line(x[reached:], y[reached:], "step", 1, alpha=0.4),
                Line(x[: reached + 1], y[: reached + 1], "step", 1.8),
                Dots(x[: min(reached, 40)], y[: min(reached, 40)], "step", 4.5),
                Dots(x[reached], y[reached], "step", 9),
            ]
        self.draw(marks)

    def _levels(self, fit: LinearFit) -> Line:
        pair, area, output = chosen_pair(fit, self.store.view_state), self.area, self._output(fit)
        if len(pair) == 1:
            weights = np.linspace(*area.x, 200)
            return Line(weights, cost_along(fit.objective, output, 0, weights), "muted", 1.5)
        corners = np.array([area.x * 2, np.repeat(area.y, 2)])
        x, y = cost_ellipses(fit.objective, output, pair, corners)
        return Line(x, y, "muted", 1, alpha=0.55)

    def _project(self, fit: LinearFit, path: Array) -> Array:
        """(n, p, k) scaled weights → (2, n) places. With one weight, the second axis is J."""
        weights = path[:, chosen_pair(fit, self.store.view_state), self._output(fit)].T
        if len(weights) == 1:
            return np.vstack([weights, cost_along(fit.objective, self._output(fit), 0, weights[0])])
        return weights

    def _output(self, fit: LinearFit) -> int:
        return self.store.view_state.output % fit.sample.outputs

    def _start_at(self, pointer: Pointer) -> None:
        store, fit = self.store, self.store.result.linear
        if not fit or store.result.document is not store.document:
            return
        # With the others at their optimum, the start lies on the very contour that was clicked.
        start, pair = fit.objective.optimum.scaled.copy(), chosen_pair(fit, self.store.view_state)
        start[pair, self._output(fit)] = pointer[: len(pair)]
        placed = tuple(start.ravel().clip(-1e100, 1e100).tolist())
        if isinstance(fit.settings.solver, Descent):
            store.edit(partial(edits.with_solver, start=placed))
        else:
            store.set(solver=Batch(start=placed))
        store.restart()


def _framing(places: Array, steepness: Array, shape: float) -> tuple[Range, Range]:
    """Ranges around (2, n) places. On equal scales descent visibly crosses the contours at right
    angles, so use them unless one weight is so much steeper that it would vanish."""
    low, high = places.min(axis=1).clip(-1e250, 1e250), places.max(axis=1).clip(-1e250, 1e250)
    comparable = 1 / 30 < steepness[0] / steepness[1] < 30
    per_pixel = np.array([shape, 1.0]) / (1 if comparable else steepness / steepness.max())
    half = 0.75 * ((high - low) / per_pixel).max() * per_pixel
    middle = (low + high) / 2
    x, y = (padded(np.array([m - h, m + h]), 0) for m, h in zip(middle, half, strict=True))
    return x, y
