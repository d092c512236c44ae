"""The fast way through a block of lines that hold nothing but plain numbers."""

import numpy as np

from lfd_gui.document.reading.rows import SPACES, WIDE_GAPS
from lfd_gui.model.errors import MAX_MAGNITUDE
from lfd_gui.model.support.arrays import Array


def plain_rows(lines: list[str], delimiter: str, width: int) -> Array | None:
    """The lines as an array of shape (rows, width), or None if they need a closer look."""
    if not any(map(str.strip, lines)):
        return None
    separator = None if delimiter in (SPACES, WIDE_GAPS) else delimiter
    try:
        numbers = np.loadtxt(lines, delimiter=separator, comments=None, ndmin=2)
    except ValueError:
        return None
    if numbers.shape[1] != width or (np.abs(numbers) > MAX_MAGNITUDE).any():
        return None
    return numbers
