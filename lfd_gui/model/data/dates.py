"""Dates, with or without a time of day, as days since 1970-01-01 in UTC."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache

from lfd_gui.model.data.column_type import DateOrder

ORDERS: dict[DateOrder, str] = {
    "dmy": "day, month, year",
    "mdy": "month, day, year",
    "ymd": "year, month, day",
}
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


def parse_date(cell: str, order: DateOrder) -> float | None:
    match = _DATE.fullmatch(cell)
    if match is None or (day := _day(match["day"], order)) is None:
        return None
    time = _time_of_day(match["time"]) if match["time"] else 0.0
    return None if time is None else day + time


def days_among(cells: Iterable[str]) -> set[str]:
    """The distinct dates among the cells, less their times, whose order is open to doubt."""
    matches = (_DATE.fullmatch(cell) for cell in cells if not cell[:4].isdigit())
    return {match["day"] for match in matches if match and match["b"]}


def orders_that_fit(days: set[str]) -> list[DateOrder]:
    """The orders that make real dates of the most of these."""
    fits = {order: sum(_day(day, order) is not None for day in days) for order in ORDERS}
    return [order for order in ORDERS if fits[order] == max(fits.values())]


@lru_cache(maxsize=65536)
def _day(text: str, order: DateOrder) -> int | None:
    try:
        return _calendar_date(text, order).toordinal() - _EPOCH
    except ValueError:
        return None


def _calendar_date(text: str, order: DateOrder) -> date:
    fields = re.findall(r"\d+", text)
    if month_name := re.search(_MONTH, text, re.IGNORECASE):
        from dateutil.parser import parserinfo

        month = parserinfo().month(month_name[0].rstrip(".")) or 0
        return date(_year(fields[-1]), month, int(fields[0]) if len(fields) == 2 else 1)
    if "Q" in text.upper():
        return date(int(fields[0]), 3 * int(fields[1]) - 2, 1)
    if len(fields) == 2:
        month_digits, year_digits = sorted(fields, key=len)
        return date(int(year_digits), int(month_digits), 1)
    named = dict(zip("ymd" if len(fields[0]) == 4 else order, fields, strict=True))
    return date(_year(named["y"]), int(named["m"]), int(named["d"]))


def _year(digits: str) -> int:
    """Two digits mean 1969 to 2068, as in POSIX."""
    if len(digits) == 1:
        raise ValueError(digits)
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 69 else 1900)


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
