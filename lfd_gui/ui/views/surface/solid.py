"""A typed surface in three dimensions, with every run on it."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from lfd_gui.model.explain.contour_map import mesh_of
from lfd_gui.model.explain.cost_mesh import Mesh
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.typed_surface import formula_of
from lfd_gui.ui.plot import Mark
from lfd_gui.ui.plot.frame import title_height
from lfd_gui.ui.plot.paper import resized
from lfd_gui.ui.plot.surface_plot import SurfacePlot
from lfd_gui.ui.plot.surround import HEADER_ROWS, legend_rows, paint_header
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.views.surface.contour_map import places_of, ranges_to_show, surface_paths


class Solid(SurfacePlot):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.setObjectName("surface-solid")
        self.title = "Surface"

    def refresh(self) -> None:
        if typed := self.store.result.document.surface:
            mesh = mesh_of(formula_of(typed.formula), *ranges_to_show(self.store, typed))
            self.show_surface(mesh, ["u", "v", self.store.notation("J")])

    def draw(self, painter: QPainter, vector: bool) -> None:
        """The surface, and over it a legend if several runs race."""
        super().draw(painter, vector)
        if self.surface and self.store.result.comparison.drawn:
            legend = [mark for mark in self.marks_over(self.surface) if mark.label]
            box = QRectF(0, 0, self.width() - 8, HEADER_ROWS * title_height(self.fontMetrics()))
            painter.setFont(resized(self, 1))
            rows = legend_rows(painter.fontMetrics(), box.width(), "", legend)
            paint_header(painter, box, "", rows, self.store.theme)

    def marks_over(self, surface: Mesh) -> list[Mark]:
        low, high = surface.costs

        @np.errstate(all="ignore")
        def pixels(run: Run, records: Indices) -> Array:
            ranges = surface.ranges
            floor = 2 * (places_of(run, records) - ranges[:, :1]) / np.diff(ranges) - 1
            floor[:, (np.abs(floor) > 1).any(axis=0)] = np.nan
            heights = (run.costs[records] - low) / (high - low or 1)
            return np.array(self.project(np.vstack([floor, heights]).T)[:2])

        return surface_paths(self.store, pixels) if self.store.result.surface else []
