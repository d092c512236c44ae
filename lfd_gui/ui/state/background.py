"""A view's work off the UI thread: when it starts, and what the view shows until it ends."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from math import inf
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from lfd_gui.model.errors import InputError
from lfd_gui.ui.state.jobs import CancelledByUser
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.widgets.guard import guarded

Answer = TypeVar("Answer")
COMPUTING = "Computing…"


class Request(NamedTuple, Generic[Answer]):
    """Equal `question`s have equal answers. `work` runs off the UI thread."""

    question: Hashable
    work: Callable[[], Answer]


class State(Enum):
    UNASKED = auto()
    WAITING = auto()
    ANSWERED = auto()
    FAILED = auto()
    CANCELLED = auto()


@dataclass(frozen=True)
class Urgency:
    """How closely the work follows the user. `patience` and `hurry` are `JobQueue.submit`’s."""

    patience: float = 0.0
    hurry: bool = False
    pause_ms: int = 0  # between jobs, while something moves
    waits_out_drags: bool = False
    stale_ms: int = 500  # how long an old answer may stand in for the new


EVERY_FRAME = Urgency(patience=inf, hurry=True)
READABLE = Urgency(patience=1.0, pause_ms=80)  # figures cannot be read any faster
AT_REST = Urgency(pause_ms=150, waits_out_drags=True)


@guarded
class Background(QObject, Generic[Answer]):
    """Keeps a view's answer up to date, for as long as the view can be seen.

    `request` says what to work out, or raises InputError to say why there is nothing. Each job
    ends in `show` with its answer, or in `explain` with its error or cancellation. `explain` is
    also given COMPUTING, when there is no answer on show or the old one has stood too long.
    """

    changed = Signal()  # the state

    def __init__(
        self,
        view: QWidget,
        store: Store,
        title: str,
        request: Callable[[], Request[Answer]],
        show: Callable[[Answer], object],
        explain: Callable[[str], object],
        urgency: Urgency,
    ) -> None:
        super().__init__(view)
        self.state = State.UNASKED
        self._view = view
        self._store = store
        self._urgency = urgency
        self._request = request
        self._show = show
        self._explain = explain
        self._jobs = store.job_queue(title)
        self._latest: Request[Answer] | None = None
        self._asked_of = store.document
        self._answer_on_show = False
        self._due = False  # whether to ask when the pause ends
        self._pause = QTimer(self, singleShot=True, interval=urgency.pause_ms)
        self._pause.timeout.connect(self._ask_if_due)
        self._stale = QTimer(self, singleShot=True, interval=urgency.stale_ms)
        self._stale.timeout.connect(self._say_computing)
        view.installEventFilter(self)

    @property
    def idle(self) -> bool:
        return not self._due and self.state is not State.WAITING

    def has_answered(self, request: Request[Answer]) -> bool:
        return self.state is State.ANSWERED and self._repeats(request)

    def ask(self) -> None:
        """Start the work as soon as the urgency allows, unless the question is the same."""
        self._due = False
        if not self._view.isVisible():
            return
        if self._urgency.waits_out_drags and self._dragging():
            self.ask_after_pause()
        elif not self._urgency.waits_out_drags and self._pause.isActive() and self._moving():
            self._due = True
        else:
            self._start()

    def ask_after_pause(self) -> None:
        """Ask once the changes pause: for costly work, where one is likely to follow another."""
        outdated = self._asked_of is not self._store.document
        if self.state is State.WAITING and outdated and self._dragging():
            self.drop()
        self._due = True
        self._pause.start()

    def ask_again(self) -> None:
        """Start afresh, even if the question is the same."""
        self.drop()
        self.ask()

    def drop(self) -> None:
        """Abandon the work in silence, and forget the question."""
        self._jobs.drop()
        self._latest = None
        self._enter(State.UNASKED)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._due = True
            QTimer.singleShot(0, self, self._ask_if_due)  # once the view has caught up
        elif event.type() == QEvent.Type.Hide:
            self._due = False
            self._pause.stop()
            if self.state is not State.ANSWERED:
                self.drop()
        return False

    def _start(self) -> None:
        try:
            request = self._request()
        except InputError as error:
            self.drop()
            self._say(str(error))
            return
        if self._repeats(request):
            return
        self._latest = request
        self._asked_of = self._store.document
        self._enter(State.WAITING)
        if self._urgency.pause_ms:
            self._pause.start()
        self._jobs.submit(
            request.work,
            partial(self._answered, request),
            partial(self._failed, request),
            patience=self._urgency.patience,
            hurry=self._urgency.hurry,
        )
        if self.state is not State.WAITING:
            return
        if not (self._answer_on_show and self._urgency.stale_ms):
            self._say(COMPUTING)
        elif not self._stale.isActive():
            self._stale.start()

    def _repeats(self, request: Request[Answer]) -> bool:
        return self._latest is not None and self._latest.question == request.question

    def _answered(self, request: Request[Answer], answer: Answer) -> None:
        """An earlier request's answer is shown too, or a drag would show nothing until it ended."""
        self._answer_on_show = True
        if request is self._latest:
            self._enter(State.ANSWERED)
        else:
            self._stale.start()
        self._show(answer)

    def _failed(self, request: Request[Answer], error: InputError) -> None:
        if request is self._latest:
            self._enter(State.CANCELLED if isinstance(error, CancelledByUser) else State.FAILED)
            self._say(str(error))

    def _enter(self, state: State) -> None:
        if state is not State.WAITING:
            self._stale.stop()
        self.state = state
        self.changed.emit()

    def _say(self, sentence: str) -> None:
        self._answer_on_show = False
        self._explain(sentence)

    def _say_computing(self) -> None:
        if self._moving() and not self._urgency.waits_out_drags:
            self._stale.start()  # a sentence between the answers would only flicker
        else:
            self._say(COMPUTING)

    def _ask_if_due(self) -> None:
        if self._due:
            self.ask()

    def _dragging(self) -> bool:
        """A point, a brush or a slider: each edits the document while the button is down."""
        pressed = QApplication.mouseButtons() & Qt.MouseButton.LeftButton
        return bool(self._store.document.dragged or pressed)

    def _moving(self) -> bool:
        return self._dragging() or self._store.player.playing
