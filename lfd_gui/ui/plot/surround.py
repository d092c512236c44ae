"""What stands around the marks: the title, the legend, the axis titles and the grid."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen

from lfd_gui.ui.plot.frame import Frame, title_height
from lfd_gui.ui.plot.marks import Dots, Line, Mark, Rule
from lfd_gui.ui.plot.painting import pen, symbol
from lfd_gui.ui.style.theme import Theme

HEADER_ROWS = 3
TITLE, X_TITLE, Y_TITLE = "Title", "Horizontal axis", "Vertical axis"  # the names of captions
_SWATCH = 18
_GAP = 10
_SMALLEST_TYPE = 0.75  # of the usual size
_MIDDLE = Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_ELIDE = Qt.TextElideMode.ElideRight


class Entry(NamedTuple):
    """One name in a legend. The one with no `mark` counts those that are left out."""

    mark: Mark | None
    text: str
    width: int


def legend_rows(
    metrics: QFontMetrics, width: float, title: str, legend: list[Mark], omitted: int = 0
) -> list[list[Entry]]:
    """The entries beside the title, and on the rows below it. `omitted` others were not given."""
    texts = [metrics.elidedText(mark.label, _ELIDE, int(0.6 * width)) for mark in legend]
    entries = [
        Entry(mark, text, _entry_width(metrics, text))
        for mark, text in zip(legend, texts, strict=True)
    ]
    while True:
        more = f"+{omitted} more"
        count = [Entry(None, more, metrics.horizontalAdvance(more) + _GAP)] if omitted else []
        rows = _wrapped(metrics, width, title, entries + count)
        if len(rows) <= HEADER_ROWS:
            return rows
        entries.pop()
        omitted += 1


def _wrapped(
    metrics: QFontMetrics, width: float, title: str, entries: list[Entry]
) -> list[list[Entry]]:
    rows: list[list[Entry]] = [[]]
    room = width - metrics.horizontalAdvance(title)
    for entry in entries:
        if entry.width > room:
            rows.append([])
            room = width - 3 * title_height(metrics)  # clear of the axis
        rows[-1].append(entry)
        room -= entry.width
    return rows


def paint_header(
    painter: QPainter, box: QRectF, title: str, legend: list[list[Entry]], theme: Theme
) -> None:
    """The title and the legend, in a box of HEADER_ROWS rows. Only the first is above the plot."""
    height = box.height() / HEADER_ROWS
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.colour("text"))
    _write(painter, QRectF(0, 0, box.width(), height), _MIDDLE, title)
    for index, entries in enumerate(legend):
        left = box.width() - sum(entry.width for entry in entries)
        top = index * height
        painter.fillRect(QRectF(left, top, box.width() - left, height), theme.colour("paper", 0.75))
        for mark, text, width in entries:
            indent = _GAP
            if mark:
                _swatch(painter, mark, left + _GAP, top + height / 2, theme)
                indent += _SWATCH + 4
            painter.setPen(theme.colour("muted"))
            painter.drawText(QRectF(left + indent, top, width, height), _MIDDLE, text)
            left += width


def fits_beside_title(metrics: QFontMetrics, width: float, title: str, legend: list[Mark]) -> bool:
    entries = sum(_entry_width(metrics, mark.label) for mark in legend)
    return metrics.horizontalAdvance(title) + entries <= width


def _entry_width(metrics: QFontMetrics, text: str) -> int:
    return metrics.horizontalAdvance(text) + _SWATCH + _GAP + 4


def _swatch(painter: QPainter, mark: Mark, left: float, middle: float, theme: Theme) -> None:
    if isinstance(mark, Line | Rule):
        painter.setPen(pen(mark, theme, max(mark.width, 1.5) * theme.scale**0.5))
        painter.drawLine(QLineF(left, middle, left + _SWATCH, middle))
    elif isinstance(mark, Dots):
        outline = symbol(painter, mark, theme, min(max(mark.size, 7), 10) * theme.scale**0.5)
        painter.drawPath(outline.translated(left + _SWATCH * 0.7, middle))
    else:
        colour = theme.colour(mark.colour, max(mark.alpha, 0.25))
        painter.fillRect(QRectF(left + 4, middle - 5, _SWATCH - 4, 10), colour)


def paint_axis_titles(painter: QPainter, whole: QRectF, frame: Frame, x: str, y: str) -> None:
    inner = frame.inner
    place = frame.x_title_place
    metrics = painter.fontMetrics()
    line = metrics.height()
    left, width = _room(metrics.horizontalAdvance(x), place.center().x(), 2, whole.right() - 2)
    _write(painter, QRectF(left, place.top(), width, line), _CENTRE, x)
    if metrics.horizontalAdvance(y) <= line + 4:  # on its side, a lone v would read as >
        painter.drawText(QRectF(1, inner.top(), line + 4, inner.height()), _CENTRE, y)
        return
    ends = title_height(metrics), whole.bottom() - 2
    top, height = _room(metrics.horizontalAdvance(y), inner.center().y(), *ends)
    painter.save()
    painter.translate(3, top + height)
    painter.rotate(-90)
    _write(painter, QRectF(0, 0, height, line), _CENTRE, y)
    painter.restore()


def _room(length: float, middle: float, low: float, high: float) -> tuple[float, float]:
    """The start and length of a text's place, as near `middle` as the two ends allow."""
    length = min(length + 2, high - low)
    return max(low, min(middle - length / 2, high - length)), length


def _write(painter: QPainter, place: QRectF, side: Qt.AlignmentFlag, text: str) -> None:
    """One line, in smaller type if it is too long, and cut short if that is not enough."""
    painter.save()
    needed = painter.fontMetrics().horizontalAdvance(text)
    if needed > max(place.width(), 0):
        font = painter.font()
        share = max(_SMALLEST_TYPE, 0.97 * place.width() / needed)
        font.setPixelSize(max(1, int(share * painter.fontInfo().pixelSize())))
        painter.setFont(font)
    text = painter.fontMetrics().elidedText(text, _ELIDE, int(place.width()))
    painter.drawText(place, side, text)
    painter.restore()


def paint_grid(
    painter: QPainter, box: QRectF, xs: Iterable[float], ys: Iterable[float], theme: Theme
) -> None:
    painter.setPen(QPen(theme.colour("grid"), 1))
    painter.drawLines([QLineF(x, box.top(), x, box.bottom()) for x in xs])
    painter.drawLines([QLineF(box.left(), y, box.right(), y) for y in ys])
