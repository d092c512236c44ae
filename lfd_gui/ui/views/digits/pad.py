"""A square to draw a digit on with the mouse."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lfd_gui.model.data.digits import normalise
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.digit_study import Drawing, Stroke
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.drag_watch import DragWatch
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import ems
from lfd_gui.ui.widgets.texts import describe

_PEN = 0.09  # of the pad's side, which gives strokes about as thick as MNIST's
_INK_SIDE = 128


@guarded
class Pad(QWidget):
    """Finished strokes live in `ViewState.drawing`; the pad keeps only the one under the pen."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._stroke: list[tuple[float, float]] = []
        self._watch = DragWatch(self, self._lift_pen)
        tip = "Draw a digit here, as large as the pad. Right-click to start again."
        describe(self, "digit-pad", tip)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(80)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedWidth(min(self.height(), ems(self, 15)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self._stroke = []
            self._store.show(drawing=None)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._stroke = [self._place(event)]
            self._watch.start()
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == Qt.MouseButton.NoButton:
            self._lift_pen()
        if self._stroke:
            self._stroke.append(self._place(event))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._lift_pen()

    def _lift_pen(self) -> None:
        self._watch.stop()
        if self._stroke:
            strokes = self._strokes
            self._stroke = []
            self._store.show(drawing=Drawing(strokes, normalise(_ink(strokes))))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._store.theme
        side = self._side
        square = QRectF(0, 0, side, side).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setPen(theme.colour("border"))
            painter.setBrush(theme.colour("paper"))
            painter.drawRect(square)
            if not self._strokes:
                painter.setPen(theme.colour("muted"))
                painter.drawText(square, Qt.AlignmentFlag.AlignCenter, "Draw a\ndigit here")
            _paint(painter, self._strokes, side, theme.colour("text"))

    @property
    def _side(self) -> int:
        return min(self.width(), self.height())

    @property
    def _strokes(self) -> tuple[Stroke, ...]:
        drawing = self._store.view_state.drawing
        finished = drawing.strokes if drawing else ()
        return (*finished, tuple(self._stroke)) if self._stroke else finished

    def _place(self, event: QMouseEvent) -> tuple[float, float]:
        """The pen stays wholly on the pad."""
        place = event.position() / self._side
        x, y = np.clip([place.x(), place.y()], _PEN / 2, 1 - _PEN / 2).tolist()
        return x, y


def _paint(painter: QPainter, strokes: Sequence[Stroke], side: int, colour: QColor) -> None:
    pen = QPen(colour, _PEN * side, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen)
    for stroke in strokes:
        points = [QPointF(x * side, y * side) for x, y in stroke]
        painter.drawPoint(points[0])  # a line of no length leaves no mark
        painter.drawPolyline(points)


def _ink(strokes: Sequence[Stroke]) -> Array:
    image = QImage(_INK_SIDE, _INK_SIDE, QImage.Format.Format_Grayscale8)
    image.fill(0)
    with QPainter(image) as painter:
        _paint(painter, strokes, _INK_SIDE, QColor("white"))
    return np.frombuffer(image.constBits(), np.uint8).reshape(_INK_SIDE, _INK_SIDE) / 255
