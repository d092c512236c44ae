"""The arrays of an npz file, which is a zip archive of npy files."""

import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tokenize import TokenError
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from numpy.lib import format as npy_format
from numpy.typing import NDArray

from lfd_gui.document.reading.npy import read_header
from lfd_gui.document.reading.options import check_bytes
from lfd_gui.document.reading.variables import Variable
from lfd_gui.model.errors import InputError
from lfd_gui.model.support import progress

_FIRST_NAME = 30  # where a zip file's first member is named
_OBSTACLES = {"O": "pickled objects", "c": "complex numbers", "V": "records"}
_DAMAGE = (ValueError, SyntaxError, TokenError, EOFError, RuntimeError, BadZipFile, zlib.error)


def is_npz(start: bytes) -> bool:
    length = int.from_bytes(start[26:28], "little")
    first_member = start[_FIRST_NAME : _FIRST_NAME + length]
    return start.startswith(b"PK\x03\x04") and first_member.endswith(b".npy")


def npz_variables(stream: IO[bytes], file_name: str) -> list[Variable]:
    variables = []
    with _blaming(file_name):
        archive = ZipFile(stream)
        check_bytes(sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            if not member.endswith(".npy"):
                continue
            with archive.open(member) as content:
                shape, dtype = read_header(content)
            obstacle = None
            if dtype.kind not in "biufUSM":
                obstacle = "an array of " + _OBSTACLES.get(dtype.kind, str(dtype))
            load = partial(_load, archive, member, math.prod(shape) * dtype.itemsize, file_name)
            name = member.removesuffix(".npy")
            variables.append(Variable(name, shape, load, obstacle, is_text=dtype.kind in "US"))
    return variables


def _load(archive: ZipFile, member: str, size: int, file_name: str) -> NDArray[Any]:
    progress.report(0)
    check_bytes(size)
    with _blaming(file_name), archive.open(member) as content:
        return npy_format.read_array(content, allow_pickle=False)


@contextmanager
def _blaming(file_name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"“{file_name}” is a damaged or incomplete npz file.") from error
