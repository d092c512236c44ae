"""Naming and choosing the classes."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.data import Data, Labels, RowSet
from lfd_gui.document.table import Column
from lfd_gui.model.data.levels import KEEP_AS_WRITTEN, class_order, refuse_clash
from lfd_gui.model.data.notes import listed, quoted
from lfd_gui.model.data.signs import refuse_measurement
from lfd_gui.model.data.spellings import levels_meant
from lfd_gui.model.data.tasks import MOST_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Mask


def class_values(column: Column) -> dict[str, float]:
    """The values that occur in a column, by name; nothing if there are too many to be classes.

    Of two, the last is the positive class unless the user says otherwise.
    """
    # The first rows show a column of measurements, or most classes, which saves sorting millions.
    found = np.empty(0)
    for values in (column.values[:10_000], column.values):
        known = np.isnan(values) | np.isin(values, found)
        found = np.union1d(found, values[~known])
        if len(found) > MOST_CLASSES:
            return {}
    values_of = {value_name(column, value): value for value in found.tolist()}
    names = class_order(list(values_of)) if column.kind == "text" else values_of
    return {name: values_of[name] for name in names}


def value_name(column: Column, value: float) -> str:
    return column.levels[int(value)] if column.kind == "text" else f"{value:.15g}"


def find_labels(column: Column, positive: str, negative: str | None = None) -> Labels:
    return Labels(_value(column, positive), None if negative is None else _value(column, negative))


def all_classes(column: Column) -> Labels:
    """A class for each value of a column."""
    values = list(class_values(column).values())
    if len(values) < 3:
        return two_classes(column)
    refuse_clash(column.type, KEEP_AS_WRITTEN)
    counts = np.unique(column.values[~np.isnan(column.values)], return_counts=True)[1]
    refuse_measurement(f"Column “{column.name}”", counts)
    return Labels.of(values)


def two_classes(column: Column) -> Labels:
    """The classes of a column with two values."""
    refuse_clash(column.type, KEEP_AS_WRITTEN)
    values = class_values(column)
    if len(values) != 2:
        cause = _why_not_two(list(values), bool(np.isnan(column.values).all()))
        raise InputError(f"This method needs two classes, but column “{column.name}” {cause}")
    negative, positive = values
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


def class_names(data: Data) -> tuple[str, ...]:
    """What to call the +1 and the −1 class, or each of many."""
    column = data.table[data.outputs[0]]
    labels = data.labels
    assert labels is not None
    more = (value_name(column, value) for value in labels.more)
    if (labels.positive, labels.negative, column.kind) == (1, -1, "number"):
        return "+1", "−1", *more
    negative = "the rest" if labels.negative is None else value_name(column, labels.negative)
    return value_name(column, labels.positive), negative, *more


def signal_names(data: Data) -> tuple[str, ...]:
    """What each column of the weights is for: an output, or one of many classes."""
    return class_names(data) if data.labels and data.labels.more else data.outputs


def values_as_written(data: Data) -> tuple[str | float, ...]:
    """The values of many classes as a program has them: text, or numbers."""
    assert data.labels is not None
    levels = data.table[data.outputs[0]].levels
    return tuple(levels[int(value)] if levels else value for value in data.labels.values)


def unseen_labels(data: Data, held_out: Mask) -> tuple[str, int]:
    """A clause on the labels of these rows that no training row has; and how many those have."""
    column = data.table[data.outputs[0]]
    if not data.labels or not held_out.any():
        return "", 0
    seen = class_values(replace(column, values=column.values[data.rows_in(RowSet.TRAIN)]))
    labels = column.values[held_out]
    unseen = np.unique(labels[~np.isin(labels, list(seen.values())) & ~np.isnan(labels)])
    if not seen or not len(unseen):
        return "", len(seen)
    names = listed([quoted(value_name(column, value)) for value in unseen.tolist()])
    theirs = listed([quoted(name) for name in seen])
    clause = f"column “{column.name}” has {names}, which no training row has (they have {theirs})"
    return clause, len(seen)


def _value(column: Column, name: str) -> float:
    [level] = levels_meant([name], column.levels, column.format.verbatim)
    alike = [each for each in column.levels if each.casefold() == name.casefold()]
    if len(alike) == 1 and not column.format.verbatim:
        level = alike[0]  # even of short codes, where no other could be meant
    try:
        value = float(column.levels.index(level) if column.kind == "text" else name)
    except ValueError:
        value = np.nan
    if not (column.values == value).any():
        known = ", ".join(list(class_values(column))[:20])
        hint = f" Its values are: {known}." if known else ""
        raise InputError(f"No row has “{name}” in column “{column.name}”.{hint}")
    return value
