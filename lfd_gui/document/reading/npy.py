"""NumPy's own files: a vector, a matrix, or records with named fields."""

import math
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from lfd_gui.document.data.table import Column, Table
from lfd_gui.document.reading.options import check_shape
from lfd_gui.document.reading.result import Reading
from lfd_gui.model.data.frames import stored_column
from lfd_gui.model.errors import MAX_MAGNITUDE, InputError
from lfd_gui.model.support import progress


def read_npy(stream: IO[bytes], file_name: str, transpose: bool) -> Reading:
    try:
        _check_header(stream, file_name, transpose)
        stream.seek(0)
        array = npy_format.read_array(stream, allow_pickle=False)
    except InputError:
        raise
    except (ValueError, SyntaxError, TokenError) as error:
        raise InputError(f"“{file_name}” is a damaged or incomplete npy file.") from error
    fields: dict[str, NDArray[Any]]
    if array.dtype.names:
        fields = {name: array[name] for name in array.dtype.names}
    else:
        matrix = array.T if transpose else array
        fields = {f"c{i}": values for i, values in enumerate(matrix.reshape(len(matrix), -1).T, 1)}
    table, flaws = typed_columns(fields)
    return Reading(table, has_header=bool(array.dtype.names), flaws=flaws)


def read_header(stream: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    """The shape and the type of the array that follows."""
    if npy_format.read_magic(stream) == (1, 0):
        shape, _, dtype = npy_format.read_array_header_1_0(stream)
    else:
        shape, _, dtype = npy_format.read_array_header_2_0(stream)
    return shape, dtype


def typed_columns(fields: dict[str, NDArray[Any]]) -> tuple[Table, dict[str, str]]:
    """A table of vectors of numbers, dates or strings, and the flaws of its columns."""
    columns: list[Column] = []
    flaws = {}
    for name, field in fields.items():
        progress.report(len(columns) / len(fields))
        if field.dtype.kind in "UST":
            columns.append(_text_column(name, field))
            flaws[name] = f"Column “{name}” holds text, not numbers."
            continue
        with np.errstate(all="ignore"):
            stored = stored_column(name, field.astype(float) if field.dtype.kind == "b" else field)
        assert stored is not None
        found, values = stored
        unusable = np.abs(values) > MAX_MAGNITUDE
        if unusable.any():
            row = int(unusable.argmax())
            flaws[name] = (
                f"Row {row + 1}, column “{name}”: “{field[row]}” is too large; "
                f"the limit is {MAX_MAGNITUDE:g}."
            )
            values[unusable] = np.nan
        columns.append(Column.of(found, values))
    return Table(tuple(columns)), flaws


def _text_column(name: str, cells: NDArray[Any]) -> Column:
    """An empty string is a missing value."""
    if cells.dtype.kind == "S":
        try:
            cells = np.strings.decode(cells)
        except UnicodeDecodeError:  # Latin-1 takes any bytes, and keeps different words apart
            cells = np.strings.decode(cells, "latin-1")
    filled = cells != ""
    values = np.full(len(cells), np.nan)
    levels, values[filled] = np.unique(cells[filled], return_inverse=True)
    return Column(name, values, "text", tuple(levels.tolist()))


def _check_header(stream: IO[bytes], file_name: str, transpose: bool) -> None:
    shape, dtype = read_header(stream)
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
