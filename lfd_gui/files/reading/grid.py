"""The body of a table, gathered a block at a time and turned into a Reading."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from lfd_gui.document.table import Column, Table
from lfd_gui.files.reading.layout import Layout, find_layout
from lfd_gui.files.reading.options import ReadOptions, check_shape
from lfd_gui.files.reading.result import Reading
from lfd_gui.files.reading.rows import SAMPLE_ROWS, SPACES, WIDE_GAPS, Row
from lfd_gui.files.reading.summaries import find_summaries
from lfd_gui.model.data.cells import MISSING, unescaped
from lfd_gui.model.data.column_type import DecimalMark
from lfd_gui.model.data.deciding import read_columns
from lfd_gui.model.data.names import tidy_name
from lfd_gui.model.data.notes import Note, quoted
from lfd_gui.model.data.written import Cells, Context, WrittenColumn
from lfd_gui.model.errors import MAX_MAGNITUDE, InputError
from lfd_gui.model.support import progress
from lfd_gui.model.support.arrays import Array, Indices

_ROW_NAMES = re.compile(r"row[._ ]?names?|unnamed: 0(?:\.\d+)?", re.IGNORECASE)
_COUNTERS = re.compile(r"id|idx|index|row|no\.?|obs", re.IGNORECASE)
_NO_NAME = ("", "#", "...1")
_BLOCK_CELLS = 10_000


@dataclass
class _Tally:
    first: Row
    count: int = 0


class Grid:
    """The cells of a table, gathered as its rows are read.

    `delimiter` is None for a workbook. Unless `keep_text`, plain numbers are stored as such.
    """

    def __init__(self, layout: Layout, delimiter: str | None, place: str, keep_text: bool) -> None:
        self.layout = layout
        self.keeps_text = keep_text
        self._delimiter = delimiter
        self._place = place  # what messages count in
        self._columns = [WrittenColumn(self._place) for _ in range(layout.width)]
        self._length = 0
        self._next_line = 1
        self._empty_rows: list[int] = []
        self._tallies: dict[str, _Tally] = {}
        for row in layout.above:
            self._tally("Skipped {} above the data", row)

    def reach(self, line: int, waiting: int = 0) -> None:
        """Go on to a line. Those passed over were empty, and came after `waiting` more rows."""
        self._empty_rows += [self._length + waiting] * (line - self._next_line)
        self._next_line = line

    def add_numbers(self, numbers: Array) -> None:
        """Add rows of plain numbers, of shape (rows, width)."""
        self._grow(len(numbers))
        self._next_line += len(numbers)
        for column, values in zip(self._columns, numbers.T, strict=True):
            column.parts.append(values.copy())

    def add_columns(self, columns: Sequence[Sequence[str]], lines: Indices) -> None:
        # The first block is always kept as written, since it shows how numbers are written.
        is_first = not self._length
        keep_text = self.keeps_text or is_first
        self._grow(len(lines))
        self._next_line = max(self._next_line, int(lines[-1]) + 1)
        for column, cells in zip(self._columns, columns, strict=True):
            joined = "\n".join(cells)
            numbers = None if keep_text or "_" in joined else _plain_numbers(cells)
            if numbers is None:
                column.add_cells(Cells(joined, lines))
            else:
                column.parts.append(numbers)
        if is_first and self._shown_mark() == ",":  # a later 1.200 is no plain number
            self.keeps_text = True

    def add_rows(self, rows: Sequence[Row], is_last: bool) -> None:
        rows = [row.within(self.layout.width) for row in rows]
        end = len(rows)
        while is_last and end and self.layout.is_footer(rows[end - 1]):
            end -= 1
        body: list[Row] = []
        for row in rows[:end]:
            if row.line < self.layout.first_line:
                self._next_line = row.line + 1
                continue
            self.reach(row.line, len(body))
            self._next_line += 1
            if row.is_comment:
                self._tally("Skipped {} of comment", row)
            elif row.cells == self.layout.header:
                self._tally("Skipped {} repeating the header", row)
            elif self.layout.is_summary(row):
                self._tally("Skipped {} summing up others", row)
            else:
                if row.ends_in_comment:
                    self._tally("Skipped the comment that ends {}", row)
                body.append(row if len(row.cells) == self.layout.width else self._fitted(row))
        for row in rows[end:]:
            self._tally("Skipped {} below the data", row)
            self._next_line = row.line + 1
        if body:
            columns = list(zip(*(row.cells for row in body), strict=True))
            self.add_columns(columns, np.array([row.line for row in body]))

    def finish(self, options: ReadOptions) -> Reading:
        if not self._length:
            raise InputError("There are no rows of data.")
        reading = self._reading(options)
        rows, notes = find_summaries(reading)
        if len(rows):  # their labels and decimals must have no say in what the columns are
            self._columns = [column.without(rows) for column in self._columns]
            self._empty_rows = [row - int(np.searchsorted(rows, row)) for row in self._empty_rows]
            reading = self._reading(options)
        return replace(reading, remarks=(*reading.remarks, *notes))

    def _reading(self, options: ReadOptions) -> Reading:
        readers, written = self._without_margins()
        names = distinct_names(written)
        for reader, name in zip(readers, names, strict=True):
            reader.name = name
        has_header = self.layout.header is not None
        known = options.types_of(names, has_header, self.layout.header_is_comment)
        context = Context(
            options.decimal,
            options.dates,
            self._shown_mark(),
            self._delimiter,
            self.layout.missing_code,
        )
        columns = [Column.of(*found) for found in read_columns(readers, context, known)]
        row_names = [
            column.name
            for index, column in enumerate(columns)
            if _ROW_NAMES.fullmatch(written[index])
            or (has_header and index == 0 and written[0] in _NO_NAME and _is_index(column))
            or (index == 0 and len(columns) > 2 and _numbers_the_rows(column))
        ]
        notes = [*self.layout.notes, *self._tallied_notes()]
        return Reading(
            Table(tuple(columns)),
            has_header,
            remarks=(*notes, *(note for reader in readers for note in reader.notes)),
            flaws={reader.name: reader.flaw for reader in readers if reader.flaw},
            row_names=tuple(row_names),
            header_is_comment=self.layout.header_is_comment,
            empty_rows=tuple(self._empty_rows),
        )

    def _grow(self, rows: int) -> None:
        self._length += rows
        check_shape(self._length, self.layout.width)

    def _fitted(self, row: Row) -> Row:
        width = self.layout.width
        count = len(row.cells)
        # Between spaces, nothing shows which cell is the absent one.
        if any(row.cells[width:]) or self._delimiter in (SPACES, WIDE_GAPS):
            cells = "cell" if count == 1 else "cells"
            raise InputError(
                f"{self._place} {row.line} has {count} {cells} "
                f"where the table has {width}: {quoted(row.text)}."
            )
        if count < width:
            self._tally("Took the last cells as missing in {} with too few", row)
        return row._replace(cells=(row.cells + [""] * width)[:width])

    def _tally(self, what: str, row: Row) -> None:
        self._tallies.setdefault(what, _Tally(row)).count += 1

    def _tallied_notes(self) -> list[Note]:
        place = self._place.lower()
        notes = []
        for what, tally in self._tallies.items():
            amount, at = (
                (f"{tally.count:,} {place}s", "from") if tally.count > 1 else (f"1 {place}", "at")
            )
            first = tally.first
            notes.append(
                Note(f"{what.format(amount)}, {at} {place} {first.line}: {quoted(first.text)}.")
            )
        return notes

    def _without_margins(self) -> tuple[list[WrittenColumn], list[str]]:
        """The columns and their names, less those at the edges with neither name nor cells."""
        header = self.layout.header or [""] * self.layout.width
        names = [tidy_name(unescaped(name)) for name in header]
        used = [i for i, column in enumerate(self._columns) if names[i] or not column.is_blank()]
        kept = slice(used[0], used[-1] + 1)
        return self._columns[kept], names[kept]

    def _shown_mark(self) -> DecimalMark | None:
        marks = {column.shown_mark() for column in self._columns}
        if self._delimiter is None:  # stored numbers have points, whatever their owner writes
            marks.discard(".")
        return "," if "," in marks else "." if "." in marks else None


def read_rows(
    rows: Iterator[Row],
    shape: tuple[int, int],
    options: ReadOptions,
    delimiter: str | None = None,
    place: str = "Row",
) -> Reading:
    """The table in rows that are already cells, of about this shape."""
    height, width = shape
    size = max(SAMPLE_ROWS, _BLOCK_CELLS // width)
    with progress.stage(0, 2):
        block = list(islice(rows, size))
        grid = Grid(find_layout(block, options, None), delimiter, place, keep_text=True)
        while len(following := list(islice(rows, size))) == size:
            progress.report(min(1, block[-1].line / height))
            grid.add_rows(block, is_last=False)
            block = following
        grid.add_rows(block + following, is_last=True)
    with progress.stage(1, 2):
        return grid.finish(options)


def _plain_numbers(cells: Sequence[str]) -> Array | None:
    try:
        values = np.array(["nan" if cell in MISSING else cell for cell in cells], dtype=np.float64)
    except ValueError:
        return None
    return None if (np.abs(values) > MAX_MAGNITUDE).any() or np.isnan(values).all() else values


def distinct_names(written: list[str]) -> list[str]:
    """Unnamed columns become c1, c2, …, and a repeated name gets _2, _3, …."""
    reserved = set(written)
    names: dict[str, None] = {}
    repeats: dict[str, int] = {}
    for position, given in enumerate(written, 1):
        name = stem = given or f"c{position}"
        while name in names or (name != given and name in reserved):
            repeats[stem] = repeats.get(stem, 1) + 1
            name = f"{stem}_{repeats[stem]}"
        names[name] = None
    return list(names)


def _numbers_the_rows(column: Column) -> bool:
    is_named_so = column.kind == "number" and _COUNTERS.fullmatch(column.name)
    return bool(is_named_so and (np.diff(column.values) == 1).all())


def _is_index(column: Column) -> bool:
    return column.kind in ("number", "text") and bool(
        (column.values == np.floor(column.values)).all()
    )
