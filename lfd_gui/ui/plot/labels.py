"""Text among the marks: where it stands, and keeping it readable."""

from collections.abc import Iterable, Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.plot.marks import Dots, Line, Mark, Rule, Text
from lfd_gui.ui.plot.viewport import Viewport
from lfd_gui.ui.style.theme import Theme

_MARGIN = 20  # pixels beyond the edge at which a point still gets its text
_MOST_POINTS, _POINTS_PER_SEGMENT = 400, 40
# Steps across and down from a point, in order of preference.
_SIDES = ((0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0))


def paint_text(
    painter: QPainter, mark: Text, view: Viewport, theme: Theme, others: Sequence[Mark] = ()
) -> None:
    """Write on a patch of paper, so that no line runs through the letters."""
    if not view.shows(*view.to_pixels(mark.x, mark.y), _MARGIN)[0]:
        return
    box = text_box(mark, painter.fontMetrics(), view, theme, others)
    painter.fillRect(box.adjusted(2, 2, -2, -2), theme.colour("paper", 0.8 * mark.alpha))
    painter.setPen(theme.colour(mark.colour, mark.alpha))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, mark.text)


def text_box(
    mark: Text, metrics: QFontMetrics, view: Viewport, theme: Theme, others: Sequence[Mark]
) -> QRectF:
    """Where the text stands, in pixels. It is always inside the plot."""
    (x,), (y,) = view.to_pixels(mark.x, mark.y)
    size = metrics.size(0, mark.text)
    width = size.width() + 8
    height = size.height() + 4

    def inside(left: float, top: float) -> QRectF:
        left = max(0, min(left, view.width - width))
        top = max(0, min(top, view.height - height))
        return QRectF(left, top, width, height)

    if not mark.clearance:
        return inside(x - mark.anchor[0] * width, y - mark.anchor[1] * height)
    gap = mark.clearance * theme.scale
    own = QRectF(x - gap + 1, y - gap + 1, 2 * gap - 2, 2 * gap - 2)
    across, down = _inked(others, view)

    def crowding(box: QRectF) -> tuple[bool, int]:
        within = (across > box.left()) & (across < box.right())
        within &= (down > box.top()) & (down < box.bottom())
        return box.intersects(own), int(within.sum())

    boxes = (
        inside(x - width / 2 + i * (gap + width / 2), y - height / 2 + j * (gap + height / 2))
        for i, j in _SIDES
    )
    return min(boxes, key=crowding)


def _inked(marks: Iterable[Mark], view: Viewport) -> Array:
    """A sample (2, n) of the pixels that lines and dots pass through."""
    found = [np.empty((2, 0))]
    for mark in marks:
        if isinstance(mark, Line | Dots) and np.size(mark.x):
            points = np.array(view.to_pixels(mark.x, mark.y))
            points = points[:, :: 1 + points.shape[1] // _MOST_POINTS]
            found.append(_joined(points) if isinstance(mark, Line) else points)
        elif isinstance(mark, Rule):
            (x,), (y,) = view.to_pixels(*(np.nan if v is None else v for v in (mark.x, mark.y)))
            found.append(_joined(np.array([[x, x], [0, view.height]])))
            found.append(_joined(np.array([[0, view.width], [y, y]])))
    return np.hstack(found)


def _joined(corners: Array) -> Array:
    """Points all along the line through these (2, n) corners."""
    count = corners.shape[1]
    places = np.linspace(0, count - 1, _POINTS_PER_SEGMENT * count)
    return np.array([np.interp(places, np.arange(count), values) for values in corners])
