"""During a drag the canvas is painted first on every frame, then one other view, each in turn."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

_PAUSE_MS = 25  # with the mouse still for this long, all catch up


class _Turn(NamedTuple):
    gesture: Hashable
    painted_later: QWidget | None = None


class RedrawQueue(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.gesture: Hashable = None  # set while a frame of a drag is being handled
        self._waiting: dict[Callable[[], object], _Turn] = {}
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._catch_up)
        self._painted = QTimer(self, singleShot=True, interval=0)  # timers follow pending paints
        self._painted.timeout.connect(self._give_turn)

    def __bool__(self) -> bool:
        return bool(self._waiting)

    @contextmanager
    def frame_of(self, gesture: Hashable) -> Iterator[None]:
        outer = self.gesture
        self.gesture = gesture
        try:
            yield
        finally:
            self.gesture = outer

    @contextmanager
    def frame_if_rapid(self, gesture: Hashable) -> Iterator[None]:
        """After a pause, all the views move together."""
        with self.frame_of(gesture if self._pause.isActive() else None):
            yield
        self._pause.start()

    def ask(self, redraw: Callable[[], object], painted_later: QWidget | None = None) -> None:
        """A plot that is slow both to work out and to paint can be `painted_later`, by a frame."""
        if self.gesture is None:
            redraw()
            return
        self._waiting[redraw] = _Turn(self.gesture, painted_later)
        self._pause.start()
        self._painted.start()

    def _give_turn(self) -> None:
        """What a view asks for in its turn waits for the turn of a later frame."""
        if self._waiting:
            with self.frame_of(next(iter(self._waiting.values())).gesture):
                self._redraw_first()
        self._painted.stop()

    def _catch_up(self) -> None:
        while self._waiting:
            self._redraw_first()

    def _redraw_first(self) -> None:
        redraw = next(iter(self._waiting))
        gesture, plot = self._waiting.pop(redraw)
        if plot and not plot.underMouse():
            plot.setUpdatesEnabled(False)
            self._waiting = {partial(plot.setUpdatesEnabled, True): _Turn(gesture), **self._waiting}
        self._pause.start()  # a slow frame is no pause, and a fault must leave no view stale
        redraw()
