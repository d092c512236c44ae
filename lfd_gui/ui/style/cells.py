"""A table's cells as text that loses nothing, and back."""

from datetime import datetime, timedelta
from math import isnan, nan

from lfd_gui.document.table import Column
from lfd_gui.model.data.dates import parse_date
from lfd_gui.model.data.notes import quoted
from lfd_gui.model.data.times import parse_time, time_text
from lfd_gui.model.errors import InputError
from lfd_gui.ui.style.notation import parse_number


def cell_text(column: Column, value: float) -> str:
    if isnan(value):
        return ""
    if column.kind == "text":
        return column.levels[int(value)]
    if column.kind == "date" and -719_000 < value < 2_932_000:
        moment = datetime(1970, 1, 1) + timedelta(milliseconds=round(value * 86_400_000))
        return moment.isoformat(" ").removesuffix(" 00:00:00")
    if column.kind == "time":
        return time_text(value)
    return repr(float(value)).removesuffix(".0")


def cell_value(column: Column, text: str) -> float:
    """What the user typed. Nothing means a missing value."""
    if text in column.levels:
        return column.levels.index(text)
    if not (text := text.strip()):
        return nan
    if column.kind == "text":
        alike = [level for level in column.levels if level.casefold() == text.casefold()]
        if len(alike) == 1:
            return column.levels.index(alike[0])
        known = ", ".join(column.levels[:10])
        if len(column.levels) > 10:
            known += ", …"
        raise InputError(f"{quoted(text)} is not a class of “{column.name}”, which has {known}.")
    if column.kind == "date":
        # Only a date that starts with its year has one reading.
        if text[:4].isdigit() and (days := parse_date(text, "ymd")) is not None:
            return days
        raise InputError(f"{quoted(text)} is not a date such as 2024-01-31 or 2024-01-31 14:30.")
    minutes_first = column.format.two_fields == "minutes"
    if column.kind == "time" and (hours := parse_time(text, minutes_first)) is not None:
        return hours
    try:
        return parse_number(text)
    except ValueError:
        raise InputError(f"{quoted(text)} is not a number such as 0.25, 1234 or 1e-3.") from None
