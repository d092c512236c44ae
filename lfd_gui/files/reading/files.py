"""Open a file, tell its format from its first bytes, and turn bytes into text."""

import gzip
import io
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO, cast

import numpy as np

from lfd_gui.files.formats.versions import accessing
from lfd_gui.files.reading.foreign import SIGNATURE_SIZE, check_signature
from lfd_gui.files.reading.kinds import settled
from lfd_gui.files.reading.matlab import is_matlab, matlab_variables
from lfd_gui.files.reading.npy import is_npz, npz_variables, read_npy
from lfd_gui.files.reading.options import (
    AUTOMATIC,
    ReadOptions,
    check_bytes,
    check_shape,
    short_name,
)
from lfd_gui.files.reading.result import Reading
from lfd_gui.files.reading.text import read_stream
from lfd_gui.files.reading.transposed import with_hint
from lfd_gui.files.reading.two_files import with_outputs
from lfd_gui.files.reading.variables import read_variables
from lfd_gui.files.reading.workbook import read_workbook
from lfd_gui.model.data.notes import Note
from lfd_gui.model.errors import InputError
from lfd_gui.model.support import progress

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Each further candidate garbles more Western tables, so the rest are left to the encoding option.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16"]
_ENCODINGS = [*_UNICODE, "cp1252", "gb18030"]
_SCAN_SIZE = 1 << 16
_LONGEST_LINE = 1 << 21


def read_table(path: Path, options: ReadOptions = AUTOMATIC, wanted: Sequence[str] = ()) -> Reading:
    """Read the table in a file, whatever its suffix. Every failure is an InputError.

    In a file of named arrays, `wanted` says which of them the table must hold.
    """
    reading = _read_file(path, options, wanted)
    if options.y_file:
        of_outputs = tuple(name for name in options.categories if not reading.find(name))
        reading = with_outputs(reading, path, replace(options, categories=of_outputs), _read_file)
    return replace(settled(reading, options), file=short_name(path), flags=options.flags)


def _read_file(path: Path, options: ReadOptions, wanted: Sequence[str] = ()) -> Reading:
    with accessing(path):
        try:
            return _read(path, options, wanted)
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise InputError(f"“{path.name}” is a damaged or incomplete gzip file.") from error


def _read(path: Path, options: ReadOptions, wanted: Sequence[str]) -> Reading:
    if path.is_dir():
        raise InputError(f"“{path}” is a folder, not a file.")
    check_bytes(path.stat().st_size)
    if not path.is_file():
        raise InputError(f"“{path}” is a pipe or a device; save the table as a file.")
    with _open(path) as stream:
        start = stream.read(SIGNATURE_SIZE)
        stream.seek(0)
        if not start:
            raise InputError(f"“{path.name}” is empty.")
        if is_matlab(start) or is_npz(start):
            list_variables = matlab_variables if is_matlab(start) else npz_variables
            variables = list_variables(stream, path.name)
            return with_hint(read_variables(variables, options, wanted), options)
        if start.startswith(_WORKBOOKS):
            return with_hint(read_workbook(stream, path.name, options), options)
        check_signature(start, path.name)
        if options.sheet is not None:
            raise InputError(f"“{path.name}” is not a workbook, so it has no sheets.")
        if start.startswith(b"\x93NUMPY"):
            return with_hint(read_npy(stream, path.name, options.transpose), options)
        line_count, telling = _scan(stream, path.name, options.transpose)
    encoding = options.encoding or _encoding(telling, path.name)
    try:
        reading = read_stream(lambda: _open_text(path, encoding), line_count, options, path.name)
    except UnicodeError as error:
        raise InputError(f"“{path.name}” is not all {encoding} text; set its encoding.") from error
    if options.encoding or encoding.lower() in _UNICODE:
        return reading
    guess = f"The text was taken to be {encoding}; if letters look wrong, set the encoding option."
    return replace(reading, remarks=(Note(guess, ambiguous=True), *reading.remarks))


def _open(path: Path) -> IO[bytes]:
    with path.open("rb") as stream:
        is_gzip = stream.read(2) == b"\x1f\x8b"
    return cast(IO[bytes], gzip.open(path)) if is_gzip else path.open("rb")


def _open_text(path: Path, encoding: str) -> io.TextIOWrapper:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, ValueError) as error:
        raise InputError(f"There is no encoding “{encoding}”; try utf-8 or cp1250.") from error
    return io.TextIOWrapper(_open(path), encoding)


def _scan(stream: IO[bytes], name: str, transpose: bool) -> tuple[int, bytes]:
    """The number of lines, to refuse a huge file at once; and the blocks that tell the encoding."""
    size = line_count = 0
    telling: list[bytes] = []
    while block := stream.read(_SCAN_SIZE) + stream.readline(_LONGEST_LINE):
        progress.report(0)
        if len(block) == _SCAN_SIZE + _LONGEST_LINE and b"\r" not in block and not transpose:
            raise InputError(
                f"“{name}” is not a table: it has a line of over two million bytes. "
                "If that line is a variable, use the option to transpose."
            )
        if not (telling and block.isascii()):
            telling.append(block)
        size += len(block)
        line_count += _count_lines(block) or block.count(b"\r")
        check_bytes(size)
        check_shape(line_count - 1, 1)
    return line_count, b"".join(telling)


def _count_lines(data: bytes) -> int:
    """Several times faster than `bytes.count` when lines are short."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


def _encoding(data: bytes, name: str) -> str:
    from chardet import detect

    encoding = detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise InputError(
            f"“{name}” is not text, a workbook or an npy array; "
            "if it is text in an unusual encoding, set its encoding."
        )
    return encoding
