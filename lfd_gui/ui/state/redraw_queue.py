"""In a drag or a playback the canvas is painted first on every frame, and the other views in turn.

One of them has its turn after each frame, and more do in whatever time is left before the next.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

_LULL_MS = 2  # with no new frame for this long, there is time for another turn


class _Turn(NamedTuple):
    gesture: Hashable
    painted_later: QWidget | None = None


class RedrawQueue(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.gesture: Hashable = None  # set while a frame is being handled
        self._waiting: dict[Callable[[], object], _Turn] = {}
        self._has_had_turn = False  # whether the latest frame has
        self._painted = QTimer(self, singleShot=True, interval=0)  # timers follow pending paints
        self._painted.timeout.connect(self._go_on)
        self._lull = QTimer(self, singleShot=True, interval=_LULL_MS)
        self._lull.setTimerType(Qt.TimerType.PreciseTimer)
        self._lull.timeout.connect(self._give_turn)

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

    def ask(self, redraw: Callable[[], object], painted_later: QWidget | None = None) -> None:
        """A plot that is slow both to work out and to paint can be `painted_later`, by a turn."""
        if self.gesture is None:
            redraw()
            return
        self._waiting[redraw] = _Turn(self.gesture, painted_later)
        self._has_had_turn = False
        self._lull.stop()
        self._painted.start()

    def _go_on(self) -> None:
        self._lull.start() if self._has_had_turn else self._give_turn()

    def _give_turn(self) -> None:
        """What a view asks for in its turn waits for a later one."""
        redraw = next(iter(self._waiting))
        gesture, plot = self._waiting.pop(redraw)
        if plot:
            plot.setUpdatesEnabled(False)
            self._waiting = {partial(plot.setUpdatesEnabled, True): _Turn(gesture), **self._waiting}
        try:
            with self.frame_of(gesture):
                redraw()
        finally:  # a fault must leave no view stale
            self._has_had_turn = True
            if self._waiting:
                self._painted.start()
