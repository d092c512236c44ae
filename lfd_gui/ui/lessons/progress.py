"""Where the user is in a lesson, and their own work, which waits meanwhile."""

from dataclasses import replace

from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from lfd_gui.lessons import Lesson
from lfd_gui.lessons.attempt import Attempt
from lfd_gui.results.notices import Notice
from lfd_gui.ui.lessons.view_words import view_state_from
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.workspace import Workspace

_DONE = "lessons/done/"


def is_done(name: str) -> bool:
    """Whether the user has ever done every step of this shipped lesson."""
    return QSettings().contains(_DONE + name)


class LessonProgress(QObject):
    """All that the user had before the lesson stays in `store.parked`, so that closing the window
    still asks about it, but is shelved, so that switching mode does not hand it back early."""

    moved = Signal()  # a step was set up, or the lesson was finished or left

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.attempt: Attempt | None = None  # None outside a lesson, and at its recap
        self._store = store
        self.lesson: Lesson | None = None
        self.index = 0
        self._own = store.workspace
        self._done: set[int] = set()  # the steps that were done, in this taking of the lesson
        self._practice: Workspace | None = None
        self._awaiting_file = False
        store.changed.connect(self._follow)

    @property
    def wandered(self) -> bool:
        """Whether the window shows other work than the step's."""
        return self._store.workspace is not self._practice

    @property
    def skipped(self) -> list[int]:
        """The places of the steps that ask for something, and were never done."""
        steps = enumerate(self.lesson.steps if self.lesson else ())
        return [
            place
            for place, step in steps
            if (step.until or step.choices) and place not in self._done
        ]

    def begin(self, lesson: Lesson, awaiting_file: bool = False) -> None:
        """Start a lesson, and put the user's own work aside.

        With `awaiting_file`, the user's own work is a file that is still being opened.
        """
        if not self.lesson:
            self._own = self._store.workspace
            for work in (self._own, *self._store.parked):
                work.shelved = True
        self.lesson = lesson
        self.attempt = None
        self._done = set()
        self.go_to(0)
        self._awaiting_file = awaiting_file

    def go_to(self, index: int) -> None:
        """Past the last step is the recap."""
        if not self.lesson:
            return
        if self.attempt and self.attempt.was_done:
            self._done.add(self.index)
        self.index = max(index, 0)
        self.attempt = None
        if index >= len(self.lesson.steps):
            self._finish(self.lesson)
            return
        step = self.lesson.steps[self.index]
        set_up = replace(step.document, race=step.view.race)
        self._practice = Workspace(set_up, example=True)
        self._practice.asked_for = step.asks_for
        self._practice.view_state = view_state_from(step.view)
        self._practice.lesson_step = f"{self.lesson.title}, step {self.index + 1}"
        self._switch_to(self._practice)
        self.attempt = Attempt(step, set_up)
        self.moved.emit()

    def leave(self) -> None:
        if not self.lesson:
            return
        store = self._store
        self.lesson = None
        self.attempt = None
        self._practice = None
        self._switch_to(self._own)
        begun = [work for work in store.parked if not work.shelved]
        # The mode switch gives the last that was parked, which must be the same as before.
        store.parked.sort(key=lambda work: work.shelved)
        for work in (self._own, *store.parked):
            work.shelved = False
        self.moved.emit()
        if begun:
            names = ", ".join(f"“{work.title}”" for work in begun)
            store.tell(Notice(f"Your work is back. File ▸ Return To keeps {names}."))

    def _finish(self, lesson: Lesson) -> None:
        if lesson.name and not self.skipped:
            QSettings().setValue(_DONE + lesson.name, True)
        if lesson.recap:
            self.moved.emit()
        else:
            self.leave()

    def _switch_to(self, work: Workspace) -> None:
        store = self._store
        self._awaiting_file = False
        store.finish_input()
        store.parked = [parked for parked in store.parked if parked.worth_keeping]
        store.take_up(work, park=store.workspace.worth_keeping)

    def _follow(self, topic: Topic) -> None:
        if self._awaiting_file and topic & Topic.WORKSPACE and not self._store.workspace.example:
            self._awaiting_file = False
            QTimer.singleShot(0, self, self._adopt)  # once every view has heard of it

    def _adopt(self) -> None:
        if self.lesson:
            self._own.shelved, self._own = False, self._store.workspace
            self._own.shelved = True
            self.go_to(self.index)
