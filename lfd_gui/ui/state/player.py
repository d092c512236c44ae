"""Where we are in a run. The path is already computed, so any move along it is free."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

_FIRST_STEPS_PER_SECOND = 4
_GROWTH_PER_SECOND = 0.6  # the pace picks up, so that 10,000 steps take 14 seconds


class Player(QObject):
    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.last: int | None = None  # the last record; None while there is no run
        self.speed = 1.0
        self.started = False
        self.playing = False
        self._position = 0.0
        self._ticked = 0.0
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def record(self) -> int:
        return int(self._position)

    @property
    def shown_record(self) -> int | None:
        """The record whose weights are on show: none until the player has started."""
        return self.record if self.started else None

    @property
    def finished(self) -> bool:
        return self.started and self.record == self.last

    def follow(self, last: int | None, rewind: bool) -> None:
        """Take up a new run at the same record, or at its end if the old one was finished."""
        if rewind:
            self._position = 0
        elif last is not None:
            self._position = last if self.finished else min(self._position, last)
        self.last = self.last if last is None and not rewind else last

    def play(self, playing: bool = True) -> None:
        if playing and self.finished:
            self._position = 0
        self.started = True
        self.playing = playing
        self._ticked = time.perf_counter()
        self._timer.start() if playing else self._timer.stop()
        self.moved.emit()

    def seek(self, record: int) -> None:
        self._position = max(0, min(record, self.last or 0))
        self.play(False)

    def reset(self) -> None:
        self._timer.stop()
        self._position = 0
        self.started = False
        self.playing = False

    def advance(self, seconds: float) -> None:
        """Move playback on by this much time.

        However few its steps, a run lasts over three seconds at speed 1.
        """
        if self.last is None:
            return
        before = self.record
        slowest = min(_FIRST_STEPS_PER_SECOND, self.last / 4)
        pace = max(slowest, _GROWTH_PER_SECOND * self._position)
        self._position = min(self.last, self._position + pace * self.speed * seconds)
        if self.finished:
            self.play(False)
        elif self.record != before:
            self.moved.emit()

    def _tick(self) -> None:
        before = self._ticked
        self._ticked = time.perf_counter()
        self.advance(min(self._ticked - before, 0.1))
