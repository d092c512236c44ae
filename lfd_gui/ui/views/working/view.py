"""Choosing a page, and keeping it up to date without taking frames from a drag."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QSizePolicy

from lfd_gui.model.data.tasks import CURVE, MANY_CLASSES, TWO_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.results.result import HIDDEN
from lfd_gui.ui.plot.paper import Sentence
from lfd_gui.ui.state.background import READABLE, Background, Request
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.view import View
from lfd_gui.ui.style.keys import with_key_names
from lfd_gui.ui.views.working.board import SheetPage
from lfd_gui.ui.views.working.conditioning import ConditioningPage
from lfd_gui.ui.views.working.derivation_page import DerivationPage
from lfd_gui.ui.views.working.likelihood import LikelihoodPage
from lfd_gui.ui.views.working.margins import MarginsPage
from lfd_gui.ui.views.working.page import Page, Snapshot
from lfd_gui.ui.views.working.signals import signals
from lfd_gui.ui.views.working.size import SizePage
from lfd_gui.ui.views.working.surface import SurfacePage
from lfd_gui.ui.views.working.update import update
from lfd_gui.ui.widgets.controls import Segments
from lfd_gui.ui.widgets.layouts import DOWN, column, ems, reveal, row

Answer = tuple[Page[Any], object]
_CHOICES = {
    "derivation": ("Derivation", "From h and J to θ, matrix by matrix"),
    "update": ("Update", "The solver’s present step, with its numbers filled in"),
    "conditioning": ("Conditioning", "The rank, the condition number and the largest stable α"),
    "size": ("Model size", "How many numbers parametric and non-parametric models must keep"),
    "surface": ("Surface", "The cost over two weights in three dimensions, with the path on it"),
    "likelihood": ("Likelihood", "Least squares as the likeliest account of Gaussian noise"),
    "margins": ("Losses", "The losses against the margin, with the points on the one in use"),
    "signals": ("Signals", "The selected point’s signal for each class, and their softmax"),
}
_OF_A_TASK = {CURVE: "likelihood", TWO_CLASSES: "margins", MANY_CLASSES: "signals"}
_MORE_THAN_THE_ANSWER = ("update", "conditioning", "size", "likelihood")
_OF_DESCENT = ("update", "conditioning", "surface")


class WorkingView(View):
    follows = Topic.RESULT | Topic.STEP | Topic.VIEW | Topic.SELECTION | Topic.QUERY
    skips_frames = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._pages: dict[str, Page[Any]] = {
            "derivation": DerivationPage(store),
            "update": SheetPage(store, "update", update, Topic.SELECTION | Topic.STEP),
            "conditioning": ConditioningPage(store),
            "size": SizePage(store),
            "surface": SurfacePage(store),
            "likelihood": LikelihoodPage(store),
            "margins": MarginsPage(store),
            "signals": SheetPage(store, "signals", signals, Topic.SELECTION | Topic.STEP),
        }
        self._sentence = Sentence(store, "working-sentence")
        self._chooser = Segments("working-page", _CHOICES, DOWN)
        self._background = Background(
            self, store, "The working", self._request, self._present, self._explain, READABLE
        )
        self._page = self._pages[store.view_state.working_page]
        self._changes = 0  # how often what the page follows has changed
        self._chooser.chosen.connect(lambda name: store.show(working_page=name))
        self._lay_out()

    @property
    def wanted_height(self) -> int:
        return ems(self, self._page.wanted_ems)

    @property
    def is_bare(self) -> bool:
        return self._sentence.isVisible() and self._sentence.text == HIDDEN

    def refresh(self, topic: Topic) -> None:
        on_surface = self.store.document.surface is not None  # the other pages are of data
        name = "update" if on_surface else self.store.view_state.working_page
        reveal({self._chooser: not on_surface})
        self._chooser.show_value(name)
        self._offer_last_page(name)
        if self._pages[name] is not self._page:
            self._page = self._pages[name]
            self._background.ask_again()
            self.updateGeometry()
        elif topic & (self._page.follows | Topic.STYLE):
            self._changes += 1
            self._background.ask()

    def _offer_last_page(self, shown: str) -> None:
        """Each task has a page of its own, and these share a place."""
        names = _OF_A_TASK.values()
        own = shown if shown in names else _OF_A_TASK[self.store.document.settings.task.kind]
        reveal({self._chooser.buttons[name]: False for name in names if name != own})
        reveal({self._chooser.buttons[own]: True})

    def _lay_out(self) -> None:
        self._chooser.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Maximum)
        for choice in self._chooser.buttons.values():  # in a low window they close up
            choice.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
            choice.setMinimumHeight(ems(self, 1.2))
        for page in self._pages.values():
            page.hide()
        parts = row(column(self._chooser, None), self._sentence, *self._pages.values(), margin=4)
        self.setLayout(parts)

    def _request(self) -> Request[Answer]:
        store = self.store
        result = self.store.result
        if not (result.fit or (result.surface and result.run)):
            raise InputError(str(result.error or "Fitting…"))
        if self._page not in (self._pages[name] for name in _MORE_THAN_THE_ANSWER):
            result.refuse_if_hidden()
        why_no_descent = result.document.settings.solver.why_no_descent
        if why_no_descent and self._page in map(self._pages.get, _OF_DESCENT):
            raise InputError(why_no_descent)
        if store.interruption and not result.run and self._page is self._pages["update"]:
            raise InputError(str(store.interruption))
        return Request(self._changes, partial(_quietly, self._page, Snapshot.of(store)))

    def _present(self, answer: Answer) -> None:
        page, content = answer
        self._show_only(page)
        page.present(content)

    def _explain(self, text: str) -> None:
        # The fit's own error can quote the user's words, which are not ours to translate.
        self._show_only(self._sentence)
        is_ours = self.store.result.fit
        self._sentence.say(with_key_names(self.store.notation(text)) if is_ours else text)

    def _show_only(self, shown: object) -> None:
        # Hide first, or the window would grow to hold two pages.
        parts = sorted([self._sentence, *self._pages.values()], key=lambda part: part is shown)
        reveal({part: part is shown for part in parts})


def _quietly(page: Page[Any], snapshot: Snapshot) -> Answer:
    """What overflows, as in a diverged run, is shown as ∞."""
    with np.errstate(all="ignore"):
        return page, page.work_out(snapshot)
