"""What a column of written cells holds, and its values.

Training data decides from all of its cells. Later data is read as the `known` type says.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from lfd_gui.model.data.cells import MISSING_TEXT, kind_of, kind_of_shape, unescaped
from lfd_gui.model.data.column_type import HOLDS, ColumnType, Kind
from lfd_gui.model.data.levels import numbers_as_levels, respelled
from lfd_gui.model.data.notes import Note
from lfd_gui.model.data.spellings import levels_meant
from lfd_gui.model.data.written import Context, WrittenColumn
from lfd_gui.model.data.written_dates import read_dates
from lfd_gui.model.data.written_numbers import read_numbers
from lfd_gui.model.data.written_times import read_times
from lfd_gui.model.errors import InputError
from lfd_gui.model.support import progress
from lfd_gui.model.support.arrays import Array


def read_columns(
    columns: Sequence[WrittenColumn], context: Context, known: Mapping[str, ColumnType]
) -> Iterator[tuple[ColumnType, Array]]:
    """The columns of one table."""
    decimals = {name: each.format.decimal for name, each in known.items()}
    marks = {column.name: column.shown_mark() for column in columns}
    # A table that proves another decimal mark comes from elsewhere, and speaks for itself.
    new_marks = {mark for name, mark in marks.items() if mark and mark != decimals.get(name)}
    known = {
        name: replace(each, format=replace(each.format, decimal=None))
        if new_marks - {decimals[name]}
        else each
        for name, each in known.items()
    }
    for index, column in enumerate(columns):
        with progress.stage(index, len(columns)):
            found = read_column(column, context, known.get(column.name))
        yield found


def read_column(
    column: WrittenColumn, context: Context, known: ColumnType | None = None
) -> tuple[ColumnType, Array]:
    """The levels of text are each spelling that occurs: see `levels` for the next step."""
    if known:
        found, values = _read_as(known, column, context)
        if column.flaw and np.isnan(values).all():
            column.flaw += f" The column must hold {HOLDS[known.kind]}, as it did in the fit."
        return found, values
    counts = Counter({"number": sum(map(len, column.plain_parts()))})
    for shape, count in column.shapes.items():
        counts[kind_of_shape(shape)] += count
    filled = counts.total() - counts["missing"]
    kinds: tuple[Kind, ...] = ("number", "date", "time")
    kind: Kind = next((each for each in kinds if 2 * counts[each] >= filled), "text")
    found, values = _read_as(ColumnType(column.name, kind), column, context)
    if kind in ("date", "time") and 2 * np.count_nonzero(~np.isnan(values)) < counts[kind]:
        column.notes = []  # these are codes that only have the shape of dates or times
        column.flaw = None
        return _read_as(ColumnType(column.name, "text"), column, context)
    return found, values


def conformed(
    found: ColumnType, values: Array, known: ColumnType
) -> tuple[ColumnType, Array, list[Note]]:
    """The column with its levels spelled as `known` has them. Another kind is an InputError."""
    if known.kind == "text" and found.kind == "number":
        found, values = numbers_as_levels(found.name, values)
    if found.kind != known.kind and not np.isnan(values).all():
        raise InputError(
            f"Column “{known.name}” must hold {HOLDS[known.kind]}, as it did in the fit, "
            f"but holds {HOLDS[found.kind]}."
        )
    if known.kind != "text":
        return known, values, []
    spellings = levels_meant(found.levels, known.levels, known.format.verbatim)
    return respelled(replace(known, levels=found.levels), values, spellings)


def _read_as(
    known: ColumnType, column: WrittenColumn, context: Context
) -> tuple[ColumnType, Array]:
    found = replace(known, name=column.name)
    if known.kind == "text":
        levels, codes = _read_text(column, known.levels)
        return replace(found, levels=levels), codes
    read = {"date": read_dates, "time": read_times, "number": read_numbers}[known.kind]
    written_as, values = read(column, context, known.format)
    return replace(found, format=written_as), values


def _read_text(column: WrittenColumn, known: tuple[str, ...]) -> tuple[tuple[str, ...], Array]:
    parts = [
        (part, unicodedata.normalize("NFC", part.joined).split("\n")) for part in column.all_cells()
    ]
    written = dict.fromkeys(chain.from_iterable(cells for _, cells in parts))
    missing = MISSING_TEXT - set(known)
    if not known and _are_two_letter_codes(written.keys() - missing):
        missing -= {"NA"}
    levels: dict[str, int] = {}
    codes = {
        cell: np.nan if cell in missing else levels.setdefault(unescaped(cell), len(levels))
        for cell in written
    }
    if word := next((cell for cell in written if kind_of(cell) not in ("missing", "number")), None):
        part, cells = next((part, cells) for part, cells in parts if word in cells)
        column.reject(part, cells.index(word), "is text, not a number")
    values = [np.fromiter(map(codes.__getitem__, cells), np.float64) for _, cells in parts]
    return tuple(levels), np.concatenate(values)


def _are_two_letter_codes(cells: set[str]) -> bool:
    return bool(cells) and all(
        len(cell) == 2 and cell.isalpha() and cell.isupper() for cell in cells
    )
