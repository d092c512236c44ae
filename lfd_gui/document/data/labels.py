"""Naming and choosing the two classes."""

import numpy as np

from lfd_gui.document.data.table import Column
from lfd_gui.document.document import Data, Labels
from lfd_gui.model.errors import InputError

MOST_CLASSES = 100


def class_values(column: Column) -> dict[str, float]:
    """The values that occur in a column, by name; nothing if there are too many to be classes."""
    # The first rows show a column of measurements, or most classes, which saves sorting millions.
    found = np.empty(0)
    for values in (column.values[:10_000], column.values):
        known = np.isnan(values) | np.isin(values, found)
        found = np.union1d(found, values[~known])
        if len(found) > MOST_CLASSES:
            return {}
    return {value_name(column, value): value for value in found.tolist()}


def value_name(column: Column, value: float) -> str:
    return column.levels[int(value)] if column.kind == "text" else f"{value:.15g}"


def find_labels(column: Column, positive: str, negative: str | None = None) -> Labels:
    return Labels(_value(column, positive), None if negative is None else _value(column, negative))


def two_classes(column: Column) -> Labels:
    """The classes of a column with two values. The later in sorted order is the positive one."""
    values = class_values(column)
    if len(values) != 2:
        cause = _why_not_two(list(values), bool(np.isnan(column.values).all()))
        raise InputError(f"This method needs two classes, but column “{column.name}” {cause}")
    negative, positive = sorted(values) if column.kind == "text" else values
    return Labels(values[positive], values[negative])


def _why_not_two(names: list[str], empty: bool) -> str:
    """The end of a sentence on a column with these values, and the way out."""
    if empty:
        return "is empty. Choose the column that holds them."
    if not names:
        return f"has over {MOST_CLASSES} values. Choose the column that holds them, or fit a curve."
    if len(names) == 1:
        return f"has only one value, {names[0]}. Add rows of the other class."
    listed = ", ".join(names if len(names) <= 6 else [*names[:5], "…"])
    return (
        f"has {len(names)} values ({listed}). Say which value is positive, "
        "to set it against the rest or against one other."
    )


def class_names(data: Data) -> tuple[str, str]:
    """What to call the +1 and the −1 class."""
    column = data.table[data.outputs[0]]
    labels = data.labels
    assert labels is not None
    if (labels.positive, labels.negative, column.kind) == (1, -1, "number"):
        return "+1", "−1"
    negative = "the rest" if labels.negative is None else value_name(column, labels.negative)
    return value_name(column, labels.positive), negative


def _value(column: Column, name: str) -> float:
    try:
        value = float(column.levels.index(name) if column.kind == "text" else name)
    except ValueError:
        value = np.nan
    if not (column.values == value).any():
        known = ", ".join(list(class_values(column))[:20])
        hint = f" Its values are: {known}." if known else ""
        raise InputError(f"No row has “{name}” in column “{column.name}”.{hint}")
    return value
