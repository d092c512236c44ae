"""Rows of cells as delimited text that loses no digits and that a spreadsheet will not run."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from lfd_gui.document.table import Column
from lfd_gui.model.data.cells import MISSING_TEXT
from lfd_gui.model.data.dates import FIRST_DAY, LAST_DAY
from lfd_gui.model.data.times import time_text
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks

_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?(e[-+]?\d+)?", re.ASCII)
_FORMULA = re.compile(r"\s*[-+=@]|[\t\r]")
# Any of these could be taken for a delimiter, or for the start of a comment.
_NEEDS_QUOTES = re.compile(r'[,;|"\t\r\n]|^(?:[#%]|//)')
_BLOCK_CELLS = 50_000


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """A table as CSV. None and NaN become empty cells."""
    return _line(header, delimiter) + "".join(_line(row, delimiter) for row in rows)


def csv_blocks(columns: Sequence[Column], delimiter: str = ",") -> Iterator[str]:
    """The same for whole columns, a few rows at a time, with dates in ISO form."""
    yield _line([column.name for column in columns], delimiter)
    for rows in chunks(len(columns[0].values), 1 + _BLOCK_CELLS // len(columns)):
        cells = [_cells(column, column.values[rows]) for column in columns]
        yield "\n".join(map(delimiter.join, zip(*cells, strict=True))) + "\n"


def _line(cells: Iterable[object], delimiter: str) -> str:
    return delimiter.join(map(_cell, cells)) + "\n"


def _cell(value: object) -> str:
    if isinstance(value, float | np.floating):
        return _number(float(value))
    if isinstance(value, int | np.integer):
        return str(value)
    return "" if value is None else _text(str(value))


def _number(value: float) -> str:
    return repr(value).removesuffix(".0") if value == value else ""


@lru_cache(maxsize=1024)
def _text(text: str) -> str:
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        text = f"'{text}"
    needs_quotes = _NEEDS_QUOTES.search(text) or (text and text in MISSING_TEXT)
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def _cells(column: Column, values: Array) -> list[str]:
    if column.kind == "text":
        return [_text(column.levels[int(code)]) if code == code else "" for code in values.tolist()]
    if column.kind == "date" and not ((values < FIRST_DAY) | (values > LAST_DAY)).any():
        return _dates(values)
    if column.kind == "time":
        return [time_text(hours) if hours == hours else "" for hours in values.tolist()]
    return list(map(_number, values.tolist()))


def _dates(days: Array) -> list[str]:
    whole, fraction = np.divmod(np.nan_to_num(days), 1)
    microseconds = np.rint(fraction * 86_400e6).astype(np.int64)
    moments = whole.astype(np.int64).astype("datetime64[D]") + microseconds.astype(
        "timedelta64[us]"
    )
    texts = np.datetime_as_string(moments).tolist()
    return [
        "" if missing else text.removesuffix(".000000").removesuffix("T00:00:00")
        for text, missing in zip(texts, np.isnan(days).tolist(), strict=True)
    ]
