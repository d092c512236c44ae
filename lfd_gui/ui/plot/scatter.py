"""Data points as marks: dots, or a density image where there are too many to tell apart."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.data import Data, RowSet
from lfd_gui.document.labels import class_names
from lfd_gui.model.data.tasks import class_places
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks
from lfd_gui.ui.plot import Dots, Image, Mark, Viewport
from lfd_gui.ui.plot.marks import Shape
from lfd_gui.ui.style.theme import CLASS_COLOURS, Role

MOST_DOTS = 20_000
SET_COLOURS: dict[RowSet, Role] = {
    RowSet.TRAIN: "data",
    RowSet.VALIDATION: "validation",
    RowSet.TEST: "test",
}
CLASS_SHAPES: dict[Shape, str] = {
    "circle": "●", "triangle": "▲", "square": "■", "diamond": "◆", "down": "▼",
    "plus": "✚", "star": "★", "left": "◀", "right": "▶", "pentagon": "⬟",
}  # fmt: skip
_CELL_PIXELS = 2
_NEAR_CELLS = 10
_BLOCK = 65_536


def dot_size(count: int) -> float:
    return 9 if count <= 150 else 7 if count <= 600 else 5 if count <= 3000 else 3


def class_style(place: int) -> tuple[Role, Shape]:
    """Each of a hundred classes has a pair of its own."""
    turn, own = divmod(place, len(CLASS_COLOURS))
    return CLASS_COLOURS[own], list(CLASS_SHAPES)[(own + turn) % len(CLASS_SHAPES)]


def styled_points(
    data: Data, x: Array, y: Array, outputs: Array, part: RowSet, size: float
) -> list[Dots]:
    """One colour and shape for each class. Test points are hollow.

    Validation points are hollow squares, or pale where the shape must tell the class.
    """
    alpha = 0.9 if size > 5 else 0.65
    held_out = part is not RowSet.TRAIN
    label = part.word if held_out and len(x) else ""
    if not data.labels:
        shape: Shape = "square" if part is RowSet.VALIDATION else "circle"
        return [Dots(x, y, SET_COLOURS[part], size, shape, held_out, alpha=alpha, label=label)]
    hollow = part is RowSet.TEST
    if part is RowSet.VALIDATION:
        alpha = 0.3
    places = class_places(outputs)
    groups = []
    for place, name in enumerate(class_names(data)):
        own = places == place
        colour, shape = class_style(place)
        title = "" if held_out else name
        groups.append(Dots(x[own], y[own], colour, size, shape, hollow, label=title, alpha=alpha))
    if label:
        groups.append(Dots((), (), "muted", hollow=hollow, label=label, alpha=alpha))
    return groups


def drawable(groups: list[Dots], area: Viewport) -> list[Mark]:
    """The dots themselves if few enough are in view, or else their density."""
    if sum(np.size(group.x) for group in groups) <= MOST_DOTS:
        return list(groups)
    counts = [_density(np.asarray(g.x), np.asarray(g.y), area) for g in groups]
    if (seen := int(sum(count.sum() for count in counts))) <= MOST_DOTS:
        return [_in_view(replace(group, size=dot_size(seen)), area) for group in groups]
    top = np.log(max(2, *(count.max() for count in counts)))
    marks: list[Mark] = []
    for group, count in zip(groups, counts, strict=True):
        # A few points must stay visible beside a crowd.
        shade = np.where(count > 0, 0.3 + 0.55 * np.log(count.clip(1)) / top, 0)
        if count.any():
            marks.append(Image(shade, area.x, area.y, group.colour))
        across, up = _lone_places(count, area)
        marks.append(replace(group, x=across, y=up, size=dot_size(seen)))
    return marks


def _lone_places(counts: Array, area: Viewport) -> tuple[Array, Array]:
    """The middles of the filled cells that have few points near them, as an outlier's has."""
    rows, columns = np.nonzero(counts == 1)
    near = counts
    for axis, length in enumerate(counts.shape):
        near = np.add.reduceat(near, np.arange(0, length, _NEAR_CELLS), axis)
    is_lone = near[rows // _NEAR_CELLS, columns // _NEAR_CELLS] <= 2
    height, width = counts.shape
    across = np.interp(columns[is_lone] + 0.5, (0, width), area.x)
    return across, np.interp(rows[is_lone] + 0.5, (0, height), area.y)


def _density(x: Array, y: Array, area: Viewport) -> Array:
    columns, rows = (max(1, int(side / _CELL_PIXELS)) for side in (area.width, area.height))
    counts = np.zeros((rows + 2) * (columns + 2))  # a border of cells takes what is out of view
    for part in chunks(len(x), _BLOCK):
        cells = _cells(y[part], area.y, rows) * (columns + 2) + _cells(x[part], area.x, columns)
        counts += np.bincount(cells.astype(np.intp), minlength=len(counts))
    return counts.reshape(rows + 2, columns + 2)[1:-1, 1:-1]


def _cells(values: Array, ends: tuple[float, float], count: int) -> Array:
    with np.errstate(over="ignore"):
        cells: Array = (values - ends[0]) * (count / (ends[1] - ends[0])) + 1
    np.floor(np.fmin(cells, count + 1).clip(0), out=cells)
    return cells


def _in_view(group: Dots, area: Viewport) -> Dots:
    x, y = np.asarray(group.x), np.asarray(group.y)
    seen = (x >= area.x[0]) & (x <= area.x[1]) & (y >= area.y[0]) & (y <= area.y[1])
    return replace(group, x=x[seen], y=y[seen])
