"""A read-only table of figures that can be copied and saved."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QHeaderView, QTableWidget, QTableWidgetItem

from lfd_gui.ui.controls import TAB_ONLY, describe, ems, tooltip
from lfd_gui.ui.guard import guarded
from lfd_gui.ui.notation import number
from lfd_gui.ui.store import Store
from lfd_gui.ui.theme import Role

Cell = str | float | None
_TITLE_STYLE = """
QHeaderView::section { background: palette(base); color: palette(placeholder-text);
                       border: 0; border-bottom: 1px solid palette(mid); padding: 2px 3px }
"""


@guarded
class Grid(QTableWidget):
    """The first column names the rows. `header` and `rows` keep full precision for export."""

    def __init__(self, store: Store, name: str, tip: str) -> None:
        super().__init__()
        self.store = store
        self.header: Sequence[str] = ()
        self.rows: Sequence[Sequence[Cell]] = ()
        self._layout: object = None
        self._cells: list[list[QTableWidgetItem]] = []
        describe(self, name, tip)
        self.setFocusPolicy(TAB_ONLY)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.verticalHeader().hide()
        self.horizontalHeader().setStyleSheet(_TITLE_STYLE)
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight)

    def show_rows(
        self,
        header: Sequence[str],
        rows: Sequence[Sequence[Cell]],
        colours: Sequence[Role] = (),
        digits: int = 6,
    ) -> None:
        """`colours` are those of the columns after the first."""
        self.header, self.rows = header, rows
        layout = (len(header), [cells[0] for cells in rows], tuple(colours), self.store.theme)
        if layout != self._layout:
            self._layout = layout
            self._lay_out(colours)
        for index, text in enumerate(header):
            if (title := self.horizontalHeaderItem(index)) and title.text() != text:
                title.setText(text)
        for items, cells in zip(self._cells, rows, strict=True):
            for item, cell in zip(items, cells[1:], strict=True):
                item.setText(cell if isinstance(cell, str) else number(cell, digits))

    def hug_rows(self) -> None:
        """Be just as tall as the rows."""
        titles = self.horizontalHeader()
        height = (
            self.verticalHeader().length() + (not titles.isHidden()) * titles.sizeHint().height()
        )
        if height != self.maximumHeight():
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setFixedHeight(height)

    def _lay_out(self, colours: Sequence[Role]) -> None:
        self.clear()
        self.setRowCount(len(self.rows))
        self.setColumnCount(len(self.header))
        self.setHorizontalHeaderLabels(list(self.header))
        self.verticalHeader().setDefaultSectionSize(ems(self, 1.3))
        if title := self.horizontalHeaderItem(0):
            title.setTextAlignment(Qt.AlignmentFlag.AlignLeft)
        self._cells = [[QTableWidgetItem() for _ in self.header[1:]] for _ in self.rows]
        for r, items in enumerate(self._cells):
            name = QTableWidgetItem(str(self.rows[r][0]))
            name.setToolTip(tooltip(name.text()))
            self.setItem(r, 0, name)
            for c, item in enumerate(items):
                item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                if c < len(colours):
                    item.setForeground(self.store.theme.colour(colours[c]))
                self.setItem(r, c + 1, item)
        columns, figure = (
            self.horizontalHeader(),
            self.fontMetrics().horizontalAdvance("−0.00000000"),
        )
        columns.setMinimumSectionSize(ems(self, 3))
        columns.setDefaultSectionSize(figure + 8)
        columns.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        if len(self.header) > 3:
            self.setColumnWidth(0, min(self.sizeHintForColumn(0), ems(self, 8)))
        elif self.header:
            columns.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        from lfd_gui.ui.saving import offer_table

        offer_table(self, self.store, self.header, self.rows, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            from lfd_gui.ui.saving import copy_table

            copy_table(self.store, self.header, self.rows)
        elif event.key() == Qt.Key.Key_Space:
            event.ignore()
        else:
            super().keyPressEvent(event)
