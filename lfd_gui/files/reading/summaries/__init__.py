"""Rows that sum up other rows: totals, means, deviations and the like."""

import numpy as np

from lfd_gui.files.reading.result import Reading
from lfd_gui.files.reading.summaries.closing import DOUBT, MOST_CLOSING, PROOF, closing_summaries
from lfd_gui.files.reading.summaries.labelled import labelled_summaries
from lfd_gui.model.data.notes import Note, listed
from lfd_gui.model.support.arrays import Indices

_MOST_STRAYS = 3  # rows


def find_summaries(reading: Reading) -> tuple[Indices, list[Note]]:
    """Such rows in order, and notes on them and on any that are in doubt."""
    table = reading.table
    found = labelled_summaries(table)
    rows = np.unique(np.concatenate([np.zeros(0, np.intp), *found.values()]))
    if len(rows) == len(table):
        return rows[:0], []
    chance, closing = closing_summaries(reading, rows)
    last = "the last row" if len(closing) == 1 else f"the last {len(closing)} rows"
    names = list(found)
    doubtful = None
    if chance < PROOF:
        names.append(f"{len(closing)} more at the end" if found else last)
        rows = np.union1d(rows, closing)
    elif chance < DOUBT:
        doubtful = last
    elif _leaves_strays(rows, len(table)):
        doubtful = "other rows among the closing summaries"
    amount = "1 row that sums" if len(rows) == 1 else f"{len(rows):,} rows that sum"
    notes = [Note(f"Skipped {amount} up others: {listed(names)}.")] if names else []
    if doubtful:
        remedy = "if they sum up the rest, delete them"
        notes.append(Note(f"The figures in {doubtful} were taken as data; {remedy}.", None, True))
    return rows, notes


def _leaves_strays(skipped: Indices, length: int) -> bool:
    """Whether a row lies alone between the last summaries, or a few below them."""
    edges = [*skipped[skipped >= max(2, length - MOST_CLOSING)], length]
    counts = np.diff(edges) - 1
    return 1 in counts or (len(counts) > 0 and 0 < counts[-1] <= _MOST_STRAYS)
