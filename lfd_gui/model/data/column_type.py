"""What a column is, apart from its values."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from lfd_gui.model.data.dates import DateOrder

Kind = Literal["number", "date", "time", "text"]
DecimalMark = Literal[".", ","]
# What the training data had: percent signs; fractions, which they could stand for; neither; or
# signs that were dropped, so that 5% is 5, as in files of versions 1 and 2.
Percent = Literal["signs", "fractions", "absent", "points"]
TwoFields = Literal["hours", "minutes", "absent"]  # what a time such as 4:10 begins with

HOLDS: dict[Kind, str] = {"number": "numbers", "date": "dates", "time": "times", "text": "text"}
UNITS: dict[Kind, str] = {"date": "days since 1970-01-01", "time": "hours"}


@dataclass(frozen=True)
class Format:
    """How the training data wrote a column. None is what it did not show."""

    decimal: DecimalMark | None = None
    percent: Percent | None = None
    order: DateOrder | None = None
    first_year: int | None = None  # of the hundred that a year of two digits can mean
    two_fields: TwoFields | None = None
    verbatim: bool = False  # whether each spelling is a level of its own


UNKNOWN_FORMAT = Format()


@dataclass(frozen=True)
class ColumnType:
    """A column's values are numbers, counts of its kind's `UNITS`, or indices into `levels`."""

    name: str
    kind: Kind = "number"
    levels: tuple[str, ...] = ()
    format: Format = UNKNOWN_FORMAT


def units_of(columns: Iterable[ColumnType]) -> list[str]:
    """A sentence for each kind among these whose values count something."""
    kinds = {column.kind for column in columns}
    return [f"{HOLDS[kind].title()} count {unit}." for kind, unit in UNITS.items() if kind in kinds]
