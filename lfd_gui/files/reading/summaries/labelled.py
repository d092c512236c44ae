"""Summaries that are known by their labels, anywhere in a table.

A label alone proves little, since SD is a state and Average is a rating. So a row must also hold
the figures that its label promises, unless the label could mean nothing else.
"""

import math
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from lfd_gui.document.table import Column, Table
from lfd_gui.files.reading.summaries.closing import DOUBT, PROOF, cell_chance
from lfd_gui.files.reading.summaries.statistics import LABEL, agrees, figures_of, may_hold_summary
from lfd_gui.model.data.notes import quoted
from lfd_gui.model.support.arrays import Indices

_CERTAIN = re.compile(r"(?:sub|grand)\W?total", re.IGNORECASE)
_CERTAIN_AT_THE_END = re.compile(
    r"(?:totals?|sum|summe|gesamt|mean|median|variance):?|st.*dev.*", re.IGNORECASE
)
_LONG = 4  # letters in a label
_MANY_LEVELS = 10_000
_MOST_TRIED = 5  # rows of one label


Labelled = tuple[re.Match[str], Indices]  # a label, and the rows that have it


def labelled_summaries(table: Table) -> dict[str, Indices]:
    """The rows of each label, in quotation marks, that are summaries."""
    labelled = [each for column in table.columns for each in _labels_in(column)]
    # Rows with short labels, such as M or SD, may be the very data that the others sum up.
    lengths = sorted({min(len(label[0]), _LONG) for label, _ in labelled})
    tries = ([each for each in labelled if len(each[0][0]) >= length] for length in lengths)
    found = max((_proven(table, each) for each in tries), key=len, default=[])
    return {quoted(label[0]): rows for label, rows in found}


def _proven(table: Table, labelled: list[Labelled]) -> list[Labelled]:
    numbers = [column.values for column in table.columns if column.kind == "number"]
    is_data = np.ones(len(table), bool)
    for _, rows in labelled:
        is_data[rows] = False
    others = np.flatnonzero(~is_data)
    data = np.flatnonzero(is_data)
    # Where the blocks between labelled rows start and end, counted in rows of data.
    edges = np.unique([0, *np.searchsorted(data, others), len(data)])

    @cache
    def figures(name: str, start: int, end: int) -> list[list[Any]]:
        return [figures_of(name, values[data[start:end]]) for values in numbers]

    def spans_of(name: str, row: int) -> list[tuple[int, int]]:
        """What it may sum up: the block above, or the table that it opens or closes."""
        before = int(np.searchsorted(data, row))
        place = int(np.searchsorted(edges, before))
        spans = [(edges[place - 1], before)] if before else []
        if before in (0, len(data)):
            spans.append((0, len(data)))
        elif name == "total":  # which may also head its parts
            spans.append((before, edges[place + 1]))
        return spans

    def holds(name: str, row: int) -> bool:
        cells = [values[row] for values in numbers]
        return any(_mostly_agree(cells, figures(name, *span)) for span in spans_of(name, row))

    def is_summary(label: re.Match[str], rows: Indices) -> bool:
        is_last = len(rows) == 1 and not is_data[rows[0] :].any()
        if _CERTAIN.match(label[0]) or (is_last and _closes_table(label[0], table)):
            return True
        return all(holds(str(label.lastgroup), row) for row in rows[:_MOST_TRIED])

    def could_be_data(label: re.Match[str], rows: Indices) -> bool:
        """Max may be a pupil who shares the top mark, and M a man whose mark is the usual one."""
        if label[0] != "M":
            return label.lastgroup in ("extreme", "percentile")
        tried = zip([0, *np.searchsorted(data, rows)], rows[:_MOST_TRIED], strict=False)
        chances = (
            cell_chance(values[row], values[data[start : np.searchsorted(data, row)]], "mean")
            for start, row in tried
            for values in numbers
        )
        return len(rows) == 1 or math.prod(chances) >= PROOF

    def coincidence(label: re.Match[str], rows: Indices) -> float:
        """The chance that data would match so. Any 0 or 1 is the rounded SD of 0s and 1s."""
        name, row = str(label.lastgroup), rows[0]
        is_plain = _CERTAIN.match(label[0]) or _CERTAIN_AT_THE_END.fullmatch(label[0])
        is_usual_end = name in ("total", "mean") and not is_data[row:].any()
        if len(rows) > 1 or is_plain or is_usual_end or name in ("extreme", "percentile"):
            return 0
        return min(
            math.prod(cell_chance(values[row], values[data[start:end]], name) for values in numbers)
            for start, end in spans_of(name, row)
        )

    found = [each for each in labelled if is_summary(*each)]
    if math.prod(coincidence(*each) for each in found) >= DOUBT:
        return []
    if len(found) == 1 and could_be_data(*found[0]):
        return []
    skipped = {row for _, rows in found for row in rows.tolist()}
    for label, rows in sorted(labelled, key=lambda each: each[1][0]):
        if label.lastgroup == "further" and skipped.issuperset(rows - 1):
            found.append((label, rows))
            skipped.update(rows)
    return found


def _closes_table(label: str, table: Table) -> bool:
    """Average is a rating among ratings, which repeat, and a summary among names, which do not."""
    if label.lower().rstrip(":") == "average":
        return any(label in c.levels and len(c.levels) == len(table) for c in table.columns)
    return bool(_CERTAIN_AT_THE_END.fullmatch(label))


def _labels_in(column: Column) -> Iterator[Labelled]:
    if len(column.levels) > _MANY_LEVELS and not may_hold_summary(column.levels):
        return
    labels = {code: m for code, m in enumerate(map(LABEL.fullmatch, column.levels)) if m}
    if not labels:
        return
    codes = column.values
    marked = np.flatnonzero(np.isin(codes, list(labels)))
    marked = marked[np.argsort(codes[marked], kind="stable")]
    for rows in np.split(marked, np.flatnonzero(np.diff(codes[marked])) + 1):
        # Summaries are fewer than the rest, and two of a kind in a row are data.
        if 2 * len(rows) < len(codes) and (np.diff(rows) > 1).all():
            yield labels[int(codes[rows[0]])], rows


def _mostly_agree(cells: list[float], figures: list[list[Any]]) -> bool:
    pairs = zip(cells, figures, strict=True)
    verdicts = [agrees(cell, each) for cell, each in pairs if not np.isnan(cell)]
    return 2 * sum(verdicts) > len(verdicts)
