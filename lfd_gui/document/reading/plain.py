"""The fast ways through a block of lines that hold nothing but plain numbers."""

import msgspec
import numpy as np

from lfd_gui.document.reading.rows import SPACES, WIDE_GAPS
from lfd_gui.model.errors import MAX_MAGNITUDE
from lfd_gui.model.support.arrays import Array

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
    data = block.removesuffix("\n").encode("ascii") + b"\n"
    if delimiter in (SPACES, WIDE_GAPS):
        listed = _commas_for_gaps(data, width)
    else:
        listed = _commas_for_delimiters(data, delimiter.encode("ascii"), width)
    values = msgspec.json.decode(b"[%b]" % listed, type=list[float])
    # MessagePack stores each as a tag and eight bytes: the quickest way from a list to an array.
    packed = msgspec.msgpack.encode(values)
    records = np.frombuffer(packed, _PACKED, offset=len(packed) - _PACKED.itemsize * len(values))
    return records["value"].astype(np.float64).reshape(-1, width)


def _commas_for_delimiters(data: bytes, delimiter: bytes, width: int) -> bytes:
    separators = data.translate(None, b"0123456789.eE+- ")
    if separators != (delimiter * (width - 1) + b"\n") * (len(separators) // width):
        raise ValueError("the lines are not rows of numbers")
    return data[:-1].replace(b"\n", b",").replace(delimiter, b",")


def _commas_for_gaps(data: bytes, width: int) -> bytes:
    """JSON allows white space, so only the first byte after each number has to change."""
    codes = np.frombuffer(data, np.uint8).copy()
    is_gap = codes <= ord(" ")
    ends = np.flatnonzero(is_gap[1:] > is_gap[:-1]) + 1
    breaks = np.flatnonzero(codes == ord("\n"))
    if (
        b"," in data
        or len(ends) != width * len(breaks)
        or (ends[width - 1 :: width] > breaks).any()
        or (ends[width::width] <= breaks[:-1]).any()
    ):
        raise ValueError("the lines are not rows of numbers")
    codes[ends[:-1]] = ord(",")
    return codes.tobytes()
