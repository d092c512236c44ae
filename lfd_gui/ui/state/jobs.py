"""Work off the UI thread: one job running, and one waiting, which a newer request replaces."""

import sys
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from math import inf
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from lfd_gui.model.errors import InputError
from lfd_gui.model.support.progress import Cancelled, watching

T = TypeVar("T")
FRAME = 0.012  # seconds worth waiting for a job, to paint an edit and its effect together
_QUICK = FRAME / 2
# Each thread keeps the memory that it frees. This starts one only if all the others are busy.
_THREADS = ThreadPoolExecutor(max_workers=64)


class CancelledByUser(InputError):
    """What `failed` is given when the user stops a job."""


@dataclass(eq=False)
class Job:
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[InputError], object]
    gesture: Hashable
    started: float = field(default_factory=time.perf_counter)
    deadline: float = inf
    fraction: float = 0.0
    dropped: bool = False
    future: Future[Any] = field(init=False)
    announced: Event = field(default_factory=Event)

    def run(self) -> Any:
        with watching(self._note):
            return self.work()

    def finish_here(self) -> bool:
        """Try on the calling thread, and give up after a frame."""
        self.future, self.deadline = Future(), self.started + FRAME
        try:
            self.future.set_result(self.run())
        except Cancelled:
            self.deadline = inf
        except Exception as error:
            self.future.set_exception(error)
        return self.future.done()

    def _note(self, fraction: float) -> None:
        self.fraction = fraction
        if self.dropped or time.perf_counter() > self.deadline:
            raise Cancelled


class JobQueue(QObject):
    """From `Store.job_queue`, so that the status line shows its progress and can cancel it.

    Work must touch no Qt object. A job that is neither dropped nor replaced ends in one call, on
    the UI thread: of `done`, or of `failed` with a sentence, whatever went wrong.
    """

    started = Signal()
    _finished = Signal()

    def __init__(
        self,
        parent: QObject,
        title: str,
        failed: Callable[[InputError], object],
        gesture: Callable[[], Hashable],
    ) -> None:
        super().__init__(parent)
        self.title = title
        self._failed = failed
        self._gesture = gesture
        self._quick_in: Hashable = None  # the gesture of the last job, if that was quick
        self.running: Job | None = None
        self._waiting: Job | None = None
        self._finished.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    def submit(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[InputError], object] | None = None,
        *,
        patience: float = 0.0,
        hurry: bool = False,
    ) -> None:
        """A job that has run for `patience` seconds gives way; a younger one is still published,
        or a drag would show nothing until it ended. `hurry` waits a frame for the result."""
        self._waiting = Job(work, done, failed or self._failed, self._gesture())
        if not self.running:
            self._start(hurry)
        elif time.perf_counter() - self.running.started >= patience:
            self.running.dropped = True

    def drop(self) -> None:
        """Abandon the work in silence."""
        self._waiting = None
        if self.running:
            self.running.dropped = True

    def cancel(self) -> None:
        """Abandon the work at the user's wish, and tell whoever asked for it."""
        job = self._waiting or self.running
        self.drop()
        if job:
            job.failed(CancelledByUser(f"{self.title} was cancelled."))

    def close(self) -> None:
        self.drop()
        if self.running:
            self.running.announced.wait()  # a thread that signals a deleted queue would crash

    def _start(self, hurry: bool) -> None:
        job = self._waiting
        self._waiting = None
        if job is None:
            return
        self.running, job.started = job, time.perf_counter()
        # The frames of a drag cost much the same, and waking a thread costs as much as a quick one.
        likely_quick = hurry and job.gesture is not None and job.gesture == self._quick_in
        if likely_quick and job.finish_here():
            self._collect()
            return
        job.future = _THREADS.submit(job.run)
        if hurry and not likely_quick and wait([job.future], FRAME).done:
            self._collect()
        else:
            job.future.add_done_callback(lambda _: self._finished.emit())
            job.future.add_done_callback(lambda _: job.announced.set())
            self.started.emit()

    def _collect(self) -> None:
        job = self.running
        self.running = None
        self._quick_in = None
        if job and not job.dropped and time.perf_counter() - job.started < _QUICK:
            self._quick_in = job.gesture
        self._start(hurry=False)
        if job is None or job.dropped:
            return
        match job.future.exception():
            case None:
                job.done(job.future.result())
            case InputError() as error:
                job.failed(error)
            case MemoryError():
                advice = "Use fewer points or terms, or close other programs."
                job.failed(InputError(f"{self.title} ran out of memory. {advice}"))
            case BaseException() as fault:
                cause = f"{type(fault).__name__}: {fault}"
                job.failed(InputError(f"{self.title} went wrong unexpectedly ({cause})."))
                sys.excepthook(type(fault), fault, fault.__traceback__)
