"""A figure that answers the mouse: wheel or pinch to zoom, right or middle drag to pan."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)

from lfd_gui.model.support.number_text import number
from lfd_gui.results.wording import coordinate
from lfd_gui.ui.plot.figure import Figure
from lfd_gui.ui.plot.marks import Area, Dots, Image, Line, Rule
from lfd_gui.ui.plot.viewport import Range, along, padded
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.controls import TAB_ONLY
from lfd_gui.ui.widgets.drag_watch import DragWatch
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.texts import describe

_LEFT = Qt.MouseButton.LeftButton
_MAC_CONTROL = Qt.KeyboardModifier.MetaModifier  # Qt's Control is the Mac's Command
_PINCH = Qt.NativeGestureType.ZoomNativeGesture
_CLICK_PIXELS = 4
_PIXELS_PER_EIGHTH_DEGREE = 1 / 3  # 40 for a notch of the wheel
_ZOOM_KEYS: dict[int, float] = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
_PAN_KEYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (40, 0),
    Qt.Key.Key_Right: (-40, 0),
    Qt.Key.Key_Up: (0, 40),
    Qt.Key.Key_Down: (0, -40),
}


class Pointer(NamedTuple):
    """The mouse, in data coordinates and in pixels of the viewport."""

    x: float
    y: float
    across: float
    down: float
    shift: bool


@guarded
class Plot(Figure):
    """The left button sends `pressed`, then `clicked` or some `dragged`, then `released`."""

    pressed = Signal(object)
    dragged = Signal(object)
    clicked = Signal(object)
    released = Signal(object)
    hovered = Signal(object)  # None when the mouse leaves
    reframed = Signal()  # the user asked to fit the view

    def __init__(self, store: Store, name: str, tip: str = "") -> None:
        super().__init__(store)
        describe(self, name, tip)
        self.setFocusPolicy(TAB_ONLY)
        self.setMinimumSize(120, 90)
        self._press: QPointF | None = None
        self._last = QPointF()
        self._held_at: Pointer | None = None  # where the left button was last seen down
        self._watch = DragWatch(self, self._let_go)
        self._panning = self._travelled = self._steered = False
        self._subject: Hashable = None
        self._wanted: tuple[Range, Range] | None = None

    def frame(
        self,
        x: Range | None = None,
        y: Range | None = None,
        subject: Hashable = None,
        margin: float = 0.05,
    ) -> None:
        """Bring these ranges, or else all the marks, into view.

        The axes stay put while they still suit, and for good once the user has panned or zoomed,
        until the `subject` changes. `margin` is the share at each end that may be cut off.
        """
        self._wanted = x or self._extent(0), y or self._extent(1)
        if (subject, self.axes) != self._subject:
            self._subject = (subject, self.axes)
            self._steered = False
            self.show_range(*self._wanted)
        elif not self._steered:
            self.show_range(*map(_settled, self.asked, self._wanted, (margin, margin)))

    def reframe(self) -> None:
        self._steered = False
        if self._wanted:
            self.show_range(*self._wanted)
        self.reframed.emit()

    def position_of(self, x: float, y: float) -> QPoint:
        """Where a data point is in the widget."""
        across, down = self.area.to_pixels(x, y)
        return (QPointF(across[0], down[0]) + QPointF(self.box.pos())).toPoint()

    def right_clicked(self, pointer: Pointer) -> None:
        place = QPointF(pointer.across, pointer.down) + QPointF(self.box.pos())
        self.store.menu_wanted.emit(self, self.mapToGlobal(place.toPoint()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == event.button():
            self._let_go()  # of an earlier press, if its release went elsewhere
        if self._press is not None or not self.box.geometry().contains(event.position()):
            return
        self.setFocus()
        self._press = self._last = event.position()
        self._travelled = False
        panning_key = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        self._panning = event.button() != _LEFT or bool(panning_key)
        self._watch.start()
        if not self._panning:
            self._held_at = self._pointer(event)
            self.pressed.emit(self._held_at)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().y() < self.box.geometry().top():
            event.ignore()  # on the title, it asks the window to be filled
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event)
        inside = self.box.geometry().contains(event.position())
        self.store.pointed.emit(self._describe(pointer) if inside else "")
        if event.buttons() == Qt.MouseButton.NoButton:
            self._let_go()
        if self._press is None:
            self.hovered.emit(pointer if inside else None)
            return
        self._travelled |= (event.position() - self._press).manhattanLength() >= _CLICK_PIXELS
        if self._travelled and self._panning:
            moved = event.position() - self._last
            self._last = event.position()
            self._pan(moved.x(), moved.y())
        elif self._travelled:
            self._held_at = pointer
            self.dragged.emit(pointer)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is None or event.buttons() != Qt.MouseButton.NoButton:
            return
        pointer = self._pointer(event)
        self._forget_press()
        if not self._panning:
            if not self._travelled:
                self.clicked.emit(pointer)
            self.released.emit(pointer)
        elif not self._travelled and event.button() == Qt.MouseButton.RightButton:
            if event.modifiers() & _MAC_CONTROL:  # there it asks for a menu, never for a deletion
                Plot.right_clicked(self, pointer)
            else:
                self.right_clicked(pointer)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Up and down zooms; sideways pans. A trackpad's coasting goes on with a pan alone."""
        turn = event.angleDelta()
        if abs(turn.x()) > abs(turn.y()):
            self._pan(event.pixelDelta().x() or turn.x() * _PIXELS_PER_EIGHTH_DEGREE, 0)
        elif turn.y() and event.phase() != Qt.ScrollPhase.ScrollMomentum:
            self._steered = True
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == _PINCH:
            self._steered = True
            scale = 1 / (1 + event.value())
            self.box.scaleBy((scale, scale), self.box.mapSceneToView(event.position()))
            return True
        return bool(super().viewportEvent(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.store.pointed.emit("")
        self.hovered.emit(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            Plot.right_clicked(self, Pointer(0, 0, 0, 0, False))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ZOOM_KEYS:
            self._steered = True
            self.box.scaleBy((_ZOOM_KEYS[event.key()],) * 2)
        elif event.key() in _PAN_KEYS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._pan(*_PAN_KEYS[event.key()])
        else:
            event.ignore()

    def _let_go(self) -> None:
        """End a gesture whose release was lost, where it last stood. It is no click."""
        pointer = self._held_at
        self._forget_press()
        if pointer:
            self.released.emit(pointer)

    def _forget_press(self) -> None:
        self._press = self._held_at = None
        self._watch.stop()

    def _pan(self, across: float, down: float) -> None:
        self._steered = True
        self.box.translateBy(x=-across * self.area.pixel[0], y=down * self.area.pixel[1])

    def _pointer(self, event: QMouseEvent) -> Pointer:
        place = event.position() - QPointF(self.box.pos())
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return Pointer(*self.area.to_data(place.x(), place.y()), place.x(), place.y(), shift)

    def _describe(self, pointer: Pointer) -> str:
        return ",  ".join(
            number(value)
            if axis.kind == "log"
            else coordinate(value, pixel, "date" if axis.kind == "date" else "number")
            for axis, value, pixel in zip(self.axes, pointer[:2], self.area.pixel, strict=True)
            if axis.kind != "hidden"
        )

    def _extent(self, dimension: int) -> Range:
        log = self.axes[dimension].kind == "log"
        found = [np.empty(0)]
        for marks in self.marks.values():
            for mark in marks:
                values = mark.y if dimension else mark.x
                if isinstance(mark, Line | Dots | Area | Image | Rule) and values is not None:
                    found.append(along(values, log))
        return padded(np.concatenate(found))


def _settled(now: Range, wanted: Range, margin: float) -> Range:
    """Keep a range that holds what is wanted, margins aside, and is not far too large."""
    slack = margin * (wanted[1] - wanted[0])
    holds = now[0] <= wanted[0] + slack and wanted[1] - slack <= now[1]
    return now if holds and now[1] - now[0] < 1.8 * (wanted[1] - wanted[0]) else wanted
