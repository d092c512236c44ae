"""A slider with a box to type in."""

from math import ceil, floor, inf, log10

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QStyle, QWidget

from lfd_gui.ui.widgets.controls import TAB_ONLY, NumberBox
from lfd_gui.ui.widgets.drag_watch import DragWatch
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import row
from lfd_gui.ui.widgets.texts import describe

_NOTCHES = 600


def decades(value: float, below: int, above: int) -> tuple[float, float]:
    """Powers of ten around a value: a range that stays put while the value changes a little."""
    power = log10(min(max(value, 1e-290), 1e99)) if value else 0
    return 10.0 ** (floor(power) + below), 10.0 ** (ceil(power) + above)


@guarded
class Track(QSlider):
    """Jumps to where it is pressed, and can mark a value past which there is trouble."""

    def __init__(self, name: str, tip: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(TAB_ONLY)
        describe(self, name, tip)
        self.limit: tuple[int, QColor] | None = None
        watch = DragWatch(self, lambda: self.setSliderDown(False))
        self.sliderPressed.connect(watch.start)
        self.sliderReleased.connect(watch.stop)

    def position_of(self, value: int) -> int:
        low = self.minimum()
        high = self.maximum()
        handle = self._handle()
        return handle // 2 + QStyle.sliderPositionFromValue(low, high, value, self.width() - handle)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            if abs(event.position().x() - self.position_of(self.value())) > 3:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == Qt.MouseButton.NoButton:
            self.setSliderDown(False)
        if self.isSliderDown():
            low = self.minimum()
            high = self.maximum()
            handle = self._handle()
            x = round(event.position().x()) - handle // 2
            span = self.width() - handle
            self.setSliderPosition(QStyle.sliderValueFromPosition(low, high, x, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.setSliderDown(False)  # its setting is gone, but the mouse's moves would still arrive

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.limit:
            x = self.position_of(self.limit[0])
            colour = self.limit[1]
            with QPainter(self) as painter:
                painter.fillRect(QRectF(x - 1, 0, 2, self.height()), colour)
                painter.fillRect(QRectF(x, self.height() - 2, self.width() - x, 2), colour)

    def _handle(self) -> int:
        return self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)


class Slider(QWidget):
    """Whole numbers, `even` steps, or else logarithmic with a far left that may be `zero`.

    An `endless` one has ∞ at its far right. The box takes any value.

    `moved` carries the value and a gesture, which is one object for the whole of a drag.
    """

    moved = Signal(object, object)

    def __init__(
        self,
        name: str,
        tip: str,
        low: float,
        high: float,
        *,
        whole: bool = False,
        zero: bool = False,
        endless: bool = False,
        even: bool = False,
        blank: str = "",
    ) -> None:
        super().__init__()
        self._whole = whole
        self._zero = zero
        self._gesture = object()
        self._even = even
        self.track = Track(f"{name}-slider", tip)
        self.box = NumberBox(f"{name}-box", tip, whole, blank)
        self.box.takes_infinity = endless
        self.box.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.track.setSingleStep(1 if whole else 10)
        self.track.setPageStep(1 if whole else 50)
        describe(self, name, tip).setLayout(row(self.track, self.box))
        self.set_range(low, high)
        self.track.sliderPressed.connect(self._begin)
        self.track.actionTriggered.connect(self._slid)
        self.box.entered.connect(lambda value: self.moved.emit(value, None))

    def set_range(self, low: float, high: float) -> None:
        self._low, self._high = low, high
        self.track.setRange(*((int(low), int(high)) if self._whole else (0, _NOTCHES)))

    def show_value(self, value: float | None, automatic: float | None = None) -> None:
        """Set the box and the handle.

        With no value the box is blank, and the handle stands at what is used instead.
        """
        self.box.show_value(value)
        shown = automatic if value is None else value
        if shown is not None and not self.track.isSliderDown():
            self.track.setValue(self.notch(shown))

    def mark(self, value: float | None, colour: QColor) -> None:
        """Mark the value past which there is trouble, if there is one."""
        limit = None if value is None else (self.notch(value), colour)
        if limit != self.track.limit:
            self.track.limit = limit
            self.track.update()

    def notch(self, value: float) -> int:
        value = min(max(value, self._low), self._high)
        if self._whole:
            return int(value)
        if self._even:
            return round(_NOTCHES * (value - self._low) / (self._high - self._low))
        return round(_NOTCHES * log10(value / self._low) / log10(self._high / self._low))

    def _begin(self) -> None:
        self._gesture = object()

    def _slid(self) -> None:
        notch = self.track.sliderPosition()
        value: float = notch
        if self.box.takes_infinity and notch == _NOTCHES:
            value = inf
        elif self._even:
            value = float(f"{self._low + (self._high - self._low) * notch / _NOTCHES:.2g}")
        elif not self._whole and (notch or not self._zero):
            value = float(f"{self._low * (self._high / self._low) ** (notch / _NOTCHES):.3g}")
        self.box.show_value(value)  # at once: in a drag, the view around it skips frames
        self.moved.emit(value, self._gesture if self.track.isSliderDown() else None)
