"""The last step for a table of any format: its declared kinds, and one spelling a level."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from lfd_gui.document.table import Column, Table
from lfd_gui.files.reading.options import ReadOptions
from lfd_gui.files.reading.result import Reading
from lfd_gui.model.data.column_type import HOLDS, ColumnType, Kind
from lfd_gui.model.data.frames import Vector, read_vector
from lfd_gui.model.data.levels import VERBATIM, looked_up, merge_spellings, numbers_as_levels
from lfd_gui.model.data.notes import Note, quoted
from lfd_gui.model.errors import InputError

_NAMED_AS_DATES = re.compile(r"(?<![a-z])(?:date|day|datum|fecha)(?![a-z])|日期", re.IGNORECASE)
_SAMPLE = 1000  # rows
_SERIAL_ZERO = np.datetime64("1899-12-30")  # from which spreadsheets count days


def settled(reading: Reading, options: ReadOptions) -> Reading:
    if options.known:
        return reading  # its levels are spelled as the training data's are, once it is matched
    declared = reading.spelled(options.categories)
    kinds = dict(options.kinds)
    columns = []
    remarks = list(reading.remarks)
    flaws = dict(reading.flaws)
    for column in reading.table.columns:
        if column.name in declared:
            column = _as_category(column, flaws.get(column.name))
            flaws[column.name] = f"Column “{column.name}” is a category, not numbers."
        elif (kind := kinds.get(column.name, column.kind)) != column.kind:
            if column.kind == "text":
                flaws.pop(column.name, None)  # which said that it was text
            column = _as_kind(column, kind)
        elif column.kind == "text":
            found, codes, notes = merge_spellings(column.type, column.values)
            column = Column.of(found, codes)
            remarks += notes
        elif _may_be_serials(column):
            serial = int(np.nanmin(column.values))
            clause = f"{serial} was read as a number, though a spreadsheet may mean "
            day = _SERIAL_ZERO + np.timedelta64(serial, "D")
            remedy = f"{day}; if so, give the cells a date format and save again"
            remarks.append(Note.on(column.name, clause + remedy))
        columns.append(column)
    return replace(reading, table=Table(tuple(columns)), remarks=tuple(remarks), flaws=flaws)


def _may_be_serials(column: Column) -> bool:
    """Whether it opens with a spreadsheet's days of 2000 to 2035; if so named, 1954 to 2064."""
    first = column.values[:_SAMPLE]
    filled = first[~np.isnan(first)]
    if column.kind != "number" or not len(filled):
        return False
    if _NAMED_AS_DATES.search(column.name):
        return bool(filled.min() > 20_000 and filled.max() < 60_000)
    is_round = (filled % 10 == 0).all()  # as prices are
    are_recent = filled.min() > 36_525 and filled.max() < 49_675
    return bool(len(filled) > 4 and are_recent and not is_round)


def _as_category(column: Column, flaw: str | None) -> Column:
    """Written cells have been read as text by now, but arrays hold their codes as numbers."""
    if column.kind == "text":
        return replace(column, format=VERBATIM)
    if flaw or column.kind != "number":
        raise InputError(flaw or f"Column “{column.name}” is stored as dates, not as a category.")
    return Column.of(*numbers_as_levels(column.name, column.values))


def other_kind(column: Column) -> Kind | None:
    """What a column could also be, apart from a category."""
    kind: Kind = "number" if column.kind == "text" else "date"
    with suppress(InputError):
        if not np.isnan(_as_kind(column, kind).values).all():
            return kind
    return None


def _as_kind(column: Column, kind: Kind) -> Column:
    """As numbers or as dates, if each of its values spells one."""
    found, codes = column.type, column.values
    if column.kind != "text":
        found, codes = numbers_as_levels(column.name, column.values)
    levels = Vector(column.name, np.array(found.levels, object))
    found, values, notes, _ = read_vector(levels, ColumnType(column.name, kind))
    refusal = f"Column “{column.name}” cannot be {HOLDS[kind]}"
    if len(others := levels.cells[np.isnan(values)]):
        raise InputError(f"{refusal}: it has {quoted(others[0])}.")
    if any(note.ambiguous for note in notes):
        raise InputError(f"{refusal}: its text can be read in two ways.")
    return Column.of(found, looked_up(codes, values.tolist()))
