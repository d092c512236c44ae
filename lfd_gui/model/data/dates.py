"""Dates, with or without a time of day, as days since 1970-01-01 in UTC.

Exported scripts carry a copy of this file.
"""

import re
from datetime import date, datetime
from functools import lru_cache
from typing import Literal

from lfd_gui.model.data.times import parse_time

DateOrder = Literal["dmy", "mdy", "ymd"]
ORDERS: dict[DateOrder, str] = {
    "dmy": "day, month, year",
    "mdy": "month, day, year",
    "ymd": "year, month, day",
}
FIRST_DAY, LAST_DAY = -719_162, 2_932_896  # of the years 1 and 9999
POSIX_FIRST_YEAR = 1969
_EPOCH = date(1970, 1, 1).toordinal()
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
DATE = re.compile(
    rf"""(?P<day>
        \d{{4}}(?P<a>[-/.])\d\d?(?P=a)\d\d? | \d\d?(?P<b>[-/.])\d\d?(?P=b)(?:\d\d){{1,2}}
        | \d{{4}}[-/]\d\d | \d\d?/\d{{4}} | \d{{4}}[- ]?Q\d
        | (?:{_DAY}[- /]?{_MONTH} | {_MONTH}[- ]{_DAY}),?[- /]?(?:\d\d){{1,2}}
        | {_MONTH}[- ]\d{{4}}
    )(?:(?:T|,?\ +)(?P<time>\d\d?:\d\d[\d:.,]*(?:\s?[ap]m)?)
        \ ?(?:Z|UTC|GMT|(?P<offset>[-+][\d:]+))?)?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def parse_date(cell: str, order: DateOrder, first_year: int = POSIX_FIRST_YEAR) -> float | None:
    """A year of two digits is among the hundred that begin with `first_year`."""
    if len(cell) == 8 and cell.isdecimal():  # 20240131, in a column that is known to hold dates
        cell = f"{cell[:4]}-{cell[4:6]}-{cell[6:]}"
    if (match := DATE.fullmatch(cell)) is None:
        return None
    try:
        day = _calendar_date(match["day"], order, first_year).toordinal() - _EPOCH
        return day + (_time_of_day(match["time"], match["offset"]) if match["time"] else 0.0)
    except ValueError:
        return None


def full_year(short: int, first_year: int) -> int:
    return first_year + (short - first_year) % 100


@lru_cache(maxsize=65536)
def _calendar_date(text: str, order: DateOrder, first_year: int) -> date:
    fields = re.findall(r"\d+", text)
    if name := re.search(_MONTH, text, re.IGNORECASE):
        month = 1 + _MONTHS.index(name[0][:3].lower())
        return date(_year(fields[-1], first_year), month, int(fields[0]) if len(fields) == 2 else 1)
    if "Q" in text.upper():
        return date(int(fields[0]), 3 * int(fields[1]) - 2, 1)
    if len(fields) == 2:
        month_digits, year_digits = sorted(fields, key=len)
        return date(int(year_digits), int(month_digits), 1)
    named = dict(zip("ymd" if len(fields[0]) == 4 else order, fields, strict=True))
    return date(_year(named["y"], first_year), int(named["m"]), int(named["d"]))


def _year(digits: str, first_year: int) -> int:
    if len(digits) == 1:
        raise ValueError(digits)
    return int(digits) if len(digits) == 4 else full_year(int(digits), first_year)


@lru_cache(maxsize=86400)
def _time_of_day(clock: str, offset: str | None) -> float:
    """In days, from midnight in UTC."""
    hours = parse_time(clock)
    if hours is None or hours >= 24:
        raise ValueError(clock)
    zone = re.sub(r"\b(?=\d\b)", "0", offset or "Z")  # +6 as +06
    return hours / 24 + datetime.fromisoformat(f"1970-01-01 00:00{zone}").timestamp() / 86400
