"""The variables of a MATLAB file, up to version 7, through SciPy."""

import io
import math
import re
from collections.abc import Callable
from functools import partial
from typing import IO, Any, cast

import numpy as np
from numpy.typing import NDArray

from lfd_gui.files.reading.foreign import Unusable
from lfd_gui.files.reading.matlab_elements import (
    HEADER_SIZE,
    OPENING_SIZE,
    Stored,
    stored_variables,
)
from lfd_gui.files.reading.options import MAX_BYTES
from lfd_gui.files.reading.variables import Variable, blaming
from lfd_gui.model.support import progress

# Version 4 has no title. It opens with a type, a shape, a flag and the length of a name.
_SIGNATURE = re.compile(
    rb"MATLAB \d\.\d MAT-file|[\0-\x34]\0\0\0.{8}[\0\1]\0\0\0[\2-\x40]\0\0\0[A-Za-z]", re.DOTALL
)
_HDF5_VERSION = (b"\0\2IM", b"\2\0MI")
_OBSTACLES = {
    "cell": "a cell array of more than text",
    "struct": "a structure",
    "complex": "an array of complex numbers",
    "object": "an object, such as a table or a string",
}
_MOST_BYTES = {"words": 1024, "sparse": 24}  # for each cell; any other class takes up to 8


def is_matlab(start: bytes) -> bool:
    return bool(_SIGNATURE.match(start))


def matlab_variables(stream: IO[bytes], file_name: str) -> list[Variable]:
    header = stream.read(HEADER_SIZE)
    if header.startswith(b"MATLAB 7.3") or header.endswith(_HDF5_VERSION):
        raise Unusable(
            f"“{file_name}” is a MATLAB 7.3 file, which is HDF5 and which lfd-gui does not read; "
            "in MATLAB, save it with the option -v7."
        )
    with blaming(file_name, "MATLAB"):
        if header.startswith(b"MATLAB"):
            found = [_tagged(stored, file_name) for stored in stored_variables(stream, header)]
        else:
            found = _of_version_4(stream, file_name)
    variables = [variable for variable in found if variable.name]  # objects add a nameless one
    if len({variable.name for variable in variables}) < len(variables):
        raise Unusable(f"“{file_name}” has two variables of one name.")
    return variables


def _of_version_4(stream: IO[bytes], file_name: str) -> list[Variable]:
    from scipy.io import whosmat

    stream.seek(0)
    return [
        _variable(name, tuple(map(int, shape)), kind, lambda: stream, file_name)
        for name, shape, kind in whosmat(cast(Any, stream))
    ]


def _tagged(stored: Stored, file_name: str) -> Variable:
    opening = stored.unpack(OPENING_SIZE)
    name, shape = opening.heading()
    kind = opening.kind

    def size(kind: str) -> int:
        return OPENING_SIZE + _MOST_BYTES.get(kind, 8) * math.prod(shape)

    def alone() -> IO[bytes]:
        return io.BytesIO(stored.alone(stored.unpack(size(kind))))

    if kind == "cell" and _holds_words(stored, min(size("words"), MAX_BYTES)):
        kind = "words"
    return _variable(name, shape[:-1] if kind == "char" else shape, kind, alone, file_name)


def _holds_words(stored: Stored, most: int) -> bool:
    """Whether each cell is a line of text. The first spares unpacking most other cell arrays."""
    first = next(stored.unpack(OPENING_SIZE).cells(), None)
    if first is None or not first.is_word():
        return False
    cells = stored.unpack(most)
    return len(cells.content) < most - OPENING_SIZE // 2 and all(c.is_word() for c in cells.cells())


def _variable(
    name: str, shape: tuple[int, ...], kind: str, source: Callable[[], IO[bytes]], file_name: str
) -> Variable:
    load = partial(_load, source, name, shape, file_name)
    return Variable(name, shape, load, _OBSTACLES.get(kind), is_text=kind in ("char", "words"))


def _load(
    source: Callable[[], IO[bytes]], name: str, shape: tuple[int, ...], file_name: str
) -> NDArray[Any]:
    from scipy.io import loadmat
    from scipy.sparse import csc_array, issparse

    progress.report(0)
    with blaming(file_name, "MATLAB"):
        value: Any = loadmat(cast(Any, source()), variable_names=[name], spmatrix=False)[name]
        if issparse(value):
            value = csc_array(cast(Any, value))
            value.check_format()  # damaged indices would be followed out of the array
            if (np.diff(value.indptr) < 0).any():  # which SciPy overlooks if it counts no values
                raise ValueError("the columns are out of order")
            value = value.toarray()
        if value.dtype.kind == "c":
            raise Unusable(f"Variable “{name}” holds complex numbers, not real ones.")
        if value.dtype.kind == "O":
            value = np.array(["".join(cell.flat) for cell in value.flat])
        return np.asarray(value.reshape(shape))
