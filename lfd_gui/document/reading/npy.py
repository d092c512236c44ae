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
from lfd_gui.model.errors import MAX_MAGNITUDE, InputError
from lfd_gui.model.support import progress


def read_npy(stream: IO[bytes], file_name: str) -> Reading:
    try:
        _check_header(stream, file_name)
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
        fields = {f"c{i}": values for i, values in enumerate(array.reshape(len(array), -1).T, 1)}

    columns: list[Column] = []
    flaws = {}
    for name, field in fields.items():
        progress.report(len(columns) / len(fields))
        with np.errstate(all="ignore"):
            values = np.array(field, dtype=np.float64)
        unusable = np.abs(values) > MAX_MAGNITUDE
        if unusable.any():
            row = int(unusable.argmax())
            flaws[name] = (
                f"Row {row + 1}, column “{name}”: “{field[row]}” is too large; "
                f"the limit is {MAX_MAGNITUDE:g}."
            )
            values[unusable] = np.nan
        columns.append(Column(name, values))
    return Reading(Table(tuple(columns)), has_header=bool(array.dtype.names), flaws=flaws)


def _check_header(stream: IO[bytes], file_name: str) -> None:
    if npy_format.read_magic(stream) == (1, 0):
        shape, _, dtype = npy_format.read_array_header_1_0(stream)
    else:
        shape, _, dtype = npy_format.read_array_header_2_0(stream)
    if dtype.hasobject:
        raise InputError(f"“{file_name}” holds pickled objects, which are not safe to open.")
    types = [dtype[name] for name in dtype.names] if dtype.names else [dtype]
    if any(field.kind not in "biuf" for field in types):
        raise InputError(f"“{file_name}” holds values of type {dtype}, not real numbers.")
    if not 1 <= len(shape) <= (1 if dtype.names else 2) or 0 in shape:
        raise InputError(f"“{file_name}” holds an array of shape {shape}, not rows and columns.")
    check_shape(shape[0], math.prod(shape[1:]) * len(types))
