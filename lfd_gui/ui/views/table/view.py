"""The pane itself: it keeps the sheet on the document, and the selected row in sight."""

from PySide6.QtGui import QResizeEvent

from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.views.table.model import PointsModel, position
from lfd_gui.ui.views.table.sheet import Sheet
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import column, ems


@guarded
class TableView(View):
    follows = Topic.DOCUMENT | Topic.SELECTION

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._model = PointsModel(store)
        self._sheet = Sheet(store, self._model)
        self._data, self._dragging = store.document.data, False
        self.setLayout(column(self._sheet))
        for signal in (self._model.modelReset, self._model.rowsInserted):
            signal.connect(self._share_width)

    def refresh(self, topic: Topic) -> None:
        held, selection = self.store.document.held, self.store.selection
        self._model.follow(afresh=bool(topic & Topic.WORKSPACE))
        if topic & Topic.STYLE:
            self._sheet.verticalHeader().setMinimumSectionSize(1)
            self._sheet.verticalHeader().setDefaultSectionSize(ems(self, 1.4))
            self._share_width()
        if held and len(held.rows) and not self._dragging:
            self._bring_into_view(int(held.rows[0]))
        elif topic & Topic.SELECTION and len(selection) and not self._sheet.picking:
            current = position(selection, self._sheet.currentIndex().row())
            self._bring_into_view(int(selection[current or 0]))
        self._dragging = held is not None
        self._repaint(whole=bool(topic & (Topic.SELECTION | Topic.STYLE)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _repaint(self, whole: bool) -> None:
        """A frame of a drag repaints only the moving rows, and a change of settings none."""
        sheet, document = self._sheet, self.store.document
        if whole or document.data is not self._data:
            self._data = document.data
            sheet.viewport().update()
        elif document.held:
            rows, top = document.held.rows, sheet.rowAt(0)
            height = sheet.verticalHeader().defaultSectionSize()
            first, last = rows.searchsorted([top, top + sheet.height() // height + 1])
            for row in rows[first:last].tolist():
                sheet.viewport().update(0, sheet.rowViewportPosition(row), sheet.width(), height)

    def _bring_into_view(self, row: int) -> None:
        index = self._model.index(row, max(0, self._sheet.currentIndex().column()))
        self._sheet.setCurrentIndex(index)
        self._sheet.scrollTo(index)

    def _share_width(self) -> None:
        """Columns fill the pane, and scroll once they would be too narrow to read."""
        sheet, columns = self._sheet, self._model.columns
        advance = self.fontMetrics().horizontalAdvance
        numbers, tick = advance(str(self._model.rows + 1)) + 12, advance("train") + 10
        sheet.verticalHeader().setFixedWidth(numbers)
        sheet.horizontalHeader().setMinimumSectionSize(tick)
        room = self.width() - numbers - tick - sheet.verticalScrollBar().sizeHint().width()
        for place, each in enumerate(columns):
            least = advance("−0.0000" if each.kind == "number" else "0000-00-00") + 8
            sheet.setColumnWidth(place, max(least, room // len(columns)))
        sheet.setColumnWidth(len(columns), tick)
