"""A step's question with its choices, and then the reply to the one that was chosen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget

from lfd_gui.lessons.attempt import Attempt
from lfd_gui.lessons.lesson import MOST_CHOICES
from lfd_gui.ui.style.theme import Theme
from lfd_gui.ui.widgets.controls import button
from lfd_gui.ui.widgets.layouts import boxed, reveal, row
from lfd_gui.ui.widgets.texts import heading, label, tint


class Question(QStackedWidget):
    """`choose` is given the place of a choice among the step's."""

    def __init__(self, choose: Callable[[int], object]) -> None:
        super().__init__()
        self._question = heading("")
        self._question.setWordWrap(True)
        self._question.setObjectName("lesson-question")
        self._reply = label(wrap=True)
        self._reply.setObjectName("lesson-reply")
        self._buttons = []
        for place in range(MOST_CHOICES):
            key = str(place + 1)
            tip = f"Make this prediction ({key})"
            choice = button("", f"lesson-choice-{key}", tip, partial(choose, place))
            choice.setMinimumWidth(1)  # or long choices would widen the window
            QShortcut(QKeySequence(key), choice, choice.click)
            self._buttons.append(choice)
        self.addWidget(boxed(row(self._question, *self._buttons, None, shares=(1,))))
        self.addWidget(self._reply)

    def show_attempt(self, attempt: Attempt, written: Callable[[str], str], theme: Theme) -> None:
        choices = attempt.step.choices
        question = written(attempt.step.question)
        self._question.setText(question)
        # It wraps only where it must, and the choices stand right after it.
        self._question.setMaximumWidth(
            self._question.fontMetrics().horizontalAdvance(question) + 12
        )
        reveal({each: place < len(choices) for place, each in enumerate(self._buttons)})
        for key, (each, choice) in enumerate(zip(self._buttons, choices, strict=False), 1):
            each.setText(f"  {key}. {written(choice.text)}  ".replace("&", "&&"))
        chosen = attempt.choice
        self.setCurrentIndex(1 if chosen else 0)
        if not chosen:
            self._reply.clear()
            return
        verdict = "is right." if chosen.right else "is not right."
        self._reply.setText(f"“{written(chosen.text)}” {verdict} {written(chosen.reply)}")
        tint(self._reply, theme.colour("positive" if chosen.right else "warning"))
