"""Finding points under the mouse, and showing which are selected."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.ui.plot import Area, Dots, Line, Mark, Pointer, Viewport

GRAB_PIXELS = 9
_MOST_RINGS = 2_000
_MOST_LOOKED_UP = 20_000


class Placed(NamedTuple):
    """Sorted table rows, and where a plot shows them."""

    rows: Indices
    x: Array
    y: Array

    def inside(self, x: tuple[float, float], y: tuple[float, float]) -> "Placed":
        near = np.flatnonzero((self.x >= min(x)) & (self.x <= max(x)))
        near = near[(self.y[near] >= min(y)) & (self.y[near] <= max(y))]
        return Placed(self.rows[near], self.x[near], self.y[near])

    def rows_inside(self, x: tuple[float, float], y: tuple[float, float]) -> Indices:
        """The rows of `inside`, found sooner when they are many."""
        across = (self.x >= min(x)) & (self.x <= max(x))
        places = np.flatnonzero(across & (self.y >= min(y)) & (self.y <= max(y)))
        has_every_row = len(self.rows) and self.rows[-1] == len(self.rows) - 1
        return places if has_every_row else self.rows[places]

    def around(self, pointer: Pointer, area: Viewport, pixels: float) -> Indices:
        """The rows within a radius of the pointer, nearest first."""
        wide, high = (pixels * size for size in area.pixel)
        near = self.inside(
            (pointer.x - wide, pointer.x + wide), (pointer.y - high, pointer.y + high)
        )
        across, down = area.to_pixels(near.x, near.y)
        distances = np.hypot(across - pointer.across, down - pointer.down)
        return near.rows[np.argsort(distances)[: np.count_nonzero(distances <= pixels)]]

    def only(self, rows: Indices) -> "Placed":
        positions = np.searchsorted(self.rows, rows)
        found = positions < len(self.rows)
        found[found] = self.rows[positions[found]] == rows[found]
        return Placed(rows[found], self.x[positions[found]], self.y[positions[found]])


NOWHERE = Placed(np.empty(0, dtype=np.intp), np.empty(0), np.empty(0))


def ringed(selection: Indices) -> Indices:
    """An even sample of a selection that is too large to look up on every frame."""
    return selection[:: 1 + len(selection) // _MOST_LOOKED_UP]


def rings(selected: Placed, size: float) -> Dots:
    stride = 1 + len(selected.x) // _MOST_RINGS
    return Dots(selected.x[::stride], selected.y[::stride], "selection", size + 6, hollow=True)


def rubber_band(start: Pointer, end: Pointer) -> list[Mark]:
    x = [start.x, end.x, end.x, start.x, start.x]
    y = [start.y, start.y, end.y, end.y, start.y]
    return [Area(x, y, "selection", alpha=0.06), Line(x, y, "selection", 1, "dashed", alpha=0.6)]
