"""From a table as it was read to a document, to its held-out rows, or to the inputs of a model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lfd_gui.document.data import Data, Labels, RowSet
from lfd_gui.document.digits import PIXELS, as_digits
from lfd_gui.document.document import Document
from lfd_gui.document.labels import all_classes, find_labels
from lfd_gui.document.table import Column, Table
from lfd_gui.files.reading import Reading, ReadOptions, read_table
from lfd_gui.files.reading.kinds import settled
from lfd_gui.files.reading.options import AUTOMATIC
from lfd_gui.model.data.column_type import ColumnType
from lfd_gui.model.data.deciding import conformed
from lfd_gui.model.data.names import counterparts, names_count
from lfd_gui.model.errors import InputError

Names = tuple[str, ...]


def document_from(
    reading: Reading,
    title: str,
    inputs: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    positive: str | None = None,
    negative: str | None = None,
    classes: bool = False,
) -> Document:
    """Choose the columns and classes. With `classes` and no `positive`, each value is one."""
    if positive is None and negative is not None:
        raise InputError("A negative class needs a positive one.")
    xs, ys = reading.choose(inputs, outputs, labels=classes or positive is not None)
    labels = None
    if positive is not None:
        labels = find_labels(reading.table[ys[0]], positive, negative)
    elif classes:
        labels = all_classes(reading.table[ys[0]])
    title = title.encode(errors="replace").decode()  # a file's name can hold stray bytes
    data = data_from(reading, xs, ys, labels, title)
    data.refuse_identifiers()
    return Document.of(data)


def data_from(
    reading: Reading, inputs: Names, outputs: Names, labels: Labels | None, title: str
) -> Data:
    """Data in these roles. The `set` column of exported data says what each row is for."""
    sets = reading.sets
    if sets is None or sets.name in outputs:
        return _with_origin(Data.of(reading.table, inputs, outputs, labels, title), reading)
    table = Table(tuple(column for column in reading.table.columns if column is not sets))
    marks = np.zeros(len(table), np.int8)
    for code, level in enumerate(sets.levels):
        marks[sets.values == code] = RowSet[level.upper()]
    return _with_origin(Data(table, inputs, outputs, marks, labels, title), reading)


def _with_origin(data: Data, reading: Reading) -> Data:
    return data.read_from(reading.file, reading.flags) if reading.file else data


def with_categories(document: Document, names: Names) -> Document:
    """A stored document in which these columns are categories, and among the inputs."""
    if not names:
        return document
    data = document.data
    reading = settled(Reading(data.table, has_header=True), ReadOptions(categories=names))
    declared = reading.spelled(names)
    if outputs := [name for name in declared if name in data.outputs]:
        raise InputError(f"Column “{outputs[0]}” is the output, so it cannot be made a category.")
    formulas = data.table.formulas(data.table.names)
    bound = {*formulas, *(name for formula in formulas.values() for name in formula.sources)}
    if numbers := [name for name in declared if name in bound and data.table[name].kind != "text"]:
        raise InputError(f"Column “{numbers[0]}” is part of a formula, so it must stay numbers.")
    inputs = tuple(dict.fromkeys(data.inputs + declared))
    data = replace(data, table=reading.table, inputs=inputs)
    data.refuse_identifiers()
    return Document(data, document.settings)


def notes_on(reading: Reading, data: Data) -> list[str]:
    """What was assumed in reading the columns that the data uses, and in marking its sets."""
    notes = reading.notes(data.inputs + data.outputs)
    if reading.hint and PIXELS[-1] not in data.table.names:
        notes.insert(0, reading.hint)
    shares = [
        f"{count:,} of {len(data.table):,} rows as {part.word} data"
        for part in (RowSet.VALIDATION, RowSet.TEST)
        if (count := data.rows_in(part).sum())
    ]
    if reading.sets and shares:
        source = (
            "The variables’ names mark" if reading.groups else f"Column “{reading.sets.name}” marks"
        )
        notes.append(f"{source} {' and '.join(shares)}.")
    return notes


def read_held_out(
    document: Document, path: Path, options: ReadOptions, part: RowSet = RowSet.TEST
) -> tuple[Table, list[str]]:
    """A table for `edits.replace_set`, and what was assumed in reading it."""
    try:
        return as_held_out(document, read_table(path, held_out_options(document, options)), part)
    except InputError as error:
        raise InputError(f"In the {part.word} data: {error}") from error


def held_out_options(document: Document, options: ReadOptions) -> ReadOptions:
    table = document.data.table
    return replace(options, y_file=None, categories=(), known=table.types(table.raw(table.names)))


def as_held_out(document: Document, reading: Reading, part: RowSet) -> tuple[Table, list[str]]:
    """The reading's columns as the document has them. Of named arrays, only this set's rows."""
    if reading.groups and (sets := reading.sets) and part.word in sets.levels:
        rows = sets.values == sets.levels.index(part.word)
        columns = (replace(c, values=c.values[rows]) for c in reading.table.columns[1:])
        reading = replace(reading, table=Table(tuple(columns)))
    data = document.data
    if PIXELS[-1] in data.table.names and (digits := as_digits(reading.table)):
        reading = Reading(digits, has_header=True)
    table = data.table
    inputs = table.raw(data.inputs)
    outputs = tuple(name for name in table.raw(data.outputs) if name not in inputs)
    if table.formulas(data.outputs):  # whose sources may be of any kind
        inputs, outputs = inputs + outputs, ()
    return matched(reading, table.types(table.raw(table.names)), inputs, outputs)


def read_inputs(
    path: Path, inputs: Sequence[ColumnType], options: ReadOptions = AUTOMATIC
) -> tuple[Table, list[str]]:
    """A table to predict for, and what was assumed in reading it. Empty rows keep their places."""
    names = tuple(each.name for each in inputs)
    reading = read_table(path, replace(options, known=tuple(inputs)), wanted=names)
    if reading.inner_gaps and not reading.is_double_spaced:
        reading = reading.filled(len(reading.table) + len(reading.inner_gaps))
    return matched(reading, inputs, names)


def matched(
    reading: Reading, known: Sequence[ColumnType], inputs: Names, outputs: Names = ()
) -> tuple[Table, list[str]]:
    """The table with its columns under the `known` names and of those types, and notes on it.

    The `inputs` and `outputs` must be there and usable.
    """
    table = reading.table
    used = inputs + outputs
    order = tuple(each.name for each in known)
    has_names = names_count(order, table.names, reading.has_header, reading.header_is_comment)
    theirs = counterparts(order, table.names, has_names)
    notes = [] if has_names else _without_header(theirs, order, table.names, used, bool(outputs))
    xs, ys = reading.choose(
        [theirs.get(name, name) for name in inputs],
        [theirs.get(name, name) for name in outputs],
        labels=True,
    )
    columns = {column.name: column for column in table.columns}
    for each in known:
        if (name := theirs.get(each.name)) is None:
            continue
        try:
            found, values, remarks = conformed(table[name].type, table[name].values, each)
        except InputError:
            if each.name in used:
                raise
            found, values, remarks = each, np.full(len(table), np.nan), []
        columns[name] = Column.of(found, values)
        notes += [note.text for note in remarks if each.name in used]
    return Table(tuple(columns.values())), reading.notes(xs + ys) + notes


def _without_header(
    theirs: dict[str, str], order: Names, names: Names, used: Names, has_outputs: bool
) -> list[str]:
    """Notes on how the columns were found, or an InputError if they were not."""
    if lacking := [name for name in used if name not in theirs]:
        raise InputError(
            f"There is no header to find “{lacking[0]}” by, "
            f"and the number of columns is {len(names)}, not {len(order)}."
        )
    if len(names) != len(order):
        counts = f"There are {len(names)} columns, not {len(order)}; they count from the left."
        return [counts] if has_outputs else []
    if all(theirs[name] == name for name in used):
        return []
    places = ", ".join(f"column {names.index(theirs[name]) + 1} is “{name}”" for name in used)
    return [f"There is no header, so {places}."]
