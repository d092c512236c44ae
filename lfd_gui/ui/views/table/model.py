"""The columns in use, each row's set and its prediction, with a last line for a new point."""

from collections.abc import Callable
from functools import partial
from math import isnan, nan
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    QTimer,
    Signal,
)

from lfd_gui.document import edits
from lfd_gui.document.data import RowSet
from lfd_gui.document.table import Column
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.results.wording import column_title
from lfd_gui.ui.state import large_tables
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.cells import cell_text, cell_value
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.texts import tooltip

Index = QModelIndex | QPersistentModelIndex
Order = tuple[Indices, Indices]  # each line's row, each row's line
Role = Qt.ItemDataRole
_TYPING_MS = 1000
_ROOT = QModelIndex()
_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable
_NEW_TIP = "Type a value in each column to add a point"
_SET_TIP = (
    "Training points are fitted, validation points choose among models, and test points judge "
    "the choice. Click to change."
)
_ONE_LINE_LETTERS = 10
_MOST_LETTERS = 14


def column_heading(name: str) -> str:
    """A long name goes on two lines, parted at the space or underscore nearest its middle."""
    title = column_title(name)
    breaks = [place + 1 for place, letter in enumerate(title[:-1]) if letter in " _"]
    lines = [title]
    if len(title) > _ONE_LINE_LETTERS and breaks:
        place = min(breaks, key=lambda place: abs(2 * place - len(title)))
        lines = [title[:place].rstrip(), title[place:]]
    # Qt would shorten the two lines as if they were one.
    return "\n".join(
        line if len(line) <= _MOST_LETTERS else f"{line[: _MOST_LETTERS - 1]}…" for line in lines
    )


@guarded
class PointsModel(QAbstractTableModel):
    """Qt asks only for the cells on screen, so the number of rows costs nothing.

    A `row` is one of the document's table, and a `line` is where the present order shows it.
    """

    reordered = Signal()  # when a slow sort ends

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store = store
        self._held = store.document.dragged
        self.sets = store.document.data.sets
        self.ids = store.document.data.ids
        self.columns: list[Column] = []
        self.computed: list[Column] = []  # predictions and residuals, which follow the set
        self.sorting: tuple[int, bool] | None = None  # the place, and whether it descends
        self._order: Order | None = None
        self._sorter = store.job_queue("Sorting")
        self._sorted_later = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._sorted_later.timeout.connect(self._put_in_order)
        self.is_being_typed_in: Callable[[], bool] = lambda: False
        self.rows = 0  # the row for a new point comes after these
        self._work = store.workspace  # whose new row it shows; a hidden table follows late

    def follow(self, afresh: bool) -> None:
        self._work = self._store.workspace
        document = self._store.document
        data = document.data
        self._held = document.dragged
        used = data.inputs + data.outputs
        columns = [data.table[name] for name in dict.fromkeys(data.table.raw(used) + used)]
        rows = len(data.table)
        if afresh or [c.name for c in columns] != [c.name for c in self.columns]:
            self.beginResetModel()
            end = self.endResetModel
            if not set(self._work.new_row) < {column.name for column in columns}:
                self._work.new_row = {}  # it was begun under other columns
            self.computed = []
            self.sorting = None
        elif rows > self.rows:
            self.beginInsertRows(_ROOT, self.rows, rows - 1)
            end = self.endInsertRows
        elif rows < self.rows:
            self.beginRemoveRows(_ROOT, rows, self.rows - 1)
            end = self.endRemoveRows
        else:
            end = None
        changed = columns != self.columns or data.sets is not self.sets
        self.columns = columns
        self.rows = rows
        self.sets = data.sets
        if data.ids is not self.ids:
            self.ids = data.ids
            self.computed = blanked(self.computed)
        if changed or afresh:
            self._put_in_order()
        if end:
            end()

    def show_computed(self, computed: list[Column]) -> None:
        first = len(self.columns) + 1
        had, has = first + len(self.computed), first + len(computed)
        if has > had:
            self.beginInsertColumns(_ROOT, had, has - 1)
            self.computed = computed
            self.endInsertColumns()
        elif has < had:
            if self.sorting and self.sorting[0] >= has:
                self.sorting = None
                self._put_in_order()
            self.beginRemoveColumns(_ROOT, has, had - 1)
            self.computed = computed
            self.endRemoveColumns()
        renamed = [c.name for c in computed] != [c.name for c in self.computed]
        self.computed = computed
        if renamed:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, first, self.columnCount() - 1)
        if self.sorting and self.sorting[0] >= first and not self._held:
            self._put_in_order()

    def next_sorting(self, place: int) -> None:
        """Sort by a column: upwards, then downwards, then not at all."""
        if self.sorting == (place, True):
            self.sorting = None
        else:
            self.sorting = place, self.sorting == (place, False)
        self._put_in_order()

    def row_at(self, line: int) -> int:
        return int(self._order[0][line]) if self._order and 0 <= line < self.rows else line

    def rows_at(self, lines: Indices) -> Indices:
        return self._order[0][lines] if self._order else lines

    def lines_of(self, rows: Indices) -> Indices:
        return self._order[1][rows] if self._order else rows

    def column_at(self, place: int) -> Column:
        if place == len(self.columns):
            return Column("set", self.sets.astype(float))
        first = len(self.columns) + 1
        return self.columns[place] if place < first else self.computed[place - first]

    def value(self, row: int, place: int) -> float:
        if place > len(self.columns):
            values = self.column_at(place).values
            return float(values[row]) if row < self.rows == len(values) else nan
        column = self.columns[place]
        dragged = self._held
        if row == self.rows:
            return self._work.new_row.get(column.name, nan)
        if (
            dragged
            and column.name in dragged.values
            and (at := position(dragged.rows, row)) is not None
        ):
            return float(dragged.values[column.name][at])
        return float(column.values[row])

    def next_to_type(self) -> QModelIndex:
        """The first cell that the new point still lacks."""
        filled = [column.name in self._work.new_row for column in self.columns]
        return self.index(self.rows, filled.index(False))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.rows + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns) + 1 + len(self.computed)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.column() < len(self.columns) else Qt.ItemFlag.ItemIsEnabled

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        if side == Qt.Orientation.Vertical:
            number = str(self.row_at(section) + 1)
            text, tip = ("+", _NEW_TIP) if section == self.rows else (number, "")
        elif section != len(self.columns):
            name = self.column_at(section).name
            text = column_heading(name)
            tip = f"{name}. Click to sort."
        else:
            text = "set"
            tip = _SET_TIP
        return text if role == Role.DisplayRole else tooltip(tip)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.EditRole, Role.ToolTipRole):
            return None
        row = self.row_at(index.row())
        place = index.column()
        if place == len(self.columns):
            if role == Role.ToolTipRole:
                return tooltip(_SET_TIP)
            return "" if row == self.rows else RowSet(self.sets[row]).word
        text = cell_text(self.column_at(place), self.value(row, place))
        if role == Role.ToolTipRole:
            return tooltip(_NEW_TIP if row == self.rows else text or "Missing")
        return text

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if value == self.data(index):
            return False
        store = self._store
        column = self.columns[index.column()]
        try:
            typed = cell_value(column, value)
        except InputError as error:
            store.complain(error)
            return False
        if index.row() < self.rows:
            rows = np.array([self.row_at(index.row())])
            cells = {column.name: np.array([typed], float)}
            store.edit_table(partial(edits.set_cells, rows=rows, values=cells))
            return True
        typed_so_far = self._work.new_row | {column.name: typed}
        draft = {name: v for name, v in typed_so_far.items() if not isnan(v)}
        complete = all(each.name in draft for each in self.columns if not each.formula)
        if complete:
            self._add_point(draft)
        else:
            self._work.new_row = draft
        self.dataChanged.emit(index, index)
        return True

    def next_set(self, line: int) -> None:
        """Move a row on: from training to test, to validation, and back."""
        if (row := self.row_at(line)) < self.rows:
            part = RowSet((self.sets[row] + 1) % len(RowSet))
            self._store.edit_table(partial(edits.assign_rows, rows=np.array([row]), part=part))

    def _put_in_order(self) -> None:
        """Many rows are sorted off the UI thread, and keep their old order until then."""
        old = self._order
        self._order = None
        self._sorter.drop()
        self._sorted_later.stop()
        if not self.sorting:
            return
        place, descends = self.sorting
        column = self.column_at(place)
        if len(column.values) != self.rows:
            return  # predictions arrive a little after their rows
        if self.rows < large_tables.MANY_ROWS:
            self._order = _ordered(column, descends)
            return
        if old and len(old[0]) == self.rows:
            self._order = old
        self._sorter.submit(partial(_ordered, column, descends), self._take_order, self._unsort)

    def _take_order(self, order: Order) -> None:
        if self.is_being_typed_in():  # the value would land in whichever row came to its line
            self._sorted_later.start()
            return
        self._order = order
        self.reordered.emit()

    def _unsort(self, error: InputError) -> None:
        self.sorting = self._order = None
        self.reordered.emit()
        self._store.complain(error)

    def _add_point(self, cells: dict[str, float]) -> None:
        """Add the point that was typed in the last line.

        If it is refused at once, the cells typed before the last stay in their line.
        """
        point = {name: np.array([value], float) for name, value in cells.items()}
        add = partial(edits.add_rows, values=point)
        before = self._work.new_row
        self._work.new_row = {}
        if large_tables.is_large(self._store.document):
            self._store.edit_table(add)
        elif not self._store.edit(add):
            self._work.new_row = before


def blanked(columns: list[Column]) -> list[Column]:
    return [Column(each.name, np.empty(0)) for each in columns]


def _ordered(column: Column, descends: bool) -> Order:
    """Missing values come last, either way."""
    keys = _sort_keys(column)
    rows = np.argsort(-keys if descends else keys, kind="stable")
    lines = np.empty_like(rows)
    lines[rows] = np.arange(len(rows))
    return rows, lines


def _sort_keys(column: Column) -> Array:
    """Text sorts by the alphabet, not by its codes."""
    if column.kind != "text":
        return column.values
    ranks = np.argsort(np.argsort([level.casefold() for level in column.levels]))
    codes = np.nan_to_num(column.values, nan=-1).astype(np.intp)
    return np.append(ranks, nan)[codes]


def position(rows: Indices, row: int) -> int | None:
    """Where a row is among sorted ones."""
    at = int(rows.searchsorted(row))
    return at if at < len(rows) and rows[at] == row else None
