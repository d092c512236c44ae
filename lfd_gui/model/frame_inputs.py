"""What a program gives as x and y, as numbers and codes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lfd_gui.model.categories import Category, refuse_identifiers
from lfd_gui.model.columns import UNNAMED, InputColumns
from lfd_gui.model.data.by_name import Names, by_name
from lfd_gui.model.data.column_type import ColumnType
from lfd_gui.model.data.frames import (
    Vector,
    array_vectors,
    frame_vectors,
    has_moments,
    read_later,
    read_training,
)
from lfd_gui.model.data.levels import refuse_clash
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import as_columns, check_values


def training_inputs(x: Any) -> tuple[Array, InputColumns, list[str]]:
    """x as numbers and codes, (m, n); what its columns are; and what was assumed about them."""
    named = frame_vectors(x, "x")
    if not named and not has_moments(x):
        return as_columns("x", x), UNNAMED, []
    types, columns, notes = zip(*map(read_training, named or array_vectors(x, "x")), strict=True)
    categories = []
    for place, (found, values) in enumerate(zip(types, columns, strict=True)):
        _refuse_missing(found.name, values)
        if found.kind == "text":
            refuse_clash(found, "make it a Categorical")
            refuse_identifiers(found.name, values)
            categories.append(Category.of(found, place, values))
    names = tuple(found.name for found in types) if named or categories else ()
    sentences = [note.text for each in notes for note in each]
    return np.array(columns).T, InputColumns(names, tuple(categories), types), sentences


def training_outputs(y: Any) -> Array:
    """y as numbers, (m, k). Times count hours."""
    if not has_moments(y):
        return as_columns("y", y)
    columns = []
    for vector in frame_vectors(y, "y") or array_vectors(y, "y"):
        found, values, _ = read_training(vector)
        if found.kind not in ("number", "time"):
            raise InputError(f"Column “{found.name}” must hold numbers or times to be an output.")
        columns.append(values)
    return np.array(columns).T


def query_inputs(x: Any, columns: InputColumns, names: Names | None, n: int) -> Array:
    """What the user gave to predict from, checked, (m, n). With several inputs, flat is one row."""
    x = by_name(x, names)
    vectors = frame_vectors(x, "x")
    if vectors or has_moments(x) or any(each.kind != "number" for each in columns.types):
        vectors = vectors or array_vectors(x, "x")
        if n > 1 and len(vectors) == 1 and np.array(x, object).ndim == 1:
            row = vectors[0].cells
            vectors = [Vector(f"x{place + 1}", row[place : place + 1]) for place in range(len(row))]
        _check_width(len(vectors), columns, n)
        types = columns.types or [ColumnType(vector.name) for vector in vectors]
        cells = np.array(_later_columns(vectors, types, columns)).T
    else:
        cells = as_columns("x", x)
        if n > 1 and np.ndim(x) == 1:
            cells = cells.T
        _check_width(cells.shape[1], columns, n)
    check_values("x", cells)
    return cells


def _later_columns(
    vectors: Sequence[Vector], types: Sequence[ColumnType], columns: InputColumns
) -> list[Array]:
    read = []
    for place, (vector, known) in enumerate(zip(vectors, types, strict=True)):
        found, values = read_later(vector, known)
        if known.kind != "number":
            _refuse_missing(known.name, values)
        if category := columns.category_at(place):
            values, unseen = category.recoded(values, found.levels)
            if unseen:
                raise InputError(f"There is no prediction, as {category.unseen(unseen)}.")
        read.append(values)
    return read


def _check_width(width: int, columns: InputColumns, n: int) -> None:
    if width != n:
        wanted = f" ({', '.join(columns.names)})" if columns.categories else ""
        raise InputError(f"The model takes {n} inputs{wanted}, but x has {width}.")


def _refuse_missing(name: str, values: Array) -> None:
    if len(rows := np.flatnonzero(np.isnan(values))):
        raise InputError(
            f"Column “{name}” has no value in row {rows[0] + 1}. Leave out such rows first, "
            "with dropna() or drop_nulls()."
        )
