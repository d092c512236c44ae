"""Lines of text split into rows of cells, and the delimiter that splits them best."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.cells import MISSING, is_value, kind_of
from lfd_gui.model.errors import MAX_MAGNITUDE
from lfd_gui.model.support.arrays import Array

SPACES = " "
WIDE_GAPS = "  "  # aligned columns whose cells hold single spaces
SAMPLE_ROWS = 200

_FIELD = {
    SPACES: re.compile(r'"((?:[^"]|"")*)"(?![^ \t])|([^ \t]+)'),
    WIDE_GAPS: re.compile(r'"((?:[^"]|"")*)"(?![^ \t])|([^ \t]+(?: [^ \t]+)*)'),
}
_COMMENT = re.compile(r"\s*(?:#|%|//|```)")
_RULE = re.compile(r"[-=+:|\s]*(?:---|===)[-=+:|\s]*")
_COMMENT_OR_RULE = re.compile(r"\n\s*(?:[#%`]|//|[-=+:| \t]*(?:---|===))")
# A # that may open a comment after data: not a spreadsheet's #N/A, a colour, or a number as in #4.
_HASH = re.compile(r"#(?!\d|[\da-fA-F]{6}\b|N/?[AVD]\b|¡?[A-Z/0]+[!?])")
_UNSPLIT = re.compile(r"\d[,;\t|]|[,;\t|]\d|\d +[-\d]")


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str
    is_comment: bool = False
    ends_in_comment: bool = False

    def within(self, width: int) -> "Row":
        """The row without a comment that starts in the cell after a table's last."""
        if len(self.cells) > width and _HASH.match(self.cells[width]) and not self.is_comment:
            return self._replace(cells=self.cells[:width], ends_in_comment=True)
        return self


def split_rows(text: str, delimiter: str, first_line: int = 1) -> Iterator[Row]:
    """The rows that hold anything. Empty rows and ruled lines vanish."""
    lines = text.split("\n")
    bare = [_without_comment(line, delimiter) for line in lines] if "#" in text else lines
    for index, cells in _rows_of_cells(bare, delimiter):
        line = lines[index]
        if any(cells) and not _RULE.fullmatch(line):
            is_comment = bool(_COMMENT.match(line)) and cells[0] not in MISSING
            yield Row(first_line + index, cells, line, is_comment, bare[index] != line)


def split_columns(text: str, delimiter: str, width: int) -> list[list[str]] | None:
    """The quick form of `split_rows`, for when every line is a row of this width; else None."""
    if delimiter == WIDE_GAPS or _COMMENT_OR_RULE.search("\n" + text) or _HASH.search(text):
        return None
    lines = text.removesuffix("\n").split("\n")
    if '"' in text or delimiter == SPACES:
        if delimiter == SPACES:
            lines = [line.replace("\t", " ").strip(" ") for line in lines]
        try:
            rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            return None
        is_even = len(rows) == len(lines) and set(map(len, rows)) == {width}
        cells = list(map(str.strip, chain.from_iterable(rows)))
    else:
        is_even = set(map(str.count, lines, repeat(delimiter))) == {width - 1}
        cells = list(map(str.strip, delimiter.join(lines).split(delimiter)))
    columns = [cells[index::width] for index in range(width)]
    if not is_even or ("" in columns[0] and not all(map(any, zip(*columns, strict=True)))):
        return None
    return columns


def plain_rows(lines: list[str], delimiter: str, width: int) -> Array | None:
    """The quickest form, for lines of nothing but plain numbers: (rows, width), or else None."""
    if not any(map(str.strip, lines)):
        return None
    separator = None if delimiter in (SPACES, WIDE_GAPS) else delimiter
    try:
        numbers = np.loadtxt(lines, delimiter=separator, comments=None, ndmin=2)
    except ValueError:
        return None
    if numbers.shape[1] != width or (np.abs(numbers) > MAX_MAGNITUDE).any():
        return None
    return numbers


def _without_comment(line: str, delimiter: str) -> str:
    """A line of data up to its closing comment. In a name such as “Lot # 4”, the # stays."""
    if "#" not in line or delimiter == "#" or _COMMENT.match(line):
        return line
    for mark in _HASH.finditer(line):
        data = line[: mark.start()]
        comment = line[mark.end() :]
        if data.count('"') % 2:
            continue
        _, cells = next(_rows_of_cells([data], delimiter))
        could_be_cells = delimiter not in _FIELD and delimiter in comment
        if is_value(cells[-1]) and (len(cells) > 1 or not could_be_cells):
            return data
        stands_apart = data[-1].isspace() and re.match(r"\s+[^\d\s]", comment)
        if cells[-1] and stands_apart and not could_be_cells and any(map(is_value, cells)):
            return data
    return line


def _rows_of_cells(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    index = 0
    while index < len(lines):
        line = lines[index]
        used = 1
        if delimiter in _FIELD:
            cells = [a.replace('""', '"') or b for a, b in _FIELD[delimiter].findall(line)]
        elif '"' in line:
            cells, used = _quoted_row(lines, index, delimiter)
        else:
            cells = line.split(delimiter)
        yield index, [cell.strip() for cell in cells]
        index += used


def _quoted_row(lines: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that starts here, and how many lines it spans."""
    rest = (lines[index] + " " for index in range(start, len(lines)))
    padding = rf'" +(?={re.escape(delimiter)}|$)'
    unpadded = (re.sub(padding, '"', line) for line in rest)
    reader = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:  # a stray quote must not swallow the rows below it
        return lines[start].split(delimiter), 1


def usual_width(rows: Sequence[Row]) -> int:
    """The length of row that accounts for the most values, which titles and footers do not."""
    weights: Counter[int] = Counter()
    for row in rows:
        weights[len(row.cells)] += 1 + 10 * min(2, sum(map(is_value, row.cells)))
    return max(weights, key=weights.__getitem__, default=1)


def find_delimiter(sample: str) -> str:
    """The delimiter that leaves the most whole values in rows of one length."""
    if declared := re.match(r'"?sep=([^"\n])"?\n', sample):
        return declared[1]
    scores: dict[str, int] = {}
    for delimiter in ("\t", ";", "|", ",", SPACES, WIDE_GAPS):  # a tie goes to the earlier
        if delimiter not in sample and not (delimiter == SPACES and "\t" in sample):
            continue
        data = (row for row in split_rows(sample, delimiter) if not row.is_comment)
        rows = list(islice(data, SAMPLE_ROWS))
        width = usual_width(rows)
        if width > 1 and not (delimiter == "," and _is_one_column_with_commas(rows)):
            scores[delimiter] = sum(_merit(row) for row in rows if len(row.cells) == width)
    return max(scores, key=scores.__getitem__, default="\t")


def _merit(row: Row) -> int:
    text = [cell for cell in row.cells if kind_of(cell) == "text"]
    return 1 + sum(map(is_value, row.cells)) - sum(bool(_UNSPLIT.search(cell)) for cell in text)


def _is_one_column_with_commas(rows: list[Row]) -> bool:
    return len(rows[0].cells) == 1 and all(kind_of(row.text) != "text" for row in rows[1:])
