"""Keeping a copy of unsaved work, and trying again for as long as that fails."""

import time
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from lfd_gui.document.document import Document
from lfd_gui.model.errors import InputError
from lfd_gui.results.notices import Notice
from lfd_gui.ui.files.locks import Locks
from lfd_gui.ui.state.store import Store, Topic
from lfd_gui.ui.state.workspace import Workspace

DELAY_MS = 1000
RETRY_MS = 5000
REMINDER_SECONDS = 60
_CHANGES = Topic.DOCUMENT | Topic.NOTICE  # a save is announced as a notice


class _Content(NamedTuple):
    """What goes into a copy."""

    document: Document
    origin: Path | None
    fingerprint: str

    @classmethod
    def of(cls, work: Workspace) -> "_Content":
        return cls(work.history.document, work.path, work.fingerprint)


class RecoveryCopies(QObject):
    def __init__(self, parent: QObject, store: Store) -> None:
        super().__init__(parent)
        place = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation)
        self.folder = Path(place) / "recovery"
        self.locks = Locks(self.folder)
        self._store = store
        self._jobs = store.job_queue("Keeping a recovery copy")
        self._copies: dict[str, _Content | None] = {}  # this window’s, by key; None until written
        self._warning: Notice | None = None
        self._warned_at = -inf
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._update)
        store.changed.connect(self._follow)

    def has_copies(self) -> bool:
        with suppress(OSError):
            return any(self.folder.glob("*.lfd"))
        return False

    def adopt(self, work: Workspace, key: str) -> None:
        """Make the copy that work was recovered from its own.

        It takes a new key, since a window on another computer may still write under the old one.
        """
        from lfd_gui.files.formats import recovery

        self.locks.claim(work.key)
        recovery.rename(self.folder, key, work.key)
        self.locks.remove(key)
        self._copies[work.key] = None

    def close(self) -> None:
        self._timer.blockSignals(True)
        self._jobs.close()
        _write(self.folder, {}, list(self._copies))
        self.locks.release_all()

    def _follow(self, topic: Topic) -> None:
        if topic & _CHANGES and not self._timer.isActive():
            self._timer.start(DELAY_MS)

    def _update(self) -> None:
        store = self._store
        pressed = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if pressed or store.document.dragged or self._jobs.running:
            self._timer.start(DELAY_MS)
            return
        works = (store.workspace, *store.parked)
        risked = {work.key: _Content.of(work) for work in works if work.at_risk}
        gone = [key for key in self._copies if key not in risked]
        changed = {key: now for key, now in risked.items() if self._copies.get(key) != now}
        for key in changed:
            self.locks.claim(key)
            self._copies[key] = None

        def done(failures: dict[str, InputError]) -> None:
            for key in gone:
                del self._copies[key]
                self.locks.release(key)
            self._copies |= {key: now for key, now in changed.items() if key not in failures}
            if failures:
                self._retry(next(iter(failures.values())))
            else:
                self._warned_at = -inf
                store.withdraw(self._warning)

        if changed or gone:
            self._jobs.submit(lambda: _write(self.folder, changed, gone), done, self._retry)

    def _retry(self, error: InputError) -> None:
        """Try again soon. The next edit clears the status line, so repeat the warning at times."""
        self._timer.start(RETRY_MS)
        if time.monotonic() - self._warned_at >= REMINDER_SECONDS:
            self._warned_at = time.monotonic()
            self._warning = Notice(f"{error} Save your work: a crash would lose it.", "warning")
            self._store.tell(self._warning)


def _write(folder: Path, changed: dict[str, _Content], gone: list[str]) -> dict[str, InputError]:
    """Bring the folder up to date, and return what failed. One failure stops no other copy."""
    from lfd_gui.files.formats import recovery

    for key in gone:
        recovery.discard(folder, key)
    failures = {}
    for key, content in changed.items():
        try:
            recovery.keep(folder, key, *content)
        except InputError as error:
            failures[key] = error
    return failures
