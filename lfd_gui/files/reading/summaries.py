"""Rows that sum up other rows: totals, means, deviations and the like.

A label alone proves little, since SD is a state and Average is a rating. So a row must also hold
the figures that its label promises, unless the label could mean nothing else.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from lfd_gui.document.table import Column, Table
from lfd_gui.files.reading.result import Reading
from lfd_gui.model.data.notes import Note, listed, quoted
from lfd_gui.model.support.arrays import Array, Indices

Statistic = Callable[[Array], list[Any]]


def _deviations(values: Array) -> list[Any]:
    return [values.std(), values.std(ddof=min(1, len(values) - 1))]


# By name: the labels, and what a cell in such a row may be.
_STATISTICS: dict[str, tuple[str, Statistic]] = {
    "total": (
        r"(?:.*\W)?(?:(?:sub)?totals?|sum)(?:\W.*)?|(?:zwischen|gesamt)?summe|(?:ins)?gesamt"
        r"|somme|suma|totale|all|overall|Σ|合计|总计|小计",
        lambda values: [values.sum(), values.mean()],
    ),
    "mean": (
        r"(?:.*\W)?(?:means?|averages?|avg)(?:\W.*)?"
        r"|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio|平均值?",
        lambda values: [values.mean()],
    ),
    "deviation": (
        r"s\.?d|std|st(?:d|andard)?\W*dev(?:iation)?(?:\.?[sp])?|σ|standardabweichung|écart.type|标准差",
        _deviations,
    ),
    "error": (
        r"s\.?e\.?m?|st(?:d|andard)?\W*err(?:or)?",
        lambda values: [each / np.sqrt(len(values)) for each in _deviations(values)],
    ),
    "variance": (r"var(?:iance)?", lambda values: [each**2 for each in _deviations(values)]),
    "median": (r"median", lambda values: [np.median(values)]),
    "count": (r"count|n", lambda values: [len(values)]),
    "extreme": (
        r"(?:min|max)(?:imum)?|range",
        lambda values: [values.min(), values.max(), np.ptp(values)],
    ),
}
_LABEL = re.compile(
    "(?:{})[.:]*(?: ?\\(.*\\):?)?".format(
        "|".join(f"(?P<{name}>{labels})" for name, (labels, _) in _STATISTICS.items())
    ),
    re.IGNORECASE,
)
_CERTAIN = re.compile(r"(?:sub|grand)\W?total", re.IGNORECASE)
_CERTAIN_AT_THE_END = re.compile(r"(?:totals?|sum|mean|median|variance):?|st.*dev.*", re.IGNORECASE)
_MANY_LEVELS = 10_000
_MOST_TRIED = 5  # rows of one label
_UNLABELLED_ROWS = range(6, 100_000)  # in fewer, chance could make a sum; more are not hand-made


def is_summary_label(cell: str) -> bool:
    return bool(_LABEL.fullmatch(cell))


def may_hold_summary(cells: Sequence[str]) -> bool:
    """A quick look through many cells for the labels that lie between groups of rows."""
    joined = "".join(cells).lower()
    return any(word in joined for word in ("total", "sum", "mean", "average"))


def without_summaries(reading: Reading) -> Reading:
    """The reading less such rows, with a note on them."""
    table = reading.table
    numbers = [c.values for c in table.columns if c.kind == "number"]
    found = dict(_labelled(table, numbers)) or dict(_unlabelled(table, numbers))
    if not found:
        return reading
    rows = np.unique(np.concatenate(list(found.values())))
    if len(rows) == len(table):
        return reading
    amount = "1 row that sums" if len(rows) == 1 else f"{len(rows):,} rows that sum"
    note = Note(f"Skipped {amount} up others: {listed(list(found))}.")
    return replace(
        reading,
        table=Table(tuple(_without(column, rows) for column in table.columns)),
        remarks=(*reading.remarks, note),
        empty_rows=tuple(row - int(np.searchsorted(rows, row)) for row in reading.empty_rows),
    )


def _labelled(table: Table, numbers: list[Array]) -> Iterator[tuple[str, Indices]]:
    """Each label, in quotation marks, whose rows are summaries."""
    labelled = [each for column in table.columns for each in _labels_in(column)]
    if not labelled:
        return
    is_data = np.ones(len(table), bool)
    for _, rows in labelled:
        is_data[rows] = False
    others = np.flatnonzero(~is_data)
    data = np.flatnonzero(is_data)
    # Where the blocks between labelled rows start and end, counted in rows of data.
    edges = np.unique([0, *np.searchsorted(data, others), len(data)])

    @cache
    def figures(name: str, start: int, end: int) -> list[list[Any]]:
        return [_figures(name, values[data[start:end]]) for values in numbers]

    def holds(name: str, row: int) -> bool:
        """Whether it sums up the block above, or the table that it opens or closes."""
        before = int(np.searchsorted(data, row))
        place = int(np.searchsorted(edges, before))
        spans = [(edges[place - 1], before)] if before else []
        if before in (0, len(data)):
            spans.append((0, len(data)))
        elif name == "total":  # which may also head its parts
            spans.append((before, edges[place + 1]))
        cells = [values[row] for values in numbers]
        return any(_mostly_agree(cells, figures(name, *span)) for span in spans)

    def is_summary(label: re.Match[str], rows: Indices) -> bool:
        is_last = len(rows) == 1 and not is_data[rows[0] :].any()
        if _CERTAIN.match(label[0]) or (is_last and _closes_table(label[0], table)):
            return True
        return all(holds(str(label.lastgroup), row) for row in rows[:_MOST_TRIED])

    found = [(label, rows) for label, rows in labelled if is_summary(label, rows)]
    # Alone, Max may be a pupil who shares the top mark.
    if [label.lastgroup for label, _ in found] != ["extreme"]:
        yield from ((quoted(label[0]), rows) for label, rows in found)


def _closes_table(label: str, table: Table) -> bool:
    """Average is a rating among ratings, which repeat, and a summary among names, which do not."""
    if label.lower().rstrip(":") == "average":
        return any(label in c.levels and len(c.levels) == len(table) for c in table.columns)
    return bool(_CERTAIN_AT_THE_END.fullmatch(label))


def _labels_in(column: Column) -> Iterator[tuple[re.Match[str], Indices]]:
    if len(column.levels) > _MANY_LEVELS and not may_hold_summary(column.levels):
        return
    labels = {code: m for code, m in enumerate(map(_LABEL.fullmatch, column.levels)) if m}
    if not labels:
        return
    codes = column.values
    marked = np.flatnonzero(np.isin(codes, list(labels)))
    marked = marked[np.argsort(codes[marked], kind="stable")]
    for rows in np.split(marked, np.flatnonzero(np.diff(codes[marked])) + 1):
        # Summaries are fewer than the rest, and two of a kind in a row are data.
        if 2 * len(rows) < len(codes) and (np.diff(rows) > 1).all():
            yield labels[int(codes[rows[0]])], rows


def _unlabelled(table: Table, numbers: list[Array]) -> Iterator[tuple[str, Indices]]:
    """The last rows, if they are a spreadsheet's formulas under the columns."""
    if len(table) not in _UNLABELLED_ROWS or len(numbers) < 2:
        return
    for end in range(len(table) - 3, len(table)):
        rows = np.arange(end, len(table))
        if all(_is_formula(numbers, end, row) for row in rows.tolist()):
            yield "the last" if len(rows) == 1 else f"the last {len(rows)}", rows
            return


def _is_formula(numbers: list[Array], end: int, row: int) -> bool:
    """Whether a row is the sums of those before `end`, or their means or deviations.

    A point may lie at the centre by design, so a mean must also have more decimals than they do.
    """
    filled = [(values[row], values[:end]) for values in numbers if not np.isnan(values[row])]
    if len(filled) < 2 or end + 1 not in _UNLABELLED_ROWS:
        return False
    if all(cell and np.isclose(cell, np.nansum(above), 1e-12, 0) for cell, above in filled):
        return all(np.count_nonzero(above) > 2 for _, above in filled)
    return any(
        all(_agrees(cell, _figures(name, above)) for cell, above in filled)
        and any(_decimals(cell) > max(map(_decimals, above)) + 1 for cell, above in filled)
        for name in ("mean", "deviation")
    )


def _figures(name: str, values: Array) -> list[Any]:
    """One row is a sum only of itself: beside it, any row would pass for its mean."""
    values = values[~np.isnan(values)]
    return _STATISTICS[name][1](values) if len(values) > (name != "total") else []


def _mostly_agree(cells: list[float], figures: list[list[Any]]) -> bool:
    pairs = zip(cells, figures, strict=True)
    verdicts = [_agrees(cell, each) for cell, each in pairs if not np.isnan(cell)]
    return 2 * sum(verdicts) > len(verdicts)


def _agrees(cell: float, figures: list[Any]) -> bool:
    """Whether it is one of them, as far as it is written."""
    slack = 0.5001 * 10.0 ** -_decimals(cell) + 1e-9 * abs(cell)
    return any(abs(cell - figure) <= slack for figure in figures)


def _decimals(value: float) -> int:
    return len(np.format_float_positional(value).partition(".")[2])


def _without(column: Column, rows: Indices) -> Column:
    """The column less these rows, and less the levels that only they had."""
    values = np.delete(column.values, rows)
    if not column.levels:
        return replace(column, values=values)
    filled = ~np.isnan(values)
    codes, values[filled] = np.unique(values[filled], return_inverse=True)
    return replace(column, values=values, levels=tuple(column.levels[int(code)] for code in codes))
