"""Copies of unsaved work, one file for each window's key, to offer after a crash."""

import os
import zipfile
from contextlib import suppress
from pathlib import Path

from lfd_gui.document.document import Document
from lfd_gui.document.storage import SUFFIX, load, save
from lfd_gui.document.writing import drafts_of, write_error


def keep(folder: Path, key: str, document: Document, origin: Path | None) -> None:
    """`origin`, the file the work belongs to, goes in the same write: the two always agree."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise write_error(folder, error) from error
    save(document, _path(folder, key), os.fsencode(origin.absolute()) if origin else b"")


def discard(folder: Path, key: str) -> None:
    """Never fails: a copy that cannot be removed must not keep a window from closing."""
    path = _path(folder, key)
    with suppress(OSError):
        for file in (path, *drafts_of(path)):
            file.unlink(missing_ok=True)


def kept(folder: Path) -> list[str]:
    """The keys that have a copy, newest first."""
    times = {}
    with suppress(OSError):
        for path in folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):  # another window may discard its copy meanwhile
                times[path.stem] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def recover(folder: Path, key: str) -> tuple[Document, Path | None]:
    path = _path(folder, key)
    document, origin = load(path), b""
    with suppress(OSError), zipfile.ZipFile(path) as archive:
        origin = archive.comment
    return document, Path(os.fsdecode(origin)) if origin else None


def _path(folder: Path, key: str) -> Path:
    return folder / f"{key}{SUFFIX}"
