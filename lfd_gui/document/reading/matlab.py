"""The variables of a MATLAB file, up to version 7, through SciPy."""

import math
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from lfd_gui.document.reading.variables import Unusable, Variable
from lfd_gui.model.errors import InputError
from lfd_gui.model.support import progress

# Version 4 has no title. It opens with a type, a shape, a flag and the length of a name.
_SIGNATURE = re.compile(
    rb"MATLAB \d\.\d MAT-file|[\0-\x34]\0\0\0.{8}[\0\1]\0\0\0[\2-\x40]\0\0\0[A-Za-z]", re.DOTALL
)
_NUMERIC = re.compile(r"double|single|logical|sparse|u?int\d+")
_OBSTACLES = {"cell": "a cell array", "struct": "a structure", "char": "text"}
_HEADER_SIZE = 128  # bytes, as is the next
_OPENING_SIZE = 1024  # of a variable: enough to reach the tag of its values
_HDF5_VERSION = (b"\0\2IM", b"\2\0MI")
_COMPRESSED = 15
_NUMBER_TYPES = (1, 2, 3, 4, 5, 6, 7, 9, 12, 13)
_COMPLEX_FLAG = 0x800


def is_matlab(start: bytes) -> bool:
    return bool(_SIGNATURE.match(start))


def matlab_variables(stream: IO[bytes], file_name: str) -> list[Variable]:
    from scipy.io import whosmat

    header = stream.read(_HEADER_SIZE)
    if header.startswith(b"MATLAB 7.3") or header.endswith(_HDF5_VERSION):
        raise Unusable(
            f"“{file_name}” is a MATLAB 7.3 file, which is HDF5 and which lfd-gui does not read; "
            "in MATLAB, save it with the option -v7."
        )
    stream.seek(0)
    with _blaming(file_name):
        headers = whosmat(cast(Any, stream))
        openings = _openings(stream, len(headers))
    variables = []
    for (name, sides, kind), opening in zip(headers, openings, strict=True):
        shape = tuple(map(int, sides))
        load = partial(_load, stream, name, math.prod(shape), opening, file_name)
        if not name.startswith("__"):
            variables.append(Variable(name, shape, load, _obstacle(kind)))
    if len({variable.name for variable in variables}) < len(variables):
        raise Unusable(f"“{file_name}” has two variables of one name.")
    return variables


def _obstacle(kind: str) -> str | None:
    """What keeps a variable of this MATLAB class out of a table."""
    return None if _NUMERIC.fullmatch(kind) else _OBSTACLES.get(kind, "an object")


class _Opening(NamedTuple):
    """The first bytes of a variable, unpacked, and their byte order."""

    content: bytes
    order: str


def _openings(stream: IO[bytes], count: int) -> list[_Opening | None]:
    """That of each variable, or None for each in version 4, which has no tags."""
    stream.seek(0)
    header = stream.read(_HEADER_SIZE)
    if not header.startswith(b"MATLAB"):
        return [None] * count
    order = "<" if header.endswith(b"IM") else ">"
    openings: list[_Opening | None] = []
    for _ in range(count):
        kind, size = struct.unpack(f"{order}II", stream.read(8))
        end = stream.tell() + size
        content = stream.read(min(size, _OPENING_SIZE))
        if kind == _COMPRESSED:
            content = zlib.decompressobj().decompress(content, _OPENING_SIZE)[8:]
        openings.append(_Opening(content, order))
        stream.seek(end)
    return openings


def _check_tags(opening: _Opening, name: str, cells: int) -> None:
    """SciPy trusts the tag of the values: a wrong type crashes it, and any size is unpacked."""
    content, order = opening
    if struct.unpack_from(f"{order}I", content, 8)[0] & _COMPLEX_FLAG:
        raise Unusable(f"Variable “{name}” holds complex numbers, not real ones.")
    place = 0
    for _ in ("flags", "shape", "name", "values"):
        kind, size = struct.unpack_from(f"{order}II", content, place)
        if kind >> 16:  # a small element has its size and its bytes within the tag
            kind = kind & 0xFFFF
            size = 0
        place += 8 + 8 * math.ceil(size / 8)
    if kind not in _NUMBER_TYPES or size > 8 * cells:
        raise ValueError("the values do not match the header")


def _load(
    stream: IO[bytes], name: str, cells: int, opening: _Opening | None, file_name: str
) -> NDArray[Any]:
    from scipy.io import loadmat
    from scipy.sparse import csc_array, issparse

    progress.report(0)
    with _blaming(file_name):
        if opening:
            _check_tags(opening, name, cells)
        stream.seek(0)
        value: Any = loadmat(cast(Any, stream), variable_names=[name], spmatrix=False)[name]
        if issparse(value):
            value = csc_array(cast(Any, value))
            value.check_format()  # damaged indices would be followed out of the array
            value = value.toarray()
        if value.dtype.kind == "c":
            raise Unusable(f"Variable “{name}” holds complex numbers, not real ones.")
    return np.asarray(value)


@contextmanager
def _blaming(file_name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # SciPy meets damage with errors of many kinds
        raise InputError(f"“{file_name}” is a damaged or incomplete MATLAB file.") from error
