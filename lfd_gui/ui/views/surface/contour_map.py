"""The contour map of a typed surface, with the runs over it. The mouse places their start."""

from dataclasses import replace
from functools import partial

import numpy as np

from lfd_gui.document import keeping
from lfd_gui.document.document import TypedSurface
from lfd_gui.model.explain.contour_map import shaded_contours
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.typed_surface import formula_of
from lfd_gui.ui.plot import Axis, Dots, Line, Mark, Plot, Pointer
from lfd_gui.ui.plot.marks import Image
from lfd_gui.ui.plot.run_marks import Places, path_marks, step_marks
from lfd_gui.ui.plot.viewport import Range, padded
from lfd_gui.ui.state.store import Store

_DARKEST = 0.4
_UNDEFINED = 0.15
_FARTHEST = 1.0  # how far the view follows a run, in widths of the surface's own ranges


class ContourMap(Plot):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "surface-map", "Click or drag to place the start")
        self._mapped: object = None
        self._drag: object = None  # the gesture, while the start is being dragged
        self.name_parts("", Axis("u"), Axis("v"))
        self.clicked.connect(self._place_start)
        self.dragged.connect(self._place_start)
        self.released.connect(self._drop_start)
        self.ranged.connect(self._draw)

    def refresh(self, reframe: bool) -> None:
        surface = self.store.result.document.surface
        if surface and reframe and self._drag is None:  # the axes must not move under the mouse
            self.frame(*ranges_to_show(self.store, surface), self.store.workspace, margin=0.02)
        self._draw()

    def _draw(self) -> None:
        store = self.store
        result = self.store.result
        surface = result.document.surface
        if not surface:
            return
        if (surface.formula, self.area) != self._mapped:
            self._mapped = surface.formula, self.area
            self._draw_ground(surface.formula)
        marks = surface_paths(store, places_of)
        if J := result.surface:
            marks.append(Dots(J.start[0], J.start[1], "text", 14, hollow=True))
            marks += step_marks(store, 0, [0, 1], self.area)
        self.draw(marks)

    def _draw_ground(self, formula: str) -> None:
        x, y = self.area.x, self.area.y
        depth, contours = shaded_contours(formula_of(formula), x, y)
        undefined = np.isnan(depth)
        marks: list[Mark] = [
            Image(_DARKEST * np.nan_to_num(depth) ** 2, x, y, "optimum", blended=True),
            Line(contours[0], contours[1], "muted", 1, pairs=True, alpha=0.55),
        ]
        if undefined.any():
            marks.append(Image(_UNDEFINED * undefined, x, y, "error"))
        self.draw(marks, "still")
        if undefined.all():
            self.say("The function is undefined everywhere in view.")
        else:
            self.say("" if np.nanmax(depth) else "The function is flat everywhere in view.")

    def _place_start(self, pointer: Pointer) -> None:
        self._drag = self._drag or object()
        start = tuple(np.clip(pointer[:2], -1e100, 1e100).tolist())
        self.store.edit(partial(keeping.with_shared_start, start=start), self._drag)

    def _drop_start(self) -> None:
        self._drag = None
        self.refresh(reframe=True)


def surface_paths(store: Store, places: Places) -> list[Mark]:
    """The paths are the whole picture, so none is faint until the player has started."""
    marks = path_marks(store, places)
    if store.player.started:
        return marks
    return [replace(m, width=1.6, alpha=1.0) if isinstance(m, Line) else m for m in marks]


def places_of(run: Run, records: Indices) -> Array:
    return run.path[records, :, 0].T


def ranges_to_show(store: Store, surface: TypedSurface) -> tuple[Range, Range]:
    """The surface's own, widened to hold the start and, within reason, the ends of the runs."""
    result = store.result
    own = np.array([surface.across, surface.up], float)
    start = result.surface.start if result.surface else own[:, :1]
    runs = [result.run, *(run for _, run in result.comparison.drawn)]
    ends = np.hstack([start, *(run.path[-1] for run in runs if run and run.status != "diverged")])
    reach = _FARTHEST * np.diff(own)
    wanted = np.hstack([own, ends.clip(start - reach, start + reach)])
    across, up = (
        padded(places, 0.0 if np.ptp(places) == np.ptp(usual) else 0.05)
        for places, usual in zip(wanted, own, strict=True)
    )
    return across, up
