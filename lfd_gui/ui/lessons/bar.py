"""The strip above the canvas that speaks for a lesson, and notices when a step is done."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QStackedLayout, QWidget

from lfd_gui.lessons import Step
from lfd_gui.lessons.conditions import FIRST, filled
from lfd_gui.lessons.facts import Situation, value_of
from lfd_gui.ui.lessons.progress import LessonProgress
from lfd_gui.ui.lessons.ring import ACCENT, Ring
from lfd_gui.ui.lessons.view_words import set_controls, situation
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import EVERYTHING, View
from lfd_gui.ui.style.notation import number
from lfd_gui.ui.widgets.controls import button
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import column, row
from lfd_gui.ui.widgets.texts import heading, label

_GLANCE_MS = 150  # controls move, and some change, without a word to the store
_WANDERED = "This is other work than the step’s. Reset brings the step back."


@guarded
class LessonBar(View):
    follows = EVERYTHING
    skips_frames = True

    def __init__(self, window: QWidget, store: Store, course: LessonProgress) -> None:
        super().__init__(store)
        self._course = course
        self._ring = Ring(window, store)
        self._step: Step | None = None
        self._first: Situation | None = None  # as the step was set up
        self._seen: Situation | None = None  # the latest of the step's own work
        self._achieved: Situation | None = None  # the latest in which the step was done
        self._title = heading("")
        self._ask = heading("")
        self._say = label(wrap=True)
        self._then = label(wrap=True)
        self._ask.setWordWrap(True)
        # The bar is as tall as the longer text, so that nothing moves when a step is done.
        self._texts = QStackedLayout()
        for text in (self._say, self._then):
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._texts.addWidget(text)
        names = {"bar": self, "title": self._title, "ask": self._ask}
        for name, widget in (names | {"say": self._say, "then": self._then}).items():
            widget.setObjectName(f"lesson-{name}")
        reset = button("Reset", "lesson-reset", "Set this step up afresh", partial(self._move, 0))
        self._back = button("Back", "lesson-back", "The step before", partial(self._move, -1))
        self._next = button("", "lesson-next", "Go on, done or not", partial(self._move, 1))
        leave = button("Leave", "lesson-leave", "Return to your own work", course.leave)
        top = row(self._title, self._ask, reset, self._back, self._next, leave)
        top.setStretch(1, 1)
        top.insertSpacing(1, 12)
        layout = column(top, self._texts)
        layout.setContentsMargins(14, 4, 8, 5)
        layout.setSpacing(2)
        self.setLayout(layout)
        self._glance = QTimer(self, interval=_GLANCE_MS)
        self._glance.timeout.connect(self._look)
        course.moved.connect(self._turn_page)
        self.hide()

    def refresh(self, topic: Topic) -> None:
        self._look()
        if topic & Topic.STYLE:
            self._ring.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.store.theme.colour(ACCENT, 0.11))
            painter.fillRect(0, 0, 4, self.height(), self.store.theme.colour(ACCENT))

    def _move(self, steps: int) -> None:
        self._course.go_to(self._course.index + steps)

    def _turn_page(self) -> None:
        step = self._course.step
        self._first = None
        self._achieved = None
        self._ring.surround(None)
        if step:
            set_controls(self.window(), step.view)
        self._step = step
        self.setVisible(step is not None)
        self._glance.start() if step else self._glance.stop()
        self._look()

    def _look(self) -> None:
        course = self._course
        store = self.store
        lesson = course.lesson
        step = self._step
        if not (lesson and step and step is course.step):  # the page is still being turned
            return
        present = not course.wandered
        now = situation(self.window(), store) if present or not self._seen else self._seen
        if now.result.document is self._course.set_up and now.result.fit:
            self._first = replace(self._first or now, result=now.result)  # it may be fuller now
        settled = store.result.document is store.document and not store.document.dragged
        if present and settled and step.is_done(now):
            self._achieved = now
        self._seen = now
        done = self._achieved is not None
        self._title.setText(f"{lesson.title}, {course.index + 1} of {len(lesson.steps)}")
        self._say.setText(self._written(step.say, now))
        self._then.setText(self._written(step.then, self._achieved or now))
        self._texts.setCurrentWidget(self._then if done else self._say)
        ask = step.ask and f"{'✓' if done else '▸'} {self._written(step.ask, now)}"
        self._ask.setText(ask if present else _WANDERED)
        palette = QPalette()
        colour = store.theme.colour("positive" if done and present else ACCENT)
        palette.setColor(QPalette.ColorRole.WindowText, colour)
        self._ask.setPalette(palette)
        self._back.setEnabled(course.index > 0)
        last = course.index == len(lesson.steps) - 1
        self._next.setText("Finish" if last else "Skip" if step.until and not done else "Next")
        self._ring.surround(step.point if present and not done else None)

    def _written(self, text: str, facts: Situation) -> str:
        lesson = self._course.lesson
        text = self.store.notation(text) if lesson and lesson.translate else text
        return filled(text, partial(_fact_text, self._first or facts, facts))


def _fact_text(first: Situation, now: Situation, name: str) -> str:
    facts = first if name.startswith(FIRST) else now
    name = name.removeprefix(FIRST)
    value = value_of(name, facts)
    if isinstance(value, str):
        return value
    if value is not None and name in ("e_in", "e_out") and facts.settings.task.error_unit:
        return f"{number(100 * value, 3)}%"
    if value is not None and (isinstance(value, int) or 999 <= abs(value) < 1e9):
        return f"{value:,.0f}".replace("-", "−")
    return number(value, 3)
