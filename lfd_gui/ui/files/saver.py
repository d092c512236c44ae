"""Saving, and asking before unsaved work is lost."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from lfd_gui.files.formats import document_file
from lfd_gui.model.data.notes import quoted
from lfd_gui.results.notices import Notice
from lfd_gui.ui.files import dialogs, output
from lfd_gui.ui.files.dialogs import Answer
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.state.workspace import Workspace

Then = Callable[[], object]


class Saver:
    """Questions and saves take time, so what is to follow one is passed as `then`."""

    def __init__(self, window: QWidget, store: Store, remember: Callable[[Path], object]) -> None:
        self._window = window
        self._store = store
        self._remember = remember

    def save(self, work: Workspace, elsewhere: bool = False, then: Then = lambda: None) -> None:
        left_out = self._store.finish_input()
        if not output.is_free(self._store):
            return
        write = partial(self._write, work, left_out=left_out, then=then)
        if elsewhere or not work.path:
            suggestion = work.path or work.title
            path = dialogs.file_to_write(
                self._window, self._store, "lfd-gui document", suggestion, document_file.SUFFIX
            )
            if path:
                write(path)
        elif document_file.has_changed(work.path, work.fingerprint):
            save_as = partial(self.save, work, elsewhere=True, then=then)
            self._ask_to_overwrite(work, partial(write, work.path), save_as)
        else:
            write(work.path)

    def replace(self, work: Workspace, then: Then = lambda: None) -> None:
        present = self._store.workspace

        def take_up() -> None:
            if self._store.workspace is not present:  # the user moved on during a long save
                self.replace(work, then)
                return
            work.view_state = dataclasses.replace(work.view_state, table=present.view_state.table)
            self._store.take_up(work)
            self._point_to_displaced(present)
            then()

        self._secure([present], take_up)

    def may_leave(self, leave: Then) -> bool:
        """Whether the work can be left at once.

        If not yet, `leave` is called once the user has settled every piece of work.
        """
        self._store.finish_input()
        works = [self._store.workspace, *reversed(self._store.parked)]
        if not output.is_free(self._store):
            return False
        if not any(work.at_risk for work in works):
            return True
        self._secure(works, leave)
        return False

    def _write(self, work: Workspace, path: Path, left_out: Notice | None, then: Then) -> None:
        document = work.history.document

        def write() -> str:
            document_file.save(document, path)
            return document_file.fingerprint(path)

        def saved(fingerprint: str) -> None:
            work.path = path
            work.saved = document
            work.fingerprint = fingerprint
            self._remember(path)
            if left_out:
                text = f"Saved “{path.name}”, without what you typed last. {left_out.text}"
                self._store.tell(Notice(text, "warning"))
            else:
                output.mention(self._store, f"Saved “{path.name}”.")
            then()

        output.produce(self._store, write, saved)

    def _ask_to_overwrite(self, work: Workspace, overwrite: Then, save_as: Then) -> None:
        dialogs.ask(
            self._window,
            f"{quoted(work.title)} has changed on disk.",
            "Another window or program may have saved it. Overwriting loses those changes.",
            yes=Answer("Save &As…", "answer-save-as", "Keep both, under two names", save_as),
            discard=Answer("&Overwrite", "answer-overwrite", "Keep only this work", overwrite),
            escape=Answer("Cancel", "answer-cancel", "Save nothing"),
        )

    def _point_to_displaced(self, replaced: Workspace) -> None:
        """Work of the other mode takes the place that the mode switch would have gone back to."""
        store = self._store
        if store.workspace.mode == replaced.mode:
            return
        for work in reversed(store.parked):
            if work.mode == store.workspace.mode and work.worth_keeping and not work.shelved:
                store.tell(Notice(f"{quoted(work.title)} is kept under File ▸ Return To."))
                return

    def _secure(self, works: Sequence[Workspace], then: Then) -> None:
        self._store.finish_input()
        risked = [work for work in works if work.at_risk]
        if not risked:
            then()
            return
        work = risked[0]
        others = risked[1:]
        detail = "They will be lost otherwise."
        if work is not self._store.workspace:
            detail = f"You set this work aside in {work.mode.title()} mode. {detail}"
        if work.unfinished:
            detail += f" {work.unfinished} What is unfinished cannot be saved."
        discard_all = None
        if others:
            detail += f" Also unsaved: {', '.join(quoted(other.title) for other in others)}."
            discard_all = Answer("Save &None", "answer-discard-all", "Lose all of these", then)

        def saved() -> None:
            work.drop_unfinished()
            self._secure(risked, then)  # again, since the user can edit while a file is written

        save = partial(self.save, work, then=saved)
        dialogs.ask(
            self._window,
            f"Save the changes to {quoted(work.title)}?",
            detail,
            yes=Answer("&Save", "answer-save", "Save this work, then go on", save),
            discard=Answer(
                "&Don’t Save",
                "answer-discard",
                "Go on, and lose the changes",
                partial(self._secure, others, then),
            ),
            discard_all=discard_all,
            escape=Answer("Cancel", "answer-cancel", "Go back to the work"),
        )
