"""A table of named columns. Arrays are never written to, so tables can share them."""

from collections.abc import Sequence
from dataclasses import dataclass

from lfd_gui.model.data.column_type import UNKNOWN_FORMAT, ColumnType, Format, Kind
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array, lazy


@dataclass(frozen=True, eq=False)
class Column:
    """One named column of a table.

    It is a `ColumnType` with its `values`, among which NaN is missing.
    """

    name: str
    values: Array
    kind: Kind = "number"
    levels: tuple[str, ...] = ()
    format: Format = UNKNOWN_FORMAT

    @classmethod
    def of(cls, column: ColumnType, values: Array) -> "Column":
        return cls(column.name, values, column.kind, column.levels, column.format)

    @property
    def type(self) -> ColumnType:
        return ColumnType(self.name, self.kind, self.levels, self.format)


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of one length, with distinct names."""

    columns: tuple[Column, ...]

    def __len__(self) -> int:
        return len(self.columns[0].values)

    def __getitem__(self, name: str) -> Column:
        if name in self:
            return self._by_name[name]
        shown = ", ".join(self.names[:20]) + (", …" if len(self.columns) > 20 else "")
        raise InputError(f"There is no column “{name}”. The columns are: {shown}.")

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def types(self, names: Sequence[str]) -> tuple[ColumnType, ...]:
        return tuple(self[name].type for name in names)

    @lazy
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @lazy
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}
