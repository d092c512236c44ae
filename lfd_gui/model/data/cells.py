"""What a single cell is: missing, a number, a date, a time or text.

A cell's *shape* is the cell with each digit replaced by 9. A million numbers have a few dozen
shapes, so questions about a whole column are asked of its shapes.
"""

import re
from datetime import timedelta
from decimal import Decimal
from functools import lru_cache
from typing import Literal

import numpy as np

from lfd_gui.model.data.dates import DATE
from lfd_gui.model.data.numbers import marks_that_fit
from lfd_gui.model.data.times import looks_like_time, time_text

CellKind = Literal["missing", "number", "date", "time", "text"]

_NINES = str.maketrans("012345678", "999999999")
MISTYPED_NUMBER = re.compile(r"[-+.,\d]*\d[-+.,\d]*\D{0,2}[-+.,\d]*")


def _spellings(words: str) -> frozenset[str]:
    cases = (str, str.lower, str.upper, str.title)
    return frozenset(case(word) for word in words.split() for case in cases)


_SPREADSHEET_ERRORS = (
    "#N/A #NA #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! "
    "#NV #WERT! #ZAHL! #BEZUG! #VALEUR! #N/D #¡DIV/0! #¡VALOR!"
)
_MARKS = rf"NA N/A n/a NaN nan NaT <NA> null NULL \N ? {_SPREADSHEET_ERRORS}"
# Among words, only the usual spellings count: Na is sodium, and Nan a name.
MISSING_TEXT = frozenset(["", *_MARKS.split()])
# In quotes, such a mark is a word among words. This invisible sign before it stands for the quotes.
_WAS_QUOTED = "\u2060"
_QUOTED_MARK = re.compile('(?<!")"({})"(?!")'.format("|".join(map(re.escape, _MARKS.split()))))
MISSING = (
    MISSING_TEXT
    | _spellings(f"{_MARKS} -NaN - -- --- – — . .. ... … none missing n.a. n.d. n/d")
    | {_WAS_QUOTED + mark for mark in _MARKS.split()}
)
_MISSING_SHAPES = {marker.translate(_NINES) for marker in MISSING}


def shapes_of(joined: str) -> list[str]:
    """The shapes of cells that are joined by line breaks."""
    joined = "\n" + joined
    for mark in ".,":  # 0,123 cannot hold a thousands mark, so give it the shape of 9999,999
        if mark in joined:
            for start in ("\n0", "\n-0"):
                joined = joined.replace(start + mark, start + "000" + mark)
    return joined[1:].translate(_NINES).split("\n")


def kind_of(cell: str) -> CellKind:
    return kind_of_shape(cell.translate(_NINES))


@lru_cache(maxsize=4096)
def kind_of_shape(shape: str) -> CellKind:
    if shape in _MISSING_SHAPES:
        return "missing"
    if marks_that_fit(shape):
        return "number"
    if DATE.fullmatch(shape):
        return "date"
    return "time" if looks_like_time(shape) else "text"


def is_value(cell: str) -> bool:
    return kind_of(cell) not in ("missing", "text")


def passes_for_data(name: str) -> bool:
    """Whether a column's name could be taken for one of its cells."""
    return kind_of(name) != "text" or bool(MISTYPED_NUMBER.fullmatch(name))


def unescaped(text: str) -> str:
    """Text without the apostrophe that exports put before a formula, or a name such as 2015."""
    text = text.removeprefix(_WAS_QUOTED)
    bare = text.removeprefix("'")
    if bare not in (text, "") and (
        bare.lstrip().startswith(tuple("-+=@")) or passes_for_data(bare)
    ):
        return bare
    return text


def with_quoted_marks(text: str) -> str:
    """Delimited text in which a quoted "NA" can be told from NA after the quotes are gone."""
    return _QUOTED_MARK.sub(rf'"{_WAS_QUOTED}\1"', text) if '"' in text else text


def as_written(text: str) -> str:
    """A program's string as a cell. It counts as quoted."""
    cell = " ".join(text.split())
    return _WAS_QUOTED + cell if cell and cell in MISSING_TEXT else cell


def as_cell(value: object) -> str:
    """A stored value as a cell that has just one reading."""
    if isinstance(value, np.timedelta64):
        value = value.astype("timedelta64[us]").item()
    if isinstance(value, timedelta):
        return time_text(value / timedelta(hours=1))
    if not isinstance(value, float | Decimal):
        return "" if value is None else " ".join(str(value).split())
    text = repr(float(value)).removesuffix(".0")
    # A stored 1.234 is certain; a fourth decimal keeps its point from passing for a thousands mark.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
