"""A column of written numbers: its decimal mark, what a percent sign means, and its values."""

import re

import numpy as np

from lfd_gui.model.data.cells import MISSING, is_value, kind_of, shapes_of
from lfd_gui.model.data.column_type import DecimalMark, Format, Percent
from lfd_gui.model.data.levels import KEEP_AS_WRITTEN
from lfd_gui.model.data.notes import quoted
from lfd_gui.model.data.numbers import marks_that_fit, parse_number, percent_for
from lfd_gui.model.data.written import Cells, Context, TextNeeded, WrittenColumn
from lfd_gui.model.errors import MAX_MAGNITUDE
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number

_UNADORNED = re.compile(r"[-+]?[9.,]+(?:[eE][-+]?9+)?")
_MARK_NAMES = {".": "a point", ",": "a comma"}
_OTHER: dict[DecimalMark, DecimalMark] = {".": ",", ",": "."}
_ROUND_THOUSANDS = re.compile(r"\.\d\d0(?!\d)")
_HUNDREDS = re.compile(r"\D*999\D*")
_FOUR_DIGITS = re.compile(r"\D*9{4,}\D*")


def read_numbers(column: WrittenColumn, context: Context, known: Format) -> tuple[Format, Array]:
    decimal = _decimal_mark(column, context, known.decimal)
    mark = decimal or "."
    if mark == "," and column.plain_parts():
        raise TextNeeded
    unadorned = {s for s in column.shapes if _UNADORNED.fullmatch(s) and mark in marks_that_fit(s)}
    values = np.concatenate(
        [
            _converted(column, part, mark, unadorned, known) if isinstance(part, Cells) else part
            for part in column.each_part()
        ]
    )
    if any("(" in shape for shape in column.shapes):
        column.note("numbers in brackets were read as negative")
    if context.missing_code is not None and (coded := values == context.missing_code).any():
        values[coded] = np.nan
        column.note(f"{context.missing_code:g} was read as missing, as the file declares")
    percent = _percent(column, context, known, values)
    # A workbook stores its numbers, so their points say nothing of how its owner writes them.
    return Format(decimal if context.delimiter or mark == "," else None, percent), values


def _decimal_mark(
    column: WrittenColumn, context: Context, known: DecimalMark | None
) -> DecimalMark | None:
    either = [shape for shape in column.shapes if marks_that_fit(shape) == ".,"]
    lone = {mark: [shape for shape in either if mark in shape] for mark in ".,"}
    if shown := column.shown_mark():
        # 1,234 among 1.5 and 2.5 may be a slip of the finger, unless 1,234.5 is there too.
        is_grouped = any("." in shape and "," in shape for shape in column.shapes)
        if lone[_OTHER[shown]] and not is_grouped:
            column.note(_as_read(column, lone[_OTHER[shown]], shown))
        return shown
    if context.decimal:
        return context.decimal
    if not (known or context.shown_mark) and _may_hide_thousands(column):
        raise TextNeeded
    if not (doubtful := lone[","] or lone["."]):
        return known or context.shown_mark
    mark, is_sure = _likely_mark(column, context, lone[","])
    if known == "," and context.delimiter == "," and not lone[","]:
        known = None  # decimal commas would be quoted here, so this table comes from elsewhere
    if known:
        if known != mark:
            column.note(f"{_as_read(column, doubtful, known)}, as in the training data")
        return known
    if not is_sure:
        other = _OTHER[mark]
        value = parse_number(_example(column, doubtful), other)
        remedy = f"set the decimal mark to {_MARK_NAMES[other]} if it means {value:.15g}"
        column.note(f"{_as_read(column, doubtful, mark)}; {remedy}", ambiguous=True)
    return mark


def _likely_mark(
    column: WrittenColumn, context: Context, lone_commas: list[str]
) -> tuple[DecimalMark, bool]:
    """The mark of a column whose cells, such as 1.200, fit both; and whether it is beyond doubt."""
    if lone_commas:
        return context.usual_mark, False
    if context.shown_mark == ".":
        return ".", True
    if context.shown_mark == ",":
        # Between commas, decimal commas are quoted text, and it is real numbers that stand bare.
        return "." if context.delimiter == "," else ",", False
    has_hundreds = any(map(_HUNDREDS.fullmatch, column.shapes))
    if not has_hundreds or any(map(_FOUR_DIGITS.fullmatch, column.shapes)):
        return ".", context.usual_mark == "."
    # Whatever writes 850 with no decimals would write 1.2, and not 1.200.
    is_round = any(_ROUND_THOUSANDS.search(part.joined) for part in column.all_cells())
    return "," if is_round else ".", False


def _may_hide_thousands(column: WrittenColumn) -> bool:
    """Whether the stretches taken for plain numbers could have 850 beside 1.200."""
    if not (plain := column.plain_parts()):
        return False
    values = np.abs(np.concatenate(plain))
    whole = values == np.rint(values)
    if (whole | np.isnan(values)).all() or (values >= 1000).any():
        return False
    has_hundreds = any(map(_HUNDREDS.fullmatch, column.shapes))
    return has_hundreds or bool((whole & (values >= 100)).mean() > 0.01)


def _example(column: WrittenColumn, shapes: list[str]) -> str:
    part, index = column.first(shapes)
    return part.split()[index]


def _as_read(column: WrittenColumn, shapes: list[str], mark: DecimalMark) -> str:
    example = _example(column, shapes)
    return f"{quoted(example)} was read as {parse_number(example, mark):.15g}"


def _converted(
    column: WrittenColumn, part: Cells, mark: DecimalMark, unadorned: set[str], known: Format
) -> Array:
    """Most cells need only their marks replaced. The others are parsed one by one."""
    bare = part.joined.replace(_OTHER[mark], "").replace(",", ".").split("\n")
    if len(unadorned) < len(column.shapes):
        cells = part.split()
        for index, shape in enumerate(shapes_of(part.joined)):
            if shape not in unadorned:
                cell = cells[index].replace("%", "") if known.percent == "points" else cells[index]
                value = np.nan if cell in MISSING else parse_number(cell, mark)
                bare[index] = "inf" if value is None else repr(value)  # rejected below
    values = np.array(bare, dtype=np.float64)
    unusable = np.abs(values) > MAX_MAGNITUDE
    if unusable.any():
        first = int(unusable.argmax())
        column.reject(part, first, _why_unusable(part.split(), first, mark))
        values[unusable] = np.nan
    return values


def _why_unusable(cells: list[str], index: int, mark: DecimalMark) -> str:
    cell = cells[index]
    if parse_number(cell, mark) is not None:
        return f"is too large; the limit is {number(MAX_MAGNITUDE)}"
    if kind_of(cell) == "number":
        return f"does not fit a column whose decimal mark is {_MARK_NAMES[mark]}"
    is_code = cells.count(cell) > 1 or cell.strip("+<>=≤≥ ").isdecimal()
    if is_code and any(map(is_value, cells)):
        return f"is not a number; if the column holds codes, {KEEP_AS_WRITTEN}"
    return "is not a number"


def _percent(column: WrittenColumn, context: Context, known: Format, values: Array) -> Percent:
    """What the column shows of percentages. A cell that could be a hundred times off is a flaw."""
    signed = [shape for shape in column.shapes if "%" in shape]
    if signed and known.percent == "absent":
        reason = "has a percent sign and the training data has none, so its scale is unknown"
        column.reject(*column.first(signed), reason)
    elif known.percent == "points":
        if signed:
            column.note("percent signs were dropped, as in the training data, so 5% is 5")
    elif signed:
        column.note("percent signs were read as hundredths, so 5% is 0.05")
        _reject_unsigned(column, values, "as the rest of its column has")
    elif known.percent == "signs" and context.delimiter:
        _reject_unsigned(column, values, "as the training data has")
    return "signs" if signed else percent_for(values)


def _reject_unsigned(column: WrittenColumn, values: Array, others: str) -> None:
    """Beside 5%, 0.1 can pass for a fraction, but 10 is more likely to lack its sign."""
    start = 0
    for part in column.all_cells():
        cells = part.split()
        large = np.flatnonzero(np.abs(values[start : start + len(cells)]) > 1)
        for index in large.tolist():
            if "%" not in cells[index]:
                column.reject(part, index, f"needs a percent sign, {others}")
        start += len(cells)
