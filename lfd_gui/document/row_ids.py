"""Which row is which. A row's number changes as others come and go, but its id never does."""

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
        found = (run >= 0) & (rows < np.append(self.starts[1:], length)[run])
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
