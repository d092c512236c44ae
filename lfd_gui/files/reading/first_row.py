"""Whether a first row of numbers names the columns or is data."""

from collections.abc import Sequence
from itertools import pairwise

from lfd_gui.files.reading.rows import Row
from lfd_gui.model.data.cells import MISTYPED_NUMBER, is_value, kind_of
from lfd_gui.model.data.notes import Note, quoted


def is_likely_names(row: Row, value_columns: Sequence[int]) -> bool:
    """Whether a first row that could be data is more likely a header."""
    cells = _picked(row, value_columns)
    words = [cell for cell in cells if kind_of(cell) == "text"]
    if words or not value_columns:
        return not value_columns or not all(map(MISTYPED_NUMBER.fullmatch, words))
    # Years after a word, or the 0, 1, … that pandas writes after an empty corner.
    counts = [int(cell) for cell in cells if cell.isdecimal() and len(cell) <= 4]
    corner = row.cells[0]
    if len(counts) < 2 or len(counts) < len(row.cells) - 1 or is_value(corner):
        return False
    if not corner and counts == list(range(len(counts))):
        return True
    return _are_years(counts)


def doubt_as_data(rows: Sequence[Row], value_columns: Sequence[int]) -> list[Note]:
    """A note, if a first row that was taken as data is unlike the rest, as a header would be."""
    first, *rest = rows
    if not rest:
        return []
    has_empty_corner = not first.cells[0] and all(row.cells[0] for row in rest)
    below = [_picked(row, value_columns) for row in rest]
    if not has_empty_corner and not _are_labels(_picked(first, value_columns), below):
        return []
    text = (
        f"The first row, {quoted(first.text)}, was taken as data; "
        "turn the header on if it names the columns."
    )
    return [Note(text, ambiguous=has_empty_corner)]


def _are_labels(cells: list[str], below: list[list[str]]) -> bool:
    """Whether these are rising whole numbers, such as years or wavelengths, over other figures."""
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) <= 9 for cell in cells):
        return False
    counts = list(map(int, cells))
    if counts != sorted(set(counts)):
        return False
    if len(counts) > 2 and counts == list(range(len(counts))):
        return True
    whole_below = [cell for row in below for cell in row if cell.isdecimal()]
    if _are_years(counts):
        return not any("1800" <= cell <= "2100" and len(cell) == 4 for cell in whole_below)
    return len(below) > 2 and not whole_below


def _are_years(counts: list[int]) -> bool:
    return all(1800 <= earlier < later <= 2100 for earlier, later in pairwise(counts))


def _picked(row: Row, columns: Sequence[int]) -> list[str]:
    return [row.cells[index] for index in columns if index < len(row.cells)]
