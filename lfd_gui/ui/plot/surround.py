"""What stands around the marks: the title, the legend, the axis titles and the grid."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from lfd_gui.ui.plot.marks import Dots, Line, Mark, Rule
from lfd_gui.ui.plot.painting import pen, symbol
from lfd_gui.ui.theme import Theme

_SWATCH, _GAP = 18, 12
_CENTRE, _ELIDE = Qt.AlignmentFlag.AlignCenter, Qt.TextElideMode.ElideRight


def paint_header(
    painter: QPainter, box: QRectF, title: str, legend: list[Mark], theme: Theme
) -> None:
    """The legend stands above the plot, where it covers nothing; the title gets what is left."""
    metrics, middle = painter.fontMetrics(), box.center().y()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    room = box.width() - min(metrics.horizontalAdvance(title), box.width() / 4)
    longest = int(box.width())
    while True:
        texts = [metrics.elidedText(mark.label, _ELIDE, longest) for mark in legend]
        widths = [metrics.horizontalAdvance(text) + _SWATCH + _GAP + 4 for text in texts]
        if sum(widths) <= room or longest < 3 * metrics.height():
            break
        longest = longest * 7 // 8
    while sum(widths) > room:
        widths.pop()
    left = box.right() - sum(widths)
    painter.setPen(theme.colour("text"))
    shown = metrics.elidedText(title, _ELIDE, int(left - box.left()))
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)
    for mark, text, width in zip(legend, texts, widths, strict=False):
        _swatch(painter, mark, left + _GAP, middle, theme)
        painter.setPen(theme.colour("muted"))
        place = QRectF(left + _GAP + _SWATCH + 4, box.top(), width, box.height())
        painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, text)
        left += width


def _swatch(painter: QPainter, mark: Mark, left: float, middle: float, theme: Theme) -> None:
    if isinstance(mark, Line | Rule):
        painter.setPen(pen(mark, theme))
        painter.drawLine(QLineF(left, middle, left + _SWATCH, middle))
    elif isinstance(mark, Dots):
        outline = symbol(painter, mark, theme, min(max(mark.size, 7), 10) * theme.scale**0.5)
        painter.drawPath(outline.translated(left + _SWATCH * 0.7, middle))
    else:
        colour = theme.colour(mark.colour, max(mark.alpha, 0.25))
        painter.fillRect(QRectF(left + 4, middle - 5, _SWATCH - 4, 10), colour)


def paint_axis_titles(painter: QPainter, whole: QRectF, inner: QRectF, x: str, y: str) -> None:
    metrics = painter.fontMetrics()
    line = metrics.height()
    place = QRectF(inner.left(), whole.bottom() - line - 2, inner.width(), line)
    painter.drawText(place, _CENTRE, metrics.elidedText(x, _ELIDE, int(inner.width())))
    painter.translate(3, inner.bottom())
    painter.rotate(-90)
    place = QRectF(0, 0, inner.height(), line)
    painter.drawText(place, _CENTRE, metrics.elidedText(y, _ELIDE, int(inner.height())))


def paint_grid(
    painter: QPainter, box: QRectF, xs: Iterable[float], ys: Iterable[float], theme: Theme
) -> None:
    painter.setPen(QPen(theme.colour("grid"), 1))
    painter.drawLines([QLineF(x, box.top(), x, box.bottom()) for x in xs])
    painter.drawLines([QLineF(box.left(), y, box.right(), y) for y in ys])
