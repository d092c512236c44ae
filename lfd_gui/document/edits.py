"""Everything a user can do to a document, as pure functions. A bad edit raises InputError."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from lfd_gui.document.data import Data, Labels, RowSet, RowSets, task_with
from lfd_gui.document.document import Document, DraggedRows
from lfd_gui.document.labels import all_classes, class_values, unseen_labels
from lfd_gui.document.points import encoding_of, split
from lfd_gui.document.table import Column, Table
from lfd_gui.model.data.levels import VERBATIM, clashing, looked_up
from lfd_gui.model.data.tasks import winners
from lfd_gui.model.errors import MAX_MAGNITUDE, MAX_ROWS, InputError
from lfd_gui.model.features import Linear
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Batch
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.support.number_text import number

Edit = Callable[[Document], Document]
Values = Mapping[str, Array]


def with_model(document: Document, settings: Settings) -> Document:
    if not document.surface:
        encoding_of(document.data, settings.effective).check()
    return document if settings == document.settings else replace(document, settings=settings)


def with_named_inputs(document: Document, settings: Settings) -> Document:
    """Take up these settings. Columns that they name, and cannot do without, join the inputs."""
    if document.surface:
        return with_model(document, settings)
    data = document.data
    try:
        encoding_of(data, settings.effective)
    except InputError:
        spare = [name for name in data.table.names if name not in data.outputs]
        named = {*settings.basis.columns_named(spare), settings.by} - set(data.inputs)
        if missing := tuple(name for name in spare if name in named):
            document = with_roles(document, data.inputs + missing, data.outputs, data.labels)
    return with_model(document, settings)


def with_settings(document: Document, **changes: Any) -> Document:
    return with_model(document, document.settings.but(**changes))


def with_value(document: Document, name: str, value: Any) -> Document:
    """Change one parameter, whether of the settings or of the basis, the loss or the solver."""
    return with_named_inputs(document, document.settings.with_value(name, value))


def with_solver(document: Document, **changes: Any) -> Document:
    return with_settings(document, solver=changed(document.settings.solver, **changes))


def with_start(document: Document, start: tuple[float, ...] | Literal["zero"]) -> Document:
    """Begin the run at these scaled weights. A solver that takes no steps gives way to batch."""
    if document.settings.solver.takes_steps:
        return with_solver(document, start=start)
    return with_settings(document, solver=Batch(start=start))


def with_roles(
    document: Document, inputs: tuple[str, ...], outputs: tuple[str, ...], labels: Labels | None
) -> Document:
    """Use other columns or classes, keeping the settings that still make sense.

    Kept runs answered another question, so they go. Pinned models take up the new one if they can.
    Between a curve and classes, each way keeps its own model, runs and pins.
    """
    return with_roles_of(
        document, replace(document.data, inputs=inputs, outputs=outputs, labels=labels)
    )


def with_roles_of(document: Document, data: Data) -> Document:
    """The same, given the document's rows in their new roles."""
    data.refuse_identifiers()
    task = task_with(data.labels)
    if task.name == document.settings.task.name:
        return _asking(replace(document, kept=()), data)
    if not document.other_way:
        settings = document.settings.for_task(task)
        return _asking(Document(data, settings, race=document.race, other_way=document.way), data)
    turned = document.turned()
    return turned if data.roles == turned.data.roles else _asking(turned, data)


def _asking(document: Document, data: Data) -> Document:
    """The document's models, as far as they serve data with other roles."""
    task = task_with(data.labels)
    settings = document.settings.without_placed_start().for_task(task)
    if settings.by and not _basis_serves(data, changed(settings, basis=Linear())):
        settings = changed(settings, by=None)
    if not _basis_serves(data, settings):
        settings = changed(settings, basis=Linear())
    kept = tuple(
        replace(run, settings=run.settings.without_placed_start().for_task(task))
        for run in document.kept
        if _basis_serves(data, run.settings)
    )
    pins = tuple(pin for pin in document.pins if set(data.outputs).isdisjoint(pin.inputs))
    if task != document.settings.task:
        pins = tuple(
            replace(pin, settings=pin.settings.without_placed_start().for_task(task))
            for pin in pins
        )
    return replace(document, subject=data, settings=settings, dragged=None, kept=kept, pins=pins)


def _basis_serves(data: Data, settings: Settings) -> bool:
    try:
        return encoding_of(data, settings).suits_inputs
    except InputError:  # typed terms name a column that is not a numeric input
        return False


def add_rows(document: Document, values: Values, part: RowSet = RowSet.TRAIN) -> Document:
    """Columns that `values` leaves out are missing in the new rows."""
    data = document.data
    count = max(map(len, values.values()), default=0)
    _check(document, values, count)
    if not count:
        return document
    if len(data.table) + count > MAX_ROWS:
        raise InputError(f"A table holds at most {MAX_ROWS:,} rows.")
    blank = np.full(count, np.nan)
    marks = np.append(data.sets, np.full(count, part, np.int8))
    return _with_values(
        document,
        lambda column: np.append(column.values, values.get(column.name, blank)),
        sets=marks,
        ids=data.ids.grown(len(data.table)),
    )


def delete_rows(document: Document, rows: Indices) -> Document:
    if not len(rows):
        return document
    data = document.data
    kept = np.ones(len(data.table), bool)
    kept[rows] = False
    return _with_values(
        document, lambda column: column.values[kept], sets=data.sets[kept], ids=data.ids.only(kept)
    )


def clear(document: Document) -> Document:
    emptied = delete_rows(document, np.arange(len(document.data.table)))
    return replace(emptied, subject=replace(emptied.data, title="Untitled", credit="", origin=None))


def set_cells(document: Document, rows: Indices, values: Values) -> Document:
    _check(document, values, len(rows))
    return _with_cells(document, rows, values)


def _with_cells(document: Document, rows: Indices, values: Values) -> Document:
    def updated(column: Column) -> Array:
        if column.name not in values:
            return column.values
        copy = column.values.copy()
        copy[rows] = values[column.name]
        return copy

    return _with_values(document, updated)


def drag(document: Document, rows: Indices, values: Values) -> Document:
    """One frame of a drag of `rows`. `release` writes it into the table."""
    _check(document, values, len(rows))
    rows, order = np.unique(rows, return_index=True)
    cells = {name: values[name][order] for name in values}
    table = document.data.table
    if formulas := table.formulas(table.names):
        resting = {column.name: column.values[rows] for column in table.columns}
        computed = table.computed(formulas, resting | cells)
        for name in table.formulas(document.data.inputs + document.data.outputs):
            if (np.isnan(computed[name]) & ~np.isnan(resting[name])).any():
                raise InputError(f"“{name}” is undefined there.")
        cells |= computed
    return replace(document, dragged=DraggedRows(rows, cells))


def release(document: Document) -> Document:
    dragged = document.dragged
    return _with_cells(document, dragged.rows, dragged.values) if dragged else document


def label_value(data: Data, positive: bool) -> float:
    """The output value that puts a row in a class."""
    assert data.labels is not None
    if positive or data.labels.negative is not None:
        return data.labels.positive if positive else float(data.labels.negative or 0)
    column = data.table[data.outputs[0]]
    known = np.arange(len(column.levels)) if column.kind == "text" else column.values
    others = known[(known != data.labels.positive) & ~np.isnan(known)]
    if not len(others) and column.kind == "text":
        raise InputError(f"Column “{column.name}” names only one class.")
    return float(others[0]) if len(others) else -data.labels.positive or 1.0


def class_value(data: Data, place: int) -> float:
    """The same for the class at this place in their order."""
    assert data.labels is not None
    return data.labels.values[place] if data.labels.more else label_value(data, place == 0)


def add_class(document: Document) -> Document:
    """One more: a value of the output that no class has yet, or else a new one."""
    data = document.data
    assert data.labels is not None
    column = data.table[data.outputs[0]]
    values = [class_value(data, place) for place in range(2 + len(data.labels.more))]
    spare = [value for value in class_values(column).values() if value not in values]
    if data.labels.negative is None and spare:  # "the rest" comes apart into its own classes
        return with_roles(document, data.inputs, data.outputs, all_classes(column))
    if column.formula and not spare:
        raise InputError(f"“{column.name}” is computed, so it cannot be given another class.")
    numbers = range(len(values) + 1, 2 * len(values) + len(column.levels) + 2)
    if not spare and column.kind == "text":
        name = next(f"class {n}" for n in numbers if f"class {n}" not in column.levels)
        wider = replace(column, levels=(*column.levels, name))
        data = replace(
            data, table=Table(tuple(wider if c is column else c for c in data.table.columns))
        )
        spare = [float(len(column.levels))]
    value = spare[0] if spare else next(float(n) for n in numbers if n not in values)
    origin = data.origin and replace(data.origin, flags=None)  # no flags choose just these classes
    return with_roles_of(document, replace(data, labels=Labels.of([*values, value]), origin=origin))


def flip_labels(document: Document, rows: Indices) -> Document:
    """Each row goes to the other class, or of many to the next."""
    data = document.data
    if not data.labels or not len(rows):
        return document
    if data.labels.more:
        values = data.table[data.outputs[0]].values[rows]
        known = np.isin(values, data.labels.values)
        nexts = np.roll(data.labels.values, -1)[winners(data.labels.encoded(values[:, None]))]
        return set_cells(document, rows, {data.outputs[0]: np.where(known, nexts, values)})
    positive = data.table[data.outputs[0]].values[rows] == data.labels.positive
    flipped = np.where(positive, label_value(data, False), label_value(data, True))
    return set_cells(document, rows, {data.outputs[0]: flipped})


def assign_rows(document: Document, rows: Indices, part: RowSet) -> Document:
    marks = document.data.sets.copy()
    marks[rows] = part
    return with_marks(document, marks)


def toggle_rows(document: Document, rows: Indices, part: RowSet) -> Document:
    """Put rows in a set, or back into training if all of them are in it."""
    are_in = (document.data.sets[rows] == part).all()
    return assign_rows(document, rows, RowSet.TRAIN if are_in else part)


def train_on_all(document: Document) -> Document:
    return with_marks(document, np.zeros_like(document.data.sets))


def split_off(document: Document, fraction: float, part: RowSet = RowSet.TEST) -> Document:
    """Make a seeded share of all points in use this set. The other held-out set keeps its rows."""
    if not 0 <= fraction <= 1:
        raise InputError(f"The share of {part.word} data must be from 0 to 1, not {fraction}.")
    marks = document.data.sets.copy()
    marks[marks == part] = RowSet.TRAIN
    rows = split(document.data).rows
    shuffled = np.random.default_rng(document.settings.seed).permutation(rows)
    free = shuffled[marks[shuffled] == RowSet.TRAIN]
    marks[free[: round(fraction * len(rows))]] = part
    return with_marks(document, marks)


def replace_set(document: Document, table: Table, part: RowSet = RowSet.TEST) -> Document:
    """Put a second table's rows in the place of one set, matching columns by name."""
    document = delete_rows(document, np.flatnonzero(document.data.rows_in(part)))
    data = document.data
    values = {}
    columns = []
    needed = data.table.raw(data.inputs + data.outputs)
    for column in data.table.columns:
        in_use = column.name in needed
        if in_use and column.name not in table:
            raise InputError(f"The {part.word} data has no column “{column.name}”.")
        if column.name in table and not column.formula and table[column.name].kind == column.kind:
            column, values[column.name] = _recoded(column, table[column.name])
        elif in_use:
            raise InputError(
                f"Column “{column.name}” of the {part.word} data is not a {column.kind}."
            )
        columns.append(column)
    widened = replace(document, subject=replace(data, table=Table(tuple(columns))))
    document = add_rows(widened, values, part)
    unseen, classes = unseen_labels(document.data, document.data.rows_in(part))
    if unseen and classes == 2:
        raise InputError(f"In the {part.word} data, {unseen}. Give both tables the same labels.")
    if not len((parts := split(document.data))[part]):
        problem = f"No row of the {part.word} data is complete and usable."
        raise InputError(" ".join([problem, *parts.unseen]))
    return document


def _recoded(own: Column, other: Column) -> tuple[Column, Array]:
    """`own` with room for the other's text values, and those values in its codes."""
    if own.kind != "text":
        return own, other.values
    codes = {level: code for code, level in enumerate(dict.fromkeys(own.levels + other.levels))}
    recoded = looked_up(other.values, [codes[level] for level in other.levels])
    # Levels that the training rows lack stay as they are written, whatever they are like.
    written_as = VERBATIM if clashing(list(codes)) else own.format
    return replace(own, levels=tuple(codes), format=written_as), recoded


def _with_values(document: Document, values: Callable[[Column], Array], **changes: Any) -> Document:
    table = Table(tuple(replace(c, values=values(c)) for c in document.data.table.columns))
    table = table.with_formulas(table.formulas(table.names))
    return replace(document, subject=replace(document.data, table=table, **changes), dragged=None)


def with_marks(document: Document, sets: RowSets) -> Document:
    if np.array_equal(sets, document.data.sets):
        return document
    return replace(document, subject=replace(document.data, sets=sets), dragged=None)


def _check(document: Document, values: Values, count: int) -> None:
    for name, column in values.items():
        if not set(sources := document.data.table.raw([name])) <= set(values):
            raise InputError(
                f"“{name}” is computed, so it follows {' and '.join(sources)}. Change that instead."
            )
        if len(column) != count:
            raise InputError(f"“{name}” needs {count:,} values, not {len(column):,}.")
        if (levels := document.data.table[name].levels) and not (
            np.isin(column, range(len(levels))) | np.isnan(column)
        ).all():
            raise InputError(f"Column “{name}” holds text, not numbers.")
        if (np.abs(column) > MAX_MAGNITUDE).any():
            raise InputError(
                f"Values of “{name}” must be finite and within ±{number(MAX_MAGNITUDE)}."
            )
