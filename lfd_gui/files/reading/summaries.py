"""Rows that sum up other rows: totals, means, deviations and the like.

A label alone proves little, since SD is a state and Average is a rating. So a labelled row must
hold the figures that it promises. The rows that close a table need no label that we know: they are
summaries if their figures are statistics of the rows above, more closely than chance would allow.
"""

import math
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from lfd_gui.document.table import Column, Table
from lfd_gui.files.reading.result import Reading
from lfd_gui.files.reading.statistics import (
    LABEL,
    STATISTICS,
    agrees,
    figures_of,
    last_place,
    may_hold_summary,
)
from lfd_gui.model.data.notes import Note, listed, quoted
from lfd_gui.model.support.arrays import Array, Indices

_CERTAIN = re.compile(r"(?:sub|grand)\W?total", re.IGNORECASE)
_CERTAIN_AT_THE_END = re.compile(
    r"(?:totals?|sum|summe|gesamt|mean|median|variance):?|st.*dev.*", re.IGNORECASE
)
_EASILY_MET = {"percentile", "extreme"}
_MANY_LEVELS = 10_000
_MOST_TRIED = 5  # rows of one label
_MOST_CLOSING = 12  # rows
_MOST_COMPARED = 20  # columns
_MOST_WORK = 200_000  # closing rows that look like any other, times the rows above them
# Chances that rows of data would look so: below the first they are skipped, below the second told.
_PROOF, _DOUBT = 1e-4, 4e-3
_UNUSUAL = 0.01  # the chance of a row that stands apart from the rest


def find_summaries(reading: Reading) -> tuple[Indices, list[Note]]:
    """Such rows in order, and notes on them and on any that are in doubt."""
    table = reading.table
    found = dict(_labelled(table))
    rows = np.unique(np.concatenate([np.zeros(0, np.intp), *found.values()]))
    if len(rows) == len(table):
        return rows[:0], []
    chance, closing = _closing(reading, rows)
    last = "the last row" if len(closing) == 1 else f"the last {len(closing)} rows"
    names = list(found)
    notes = []
    if chance < _PROOF:
        names.append(f"{len(closing)} more at the end" if found else last)
        rows = np.union1d(rows, closing)
    elif chance < _DOUBT:
        text = f"The figures in {last} were taken as data; if they sum up the rest, delete them."
        notes.append(Note(text, ambiguous=True))
    if names:
        amount = "1 row that sums" if len(rows) == 1 else f"{len(rows):,} rows that sum"
        notes.append(Note(f"Skipped {amount} up others: {listed(names)}."))
    return rows, notes


def _labelled(table: Table) -> Iterator[tuple[str, Indices]]:
    """Each label, in quotation marks, whose rows are summaries."""
    labelled = [each for column in table.columns for each in _labels_in(column)]
    if not labelled:
        return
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

    def could_be_data(label: re.Match[str], rows: Indices) -> bool:
        """Max may be a pupil who shares the top mark, and M a man whose mark is the usual one."""
        if label[0] != "M":
            return label.lastgroup == "extreme"
        tried = [(values[row], values[data]) for values in numbers for row in rows[:_MOST_TRIED]]
        return len(rows) == 1 or math.prod(_cell_chance(*each) for each in tried) >= _PROOF

    found = [each for each in labelled if is_summary(*each)]
    if len(found) != 1 or not could_be_data(*found[0]):
        yield from ((quoted(label[0]), rows) for label, rows in found)


def _closes_table(label: str, table: Table) -> bool:
    """Average is a rating among ratings, which repeat, and a summary among names, which do not."""
    if label.lower().rstrip(":") == "average":
        return any(label in c.levels and len(c.levels) == len(table) for c in table.columns)
    return bool(_CERTAIN_AT_THE_END.fullmatch(label))


def _labels_in(column: Column) -> Iterator[tuple[re.Match[str], Indices]]:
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


def _closing(reading: Reading, skipped: Indices) -> tuple[float, Indices]:
    """The run of last rows that is least likely to be data, after the chance that it is."""
    columns = reading.table.columns
    numbers = [_figures_in(c, reading) for c in columns if c.kind == "number"][-_MOST_COMPARED:]
    labels = [column.values for column in columns if column.kind != "number"]
    length = len(reading.table)
    tail = np.setdiff1d(np.arange(max(2, length - _MOST_CLOSING), length), skipped)

    def above(values: Array, row: int) -> Array:
        return np.delete(values[:row], skipped[skipped < row])

    def stands_apart(row: int, start: int) -> bool:
        """Whether it has a gap where the data has none, or lies among labelled summaries."""
        gappy = (values for values in numbers + labels if np.isnan(values[row]))
        return start - 1 in skipped or any(not np.isnan(above(v, start)).any() for v in gappy)

    best = 1.0, tail[:0]
    for count, start in enumerate(tail[::-1], 1):
        if count * length > _MOST_WORK and not stands_apart(start, start):
            continue
        data = [above(values, start) for values in numbers]
        chance = 1.0
        for row in tail[-count:]:
            chance *= _row_chance([values[row] for values in numbers], data)
            if chance == math.inf:
                break
            chance *= _UNUSUAL if stands_apart(row, start) else 1
        # Once there is proof, a row above it must bring its own.
        if chance < best[0] * (_DOUBT if best[0] < _PROOF else 1):
            best = chance, tail[-count:]
    return best


def _figures_in(column: Column, reading: Reading) -> Array:
    """Among the whole numbers of an index, 25% is a label."""
    is_mixed = column.format.percent == "signs" and column.name in reading.flaws
    return np.where(column.values % 1, np.nan, column.values) if is_mixed else column.values


def _row_chance(cells: list[float], data: list[Array]) -> float:
    """How likely a row of data is to match a statistic so closely; infinite if it matches none."""
    filled = [pair for pair in zip(cells, data, strict=True) if not np.isnan(pair[0])]
    names = {n for n in STATISTICS if all(agrees(c, figures_of(n, v)) for c, v in filled)}
    if not names:
        return math.inf
    if not filled or names <= _EASILY_MET:
        return 1
    chances = [_cell_chance(*pair) for pair in filled]
    # Columns that follow each other exactly are only one witness.
    steps = np.nan_to_num(np.diff([values for _, values in filled]))
    chance = math.prod(chances) if np.linalg.matrix_rank(steps, rtol=1e-9) > 1 else max(chances)
    if max(chances) < 1 and all(np.isclose(c, np.nansum(v), 1e-12, 0) for c, v in filled):
        return chance * _UNUSUAL  # a total lies far from the rest
    return min(1, chance * len(STATISTICS))


def _cell_chance(cell: float, data: Array) -> float:
    """The share of its column's range that it pins down. An old value, or the next, shows none."""
    data = data[~np.isnan(data)]
    if len(data) < 2 or np.isnan(cell) or cell in data or np.isclose(cell, 2 * data[-1] - data[-2]):
        return 1
    step = min(map(last_place, [cell, *data[-3:]]))
    return min(1, step / float(np.ptp([cell, data.min(), data.max()])))
