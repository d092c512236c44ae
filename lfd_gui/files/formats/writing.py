"""Writing a file so that it is replaced whole or not at all."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lfd_gui.model.errors import InputError

_DRAFT_SUFFIX = ".lfd-gui.tmp"
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5)  # seconds
_REASONS = {
    errno.ENOSPC: "the disk is full",
    errno.ENOENT: "its folder does not exist",
    errno.ENOTDIR: "its folder does not exist",
    errno.EACCES: "its folder is read-only, or another program holds the file",
    errno.EROFS: "the disk is read-only",
}


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of `path` if the block ends without an error."""
    target = Path(os.path.realpath(path))  # a link keeps pointing at the file
    stem = target.name[:50]  # short enough for any disk's limit on names
    draft = target.parent / f".{stem}.{os.urandom(6).hex()}{_DRAFT_SUFFIX}"
    remove_abandoned_drafts(target)
    try:
        mode = _mode_to_keep(target)
        with draft.open("xb") as stream:
            _lock(stream)
            if mode is not None:
                with suppress(OSError):  # some disks have no permissions
                    draft.chmod(mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _rename(draft, target)
    except OSError as error:
        raise write_error(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while any program, such as a sync client, has either file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def write_error(path: Path, error: OSError) -> InputError:
    reason = _REASONS.get(error.errno or 0) or error.strerror or error
    return InputError(f"“{path}” cannot be written: {reason}.")


def remove_abandoned_drafts(path: Path) -> None:
    """Remove what processes that were killed in mid-write left in the folder of `path`."""
    serial = "[0-9a-f]" * 12
    any_draft = f".*.{serial}{_DRAFT_SUFFIX}"
    with suppress(OSError):
        for draft in path.parent.glob(any_draft):
            with suppress(OSError):
                if draft.is_file() and _is_abandoned(draft):
                    draft.unlink()


def _is_abandoned(draft: Path) -> bool:
    with draft.open("r+b") as stream:
        return _lock(stream)


def _lock(stream: BinaryIO) -> bool:
    """Mark a draft as in use until it is closed. False if another writer has done so."""
    if sys.platform != "win32":  # Windows itself refuses to remove an open file
        import fcntl

        try:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # some disks have no locks
            return not isinstance(error, BlockingIOError)
    return True


def _mode_to_keep(target: Path) -> int | None:
    """Renaming would replace a read-only file or a device, so refuse those here."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise OSError("it is a folder" if stat.S_ISDIR(mode) else "it is a pipe or a device")
    if not mode & 0o222 or not os.access(target, os.W_OK):
        raise OSError("the file is read-only")
    return stat.S_IMODE(mode)
