"""The points on the canvas. These follow the document, without waiting for its fit."""

import numpy as np

from lfd_gui.document.data import Data, RowSet, derived
from lfd_gui.document.digits import PIXELS
from lfd_gui.document.document import Document
from lfd_gui.document.points import moving, split
from lfd_gui.document.table import Table
from lfd_gui.model.data.digits import SIDE
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.results.digit_study import Drawing
from lfd_gui.results.wording import counted
from lfd_gui.ui.plot import Area, Dots, Image, Mark, Viewport
from lfd_gui.ui.plot.picking import Drawn, Placed, rings
from lfd_gui.ui.plot.scatter import dot_size, drawable
from lfd_gui.ui.views.canvas.level_marks import coloured_points
from lfd_gui.ui.views.canvas.projection import Projection

_EDGE_PIXELS = 10


@derived
def _placed_points(data: Data, projection: Projection) -> Placed:
    """Every point in use, read straight from the table: merging the sets would take a sort."""
    rows = split(data).rows

    def values(name: str) -> Array:
        column = data.table[name].values
        return column if len(rows) == len(column) else column[rows]

    assert projection.across is not None
    if projection.up:
        return Placed(rows, values(projection.across), values(projection.up))
    assert data.labels is not None
    labels = data.labels.encoded(values(data.outputs[0])[:, None])
    return Placed(rows, values(projection.across), projection.label_heights(labels))


def extremes(data: Data, projection: Projection) -> tuple[Array, Array]:
    """The least and the greatest place of each set, across and up, found without copying it."""
    parts = split(data)
    across: list[float] = []
    up: list[float] = []
    for part in RowSet:
        if len(parts[part]):
            x, y = projection.place(data, parts[part])
            across += np.fmin.reduce(x), np.fmax.reduce(x)
            up += np.fmin.reduce(y), np.fmax.reduce(y)
    if up and data.labels and data.labels.more and not projection.up:
        up.append(1.0)  # which the classes' curves reach
    return np.array(across), np.array(up)


def resting_marks(
    data: Data, projection: Projection, dragged: Indices, area: Viewport
) -> tuple[list[Mark], Drawn]:
    """The points of a plot whose axes are columns, and where that puts each row."""
    parts = split(data)
    groups = []
    for part in RowSet:
        points = parts[part]
        points = points[~np.isin(points.rows, dragged)] if len(dragged) else points
        size = dot_size(len(parts.train)) + 2 * (projection.kind == "plane" and not data.labels)
        groups += coloured_points(data, projection, points, part, size)
    return drawable(groups, area), Drawn(data.ids, _placed_points(data, projection))


def points_title(data: Data) -> str:
    parts = split(data)
    counts = [counted(len(parts.train), "point")]
    if len(parts.validation):
        counts.append(f"{len(parts.validation):,} for validation")
    if len(parts.test):
        counts.append(f"{len(parts.test):,} for testing")
    if parts.dropped:
        counts.append(f"{counted(parts.dropped, 'incomplete row')} left out")
    return f"{data.title}: {', '.join(counts)}"


def held_marks(document: Document, projection: Projection, size: float) -> list[Mark]:
    marks: list[Mark] = []
    for part in RowSet:
        if len(points := moving(document, part).thinned(2_000)):
            x, y = projection.place(document.data, points)
            marks += coloured_points(document.data, projection, points, part, size)
            marks.append(rings(Placed(points.rows, x, y), size))
    return marks


def digit_card(table: Table, point: Placed, area: Viewport) -> list[Mark]:
    """The image of a handwritten digit, beside its point."""
    if not len(point.rows) or table.names[-len(PIXELS) :] != PIXELS:
        return []
    pixels = np.array([column.values[point.rows[0]] for column in table.columns[-len(PIXELS) :]])
    if np.isnan(pixels).any():
        return []
    wide, high = area.pixel
    left = min(point.x[0] + 12 * wide, area.x[1] - 82 * wide)
    bottom = min(point.y[0] + 12 * high, area.y[1] - 82 * high)
    x, y = (left, left + 80 * wide), (bottom, bottom + 80 * high)
    card = Area([x[0], x[1], x[1], x[0]], [y[0], y[0], y[1], y[1]], "window")
    return [card, Image((pixels.reshape(SIDE, SIDE)[::-1] + 1) / 2, x, y, "text")]


def drawing_marks(drawing: Drawing | None, projection: Projection, area: Viewport) -> list[Mark]:
    """A digit that lands out of view is shown, hollow, at the nearest edge."""
    if not (drawing and projection.kind == "plane"):
        return []
    row = drawing.row
    names = (projection.across or "", projection.up or "")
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
