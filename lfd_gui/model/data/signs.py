"""Classes, however they are written: two as the labels ±1, and more as columns of 0 and 1."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lfd_gui.model.data.column_type import ColumnType
from lfd_gui.model.data.frames import frame_vectors
from lfd_gui.model.data.levels import class_order, merge_spellings, refuse_clash
from lfd_gui.model.data.tasks import MOST_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import as_columns, check_values


def as_signs(y: ArrayLike) -> tuple[Array, NDArray[Any] | None, list[str]]:
    """y encoded; the classes' values in order, unless y held just −1 and +1; and notes."""
    try:
        values = np.asanyarray(y)
    except ValueError:
        raise InputError("For classes, y must be one column.") from None
    if values.dtype.kind in "if" and ((values == 1) | (values == -1)).all():
        return values, None, []
    notes: list[str] = []
    if values.dtype.kind in "OUST" and all(isinstance(value, str) for value in values.flat):
        values, found, notes = _named_classes(y, values)
    else:
        try:
            numbers = as_columns("y", values)
        except InputError:
            raise InputError("y must hold only numbers or only text, with none missing.") from None
        check_values("y", numbers)
        ends = np.unique([values.min(), values.max()])
        found = ends if ((values == ends[0]) | (values == ends[-1])).all() else np.unique(values)
    if len(found) == 1:
        raise InputError(f"y has only one class, {found[0]}. Add rows of the other.")
    if len(found) > 2:
        if values.size != len(values):
            raise InputError("For classes, y must be one column.")
        refuse_measurement("y", np.unique(values, return_counts=True)[1])
        return (found[:, None] == values.ravel()).T.astype(float), found, notes
    return np.where(values == found[-1:], 1.0, -1.0), found, notes


def refuse_measurement(subject: str, counts: NDArray[Any]) -> None:
    """Raise an InputError unless values that occur so many times each can be classes."""
    way_out = "Choose the column that holds the classes, or fit a curve."
    if len(counts) > MOST_CLASSES:
        raise InputError(
            f"{subject} has over {MOST_CLASSES} values, too many for classes. {way_out}"
        )
    if 2 * np.count_nonzero(counts == 1) > len(counts):
        raise InputError(
            f"{subject} has {len(counts)} values, most of them only once, so they are not classes. "
            + way_out
        )


def _named_classes(y: Any, texts: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], list[str]]:
    """Each text under its class's one spelling, the classes in order, and notes on that."""
    spellings, codes = np.unique(texts.ravel(), return_inverse=True)
    written = ColumnType("y", "text", tuple(map(str, spellings)))
    column, merged, notes = merge_spellings(written, codes.astype(np.float64))
    if not any(vector.is_categorical for vector in frame_vectors(y, "y")):
        refuse_clash(column, "make it a Categorical")
    values = np.array(column.levels, texts.dtype)[merged.astype(np.intp)].reshape(texts.shape)
    return values, np.array(class_order(column.levels), texts.dtype), [note.text for note in notes]
