"""Offering back, one at a time, the copies that windows left when they crashed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from lfd_gui.files.formats import document_file, recovery
from lfd_gui.model.data.notes import quoted
from lfd_gui.results.notices import Notice
from lfd_gui.results.wording import counted
from lfd_gui.ui.files import dialogs
from lfd_gui.ui.files.dialogs import Answer
from lfd_gui.ui.files.recovery_copies import RecoveryCopies
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.state.workspace import Workspace

_CRASHED = "lfd-gui stopped before some work was saved."


class RecoveryOffer:
    """Offers to bring back unsaved work. `finished` is told whether anything was recovered."""

    def __init__(
        self,
        window: QWidget,
        store: Store,
        copies: RecoveryCopies,
        finished: Callable[[bool], object],
    ) -> None:
        self._window = window
        self._store = store
        self._copies_kept = copies
        self._finished = finished
        self._recovered = False
        self._keys = iter(recovery.kept(copies.folder))
        self._jobs = store.job_queue("Recovering")

    def next(self) -> None:
        key = next(filter(self._may_be_abandoned, self._keys), None)
        if key is None:
            self._finished(self._recovered)
            return
        self._jobs.submit(
            partial(recovery.recover, self._copies_kept.folder, key),
            partial(self._offer, key),
            lambda error: self._ask(key, f"Its copy cannot be recovered. {error}", None),
        )

    def _may_be_abandoned(self, key: str) -> bool:
        """Hold back only the copy of a window that is known to be running."""
        locks = self._copies_kept.locks
        return locks.claim(key) or not locks.made_here(key)

    def _offer(self, key: str, copy: recovery.Copy) -> None:
        work = Workspace(copy.document, copy.origin, fingerprint=copy.fingerprint)
        work.saved = None
        rows = counted(copy.document.rows, "row")
        when = f"{copy.written:%Y-%m-%d at %H:%M}"
        sentences = [f"Recover {quoted(work.title)}, with {rows}, as it was on {when}?"]
        if (
            copy.origin
            and copy.fingerprint
            and document_file.has_changed(copy.origin, copy.fingerprint)
        ):
            sentences.append("Its file has changed since this work was opened or saved.")
        locks = self._copies_kept.locks
        if locks.host(key) and not locks.made_here(key):
            sentences.append(f"It may still be open on the computer {quoted(locks.host(key))}.")
        recover = partial(self._recover, work, key)
        yes = Answer("&Recover", "answer-recover", "Go on with this work", recover)
        self._ask(key, " ".join(sentences), yes)

    def _ask(self, key: str, detail: str, yes: Answer | None) -> None:
        def leave() -> None:
            self._copies_kept.locks.release(key)
            self.next()

        def discard() -> None:
            recovery.discard(self._copies_kept.folder, key)
            self._copies_kept.locks.remove(key)
            self.next()

        dialogs.ask(
            self._window,
            _CRASHED,
            detail,
            yes=yes,
            discard=Answer("&Discard", "answer-discard", "Delete this work for good", discard),
            escape=Answer("&Later", "answer-later", "Ask again at the next start", leave),
        )

    def _recover(self, work: Workspace, key: str) -> None:
        store = self._store
        present = self._store.workspace
        store.finish_input()
        same_mode = present.mode == work.mode
        store.take_up(work, park=present.worth_keeping or not same_mode)
        if present.worth_keeping:
            store.tell(Notice(f"{quoted(present.title)} is kept under File ▸ Return To."))
        self._copies_kept.adopt(work, key)
        self._recovered = True
        self.next()
