"""A table's first rows, under each column's name and kind."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QActionGroup, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QHeaderView, QMenu, QTableWidget, QTableWidgetItem

from lfd_gui.document.table import Column, Table
from lfd_gui.files.reading.kinds import other_kind
from lfd_gui.model.data.column_type import Kind
from lfd_gui.ui.style.cells import cell_text
from lfd_gui.ui.widgets.controls import TAB_ONLY
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import ems
from lfd_gui.ui.widgets.texts import describe

_ROWS, _COLUMNS, _CELLS = 30, 100, 1200  # the most that are shown
_WORDS: dict[Kind, str] = {"number": "number", "text": "category", "date": "date", "time": "time"}


@guarded
class _Headings(QHeaderView):
    """Writes each column's kind, faintly, on the empty line under its name."""

    kinds: tuple[str, ...] = ()

    def paintSection(self, painter: QPainter, rect: QRect, place: int) -> None:
        painter.save()
        super().paintSection(painter, rect, place)
        painter.restore()
        painter.setPen(self.palette().placeholderText().color())
        below = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
        painter.drawText(rect.adjusted(0, 0, 0, -2), below, self.kinds[place])


class FirstRows(QTableWidget):
    """`declared` has the kinds that the user has chosen, by the names of their columns."""

    kind_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        describe(self, "preview-rows", "The first rows, as they were read")
        self.declared: dict[str, Kind] = {}
        self._found: dict[str, Kind] = {}  # what each of those was before
        self._columns: tuple[Column, ...] = ()
        self._arrow = ""
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(ems(self, 1.4))
        self._headings = _Headings(Qt.Orientation.Horizontal, self)
        self.setHorizontalHeader(self._headings)
        self._headings.setMinimumSectionSize(ems(self, 5.5))
        self._headings.setMaximumSectionSize(ems(self, 16))

    def offer_kinds(self, declared: dict[str, Kind]) -> None:
        """From now on a click on a heading, or Space in its column, lists its kinds."""
        self.declared = declared
        self._arrow = " ▾"
        describe(self, self.objectName(), "The first rows. Click a heading to change its kind.")
        self.setFocusPolicy(TAB_ONLY)
        self._headings.setSectionsClickable(True)
        self._headings.sectionClicked.connect(self._pop_up)
        space = QShortcut(QKeySequence("Space"), self)
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(lambda: self._pop_up(self.currentColumn()))

    def show_table(self, table: Table | None) -> None:
        self._columns = table.columns[:_COLUMNS] if table is not None else ()
        self._headings.kinds = tuple(_WORDS[each.kind] + self._arrow for each in self._columns)
        rows = min(len(table or ()), _ROWS, _CELLS // max(len(self._columns), 1))
        self.setRowCount(rows)
        self.setColumnCount(len(self._columns))
        self.setHorizontalHeaderLabels([f"{each.name}\n" for each in self._columns])
        side = Qt.AlignmentFlag
        for across, each in enumerate(self._columns):
            for down, value in enumerate(each.values[:rows].tolist()):
                item = QTableWidgetItem(cell_text(each, value))
                if each.kind != "text":
                    item.setTextAlignment(side.AlignRight | side.AlignVCenter)
                self.setItem(down, across, item)
        self.resizeColumnsToContents()

    def _pop_up(self, place: int) -> None:
        if not 0 <= place < len(self._columns):
            return
        column = self._columns[place]
        menu = QMenu(self)
        menu.setObjectName("preview-kinds")
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        group = QActionGroup(menu)
        on_show = replace(column, values=column.values[:_ROWS])
        offers = {column.kind, self._found.get(column.name), "text", other_kind(on_show)}
        for kind in filter(offers.__contains__, _WORDS):
            action = group.addAction(menu.addAction(_WORDS[kind].title()))
            action.setCheckable(True)
            action.setChecked(kind == column.kind)
            action.triggered.connect(partial(self._choose, column, kind))
        corner = QPoint(self._headings.sectionViewportPosition(place), self._headings.height())
        menu.popup(self._headings.mapToGlobal(corner))

    def _choose(self, column: Column, kind: Kind, _checked: bool = False) -> None:
        """Category, chosen for what is text already, keeps its spellings apart."""
        if self.declared.pop(column.name, None) is None:
            self._found[column.name] = column.kind
        if kind == "text" or kind != self._found.get(column.name):
            self.declared[column.name] = kind
        self.kind_chosen.emit()
