"""Giving a column another name, as an edit. The model stays the same."""

from dataclasses import replace

from lfd_gui.document.document import Document
from lfd_gui.document.edits import release
from lfd_gui.document.table import Table
from lfd_gui.model.data.names import tidy_name
from lfd_gui.model.errors import InputError
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings

_LONGEST_NAME = 200


def rename_column(document: Document, old: str, new: str) -> Document:
    """Typed terms that name the column follow it."""
    before = document.data
    new = tidy_name(new)
    if new == before.table[old].name:
        return document
    if not 0 < len(new) <= _LONGEST_NAME:
        raise InputError(f"A column’s name must have from 1 to {_LONGEST_NAME} characters.")
    if new in before.table.names:
        raise InputError(f"There is already a column “{new}”.")
    document = release(document)
    if not document.other_way:
        return _renamed_one_way(document, old, new)
    other = _renamed_one_way(document.turned(), old, new)
    return replace(_renamed_one_way(document, old, new), other_way=other.way)


def _renamed_one_way(document: Document, old: str, new: str) -> Document:
    before = document.data

    def renamed(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    def following(settings: Settings, inputs: tuple[str, ...] = before.inputs) -> Settings:
        names = replace(before, inputs=inputs).numeric_inputs
        categories = tuple(name for name in inputs if name not in names)
        basis = settings.basis.renamed(names, renamed(names), renamed(categories))
        return changed(settings, basis=basis)

    columns = (replace(c, name=new) if c.name == old else c for c in document.data.table.columns)
    data = replace(
        document.data,
        table=Table(tuple(columns)),
        inputs=renamed(before.inputs),
        outputs=renamed(before.outputs),
    )
    kept = tuple(replace(run, settings=following(run.settings)) for run in document.kept)
    pins = tuple(
        replace(pin, inputs=renamed(pin.inputs), settings=following(pin.settings, pin.inputs))
        for pin in document.pins
    )
    settings = following(document.settings)
    return replace(document, data=data, settings=settings, kept=kept, pins=pins)
