"""Summaries at the end of a table, under any label or none.

Their figures are statistics of the rows above, more closely than chance would allow.
"""

import math
from collections.abc import Collection

import numpy as np

from lfd_gui.document.table import Column
from lfd_gui.files.reading.result import Reading
from lfd_gui.files.reading.summaries.statistics import STATISTICS, agrees, figures_of, last_place
from lfd_gui.model.support.arrays import Array, Indices

# Chances that rows of data would look so: below the first they are skipped, below the second told.
PROOF, DOUBT = 1e-4, 4e-3
MOST_CLOSING = 12  # rows
_UNUSUAL = 0.01  # the chance of a row that stands apart from the rest
_SOME_PERCENTILE = 0.05  # the least chance of being one, since there are many
_MOST_COMPARED = 20  # columns
_MOST_WORK = 50_000  # a table's rows times a run's; past it, a run must stand apart or be a total


def closing_summaries(reading: Reading, skipped: Indices) -> tuple[float, Indices]:
    """The run of last rows that is least likely to be data, after the chance that it is."""
    columns = reading.table.columns
    values = {column.name: _figures_in(column, reading) for column in columns}
    numbers = [column.name for column in columns if column.kind == "number"][-_MOST_COMPARED:]
    length = len(reading.table)
    tail = np.setdiff1d(np.arange(max(2, length - MOST_CLOSING), length), skipped)

    def above(name: str, row: int) -> Array:
        return np.delete(values[name][:row], skipped[skipped < row])

    def new_gaps(row: int, start: int) -> set[str]:
        """The columns in which the row has no value, though all of the data has."""
        gappy = (name for name in values if np.isnan(values[name][row]))
        return {name for name in gappy if not np.isnan(above(name, start)).any()}

    def run_chance(rows: Indices, statistics: Collection[str]) -> float:
        start = rows[0]
        data = [above(name, start) for name in numbers]
        chance = 1.0
        for row in rows:
            own = _row_chance([values[name][row] for name in numbers], data, statistics)
            if own == math.inf:
                return own
            # Data has gaps too, so a gap only adds to other evidence. A word among numbers is more.
            gaps = new_gaps(row, start)
            has_label = any(name in reading.flaws for name in gaps.intersection(numbers))
            stands_apart = has_label or (gaps and own < 1)
            chance *= own * _UNUSUAL if stands_apart else own
        return chance

    best = 1.0, tail[:0]
    for count, start in enumerate(tail[::-1], 1):
        is_worth = count * length <= _MOST_WORK or new_gaps(start, start)
        if is_worth or count == 1:
            # Any row may be near an extreme, so one that stands alone must be a total or a mean.
            is_lone = count == 1 and not (len(skipped) or new_gaps(start, start))
            chance = run_chance(
                tail[-count:], STATISTICS if is_worth and not is_lone else ["total"]
            )
            # Once there is proof, a row above it must bring its own.
            if chance < best[0] * (DOUBT if best[0] < PROOF else 1):
                best = chance, tail[-count:]
    return best


def _figures_in(column: Column, reading: Reading) -> Array:
    """Among the whole numbers of an index, 25% is a label."""
    is_mixed = column.format.percent == "signs" and column.name in reading.flaws
    return np.where(column.values % 1, np.nan, column.values) if is_mixed else column.values


def _row_chance(cells: list[float], data: list[Array], statistics: Collection[str]) -> float:
    """How likely a row of data is to match a statistic so closely; infinite if it matches none."""
    filled = [pair for pair in zip(cells, data, strict=True) if not np.isnan(pair[0])]
    for name in statistics:
        if all(agrees(cell, figures_of(name, values)) for cell, values in filled):
            break
    else:
        return math.inf
    chances = [cell_chance(cell, values, name) for cell, values in filled]
    if min(chances, default=1) == 1:
        return 1
    # Columns that follow each other exactly are only one witness.
    steps = np.nan_to_num(np.diff([values for _, values in filled]))
    chance = math.prod(chances) if np.linalg.matrix_rank(steps, rtol=1e-9) > 1 else max(chances)
    if max(chances) < 1 and all(np.isclose(c, np.nansum(v), 1e-12, 0) for c, v in filled):
        return chance * _UNUSUAL  # a total lies far from the rest
    return float(np.clip(chance * len(STATISTICS), _SOME_PERCENTILE * (name == "percentile"), 1))


def cell_chance(cell: float, data: Array, statistic: str) -> float:
    """The share of its column's range that it pins down, or of the data that has its value."""
    data = data[~np.isnan(data)]
    if len(data) < 2 or np.isnan(cell) or np.isclose(cell, 2 * data[-1] - data[-2]):
        return 1  # as for the next of 1, 2, 3
    if cell == 0:
        return 1  # as is the total or the mean of any symmetric design
    repeats = float(np.mean(data == cell))
    if repeats and statistic in ("median", "percentile", "extreme"):
        return 1  # which a repeated row of data can be
    miss = min(abs(cell - figure) for figure in figures_of(statistic, data))
    step = max(2 * miss, min(map(last_place, [cell, *data[-3:]])))
    return min(1, max(repeats, step / max(step, np.ptp([cell, data.min(), data.max()]))))
