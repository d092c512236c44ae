"""A document from what a notebook holds: pandas or polars frames, series and arrays."""

from typing import Any

import numpy as np

from lfd_gui.document.document import Document
from lfd_gui.document.table import Column, Table
from lfd_gui.files.reading.opening import document_from
from lfd_gui.files.reading.result import Reading
from lfd_gui.model.data.frames import (
    array_vectors,
    frame_vectors,
    read_training,
    refuse_other_order,
)
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.checks import check_values


def document_of(data: Any, x: Any, y: Any) -> Document:
    """`x` names columns of the data. `y` names some too, or else holds the outputs themselves."""
    columns = _columns(data, "x")
    inputs, outputs = _names(x), _names(y)
    if x is not None and inputs is None:
        raise InputError("x must name columns. For arrays, call show(x, y).")
    if y is not None and (outputs is None or len(outputs) == len(columns[0].values) > len(columns)):
        refuse_other_order(data, y)
        apart = _columns(y, "y")
        if len(apart[0].values) != len(columns[0].values):
            rows = len(columns[0].values), len(apart[0].values)
            raise InputError("x has {:,} rows but y has {:,}.".format(*rows))
        outputs = [column.name for column in apart]
        columns = [column for column in columns if column.name not in outputs]
        inputs = inputs or [column.name for column in columns]
        columns += apart
    if not len(columns[0].values):
        raise InputError("There are no points to show.")
    reading = Reading(Table(tuple(columns)), has_header=True)
    ys = reading.choose(inputs, outputs, labels=outputs is not None)[1]
    classes = reading.table[ys[0]].kind == "text"
    return document_from(reading, "From Python", inputs, ys, classes=classes)


def _names(given: Any) -> list[str] | None:
    if isinstance(given, str):
        return [given]
    is_names = isinstance(given, list | tuple) and all(isinstance(each, str) for each in given)
    return list(given) if is_names else None


def _columns(values: Any, letter: str) -> list[Column]:
    vectors = frame_vectors(values, letter) or array_vectors(values, letter)
    if not vectors:
        raise InputError(f"{letter} has no columns.")
    columns = [Column.of(*read_training(vector)[:2]) for vector in vectors]
    for column in columns:
        present = np.where(np.isnan(column.values), 0, column.values)
        check_values(f"Column “{column.name}”", present[:, None])
    return columns
