"""A table, with the part that each of its columns and rows plays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from lfd_gui.document.row_ids import RowIds
from lfd_gui.document.table import Table
from lfd_gui.model.data.column_type import units_of
from lfd_gui.model.data.columns import refuse_identifiers
from lfd_gui.model.data.levels import KEEP_AS_WRITTEN, refuse_clash
from lfd_gui.model.data.tasks import CURVE, Task, classes_task
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array, Indices, Mask, lazy

_MOST_GROUPS = 100


class RowSet(IntEnum):
    """What a row is for: to be fitted, to give the final verdict, or to choose among models."""

    TRAIN = 0
    TEST = 1
    VALIDATION = 2

    @property
    def word(self) -> str:
        """Its name in tables and sentences."""
        return self.name.lower()


RowSets = NDArray[np.int8]  # a RowSet for each row


@dataclass(frozen=True)
class Labels:
    """The output values that count as +1 and −1. With no `negative`, every other value is −1.

    With `more`, there are many classes, and those two are merely the first and the second.
    """

    positive: float
    negative: float | None = None
    more: tuple[float, ...] = ()

    @classmethod
    def of(cls, values: Sequence[float]) -> "Labels":
        return cls(values[0], values[1], tuple(values[2:]))

    @property
    def values(self) -> tuple[float, ...]:
        """Those of the classes that have one, in order."""
        return (
            (self.positive,)
            if self.negative is None
            else (self.positive, self.negative, *self.more)
        )

    def encoded(self, y: Array) -> Array:
        """A column of values, as the task has it."""
        if self.more:
            return np.asarray(np.array(self.values)[:, None] == y.T, float).T
        return np.where(y == self.positive, 1.0, -1.0)


class Roles(NamedTuple):
    """The part that the columns play."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    labels: Labels | None


NO_ROLES = Roles((), (), None)


def task_with(labels: Labels | None) -> Task:
    return classes_task(2 + len(labels.more)) if labels else CURVE


@dataclass(frozen=True, eq=False)
class Origin:
    """The `file` that data was read from, and the `flags` with which `fit` would read it so.

    They give this very `table` and these `sets`, and say nothing of what edits make of them.
    """

    file: str
    flags: tuple[str, ...] | None
    table: Table
    sets: RowSets


@dataclass(frozen=True, eq=False)
class Data:
    """A table and the part each column and row plays. `sets` has the RowSet of each row.

    What is `derived` from it stays with it, until the store lets that go.
    """

    table: Table
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    sets: RowSets
    labels: Labels | None = None
    title: str = "Untitled"
    credit: str = ""
    ids: RowIds = field(default_factory=RowIds.new)
    left_out: Indices | None = None  # rows that no set uses, since a rival model cannot
    origin: Origin | None = None
    derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        used = self.inputs + self.outputs
        if not self.inputs or not self.outputs or len(set(used)) < len(used):
            raise InputError("Choose at least one input and one output, and no column as both.")
        for name in used:
            if self.table[name].kind == "text" and name in self.outputs and not self.labels:
                raise InputError(f"Column “{name}” holds text, not numbers.")
        if self.labels and len(self.outputs) > 1:
            raise InputError("Classes take one output column.")
        if self.labels and len(set(self.labels.values)) < len(self.labels.values):
            raise InputError("The classes must be different.")
        if self.sets.shape != (len(self.table),):
            raise InputError("The marks of the sets do not match the rows of the table.")

    @property
    def roles(self) -> Roles:
        return Roles(self.inputs, self.outputs, self.labels)

    @lazy
    def numeric_inputs(self) -> tuple[str, ...]:
        """The inputs that are not categories."""
        return tuple(name for name in self.inputs if self.table[name].kind != "text")

    @property
    def units(self) -> list[str]:
        """Sentences on what the dates and times in use count."""
        return units_of(self.table.types(self.inputs + self.outputs))

    @property
    def flags(self) -> tuple[str, ...] | None:
        """Those that give this data from its file. None once it has been edited by hand."""
        origin = self.origin
        is_intact = origin and origin.table is self.table and origin.sets is self.sets
        return origin.flags if origin and is_intact else None

    def read_from(self, file: str, flags: tuple[str, ...] | None) -> "Data":
        return replace(self, origin=Origin(file, flags, self.table, self.sets))

    def made_from(self, earlier: "Data", *flags: str) -> "Data":
        """This data, as what some more flags make of the `earlier`."""
        if earlier.origin is None or earlier.flags is None:
            return self
        return self.read_from(earlier.origin.file, (*earlier.flags, *flags))

    @property
    def groupings(self) -> list[str]:
        """The categories, other than the output, with few enough levels for a curve each."""
        most = min(_MOST_GROUPS, len(self.table) // 2)
        spare = (column for column in self.table.columns if column.name not in self.outputs)
        return [column.name for column in spare if 1 < len(column.levels) <= most]

    def axis_input(self, index: int) -> str:
        """The input that a view's index means. A category gives way to a numeric input."""
        name = self.inputs[index % len(self.inputs)]
        numeric = self.numeric_inputs
        return numeric[0] if numeric and name not in numeric else name

    def refuse_identifiers(self) -> None:
        """Raise an InputError if a category only tells the rows apart, or its levels clash."""
        for name in self.inputs + self.outputs:
            refuse_clash(self.table[name].type, KEEP_AS_WRITTEN)
        for name in self.inputs:
            if self.table[name].kind == "text":
                refuse_identifiers(name, self.table[name].values)

    def find_rows(self, rows: Indices, ids: RowIds) -> tuple[Indices, Mask]:
        """What the `rows` of data with other `ids` are numbered here, and which are here at all."""
        if ids is self.ids:
            return rows, np.ones(len(rows), bool)
        # A part at a time stays in the processor's cache.
        parts = np.array_split(rows, 1 + len(rows) // 32_768)
        here, found = zip(*(self.ids.find(ids.of(p), len(self.table)) for p in parts), strict=True)
        return np.concatenate(here), np.concatenate(found)

    def has_rows_of(self, other: "Data") -> bool:
        """Whether both are the very same rows under one title, whatever roles the columns have."""
        return self.table is other.table and self.sets is other.sets and self.title == other.title

    def rows_in(self, part: RowSet) -> Mask:
        marks: Mask = self.sets == part.value  # the member itself would widen every mark
        return marks

    @classmethod
    def of(
        cls,
        table: Table,
        inputs: tuple[str, ...],
        outputs: tuple[str, ...],
        labels: Labels | None = None,
        title: str = "Untitled",
        credit: str = "",
    ) -> "Data":
        """Data whose rows are all for training."""
        return cls(table, inputs, outputs, np.zeros(len(table), np.int8), labels, title, credit)


Function = TypeVar("Function", bound=Callable[..., Any])


def derived(function: Function) -> Function:
    """Keep a function's last answer with the Data that is its first argument."""

    @wraps(function)
    def recall(data: Data, *arguments: object) -> Any:
        last = data.derived.get(function)
        if last is None or last[0] != arguments:
            last = data.derived[function] = arguments, function(data, *arguments)
        return last[1]

    return cast(Function, recall)
