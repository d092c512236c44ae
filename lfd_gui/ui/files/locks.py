"""A lock beside each recovery copy, which shows that its window still lives."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QSysInfo


class Locks:
    """Those that this window holds, by the keys of their copies."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, QLockFile] = {}

    def claim(self, key: str) -> bool:
        """Take the lock, if there is none or its process is known to be dead."""
        if key not in self._held:
            with suppress(OSError):  # writing the copy will say what is wrong
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = QLockFile(str(self._path(key)))
            lock.setStaleLockTime(0)  # age proves nothing; only a dead process does
            if lock.tryLock(0):
                self._held[key] = lock
        return key in self._held

    def release(self, key: str) -> None:
        if lock := self._held.pop(key, None):
            lock.unlock()

    def release_all(self) -> None:
        for key in list(self._held):
            self.release(key)

    def remove(self, key: str) -> None:
        """Remove the lock, whoever made it."""
        self.release(key)
        with suppress(OSError):
            self._path(key).unlink()

    def made_here(self, key: str) -> bool:
        """Whether the lock names this computer, the only one whose processes can be checked."""
        host, machine = self._maker(key)
        this_machine = bytes(QSysInfo.machineUniqueId().data()).decode()
        if machine and this_machine:
            return machine == this_machine
        return host == QSysInfo.machineHostName()

    def host(self, key: str) -> str:
        """The computer that the lock names. A power cut can leave it naming none."""
        return self._maker(key)[0]

    def _maker(self, key: str) -> tuple[str, str]:
        """Qt writes a line each for the process, the program, the host and the machine's id."""
        lines = []
        with suppress(OSError):
            lines = self._path(key).read_text("utf-8", errors="replace").splitlines()
        _, _, host, machine, *_ = [*lines, "", "", "", ""]
        return host, machine

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.lock"
