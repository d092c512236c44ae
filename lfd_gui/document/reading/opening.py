"""From a table as it was read to a document, to its test data, or to the inputs of a model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from lfd_gui.document.data.digits import PIXELS, as_digits
from lfd_gui.document.data.labels import find_labels, two_classes
from lfd_gui.document.data.table import Table
from lfd_gui.document.document import Data, Document, Labels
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
    return Document.of(data_from(reading, xs, ys, labels, title))


def data_from(
    reading: Reading, inputs: Names, outputs: Names, labels: Labels | None, title: str
) -> Data:
    """Data in these roles. The `set` column of exported data turns back into test marks."""
    sets = reading.sets
    if sets is None or sets.name in outputs:
        return Data.of(reading.table, inputs, outputs, labels, title)
    table = Table(tuple(column for column in reading.table.columns if column is not sets))
    unseen = [code for code, level in enumerate(sets.levels) if level != "train"]
    return Data(table, inputs, outputs, np.isin(sets.values, unseen), labels, title)


def notes_on(reading: Reading, data: Data) -> list[str]:
    """What was assumed in reading the columns that the data uses, and in marking its test rows."""
    notes = reading.notes(data.inputs + data.outputs)
    if reading.hint and PIXELS[-1] not in data.table.names:
        notes.insert(0, reading.hint)
    if reading.sets and data.test.any():
        marked = f"{data.test.sum():,} of {len(data.test):,} rows"
        notes.append(f"Column “{reading.sets.name}” marks {marked} as test data.")
    return notes


def read_test_table(
    document: Document, path: Path, options: ReadOptions
) -> tuple[Table, list[str]]:
    """A table for `edits.add_test_table`, and what was assumed in reading it."""
    try:
        return as_test_table(document, read_table(path, replace(options, y_file=None)))
    except InputError as error:
        raise InputError(f"In the test data: {error}") from error


def as_test_table(document: Document, reading: Reading) -> tuple[Table, list[str]]:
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
    table, used, notes = reading.table, inputs + outputs, []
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
