"""Which row is which, as others come and go, and sets of rows as sorted numbers."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from lfd_gui.model.support.arrays import Indices, Mask

_unused_ids = count(step=2**32)  # further apart than any table is long


@dataclass(frozen=True, eq=False)
class RowIds:
    """Rising ids, held as runs so that millions of rows cost nothing.

    The run that begins at row `starts[i]` counts up from the id `firsts[i]`. The last has no end.
    """

    starts: Indices
    firsts: Indices

    @classmethod
    def new(cls) -> "RowIds":
        return cls(np.array([0]), np.array([next(_unused_ids)]))

    def of(self, rows: Indices) -> Indices:
        run = self.starts.searchsorted(rows, "right") - 1
        ids: Indices = self.firsts[run] + rows - self.starts[run]
        return ids

    def find(self, ids: Indices, length: int) -> tuple[Indices, Mask]:
        """The rows that have these ids in a table of this length, and which ids it has."""
        run = self.firsts.searchsorted(ids, "right") - 1
        rows = self.starts[run] + ids - self.firsts[run]
        is_last = run == len(self.starts) - 1
        ends = np.where(is_last, length, self.starts.take(run + 1, mode="clip"))
        found = (run >= 0) & (rows < ends)
        return rows[found], found

    def grown(self, length: int) -> "RowIds":
        """With rows added after `length`. They get new ids, even in the place of undone rows."""
        used = self.starts < length
        return RowIds(
            np.append(self.starts[used], length), np.append(self.firsts[used], next(_unused_ids))
        )

    def only(self, kept: Mask) -> "RowIds":
        gone = np.flatnonzero(~kept)
        begins = np.zeros(len(kept) + 1, bool)
        begins[self.starts] = True
        begins[gone + 1] = True
        begins[gone] = False
        starts = np.flatnonzero(begins)
        return RowIds(starts - gone.searchsorted(starts), self.of(starts))


def union(*parts: Indices) -> Indices:
    """The rows that are in any part, in order and once each. A mask beats a sort."""
    if len(parts) == 1 and (parts[0][1:] > parts[0][:-1]).all():
        return parts[0]
    chosen = _blank_mask(*parts)
    for rows in parts:
        chosen[rows] = True
    return np.flatnonzero(chosen)


def toggled(selection: Indices, rows: Indices) -> Indices:
    """The selection without those of `rows` that it had, and with the others."""
    chosen = _blank_mask(selection, rows)
    chosen[selection] = True
    chosen[rows] = ~chosen[rows]
    return np.flatnonzero(chosen)


def _blank_mask(*parts: Indices) -> Mask:
    return np.zeros(1 + max(rows.max(initial=-1) for rows in parts), bool)
