"""A sheet of working laid out sideways: elided to fit, then shrunk a little, then scrolled."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QFontMetricsF, QPainter, QResizeEvent

from lfd_gui.model.data.column_type import units_of
from lfd_gui.ui.plot.paper import WRAPPED, PaintedWidget, fitting, resized
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.views.working.boxes import HEAD_LINES, TITLE_LINES, MatrixBox, SheetStyle, SignBox
from lfd_gui.ui.views.working.copying import copy_menu
from lfd_gui.ui.views.working.page import Page, Snapshot
from lfd_gui.ui.views.working.sheet import MOST_SHOWN, Sheet
from lfd_gui.ui.views.working.typeset import paint_formula, typeset
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import column, scroller

_MARGIN = 10
_SMALLEST_ZOOM = 0.72
_LARGEST_ZOOM = 1.8
_MOST_COLUMNS = 8
_FEWEST_COLUMNS = 4
_FEWEST_ROWS = 4
_LONGEST_RULE = 0.55  # of the width, for a rule that has the sentence beside it


@guarded
class SheetPainter(PaintedWidget):
    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name, "Right-click a matrix to copy it in full, or as LaTeX")
        self.sheet: Sheet | None = None
        self.matrices: dict[str, MatrixBox] = {}
        self._boxes: list[MatrixBox | SignBox] = []
        self._style = SheetStyle(QFontMetricsF(self.font()), store.theme, store.notation)
        self._zoom = 1.0

    def show_sheet(self, sheet: Sheet) -> None:
        store = self.store
        self.sheet = sheet
        widest = self._style.widest if store.document.dragged or store.player.playing else {}
        self._style = SheetStyle(
            QFontMetricsF(resized(self, 1)), store.theme, store.notation, widest
        )
        self._boxes = [
            SignBox(part, self._style) if isinstance(part, str) else MatrixBox(part, self._style)
            for part in sheet.parts
        ]
        self.matrices = {box.matrix.name: box for box in self._boxes if isinstance(box, MatrixBox)}
        self.setMinimumWidth(round(self._place(_FEWEST_COLUMNS) * _SMALLEST_ZOOM) + 2 * _MARGIN)
        self.setAccessibleDescription(self.sentence)
        self._lay_out()
        self.update()

    @property
    def sentence(self) -> str:
        return self._style.notation(self.sheet.sentence) if self.sheet else ""

    def draw(self, painter: QPainter, vector: bool) -> None:
        if not self.sheet:
            return
        self._draw_footer(painter, self._style.notation(self.sheet.rule), vector)
        painter.setFont(resized(self, 1))
        painter.translate(_MARGIN, 2)
        painter.scale(self._zoom, self._zoom)
        weights = next(box for name, box in self.matrices.items() if name.startswith("θ"))
        axis = (TITLE_LINES + HEAD_LINES + len(weights.rows) / 2) * self._style.line
        for box in self._boxes:
            box.paint(painter, axis, vector)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.sheet:
            return
        across = (event.pos().x() - _MARGIN) / self._zoom
        place = event.globalPos()
        box = min(
            self.matrices.values(), key=lambda b: abs(across - b.left - b.width / 2) - b.width / 2
        )
        menu = copy_menu(self, self.store, self.sheet, box.matrix)
        menu.addSeparator()
        export = menu.addAction("Export the picture…", lambda: self.offer_export(place))
        export.setObjectName("export-working-action")
        menu.popup(place)

    @property
    def _footer(self) -> float:
        return 2 * self._style.line + 6 + self._rule_row

    @property
    def _seen_width(self) -> int:
        """Before any scrolling."""
        return min(self.width(), (self.parentWidget() or self).width())

    @property
    def _rule_row(self) -> float:
        """The height of the row that a long rule gets to itself, and 0 for a short one."""
        style = self._style
        width = typeset(style.notation(self.sheet.rule)).width * style.em if self.sheet else 0
        return 1.5 * style.line if width > _LONGEST_RULE * self._seen_width else 0

    def _lay_out(self) -> None:
        if not self._boxes:
            return
        line = self._style.line
        room = self.width() - 2 * _MARGIN
        lines = (self.height() - self._footer - 8) / line
        heading = TITLE_LINES + HEAD_LINES
        enlarged = min(max(1, lines / (heading + MOST_SHOWN)), _LARGEST_ZOOM)  # in a full window
        for most in range(_MOST_COLUMNS, _FEWEST_COLUMNS - 1, -1):
            if (width := self._place(most)) * enlarged <= room:
                break
        zoom = min(enlarged, room / width, lines / (heading + _FEWEST_ROWS))
        self._zoom = max(_SMALLEST_ZOOM, zoom)
        self._place(most, spare=room / self._zoom - width)
        for box in self.matrices.values():
            box.rows = box.matrix.rows.shown(max(3, int(lines / self._zoom - heading + 1e-6)))

    def _place(self, columns: int, spare: float = 0.0) -> float:
        """Set the boxes in a row, sharing out some of the `spare` width, and give its length."""
        line = self._style.line
        for matrix in self.matrices.values():
            matrix.elide_columns(columns)
        extra = max(0, min(spare / len(self._boxes), 1.2 * line))
        for before, box in pairwise(self._boxes):
            apart = isinstance(before, MatrixBox) and isinstance(box, MatrixBox)
            gap = 0.8 * line + extra if apart else 0.3 * line + extra / 4
            box.left = before.left + before.width + gap
        return self._boxes[-1].left + self._boxes[-1].width

    def _draw_footer(self, painter: QPainter, rule: str, vector: bool) -> None:
        theme = self.store.theme
        em = self._style.em
        strip = QRectF(0, self.height() - self._footer, self.width(), self._footer)
        divider = QRectF(_MARGIN, round(strip.top()), self.width() - 2 * _MARGIN, 1)
        painter.fillRect(divider, theme.colour("border"))
        middle = strip.top() + 3 + self._rule_row / 2 if self._rule_row else strip.center().y()
        start = QPointF(_MARGIN, middle + 0.3 * em)
        paint_formula(painter, rule, start, em, theme.colour("text"), vector)
        if self._rule_row:
            strip.adjust(_MARGIN, self._rule_row, 0, 0)
        else:
            strip.setLeft(3 * _MARGIN + typeset(rule).width * em)
        strip.setRight(self._seen_width - _MARGIN)
        painter.setFont(fitting(self, [self.sentence], strip.width(), strip.height()))
        painter.setPen(theme.colour("text"))
        painter.drawText(strip, Qt.AlignmentFlag.AlignVCenter | WRAPPED, self.sentence)


class SheetPage(Page[Sheet]):
    def __init__(
        self, store: Store, name: str, compose: Callable[[Snapshot], Sheet], follows: Topic
    ) -> None:
        super().__init__(store)
        self.follows = Topic.RESULT | Topic.QUERY | follows
        self._compose = compose
        self._board = SheetPainter(store, f"working-{name}")
        area = scroller(sideways=True)
        area.setWidget(self._board)
        self.setLayout(column(area))

    def work_out(self, snapshot: Snapshot) -> Sheet:
        sheet = self._compose(snapshot)
        data = snapshot.result.document.data
        if units := units_of(data.table.types(data.inputs + data.outputs)):
            sheet = replace(sheet, sentence=" ".join([sheet.sentence, *units]))
        typeset(snapshot.notation(sheet.rule))
        for matrix in sheet.matrices:
            typeset(snapshot.notation(matrix.title))
            matrix.fill(sheet.digits)
        return sheet

    def present(self, answer: Sheet) -> None:
        self._board.show_sheet(answer)
