"""Keeping a copy of unsaved work. A lock beside each copy shows that its window still lives."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from lfd_gui.document.document import Document
from lfd_gui.document.notices import Notice
from lfd_gui.model.errors import InputError
from lfd_gui.ui.store import Store, Topic
from lfd_gui.ui.work import Work

DELAY_MS = 1000
_CHANGES = Topic.DOCUMENT | Topic.NOTICE  # a save is announced as a notice


class Rescue(QObject):
    def __init__(self, parent: QObject, store: Store) -> None:
        super().__init__(parent)
        place = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation)
        self.folder = Path(place) / "recovery"
        self._store, self._lane = store, store.lane("Keeping a recovery copy")
        self._locks: dict[str, QLockFile] = {}
        self._copies: dict[str, Document] = {}  # this window’s, by key
        self._warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._update)
        store.changed.connect(self._follow)

    def has_copies(self) -> bool:
        with suppress(OSError):
            return any(self.folder.glob("*.lfd"))
        return False

    def claim(self, key: str) -> bool:
        """Fails while another window that is still running has the key."""
        if key not in self._locks:
            with suppress(OSError):  # writing the copy will say what is wrong
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = QLockFile(str(self.folder / f"{key}.lock"))
            lock.setStaleLockTime(0)  # age proves nothing; only a dead process does
            if lock.tryLock(0):
                self._locks[key] = lock
        return key in self._locks

    def release(self, key: str) -> None:
        self._copies.pop(key, None)
        if lock := self._locks.pop(key, None):
            lock.unlock()

    def adopt(self, work: Work) -> None:
        """Recovered work keeps the copy it came from."""
        self._copies[work.key] = work.history.document

    def close(self) -> None:
        self._timer.blockSignals(True)
        self._lane.close()
        _write(self.folder, {}, list(self._copies))
        for key in list(self._locks):
            self.release(key)

    def _follow(self, topic: Topic) -> None:
        if topic & _CHANGES and not self._timer.isActive():
            self._timer.start(DELAY_MS)

    def _update(self) -> None:
        store = self._store
        pressed = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if pressed or store.document.held or self._lane.running:
            self._timer.start(DELAY_MS)
            return
        risked = {work.key: work for work in (store.work, *store.parked) if work.at_risk}
        gone = [key for key in self._copies if key not in risked]
        changed = {
            key: (work.history.document, work.path)
            for key, work in risked.items()
            if self._copies.get(key) is not work.history.document
        }
        for key, (document, _) in changed.items():
            self.claim(key)
            self._copies[key] = document  # if it fails, the next change tries again

        def done(_: None) -> None:
            for key in gone:
                self.release(key)

        if changed or gone:
            self._lane.submit(lambda: _write(self.folder, changed, gone), done, self._warn)

    def _warn(self, error: InputError) -> None:
        if not self._warned:
            self._warned = True
            self._store.tell(Notice(f"{error} Save your work: a crash would lose it.", "warning"))


def _write(folder: Path, changed: dict[str, tuple[Document, Path | None]], gone: list[str]) -> None:
    from lfd_gui.document import recovery

    for key in gone:
        recovery.discard(folder, key)
    for key, (document, origin) in changed.items():
        recovery.keep(folder, key, document, origin)
