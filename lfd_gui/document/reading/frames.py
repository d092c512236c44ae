"""A document from what a notebook holds: pandas or polars frames, series and arrays."""

from dataclasses import replace
from typing import Any

import numpy as np

from lfd_gui.document.data.table import Column, Table
from lfd_gui.document.document import Document
from lfd_gui.document.reading.opening import document_from
from lfd_gui.document.reading.result import Reading
from lfd_gui.model.errors import InputError
from lfd_gui.model.frame_inputs import days_in, levels_in, name_of, numbers_in, series_of
from lfd_gui.model.support.checks import as_columns, check_values


def document_of(data: Any, x: Any, y: Any) -> Document:
    """`x` names columns of the data. `y` names some too, or else holds the outputs themselves."""
    columns = _columns(data, "x")
    inputs, outputs = _names(x), _names(y)
    if x is not None and inputs is None:
        raise InputError("x must name columns. For arrays, call show(x, y).")
    if y is not None and (outputs is None or len(outputs) == len(columns[0].values) > len(columns)):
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
    if all_series := series_of(values):
        columns = [_column(series, name_of(series, letter)) for series in all_series]
    elif np.ndim(values) == 1 and np.asarray(values).dtype.kind == "U":
        levels, codes = np.unique(values, return_inverse=True)
        columns = [Column(letter, codes.astype(float), "text", tuple(levels.tolist()))]
    else:
        matrix = as_columns(letter, values).T
        columns = [Column(f"{letter}{i + 1}", each) for i, each in enumerate(matrix)]
        if len(columns) == 1:
            columns = [replace(columns[0], name=letter)]
    if not columns:
        raise InputError(f"{letter} has no columns.")
    for column in columns:
        present = np.where(np.isnan(column.values), 0, column.values)
        check_values(f"Column “{column.name}”", present[:, None])
    return columns


def _column(series: Any, name: str) -> Column:
    import narwhals

    if series.dtype in (narwhals.Date, narwhals.Datetime):
        return Column(name, days_in(series.to_numpy()), "date")
    if series.dtype not in (narwhals.Categorical, narwhals.Enum):
        numbers = numbers_in(series, flags_are_categories=True)
        if numbers is not None:
            return Column(name, numbers)
    codes, levels = levels_in(series)
    return Column(name, codes, "text", levels)
