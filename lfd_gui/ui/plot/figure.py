"""The picture in a plot: a pyqtgraph view box and axes, with layers of marks between them."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from math import isclose
from typing import Literal

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QGraphicsWidget, QStyleOptionGraphicsItem, QWidget

from lfd_gui.ui.plot import surround
from lfd_gui.ui.plot.axis import Axis, Ruler
from lfd_gui.ui.plot.frame import Frame, fit_frame, title_height
from lfd_gui.ui.plot.labels import paint_text
from lfd_gui.ui.plot.marks import Mark, Text
from lfd_gui.ui.plot.painting import paint
from lfd_gui.ui.plot.viewport import Range, Viewport
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.widgets.guard import guarded

# Bottom to top. "still" is kept as a picture, so it costs nothing while the others change.
Layer = Literal["under", "still", "live", "over"]
_CACHED = QGraphicsWidget.CacheMode.DeviceCoordinateCache
_MOST_UNEQUAL = 3  # if one range is more times the other, equal scales would leave a sliver
_LOW_LINES = 14  # of text: a lower figure has no room to spare under its legend


@guarded
class _Sheet(QGraphicsWidget):
    def __init__(self, draw: Callable[[QPainter], None], depth: int, cached: bool) -> None:
        super().__init__()
        self._draw = draw
        self.setZValue(depth)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        if cached:
            self.setCacheMode(_CACHED)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setClipRect(self.rect(), Qt.ClipOperation.IntersectClip)
        painter.setFont(self.font())
        self._draw(painter)


@guarded
class Figure(pg.GraphicsView):  # type: ignore[misc]
    ranged = Signal()  # the viewport has changed

    def __init__(self, store: Store) -> None:
        self._ready = False
        super().__init__()
        self.store = store
        self.title = ""
        self.message = ""
        self.axes = Axis(), Axis()
        self.marks: dict[Layer, Sequence[Mark]] = {"under": (), "still": (), "live": (), "over": ()}
        self.area = Viewport((0, 1), (0, 1), 1, 1)
        self.asked = self.area.x, self.area.y  # `area` shows more, if its scales are equal
        self.frame_shown = Frame(QRectF(), self.area, [], [], 0, QRectF())
        self.always_equal = False  # equal scales, whatever the units and the ranges
        self._equal = False
        self._moving_box = False
        self._captions: Mapping[str, str] = {}
        self._legend: dict[str, Mark] = {}
        self._named_nearby: Collection[str] = ()
        self._vector = False
        self._exporting = False
        self.box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        # It only zooms and pans, so spare Qt its calls into Python on every paint.
        self.box.setFlag(QGraphicsWidget.GraphicsItemFlag.ItemHasNoContents)
        self.box.setFlag(QGraphicsWidget.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        for child in self.box.childItems():
            child.hide()
        self._rulers = Ruler("bottom", self.box), Ruler("left", self.box)
        self._under = _Sheet(lambda painter: self._paint(painter, "under"), -3, cached=False)
        self._still = _Sheet(lambda painter: self._paint(painter, "still"), 1, cached=True)
        self._live = _Sheet(self._paint_live, 2, cached=False)
        self._header = _Sheet(self._paint_header, 3, cached=True)
        self._sheets = self._under, self._still, self._live, self._header
        self._cached = [i for i in (*self._rulers, *self._sheets) if i.cacheMode() == _CACHED]
        for item in (self.box, *self._rulers, *self._sheets):
            self.addItem(item)
        self._under.hide()
        self._still.hide()
        self.setViewportUpdateMode(self.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.box.sigRangeChanged.connect(self._follow_box)
        store.changed.connect(self._restyle)
        self._ready = True
        self._restyle(Topic.STYLE)

    def draw(self, marks: Sequence[Mark], layer: Layer = "live") -> None:
        """Replace the marks of one layer."""
        if list(marks) == list(self.marks[layer]):
            return
        self.marks[layer] = list(marks)
        {"under": self._under, "still": self._still}.get(layer, self._live).update()
        if layer == "still" or bool(self.marks["under"]) != self._under.isVisible():
            self._stack()
        legend = {m.label: m for marks in self.marks.values() for m in marks if m.label}
        looks = [[(text, m.colour) for text, m in each.items()] for each in (legend, self._legend)]
        self._legend = legend
        if looks[0] != looks[1]:
            self._header.update()

    def name_nearby(self, labels: Collection[str]) -> None:
        """Tell which labels stand beside the figure too, so that a crowded legend may omit them."""
        if labels != self._named_nearby:
            self._named_nearby = labels
            self._header.update()

    def legend(self) -> list[Mark]:
        """The marks that are named above the figure."""
        marks = self._shown(self._legend.values())
        metrics = self.fontMetrics()
        if self._exporting or self.height() >= _LOW_LINES * metrics.height():
            return marks
        if surround.fits_beside_title(metrics, self._header.rect().width(), self.title, marks):
            return marks
        return [mark for mark in marks if mark.label not in self._named_nearby]

    def legend_rows(self) -> list[list[surround.Entry]]:
        title = self._captions.get(surround.TITLE, self.title)
        named = self.legend()
        omitted = len(self._shown(self._legend.values())) - len(named)
        width = self._header.rect().width()
        return surround.legend_rows(self.fontMetrics(), width, title, named, omitted)

    def say(self, message: str) -> None:
        """A sentence in the middle of the plot, for when marks would leave it blank."""
        if message != self.message:
            self.message = message
            self._live.update()

    def blank(self, sentence: str, title: str = "") -> None:
        """Put a sentence in the place of the marks and the axes."""
        self.name_parts(title, Axis(kind="hidden"), Axis(kind="hidden"))
        self.draw([], "still")
        self.draw([])
        self.say(sentence)

    def name_parts(self, title: str, x: Axis, y: Axis) -> None:
        if title != self.title:
            self.title = title
            self._header.update()
        if (x, y) != self.axes:
            self.axes = x, y
            self._equal = self._suits_equal_scales()
            self._lay_out()

    def show_range(self, x: Range, y: Range) -> None:
        """Show these ranges, given in the units of the axes: log₁₀ on a logarithmic one."""
        if (x, y) != self.asked:
            self.asked = x, y
            self._equal = self._suits_equal_scales()
            self._lay_out()

    def captions(self) -> dict[str, str]:
        """The words that the user may replace in an export."""
        captions = {surround.TITLE: self.title}
        for name, axis in zip((surround.X_TITLE, surround.Y_TITLE), self.axes, strict=True):
            if axis.kind != "hidden":
                captions[name] = axis.title
        return captions

    def recaption(self, captions: Mapping[str, str]) -> None:
        self._captions = captions
        self._lay_out()

    def render_to(self, painter: QPainter, vector: bool) -> None:
        """Paint the whole figure afresh, at the widget's size."""
        self._vector = vector
        self._exporting = True
        for item in self._cached:
            item.setCacheMode(QGraphicsWidget.CacheMode.NoCache)
        try:
            whole = QRectF(0, 0, self.width(), self.height())
            self._paint_ground(painter)
            self.scene().render(painter, whole, whole)
        finally:
            self._vector = False
            self._exporting = False
            for item in self._cached:
                item.setCacheMode(_CACHED)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """Qt keeps this as one opaque picture, so a frame begins with a single copy."""
        super().drawBackground(painter, rect)
        self._paint_ground(painter)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._lay_out()

    def _stack(self) -> None:
        """The still marks are part of the ground, unless there are others to go under them."""
        self._under.setVisible(bool(self.marks["under"]))
        self._still.setVisible(bool(self.marks["under"] and self.marks["still"]))
        self.resetCachedContent()
        self.viewport().update()

    def _restyle(self, topic: Topic) -> None:
        if topic & Topic.STYLE:
            theme = self.store.theme
            self.setBackground(theme.colour("paper"))
            for ruler in self._rulers:
                ruler.setPen(theme.colour("border"))
                ruler.setTextPen(theme.colour("muted"))
            self._lay_out()

    def _suits_equal_scales(self) -> bool:
        x, y = self.axes
        shorter, longer = sorted(high - low for low, high in self.asked)
        alike = bool(x.unit) and x.unit == y.unit
        return self.always_equal or (alike and longer <= _MOST_UNEQUAL * shorter)

    def _follow_box(self) -> None:
        """Take up the user's pan or zoom. Zooming one axis alone gives up equal scales."""
        if self._moving_box:
            return
        x, y = self.box.viewRange()
        self.asked = (x[0], x[1]), (y[0], y[1])
        self._equal &= isclose(
            (x[1] - x[0]) * self.area.height, (y[1] - y[0]) * self.area.width, rel_tol=1e-3
        )
        self._lay_out()

    def _lay_out(self) -> None:
        if not self._ready:
            return
        metrics = self.fontMetrics()
        axes = self._captioned_axes()
        x, y = map(_drawable, self.asked, axes)
        frame = fit_frame(self.size(), metrics, axes, x, y, self._equal)
        self._place_rulers(frame)
        for item in (self.box, self._under, self._still, self._live):
            item.setGeometry(frame.inner)
        header_width = max(1, self.width() - 8 - metrics.height())
        header_height = title_height(metrics) * surround.HEADER_ROWS
        self._header.setGeometry(QRectF(8, 0, header_width, header_height))
        for sheet in self._sheets:
            sheet.setFont(self.font())
            sheet.update()
        # Qt would reuse part of the old picture of an item that reaches past the widget's edge.
        for item in self._cached:
            item.setCacheMode(QGraphicsWidget.CacheMode.NoCache)
            item.setCacheMode(_CACHED)
        self.frame_shown = frame
        self._stack()
        self._moving_box = True
        self.box.setRange(xRange=frame.area.x, yRange=frame.area.y, padding=0)
        self._moving_box = False
        if frame.area != self.area:
            self.area = frame.area
            self.ranged.emit()

    def _place_rulers(self, frame: Frame) -> None:
        inner = frame.inner
        labels = frame.y_labels_width
        below = QRectF(inner.left(), inner.bottom(), inner.width(), self.fontMetrics().height() + 8)
        beside = QRectF(inner.left() - labels, inner.top(), labels, inner.height())
        for ruler, axis in zip(self._rulers, self.axes, strict=True):
            ruler.setVisible(axis.kind != "hidden")  # first, as a hidden ruler takes no size
        self._rulers[0].setHeight(below.height())
        self._rulers[1].setWidth(labels)
        for ruler, ticks, place in zip(
            self._rulers, (frame.x_ticks, frame.y_ticks), (below, beside), strict=True
        ):
            ruler.setTickFont(self.font())
            ruler.setTicks([ticks])
            ruler.setGeometry(place)

    def _captioned_axes(self) -> tuple[Axis, Axis]:
        x, y = self.axes
        return (
            replace(x, title=self._captions.get(surround.X_TITLE, x.title)),
            replace(y, title=self._captions.get(surround.Y_TITLE, y.title)),
        )

    def _shown(self, marks: Iterable[Mark]) -> list[Mark]:
        return [mark for mark in marks if not (self._exporting and mark.screen_only)]

    def _paint(self, painter: QPainter, layer: Layer) -> None:
        """Texts come last, so that nothing is printed over them."""
        marks = self._shown(self.marks[layer])
        theme = self.store.theme
        for mark in marks:
            if not isinstance(mark, Text):
                paint(painter, mark, self.area, theme, self._vector)
        for mark in marks:
            if isinstance(mark, Text):
                paint_text(painter, mark, self.area, theme, marks)

    def _paint_live(self, painter: QPainter) -> None:
        self._paint(painter, "live")
        self._paint(painter, "over")
        if self.message:
            painter.setPen(self.store.theme.colour("muted"))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self._live.rect().adjusted(16, 0, -16, 0), flags, self.message)

    def _paint_header(self, painter: QPainter) -> None:
        title = self._captions.get(surround.TITLE, self.title)
        rows = self.legend_rows()
        surround.paint_header(painter, self._header.rect(), title, rows, self.store.theme)

    def _paint_ground(self, painter: QPainter) -> None:
        painter.save()
        painter.setFont(self.font())
        self._paint_backdrop(painter)
        if not self.marks["under"]:
            painter.translate(self._still.pos())
            painter.setClipRect(self._still.rect(), Qt.ClipOperation.IntersectClip)
            self._paint(painter, "still")
        painter.restore()

    def _paint_backdrop(self, painter: QPainter) -> None:
        inner = self._live.geometry()
        theme = self.store.theme
        frame = self.frame_shown
        places = ([place for place, _ in ticks] for ticks in (frame.x_ticks, frame.y_ticks))
        xs, ys = replace(self.area, log_x=False, log_y=False).to_pixels(*places)
        surround.paint_grid(painter, inner, xs + inner.left(), ys + inner.top(), theme)
        painter.setPen(theme.colour("text"))
        titles = (axis.title for axis in self._captioned_axes())
        surround.paint_axis_titles(painter, QRectF(self.rect()), frame, *titles)


def _drawable(ends: Range, axis: Axis) -> Range:
    """However far the user zooms, keep the ends finite and apart."""
    bound = 300 if axis.kind == "log" else 1e300
    low, high = np.clip(ends, -bound, bound).tolist()
    least = max(1e-15 * max(abs(low), abs(high)), 1e-290)
    return (low, high) if high - low >= least else (low - least, high + least)
