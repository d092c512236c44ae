"""Tables that have one variable to a row."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest

from lfd_gui.files.reading.grid import read_rows
from lfd_gui.files.reading.options import ReadOptions, check_shape
from lfd_gui.files.reading.result import Reading
from lfd_gui.files.reading.rows import Row
from lfd_gui.model.data.cells import is_value
from lfd_gui.model.data.notes import Note, quoted
from lfd_gui.model.errors import InputError
from lfd_gui.model.support import progress

_WIDE = 4  # columns for each row, from which a table seems to lie on its side
_FEWEST_WIDE = 8  # columns


def with_hint(reading: Reading, options: ReadOptions) -> Reading:
    """Suggest transposing a table that is far wider than it is tall."""
    rows, columns = len(reading.table), len(reading.table.columns)
    if options.transpose or columns < max(_FEWEST_WIDE, _WIDE * rows):
        return reading
    hint = (
        f"The table is far wider than tall ({rows:,} × {columns:,}); "
        "if each row is a variable, use the option to transpose."
    )
    return replace(reading, hint=hint)


def read_transposed(rows: Iterable[Row], delimiter: str | None, options: ReadOptions) -> Reading:
    """Turn the rows into columns, and read those by the usual rules."""
    variables, notes = _variables(rows, "Line" if delimiter else "Row")
    length = max(len(row.cells) for row in variables)
    across = zip_longest(*(row.cells for row in variables), fillvalue="")
    turned = (
        Row(number, list(cells), " ".join(cells))
        for number, cells in enumerate(across, 1)
        if any(cells)
    )
    reading = read_rows(turned, (length, len(variables)), options, delimiter, "Position")
    return replace(reading, remarks=(*notes, *reading.remarks))


def _variables(rows: Iterable[Row], place: str) -> tuple[list[Row], list[Note]]:
    """The rows that are variables, and a note on the comments and titles among them."""
    found: list[Row] = []
    for row in rows:
        progress.report(0)
        found.append(row)
        check_shape(len(row.cells), len(found))
    length = max((len(row.cells) for row in found if not row.is_comment), default=0)
    kept = [row for row in found if not _is_prose(row, length)]
    if not kept:
        raise InputError("There are no rows of data.")
    longest = max(kept, key=lambda row: len(row.cells))
    for row in kept:
        if any(longest.cells[len(row.cells) :]):
            raise InputError(
                f"{place} {row.line} has {len(row.cells):,} cells and {place.lower()} "
                f"{longest.line} has {length:,}; to be transposed, rows must be of one length."
            )
    skipped = [row for row in found if _is_prose(row, length)]
    if not skipped:
        return kept, []
    return kept, [Note(f"Skipped what is not a variable, such as {quoted(skipped[0].text)}.")]


def _is_prose(row: Row, length: int) -> bool:
    filled = [cell for cell in row.cells if cell]
    is_short = 2 * len(filled) < length
    return row.is_comment or (is_short and 2 * sum(map(is_value, filled)) < len(filled))
