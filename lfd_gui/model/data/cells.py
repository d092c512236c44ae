"""What a single cell is: missing, a number, a date or text.

A cell's *shape* is the cell with each digit replaced by 9. A million numbers have a few dozen
shapes, so questions about a whole column are asked of its shapes.
"""

import re
from functools import lru_cache
from typing import Literal

from lfd_gui.model.data.dates import looks_like_date
from lfd_gui.model.data.numbers import marks_that_fit

CellKind = Literal["missing", "number", "date", "text"]

_NINES = str.maketrans("012345678", "999999999")
MISTYPED_NUMBER = re.compile(r"[-+.,\d]*\d[-+.,\d]*\D{0,2}[-+.,\d]*")


def _spellings(words: str) -> frozenset[str]:
    cases = (str, str.lower, str.upper, str.title)
    return frozenset(case(word) for word in words.split() for case in cases)


MISSING_TEXT = {""} | _spellings(
    r"NA N/A NaN -NaN NaT <NA> null \N ? #N/A #NA #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! "
    "#SPILL! #CALC! #NV #WERT! #ZAHL! #BEZUG! #VALEUR! #N/D #¡DIV/0! #¡VALOR!"
)
# Among words, these could be the names of classes.
MISSING = MISSING_TEXT | _spellings("- -- --- – — . .. ... … none missing n.a. n.d. n/d")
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
    return "date" if looks_like_date(shape) else "text"


def is_value(cell: str) -> bool:
    return kind_of(cell) in ("number", "date")


def passes_for_data(name: str) -> bool:
    """Whether a column's name could be taken for one of its cells."""
    return kind_of(name) != "text" or bool(MISTYPED_NUMBER.fullmatch(name))


def unescaped(text: str) -> str:
    """Text without the apostrophe that exports put before a formula, or a name such as 2015."""
    bare = text.removeprefix("'")
    if bare not in (text, "") and (
        bare.lstrip().startswith(tuple("-+=@")) or passes_for_data(bare)
    ):
        return bare
    return text
