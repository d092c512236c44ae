"""The fast ways through a block of lines that hold nothing but plain numbers."""

import struct

import msgspec
import numpy as np

from lfd_gui.document.reading.rows import SPACES, WIDE_GAPS
from lfd_gui.model.arrays import Array
from lfd_gui.model.errors import MAX_MAGNITUDE


def plain_rows(block: str, delimiter: str, width: int) -> Array | None:
    """The block as an array of shape (rows, width), or None if it needs a closer look."""
    if block.isspace():
        return None
    try:
        numbers = _as_json(block, delimiter, width)
    except (ValueError, msgspec.DecodeError):
        separator = None if delimiter in (SPACES, WIDE_GAPS) else delimiter
        try:
            numbers = np.loadtxt(block.split("\n"), delimiter=separator, comments=None, ndmin=2)
        except ValueError:
            return None
    if numbers.shape[1] != width or (np.abs(numbers) > MAX_MAGNITUDE).any():
        return None
    return numbers


def _as_json(block: str, delimiter: str, width: int) -> Array:
    """Most programs write numbers as JSON does, and msgspec parses those faster than numpy."""
    data, gap = block.removesuffix("\n").encode("ascii"), delimiter[0].encode("ascii")
    separators = data.translate(None, b"0123456789.eE+-") + b"\n"
    if separators != (gap * (width - 1) + b"\n") * (len(separators) // width):
        raise ValueError("the lines are not rows of numbers")
    listed = b"[%b]" % data.replace(b"\n", b",").replace(gap, b",")
    values = msgspec.json.decode(listed, type=list[float])
    return np.frombuffer(struct.pack(f"{len(values)}d", *values)).reshape(-1, width)
