"""The variables of a MATLAB file, up to version 7, through SciPy."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, cast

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


def is_matlab(start: bytes) -> bool:
    return bool(_SIGNATURE.match(start))


def matlab_variables(stream: IO[bytes], file_name: str) -> list[Variable]:
    from scipy.io import whosmat

    if stream.read(10) == b"MATLAB 7.3":
        raise Unusable(
            f"“{file_name}” is a MATLAB 7.3 file, which is HDF5 and which lfd-gui does not read; "
            "in MATLAB, save it with the option -v7."
        )
    stream.seek(0)
    with _blaming(file_name):
        headers = whosmat(cast(Any, stream))
    return [
        Variable(name, tuple(map(int, shape)), partial(_load, stream, name, file_name), _bar(kind))
        for name, shape, kind in headers
        if not name.startswith("__")
    ]


def _bar(kind: str) -> str | None:
    """What keeps a variable of this MATLAB class out of a table."""
    return None if _NUMERIC.fullmatch(kind) else _OBSTACLES.get(kind, "an object")


def _load(stream: IO[bytes], name: str, file_name: str) -> NDArray[Any]:
    from scipy.io import loadmat
    from scipy.sparse import csc_array, issparse

    progress.report(0)
    with _blaming(file_name):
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
