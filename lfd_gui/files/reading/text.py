"""Delimited or aligned text, read in blocks small enough to leave the window responsive."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import TextIO

import numpy as np

from lfd_gui.files.reading.arff import is_arff, read_arff
from lfd_gui.files.reading.foreign import check_not_binary, check_not_libsvm, check_not_octave
from lfd_gui.files.reading.grid import Grid
from lfd_gui.files.reading.kinds import settled
from lfd_gui.files.reading.layout import find_layout
from lfd_gui.files.reading.options import AUTOMATIC, MAX_COLUMNS, ReadOptions, check_shape
from lfd_gui.files.reading.printed import array_start, read_array
from lfd_gui.files.reading.result import Reading
from lfd_gui.files.reading.rows import (
    SAMPLE_ROWS,
    find_delimiter,
    plain_rows,
    split_columns,
    split_rows,
)
from lfd_gui.files.reading.summaries.statistics import may_hold_summary
from lfd_gui.files.reading.transposed import read_transposed, with_hint
from lfd_gui.model.data.cells import with_quoted_marks
from lfd_gui.model.data.written import TextNeeded
from lfd_gui.model.errors import InputError
from lfd_gui.model.support import progress

HEAD_SIZE = 1 << 13  # characters
BLOCK_SIZE = 1 << 16

Opener = Callable[[], AbstractContextManager[TextIO]]


def read_text(text: str, options: ReadOptions = AUTOMATIC) -> Reading:
    """Read a table from pasted text."""
    opener = partial(io.StringIO, text, newline=None)
    return settled(read_stream(opener, text.count("\n"), options, "Pasted table"), options)


def read_stream(opener: Opener, line_count: int, options: ReadOptions, name: str) -> Reading:
    with opener() as stream:
        head = stream.read(BLOCK_SIZE).lstrip("\ufeff")
        if is_arff(head) and not options.delimiter:  # a set delimiter means plain text
            if options.transpose:
                raise InputError("An ARFF file names its columns, so it cannot be transposed.")
            stream.seek(0)
            return read_arff(stream, max(1, line_count), name)
        if options.transpose and line_count > MAX_COLUMNS + SAMPLE_ROWS:
            raise InputError(f"Transposed, the table is past the limit of {MAX_COLUMNS:,} columns.")
        start = array_start(head[:HEAD_SIZE])
        text = head + stream.read() if options.transpose or start is not None else head
    if start is not None and (array := read_array(text, start, options)):
        return with_hint(array, options)
    if options.transpose:
        return _read_across(text, options)
    try:
        reading = _read(opener, line_count, options, keep_text=options.decimal == ",")
    except TextNeeded:
        reading = _read(opener, line_count, options, keep_text=True)
    return with_hint(reading, options)


def _read_across(text: str, options: ReadOptions) -> Reading:
    """Read text whose lines, which may be very long, are variables."""
    check_not_binary(text[:HEAD_SIZE])
    delimiter = options.delimiter or find_delimiter(text[:BLOCK_SIZE])
    if delimiter.strip(" "):  # count the cells before they are made
        lines = text.count("\n") + (not text.endswith("\n"))
        check_shape(text.count(delimiter) // lines, min(lines, MAX_COLUMNS))
    return read_transposed(split_rows(_prepared(text), delimiter), delimiter, options)


def _read(opener: Opener, line_count: int, options: ReadOptions, keep_text: bool) -> Reading:
    with progress.stage(0, 2), opener() as stream:
        blocks = _blocks(stream)
        head, is_last = next(blocks)
        if not head.strip() and is_last:
            raise InputError("There is no table: the text is empty.")
        check_not_binary(head)
        if options.delimiter is None:
            check_not_libsvm(head)
            check_not_octave(head)
        is_one_column = options.is_one_known_cell(head.partition("\n")[0].strip())
        delimiter = options.delimiter or ("\t" if is_one_column else find_delimiter(head))
        rows = list(split_rows(head, delimiter))
        layout = find_layout(rows, options, delimiter)
        check_shape(line_count - layout.first_line, layout.width)
        grid = Grid(layout, delimiter, "Line", keep_text)
        grid.add_rows(rows, is_last)
        line = 1 + head.count("\n")
        block = head
        for block, is_last in blocks:
            grid.reach(line)
            progress.report(min(1, line / max(1, line_count)))
            lines = block.split("\n")
            numbers = None if grid.keeps_text else plain_rows(lines, delimiter, layout.width)
            # To pair two files, it matters where an empty line was.
            if numbers is not None and not (options.y_file and len(numbers) < len(lines) - 1):
                grid.add_numbers(numbers)
            elif is_last or not _add_even_lines(grid, block, delimiter, line):
                check_not_binary(block)
                grid.add_rows(list(split_rows(block, delimiter, line)), is_last)
            line += len(lines) - 1
        closing_breaks = block.count("\n", len(block.rstrip()))
        grid.reach(line + 1 - closing_breaks)
    with progress.stage(1, 2):
        return replace(grid.finish(options), ends_blank=closing_breaks > 1)


def _blocks(stream: TextIO) -> Iterator[tuple[str, bool]]:
    """Blocks of whole rows, each with whether it is the last, which holds any footer whole."""
    block = _whole_rows(stream, HEAD_SIZE).lstrip("\ufeff")
    check_not_binary(block)
    # Very wide rows and long preambles need more than the usual head to show the layout.
    while not _shows_layout(block):
        if not (more := _whole_rows(stream, len(block) + 1)):
            break
        block += more
    while len(following := _whole_rows(stream, BLOCK_SIZE)) >= BLOCK_SIZE:
        yield _prepared(block), False
        block = following
    yield _prepared(block + following), True


def _shows_layout(head: str) -> bool:
    lines = len(re.findall(r"(?m)^[^#%\n]", head))
    return lines >= SAMPLE_ROWS or (lines >= 8 and len(head) > BLOCK_SIZE) or len(head) > 1 << 21


def _whole_rows(stream: TextIO, size: int) -> str:
    block = stream.read(size) + stream.readline()
    if '"' in block and block.count('"') % 2:  # a quoted cell may go on below
        for _ in range(200):
            block += (line := stream.readline())
            if line.count('"') % 2:
                break
    return block


def _prepared(block: str) -> str:
    """Drop the NULs of fixed-width exports and the end-of-file mark of DOS; mark quoted NAs."""
    if "\0" in block:  # far quicker than a `replace` that finds none
        block = block.replace("\0", "")
    return with_quoted_marks(block.removesuffix("\x1a"))


def _add_even_lines(grid: Grid, block: str, delimiter: str, first_line: int) -> bool:
    """Add a block all at once, if each line is a full row that needs no closer look."""
    columns = split_columns(block, delimiter, grid.layout.width)
    header = grid.layout.header
    if columns is None or (header and header[-1] in columns[-1] and header[0] in columns[0]):
        return False
    if 0 in grid.layout.value_columns and may_hold_summary(columns[0]):
        return False
    grid.add_columns(columns, np.arange(first_line, first_line + len(columns[0])))
    return True
