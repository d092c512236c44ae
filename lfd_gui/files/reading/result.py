"""A table as it was read, with what was assumed, and the choice of inputs and outputs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import isnan
from pathlib import Path

import numpy as np

from lfd_gui.document.table import Column, Table
from lfd_gui.model.data.column_type import HOLDS
from lfd_gui.model.data.names import find_names
from lfd_gui.model.data.notes import Note, listed, quoted
from lfd_gui.model.errors import InputError

Names = tuple[str, ...]
SET_NAMES = ("train", "validation", "test")


@dataclass(frozen=True, eq=False)
class Reading:
    """The table that was read, and what was learnt on the way.

    `flaws` says, for each column that cannot be used as numbers, where and why.

    `outputs` are the columns that the files themselves offer as y. `groups` gives the columns of
    each named matrix. `hint` suggests another way to read the table. To pair two files,
    `empty_rows` has how many of the table's rows came before each empty one. Blank lines at
    the end are not among those, since editors add and drop them.
    """

    table: Table
    has_header: bool
    sheets: Names = ()
    sheet: str | None = None
    remarks: tuple[Note, ...] = ()
    flaws: Mapping[str, str] = field(default_factory=dict)
    row_names: Names = ()
    header_is_comment: bool = False
    outputs: Names = ()
    groups: Mapping[str, Names] = field(default_factory=dict)
    hint: str | None = None
    y_file: Path | None = None
    empty_rows: tuple[int, ...] = ()
    ends_blank: bool = False
    file: str = ""
    flags: Names | None = None  # those with which `fit` reads the `file` in this way

    @property
    def sets(self) -> Column | None:
        """The first column, if it names the set of each row, as exported data does."""
        first = self.table.columns[0]
        names_sets = len(first.levels) > 1 and set(first.levels) <= set(SET_NAMES)
        return first if names_sets and first.name.rstrip("_") == "set" else None

    @property
    def inner_gaps(self) -> list[int]:
        """Those of the `empty_rows` that have a row after them."""
        return [row for row in self.empty_rows if row < len(self.table)]

    @property
    def is_double_spaced(self) -> bool:
        return len(set(self.inner_gaps)) >= max(2, len(self.table) - 1)

    def filled(self, length: int) -> "Reading":
        """With enough of its empty rows, as missing values, to be of this length."""
        gaps = np.array(self.empty_rows[: length - len(self.table)], np.intp)
        columns = (replace(c, values=np.insert(c.values, gaps, np.nan)) for c in self.table.columns)
        return replace(self, table=Table(tuple(columns)))

    def notes(self, names: Sequence[str]) -> list[str]:
        """What was assumed or skipped, in the file as a whole and in the named columns."""
        return [note.text for note in self._concerning(names)]

    def left_out(self, used: Names) -> list[str]:
        """Notes that name the columns which are not in use and which no default would take."""
        names: dict[str, list[str]] = {}
        in_use = set(self.table.raw(used))
        for column in self.table.columns:
            if column.name not in in_use and (reason := self._why_no_default(column)):
                names.setdefault(reason, []).append(quoted(column.name))
        return [f"Left out as {reason}: {listed(named)}." for reason, named in names.items()]

    def find(self, name: str) -> str | None:
        """The table's own name for a column, given in another spelling or by its place, as c2."""
        return name if name in self.table else find_names([name], self.table.names).get(name)

    def ambiguous(self, names: Sequence[str]) -> bool:
        """Whether a guess that an option could overrule bears on the named columns."""
        return any(note.ambiguous for note in self._concerning(names))

    def choose(
        self, inputs: Sequence[str] | None, outputs: Sequence[str] | None, labels: bool = False
    ) -> tuple[Names, Names]:
        """Check the named columns and fill in the defaults. `labels` allows text as an output."""
        xs = self.spelled(inputs or ())
        ys = self.spelled(outputs or ())
        for name, count in Counter(xs + ys).items():
            if count > 1 and name in xs and name in ys:
                raise InputError(f"Column “{name}” cannot be both an input and an output.")
            if count > 1:
                raise InputError(f"Column “{name}” is chosen twice.")
        # Times are numbers, but take no default role from a table that has enough without them.
        numeric = ("number",) if len(self._spare(("number",), ())) > 1 else ("number", "time")
        if outputs is None:
            kinds = (*numeric, "text") if labels else numeric
            ys = tuple(name for name in self.outputs if name not in xs)
            ys = ys or self._spare(kinds, (*xs, *self.table.formulas(self.table.names)))[-1:]
            if not ys:
                raise self._nothing_left("output", xs)
        for name in ys:
            self._check(self.table[name], is_output=True, text_allowed=labels)
        if inputs is None:
            taken = ys + self.outputs if set(ys) <= set(self.outputs) else ys
            taken += self._akin_to(ys)
            xs = self._default_inputs(taken) or self._spare(("date", "time"), taken)[:1]
            if not xs:
                raise self._nothing_left("input", ys)
        for name in xs:
            self._check(self.table[name], is_output=False, text_allowed=True)
        return xs, ys

    def _concerning(self, names: Sequence[str]) -> list[Note]:
        named = {*names, *self.table.raw(names)}
        return [note for note in self.remarks if note.column is None or note.column in named]

    def spelled(self, names: Sequence[str]) -> Names:
        """The table's own names for these columns. A matrix stands for all of its columns."""
        columns = (column for name in names for column in self.groups.get(name, (name,)))
        return tuple(self.table[self.find(name) or name].name for name in columns)

    def _akin_to(self, outputs: Names) -> Names:
        """The columns that would give the outputs away, as wage does log(wage)."""
        table = self.table
        raw = set(table.raw(outputs))
        computed = table.formulas(table.names)
        return (*raw, *(name for name in computed if raw.intersection(table.raw([name]))))

    def _default_inputs(self, taken: Names) -> Names:
        """Numbers, and the categories that the user or the file has declared."""
        spare = (self.table[name] for name in self._spare(("number", "text"), taken))
        return tuple(c.name for c in spare if c.kind == "number" or c.format.verbatim)

    def _why_no_default(self, column: Column) -> str | None:
        if column is self.sets:
            return None
        if column.name in self.row_names:
            return "row names"
        if column.kind != "number":
            return "text, not numbers" if column.kind == "text" else HOLDS[column.kind]
        return "empty" if len(self.table) and _is_empty(column) else None

    def _spare(self, kinds: Names, taken: Names) -> Names:
        """Columns open to a default. Flawed ones count, so that a typo is reported, not avoided."""
        closed = {*taken, *self.row_names}
        return tuple(
            column.name
            for column in self.table.columns
            if column.kind in kinds
            and column.name not in closed
            and (column.name in self.flaws or not _is_empty(column))
        )

    def _nothing_left(self, role: str, taken: Names) -> InputError:
        problem = f"There is no column of numbers left to be the {role}."
        text = self._spare(("text",), taken)
        flaw = self.flaws.get(text[-1]) if text else None
        return InputError(f"{problem} {flaw}" if flaw else problem)

    def _check(self, column: Column, is_output: bool, text_allowed: bool) -> None:
        if column.name in self.flaws and not (text_allowed and column.kind == "text"):
            raise InputError(self.flaws[column.name])
        if is_output and column.kind == "date":
            raise InputError(f"Column “{column.name}” holds dates, which can only be an input.")
        if _is_empty(column):
            raise InputError(f"Column “{column.name}” has no values.")
        for source in self.table.raw([column.name]) if column.formula else ():
            self._check(self.table[source], is_output=False, text_allowed=True)


def _is_empty(column: Column) -> bool:
    return all(map(isnan, column.values[:1].tolist())) and bool(np.isnan(column.values).all())
