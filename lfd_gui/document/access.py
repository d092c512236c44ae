"""Why a file could not be read, as a sentence."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lfd_gui.model.errors import InputError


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
