"""Choosing a page, and keeping it up to date without taking frames from a drag."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QSizePolicy

from lfd_gui.model.errors import InputError
from lfd_gui.ui.controls import Segments
from lfd_gui.ui.guard import guarded
from lfd_gui.ui.layouts import column, reveal, row
from lfd_gui.ui.store import Store, Topic
from lfd_gui.ui.view import View
from lfd_gui.ui.views.working.board import BoardPage
from lfd_gui.ui.views.working.conditioning import ConditioningPage
from lfd_gui.ui.views.working.derivation import derivation
from lfd_gui.ui.views.working.likelihood import LikelihoodPage
from lfd_gui.ui.views.working.page import Page, Snapshot
from lfd_gui.ui.views.working.paper import Sentence
from lfd_gui.ui.views.working.size import SizePage
from lfd_gui.ui.views.working.surface import SurfacePage
from lfd_gui.ui.views.working.update import update

_PAUSE_MS = 80  # between updates while something moves; figures cannot be read any faster
_CHOICES = {
    "derivation": ("Derivation", "From X and y to θ, matrix by matrix"),
    "update": ("Update", "The solver’s present step, with its numbers filled in"),
    "conditioning": ("Conditioning", "The rank, the condition number and the largest stable α"),
    "size": ("Model size", "How many numbers parametric and non-parametric models must keep"),
    "surface": ("Surface", "The cost over two weights in three dimensions, with the path on it"),
    "likelihood": ("Likelihood", "Least squares as the likeliest account of Gaussian noise"),
}


@guarded
class WorkingView(View):
    follows = Topic.RESULT | Topic.STEP | Topic.LOOK | Topic.SELECTION | Topic.QUERY
    takes_turns = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._pages: dict[str, Page[Any]] = {
            "derivation": BoardPage(store, "derivation", derivation, Topic.SELECTION),
            "update": BoardPage(store, "update", update, Topic.SELECTION | Topic.STEP),
            "conditioning": ConditioningPage(store),
            "size": SizePage(store),
            "surface": SurfacePage(store),
            "likelihood": LikelihoodPage(store),
        }
        self._sentence = Sentence(store, "working-sentence")
        self._chooser = Segments("working-page", _CHOICES)
        self._lane = store.lane("The working")
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._asked: Page[Any] | None = None
        self._stale = False
        self._pause.timeout.connect(self._ask_if_stale)
        self._chooser.chosen.connect(lambda name: store.show(working_page=name))
        self._lay_out()

    def refresh(self, topic: Topic) -> None:
        name = self.store.look.working_page
        page = self._pages[name]
        self._chooser.show_value(name)
        if page is not self._asked:
            self._lane.drop()
            if self._asked is None and all(each.isHidden() for each in self._pages.values()):
                self._explain("Working it out…")
            self._ask()
        elif topic & (page.follows | Topic.STYLE):
            self._stale = True
            if not (self._pause.isActive() and self._in_motion()):
                self._ask()

    def hideEvent(self, event: QHideEvent) -> None:
        self._lane.drop()
        self._pause.stop()
        self._asked, self._missed = None, self._missed | Topic.RESULT

    def _lay_out(self) -> None:
        buttons = self._chooser.layout()
        assert isinstance(buttons, QBoxLayout)
        buttons.setDirection(QBoxLayout.Direction.TopToBottom)
        self._chooser.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        for page in self._pages.values():
            page.hide()
        parts = row(column(self._chooser, None), self._sentence, *self._pages.values(), margin=4)
        self.setLayout(parts)

    def _in_motion(self) -> bool:
        pressed = QApplication.mouseButtons() & Qt.MouseButton.LeftButton
        return bool(self.store.document.held or self.store.player.playing or pressed)

    def _ask_if_stale(self) -> None:
        if self._stale:
            self._ask()

    def _ask(self) -> None:
        result, page = self.store.result, self._pages[self.store.look.working_page]
        self._asked, self._stale = page, False
        if not result.fit:
            self._lane.drop()
            self._explain(str(result.error or "Fitting…"))
            return
        self._pause.start()
        work = partial(_quietly, page, Snapshot.of(self.store))
        self._lane.submit(work, partial(self._present, page), self._failed, patience=1.0)

    def _present(self, page: Page[Any], answer: object) -> None:
        self._show_only(page)
        page.present(answer)

    def _failed(self, error: InputError) -> None:
        self._explain(self.store.notation(str(error)))

    def _explain(self, text: str) -> None:
        self._show_only(self._sentence)
        self._sentence.say(text)

    def _show_only(self, shown: object) -> None:
        # Hide first, or the window would grow to hold two pages.
        parts = sorted([self._sentence, *self._pages.values()], key=lambda part: part is shown)
        reveal({part: part is shown for part in parts})


def _quietly(page: Page[Any], snapshot: Snapshot) -> object:
    """What overflows, as in a diverged run, is shown as ∞."""
    with np.errstate(all="ignore"):
        return page.work_out(snapshot)
