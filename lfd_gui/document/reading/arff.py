"""Weka's ARFF files, through SciPy."""

import io
import re
from contextlib import suppress
from typing import Any, TextIO
from urllib.parse import quote, unquote

import numpy as np
from numpy.typing import NDArray

from lfd_gui.document.reading.grid import distinct_names
from lfd_gui.document.reading.npy import typed_columns
from lfd_gui.document.reading.options import check_shape
from lfd_gui.document.reading.result import Note, Reading, quoted, tidy_name
from lfd_gui.document.reading.variables import Unusable
from lfd_gui.model.errors import InputError
from lfd_gui.model.support import progress

_OPENING = re.compile(r"(?:\s|%.*)*+@relation\s", re.IGNORECASE)
# Quoted text, a comment, or characters that SciPy cannot hold.
_AWKWARD = re.compile(r"""(['"])((?:\\.|(?!\1).)*+)\1|(%.*)|[^\0-\x7f]+|\^""")
_PADDING = re.compile(r"\s*([,\t])\s*|(?<=\{)\s+|\s+(?=\})")


def is_arff(head: str) -> bool:
    return bool(_OPENING.match(head.lstrip("\ufeff")))


def read_arff(stream: TextIO, line_count: int, file_name: str) -> Reading | None:
    """The table, or None if it has string attributes, which SciPy does not read."""
    from scipy.io.arff import ArffError, loadarff

    lines = _Lines(stream, line_count)
    try:
        records, meta = loadarff(lines)
    except NotImplementedError:
        return None
    except (ArffError, ValueError, IndexError, StopIteration) as error:
        if lines.refusal or isinstance(error, UnicodeError):
            raise lines.refusal or error from None
        part = "does not fit the attributes" if lines.in_data else "cannot be read"
        place = f"Line {lines.number} of the ARFF file “{file_name}”"
        raise Unusable(f"{place} {part}: {quoted(lines.text)}.") from error
    if not len(records):
        raise Unusable("There are no rows of data.")
    if "relational" in meta.types():
        raise Unusable(f"“{file_name}” has a relational attribute, which is not a column.")

    fields = {}
    notes = []
    names = distinct_names([tidy_name(_restored(name)) for name in meta.names()])
    for name, attribute, kind in zip(names, meta.names(), meta.types(), strict=True):
        fields[name] = _nominal(records[attribute]) if kind == "nominal" else records[attribute]
        if kind == "nominal" and fields[name].dtype.kind == "f":
            notes.append(Note(f"In column “{name}”, nominal values were read as numbers.", name))
    table, flaws = typed_columns(fields)
    return Reading(table, has_header=True, remarks=tuple(notes), flaws=flaws)


class _Lines(io.StringIO):
    """The lines as SciPy can take them: in ASCII, without quotes, comments or padding.

    It keeps count of them, so that an error can say where it lies and a limit is met early.
    """

    def __init__(self, stream: TextIO, line_count: int) -> None:
        super().__init__()
        self._stream = stream
        self._line_count = line_count
        self._width = 0
        self.number = 0
        self.text = ""
        self.in_data = False
        self.refusal: InputError | None = None

    def __next__(self) -> str:  # type: ignore[override]
        line = ""
        while not line:
            self.text = next(self._stream).strip().lstrip("\ufeff")
            self.number += 1
            line = _AWKWARD.sub(_escaped, self.text).strip()
        if self.number % 1000 == 0:
            progress.report(min(1, self.number / self._line_count))
        try:
            return self._row(line) if self.in_data else self._declaration(line)
        except InputError as refusal:  # SciPy would wrap it in an error of its own
            self.refusal = refusal
            raise

    def _declaration(self, line: str) -> str:
        self._width += line.lower().startswith("@attribute")
        self.in_data = line.lower().startswith("@data")
        check_shape(self._line_count - self.number if self.in_data else 1, self._width)
        return _PADDING.sub(r"\1", line)

    def _row(self, line: str) -> str:
        if line.startswith("{"):
            raise Unusable("This is sparse ARFF, which lfd-gui does not read; save it as CSV.")
        cells = line.replace(",", " ").split()
        if len(cells) != self._width:
            raise Unusable(
                f"Line {self.number} has {len(cells)} values where there are "
                f"{self._width} attributes: {quoted(self.text)}."
            )
        return ",".join(cells)


def _escaped(match: re.Match[str]) -> str:
    """Text as one ASCII word. The mark is ^, since % has a meaning in formats of dates."""
    if match[3]:
        return ""
    text = re.sub(r"\\(.)", r"\1", match[2]) if match[1] else match[0]
    return quote(text, safe=":/?").replace("%", "^")


def _restored(word: str) -> str:
    return unquote(word.replace("^", "%"))


def _nominal(cells: NDArray[Any]) -> NDArray[Any]:
    """The values as numbers if all of them are, as in {0, 1}, and otherwise as text."""
    levels, codes = np.unique(cells, return_inverse=True)
    words = ["" if level == b"?" else _restored(level.decode()) for level in levels]
    with suppress(ValueError):
        return np.array([float(word or "nan") for word in words])[codes]
    return np.array(words)[codes]
