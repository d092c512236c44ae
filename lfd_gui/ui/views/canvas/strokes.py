"""Strokes that are too heavy to edit the table on every frame.

Each is only sketched while the button is down, and becomes one edit when it is released.
"""

from dataclasses import dataclass

from lfd_gui.document import edits, row_ids
from lfd_gui.document.data import Data
from lfd_gui.document.document import Document
from lfd_gui.model.support.progress import report
from lfd_gui.ui.plot import Dots, Mark, Pointer, Viewport
from lfd_gui.ui.plot.picking import Drawn, Placed, ringed, rings
from lfd_gui.ui.views.canvas.projection import Projection

MOST_HELD = 100_000  # points that can be refitted as they are dragged


def trail_mark(trail: list[Pointer], size: float) -> Mark:
    """Where the brush or the eraser has been."""
    x = [pointer.x for pointer in trail]
    y = [pointer.y for pointer in trail]
    return Dots(x, y, "selection", size, alpha=0.2)


def erased(
    document: Document, drawn: Drawn, trail: list[Pointer], area: Viewport, pixels: float
) -> Document:
    """The document without the points that lie within so many pixels of the trail."""
    placed = drawn.among(document.data)
    touched = []
    for step, pointer in enumerate(trail):
        report(step / len(trail))
        touched.append(placed.around(pointer, area, pixels))
    return edits.delete_rows(document, row_ids.union(*touched))


@dataclass(frozen=True, eq=False)
class Shift:
    """The `grabbed` points, moved `across` and `up`."""

    grabbed: Drawn
    projection: Projection
    across: float
    up: float

    def mark(self, data: Data) -> Mark:
        points = self.grabbed.among(data)
        return rings(self._moved(points.only(ringed(points.rows))), size=3)

    def edit(self, document: Document) -> Document:
        moved = self._moved(self.grabbed.among(document.data))
        return edits.set_cells(document, moved.rows, self.projection.cells(moved.x, moved.y))

    def _moved(self, points: Placed) -> Placed:
        return Placed(points.rows, points.x + self.across, points.y + self.up)
