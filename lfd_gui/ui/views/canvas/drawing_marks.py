"""Where the digit that the user drew lands."""

from lfd_gui.document.digit_study import Drawing
from lfd_gui.ui.plot import Dots, Mark, Viewport
from lfd_gui.ui.views.canvas.projection import Projection

_EDGE_PIXELS = 10


def drawing_marks(drawing: Drawing | None, projection: Projection, area: Viewport) -> list[Mark]:
    """A digit that lands out of view is shown, hollow, at the nearest edge."""
    if not (drawing and projection.kind == "plane"):
        return []
    row, names = drawing.row, (projection.across or "", projection.up or "")
    if not set(names) <= set(row.names):
        return []
    place = [float(row[name].values[0]) for name in names]
    x, y = (
        min(max(value, low + _EDGE_PIXELS * pixel), high - _EDGE_PIXELS * pixel)
        for value, (low, high), pixel in zip(place, (area.x, area.y), area.pixel, strict=True)
    )
    beyond = [x, y] != place
    label = "yours, out of view" if beyond else "yours"
    star = Dots([x], [y], "selection", 20, "star", beyond, label=label)
    return [Dots([x], [y], "paper", 26, alpha=0.85), star]
