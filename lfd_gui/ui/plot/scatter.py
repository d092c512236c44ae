"""Data points as marks: dots, or a density image where there are too many to tell apart."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.data.labels import class_names
from lfd_gui.document.document import Data
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks
from lfd_gui.ui.plot import Dots, Image, Mark, Viewport

MOST_DOTS = 20_000
_CELL_PIXELS, _BLOCK = 2, 65_536


def dot_size(count: int) -> float:
    return 9 if count <= 150 else 7 if count <= 600 else 5 if count <= 3000 else 3


def styled_points(
    data: Data, x: Array, y: Array, outputs: Array, test: bool, size: float
) -> list[Dots]:
    """One colour and shape for each class. Test points are hollow."""
    alpha = 0.9 if size > 5 else 0.65
    if not data.labels:
        label = "test" if test and len(x) else ""
        return [Dots(x, y, "test" if test else "data", size, hollow=test, alpha=alpha, label=label)]
    plus, names = outputs[:, 0] > 0, ("", "") if test else class_names(data)
    return [
        Dots(x[plus], y[plus], "positive", size, "circle", test, label=names[0], alpha=alpha),
        Dots(x[~plus], y[~plus], "negative", size, "triangle", test, label=names[1], alpha=alpha),
        *[Dots((), (), "muted", hollow=True, label="test")] * bool(test and len(x)),
    ]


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
        # A lone point must stay visible beside a crowd.
        shade = np.where(count > 0, 0.3 + 0.55 * np.log(count.clip(1)) / top, 0)
        marks += [Image(shade, area.x, area.y, group.colour)] * bool(count.any())
        marks.append(replace(group, x=(), y=()))
    return marks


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
