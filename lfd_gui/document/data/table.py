"""A table of named columns. Arrays are never written to, so tables can share them."""

from dataclasses import dataclass

from lfd_gui.model.data.column_type import Kind
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array, lazy


@dataclass(frozen=True, eq=False)
class Column:
    """One named column of a table.

    `values` holds numbers, days since 1970-01-01, or indices into `levels`. NaN is missing.
    """

    name: str
    values: Array
    kind: Kind = "number"
    levels: tuple[str, ...] = ()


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

    @lazy
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @lazy
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}
