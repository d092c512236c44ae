"""The confusion table of many classes as a heat map, beside each class's precision and recall."""

from collections.abc import Callable
from math import floor

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QWidget

from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.labels import class_names
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.judging import SETS, Judgement, rows_in_cell
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.plot.axis import Axis
from lfd_gui.ui.plot.marks import Image, Mark, Text
from lfd_gui.ui.plot.plot import Plot, Pointer
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import Chooser
from lfd_gui.ui.widgets.layouts import column, reveal, row

_MAP_TIP = "The points of each class (rows), by what they are called. Click a cell to select them."
_RATES_TIP = (
    "Precision is the share of the points called a class that are in it, and recall the share of "
    "a class's points that are called so."
)
_MOST_WRITTEN = 20  # classes, past which the cells have no room for figures
_MOST_BESIDE = 0.35  # of the width, for the names of the rows
_GAP = 12  # pixels


class ConfusionPane(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._found: dict[RowSet, Judgement] = {}
        self._judged: tuple[Document, Callable[[Array], Array]] | None = None
        self._plot = Plot(store, "confusion-map", _MAP_TIP)
        self._plot.name_parts("Confusion", Axis(kind="hidden"), Axis(kind="hidden"))
        self._plot.clicked.connect(self._select)
        self._plot.ranged.connect(self._draw)
        self._set = Chooser("confusion-set", "The points that are counted")
        self._set.chosen.connect(self._draw)
        self._set.hide()
        self._rates = Grid(store, "class-rates", _RATES_TIP)
        self.setLayout(row(self._plot, column(self._set, self._rates), shares=(3, 2)))

    def show_tables(
        self, found: dict[RowSet, Judgement], document: Document, h: Callable[[Array], Array]
    ) -> None:
        """Held-out points come first, since they say more."""
        self._found = found
        self._judged = document, h
        self._set.offer({part: f"{SETS[part]} points" for part in reversed(found)})
        reveal({self._set: len(found) > 1})
        self._draw()

    def explain(self, sentence: str) -> None:
        self._judged = None
        self._plot.draw([])
        self._plot.say(sentence)
        self._rates.show_rows(["class", "precision", "recall"], [])

    def _draw(self) -> None:
        if not self._judged:
            return
        names = class_names(self._judged[0].data)
        found = self._found[self._set.value]
        assert found.table is not None
        count = len(names)
        shares = np.sqrt(found.table / found.table.sum(axis=1, keepdims=True).clip(1))
        signed = np.where(np.eye(count, dtype=bool), shares, -shares)
        marks: list[Mark] = [
            Image(signed[::-1], (0, count), (-count, 0), "optimum", "error", alpha=0.55)
        ]
        metrics = QFontMetrics(self._plot.font())
        width = self._plot.area.width
        longest = max(names, key=metrics.horizontalAdvance)
        beside = min(metrics.horizontalAdvance(f"is {longest}") + _GAP, _MOST_BESIDE * width)
        cell = (width - beside) / count
        called = "called " * (metrics.horizontalAdvance(f"called {longest}") + _GAP < cell)

        def fitted(text: str, room: float) -> str:
            return metrics.elidedText(text, Qt.TextElideMode.ElideRight, round(room) - _GAP // 2)

        for place, name in enumerate(names if count <= _MOST_WRITTEN else ()):
            middle = place + 0.5
            marks.append(Text(middle, 0, fitted(called + name, cell), "muted", (0.5, 1)))
            marks.append(Text(0, -middle, fitted(f"is {name}", beside), "muted", (1, 0.5)))
            for other in np.flatnonzero(found.table[place]).tolist():
                figure = f"{found.table[place, other]:,}"
                marks.append(Text(other + 0.5, -middle, figure, anchor=(0.5, 0.5)))
        self._plot.say("")
        self._plot.show_range((-beside / cell, count), (-count, 0.2 * count))
        self._plot.draw(marks)
        pairs = zip(names, found.class_rates, strict=True)
        rows = [(name, rates.precision, rates.recall) for name, rates in pairs]
        self._rates.show_rows(["class", "precision", "recall"], rows)

    def _select(self, pointer: Pointer) -> None:
        if self._judged:
            document, h = self._judged
            rows = rows_in_cell(document, h, self._set.value, floor(-pointer.y), floor(pointer.x))
            found = self._store.document.data.find_rows(rows, document.data.ids)[0]
            self._store.select_boxed(found, pointer.shift)
