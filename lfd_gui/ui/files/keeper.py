"""Saving, and asking before unsaved work is lost."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lfd_gui.document import storage
from lfd_gui.document.reading.result import quoted
from lfd_gui.ui import dialogs, output
from lfd_gui.ui.dialogs import Answer
from lfd_gui.ui.store import Store
from lfd_gui.ui.work import Work

Then = Callable[[], object]


class Keeper:
    """Questions and saves take time, so what is to follow one is passed as `then`."""

    def __init__(self, window: QWidget, store: Store, remember: Callable[[Path], object]) -> None:
        self._window, self._store, self._remember = window, store, remember

    def save(self, work: Work, elsewhere: bool = False, then: Then = lambda: None) -> None:
        document, path = work.history.document, work.path
        if elsewhere or not path:
            suggestion = path or document.data.title
            path = dialogs.file_to_write(
                self._window, self._store, "lfd-gui document", suggestion, storage.SUFFIX
            )
        if not path:
            return

        def saved(_: None) -> None:
            work.path, work.saved = path, document
            self._remember(path)
            output.mention(self._store, f"Saved “{path.name}”.")
            then()

        output.produce(self._store, partial(storage.save, document, path), saved)

    def replace(self, work: Work, then: Then = lambda: None) -> None:
        present = self._store.work

        def take_up() -> None:
            if self._store.work is not present:  # the user moved on during a long save
                self.replace(work, then)
                return
            work.look = dataclasses.replace(work.look, table=present.look.table)
            self._store.take_up(work)
            then()

        self._secure([present], take_up)

    def may_leave(self, leave: Then) -> bool:
        """If not yet, `leave` is called once the user has settled every piece of work."""
        works = [self._store.work, *reversed(self._store.parked)]
        if not output.is_free(self._store):
            return False
        if not any(work.at_risk for work in works):
            return True
        self._secure(works, leave)
        return False

    def _secure(self, works: Sequence[Work], then: Then) -> None:
        risked = [work for work in works if work.at_risk]
        if not risked:
            then()
            return
        work, document = risked[0], risked[0].history.document
        name = quoted(work.path.name if work.path else document.data.title)
        mode = "Classes" if document.settings.classes else "Curve"
        aside = f"You set this work aside in {mode} mode. " * (work is not self._store.work)
        # Ask again after saving, since the user can edit while a large file is written.
        save = partial(self.save, work, then=partial(self._secure, risked, then))
        dialogs.ask(
            self._window,
            f"Save the changes to {name}?",
            f"{aside}They will be lost otherwise.",
            yes=Answer("&Save", "answer-save", "Save this work, then go on", save),
            discard=Answer(
                "&Don’t Save",
                "answer-discard",
                "Go on, and lose the changes",
                partial(self._secure, risked[1:], then),
            ),
            escape=Answer("Cancel", "answer-cancel", "Go back to the work"),
        )
