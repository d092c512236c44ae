"""Giving a column another name, as an edit. The model stays the same."""

from dataclasses import replace

from lfd_gui.document.document import Document
from lfd_gui.document.edits import release
from lfd_gui.document.table import Column, Table
from lfd_gui.model.data.names import tidy_name
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.computed import Formula
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings

_LONGEST_NAME = 200


def rename_column(document: Document, old: str, new: str) -> Document:
    """Typed terms and formulas that name the column follow it."""
    before = document.data
    new = tidy_name(new)
    if new == before.table[old].name:
        return document
    check_name(new, before.table)
    document = release(document)
    if not document.other_way:
        return _renamed_one_way(document, old, new)
    other = _renamed_one_way(document.turned(), old, new)
    return replace(_renamed_one_way(document, old, new), other_way=other.way)


def check_name(name: str, table: Table) -> None:
    if not 0 < len(name) <= _LONGEST_NAME:
        raise InputError(f"A column’s name must have from 1 to {_LONGEST_NAME} characters.")
    if name in table.names:
        raise InputError(f"There is already a column “{name}”.")


def _renamed_table(table: Table, old: str, new: str) -> Table:
    columns: list[Column] = []
    for column in table.columns:
        if (formula := column.formula) and old in formula.sources:
            sources = [new if name == old else name for name in formula.sources]
            text = formula.with_name(old, new)
            column = replace(column, formula=Formula.of(text, Table(tuple(columns)).types(sources)))
            if column.formula and column.formula.term.python() != formula.term.python():
                raise InputError(f"The formula of “{column.name}” could not tell “{new}” apart.")
        columns.append(replace(column, name=new) if column.name == old else column)
    return Table(tuple(columns))


def _renamed_one_way(document: Document, old: str, new: str) -> Document:
    before = document.data

    def renamed(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    def following(settings: Settings, inputs: tuple[str, ...] = before.inputs) -> Settings:
        names = replace(before, inputs=inputs).numeric_inputs
        categories = tuple(name for name in inputs if name not in names)
        basis = settings.basis.renamed((names, categories), (renamed(names), renamed(categories)))
        return changed(settings, basis=basis, by=new if settings.by == old else settings.by)

    data = replace(
        document.data,
        table=_renamed_table(before.table, old, new),
        inputs=renamed(before.inputs),
        outputs=renamed(before.outputs),
    )
    kept = tuple(replace(run, settings=following(run.settings)) for run in document.kept)
    pins = tuple(
        replace(pin, inputs=renamed(pin.inputs), settings=following(pin.settings, pin.inputs))
        for pin in document.pins
    )
    settings = following(document.settings)
    return replace(document, subject=data, settings=settings, kept=kept, pins=pins)
