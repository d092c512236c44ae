"""A column of written times: whether 4:10 is hours and minutes there, or minutes and seconds."""

import re
from statistics import median

from lfd_gui.model.data.column_type import Format, TwoFields
from lfd_gui.model.data.notes import quoted
from lfd_gui.model.data.times import TWO_FIELDS, parse_time
from lfd_gui.model.data.written import Context, WrittenColumn
from lfd_gui.model.support.arrays import Array

_CLOCK = re.compile(r".*[ap]\.?m\.?", re.IGNORECASE)
_LAP = re.compile(r"-?\d+:\d\d[.,]\d+")
_THREE_FIELDS = re.compile(r"-?\d+:\d\d:\d\d(?:[.,]\d+)?")
_MEANINGS = {"hours": "hours and minutes", "minutes": "minutes and seconds"}


def read_times(column: WrittenColumn, context: Context, known: Format) -> tuple[Format, Array]:
    two_fields = known.two_fields
    if two_fields is None or two_fields == "absent":
        two_fields = _two_fields(column, is_new=two_fields == "absent")
    values = column.parsed(
        lambda cell: parse_time(cell, two_fields == "minutes"),
        lambda _: "is not a time such as 9:30 or 1:02:03",
    )
    return Format(two_fields=two_fields), values


def _two_fields(column: WrittenColumn, is_new: bool) -> TwoFields:
    """`is_new` says that the training data had no such cells."""
    cells = {cell for part in column.all_cells() for cell in part.split()}
    if any(map(_CLOCK.fullmatch, cells)):
        return "hours"
    if any(map(_LAP.fullmatch, cells)):
        return "minutes"
    if not (pairs := sorted(filter(TWO_FIELDS.fullmatch, cells))):
        return "absent"
    triples = [parse_time(cell) or 0 for cell in filter(_THREE_FIELDS.fullmatch, cells)]
    longest = max(int(cell.partition(":")[0]) for cell in pairs)
    # Races around an hour: 56:50 is no time of day, and as minutes it is nearer to 1:02:03.
    is_race = triples and min(triples) >= 1 and max(24, 60**0.5 * median(triples)) <= longest < 60
    found: TwoFields = "minutes" if is_race else "hours"
    if triples or is_new:
        remedy = "write all three fields if that is wrong"
        column.note(f"{quoted(pairs[0])} was read as {_MEANINGS[found]}; {remedy}")
    return found
