"""`lfd-gui predict`: an exported model applied to each row of a table."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from lfd_gui.cli import console
from lfd_gui.cli.reading_options import add_reading_options, reading_options_from
from lfd_gui.document.data.table import Table
from lfd_gui.document.export.cells import csv_blocks
from lfd_gui.document.export.tables import predicted_columns
from lfd_gui.document.formats.document_file import is_document, load
from lfd_gui.document.formats.model_file import StoredModel, read_model
from lfd_gui.document.reading import Reading, read_table
from lfd_gui.document.reading.opening import matched
from lfd_gui.model.errors import InputError

_HOLDS = {"number": "numbers", "date": "dates", "text": "text"}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL.json", help="from the window, or from fit --export")
    add("file", type=Path, metavar="FILE", help="a table with the model's inputs among its columns")
    add_reading_options(parser, outputs=False)


def run(args: Namespace) -> int:
    model = read_model(args.model)
    table, notes = _table(args, model)
    inputs = [table[name] for name in model.inputs]
    for column, kind in zip(inputs, model.input_kinds, strict=True):
        if column.kind != kind:
            raise InputError(
                f"Column “{column.name}” must hold {_HOLDS[kind]}, as it did in the fit."
            )
    x = np.column_stack([column.values for column in inputs])
    missing = np.isnan(x).any(axis=1)
    for category in model.categories:
        column = inputs[category.place]
        x[:, category.place], unseen = category.recoded(column.values, column.levels)
        if unseen:
            count = np.count_nonzero(np.isnan(x[:, category.place]) & ~np.isnan(column.values))
            cause = category.unseen(unseen)
            notes.append(f"No prediction for {count:,} of {len(x):,} rows, where {cause}.")
    complete = ~np.isnan(x).any(axis=1)
    signal = np.full((len(x), len(model.outputs)), np.nan)
    if complete.any():
        signal[complete] = model.signal(x[complete])
    signal[np.isinf(model.settings.respond(signal)) | np.isinf(signal)] = np.nan
    undefined = complete & np.isnan(signal).any(axis=1)
    for rows, cause in ((missing, "an input is missing"), (undefined, "h has no finite value")):
        if count := np.count_nonzero(rows):
            notes.append(f"No prediction for {count:,} of {len(x):,} rows, where {cause}.")
    console.warn(*notes)
    predicted = predicted_columns(signal, model.outputs, model.classes, model.settings)
    console.write_csv(csv_blocks(inputs + predicted))
    return 0


def _table(args: Namespace, model: StoredModel) -> tuple[Table, list[str]]:
    options = reading_options_from(args, reads_a_table=not is_document(args.file))
    if is_document(args.file):
        table = load(args.file).data.table
        if set(model.inputs) <= set(table.names):
            return table, []
        reading = Reading(table, has_header=True)
    else:
        reading = read_table(args.file, options, wanted=model.inputs)
    names = reading.table.names
    return matched(
        reading, names if set(model.inputs) <= set(names) else model.inputs, model.inputs
    )
