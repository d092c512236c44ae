"""Reading the product's own files: their format, their version, and why one cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from lfd_gui.model.errors import InputError

MAX_FILE_BYTES = 4_000_000_000


class Stamp(msgspec.Struct):
    format: str
    version: int


class _TooNew(Exception):
    pass


def version_of(text: bytes, newest: Stamp) -> int:
    """The version that a file names. It is read first, since a newer file may have any shape."""
    stamp = msgspec.json.decode(text, type=Stamp)
    if stamp.format != newest.format or stamp.version < 1:
        raise ValueError("it names another format")
    if stamp.version > newest.version:
        raise _TooNew(stamp.version)
    return stamp.version


@contextmanager
def explaining(path: Path, newest: Stamp) -> Iterator[None]:
    """Turn every failure to read `path` into a sentence. A ValueError means damage."""
    with accessing(path):
        try:
            if path.exists() and not path.is_file():
                raise OSError("it is a folder" if path.is_dir() else "it is a pipe or a device")
            if path.stat().st_size > MAX_FILE_BYTES:
                raise OSError(f"it is past the limit of {MAX_FILE_BYTES:,} bytes")
            yield
        except _TooNew as error:
            raise InputError(
                f"“{path.name}” has format version {error}, and this lfd-gui reads up to "
                f"{newest.version}. Update lfd-gui to open it."
            ) from error
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            problem = f"“{path.name}” is damaged, or is not an {newest.format}"
            raise InputError(f"{problem}: {str(error)[:200].rstrip('.')}.") from error


def encode(value: object) -> bytes:
    """Strict JSON: numpy's arrays and numbers become plain ones, and NaN or ∞ becomes null."""
    return msgspec.json.encode(value, enc_hook=lambda array: array.tolist())


@contextmanager
def accessing(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(f"There is no file “{path}”.") from error
    except OSError as error:
        raise InputError(f"“{path}” cannot be read: {error.strerror or error}.") from error
    except MemoryError as error:
        raise InputError(f"“{path.name}” is too large for this computer’s memory.") from error
