"""A category on the canvas: a colour for the points of each level, and a line for each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from lfd_gui.document.data import Data, RowSet
from lfd_gui.document.points import Points, split
from lfd_gui.model.data.columns import Category
from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.plot import Dots, Line
from lfd_gui.ui.plot.scatter import styled_points
from lfd_gui.ui.style.theme import LEVEL_COLOURS, Role
from lfd_gui.ui.views.canvas.projection import Projection
from lfd_gui.ui.views.canvas.scene import Scene, Signal


def coloured_points(
    data: Data,
    projection: Projection,
    points: Points,
    part: RowSet,
    size: float,
    h: Array | None = None,
) -> list[Dots]:
    """Points in the colour of their level. With classes, colour tells the class instead."""
    x, y = projection.place(data, points, h)
    groups = styled_points(data, x, y, points.y, part, size)
    category = _category(data, projection)
    if not category or data.labels or projection.kind == "plane":
        return groups
    style = groups[0]
    groups = [replace(style, x=(), y=(), colour="muted")] if style.label else []
    for level, code, colour in zip(category.levels, category.codes, LEVEL_COLOURS, strict=False):
        own = points.x[:, category.place] == code
        # Where there are lines, the legend names those.
        label = "" if projection.editable or part is not RowSet.TRAIN else level
        groups.append(replace(style, x=x[own], y=y[own], colour=colour, label=label))
    return groups


class Level(NamedTuple):
    name: str
    colour: Role
    at: Callable[[Array], Array]  # moves inputs to it


def levels_drawn(scene: Scene) -> list[Level]:
    if not (category := _category(scene.data, scene.projection)):
        return []
    # The first colours are those of the classes.
    colours = LEVEL_COLOURS[::-1] if scene.data.labels else LEVEL_COLOURS
    return [
        Level(level, colour, partial(category.at, code))
        for level, code, colour in zip(category.levels, category.codes, colours, strict=False)
    ]


def level_lines(scene: Scene) -> list[Line]:
    """The fit, or the boundary between the classes, at each level. None without a category."""
    return [
        scene.outline(scene.signal, colour, name, at=at) for name, colour, at in levels_drawn(scene)
    ]


def at_each_level(
    scene: Scene, h: Signal, colour: Role, label: str, width: float = 2.5
) -> list[Line]:
    """Other weights than the fit's, in a colour of their own. Without a category, one line."""
    moves = [level.at for level in levels_drawn(scene)] or [np.asarray]
    return [scene.outline(h, colour, label, width, at) for at in moves]


def _category(data: Data, projection: Projection) -> Category | None:
    categories = split(data).train.columns.categories
    return next((each for each in categories if each.name == projection.colour_by), None)
