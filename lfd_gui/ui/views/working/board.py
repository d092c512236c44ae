"""A sheet of working laid out sideways: elided to fit, then shrunk a little, then scrolled."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QContextMenuEvent, QFontMetricsF, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from lfd_gui.ui.plot.paper import WRAPPED, PaintedWidget, fitting, resized
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.views.working.boxes import MatrixBox, SheetStyle, SignBox
from lfd_gui.ui.views.working.copying import copy_menu
from lfd_gui.ui.views.working.opening import Opening
from lfd_gui.ui.views.working.page import Page, Snapshot
from lfd_gui.ui.views.working.placing import HEADING, Box, Tiers, place, rows_of, tiers_of
from lfd_gui.ui.views.working.sheet import MOST_SHOWN, Sheet
from lfd_gui.ui.views.working.typeset import paint_formula, typeset
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import column, scroller

_MARGIN = 10
_SMALLEST_ZOOM = 0.72
_LARGEST_ZOOM = 2.1
_MOST_OUTGROWN = 1.35  # how many times larger than the formulas small matrices may be drawn
_USUAL_LINES = 15  # of text in a board; a taller one has larger formulas
_FORMULAS_SHARE = 0.36  # of the height, at the most
_MOST_COLUMNS = 8
_FEWEST_COLUMNS = 4
_FEWEST_ROWS = 4
_FEWEST_LINES = 6.5  # above the footer
_LONGEST_RULE = 0.55  # of the width, for a rule that has the sentence beside it


@guarded
class SheetPainter(PaintedWidget):
    def __init__(self, store: Store, name: str) -> None:
        super().__init__(store, name, "Right-click a matrix to copy it in full, or as LaTeX")
        self.sheet: Sheet | None = None
        self.matrices: dict[str, MatrixBox] = {}
        self._boxes: list[Box] = []
        self._style = SheetStyle(QFontMetricsF(self.font()), store.theme, store.notation)
        self._zoom = 1.0
        self._opening = Opening([], 1, 1, 1)
        self._left = self._top = 0.0  # of the matrices
        self.controls: QWidget | None = None  # a child that stands at the right of the footer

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
        shortest = place(self._boxes, self._style.line, _FEWEST_COLUMNS)
        self.setMinimumWidth(round(shortest * _SMALLEST_ZOOM) + 2 * _MARGIN)
        self.setMinimumHeight(round(_FEWEST_LINES * self._style.line + self._footer))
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
        self._opening.paint(painter, _MARGIN, self.store.theme, vector)
        painter.translate(self._left, self._top)
        painter.scale(self._zoom, self._zoom)
        boxes = list(self.matrices.values())
        weights = next((box for box in boxes if box.matrix.name.startswith("θ")), boxes[-1])
        axis = (HEADING + len(weights.rows) / 2) * self._style.line
        for box in self._boxes:
            painter.translate(0, box.top)
            box.paint(painter, axis, vector)
            painter.translate(0, -box.top)

    def area_of(self, matrix: str) -> QRectF:
        """Where a matrix stands in the widget, with its title."""
        box = self.matrices[matrix]
        size = QSizeF(box.width, (HEADING + len(box.rows)) * self._style.line)
        corner = QPointF(self._left, self._top) + QPointF(box.left, box.top) * self._zoom
        return QRectF(corner, size * self._zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.sheet:
            return
        pointer = event.globalPos()

        def distance(name: str) -> float:
            area = self.area_of(name)
            away = QPointF(event.pos()) - area.center()
            return max(abs(away.x()) - area.width() / 2, abs(away.y()) - area.height() / 2)

        box = self.matrices[min(self.matrices, key=distance)]
        menu = copy_menu(self, self.store, self.sheet, box.matrix)
        menu.addSeparator()
        export = menu.addAction("Export the picture…", lambda: self.offer_export(pointer))
        export.setObjectName("export-working-action")
        menu.popup(pointer)

    @property
    def _footer(self) -> float:
        return 2 * self._style.line + 6 + self._rule_row

    @property
    def _seen_width(self) -> int:
        """Before any scrolling."""
        return min(self.width(), (self.parentWidget() or self).width())

    @property
    def _footer_width(self) -> int:
        """What the controls leave for the rule and the sentence."""
        controls = self.controls
        taken = controls.sizeHint().width() if controls and not controls.isHidden() else 0
        return self._seen_width - taken

    @property
    def _rule_width(self) -> float:
        rule = self._style.notation(self.sheet.rule) if self.sheet else ""
        return typeset(rule).width * self._style.em if rule else 0

    @property
    def _rule_row(self) -> float:
        """The height of the row that a long rule gets to itself, and 0 for a short one."""
        is_long = self._rule_width > _LONGEST_RULE * self._footer_width
        return 1.5 * self._style.line if is_long else 0

    def _lay_out(self) -> None:
        if not self.sheet:
            return
        style = self._style
        grown = min(max(1, self.height() / (_USUAL_LINES * style.line)), _LARGEST_ZOOM)
        self._opening = Opening(
            [style.notation(formula) for formula in self.sheet.formulas],
            grown * style.em,
            self._seen_width - 2 * _MARGIN,
            _FORMULAS_SHARE * self.height(),
        )
        self._lay_out_matrices(self.height() - self._opening.height - self._footer - 8, grown)
        if controls := self.controls:
            controls.adjustSize()
            top = self.height() - (self._footer + controls.height()) / 2
            controls.move(self._footer_width - _MARGIN // 2, round(top) + 1)

    def _lay_out_matrices(self, height: float, grown: float) -> None:
        line = self._style.line
        room = self.width() - 2 * _MARGIN
        lines = height / line
        tallest = max(map(rows_of, self._boxes))
        enlarged = min(max(1, lines / (HEADING + MOST_SHOWN)), _LARGEST_ZOOM)  # in a full window
        most, width = self._columns_for(room / enlarged)
        filling = max(enlarged, min(lines / (HEADING + tallest), _MOST_OUTGROWN * grown))
        zoom = min(filling, room / width, lines / (HEADING + min(tallest, _FEWEST_ROWS)))
        tiers = tiers_of(self._boxes)
        if tiers and (stacked := min(lines / (2 * tiers.lines), _LARGEST_ZOOM)) >= min(zoom, 1):
            most, width = self._columns_for(room / stacked, tiers)
            zoom = min(stacked, room / width)
        else:
            tiers = None
        self._zoom = max(_SMALLEST_ZOOM, zoom)
        length = place(self._boxes, line, most, tiers, spare=room / self._zoom - width)
        self._left = _MARGIN + max(0, room - length * self._zoom) / 2
        for box in self.matrices.values():
            box.rows = box.matrix.rows.shown(max(3, int(lines / self._zoom - HEADING + 1e-6)))
        used = HEADING + max(len(box.rows) for box in self.matrices.values())
        used = max(used, 2 * tiers.lines) if tiers else used
        for index, each in enumerate(self._boxes):
            each.top = used * line / 2 if tiers and index >= tiers.lower else 0
        self._top = self._opening.height + 2 + max(0, height - used * line * self._zoom) / 2

    def _columns_for(self, room: float, tiers: Tiers | None = None) -> tuple[int, float]:
        """The most columns of a matrix that this width allows, and the length that they make."""
        for most in range(_MOST_COLUMNS, _FEWEST_COLUMNS - 1, -1):
            if (width := place(self._boxes, self._style.line, most, tiers)) <= room:
                break
        return most, width

    def _draw_footer(self, painter: QPainter, rule: str, vector: bool) -> None:
        theme = self.store.theme
        em = self._style.em
        strip = QRectF(0, self.height() - self._footer, self.width(), self._footer)
        divider = QRectF(_MARGIN, round(strip.top()), self.width() - 2 * _MARGIN, 1)
        painter.fillRect(divider, theme.colour("border"))
        middle = strip.top() + 3 + self._rule_row / 2 if self._rule_row else strip.center().y()
        start = QPointF(_MARGIN, middle + 0.3 * em)
        if rule:
            paint_formula(painter, rule, start, em, theme.colour("text"), vector)
        if self._rule_row:
            strip.adjust(_MARGIN, self._rule_row, 0, 0)
        else:
            strip.setLeft(3 * _MARGIN + self._rule_width if rule else _MARGIN)
        strip.setRight(self._footer_width - _MARGIN)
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
        document = snapshot.result.document
        if units := document.rows and document.data.units:
            sheet = replace(sheet, sentence=" ".join([sheet.sentence, *units]))
        for formula in filter(None, [sheet.rule, *sheet.formulas]):
            typeset(snapshot.notation(formula))
        for matrix in sheet.matrices:
            typeset(snapshot.notation(matrix.title))
            matrix.fill()
        return sheet

    def present(self, answer: Sheet) -> None:
        self._board.show_sheet(answer)
