"""Tables of handwritten digits: the shipped ones, and files laid out like USPS `zip.*`."""

from functools import cache

import numpy as np

from lfd_gui.document.resources import resource
from lfd_gui.document.table import Column, Table
from lfd_gui.model.data.digits import SIDE, intensity, symmetry
from lfd_gui.model.support.arrays import Array, Mask

PIXELS = tuple(f"p{number}" for number in range(1, SIDE * SIDE + 1))


def digit_table(labels: Array, images: Array) -> Table:
    """The columns digit, intensity, symmetry and PIXELS, from labels (m,) and images (m, 256)."""
    names = ("digit", "intensity", "symmetry", *PIXELS)
    values = np.ascontiguousarray(
        np.vstack([labels, intensity(images), symmetry(images), images.T]), dtype=np.float64
    )
    values.flags.writeable = False
    return Table(tuple(Column(name, row) for name, row in zip(names, values, strict=True)))


@cache
def shipped_digits() -> tuple[Table, Mask]:
    """The MNIST sample, and which of its rows are kept for testing."""
    with np.load(resource("digits.npz"), allow_pickle=False) as stored:
        table = digit_table(stored["labels"], stored["ink"] / 127.5 - 1)
        test = stored["test"]
    test.flags.writeable = False  # every caller shares it
    return table, test


def as_digits(table: Table) -> Table | None:
    """The digit table of a label from 0 to 9 and 256 pixels in [−1, 1]; None for other tables."""
    if len(table.columns) != 1 + len(PIXELS) or any(c.kind != "number" for c in table.columns):
        return None
    labels, *pixels = (column.values for column in table.columns)
    if not np.isin(labels, range(10)).all() or not all((np.abs(p) <= 1).all() for p in pixels):
        return None
    return digit_table(labels, np.column_stack(pixels))
