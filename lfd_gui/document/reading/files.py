"""Open a file, tell its format from its first bytes, and turn bytes into text."""

import gzip
import io
import zlib
from pathlib import Path
from typing import IO, cast

from lfd_gui.document.access import accessing
from lfd_gui.document.reading.limits import check_bytes, check_shape
from lfd_gui.document.reading.npy import read_npy
from lfd_gui.document.reading.options import AUTOMATIC, ReadOptions
from lfd_gui.document.reading.result import Reading
from lfd_gui.document.reading.text import count_lines, read_stream
from lfd_gui.document.reading.workbook import read_workbook
from lfd_gui.model import progress
from lfd_gui.model.errors import InputError

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the likeliest first
_SCAN_SIZE = 1 << 16
_LONGEST_LINE = 1 << 21


def read_table(path: Path, options: ReadOptions = AUTOMATIC) -> Reading:
    """Read the table in a file, whatever its suffix. Every failure is an InputError."""
    with accessing(path):
        try:
            return _read(path, options)
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise InputError(f"“{path.name}” is a damaged or incomplete gzip file.") from error


def _read(path: Path, options: ReadOptions) -> Reading:
    if path.is_dir():
        raise InputError(f"“{path}” is a folder, not a file.")
    check_bytes(path.stat().st_size)
    if not path.is_file():
        raise InputError(f"“{path}” is a pipe or a device; save the table as a file.")
    with _open(path) as stream:
        start = stream.read(8)
        stream.seek(0)
        if not start:
            raise InputError(f"“{path.name}” is empty.")
        if start.startswith(_WORKBOOKS):
            return read_workbook(stream, path.name, options)
        if options.sheet is not None:
            raise InputError(f"“{path.name}” is not a workbook, so it has no sheets.")
        if start.startswith(b"\x93NUMPY"):
            return read_npy(stream, path.name)
        line_count, sample = _scan(stream, path.name)
    encoding = options.encoding or _encoding(sample, path.name)
    try:
        return read_stream(lambda: _open_text(path, encoding), line_count, options)
    except UnicodeError as error:
        raise InputError(f"“{path.name}” is not all {encoding} text; set its encoding.") from error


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


def _scan(stream: IO[bytes], name: str) -> tuple[int, bytes]:
    """Count the lines, to refuse a huge file at once, and keep a block that shows the encoding."""
    size = line_count = 0
    sample = b""
    while block := stream.read(_SCAN_SIZE) + stream.readline(_LONGEST_LINE):
        progress.report(0)
        if len(block) == _SCAN_SIZE + _LONGEST_LINE and b"\r" not in block:
            raise InputError(f"“{name}” is not a table: it has a line of over two million bytes.")
        size += len(block)
        line_count += count_lines(block) or block.count(b"\r")
        check_bytes(size)
        check_shape(line_count - 1, 1)
        if not sample or (not block.isascii() and sample.isascii()):
            sample = block
    # In UTF-16, a line feed's byte is only half of a character.
    return line_count, sample.removesuffix(b"\n") if len(sample) % 2 else sample


def _encoding(sample: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(sample, cp_isolation=_ENCODINGS)
    if not matches:
        raise InputError(
            f"“{name}” is not a workbook, an npy array, or text in UTF-8, UTF-16 or Windows-1252; "
            "if it is other text, set its encoding."
        )
    # The library ranks by likeness to prose, which prefers “âˆ’” to a minus sign.
    return min((match.encoding for match in matches), key=_ENCODINGS.index)
