"""The points and the straight fit in feature space."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.data import RowSet
from lfd_gui.model.data.tasks import CURVE, MANY_CLASSES
from lfd_gui.model.explain.contours import class_boundaries
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.result import ShownWeights
from lfd_gui.ui.plot import Area, Line, Mark, Viewport
from lfd_gui.ui.plot.scatter import dot_size, styled_points
from lfd_gui.ui.style.theme import WEIGHT_COLOURS, Role
from lfd_gui.ui.views.features.space import FeatureSpace

_GRID_SIDE = 80


def point_size(space: FeatureSpace) -> float:
    return dot_size(len(space.points) - len(space.held_out))


def point_marks(space: FeatureSpace, places: Array) -> list[Mark]:
    """The canvas beside this plot has the legend."""
    data = space.result.document.data
    y = space.points.y
    marks = list[Mark]()
    for part in RowSet:
        among = data.sets[space.points.rows] == part
        across, up = places[:, among]
        marks += styled_points(data, across, up, y[among], part, point_size(space))
    return [replace(mark, label="") for mark in marks]


def hypotheses(shown: ShownWeights) -> list[tuple[Role, Hypothesis]]:
    return [(WEIGHT_COLOURS[kind], h) for kind, _, h in reversed(shown.each)]


def fit_marks(space: FeatureSpace, shown: ShownWeights, area: Viewport) -> list[Mark]:
    marks: list[Mark] = []
    for colour, h in hypotheses(shown):
        flat = space.flat(h)
        if space.fit.settings.task == CURVE:
            marks.append(Line(area.x, flat(np.array(area.x)[:, None]), colour, 2.5))
            continue
        if space.fit.settings.task.kind == MANY_CLASSES:
            xs, ys = (np.linspace(*ends, _GRID_SIDE) for ends in (area.x, area.y))
            signals = space.signals(h, np.column_stack([np.tile(xs, len(ys)), ys.repeat(len(xs))]))
            marks.append(Line(*class_boundaries(signals, xs, ys), colour, 2.5, pairs=True))
            continue
        ends, *sides = flat.cut(area.x, area.y)
        marks.append(Line(ends[0], ends[1], colour, 2.5))
        classes: tuple[Role, ...] = ("positive", "negative") if h is shown.meant else ()
        for (x, y), side in zip(sides, classes, strict=False):
            marks.insert(0, Area(x, y, side, alpha=0.11))
    return marks
