"""NumPy's own files: npy, which holds a vector, a matrix or records, and npz, a zip of those."""

import math
from functools import partial
from typing import IO, Any
from zipfile import ZipFile

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from lfd_gui.files.reading.options import check_bytes, check_shape
from lfd_gui.files.reading.result import Reading
from lfd_gui.files.reading.variables import Variable, blaming, typed_columns
from lfd_gui.model.errors import InputError
from lfd_gui.model.support import progress

_FIRST_NAME = 30  # where a zip file's first member is named
_OBSTACLES = {"O": "pickled objects", "c": "complex numbers", "V": "records"}


def read_npy(stream: IO[bytes], file_name: str, transpose: bool) -> Reading:
    with blaming(file_name, "npy"):
        _check_header(stream, file_name, transpose)
        stream.seek(0)
        array = npy_format.read_array(stream, allow_pickle=False)
    fields: dict[str, NDArray[Any]]
    if array.dtype.names:
        fields = {name: array[name] for name in array.dtype.names}
    else:
        matrix = array.T if transpose else array
        fields = {f"c{i}": values for i, values in enumerate(matrix.reshape(len(matrix), -1).T, 1)}
    table, flaws = typed_columns(fields)
    return Reading(table, has_header=bool(array.dtype.names), flaws=flaws)


def _read_header(stream: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    """The shape and the type of the array that follows."""
    if npy_format.read_magic(stream) == (1, 0):
        shape, _, dtype = npy_format.read_array_header_1_0(stream)
    else:
        shape, _, dtype = npy_format.read_array_header_2_0(stream)
    return shape, dtype


def _check_header(stream: IO[bytes], file_name: str, transpose: bool) -> None:
    shape, dtype = _read_header(stream)
    if transpose:
        shape = shape[::-1]
    if dtype.hasobject:
        raise InputError(f"“{file_name}” holds pickled objects, which are not safe to open.")
    types = [dtype[name] for name in dtype.names] if dtype.names else [dtype]
    if any(field.kind not in "biuf" for field in types):
        raise InputError(f"“{file_name}” holds values of type {dtype}, not real numbers.")
    if not 1 <= len(shape) <= (1 if dtype.names else 2) or 0 in shape:
        raise InputError(f"“{file_name}” holds an array of shape {shape}, not rows and columns.")
    check_shape(shape[0], math.prod(shape[1:]) * len(types))


def is_npz(start: bytes) -> bool:
    length = int.from_bytes(start[26:28], "little")
    first_member = start[_FIRST_NAME : _FIRST_NAME + length]
    return start.startswith(b"PK\x03\x04") and first_member.endswith(b".npy")


def npz_variables(stream: IO[bytes], file_name: str) -> list[Variable]:
    variables = []
    with blaming(file_name, "npz"):
        archive = ZipFile(stream)
        check_bytes(sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            if not member.endswith(".npy"):
                continue
            with archive.open(member) as content:
                shape, dtype = _read_header(content)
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
    with blaming(file_name, "npz"), archive.open(member) as content:
        return npy_format.read_array(content, allow_pickle=False)
