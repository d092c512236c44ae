"""The fast ways through a block of lines that hold nothing but plain numbers."""

import msgspec
import numpy as np

from lfd_gui.document.reading.rows import SPACES, WIDE_GAPS
from lfd_gui.model.arrays import Array
from lfd_gui.model.errors import MAX_MAGNITUDE

_PACKED = np.dtype([("tag", "u1"), ("value", ">f8")])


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
    # MessagePack stores each as a tag and eight bytes: the quickest way from a list to an array.
    packed = msgspec.msgpack.encode(values)
    records = np.frombuffer(packed, _PACKED, offset=len(packed) - _PACKED.itemsize * len(values))
    return records["value"].astype(np.float64).reshape(-1, width)
