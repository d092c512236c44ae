"""A column's cells as they were written, and what is found in reading them."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.cells import MISSING, kind_of_shape, shapes_of
from lfd_gui.model.data.column_type import DecimalMark
from lfd_gui.model.data.dates import DateOrder
from lfd_gui.model.data.notes import Note, quoted
from lfd_gui.model.data.numbers import marks_that_fit
from lfd_gui.model.support import progress
from lfd_gui.model.support.arrays import Array, Indices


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
    """What the user, and the table as a whole, say about its columns.

    `decimal` and `order` are the user's. `shown_mark` is the decimal mark that some column proves.
    `delimiter` is None where the cells were stored as values, and not as text.
    """

    decimal: DecimalMark | None = None
    order: DateOrder | None = None
    shown_mark: DecimalMark | None = None
    delimiter: str | None = None
    missing_code: float | None = None

    @property
    def usual_mark(self) -> DecimalMark:
        return self.shown_mark or ("," if self.delimiter == ";" else ".")


class WrittenColumn:
    """Gathers the parts of a column. Reading them sets `notes`, and `flaw` for a bad cell.

    `place` is what messages count in, such as "Line".
    """

    def __init__(self, place: str, name: str = "") -> None:
        self.name = name
        self.parts: list[Part] = []
        self.shapes: Counter[str] = Counter()
        self.notes: list[Note] = []
        self.flaw: str | None = None
        self._place = place

    def add_cells(self, cells: Cells) -> None:
        self.parts.append(cells)
        for shape, count in Counter(shapes_of(cells.joined)).items():
            self.shapes[shape if kind_of_shape(shape) != "text" else "text"] += count

    def without(self, rows: Indices) -> "WrittenColumn":
        """The column less these rows, and not yet read."""
        column = WrittenColumn(self._place, self.name)
        for part in self.parts:
            length = len(part.lines if isinstance(part, Cells) else part)
            kept = np.setdiff1d(np.arange(length), rows)
            rows = rows - length
            if not isinstance(part, Cells):
                column.parts.append(part[kept])
            elif len(kept):
                cells = np.array(part.split(), object)[kept]
                column.add_cells(Cells("\n".join(cells), part.lines[kept]))
        return column

    def is_blank(self) -> bool:
        return set(self.shapes) <= {""} and not self.plain_parts()

    def shown_mark(self) -> DecimalMark | None:
        """The decimal mark that most cells need in order to be numbers, if any needs one."""
        votes: Counter[str] = Counter()
        for shape, count in self.shapes.items():
            votes[marks_that_fit(shape)] += count
        if votes[","] > votes["."]:
            return ","
        return "." if votes["."] else None

    def plain_parts(self) -> list[Array]:
        return [part for part in self.parts if not isinstance(part, Cells)]

    def each_part(self) -> Iterator[Part]:
        for index, part in enumerate(self.parts):
            progress.report(index / len(self.parts))
            yield part

    def all_cells(self) -> Iterator[Cells]:
        """Every part, which must all be as they were written."""
        for part in self.each_part():
            if not isinstance(part, Cells):
                raise TextNeeded
            yield part

    def first(self, shapes: Container[str]) -> tuple[Cells, int]:
        """Where the first cell with one of these shapes is."""
        return next(
            (part, index)
            for part in self.parts
            if isinstance(part, Cells)
            for index, shape in enumerate(shapes_of(part.joined))
            if shape in shapes
        )

    def parsed(self, parse: Callable[[str], float | None], why_not: Callable[[str], str]) -> Array:
        """The value of each cell. One that has none, and is not missing, is a flaw."""
        converted = []
        for part in self.all_cells():
            cells = part.split()
            values = {cell: parse(cell) for cell in dict.fromkeys(cells)}
            for cell, value in values.items():
                if value is None and cell not in MISSING and self.flaw is None:
                    self.reject(part, cells.index(cell), why_not(cell))
            converted.append(np.array([values[cell] for cell in cells], dtype=np.float64))
        return np.concatenate(converted)

    def note(self, clause: str, ambiguous: bool = False) -> None:
        self.notes.append(Note.on(self.name, clause, ambiguous))

    def reject(self, part: Cells, index: int, reason: str) -> None:
        if self.flaw is None:
            place = f"{self._place} {part.lines[index]}, column “{self.name}”"
            self.flaw = f"{place}: {quoted(part.split()[index])} {reason}."
