"""Weka's ARFF files, whose header declares what each column holds.

SciPy's reader refuses string attributes, the default form of dates and letters beyond ASCII.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple, TextIO

import numpy as np
from numpy.typing import NDArray

from lfd_gui.document.table import Column, Table
from lfd_gui.files.reading.foreign import Unusable
from lfd_gui.files.reading.grid import distinct_names
from lfd_gui.files.reading.options import check_shape
from lfd_gui.files.reading.result import Reading
from lfd_gui.files.reading.rows import Row
from lfd_gui.files.reading.variables import typed_columns
from lfd_gui.model.data.cells import kind_of
from lfd_gui.model.data.dates import full_year
from lfd_gui.model.data.levels import VERBATIM
from lfd_gui.model.data.names import tidy_name
from lfd_gui.model.data.notes import quoted
from lfd_gui.model.data.written_dates import first_year_for
from lfd_gui.model.support import progress

_OPENING = re.compile(r"(?:\s|%.*)*+@relation\s", re.IGNORECASE)
# Quoted text, a comment, a brace or a bare word. Commas and spaces only separate.
_WORD = re.compile(r"""(['"])((?:\\.|(?!\1).)*+)\1|(%.*)|[{}]|[^\s,{}%]+""")
_NUMERIC = ("numeric", "real", "integer")
_TWO_CLASSES = ({"0", "1"}, {"-1", "1"}, {"-1", "+1"})
# Java's letters for the parts of a date, and Python's. The longer come first.
_DATE_PARTS = {
    "yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "M": "%m", "d": "%d", "EEEE": "%A",
    "E": "%a", "H": "%H", "h": "%I", "m": "%M", "s": "%S", "S": "%f", "a": "%p", "Z": "%z",
    "X": "%z", "z": "%Z",
}  # fmt: skip
_DATE_PART = re.compile("'(.*?)'|" + "|".join(f"{letters}+" for letters in _DATE_PARTS))


class _Attribute(NamedTuple):
    """`kind` is "numeric", "string", "date", with any `pattern`, or "nominal", with `levels`."""

    name: str
    kind: str
    levels: frozenset[str] = frozenset()
    pattern: str = ""

    def value(self, cell: str) -> object:
        """What a cell stands for, or a ValueError."""
        if cell == "?":
            return None
        if self.kind == "numeric":
            return float(cell)
        if self.kind == "date":
            return _moment(cell, self.pattern)
        if self.kind == "nominal" and cell not in self.levels:
            raise ValueError(cell)
        return cell

    def applied_to(self, column: Column) -> Column:
        """Codes that are numbers are a declared category, as with the option for that."""
        are_codes = self.kind == "nominal" and all(
            kind_of(code) == "number" for code in self.levels
        )
        return replace(column, format=VERBATIM) if are_codes else column

    def array(self, values: list[Any]) -> NDArray[Any]:
        if "%y" in self.pattern:
            values = _in_their_century(values)
        return np.array(values, {"numeric": "float", "date": "M8[ms]"}.get(self.kind, "object"))


def is_arff(head: str) -> bool:
    return bool(_OPENING.match(head.lstrip("\ufeff")))


def read_arff(stream: TextIO, line_count: int, file_name: str) -> Reading:
    rows = _rows(stream, line_count)
    attributes: list[_Attribute] = []
    for row in rows:
        keyword = row.cells[0].lower()
        if keyword == "@data":
            check_shape(line_count - row.line, len(attributes))
            break
        if keyword != "@relation":
            attributes.append(_attribute(row, file_name))
    # The last attribute is the class. As 0 and 1 or as ±1, it also serves a curve.
    if attributes and attributes[-1].levels in _TWO_CLASSES:
        attributes[-1] = attributes[-1]._replace(kind="numeric")
    columns: list[list[Any]] = [[] for _ in attributes]
    for row in rows:
        for column, value in zip(columns, _values(row, attributes, file_name), strict=True):
            column.append(value)
    if not any(columns):
        raise Unusable("There are no rows of data.")
    names = distinct_names([tidy_name(attribute.name) for attribute in attributes])
    arrays = map(_Attribute.array, attributes, columns)
    table, flaws = typed_columns(dict(zip(names, arrays, strict=True)))
    declared = map(_Attribute.applied_to, attributes, table.columns)
    return Reading(Table(tuple(declared)), has_header=True, flaws=flaws)


def _rows(stream: TextIO, line_count: int) -> Iterator[Row]:
    for number, line in enumerate(stream, 1):
        if number % 1000 == 0:
            progress.report(min(1, number / line_count))
        text = line.lstrip("\ufeff").strip()
        words = [
            re.sub(r"\\(.)", r"\1", match[2]) if match[1] else match[0]
            for match in _WORD.finditer(text)
            if not match[3]
        ]
        if words:
            yield Row(number, words, text)


def _attribute(row: Row, file_name: str) -> _Attribute:
    if len(row.cells) > 2 and row.cells[0].lower() == "@attribute":
        _, name, kind, *rest = row.cells
        kind = kind.lower()
        if kind == "{" and rest[-1:] == ["}"]:
            return _Attribute(name, "nominal", frozenset(rest[:-1]))
        if kind.startswith(_NUMERIC):  # a range may follow
            return _Attribute(name, "numeric")
        if kind in ("string", "date"):
            return _Attribute(name, kind, pattern=_DATE_PART.sub(_python_part, " ".join(rest)))
        if kind == "relational":
            raise Unusable(f"“{file_name}” has a relational attribute, which is not a column.")
    raise _fault(row, "cannot be read", file_name)


def _values(row: Row, attributes: list[_Attribute], file_name: str) -> list[object]:
    if row.text.startswith("{"):
        raise Unusable("This is sparse ARFF, which lfd-gui does not read; save it as CSV.")
    if len(row.cells) != len(attributes):
        raise Unusable(
            f"Line {row.line} has {len(row.cells)} values where there are "
            f"{len(attributes)} attributes: {quoted(row.text)}."
        )
    try:
        return list(map(_Attribute.value, attributes, row.cells))
    except (ValueError, OverflowError, re.error) as error:
        raise _fault(row, "does not fit the attributes", file_name) from error


def _fault(row: Row, what: str, file_name: str) -> Unusable:
    return Unusable(f"Line {row.line} of the ARFF file “{file_name}” {what}: {quoted(row.text)}.")


def _python_part(match: re.Match[str]) -> str:
    if match[1] is not None:
        return match[1]
    return next(part for letters, part in _DATE_PARTS.items() if match[0].startswith(letters))


def _moment(cell: str, pattern: str) -> datetime:
    """In UTC. With no pattern, a date is in ISO 8601."""
    moment = datetime.strptime(cell, pattern) if pattern else datetime.fromisoformat(cell)
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _in_their_century(moments: list[datetime | None]) -> list[datetime | None]:
    """Python takes 55 for 2055. Years of two digits go where they do in any other table."""
    first = first_year_for({moment.year % 100 for moment in moments if moment})
    return [each and each.replace(year=full_year(each.year % 100, first)) for each in moments]
