"""A table of named columns. Arrays are never written to, so tables can share them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from lfd_gui.model.data.column_type import UNKNOWN_FORMAT, ColumnType, Format, Kind
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.computed import Formula, with_computed
from lfd_gui.model.support.arrays import Array, lazy


@dataclass(frozen=True, eq=False)
class Column:
    """One named column of a table.

    It is a `ColumnType` with its `values`, among which NaN is missing. With a `formula`, they
    follow the columns before it.
    """

    name: str
    values: Array
    kind: Kind = "number"
    levels: tuple[str, ...] = ()
    format: Format = UNKNOWN_FORMAT
    formula: Formula | None = None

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

    def formulas(self, names: Sequence[str]) -> dict[str, Formula]:
        """Those that it takes to compute these columns, in the order to apply them."""
        needed = set(names)
        found = {}
        for column in reversed(self.columns):
            if column.name in needed and column.formula:
                found[column.name] = column.formula
                needed.update(column.formula.sources)
        return dict(reversed(found.items()))

    def raw(self, names: Sequence[str]) -> tuple[str, ...]:
        """These columns, with each computed one replaced by those that it comes from."""
        made_from: dict[str, tuple[str, ...]] = {}

        def replaced(some: Sequence[str]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(raw for name in some for raw in made_from.get(name, [name])))

        for name, formula in self.formulas(names).items():
            made_from[name] = replaced(formula.sources)
        return replaced(names)

    def read(self, text: str) -> Formula:
        """A formula in these columns. One that is named by its own formula is just that again."""
        named = (c.type for c in self.columns if not (c.formula and c.formula.text == c.name))
        return Formula.of(text, list(named))

    def computed(
        self, formulas: Mapping[str, Formula], cells: Mapping[str, Array] | None = None
    ) -> dict[str, Array]:
        """The values of these formulas, in the whole table or in rows with these `cells`."""
        types = {column.name: column.type for column in self.columns}
        values = with_computed(formulas, types, cells or {c.name: c.values for c in self.columns})
        return {name: values[name] for name in formulas}

    def with_formulas(self, formulas: Mapping[str, Formula]) -> "Table":
        """The table with these columns computed afresh, or added at its end."""
        if not formulas:
            return self
        columns = dict(self._by_name)
        for name, values in self.computed(formulas).items():
            columns[name] = Column(name, values, formula=formulas[name])
        return Table(tuple(columns.values()))

    @lazy
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @lazy
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}
