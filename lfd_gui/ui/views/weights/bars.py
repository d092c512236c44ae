"""The table of weights, with a bar beside each."""

from collections.abc import Hashable, Sequence
from math import log, sqrt
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter, QPaintEvent

from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.grid import TightGrid
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import ems

_TIP = "The weights θ, in the units of the data. With scaling, the bars are the scaled weights."
_BARS_EMS = 3.5  # the least that the names leave them
_GAP = 4


class Bars(NamedTuple):
    """A bar for each row. A length of ±1 reaches the end of the room."""

    colour: Role
    lengths: list[float]


class BarScale:
    """The weight that would fill the room. It remembers, so that a rising λ is seen to shrink θ."""

    def __init__(self) -> None:
        self._subject: Hashable = None
        self._most = 0.0

    def reach(self, answer: Array, subject: Hashable, penalised: bool) -> float:
        largest = float(np.abs(answer[np.isfinite(answer)]).max(initial=0))
        remembers = penalised and subject == self._subject
        self._subject = subject
        self._most = max(self._most, largest) if remembers else largest
        if not largest:
            return self._most or 1.0
        # A penalty can divide the weights by millions, so the bars shrink ever more slowly.
        return largest * sqrt(1 + 2 * (log(self._most) - log(largest)))


@guarded
class WeightBars(TightGrid):
    row_ems = 1.9

    def __init__(self, store: Store) -> None:
        super().__init__(store, "weights", _TIP)
        self.bars: Sequence[Bars] = ()

    def show_bars(self, bars: Sequence[Bars]) -> None:
        """Each set after the first is drawn thinner, in front."""
        if bars != self.bars:
            self.bars = bars
            self.viewport().update(self._strip())

    def width_for(self, longest_name_ems: float) -> int:
        names = min(self.names_width, ems(self, longest_name_ems))
        return names + ems(self, _BARS_EMS) + (len(self.header) - 1) * self.figure_width

    def widths(self) -> tuple[int, int]:
        """The bars stand in the first column, after the names, and get all that is spare."""
        names, figure = super().widths()
        count = len(self.header) - 1
        room = self.viewport().width()
        if names + count * figure > room:
            return names, figure
        beside_bars = (room - self.names_width - ems(self, _BARS_EMS)) // max(count, 1)
        figure = min(figure, self.figure_width, max(beside_bars, self.figure_width * 7 // 8))
        return room - count * figure, figure

    def paintEvent(self, event: QPaintEvent) -> None:
        strip = self._strip()
        if self.bars and event.region().intersects(strip):
            with QPainter(self.viewport()) as painter:
                self._paint_bars(painter, strip)
        super().paintEvent(event)

    def _strip(self) -> QRect:
        """Names that leave the bars too little room are written over them."""
        width = self.columnWidth(0)
        left = max(0, min(self.names_width, width - ems(self, _BARS_EMS)))
        start = self.columnViewportPosition(0) + left
        return QRect(start, 0, width - left, self.viewport().height())

    def _paint_bars(self, painter: QPainter, strip: QRect) -> None:
        theme = self.store.theme
        height = self.rowHeight(0)
        first = max(self.rowAt(0), 0)
        rows = slice(first, first + 1 + strip.height() // height)
        top = self.rowViewportPosition(first)
        zero = strip.center().x()
        reach = strip.width() / 2 - _GAP
        under_names = self.names_width > self.columnWidth(0) - strip.width()
        axis = QRectF(zero, top, 1, height * len(self.bars[0].lengths[rows]))
        painter.fillRect(axis, theme.colour("border"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place, (role, lengths) in enumerate(self.bars):
            behind = under_names or place < len(self.bars) - 1
            colour = theme.colour(role, 0.35 if behind else 1)
            inset = round(height * (0.35 if place else 0.2))
            for row, length in enumerate(lengths[rows]):
                bar = QRectF(zero, top + row * height + inset, reach * length, height - 2 * inset)
                painter.fillRect(bar.normalized(), colour)
