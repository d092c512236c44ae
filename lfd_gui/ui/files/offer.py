"""Offering back, one at a time, the copies that windows left when they crashed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lfd_gui.document import recovery
from lfd_gui.document.document import Document
from lfd_gui.document.reading.result import quoted
from lfd_gui.ui import dialogs
from lfd_gui.ui.dialogs import Answer
from lfd_gui.ui.files.keeper import Keeper
from lfd_gui.ui.files.rescue import Rescue
from lfd_gui.ui.naming import counted
from lfd_gui.ui.store import Store
from lfd_gui.ui.work import Work

_CRASHED = "lfd-gui stopped before some work was saved."


class Offer:
    """`finished` is told whether anything was recovered."""

    def __init__(
        self,
        window: QWidget,
        store: Store,
        rescue: Rescue,
        keeper: Keeper,
        finished: Callable[[bool], object],
    ) -> None:
        self._window, self._store, self._rescue, self._keeper = window, store, rescue, keeper
        self._finished, self._recovered = finished, False
        self._keys = iter(recovery.kept(rescue.folder))
        self._lane = store.lane("Recovering")

    def next(self) -> None:
        key = next(filter(self._rescue.claim, self._keys), None)
        if key is None:
            self._finished(self._recovered)
            return
        self._lane.submit(
            partial(recovery.recover, self._rescue.folder, key),
            lambda found: self._offer(key, *found),
            lambda error: self._ask(key, f"Its copy cannot be recovered. {error}", None),
        )

    def _offer(self, key: str, document: Document, origin: Path | None) -> None:
        work = Work(document, origin)
        work.saved, work.key = None, key
        name = quoted(origin.name if origin else document.data.title)
        recover = partial(self._recover, work)
        yes = Answer("&Recover", "answer-recover", "Go on with this work", recover)
        self._ask(key, f"Recover {name}, with {counted(len(document.data.table), 'row')}?", yes)

    def _ask(self, key: str, detail: str, yes: Answer | None) -> None:
        def leave() -> None:
            self._rescue.release(key)
            self.next()

        def discard() -> None:
            recovery.discard(self._rescue.folder, key)
            leave()

        dialogs.ask(
            self._window,
            _CRASHED,
            detail,
            yes=yes,
            discard=Answer("&Discard", "answer-discard", "Delete this work for good", discard),
            escape=Answer("&Later", "answer-later", "Ask again at the next start", leave),
        )

    def _recover(self, work: Work) -> None:
        def taken_up() -> None:
            self._rescue.adopt(work)
            self._recovered = True
            self.next()

        store = self._store
        if store.document.settings.classes != work.history.document.settings.classes:
            store.take_up(work, park=True)  # each mode keeps its own work
            taken_up()
        else:
            self._keeper.replace(work, taken_up)
