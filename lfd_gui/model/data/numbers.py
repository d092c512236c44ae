"""Numbers as people write them: 1,234.5, 1.234,5, 1 234, (12), $3, 4% (0.04), 1D-3."""

import math
import re
from decimal import Decimal
from functools import lru_cache

import numpy as np

from lfd_gui.model.data.column_type import DecimalMark, Percent
from lfd_gui.model.support.arrays import Array

_TYPOGRAPHIC = str.maketrans("−–－＋．，％’\u00a0\u202f\u2009", "---+.,%'   ")
_CURRENCY = re.compile(r"^([-+(]?) ?(?:[A-Z]{0,2}\$|[€£¥₹]) ?| ?[$€£¥₹%](?=\)?$)")


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    grouped = rf"(?!0)\d{{1,3}}(?:[{group} ']\d{{3}})+"
    lakhs = r"|(?!0)\d\d?(?:,\d\d)+,\d{3}" if group == "," else ""
    fraction = r"\.\d*" if decimal == "." else r",\d+"
    digits = rf"(?:\d+|{grouped}{lakhs})(?:{fraction})?|[{decimal}]\d+"
    return re.compile(rf"[-+]?(?:{digits})(?:[eEdD][-+]?\d+)?")


_NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_FOR_FLOAT = {
    ".": str.maketrans("dD", "ee", ", '"),
    ",": str.maketrans("dD,", "ee.", ". '"),
}
_INFINITY = re.compile(r"[-+]?(?:inf|infinity|∞)", re.IGNORECASE)


def parse_number(cell: str, decimal: DecimalMark) -> float | None:
    """The value of a cell, or None if it is no number with that decimal mark."""
    cell = cell.translate(_TYPOGRAPHIC)
    is_percentage = "%" in cell
    cell = _CURRENCY.sub(r"\1", cell)
    if cell.startswith("(") and cell.endswith(")"):
        cell = "-" + cell[1:-1]
    elif cell.endswith("-"):
        cell = "-" + cell[:-1]
    if _NUMBER[decimal].fullmatch(cell):
        digits, _, exponent = cell.translate(_FOR_FLOAT[decimal]).lower().partition("e")
        if is_percentage:  # moving the point rounds once, where dividing would round twice
            digits = f"{Decimal(digits + 'e-2'):f}"
        return float(f"{digits}e{exponent or 0}")
    return math.inf if _INFINITY.fullmatch(cell) else None


@lru_cache(maxsize=4096)
def marks_that_fit(shape: str) -> str:
    """The decimal marks with which a cell of this shape is a number: "", ".", "," or ".,"."""
    marks: tuple[DecimalMark, ...] = (".", ",")
    return "".join(mark for mark in marks if parse_number(shape, mark) is not None)


def percent_for(values: Array) -> Percent:
    """Whether numbers with no percent signs are mostly fractions, by a sample of them."""
    sizes = np.abs(values[:: 1 + len(values) // 1000])
    return "fractions" if (sizes <= 1).sum() > (sizes > 1).sum() else "absent"
