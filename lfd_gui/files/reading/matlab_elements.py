"""The tagged elements that make up a MATLAB file of version 5 to 7.

SciPy trusts their tags, and a wrong one kills the process. So it is handed one variable at a time,
whose every tag has been checked here. Damage raises any error but an InputError.
"""

import math
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from lfd_gui.model.support.arrays import lazy

HEADER_SIZE = 128  # bytes, as are the next two
OPENING_SIZE = 1024  # of a variable: enough to hold its class, its shape and its name
_TAG_SIZE = 8
_MATRIX, _COMPRESSED = 14, 15
_VALUE_TYPES = (1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18)
_CLASSES = {1: "cell", 2: "struct", 4: "char", 5: "sparse"} | dict.fromkeys(range(6, 16), "double")
_OPAQUE = 17  # a string, a table or another object, which states no shape
_COMPLEX_FLAG = 0x800


@dataclass(frozen=True)
class Matrix:
    """A variable or one of its cells: flags, a shape, a name and then values."""

    content: memoryview
    order: str  # of bytes

    def elements(self) -> Iterator[tuple[int, memoryview]]:
        """The type and the bytes of each."""
        place = 0
        while place < len(self.content):
            kind, size = struct.unpack_from(f"{self.order}II", self.content, place)
            if kind >> 16:  # a small element has its size and its bytes within the tag
                yield kind & 0xFFFF, self.content[place + 4 : place + 4 + (kind >> 16)]
                size = 0
            else:
                yield kind, self.content[place + _TAG_SIZE : place + _TAG_SIZE + size]
            place += _TAG_SIZE * (1 + math.ceil(size / _TAG_SIZE))

    @lazy
    def flags(self) -> int:
        kind, size, flags = struct.unpack_from(f"{self.order}III", self.content)
        if (kind, size) != (6, 8):
            raise ValueError("the flags are not two words")
        return int(flags)

    @property
    def kind(self) -> str:
        """Its class, much as SciPy names it."""
        return (
            "complex" if self.flags & _COMPLEX_FLAG else _CLASSES.get(self.flags & 0xFF, "object")
        )

    def heading(self) -> tuple[str, tuple[int, ...]]:
        """Its name and its shape."""
        elements = (content for _, content in self.elements())
        next(elements)
        sides = b"" if self.flags & 0xFF == _OPAQUE else next(elements)
        shape = struct.unpack(f"{self.order}{len(sides) // 4}I", sides)
        return bytes(next(elements)).decode("latin-1"), shape

    def cells(self) -> Iterator["Matrix"]:
        """Those of a cell array, less any that have no content at all."""
        for index, (kind, content) in enumerate(self.elements()):
            if index >= 3 and kind != _MATRIX:
                raise ValueError("a cell is not a matrix")
            if index >= 3 and content:
                yield Matrix(content, self.order)

    def is_word(self) -> bool:
        """Whether it is one line of text, or the [] that marks a gap."""
        if self.kind not in ("char", "double"):
            return False
        shape = self.heading()[1]
        return 0 in shape or (self.kind == "char" and shape[:-1] == (1,))

    def check(self) -> None:
        if self.kind == "cell":
            for cell in self.cells():
                cell.check()
            return
        kinds = [kind for kind, _ in self.elements()]
        count = {"double": 4, "char": 4, "sparse": 6}[self.kind]
        if len(kinds) != count or not set(kinds) <= set(_VALUE_TYPES):
            raise ValueError("the values do not match the header")


@dataclass(frozen=True)
class Stored:
    """Where a variable lies in its file."""

    stream: IO[bytes]
    header: bytes
    start: int
    size: int
    is_compressed: bool

    def unpack(self, most: int) -> Matrix:
        """The variable, cut off after so many bytes."""
        self.stream.seek(self.start)
        if self.is_compressed:
            packed = self.stream.read(min(self.size, 2 * most))
            content = memoryview(zlib.decompressobj().decompress(packed, most))[_TAG_SIZE:]
        else:
            content = memoryview(self.stream.read(min(self.size, most)))
        return Matrix(content, _byte_order(self.header))

    def alone(self, matrix: Matrix) -> bytes:
        """A file of just this variable, which is safe for SciPy to read."""
        matrix.check()
        tag = struct.pack(f"{matrix.order}II", _MATRIX, len(matrix.content))
        return b"".join((self.header, tag, matrix.content))


def stored_variables(stream: IO[bytes], header: bytes) -> Iterator[Stored]:
    start = HEADER_SIZE + _TAG_SIZE
    stream.seek(HEADER_SIZE)
    while tag := stream.read(_TAG_SIZE):
        kind, size = struct.unpack(f"{_byte_order(header)}II", tag)
        if kind not in (_MATRIX, _COMPRESSED):
            raise ValueError("a variable is not a matrix")
        yield Stored(stream, header, start, size, kind == _COMPRESSED)
        stream.seek(start + size - 1)
        if not stream.read(1):
            raise ValueError("the file is cut short")
        start += size + _TAG_SIZE


def _byte_order(header: bytes) -> str:
    return "<" if header.endswith(b"IM") else ">"
