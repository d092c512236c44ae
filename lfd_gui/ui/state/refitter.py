"""Keeping the result up with the document: a quick one at once, and the full one at rest."""

from collections.abc import Callable
from math import inf

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

from lfd_gui.document.document import Document
from lfd_gui.model.errors import InputError
from lfd_gui.model.methods.stepped_fit import Resume
from lfd_gui.results.cache import Cache
from lfd_gui.results.result import Result, full_result, quick_result
from lfd_gui.ui.state.jobs import JobQueue
from lfd_gui.ui.state.player import Player

AT_REST_MS = 120  # the pause after which the slow parts of a result are worked out


class Refitter(QObject):
    """Each new `result` is given to `arrived`, with the one that it replaces.

    If only its finishing is stopped, the quick one stands, and `unfinished` is told why.
    """

    def __init__(
        self,
        parent: QObject,
        document: Document,
        job_queue: Callable[[str], JobQueue],
        arrived: Callable[[Result, Result], object],
        unfinished: Callable[[InputError], object],
    ) -> None:
        super().__init__(parent)
        self.result = Result(document)
        self.cache = Cache()
        self.interruption: InputError | None = None  # what stopped the work on the result
        self.resume: Resume | None = None
        self._document = document
        self._arrived = arrived
        self._unfinished = unfinished
        self._fitting = job_queue("Fitting")
        self._finishing = job_queue("Finishing the fit")
        self.at_rest = QTimer(self, singleShot=True, interval=AT_REST_MS)
        self.at_rest.timeout.connect(self._finish)

    def forget(self, document: Document) -> None:
        """Nothing that is known or under way is of use for this one."""
        self.result = Result(document)
        self.resume = None
        self._fitting.drop()

    def refit(self, document: Document, player: Player, in_a_drag: bool) -> None:
        resume = self.resume
        earlier = self.result
        on_show = player.record
        canvas_first = in_a_drag and not player.started
        self._document = document
        self.interruption = None
        self._finishing.drop()
        self.at_rest.stop()
        self._fitting.submit(
            lambda: quick_result(document, resume, earlier, self.cache, on_show, canvas_first),
            self._take,
            lambda error: self._fitting_stopped(document, error),
            patience=inf if document.dragged else 0.5,
            hurry=True,
        )

    def note_where_run_stands(self, new: Document, player: Player) -> None:
        """Changed points join a stochastic run in mid-course."""
        result = self.result
        old = result.document
        goes_on = (old.settings, old.way.roles) == (new.settings, new.way.roles)
        is_under_way = player.record and not player.finished
        if not (new.settings.solver.samples_rows and goes_on and is_under_way):
            self.resume = None
        elif result.run and result.linear and not result.run.cut_short:
            self.resume = Resume(result.run, player.record, result.linear.scaling)

    def _take(self, result: Result) -> None:
        earlier = self.result
        self.result = result
        if not result.full and result.document is self._document:
            self.at_rest.start()
        self._arrived(result, earlier)

    def _finish(self) -> None:
        result = self.result
        if result.run and result.run.cut_short and QGuiApplication.mouseButtons():
            self.at_rest.start()  # or the rest of the path would come and go with each pause
        elif not result.document.dragged:
            self._finishing.submit(lambda: full_result(result), self._take, self._finishing_stopped)

    def _fitting_stopped(self, document: Document, error: InputError) -> None:
        if document is self._document:
            self.interruption = error
        self._take(Result(document, error=error, full=True))

    def _finishing_stopped(self, error: InputError) -> None:
        self.interruption = error
        self._unfinished(error)
