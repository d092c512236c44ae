"""Inputs from one file and outputs from another, row for row."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lfd_gui.document.table import Table
from lfd_gui.files.reading.grid import distinct_names
from lfd_gui.files.reading.options import ReadOptions, check_shape
from lfd_gui.files.reading.result import Reading
from lfd_gui.model.data.notes import Note
from lfd_gui.model.errors import InputError

Read = Callable[[Path, ReadOptions], Reading]
NAMED_AS_OUTPUTS = re.compile(
    r"(?:^|[^a-zA-Z])(?i:y(?:train|val|valid|test)?|labels?|targets?|outputs?)(?![a-zA-Z])|[a-z]Y$"
)


def inputs_first(one: Path, other: Path) -> tuple[Path, Path, bool]:
    """Which of two files holds x and which y, and whether their names show it.

    If they do not, the smaller file is taken to hold y.
    """
    named = [path for path in (one, other) if NAMED_AS_OUTPUTS.search(path.stem)]
    if len(named) == 1:
        return (other, one, True) if named[0] is one else (one, other, True)
    with suppress(OSError):  # reading the file will say what is wrong
        if one.stat().st_size < other.stat().st_size:
            return other, one, False
    return one, other, False


def with_outputs(inputs: Reading, x_path: Path, options: ReadOptions, read: Read) -> Reading:
    """The table of inputs, with the columns of `options.y_file` beside it."""
    y_path = options.y_file
    assert y_path is not None
    try:
        outputs = _read_outputs(y_path, len(inputs.table), replace(options, sheet=None), read)
    except InputError as error:
        raise InputError(f"In the file of outputs: {error}") from error
    if inputs.empty_rows != outputs.empty_rows:
        inputs, outputs = _in_step(inputs, outputs)
    if len(outputs.table) != len(inputs.table):
        raise InputError(
            f"The files differ in length: “{x_path.name}” has {len(inputs.table):,} rows "
            f"and “{y_path.name}” has {len(outputs.table):,}. Write NA where a value is missing."
        )
    columns = [c for c in outputs.table.columns if c.name not in outputs.row_names]
    written = [column.name for column in columns]
    if not outputs.has_header:
        written = ["y"] if len(columns) == 1 else [f"y{j}" for j in range(1, len(columns) + 1)]
    width = len(inputs.table.columns)
    check_shape(len(inputs.table), width + len(columns))
    names = distinct_names([*inputs.table.names, *written])[width:]
    renamed = {column.name: name for column, name in zip(columns, names, strict=True)}

    def about_outputs(text: str) -> str:
        return f"In “{y_path.name}”: {text}"

    notes = [
        Note(about_outputs(note.text), renamed.get(note.column or ""), note.ambiguous)
        for note in outputs.remarks
    ]
    flaws = {renamed[n]: about_outputs(flaw) for n, flaw in outputs.flaws.items() if n in renamed}
    beside = (replace(column, name=renamed[column.name]) for column in columns)
    return replace(
        inputs,
        table=Table((*inputs.table.columns, *beside)),
        remarks=(*inputs.remarks, *notes),
        flaws={**inputs.flaws, **flaws},
        outputs=tuple(names),
        y_file=y_path,
    )


def _in_step(inputs: Reading, outputs: Reading) -> tuple[Reading, Reading]:
    """Both, with empty rows as missing values if that makes them of one length."""
    both = inputs, outputs
    length = max(len(each.table) + len(each.inner_gaps) for each in both)
    if all(len(each.table) + len(each.empty_rows) >= length for each in both):
        return inputs.filled(length), outputs.filled(length)
    if len(inputs.table) != len(outputs.table):
        return both
    fuller, gappier = sorted(both, key=lambda each: len(each.inner_gaps))
    gaps = gappier.inner_gaps
    # The empty rows are spacing, unless the other file may lack its last values.
    may_lack = fuller.ends_blank or len(gappier.table.columns) == 1
    if may_lack and len(fuller.table.columns) == 1 and not gappier.is_double_spaced:
        raise InputError(
            f"One file has an empty line before its row {gaps[0] + 1:,} of data, so the rows "
            "can be paired in two ways. Delete the line, or write NA for each missing value in "
            "both files, a last one too."
        )
    note = Note("Empty rows were passed over in pairing the files.")
    return replace(inputs, remarks=(*inputs.remarks, note)), outputs


def _read_outputs(path: Path, rows: int, options: ReadOptions, read: Read) -> Reading:
    """A vector of outputs may lie across or down, whichever way the inputs do."""
    turned = replace(options, transpose=not options.transpose)
    try:
        outputs = read(path, options)
    except InputError:
        with suppress(InputError):  # a long vector can be past the limit on columns
            if len((outputs := read(path, turned)).table.columns) == 1:
                return outputs
        raise
    if len(outputs.table) == rows:
        return outputs
    if outputs.table.columns[0].kind == "text" and options.header is None:
        unnamed = read(path, replace(options, header=False))  # a class can pass for a header
        if len(unnamed.table) == rows and (unnamed.table.columns[0].values == 0).sum() > 1:
            return unnamed
    is_one_row = len(outputs.table) == 1 < len(outputs.table.columns)
    return read(path, turned) if is_one_row else outputs
