"""During a drag the canvas is painted first on every frame, then one other view, each in turn."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QObject, QTimer

_PAUSE_MS = 25  # with the mouse still for this long, all catch up


class RedrawQueue(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.gesture: Hashable = None  # set while a frame of a drag is being handled
        self._waiting: dict[Callable[[], object], Hashable] = {}
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._catch_up)
        self._painted = QTimer(self, singleShot=True, interval=0)  # timers follow pending paints
        self._painted.timeout.connect(self._give_turn)

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def ask(self, redraw: Callable[[], object]) -> None:
        if self.gesture is None:
            redraw()
            return
        self._waiting[redraw] = self.gesture
        self._pause.start()
        self._painted.start()

    def _give_turn(self) -> None:
        """What a view asks for in its turn waits for the turn of a later frame."""
        self.gesture = next(iter(self._waiting.values()), None)
        try:
            self._redraw_first()
        finally:
            self.gesture = None
            self._painted.stop()

    def _catch_up(self) -> None:
        while self._waiting:
            self._redraw_first()

    def _redraw_first(self) -> None:
        if redraw := next(iter(self._waiting), None):
            del self._waiting[redraw]
            self._pause.start()  # a slow frame is no pause, and a fault must leave no view stale
            redraw()
