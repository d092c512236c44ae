"""What a program gives as x and y, as numbers and codes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lfd_gui.model.data.by_name import Names, by_name, column_names
from lfd_gui.model.data.column_type import ColumnType
from lfd_gui.model.data.columns import UNNAMED, Category, InputColumns, refuse_identifiers
from lfd_gui.model.data.frames import (
    Vector,
    array_vectors,
    frame_vectors,
    has_moments,
    read_later,
    read_training,
    refuse_other_order,
)
from lfd_gui.model.data.levels import looked_up, refuse_clash
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.signs import as_signs
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import as_columns, check_values


class Naming(NamedTuple):
    """How a program gave its data, and so how it wants the answers."""

    inputs: Names | None = None
    outputs: tuple[str, ...] | None = None
    is_flat: bool = False  # whether y was a vector
    class_values: NDArray[Any] | None = None  # of −1 and +1 if y was given as others, or of many
    class_names: tuple[str, ...] | None = None  # the positive and the negative, or all of many
    assumptions: Sequence[str] = ()  # made in reading x and y


def training_data(x: Any, y: Any, as_classes: bool) -> tuple[Sample, Naming]:
    """With `as_classes`, y holds classes under labels of its own."""
    if _is_numbers(x) and _is_numbers(y) and not as_classes:
        return Sample(as_columns("x", x), as_columns("y", y)), Naming(is_flat=y.ndim < 2)
    refuse_other_order(x, y)
    outputs = tuple(map(str, column_names(y) or ())) or None
    y, values, class_notes = as_signs(y) if as_classes else (y, None, [])
    names = None if values is None else tuple(map(str, values[:: -1 if len(values) == 2 else 1]))
    inputs, columns, notes = _training_inputs(x)
    sample = Sample(inputs, _training_outputs(y), columns)
    return sample, Naming(
        column_names(x), outputs, np.ndim(y) < 2, values, names, notes + class_notes
    )


def _is_numbers(values: Any) -> bool:
    return type(values) is np.ndarray and values.dtype.kind in "fiu"


def _training_inputs(x: Any) -> tuple[Array, InputColumns, list[str]]:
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


def _training_outputs(y: Any) -> Array:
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
    vectors = [] if _is_numbers(x) else frame_vectors(x := by_name(x, names), "x")
    is_typed = columns.types and any(each.kind != "number" for each in columns.types)
    if vectors or is_typed or (not _is_numbers(x) and has_moments(x)):
        vectors = vectors or array_vectors(x, "x")
        if n > 1 and len(vectors) == 1 and np.array(x, object).ndim == 1:
            row = vectors[0].cells
            vectors = [Vector(f"x{place + 1}", row[place : place + 1]) for place in range(len(row))]
        if len(vectors) != n:
            raise _wrong_width(len(vectors), columns, n)
        types = columns.types or [ColumnType(vector.name) for vector in vectors]
        cells = np.array(_later_columns(vectors, types, columns)).T
    else:
        cells = as_columns("x", x)
        if n > 1 and np.ndim(x) == 1:
            cells = cells.T
        if cells.shape[1] != n:
            raise _wrong_width(cells.shape[1], columns, n)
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
        elif known.kind == "text":  # it is only compared with levels, which a new one is none of
            places = {level: place for place, level in enumerate(known.levels)}
            values = looked_up(values, [places.get(level, -1) for level in found.levels])
        read.append(values)
    return read


def _wrong_width(width: int, columns: InputColumns, n: int) -> InputError:
    wanted = f" ({', '.join(columns.names)})" if columns.categories else ""
    return InputError(f"The model takes {n} inputs{wanted}, but x has {width}.")


def _refuse_missing(name: str, values: Array) -> None:
    if len(rows := np.flatnonzero(np.isnan(values))):
        raise InputError(
            f"Column “{name}” has no value in row {rows[0] + 1}. Leave out such rows first, "
            "with dropna() or drop_nulls()."
        )
