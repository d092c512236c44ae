"""Finding points under the mouse, and showing which are selected."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lfd_gui.document.data import Data
from lfd_gui.document.row_ids import RowIds
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.ui.plot import Area, Dots, Line, Mark, Plot, Pointer, Viewport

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
        return places if self._has_every_row else self.rows[places]

    @property
    def _has_every_row(self) -> bool:
        """Then a row's number is its place."""
        return len(self.rows) > 0 and self.rows[-1] == len(self.rows) - 1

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
        if self._has_every_row and rows.max(initial=0) < len(self.rows):
            return Placed(rows, self.x[rows], self.y[rows])
        positions = np.searchsorted(self.rows, rows)
        found = positions < len(self.rows)
        found[found] = self.rows[positions[found]] == rows[found]
        return Placed(rows[found], self.x[positions[found]], self.y[positions[found]])


@dataclass(frozen=True, eq=False)
class Drawn:
    """The rows in a picture, numbered as in the data that it was drawn from.

    A picture can outlast its document, as during a slow refit. So a view keeps this, and never a
    `Placed`, and can reach the rows only by saying which data it means to act on.
    """

    _ids: RowIds
    _placed: Placed

    def among(self, data: Data) -> Placed:
        """The dots whose rows this data has, under the numbers that it gives them."""
        if data.ids is self._ids:
            return self._placed
        rows, found = data.find_rows(self._placed.rows, self._ids)
        return Placed(rows, self._placed.x[found], self._placed.y[found])


NOWHERE = Placed(np.empty(0, dtype=np.intp), np.empty(0), np.empty(0))
NOTHING_DRAWN = Drawn(RowIds.new(), NOWHERE)


class Picker:
    """Lets a click or a box on a plot select rows everywhere, and rings the selected."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._store = plot.store
        self._drawn = NOTHING_DRAWN
        self._dot_size = 0.0
        self._start: Pointer | None = None
        plot.pressed.connect(self._press)
        plot.dragged.connect(self.ring_selection)
        plot.clicked.connect(self._select_nearest)
        plot.released.connect(self._select_box)

    def offer(self, drawn: Drawn, dot_size: float = 0.0) -> None:
        self._drawn = drawn
        self._dot_size = dot_size
        self.ring_selection()

    def ring_selection(self, pointer: Pointer | None = None) -> None:
        marks = rubber_band(self._start, pointer) if self._start and pointer else []
        dragged = self._store.document.dragged
        if len(rows := dragged.rows if dragged else self._store.selection):
            marks.append(rings(self._placed().only(ringed(rows)), self._dot_size))
        self._plot.draw(marks, "over")

    def _placed(self) -> Placed:
        return self._drawn.among(self._store.document.data)

    def _press(self, pointer: Pointer) -> None:
        self._start = pointer

    def _select_nearest(self, pointer: Pointer) -> None:
        self._start = None
        reach = GRAB_PIXELS * self._store.theme.scale
        rows = self._placed().around(pointer, self._plot.area, reach)[:1]
        self._store.select_clicked(rows, pointer.shift)

    def _select_box(self, pointer: Pointer) -> None:
        start = self._start
        self._start = None
        if start:
            rows = self._placed().rows_inside((start.x, pointer.x), (start.y, pointer.y))
            self._store.select_boxed(rows, pointer.shift)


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
