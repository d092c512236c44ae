"""`lfd-gui predict`: an exported model applied to each row of a table."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from lfd_gui.cli import console
from lfd_gui.cli.reading_options import add_reading_options, reading_options_from
from lfd_gui.document.table import Table
from lfd_gui.files.export.cells import csv_blocks
from lfd_gui.files.export.tables import (
    inputs_in,
    interval_columns,
    no_prediction,
    predicted_columns,
)
from lfd_gui.files.formats.document_file import is_document, load
from lfd_gui.files.formats.model_file import ClassList, StoredModel, read_model
from lfd_gui.files.reading import Reading
from lfd_gui.files.reading.opening import matched, read_inputs
from lfd_gui.model.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("model", type=Path, metavar="MODEL.json", help="from the window, or from fit --export")
    add("file", type=Path, metavar="FILE", help="a table with the model's inputs among its columns")
    both = "add the 95%% intervals for the mean and for a new point, where the model has them"
    add("--intervals", action="store_true", help=both)
    add_reading_options(parser, outputs=False)


def run(args: Namespace) -> int:
    if is_document(args.model):
        export = "`lfd-gui fit FILE --export model.json` makes one"
        raise InputError(f"“{args.model.name}” is a document, not a model; {export}.")
    model = read_model(args.model)
    table, notes = _table(args, model)
    x, lacking = inputs_in(table, model.inputs, model.raw.formulas)
    notes += lacking
    complete = np.asarray(~np.isnan(x).any(axis=1))
    count = len(model.classes.values if isinstance(model.classes, ClassList) else model.outputs)
    signal = np.full((len(x), count), np.nan)
    if complete.any():
        signal[complete] = model.signal(x[complete])
    signal[np.isinf(model.settings.respond(signal)) | np.isinf(signal)] = np.nan
    if (undefined := complete & np.isnan(signal).any(axis=1)).any():
        notes.append(no_prediction(undefined, "h has no finite value"))
    if model.classes:
        notes.append(model.classes.sentence)
    predicted = predicted_columns(signal, model.outputs, model.classes, model.settings)
    if args.intervals:
        try:
            predicted += interval_columns(model.intervals(x[complete]), model.outputs, complete)
        except InputError as error:
            notes.append(str(error))
    console.warn(*model.warnings, *notes)
    sys.stdout.writelines(csv_blocks([*(table[name] for name in model.raw.names), *predicted]))
    return 0


def _table(args: Namespace, model: StoredModel) -> tuple[Table, list[str]]:
    options = reading_options_from(args, reads_a_table=not is_document(args.file))
    if not is_document(args.file):
        return read_inputs(args.file, model.raw.types, options)
    reading = Reading(load(args.file).data.table, has_header=True)
    return matched(reading, model.raw.types, model.raw.names)
