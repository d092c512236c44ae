"""What each column holds, decided from all of its cells, and its values."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lfd_gui.document.data.table import Column
from lfd_gui.document.reading.options import ReadOptions
from lfd_gui.model.data import dates
from lfd_gui.model.data.cells import (
    MISSING,
    MISSING_TEXT,
    kind_of,
    kind_of_shape,
    shapes_of,
    unescaped,
)
from lfd_gui.model.data.column_type import DateOrder, DecimalMark
from lfd_gui.model.data.notes import Note, quoted
from lfd_gui.model.data.numbers import marks_that_fit, parse_number
from lfd_gui.model.errors import MAX_MAGNITUDE
from lfd_gui.model.support import progress
from lfd_gui.model.support.arrays import Array, Indices

_UNADORNED = re.compile(r"[-+]?[9.,]+(?:[eE][-+]?9+)?")
_MARK_NAMES = {".": "a point", ",": "a comma"}


class Cells(NamedTuple):
    """A stretch of a column as it was written. One string is far smaller than a list of them."""

    joined: str
    lines: Indices

    def split(self) -> list[str]:
        return self.joined.split("\n")


Part = Array | Cells  # an Array is a stretch that was all plain numbers


class TextNeeded(Exception):
    """Stretches taken for plain numbers belong to a column that is something else."""


@dataclass(frozen=True)
class Context:
    """What the file as a whole says about its columns. `place` is "Line" or "Row"."""

    options: ReadOptions
    usual_mark: DecimalMark
    missing_code: float | None
    place: str


class ColumnReader:
    """Gathers the parts of a column; `read` then converts them and sets `notes` and `flaw`."""

    def __init__(self) -> None:
        self.name = ""
        self.parts: list[Part] = []
        self.shapes: Counter[str] = Counter()
        self.notes: list[Note] = []
        self.flaw: str | None = None

    def add_cells(self, cells: Cells) -> None:
        self.parts.append(cells)
        for shape, count in Counter(shapes_of(cells.joined)).items():
            self.shapes[shape if kind_of_shape(shape) != "text" else "text"] += count

    def is_blank(self) -> bool:
        return set(self.shapes) <= {""} and not self._plain_count()

    def votes(self, mark: DecimalMark) -> int:
        """How many cells are numbers with this decimal mark and not with the other."""
        return sum(count for shape, count in self.shapes.items() if marks_that_fit(shape) == mark)

    def read(self, context: Context) -> Column:
        if self.name in context.options.categories:
            return self._read_text(context)
        kinds = Counter({"number": self._plain_count()})
        for shape, count in self.shapes.items():
            kinds[kind_of_shape(shape)] += count
        if kinds["number"] >= kinds["text"] + kinds["date"]:
            return self._read_numbers(context)
        if self._plain_count():
            raise TextNeeded
        if kinds["date"] >= kinds["text"] + kinds["number"]:
            column = self._read_dates(context)
            if 2 * np.count_nonzero(~np.isnan(column.values)) >= kinds["date"]:
                return column
            self.notes = []  # these are codes that only have the shape of dates
            self.flaw = None
        return self._read_text(context)

    def _plain_count(self) -> int:
        return sum(len(part) for part in self.parts if not isinstance(part, Cells))

    def _each_part(self) -> Iterator[Part]:
        for index, part in enumerate(self.parts):
            progress.report(index / len(self.parts))
            yield part

    def _written(self) -> Iterator[Cells]:
        return (part for part in self._each_part() if isinstance(part, Cells))

    def _note(self, text: str, ambiguous: bool = False) -> None:
        self.notes.append(Note(f"In column “{self.name}”, {text}.", self.name, ambiguous))

    def _reject(self, part: Cells, index: int, reason: str, context: Context) -> None:
        if self.flaw is None:
            place = f"{context.place} {part.lines[index]}, column “{self.name}”"
            self.flaw = f"{place}: {quoted(part.split()[index])} {reason}."

    def _example(self, shapes: Sequence[str]) -> str:
        return next(
            cell
            for part in self._written()
            for cell, shape in zip(part.split(), shapes_of(part.joined), strict=True)
            if shape in shapes
        )

    def _read_numbers(self, context: Context) -> Column:
        mark = self._decimal_mark(context)
        if mark == "," and self._plain_count():
            raise TextNeeded
        unadorned = {
            s for s in self.shapes if _UNADORNED.fullmatch(s) and mark in marks_that_fit(s)
        }
        values = np.concatenate(
            [
                self._convert(part, mark, unadorned, context) if isinstance(part, Cells) else part
                for part in self._each_part()
            ]
        )
        if any("%" in shape for shape in self.shapes):
            self._note("percent signs were dropped, so 5% is 5")
        if any("(" in shape for shape in self.shapes):
            self._note("numbers in brackets were read as negative")
        if context.missing_code is not None and (coded := values == context.missing_code).any():
            values[coded] = np.nan
            self._note(f"{context.missing_code:g} was read as missing, as the file declares")
        return Column(self.name, values)

    def _decimal_mark(self, context: Context) -> DecimalMark:
        points, commas = self.votes("."), self.votes(",")
        either = [shape for shape in self.shapes if marks_that_fit(shape) == ".,"]
        lone = {mark: [shape for shape in either if mark in shape] for mark in ".,"}
        mark: DecimalMark
        if points or commas:
            mark = "," if commas > points else "."
            # 1,234 among 1.5 and 2.5 may be a slip of the finger, unless 1,234.5 is there too.
            is_grouped = any("." in shape and "," in shape for shape in self.shapes)
            thousands = lone["." if mark == "," else ","]
            if thousands and not is_grouped:
                self._note(self._as_read(thousands, mark))
            return mark
        if context.options.decimal and (lone["."] or lone[","]):
            return context.options.decimal
        mark = context.usual_mark if lone[","] and not lone["."] else "."
        if doubtful := lone[","] or (lone["."] if context.usual_mark == "," else []):
            other: DecimalMark = "," if mark == "." else "."
            value = parse_number(self._example(doubtful), other)
            remedy = f"set the decimal mark to {_MARK_NAMES[other]} if it means {value:.15g}"
            self._note(f"{self._as_read(doubtful, mark)}; {remedy}", ambiguous=True)
        return mark

    def _as_read(self, shapes: Sequence[str], mark: DecimalMark) -> str:
        example = self._example(shapes)
        return f"{quoted(example)} was read as {parse_number(example, mark):.15g}"

    def _convert(
        self, part: Cells, mark: DecimalMark, unadorned: set[str], context: Context
    ) -> Array:
        """Most cells need only their marks replaced. The others are parsed one by one."""
        bare = part.joined.replace("," if mark == "." else ".", "").replace(",", ".").split("\n")
        if len(unadorned) < len(self.shapes):
            cells = part.split()
            for index, shape in enumerate(shapes_of(part.joined)):
                if shape not in unadorned:
                    cell = cells[index]
                    value = np.nan if cell in MISSING else parse_number(cell, mark)
                    bare[index] = "inf" if value is None else repr(value)  # rejected below
        values = np.array(bare, dtype=np.float64)
        unusable = np.abs(values) > MAX_MAGNITUDE
        if unusable.any():
            first = int(unusable.argmax())
            self._reject(part, first, _why_unusable(part.split()[first], mark), context)
            values[unusable] = np.nan
        return values

    def _read_dates(self, context: Context) -> Column:
        order = self._date_order(context)
        converted = []
        for part in self._written():
            cells = part.split()
            days = {cell: dates.parse_date(cell, order) for cell in dict.fromkeys(cells)}
            for cell, day in days.items():
                if day is None and cell not in MISSING and self.flaw is None:
                    self._reject(part, cells.index(cell), "is not a date", context)
            converted.append(np.array([days[cell] for cell in cells], dtype=np.float64))
        return Column(self.name, np.concatenate(converted), "date")

    def _date_order(self, context: Context) -> DateOrder:
        days: set[str] = set()
        for part in self._written():
            days |= dates.days_among(set(part.split()))
        orders = dates.orders_that_fit(days)
        if context.options.dates in orders:
            return context.options.dates
        is_american = context.usual_mark == "." and any("/" in day for day in days)
        order: DateOrder = "mdy" if is_american and "mdy" in orders else orders[0]
        for day in sorted(days):
            if len({dates.parse_date(day, other) for other in orders}) > 1:
                others = " or ".join(other for other in orders if other != order)
                remedy = f"set the order of dates to {others} if that is wrong"
                self._note(f"{quoted(day)} was read as {dates.ORDERS[order]}; {remedy}", True)
                break
        return order

    def _read_text(self, context: Context) -> Column:
        levels: dict[str, int] = {}
        converted = []
        for part in self._written():
            cells = unicodedata.normalize("NFC", part.joined).split("\n")
            codes = {
                cell: np.nan
                if cell in MISSING_TEXT
                else levels.setdefault(unescaped(cell), len(levels))
                for cell in dict.fromkeys(cells)
            }
            converted.append(np.array([codes[cell] for cell in cells], dtype=np.float64))
            for cell in codes if self.flaw is None else ():
                if kind_of(cell) in ("text", "date"):
                    self._reject(part, cells.index(cell), "is text, not a number", context)
                    break
        return Column(self.name, np.concatenate(converted), "text", tuple(levels))


def _why_unusable(cell: str, mark: DecimalMark) -> str:
    if parse_number(cell, mark) is not None:
        return f"is too large; the limit is {MAX_MAGNITUDE:g}"
    if kind_of(cell) == "number":
        return f"does not fit a column whose decimal mark is {_MARK_NAMES[mark]}"
    return "is not a number"
