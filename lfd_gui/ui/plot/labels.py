"""Text among the marks: where it stands, and keeping it readable."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.plot.marks import Dots, Line, Mark, Rule, Text
from lfd_gui.ui.plot.viewport import Viewport
from lfd_gui.ui.style.theme import Theme

_MARGIN = 20  # pixels beyond the edge at which a point still gets its text
_MOST_POINTS = 400
_MOST_PER_SEGMENT = 100
_SPACING = 3  # pixels
_BREAK = np.array([np.nan])
# Steps across and down from a point, in order of preference.
_SIDES = ((0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0))


def paint_text(
    painter: QPainter, mark: Text, view: Viewport, theme: Theme, others: Sequence[Mark] = ()
) -> None:
    """Write on a patch of paper, so that no line runs through the letters."""
    x, y = _pixel(mark, view)
    if not (-_MARGIN <= x <= view.width + _MARGIN and -_MARGIN <= y <= view.height + _MARGIN):
        return
    box = text_box(mark, painter.fontMetrics(), view, theme, others)
    painter.fillRect(box.adjusted(2, 2, -2, -2), theme.colour("paper", 0.8 * mark.alpha))
    painter.setPen(theme.colour(mark.colour, mark.alpha))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, mark.text)


def text_box(
    mark: Text, metrics: QFontMetrics, view: Viewport, theme: Theme, others: Sequence[Mark]
) -> QRectF:
    """Where the text stands, in pixels. It is always inside the plot."""
    x, y = _pixel(mark, view)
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
    boxes = [
        inside(x - width / 2 + i * (gap + width / 2), y - height / 2 + j * (gap + height / 2))
        for i, j in _SIDES
    ]
    across, down = _inked(tuple(others), view)
    left, top = np.array([(box.left(), box.top()) for box in boxes]).T[:, :, None]
    within = (across > left) & (across < left + width) & (down > top) & (down < top + height)
    crowding = [(box.intersects(own), n) for box, n in zip(boxes, within.sum(axis=1), strict=True)]
    return boxes[crowding.index(min(crowding))]


@lru_cache(maxsize=1)
def _pixel(mark: Text, view: Viewport) -> tuple[float, float]:
    x, y = view.to_pixels(mark.x, mark.y)
    return x.item(), y.item()


@lru_cache(maxsize=1)  # the texts of one plot ask in turn
def _inked(marks: tuple[Mark, ...], view: Viewport) -> Array:
    """A sample (2, n) of the pixels that lines and dots pass through."""
    lines = [mark for mark in marks if isinstance(mark, Line)]
    dots = [mark for mark in marks if isinstance(mark, Dots)]
    corners = [_points_of(lines, view)]
    for rule in (mark for mark in marks if isinstance(mark, Rule)):
        (x,), (y,) = view.to_pixels(*(np.nan if v is None else v for v in (rule.x, rule.y)))
        corners.append(np.array([[x, x, np.nan], [0, view.height, np.nan]]))
        corners.append(np.array([[0, view.width, np.nan], [y, y, np.nan]]))
    return np.hstack([_points_of(dots, view), _joined(np.hstack(corners))])


def _points_of(marks: Iterable[Line | Dots], view: Viewport) -> Array:
    """An even sample (2, n) of each mark's pixels, with NaN between one mark and the next."""
    xs, ys = [_BREAK], [_BREAK]
    for mark in marks:
        stride = 1 + np.size(mark.x) // _MOST_POINTS
        xs += [np.ravel(mark.x)[::stride], _BREAK]
        ys += [np.ravel(mark.y)[::stride], _BREAK]
    return np.array(view.to_pixels(np.concatenate(xs), np.concatenate(ys)))


def _joined(corners: Array) -> Array:
    """Points all along the lines through these (2, n) corners, a few pixels apart."""
    lengths = np.fmax(np.hypot(*np.diff(corners)), 0)  # which makes a break 0
    counts = np.minimum(lengths / _SPACING, _MOST_PER_SEGMENT)
    reached = np.append(0, counts.cumsum())
    places = np.arange(0.5, reached[-1])
    return np.array([np.interp(places, reached, values) for values in corners])
