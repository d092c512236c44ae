"""Refusing bad numbers, each with a sentence."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lfd_gui.model.errors import MAX_MAGNITUDE, MAX_ROWS, InputError
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import ALL_DIGITS, number

_COPIED_ROWS = 4096


def check_count(name: str, value: object, low: int, high: int) -> None:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low} to {high:,}, not {value}.")


def check_size(name: str, value: object, low: float = 1e-300, high: float = MAX_MAGNITUDE) -> None:
    """Raise unless the value is a number within these ends. `low` is 0 where zero is allowed."""
    if not isinstance(value, Real) or value < low or not value <= high:
        least = "positive" if low else "zero or positive"
        if isinstance(value, Real) and value < low and not value <= 0:
            least = f"at least {number(low)}"
        given = number(value, ALL_DIGITS) if isinstance(value, float) else value
        raise InputError(f"{name} must be {least} and at most {number(high)}, not {given}.")


def check_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if not any(isinstance(value, type(choice)) and value == choice for choice in choices):
        raise InputError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}.")


def check_flag(name: str, value: object) -> None:
    check_choice(name, value, (True, False))


def as_columns(name: str, values: ArrayLike) -> Array:
    """A private (m, n) copy of an array-like with one or two dimensions."""
    try:
        if np.iscomplexobj(values):
            raise TypeError
        is_table = type(values) is np.ndarray and values.ndim == 2
        array = _copy_by_columns(values) if is_table else np.array(values, np.float64, order="F")
        if hasattr(values, "mask") and np.ma.isMaskedArray(values):
            array[np.ma.getmaskarray(values)] = np.nan
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must hold real numbers, in rows of equal length.") from None
    if array.ndim > 2:
        raise InputError(f"{name} must have one or two dimensions, not {array.ndim}.")
    return array if array.ndim == 2 else array.reshape(-1, 1)


def _copy_by_columns(values: Any) -> Array:
    # Turning rows into columns takes half the time in blocks that stay in the processor's cache.
    copy = np.empty(values.shape, order="F")
    for first in range(0, len(values), _COPIED_ROWS):
        copy[first : first + _COPIED_ROWS] = values[first : first + _COPIED_ROWS]
    return copy


def check_predictions(h: Array) -> None:
    """Raise unless h, (m, k), is finite at every row of the x that it was asked for."""
    if not np.isfinite(h).all():
        row = np.argwhere(~np.isfinite(h))[0, 0]
        raise InputError(f"At row {row + 1} of x, a term is undefined or too large.")


def check_values(name: str, values: Array) -> None:
    if len(values) > MAX_ROWS:
        raise InputError(f"{len(values):,} rows are more than the limit of {MAX_ROWS:,}.")
    if values.size and not -MAX_MAGNITUDE <= values.min() <= values.max() <= MAX_MAGNITUDE:
        row, column = np.argwhere(~(np.abs(values) <= MAX_MAGNITUDE))[0]
        raise InputError(
            f"{name} is {values[row, column]:g} in row {row + 1}; "
            f"numbers must be finite and within ±{number(MAX_MAGNITUDE)}."
        )
