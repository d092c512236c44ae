"""The strip above the canvas that speaks for a lesson, and notices when a step is done."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QLabel, QPushButton, QStackedLayout

from lfd_gui.lessons import Lesson, shipped_titles
from lfd_gui.lessons.attempt import Attempt
from lfd_gui.lessons.conditions import FIRST, filled
from lfd_gui.lessons.facts import Situation, value_of
from lfd_gui.lessons.syllabus import lesson_after
from lfd_gui.model.support.number_text import number
from lfd_gui.ui.lessons.progress import LessonProgress
from lfd_gui.ui.lessons.question import Question
from lfd_gui.ui.lessons.ring import ACCENT, Ring
from lfd_gui.ui.lessons.stage import Stage
from lfd_gui.ui.lessons.view_words import set_controls, situation
from lfd_gui.ui.plot.enlarger import Enlarger
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import EVERYTHING, View
from lfd_gui.ui.style.keys import key_names, with_key_names
from lfd_gui.ui.widgets.controls import button
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import column, reveal, row
from lfd_gui.ui.widgets.texts import heading, label, tint

_GLANCE_MS = 150  # controls move, and some change, without a word to the store
_WANDERED = "This is other work than the step’s. Reset brings the step back."


@guarded
class LessonBar(View):
    """`take` starts the shipped lesson of a name."""

    follows = EVERYTHING
    skips_frames = True

    def __init__(
        self,
        enlarger: Enlarger,
        store: Store,
        course: LessonProgress,
        take: Callable[[str], object],
    ) -> None:
        super().__init__(store)
        self._course = course
        self._take = take
        self._enlarger = enlarger
        self._ring = Ring(enlarger, store)
        self._attempt: Attempt | None = None
        self._stage: Stage | None = None
        self._title = _named(heading(""), "title")
        self._ask = _named(heading(""), "ask")
        self._ask.setWordWrap(True)
        self._say, self._hint, self._then = (
            _named(label(wrap=True), name) for name in ("say", "hint", "then")
        )
        self._question = Question(self._choose)
        self._reset = _key("Reset", "Set this step up afresh", "Ctrl+R", partial(self._move, 0))
        self._back = _key("Back", "The step before", "Page Up", partial(self._move, -1))
        self._next = _key("Next", "Go on, done or not", "Page Down", self._go_on)
        self._leave = _key("Leave", "Return to your own work", "Ctrl+L", course.leave)
        self._texts = QStackedLayout()
        self._lay_out()
        self._glance = QTimer(self, interval=_GLANCE_MS)
        self._glance.timeout.connect(self._look)
        course.moved.connect(self._turn_page)
        self.setObjectName("lesson-bar")
        self.hide()

    def refresh(self, topic: Topic) -> None:
        self._look()
        if topic & Topic.STYLE:
            self._ring.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.store.theme.colour(ACCENT, 0.11))
            painter.fillRect(0, 0, 4, self.height(), self.store.theme.colour(ACCENT))

    def _lay_out(self) -> None:
        # The bar is as tall as the longest text, so that nothing moves when a step is done.
        for text in (self._say, self._hint, self._then):
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._texts.addWidget(text)
        top = row(self._title, self._ask, self._reset, self._back, self._next, self._leave)
        top.setStretch(1, 1)
        top.insertSpacing(1, 12)
        layout = column(top, self._texts, self._question)
        layout.setContentsMargins(14, 4, 8, 5)
        layout.setSpacing(2)
        self.setLayout(layout)

    def _move(self, steps: int) -> None:
        self._course.go_to(self._course.index + steps)

    def _go_on(self) -> None:
        lesson = self._course.lesson
        if self._attempt:
            self._move(1)
        elif lesson and (name := lesson_after(lesson.name)):
            self._take(name)

    def _choose(self, place: int) -> None:
        if attempt := self._attempt:
            attempt.choice = attempt.step.choices[place]
            self._look()

    def _turn_page(self) -> None:
        lesson = self._course.lesson
        attempt = self._course.attempt
        self._ring.surround(None)
        self._enlarger.come_back()
        if attempt:
            set_controls(self.window(), attempt.step.view)
            self._stage = Stage(self.store, self._enlarger, attempt.step.view)
        self._attempt = attempt
        self.setVisible(lesson is not None)
        self._glance.start() if attempt else self._glance.stop()
        self._look()

    def _look(self) -> None:
        course = self._course
        attempt = self._attempt
        if not course.lesson or attempt is not course.attempt:  # the page is still being turned
            return
        if attempt:
            self._watch(attempt)
            self._show_step(course.lesson, attempt)
        elif course.index == len(course.lesson.steps):
            self._show_recap(course.lesson)

    def _watch(self, attempt: Attempt) -> None:
        store = self.store
        present = not self._course.wandered
        if present or not attempt.latest:
            attempt.see(situation(self.window(), store))
        settled = store.result.document is store.document and not store.document.dragged
        if present and settled:
            attempt.judge()
        if present and self._stage:
            self._stage.follow(attempt)

    def _show_step(self, lesson: Lesson, attempt: Attempt) -> None:
        step = attempt.step
        index = self._course.index
        theme = self.store.theme
        present = not self._course.wandered
        written = partial(self._written, attempt.first, attempt.latest)
        self._title.setText(f"{lesson.title}, {index + 1} of {len(lesson.steps)}")
        self._say.setText(written(step.say))
        self._hint.setText(written(attempt.hint.say) if attempt.hint else "")
        self._then.setText(
            self._written(attempt.first, attempt.achieved or attempt.latest, step.then)
        )
        self._texts.setCurrentWidget(
            self._hint if attempt.hint else self._then if attempt.done else self._say
        )
        self._question.show_attempt(attempt, written, theme)
        ask = "First, make a prediction." if attempt.predicting else written(step.ask)
        mark = "✓" if attempt.done else "▸"
        self._ask.setText((ask and f"{mark} {ask}") if present else _WANDERED)
        tint(self._ask, theme.colour("positive" if attempt.done and present else ACCENT))
        tint(self._hint, theme.colour("warning"))
        reveal({self._question: bool(step.choices), self._reset: True, self._next: True})
        self._back.setEnabled(index > 0)
        waits = attempt.predicting or (step.until and not attempt.done)
        last = index == len(lesson.steps) - 1
        self._next.setText("Finish" if last else "Skip" if waits else "Next")
        points = present and not (attempt.done or attempt.predicting)
        self._ring.surround(step.point if points else None)

    def _show_recap(self, lesson: Lesson) -> None:
        following = lesson_after(lesson.name)
        self._title.setText(lesson.title)
        skipped = [str(place + 1) for place in self._course.skipped]
        left = f"Still to do: step{'s' * (len(skipped) > 1)} {', '.join(skipped)}."
        self._ask.setText(f"{left if skipped else '✓ Finished.'} What to remember:")
        tint(self._ask, self.store.theme.colour(ACCENT if skipped else "positive"))
        self._say.clear()
        self._hint.clear()
        self._then.setText(self._translated(lesson.recap))
        self._texts.setCurrentWidget(self._then)
        reveal({self._question: False, self._reset: False, self._next: following is not None})
        self._back.setEnabled(True)
        if following:
            self._next.setText(f"  Next lesson: {shipped_titles()[following]}  ")

    def _translated(self, text: str) -> str:
        lesson = self._course.lesson
        text = with_key_names(text)
        return self.store.notation(text) if lesson and lesson.translate else text

    def _written(self, first: Situation | None, now: Situation | None, text: str) -> str:
        assert now is not None
        return filled(self._translated(text), partial(_fact_text, first or now, now))


def _named(text: QLabel, name: str) -> QLabel:
    text.setObjectName(f"lesson-{name}")
    return text


def _key(text: str, tip: str, keys: str, pressed: Callable[[], object]) -> QPushButton:
    """A button of the bar, with a key that works while the button is on show."""
    control = button("", f"lesson-{text.lower()}", f"{tip} ({key_names(keys)})", pressed)
    control.setText(text)
    QShortcut(QKeySequence(keys), control, control.click)
    return control


def _fact_text(first: Situation, now: Situation, name: str) -> str:
    facts = first if name.startswith(FIRST) else now
    name = name.removeprefix(FIRST)
    value = value_of(name, facts)
    if isinstance(value, str):
        return value
    if value is not None and name in ("e_in", "e_val", "e_out") and facts.settings.task.error_unit:
        return f"{number(100 * value)}%"
    if isinstance(value, int):
        return f"{value:,}"
    return number(value)
