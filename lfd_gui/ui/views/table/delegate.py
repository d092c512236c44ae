"""Drawing a cell with as many digits as fit, and editing it with all of them."""

from math import isnan

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from lfd_gui.document.data import RowSet
from lfd_gui.model.support.number_text import number
from lfd_gui.ui.plot.scatter import SET_COLOURS
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.cells import cell_text
from lfd_gui.ui.views.table.model import Index, PointsModel, position
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.texts import describe

_PADDING = 3
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@guarded
class CellDelegate(QStyledItemDelegate):
    """Paints and edits the table's cells.

    It paints the store's selection itself: Qt's own is slow with millions of scattered rows.
    """

    def __init__(self, store: Store, model: PointsModel) -> None:
        super().__init__(model)
        self._store = store
        self._model = model
        self._typed_in = np.array([0]), model.ids  # the row that the editor was opened on

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = self._model
        theme = self._store.theme
        box = option.rect
        row = model.row_at(index.row())
        place = index.column()
        if position(self._store.selection, row) is not None:
            painter.fillRect(box, theme.colour("optimum", 0.2))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setPen(theme.colour("optimum"))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        part = RowSet(model.sets[row]) if row < model.rows else RowSet.TRAIN
        painter.setPen(theme.colour("text" if part is RowSet.TRAIN else SET_COLOURS[part]))
        if place > len(model.columns):
            painter.setPen(theme.colour("muted"))
        inner = box.adjusted(_PADDING, 0, -_PADDING, 0)
        if place == len(model.columns):
            if row < model.rows:
                self._paint_set(painter, box, part)
        elif isnan(model.value(row, place)):
            painter.setPen(theme.colour("muted"))
            new = "new" if place < len(model.columns) else ""
            painter.drawText(inner, _RIGHT, new if row == model.rows else "–")
        else:
            painter.drawText(inner, _RIGHT, self._fitted(index, option.fontMetrics, inner.width()))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        self._typed_in = np.array([self._model.row_at(index.row())]), self._model.ids
        return super().createEditor(parent, option, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """The value is for the row that was typed in, even if an Undo has since moved it."""
        if index.row() == self._model.rows:
            super().setModelData(editor, model, index)
            return
        rows, _ = self._store.document.data.find_rows(*self._typed_in)
        for line in self._model.lines_of(rows).tolist():
            super().setModelData(editor, model, model.index(line, index.column()))

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        """Wider than its cell, to show every digit."""
        describe(editor, "cell-editor", "Enter keeps the value, and Esc the old one")
        room = (editor.parentWidget() or editor).width()
        wanted = option.fontMetrics.horizontalAdvance(f"{index.data()}00")
        width = min(room, max(option.rect.width(), wanted))
        left = max(0, min(option.rect.left(), room - width))
        editor.setGeometry(left, option.rect.top(), width, option.rect.height())

    def _fitted(self, index: Index, metrics: QFontMetrics, width: int) -> str:
        """Cutting a number short could cut off its exponent, so round it instead."""
        column = self._model.column_at(index.column())
        value = self._model.value(self._model.row_at(index.row()), index.column())
        if column.kind != "number":
            return metrics.elidedText(cell_text(column, value), Qt.TextElideMode.ElideRight, width)
        digits = min(15, max(1, width // metrics.horizontalAdvance("0")))
        while metrics.horizontalAdvance(text := number(value, digits)) > width and digits > 1:
            digits -= 1
        return text

    def _paint_set(self, painter: QPainter, cell: QRect, part: RowSet) -> None:
        if part is RowSet.TRAIN:
            painter.setPen(self._store.theme.colour("muted"))
        word = "val" if part is RowSet.VALIDATION else part.word
        painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, word)
