"""The table's keys and mouse. Picking rows here selects their points everywhere."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QFrame, QHeaderView, QTableView, QWidget

from lfd_gui.results.wording import counted
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.views.table.delegate import CellDelegate
from lfd_gui.ui.views.table.model import PointsModel
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.texts import describe

_Hint = QAbstractItemDelegate.EndEditHint
_Modifier = Qt.KeyboardModifier
_COMMAND_KEYS = _Modifier.ControlModifier | _Modifier.AltModifier
_TIP = "Type over a value, or double-click it to see every digit. The last row adds a point."


@guarded
class Sheet(QTableView):
    def __init__(self, store: Store, model: PointsModel) -> None:
        super().__init__()
        self._store = store
        self._model = model
        self._anchor = 0
        self._sweeping = False
        self.picking = False  # while a selection made here is announced
        describe(self, "points", _TIP)
        self.setModel(model)
        self.setItemDelegate(CellDelegate(store, model))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().sectionClicked.connect(self._sort)
        model.modelReset.connect(self._show_sorting)
        model.reordered.connect(self._show_sorting)
        model.reordered.connect(self.repaint_rows)
        model.is_being_typed_in = lambda: self.state() == QTableView.State.EditingState
        numbers = self.verticalHeader()
        numbers.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        numbers.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        numbers.sectionPressed.connect(
            lambda row: self._pick(row, QGuiApplication.keyboardModifiers())
        )

    def event(self, event: QEvent) -> bool:
        """Digits start a value, and on a class letters spell its name: neither is a shortcut."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            place = self.currentIndex().column()
            columns = self._model.columns
            on_text = 0 <= place < len(columns) and columns[place].kind == "text"
            is_typing = event.text().isdigit() or (on_text and event.text().isalpha())
            if is_typing and not event.modifiers() & _COMMAND_KEYS:
                event.accept()
                return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        self._sweeping = False
        if not index.isValid() or event.button() != Qt.MouseButton.LeftButton:
            return
        if index.column() == len(self._model.columns):
            self._model.next_set(index.row())
        else:
            self._pick(index.row(), event.modifiers())
            self._sweeping = event.modifiers() == _Modifier.NoModifier

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        row = self.rowAt(round(event.position().y()))
        if self._sweeping and event.buttons() & Qt.MouseButton.LeftButton and row >= 0:
            self._pick(row, _Modifier.ShiftModifier)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.key() == Qt.Key.Key_Space:
            event.ignore()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            if (row := self.currentIndex().row()) != before.row():
                self._pick(row, event.modifiers() & _Modifier.ShiftModifier)
        elif before.column() == len(self._model.columns):
            self._model.next_set(before.row())
        elif (
            before.flags() & Qt.ItemFlag.ItemIsEditable
            and self.state() != QTableView.State.EditingState
        ):
            self.edit(before)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """In the last row, Enter and Tab lead to the next value that the new point needs."""
        adding = self.currentIndex().row() == self._model.rows
        if adding and hint in (_Hint.SubmitModelCache, _Hint.EditNextItem):
            super().closeEditor(editor, _Hint.NoHint)
            self.setCurrentIndex(self._model.next_to_type())
            self.scrollTo(self.currentIndex())
        else:
            super().closeEditor(editor, hint)

    def repaint_rows(self) -> None:
        self.viewport().update()
        self.verticalHeader().viewport().update()

    def _sort(self, place: int) -> None:
        self._model.next_sorting(place)
        self._show_sorting()
        self.repaint_rows()

    def _show_sorting(self) -> None:
        place, descends = self._model.sorting or (-1, False)
        order = Qt.SortOrder.DescendingOrder if descends else Qt.SortOrder.AscendingOrder
        self.horizontalHeader().setSortIndicatorShown(place >= 0)
        self.horizontalHeader().setSortIndicator(place, order)

    def _pick(self, line: int, keys: Qt.KeyboardModifier) -> None:
        if not keys & _Modifier.ShiftModifier:
            self._anchor = line
        first, last = sorted((self._anchor, line))
        rows = np.sort(self._model.rows_at(np.arange(first, min(last + 1, self._model.rows))))
        if keys & _Modifier.ControlModifier:
            rows = np.setxor1d(self._store.selection, rows, assume_unique=True)
        if not np.array_equal(rows, self._store.selection):
            self.picking = True
            self._store.select(rows)
            self.picking = False

    def _copy(self) -> None:
        """The selected rows, or else all of them."""
        from lfd_gui.files.export.cells import csv_blocks
        from lfd_gui.ui.files.output import copy_text

        rows = self._store.selection if len(self._store.selection) else slice(None)
        columns = [replace(each, values=each.values[rows]) for each in self._model.columns]
        what = counted(len(columns[0].values), "row")
        copy_text(self._store, lambda: "".join(csv_blocks(columns, "\t")), what)
