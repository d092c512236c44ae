"""`lfd-gui digits`: the two features of each image in a file laid out like USPS `zip.*`."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

import numpy as np

from lfd_gui.cli import console
from lfd_gui.cli.reading_options import add_reading_options, reading_options_from
from lfd_gui.document.digits import PIXELS, as_digits
from lfd_gui.files.export.cells import csv_blocks
from lfd_gui.files.reading import Reading, read_table
from lfd_gui.model.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    rows = "rows of a label from 0 to 9 and 256 pixels from -1 to 1"
    parser.add_argument("file", type=Path, metavar="FILE", help=rows)
    add_reading_options(parser, outputs=False)


def run(args: Namespace) -> int:
    reading = read_table(args.file, reading_options_from(args))
    if (digits := as_digits(reading.table)) is None:
        raise InputError(_fault(reading))
    console.warn(*reading.notes(reading.table.names))
    label = replace(digits["digit"], name="label")
    sys.stdout.writelines(csv_blocks([label, digits["intensity"], digits["symmetry"]]))
    return 0


def _fault(reading: Reading) -> str:
    columns = reading.table.columns
    if len(columns) != 1 + len(PIXELS):
        return f"Each row needs a label and 256 pixels, 257 columns in all, not {len(columns)}."
    for index, column in enumerate(columns):
        if column.name in reading.flaws:
            return reading.flaws[column.name]
        fits = np.abs(column.values) <= 1 if index else np.isin(column.values, range(10))
        if not fits.all():
            wanted = "a pixel from -1 to 1" if index else "a label from 0 to 9"
            value = column.values[fits.argmin()]
            found = "an empty cell" if np.isnan(value) else f"{value:g}"
            return f"Image {fits.argmin() + 1}, column “{column.name}”: {found} is not {wanted}."
    return "Each row needs a label and 256 pixels, all of them numbers."
