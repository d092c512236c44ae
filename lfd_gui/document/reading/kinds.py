"""Columns that are of another kind than they seem: numbers kept as codes, and dates as 20240131."""

from contextlib import suppress

import numpy as np

from lfd_gui.document.data.table import Column
from lfd_gui.model.data.column_type import HOLDS, Kind
from lfd_gui.model.data.dates import parse_date
from lfd_gui.model.data.levels import looked_up, numbers_as_levels
from lfd_gui.model.data.notes import quoted
from lfd_gui.model.data.numbers import parse_number
from lfd_gui.model.errors import MAX_MAGNITUDE, InputError


def other_kind(column: Column) -> Kind | None:
    """What a column could also be, apart from a category."""
    kind: Kind = "number" if column.kind == "text" else "date"
    with suppress(InputError):
        if not np.isnan(as_kind(column, kind).values).all():
            return kind
    return None


def as_kind(column: Column, kind: Kind) -> Column:
    """As numbers or as dates, if each of its values spells one."""
    if column.kind == kind:
        return column
    found, codes = column.type, column.values
    if column.kind != "text":
        found, codes = numbers_as_levels(column.name, column.values)
    values = []
    for level in found.levels:
        value = parse_date(level, "ymd") if kind == "date" else parse_number(level, ".")
        if value is None or abs(value) > MAX_MAGNITUDE:
            raise InputError(
                f"Column “{column.name}” cannot be {HOLDS[kind]}: it has {quoted(level)}."
            )
        values.append(value)
    return Column(column.name, looked_up(codes, values), kind)
