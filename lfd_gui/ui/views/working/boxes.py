"""Measuring and painting one matrix, or one sign, of a sheet."""

from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from lfd_gui.ui.style.notation import Notation
from lfd_gui.ui.style.theme import Theme
from lfd_gui.ui.views.working.sheet import Matrix
from lfd_gui.ui.views.working.typeset import paint_formula, typeset

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
TITLE_LINES = 1.5
HEAD_LINES = 1.0


@dataclass
class SheetStyle:
    """The style of a sheet. `widest` remembers columns, so that they need not jitter."""

    metrics: QFontMetricsF
    theme: Theme
    notation: Notation
    widest: dict[tuple[str, int], float] = field(default_factory=dict)

    @property
    def line(self) -> float:
        return self.metrics.height() + 1

    @property
    def em(self) -> float:
        """The type size of formulas, whose letters are small for their size."""
        return 1.12 * self.metrics.height()


class MatrixBox:
    """Top to bottom: the title, the column names or the shape, and the numbers in brackets."""

    def __init__(self, matrix: Matrix, style: SheetStyle) -> None:
        self.matrix = matrix
        self._style = style
        self.rows: list[int | None] = []
        self.columns: list[int | None] = []
        self.left = self.top = self.width = 0.0
        advance = style.metrics.horizontalAdvance
        rows = matrix.rows.ranked
        name = matrix.rows.name
        self._title = style.notation(matrix.title)
        self._gap = 0.6 * style.line
        self._numbering = max(advance(name(i)) for i in rows) + 5 if name else 0.0
        self._heads = {j: self._head(j) for j in matrix.columns.ranked}
        self._widths: dict[int | None, float] = {None: advance("…") + self._gap}
        for j, head in self._heads.items():
            longest = max((matrix.texts[i, j] for i in rows), key=len)
            width = max(advance(longest), advance(head), style.widest.get((matrix.name, j), 0))
            style.widest[matrix.name, j] = width
            self._widths[j] = width + self._gap
        shape = f"{matrix.rows.count:,} × {matrix.columns.count:,}"
        self._note = "" if matrix.columns.name or matrix.bare else matrix.note or shape
        self._least = max(typeset(self._title).width * style.em, advance(self._note))

    @property
    def texts(self) -> list[list[str]]:
        """The cells as they are shown."""
        return [[self._text(i, j) for j in self.columns] for i in self.rows]

    def elide_columns(self, most: int) -> None:
        self.columns = self.matrix.columns.shown(most)
        self._inner = sum(self._widths[j] for j in self.columns)
        self.width = self._numbering + max(self._inner, self._least)

    def paint(self, painter: QPainter, axis: float, vector: bool) -> None:
        """A bare number stands on the `axis` of the equation, with its title just above."""
        style = self._style
        matrix = self.matrix
        line = self._style.line
        middle = self.left + (self.width + self._numbering) / 2
        top = axis - line / 2 if matrix.bare else (TITLE_LINES + HEAD_LINES) * line
        body = QRectF(middle - self._inner / 2, top, self._inner, len(self.rows) * line)
        baseline = top - 0.6 * line if matrix.bare else (TITLE_LINES - 0.4) * line
        start = QPointF(middle - typeset(self._title).width * style.em / 2, baseline)
        colour = style.theme.colour(matrix.colour)
        paint_formula(painter, self._title, start, style.em, colour, vector)
        self._paint_margins(painter, body)
        painter.setPen(colour)
        for j, cell in self._cells(body):
            for i in self.rows:
                painter.drawText(cell, _CENTRE if None in (i, j) else _RIGHT, self._text(i, j))
                cell.translate(0, line)
        if not matrix.bare:
            self._paint_brackets(painter, body)

    def _cells(self, body: QRectF) -> list[tuple[int | None, QRectF]]:
        """The top cell of each column."""
        cells = []
        left = body.left() + self._gap / 2
        for j in self.columns:
            cells.append(
                (j, QRectF(left, body.top(), self._widths[j] - self._gap, self._style.line))
            )
            left += self._widths[j]
        return cells

    def _paint_margins(self, painter: QPainter, body: QRectF) -> None:
        matrix = self.matrix
        theme = self._style.theme
        line = self._style.line
        glow = theme.colour("selection", 0.14)
        painter.setPen(theme.colour("muted"))
        painter.drawText(
            QRectF(body.left(), body.top() - line, body.width(), line), _CENTRE, self._note
        )
        for j, cell in self._cells(body):
            if j is not None and self._heads[j]:
                painter.drawText(cell.translated(0, -line), _RIGHT, self._heads[j])
            if j in matrix.columns.marked:
                painter.fillRect(cell.adjusted(-2, 0, 2, body.height() - line), glow)
        for place, i in enumerate(self.rows):
            strip = QRectF(body.left(), body.top() + place * line, body.width(), line)
            if i in matrix.rows.marked:
                painter.fillRect(strip, glow)
            if i is not None and matrix.rows.name:
                painter.drawText(
                    strip.translated(-body.width() - 5, 0), _RIGHT, matrix.rows.name(i)
                )

    def _paint_brackets(self, painter: QPainter, body: QRectF) -> None:
        painter.setPen(QPen(self._style.theme.colour("muted"), 1))
        top, bottom = round(body.top()) + 0.5, round(body.bottom()) + 0.5
        for edge, lip in ((round(body.left()) - 0.5, 4), (round(body.right()) + 0.5, -4)):
            corners = (edge + lip, top), (edge, top), (edge, bottom), (edge + lip, bottom)
            painter.drawPolyline([QPointF(*corner) for corner in corners])

    def _head(self, column: int) -> str:
        name = self.matrix.columns.name
        style = self._style
        text = name(column) if name else ""
        return style.metrics.elidedText(text, Qt.TextElideMode.ElideRight, 4.5 * style.line)

    def _text(self, i: int | None, j: int | None) -> str:
        if i is None or j is None:
            return "…" if i is not None else "⋮" if j is not None else "⋱"
        return self.matrix.texts[i, j]


class SignBox:
    def __init__(self, sign: str, style: SheetStyle) -> None:
        self.sign = sign
        self._style = style
        self.left = self.top = 0.0
        self.width = style.metrics.horizontalAdvance(sign) + (sign == "⇒") * style.line

    def paint(self, painter: QPainter, axis: float, vector: bool) -> None:
        line = self._style.line
        painter.setPen(self._style.theme.colour("muted" if self.sign == "⇒" else "text"))
        painter.drawText(QRectF(self.left, axis - line / 2, self.width, line), _CENTRE, self.sign)
