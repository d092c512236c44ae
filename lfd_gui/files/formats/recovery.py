"""Copies of unsaved work, one file for each window's key, to offer after a crash."""

import os
import zipfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from lfd_gui.document.document import Document
from lfd_gui.files.formats.document_file import SUFFIX, load, save
from lfd_gui.files.formats.versions import accessing
from lfd_gui.files.formats.writing import remove_abandoned_drafts, write_error


class Copy(NamedTuple):
    """A copy of unsaved work, kept for recovery.

    `origin` is the file that the work belongs to, and `fingerprint` what that file held.
    """

    document: Document
    origin: Path | None
    fingerprint: str
    written: datetime


def keep(
    folder: Path, key: str, document: Document, origin: Path | None, fingerprint: str = ""
) -> None:
    """Write the copy. Its origin goes in the same write, so that the two always agree."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise write_error(folder, error) from error
    comment = os.fsencode(f"{origin.absolute()}\0{fingerprint}") if origin else b""
    save(document, _path(folder, key), comment)


def discard(folder: Path, key: str) -> None:
    """Remove a copy. It never fails, since that must not keep a window from closing."""
    path = _path(folder, key)
    with suppress(OSError):
        path.unlink(missing_ok=True)
    remove_abandoned_drafts(path)


def rename(folder: Path, key: str, new_key: str) -> None:
    """Give a copy another key. If that fails, it stays under the old one."""
    with suppress(OSError):
        _path(folder, key).rename(_path(folder, new_key))


def kept(folder: Path) -> list[str]:
    """The keys that have a copy, newest first."""
    times = {}
    with suppress(OSError):
        for path in folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):  # another window may discard its copy meanwhile
                times[path.stem] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def recover(folder: Path, key: str) -> Copy:
    path = _path(folder, key)
    document = load(path)
    with accessing(path), zipfile.ZipFile(path) as archive:
        origin, _, fingerprint = os.fsdecode(archive.comment).partition("\0")
        written = datetime.fromtimestamp(path.stat().st_mtime, UTC).astimezone()
    return Copy(document, Path(origin) if origin else None, fingerprint, written)


def _path(folder: Path, key: str) -> Path:
    return folder / f"{key}{SUFFIX}"
