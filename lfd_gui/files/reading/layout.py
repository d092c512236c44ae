"""Where the table lies among titles, headers, units, totals and footers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from lfd_gui.files.reading.first_row import doubt_as_data, is_likely_names
from lfd_gui.files.reading.options import ReadOptions, check_shape
from lfd_gui.files.reading.rows import (
    SAMPLE_ROWS,
    SPACES,
    WIDE_GAPS,
    Row,
    split_rows,
    usual_width,
)
from lfd_gui.files.reading.summaries.statistics import is_summary_label
from lfd_gui.model.data.cells import MISTYPED_NUMBER, is_value, kind_of
from lfd_gui.model.data.notes import Note, quoted
from lfd_gui.model.errors import InputError

_MISSING_CODE = re.compile(
    r"(?:missing|no.?data)[ _a-z]{0,20}[:=\s,;]+(-?\d+(?:[.,]\d+)?)[\s,;.]*$", re.IGNORECASE
)
_UNIT = re.compile(
    r"[(\[].*[)\]]|[kcmµμn]?(?:[mgslAVNWJK]|Hz|Pa|mol)[²³23]?(?:/\w+)?|°.?|[-%$€£]"
    r"|min|h|days?|years?|units?|USD|EUR|"
)
_FOOTNOTE = re.compile(r"(?:source|note)s?:.*", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """How a file's rows make a table.

    `header` has a name, perhaps empty, for each column. `value_columns` hold no text.
    """

    width: int
    value_columns: tuple[int, ...]
    first_line: int
    header: list[str] | None
    above: list[Row]
    notes: list[Note]
    missing_code: float | None
    header_is_comment: bool

    def is_summary(self, row: Row) -> bool:
        """Whether a label such as Mean opens the row where a value belongs."""
        index, cell = next((index, cell) for index, cell in enumerate(row.cells) if cell)
        return index in self.value_columns and not is_value(cell) and is_summary_label(cell)

    def is_footer(self, row: Row) -> bool:
        """Whether a row with no data below it is something other than data."""
        filled = [cell for cell in row.cells if cell]
        if row.is_comment or _FOOTNOTE.fullmatch(filled[0]) or self.is_summary(row):
            return True
        if len(row.cells) != self.width and is_summary_label(filled[0]):
            return True
        if not self.value_columns:
            return False
        cells = [row.cells[index] for index in self.value_columns if index < len(row.cells)]
        if any(map(MISTYPED_NUMBER.fullmatch, cells)) and len(row.cells) == self.width:
            return False
        has_text = any(kind_of(cell) == "text" for cell in cells)
        if len(row.cells) == self.width:
            return has_text and not any(map(is_value, cells))
        return kind_of(filled[0]) == "text" and (has_text or not any(map(is_value, cells)))


def find_layout(rows: Sequence[Row], options: ReadOptions, delimiter: str | None) -> Layout:
    """Decide from the first rows. `delimiter` is None for a workbook."""
    sample = [row for row in rows if not row.is_comment][:SAMPLE_ROWS]
    if not sample:
        raise InputError("There are no rows of data.")
    width = usual_width(sample)
    check_shape(1, width)
    sample = [row.within(width) for row in sample]
    columns = _value_columns([row for row in sample if len(row.cells) == width])
    start = _first_data_row(sample, width, columns)
    header = _header_above(sample, start, width)
    has_header = options.header
    if has_header is None and options.are_known_levels(sample[0].cells):
        has_header = False
    notes = []
    if has_header is False:
        start = _start_without_header(sample, start, header, width, columns)
        header = None
    elif header is None:
        is_names = has_header or is_likely_names(sample[start], columns)
        comment = _commented_header(rows, sample[start], width, delimiter) if delimiter else None
        if comment and comment.line + 1 == sample[start].line:
            header = comment
        elif is_names:
            header = sample[start]
            start = start + 1
            if has_header is None and any(map(is_value, header.cells)):
                text = (
                    f"The row {quoted(header.text)} was taken as column names; "
                    "turn the header off if it is data."
                )
                notes.append(Note(text, ambiguous=True))
        elif comment:
            header = comment
            notes.append(Note(f"The comment {quoted(header.text)} was taken as column names."))
        else:
            notes += doubt_as_data(sample[start:], columns)
    if start == len(sample):
        raise InputError("There are column names but no rows of data.")

    first_line = sample[start].line
    above = [row for row in rows if row.line < first_line]
    above = [row for row in above if header is None or row.line != header.line]
    codes = [match[1] for row in above if (match := _MISSING_CODE.search(row.text))]
    names = _align(header.cells, sample[start:], width) if header else None
    notes += _doubts(header, names, above, sample[start], delimiter)
    missing_code = float(codes[0].replace(",", ".")) if codes else None
    width = len(names) if names else width
    is_comment = header is not None and header.is_comment
    return Layout(width, columns, first_line, names, above, notes, missing_code, is_comment)


def _doubts(
    header: Row | None, names: list[str] | None, above: list[Row], first: Row, delimiter: str | None
) -> list[Note]:
    """Notes on names and data that do not line up."""
    if header and names and names[1:] == header.cells:
        return [Note("The header is one name short, so the first column was taken as row names.")]
    if delimiter != "," and len(first.cells) == 1 and "," in first.text and is_value(first.text):
        text = f"{quoted(first.text)} was read as one number; set the delimiter to a comma for two."
        return [Note(text, ambiguous=True)]
    if header is None and above and delimiter not in (None, SPACES, WIDE_GAPS):
        last = above[-1]
        if last.line + 1 == first.line and 1 < len(last.cells) != len(first.cells):
            text = (
                f"{quoted(last.text)} was not taken as column names, "
                f"because the rows below it have {len(first.cells)} cells."
            )
            return [] if last.is_comment else [Note(text, ambiguous=True)]
    return []


def _value_columns(rows: list[Row]) -> tuple[int, ...]:
    first = next((i for i, row in enumerate(rows) if any(map(is_value, row.cells))), 0)
    found = []
    for index, cells in enumerate(zip(*(row.cells for row in rows[first:]), strict=True)):
        kinds = list(map(kind_of, cells))
        # Each label of a summary, such as Mean, is one word among the values. Several may have 25%.
        labels = sum(map(is_summary_label, set(cells)))
        values = [cell for cell in cells if is_value(cell) and not (labels > 2 and "%" in cell)]
        if len(values) >= max(1, kinds.count("text") - labels):
            found.append(index)
    return tuple(found)


def _values_and_words(row: Row, columns: tuple[int, ...]) -> tuple[int, int]:
    """How many values, and how many words, a row has where values belong."""
    cells = [row.cells[index] for index in columns if index < len(row.cells)]
    return sum(map(is_value, cells)), list(map(kind_of, cells)).count("text")


def _first_data_row(rows: list[Row], width: int, columns: tuple[int, ...]) -> int:
    counts = [_values_and_words(row, columns) for row in rows]
    full = [index for index, row in enumerate(rows) if len(row.cells) == width]
    clean = [index for index in full if counts[index][0] and not counts[index][1]]
    if not clean:
        return next((index for index in full if counts[index][0]), full[0])
    start = clean[0]
    # Details such as "Rows, 120" can pass for data, but a gap and the real header follow them.
    for index in range(start + 1, min(start + 12, len(rows) - 1)):
        after_gap = rows[index].line > rows[index - 1].line + 1
        is_names = counts[index] == (0, len(columns)) and index + 1 in clean
        if after_gap and is_names and not is_value(rows[start].cells[0]):
            start = index + 1
            break
    # Rows with a typo or with gaps are data too, if they lie below the names.
    top = start
    while top > 0 and _is_damaged_data(rows[top - 1], width, columns):
        top -= 1
    if top == start or _header_above(rows, top, width):
        return top
    return next((index for index in range(top, start) if index in full), start)


def _is_damaged_data(row: Row, width: int, columns: tuple[int, ...]) -> bool:
    values, words = _values_and_words(row, columns)
    if len(row.cells) != width:
        return bool(values and not words)
    if any(row.cells[index] for index in columns) and all(map(_UNIT.fullmatch, row.cells)):
        return False
    mistyped = all(MISTYPED_NUMBER.fullmatch(row.cells[index]) for index in columns)
    return bool(values) or not words or mistyped


def _start_without_header(
    rows: list[Row], start: int, header: Row | None, width: int, columns: tuple[int, ...]
) -> int:
    """Where the data starts if no row holds names: what looked like them is data, or prose."""
    if header and len(header.cells) == width:
        start = rows.index(header)
    for index in range(start, len(rows)):
        values, words = _values_and_words(rows[index], columns)
        if words <= values and (values or len(rows[index].cells) == width):
            return index
    return start


def _header_above(rows: list[Row], start: int, width: int) -> Row | None:
    """The fullest of the rows of words just above the data; a row of units yields to it."""
    candidates: list[Row] = []
    for row in reversed(rows[max(0, start - 3) : start]):
        filled = sum(map(bool, row.cells))
        fits = len(row.cells) == width or _fits_unevenly(row, rows[start:], width)
        if fits and filled == 1 and width > 2:  # a title, or the only unit
            continue
        if not fits or 2 * sum(map(is_value, row.cells)) > filled:
            break
        if candidates and row.line + 1 < candidates[-1].line:
            break
        candidates.append(row)

    def merit(row: Row) -> tuple[bool, int]:
        is_units = 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in row.cells) > len(row.cells)
        return not is_units, len(set(row.cells[1:]) - {""})

    if len(candidates) > 1 and len(candidates[1].cells) != len(candidates[0].cells):
        return candidates[0]
    return max(candidates, key=merit, default=None)


def _fits_unevenly(header: Row, body: list[Row], width: int) -> bool:
    """Whether names fit rows of another length: R's row names, or cells left off the end."""
    extra = len(header.cells) - width
    if extra > 0:
        return not any(header.cells[width:]) or any(len(r.cells) == width + extra for r in body)
    return extra == -1 and (_ends_empty(body, width) or _has_row_names(body, width))


def _ends_empty(body: list[Row], width: int) -> bool:
    return not any(row.cells[-1] for row in body if len(row.cells) == width)


def _has_row_names(body: list[Row], width: int) -> bool:
    names = [row.cells[0] for row in body if len(row.cells) == width]
    if len(set(names)) < len(names):
        return False
    return not any(map(is_value, names)) or (width > 2 and all(map(str.isdigit, names)))


def _align(names: list[str], body: list[Row], width: int) -> list[str]:
    if len(names) >= width:
        return names if any(names[width:]) else names[:width]
    return [*names, ""] if _ends_empty(body, width) else ["", *names]


def _commented_header(rows: Sequence[Row], first: Row, width: int, delimiter: str) -> Row | None:
    """Names in the last comment above the data that fits it, as numpy and gnuplot write them."""
    above = [row for row in rows if row.line < first.line]
    # A % that opens only one line belongs to the first name, as in “%fat”.
    has_one_percent = sum(row.text.startswith("%") for row in above) == 1
    for row in takewhile(lambda row: row.is_comment, reversed(above)):
        texts = [row.text.lstrip("#%/ "), row.text.lstrip("#%/ \t")]
        if has_one_percent and re.match("%[^%]", row.text) and _are_names(row, width):
            return row
        for text in texts:
            for names in split_rows(text, delimiter, row.line):
                if _are_names(names, width):
                    return names._replace(is_comment=True)
    return None


def _are_names(row: Row, width: int) -> bool:
    if len(row.cells) != width or "```" in row.text or not any(map(str.isalpha, row.text)):
        return False
    return not any(map(is_value, " ".join(row.cells).split()))
