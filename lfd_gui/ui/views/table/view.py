"""The pane itself: it keeps the sheet on the document, and the selected row in sight."""

import numpy as np
from PySide6.QtGui import QResizeEvent

from lfd_gui.document.row_ids import RowIds
from lfd_gui.document.table import Column
from lfd_gui.model.errors import InputError
from lfd_gui.results.prediction import table_columns
from lfd_gui.results.result import ShownWeights
from lfd_gui.ui.state.background import READABLE, Background, Request
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import DataView
from lfd_gui.ui.views.table.model import PointsModel, blanked, column_heading, position
from lfd_gui.ui.views.table.sheet import Sheet
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import column, ems

_MOST_FOLLOWED = 20_000  # rows whose predictions keep up with a drag
_WIDEST_WORD_EMS = 7
_WIDE_CELLS = {"date": "0000-00-00", "time": "00:00:00", "number": "−0.0000"}
_MOST_LEVELS_MEASURED = 20
_MOST_COLUMNS_MEASURED = 300


@guarded
class TableView(DataView):
    follows = Topic.DOCUMENT | Topic.SELECTION | Topic.RESULT | Topic.STEP

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._model = PointsModel(store)
        self._sheet = Sheet(store, self._model)
        self._data = store.document.data
        self._dragging = False
        self.setLayout(column(self._sheet))
        model = self._model
        for signal in (model.modelReset, model.rowsInserted, model.columnsInserted):
            signal.connect(self._share_width)
        self._predictions = Background(
            self, store, "Predicting the rows", self._request, self._show, self._blank, READABLE
        )
        model.modelReset.connect(self._predictions.drop)

    def refresh(self, topic: Topic) -> None:
        dragged = self.store.document.dragged
        selection = self.store.selection
        self._model.follow(afresh=bool(topic & Topic.WORKSPACE))
        if topic & Topic.STYLE:
            self._sheet.verticalHeader().setMinimumSectionSize(1)
            self._sheet.verticalHeader().setDefaultSectionSize(ems(self, 1.4))
            self._share_width()
        if dragged and len(dragged.rows) and not self._dragging:
            self._bring_into_view(int(dragged.rows[0]))
        elif topic & Topic.SELECTION and len(selection) and not self._sheet.picking:
            current = position(selection, self._model.row_at(self._sheet.currentIndex().row()))
            self._bring_into_view(int(selection[current or 0]))
        self._dragging = dragged is not None
        self._repaint(whole=bool(topic & (Topic.SELECTION | Topic.STYLE)))
        if not dragged or self._model.rows <= _MOST_FOLLOWED:
            self._predictions.ask()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _request(self) -> Request[tuple[RowIds, list[Column]]]:
        result = self.store.result
        record = self.store.player.shown_record
        ours, theirs = self.store.document.data, result.document.data
        if not result.fit or (ours.inputs, ours.outputs) != (theirs.inputs, theirs.outputs):
            raise InputError("No fit yet.")
        h = ShownWeights.of(result, record).meant
        return Request((result, record), lambda: (theirs.ids, table_columns(result, h)))

    def _show(self, answer: tuple[RowIds, list[Column]]) -> None:
        """Show the table with these computed columns, unless they are of other rows.

        In a drag the rows keep their order, so only the computed columns are repainted.
        """
        sheet = self._sheet
        model = self._model
        ids, computed = answer
        model.show_computed(computed if ids is model.ids else blanked(computed))
        if model.sorting and not self._dragging:
            sheet.repaint_rows()
        elif computed:
            left = sheet.columnViewportPosition(len(model.columns) + 1)
            sheet.viewport().update(left, 0, sheet.width() - left, sheet.height())

    def _blank(self, _: str) -> None:
        self._show((self._model.ids, blanked(self._model.computed)))

    def _repaint(self, whole: bool) -> None:
        """A frame of a drag repaints only the moving rows, and a change of settings none."""
        sheet = self._sheet
        document = self.store.document
        if whole or document.data is not self._data:
            self._data = document.data
            sheet.repaint_rows()
        elif document.dragged:
            lines = self._model.lines_of(document.dragged.rows)
            top = sheet.rowAt(0)
            height = sheet.verticalHeader().defaultSectionSize()
            in_sight = (lines >= top) & (lines <= top + sheet.height() // height)
            for line in lines[in_sight].tolist():
                sheet.viewport().update(0, sheet.rowViewportPosition(line), sheet.width(), height)

    def _bring_into_view(self, row: int) -> None:
        line = int(self._model.lines_of(np.array([row]))[0])
        index = self._model.index(line, max(0, self._sheet.currentIndex().column()))
        self._sheet.setCurrentIndex(index)
        self._sheet.scrollTo(index)

    def _share_width(self) -> None:
        """Columns fill the pane, and scroll once they would be too narrow to read."""
        sheet = self._sheet
        columns = self._model.columns
        advance = self.fontMetrics().horizontalAdvance
        numbers = advance(str(self._model.rows + 1)) + 12
        tick = advance("train") + 10
        sheet.verticalHeader().setFixedWidth(numbers)
        sheet.horizontalHeader().setMinimumSectionSize(tick)
        room = self.width() - numbers - tick - sheet.verticalScrollBar().sizeHint().width()
        places = [place for place in range(self._model.columnCount()) if place != len(columns)]
        if len(places) > _MOST_COLUMNS_MEASURED:
            sheet.horizontalHeader().setDefaultSectionSize(advance("0000-00-00") + 8)
            places = places[:_MOST_COLUMNS_MEASURED]
        needed = [self._width_needed(self._model.column_at(place)) for place in places]
        spare = max(0, room - sum(needed))
        for place, width in zip(places, needed, strict=True):
            sheet.setColumnWidth(place, width + spare // len(places))
        sheet.setColumnWidth(len(columns), tick)

    def _width_needed(self, each: Column) -> int:
        advance = self.fontMetrics().horizontalAdvance
        heading = max(map(advance, column_heading(each.name).split("\n")))
        cells = (_WIDE_CELLS.get(each.kind, ""), *each.levels[:_MOST_LEVELS_MEASURED])
        return max(heading, min(max(map(advance, cells)), ems(self, _WIDEST_WORD_EMS))) + 8
