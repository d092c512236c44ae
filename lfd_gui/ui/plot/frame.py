"""Where the axes of a figure stand, so that no title or tick label meets another or the edge."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFontMetrics

from lfd_gui.ui.plot.axis import Axis
from lfd_gui.ui.plot.viewport import Range, Viewport

Ticks = list[tuple[float, str]]
_GAP = 6  # pixels
_LOW = 160  # pixels for the marks, below which the margins close up
_SHORT_TITLE = 0.35  # of the axis


@dataclass(frozen=True)
class Frame:
    """The layout of a plot's axes.

    `inner` is the box of the marks in the widget, and `area` what it shows.
    `x_title_place` is the strip that the title of the horizontal axis is centred on.
    """

    inner: QRectF
    area: Viewport
    x_ticks: Ticks
    y_ticks: Ticks
    y_labels_width: int
    x_title_place: QRectF


def title_height(metrics: QFontMetrics) -> int:
    return metrics.height() + _GAP


def fit_frame(
    size: QSize, metrics: QFontMetrics, axes: tuple[Axis, Axis], x: Range, y: Range, equal: bool
) -> Frame:
    """The frame that shows x and y. For `equal` scales, one of them is widened."""
    frame = _frame(size, metrics, axes, x, y)
    if not equal:
        return frame
    # Wider ranges have other ticks, which move the margins, and with them the scales.
    widened = frame.area.with_equal_scales()
    frame = _frame(size, metrics, axes, widened.x, widened.y)
    area = Viewport(x, y, frame.area.width, frame.area.height).with_equal_scales()
    x_ticks = [tick for tick in frame.x_ticks if area.x[0] <= tick[0] <= area.x[1]]
    y_ticks = [tick for tick in frame.y_ticks if area.y[0] <= tick[0] <= area.y[1]]
    return replace(frame, area=area, x_ticks=x_ticks, y_ticks=y_ticks)


def _frame(
    size: QSize, metrics: QFontMetrics, axes: tuple[Axis, Axis], x: Range, y: Range
) -> Frame:
    x_axis, y_axis = axes
    line = metrics.height()
    top = title_height(metrics) + line // 2  # half of the top tick's label stands above the box
    bottom = _GAP if y_axis.kind == "hidden" else line // 2
    if x_axis.kind != "hidden":
        bottom = _GAP + line + 2
    if x_axis.title:
        bottom += line
    height = max(1, size.height() - top - bottom)

    y_ticks = y_axis.ticks(*y, height / (2.2 * line))
    labels = 0 if y_axis.kind == "hidden" else max(_widest(y_ticks, metrics), 2 * line) + 10
    left = labels + (line + 4 if y_axis.title else _GAP)

    room = max(1, size.width() - left - line)
    x_ticks = x_axis.ticks(*x, room / (4.5 * line))
    if _widest(x_ticks, metrics) > 3.5 * line:
        x_ticks = x_axis.ticks(*x, room / (_widest(x_ticks, metrics) + line))
    overhang = _widest(x_ticks, metrics) // 2 + 3  # of a label at either end of the axis
    left = max(left, overhang)
    width = max(1, size.width() - left - max(line, overhang))

    area = Viewport(x, y, width, height, x_axis.kind == "log", y_axis.kind == "log")
    inner = QRectF(left, top, width, height)
    title_place = QRectF(left, size.height() - line - 2, width, line)
    frame = Frame(inner, area, x_ticks, y_ticks, labels, title_place)
    return _closed_up(frame, metrics, x_axis) if height < _LOW else frame


def _closed_up(frame: Frame, metrics: QFontMetrics, x_axis: Axis) -> Frame:
    """A low plot reaches up to its title, and a short x title joins the row of the ticks.

    The ticks that are then in the way lose their labels.
    """
    line = metrics.height()
    inner = QRectF(frame.inner)
    inner.setTop(title_height(metrics))
    title_place = QRectF(frame.x_title_place)
    title_width = metrics.horizontalAdvance(x_axis.title)
    x_ticks = frame.x_ticks
    if x_axis.kind != "hidden" and 0 < title_width < _SHORT_TITLE * inner.width():
        inner.setBottom(inner.bottom() + line)
        title_place.setRight(inner.right() + line - _GAP)
        title_place.setLeft(title_place.right() - title_width)
        clear = title_place.left() - inner.left() - (_widest(x_ticks, metrics) + line) / 2
        x_ticks = _labelled_up_to(x_ticks, frame.area.x, clear / inner.width())
    y_ticks = _labelled_up_to(frame.y_ticks, frame.area.y, 1 - 0.3 * line / inner.height())
    area = replace(frame.area, height=inner.height())
    return Frame(inner, area, x_ticks, y_ticks, frame.y_labels_width, title_place)


def _labelled_up_to(ticks: Ticks, ends: Range, share: float) -> Ticks:
    last = ends[0] + share * (ends[1] - ends[0])
    return [(place, text if place <= last else "") for place, text in ticks]


def _widest(ticks: Ticks, metrics: QFontMetrics) -> int:
    return max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
