"""From a table as it was read to a document, to its held-out rows, or to the inputs of a model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lfd_gui.document.data.digits import PIXELS, as_digits
from lfd_gui.document.data.labels import find_labels, two_classes
from lfd_gui.document.data.table import Table
from lfd_gui.document.document import Data, Document, Labels, RowSet
from lfd_gui.document.reading import Reading, ReadOptions, read_table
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
    """Choose the columns and classes. With `classes`, a y of two values needs no `positive`."""
    if positive is None and negative is not None:
        raise InputError("A negative class needs a positive one.")
    xs, ys = reading.choose(inputs, outputs, labels=classes or positive is not None)
    labels = None
    if positive is not None:
        labels = find_labels(reading.table[ys[0]], positive, negative)
    elif classes:
        labels = two_classes(reading.table[ys[0]])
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
        return Data.of(reading.table, inputs, outputs, labels, title)
    table = Table(tuple(column for column in reading.table.columns if column is not sets))
    marks = np.zeros(len(table), np.int8)
    for code, level in enumerate(sets.levels):
        marks[sets.values == code] = RowSet[level.upper()]
    return Data(table, inputs, outputs, marks, labels, title)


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
        return as_held_out(document, read_table(path, replace(options, y_file=None)), part)
    except InputError as error:
        raise InputError(f"In the {part.word} data: {error}") from error


def as_held_out(document: Document, reading: Reading, part: RowSet) -> tuple[Table, list[str]]:
    """The reading's columns under the document's names. Of named arrays, only this set's rows."""
    if reading.groups and (sets := reading.sets) and part.word in sets.levels:
        rows = sets.values == sets.levels.index(part.word)
        columns = (replace(c, values=c.values[rows]) for c in reading.table.columns[1:])
        reading = replace(reading, table=Table(tuple(columns)))
    data = document.data
    if PIXELS[-1] in data.table.names and (digits := as_digits(reading.table)):
        reading = Reading(digits, has_header=True)
    return matched(reading, data.table.names, data.inputs, data.outputs, bool(data.labels))


def matched(
    reading: Reading, order: Names, inputs: Names, outputs: Names = (), labels: bool = False
) -> tuple[Table, list[str]]:
    """The table with usable `inputs` and `outputs` under just those names, and notes on it.

    The columns of a file with no header are taken to be `order`, if there are as many.
    """
    table = reading.table
    used = inputs + outputs
    notes = []
    theirs: dict[str, str] = {}
    has_header = reading.has_header
    if reading.header_is_comment and not all(map(reading.find, used)):
        has_header = False  # the comment was only prose
    if not has_header and len(order) == len(table.names):
        theirs = dict(zip(order, table.names, strict=True))
        if order != table.names:
            places = ", ".join(f"column {order.index(name) + 1} is “{name}”" for name in used)
            notes.append(f"There is no header, so {places}.")
    elif not has_header and not all(map(reading.find, used)):
        raise InputError(
            f"There is no header to find “{next(n for n in used if not reading.find(n))}” by, "
            f"and the number of columns is {len(table.names)}, not {len(order)}."
        )
    elif not has_header and outputs:
        notes.append(
            f"There are {len(table.names)} columns, not {len(order)}; they count from the left."
        )
    xs, ys = reading.choose(
        [theirs.get(name, name) for name in inputs],
        [theirs.get(name, name) for name in outputs],
        labels,
    )
    ours = {name: own for own, name in theirs.items()} | dict(zip(xs + ys, used, strict=True))
    columns = tuple(replace(c, name=ours.get(c.name, c.name)) for c in table.columns)
    return Table(columns), reading.notes(xs + ys) + notes
