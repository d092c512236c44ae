"""Seeing a table the other way: a curve's as classes, or that of classes as a curve."""

import numpy as np

from lfd_gui.document.data import Data, Labels, Roles
from lfd_gui.document.document import Document
from lfd_gui.document.labels import class_values, two_classes
from lfd_gui.document.table import Column

_MOST_GUESSED_CLASSES = 10
_LEAST_ROWS_A_CLASS = 5  # with fewer, the values are more likely measurements


def other_roles(document: Document) -> Roles | None:
    """The inputs, outputs and classes of the other way. None if no column can be its output.

    They are those that it was left with. Otherwise the output stays if it can, or else the last
    column that suits takes its place.
    """
    if way := document.other_way:
        return way.roles
    data = document.data
    for name in (*data.outputs, *reversed(data.table.names)):
        column = data.table[name]
        if data.labels and column.kind == "number":
            return _predicting(name, data, None)
        if not data.labels and (labels := _likely_classes(column)):
            return _predicting(name, data, labels)
    return None


def _predicting(output: str, data: Data, labels: Labels | None) -> Roles:
    inputs = tuple(name for name in data.inputs if name != output) or data.outputs
    return Roles(inputs, (output,), labels)


def _likely_classes(column: Column) -> Labels | None:
    """Its two values, or a few names or whole numbers."""
    if column.kind not in ("number", "text"):
        return None
    values = list(class_values(column).values())
    if len(values) == 2:
        return two_classes(column)
    if not (2 < len(values) <= _MOST_GUESSED_CLASSES and all(map(float.is_integer, values))):
        return None
    rarest = min(np.count_nonzero(column.values == value) for value in values)
    return Labels.of(values) if rarest >= _LEAST_ROWS_A_CLASS else None
