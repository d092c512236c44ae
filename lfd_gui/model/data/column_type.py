"""What a column is, apart from its values."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["number", "date", "time", "text"]
DecimalMark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]
# The training data had percent signs; or fractions, which they could stand for; or 5 for 5%.
Percent = Literal["signs", "fractions", "points"]

HOLDS: dict[Kind, str] = {"number": "numbers", "date": "dates", "time": "times", "text": "text"}
UNITS: dict[Kind, str] = {"date": "days since 1970-01-01", "time": "hours"}


@dataclass(frozen=True)
class Format:
    """How the training data wrote a column. None is what it did not show."""

    decimal: DecimalMark | None = None
    percent: Percent | None = None
    order: DateOrder | None = None
    first_year: int | None = None  # of the hundred that a year of two digits can mean
    verbatim: bool = False  # whether each spelling is a level of its own


@dataclass(frozen=True)
class ColumnType:
    """A column's values are numbers, counts of its kind's `UNITS`, or indices into `levels`."""

    name: str
    kind: Kind = "number"
    levels: tuple[str, ...] = ()
    format: Format = Format()
