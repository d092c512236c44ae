"""A column of written dates: the order of their fields, their century, and their values."""

import re
from collections.abc import Collection, Iterable
from datetime import UTC, datetime

import numpy as np

from lfd_gui.model.data.column_type import Format
from lfd_gui.model.data.dates import (
    DATE,
    ORDERS,
    POSIX_FIRST_YEAR,
    DateOrder,
    full_year,
    parse_date,
)
from lfd_gui.model.data.notes import quoted
from lfd_gui.model.data.written import Context, WrittenColumn
from lfd_gui.model.support.arrays import Array

_ONE_GENERATION = 30  # years


def read_dates(column: WrittenColumn, context: Context, known: Format) -> tuple[Format, Array]:
    days = {day for part in column.all_cells() for day in _days_among(set(part.split()))}
    order = _order(column, context, known.order, set(filter(_needs_order, days)))
    first_year = known.first_year or _first_year(column, days, order)

    def why_not(cell: str) -> str:
        fitting = [other for other in ORDERS if parse_date(cell, other) is not None]
        if not (known.order and fitting):
            return "is not a date"
        return (
            f"is not {ORDERS[known.order]}, as the training data’s dates were read; "
            f"set the order of dates to {fitting[0]} if it is right"
        )

    values = column.parsed(lambda cell: parse_date(cell, order or "ymd", first_year), why_not)
    return Format(order=order, first_year=century_around(values)), values


def _days_among(cells: Iterable[str]) -> set[str]:
    """The dates among the cells, less their times, that do not begin with a full year."""
    matches = (DATE.fullmatch(cell) for cell in cells if not cell[:4].isdigit())
    return {match["day"] for match in matches if match}


def _needs_order(day: str) -> bool:
    return bool((match := DATE.fullmatch(day)) and match["b"])


def _order(
    column: WrittenColumn, context: Context, known: DateOrder | None, days: set[str]
) -> DateOrder | None:
    if not days:
        return None
    fits = {order: sum(parse_date(day, order) is not None for day in days) for order in ORDERS}
    orders = [order for order in ORDERS if fits[order] == max(fits.values())]
    if context.order in orders:
        return context.order
    if known:
        return known
    is_american = context.usual_mark == "." and any("/" in day for day in days)
    order: DateOrder = "mdy" if is_american and "mdy" in orders else orders[0]
    for day in sorted(days):
        if len({parse_date(day, other) for other in orders}) > 1:
            others = " or ".join(other for other in orders if other != order)
            remedy = f"set the order of dates to {others} if that is wrong"
            column.note(f"{quoted(day)} was read as {ORDERS[order]}; {remedy}", True)
            break
    return order


def _first_year(column: WrittenColumn, days: set[str], order: DateOrder | None) -> int:
    years = (re.findall(r"\d+", d)[0 if order == "ymd" and _needs_order(d) else -1] for d in days)
    short = {int(year) for year in years if len(year) == 2}
    first = first_year_for(short)
    placed = sorted(full_year(year, first) for year in short)
    if placed and not POSIX_FIRST_YEAR <= placed[0] <= placed[-1] <= this_year():
        span = " to ".join(map(str, dict.fromkeys([placed[0], placed[-1]])))
        column.note(f"years of two digits were read as {span}; write all four if that is wrong")
    return first


def this_year() -> int:
    return datetime.now(UTC).year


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
