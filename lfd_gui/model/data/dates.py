"""Dates, with or without a time of day, as days since 1970-01-01 in UTC."""

import re
from collections.abc import Collection, Iterable
from datetime import UTC, date, datetime
from functools import lru_cache

import numpy as np

from lfd_gui.model.data.column_type import DateOrder
from lfd_gui.model.support.arrays import Array

ORDERS: dict[DateOrder, str] = {
    "dmy": "day, month, year",
    "mdy": "month, day, year",
    "ymd": "year, month, day",
}
FIRST_DAY, LAST_DAY = -719_162, 2_932_896  # of the years 1 and 9999
POSIX_FIRST_YEAR = 1969
_ONE_GENERATION = 30  # years
_EPOCH = date(1970, 1, 1).toordinal()
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_DATE = re.compile(
    rf"""(?P<day>
        \d{{4}}(?P<a>[-/.])\d\d?(?P=a)\d\d? | \d\d?(?P<b>[-/.])\d\d?(?P=b)(?:\d\d){{1,2}}
        | \d{{4}}[-/]\d\d | \d\d?/\d{{4}} | \d{{4}}[- ]?Q\d
        | (?:{_DAY}[- /]?{_MONTH} | {_MONTH}[- ]{_DAY}),?[- /]?(?:\d\d){{1,2}}
        | {_MONTH}[- ]\d{{4}}
    )(?:(?:T|,?\ +)(?P<time>\d\d?:\d\d[\d:.,]*\s?(?:[ap]m)?\ ?(?:Z|UTC|GMT|[-+][\d:]+)?))?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def looks_like_date(cell: str) -> bool:
    return _DATE.fullmatch(cell) is not None


def parse_date(cell: str, order: DateOrder, first_year: int = POSIX_FIRST_YEAR) -> float | None:
    """A year of two digits is among the hundred that begin with `first_year`."""
    if len(cell) == 8 and cell.isdecimal():  # 20240131, in a column that is known to hold dates
        cell = f"{cell[:4]}-{cell[4:6]}-{cell[6:]}"
    match = _DATE.fullmatch(cell)
    if match is None or (day := _day(match["day"], order, first_year)) is None:
        return None
    time = _time_of_day(match["time"]) if match["time"] else 0.0
    return None if time is None else day + time


def days_among(cells: Iterable[str]) -> set[str]:
    """The distinct dates among the cells, less their times, that do not begin with a full year."""
    matches = (_DATE.fullmatch(cell) for cell in cells if not cell[:4].isdigit())
    return {match["day"] for match in matches if match}


def needs_order(day: str) -> bool:
    return bool((match := _DATE.fullmatch(day)) and match["b"])


def short_years(days: Iterable[str], order: DateOrder) -> set[int]:
    """The years that these dates give in two digits."""
    years = (
        re.findall(r"\d+", day)[0 if order == "ymd" and needs_order(day) else -1] for day in days
    )
    return {int(year) for year in years if len(year) == 2}


def this_year() -> int:
    return datetime.now(UTC).year


def full_year(short: int, first_year: int) -> int:
    return first_year + (short - first_year) % 100


def first_year_for(short: Collection[int]) -> int:
    """Years lie in the past, unless they are a short run that begins there and goes on."""
    past = this_year() - 99
    for start in short:
        if all((year - start) % 100 < _ONE_GENERATION for year in short):
            return full_year(start, past)
    return past


def century_around(days: Array) -> int | None:
    """The first of the hundred years that have these dates in their middle."""
    if np.isnan(days).all():
        return None
    ends = np.floor([np.nanmin(days), np.nanmax(days)]).astype(np.int64).astype("datetime64[D]")
    low, high = ends.astype("datetime64[Y]").astype(np.int64).tolist()
    return int(np.clip(1970 + (low + high + 1) // 2 - 50, 1, 9900))


def orders_that_fit(days: set[str]) -> list[DateOrder]:
    """The orders that make real dates of the most of these."""
    fits = {order: sum(parse_date(day, order) is not None for day in days) for order in ORDERS}
    return [order for order in ORDERS if fits[order] == max(fits.values())]


@lru_cache(maxsize=65536)
def _day(text: str, order: DateOrder, first_year: int) -> int | None:
    try:
        return _calendar_date(text, order, first_year).toordinal() - _EPOCH
    except ValueError:
        return None


def _calendar_date(text: str, order: DateOrder, first_year: int) -> date:
    fields = re.findall(r"\d+", text)
    if month_name := re.search(_MONTH, text, re.IGNORECASE):
        from dateutil.parser import parserinfo

        month = parserinfo().month(month_name[0].rstrip(".")) or 0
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


@lru_cache(maxsize=4096)
def _time_of_day(text: str) -> float | None:
    stamp = f"1970-01-01 {text.upper()}"
    try:
        try:
            moment = datetime.fromisoformat(stamp)
        except ValueError:
            from dateutil.parser import parse

            moment = parse(stamp)
        offset = moment.utcoffset()
    except (ValueError, OverflowError):
        return None
    since_midnight = moment.replace(tzinfo=None) - datetime(1970, 1, 1)
    return (since_midnight - offset if offset else since_midnight).total_seconds() / 86400
