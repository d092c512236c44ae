"""Columns and their formulas as files hold them, and back."""

from collections.abc import Mapping, Sequence

import msgspec

from lfd_gui.files.formats import version_3
from lfd_gui.model.data.column_type import ColumnType
from lfd_gui.model.features.computed import Formula


def stored_type(column: ColumnType) -> version_3.Column:
    return msgspec.convert(column, version_3.Column, from_attributes=True)


def restored_type(column: version_3.Column) -> ColumnType:
    return msgspec.convert(column, ColumnType, from_attributes=True)


def stored_formulas(formulas: Mapping[str, Formula]) -> tuple[version_3.Computed, ...]:
    return tuple(version_3.Computed(name, f.text, f.sources) for name, f in formulas.items())


def restored_formulas(
    computed: Sequence[version_3.Computed], columns: Sequence[ColumnType]
) -> dict[str, Formula]:
    """Each is read in the names of its own sources, so no later column can change its meaning."""
    names = {each.name for each in computed}
    known = {column.name: column for column in columns if column.name not in names}
    formulas = {}
    for each in computed:
        if not set(each.sources) <= set(known):
            raise ValueError(f"“{each.name}” is computed from a column that it lacks")
        formulas[each.name] = Formula.of(each.formula, [known[name] for name in each.sources])
        known[each.name] = ColumnType(each.name)
    return formulas
