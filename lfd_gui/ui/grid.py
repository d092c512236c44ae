"""A read-only table of figures that can be copied and saved."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QToolTip,
)

from lfd_gui.model.support.number_text import ALL_DIGITS, DIGITS, number
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.widgets.controls import TAB_ONLY
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import ems
from lfd_gui.ui.widgets.texts import describe, tooltip

Cell = str | float | None
IN_VIEW = 13
_FEWEST_IN_VIEW = 4
_AMPLE_LETTERS = 9
_MOST_LETTERS = 13
_MARGIN = 8
_TITLE_STYLE = """
QHeaderView::section { background: palette(base); color: palette(placeholder-text);
                       border: 0; border-bottom: 1px solid palette(mid); padding: 2px 3px }
"""


@guarded
class Grid(QTableWidget):
    """The first column names the rows. `header` and `rows` keep full precision for export."""

    columns_changed = Signal()
    row_ems = 1.3

    def __init__(self, store: Store, name: str, tip: str, fewest_letters: int = 7) -> None:
        super().__init__()
        self._fewest_letters = fewest_letters  # in a column
        self.store = store
        self.header: Sequence[str] = ()
        self.rows: Sequence[Sequence[Cell]] = ()
        self._layout: object = None
        self.digits = DIGITS
        self._room = 0
        self.names_width = 0
        self._cells: list[list[QTableWidgetItem]] = []
        self._faded: set[tuple[int, int]] = set()
        describe(self, name, tip)
        self.setFocusPolicy(TAB_ONLY)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setItemDelegate(_EveryDigit(self))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # terms may differ only in their level
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.verticalHeader().hide()
        self.horizontalHeader().setStyleSheet(_TITLE_STYLE)
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight)

    def show_rows(
        self,
        header: Sequence[str],
        rows: Sequence[Sequence[Cell]],
        colours: Sequence[Role] = (),
        digits: int = DIGITS,
        fade_zeros: bool = False,
    ) -> None:
        """Fill the grid.

        `colours` are those of the columns after the first. `fade_zeros` greys an exact 0.
        """
        before = self.rows if digits == self.digits else ()
        self.header = header
        self.rows = rows
        self.digits = digits
        names = [cells[0] for cells in (header, *rows)]
        layout = (len(header), names, tuple(colours), self.store.theme)
        if layout != self._layout:
            self._layout = layout
            self._lay_out(colours)
            before = ()
        for index, text in enumerate(header):
            if (title := self.horizontalHeaderItem(index)) and title.text() != text:
                title.setText(text)
        self._fill(before)
        self._fade(_zeros(rows) if fade_zeros else set(), colours)

    def hug_rows(self) -> None:
        """Be just as tall as the rows."""
        titles = self.horizontalHeader()
        height = self.verticalHeader().length()
        if not titles.isHidden():
            height += titles.sizeHint().height()
        if height != self.maximumHeight():
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setFixedHeight(height)

    def _lay_out(self, colours: Sequence[Role]) -> None:
        self._cells, self._faded = [], set()
        self.clear()
        self.setRowCount(len(self.rows))
        self.setColumnCount(len(self.header))
        self.setHorizontalHeaderLabels(list(self.header))
        self.verticalHeader().setDefaultSectionSize(self.row_height())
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
        self.names_width = max(
            self.sizeHintForColumn(0), self.horizontalHeader().sectionSizeHint(0)
        )
        self._share_width()
        self.updateGeometry()

    def _share_width(self) -> None:
        names, width = self.widths()
        self._room = width - _MARGIN
        self.horizontalHeader().setDefaultSectionSize(width)
        self.setColumnWidth(0, names)
        self.columns_changed.emit()

    @property
    def figure_width(self) -> int:
        """What a column needs for four digits."""
        return self.fontMetrics().horizontalAdvance("−0.008888") + _MARGIN

    @property
    def narrowest_column(self) -> int:
        return self._column_of(self._fewest_letters)

    def _column_of(self, letters: int) -> int:
        return letters * self.fontMetrics().horizontalAdvance("0") + _MARGIN

    def row_height(self) -> int:
        return ems(self, self.row_ems)

    def widths(self) -> tuple[int, int]:
        """That of the names, and that of each column of figures.

        Narrow columns show fewer digits, and scroll only when that would leave too few.
        """
        room = self.viewport().width()
        count = len(self.header) - 1
        digit = self.fontMetrics().horizontalAdvance("0")
        least = self.narrowest_column
        spare = room - count * max(least, self._column_of(_AMPLE_LETTERS))
        names = min(self.names_width, max(min(room // 2, room - count * least), spare, 4 * digit))
        if names + count * least > room:  # it must scroll anyway
            names = min(self.names_width, room // 3)
        width = min(max((room - names) // max(count, 1), least), self._column_of(_MOST_LETTERS))
        if names + count * width > room:  # a figure cut off by the edge would read as another
            width = max(least, (room - names) // max(1, (room - names) // least))
        return max(names, room - count * width), width

    def _fill(self, before: Sequence[Sequence[Cell]] = ()) -> None:
        """Write the cells, but for those that are as they were `before`."""
        metrics = self.fontMetrics()
        for r, (items, cells) in enumerate(zip(self._cells, self.rows, strict=False)):
            for c, (item, cell) in enumerate(zip(items, cells[1:], strict=True), 1):
                if not before or cell != before[r][c]:
                    item.setText(cell if isinstance(cell, str) else self._fitted(cell, metrics))

    def _fade(self, places: set[tuple[int, int]], colours: Sequence[Role]) -> None:
        for r, c in places ^ self._faded:
            usual = colours[c - 1] if c <= len(colours) else "text"
            colour = self.store.theme.colour("muted" if (r, c) in places else usual)
            self._cells[r][c - 1].setForeground(colour)
        self._faded = places

    def _fitted(self, value: float | None, metrics: QFontMetrics) -> str:
        advance = metrics.horizontalAdvance
        texts = (number(value, digits) for digits in range(self.digits, 1, -1))
        return next((t for t in texts if advance(t) <= self._room), None) or number(value, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def fit_columns(self) -> None:
        self._share_width()
        self._fill()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.store.menu_wanted.emit(self, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.store.copy_wanted.emit(self)
        elif event.key() == Qt.Key.Key_Space:
            event.ignore()
        else:
            super().keyPressEvent(event)


@guarded
class TightGrid(Grid):
    """Its rows close up until IN_VIEW of them can be seen at once."""

    @property
    def wanted_height(self) -> int:
        return self._height_for(IN_VIEW)

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), self._height_for(_FEWEST_IN_VIEW))

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self._height_for(_FEWEST_IN_VIEW))

    def row_height(self) -> int:
        shared = self.viewport().height() // max(1, min(len(self.rows), IN_VIEW))
        return min(max(shared, ems(self, 1)), super().row_height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.verticalHeader().setDefaultSectionSize(self.row_height())
        super().resizeEvent(event)

    def _height_for(self, rows: int) -> int:
        titles = self.horizontalHeader().sizeHint().height()
        return titles + min(len(self.rows), rows) * ems(self, 1)


class GridUnder(Grid):
    """Has no titles of its own: its columns stand under those of the grid `above`."""

    def __init__(self, above: Grid, name: str, tip: str) -> None:
        self._above = above
        super().__init__(above.store, name, tip)
        self.horizontalHeader().hide()
        above.columns_changed.connect(self.fit_columns)

    def widths(self) -> tuple[int, int]:
        above = self._above
        names = above.columnWidth(0)
        lines_up = len(self.header) <= len(above.header) and self.names_width <= names
        return (names, above.columnWidth(1)) if lines_up else super().widths()


@guarded
class _EveryDigit(QStyledItemDelegate):
    """The tooltip of a figure, which is written only when it is asked for."""

    def helpEvent(
        self,
        event: QHelpEvent,
        view: QAbstractItemView,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> bool:
        assert isinstance(view, Grid)
        cell = view.rows[index.row()][index.column()] if index.isValid() else None
        if cell is None or isinstance(cell, str):
            return super().helpEvent(event, view, option, index)
        QToolTip.showText(event.globalPos(), number(cell, ALL_DIGITS), view)
        return True


def _zeros(rows: Sequence[Sequence[Cell]]) -> set[tuple[int, int]]:
    return {(r, c) for r, cells in enumerate(rows) for c, cell in enumerate(cells) if cell == 0}
