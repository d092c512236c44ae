"""The formulas at the head of a sheet: in as few rows as they can be read in."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from lfd_gui.ui.style.theme import Theme
from lfd_gui.ui.views.working.typeset import paint_formula, typeset

# In ems.
_GAP = 1.6
_LEADING = 0.25
_SHRINKINGS = [1 - step / 20 for step in range(12)]
_SMALLEST_TO_SAVE_A_ROW = 0.8


class Opening:
    """Formulas of the type size `em`, or smaller ones if they would not fit the room."""

    def __init__(self, formulas: list[str], em: float, width: float, height: float) -> None:
        self._width = width
        fewest = len(_wrapped(formulas, width / (_SMALLEST_TO_SAVE_A_ROW * em)))
        for shrinking in _SHRINKINGS:
            self.em = shrinking * em
            self.rows = _wrapped(formulas, width / self.em)
            self.height = self.em * sum(_ascent(row) + _descent(row) for row in self.rows)
            fits_across = all(_length(row) * self.em <= width for row in self.rows)
            if fits_across and self.height <= height and len(self.rows) <= fewest:
                break

    def paint(self, painter: QPainter, left: float, theme: Theme, vector: bool) -> None:
        em = self.em
        top = 0.0
        for row in self.rows:
            spare = max(0, self._width - _length(row) * em) / (len(row) + 1)
            start = QPointF(left + spare, top + _ascent(row) * em)
            for formula in row:
                paint_formula(painter, formula, start, em, theme.colour("text"), vector)
                start += QPointF((typeset(formula).width + _GAP) * em + spare, 0)
            top = start.y() + _descent(row) * em
        if self.rows:
            painter.fillRect(QRectF(left, round(top), self._width, 1), theme.colour("border"))


def _wrapped(formulas: list[str], width: float) -> list[list[str]]:
    rows: list[list[str]] = []
    for formula in formulas:
        if rows and _length([*rows[-1], formula]) <= width:
            rows[-1].append(formula)
        else:
            rows.append([formula])
    return rows


def _length(row: list[str]) -> float:
    return sum(typeset(formula).width + _GAP for formula in row) - _GAP


def _ascent(row: list[str]) -> float:
    return _LEADING + max(typeset(formula).ascent for formula in row)


def _descent(row: list[str]) -> float:
    return _LEADING + max(typeset(formula).height - typeset(formula).ascent for formula in row)
