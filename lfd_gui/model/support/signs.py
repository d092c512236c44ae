"""Two classes, however they are written, as the labels ±1."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.checks import as_columns, check_values


def as_signs(y: ArrayLike) -> tuple[Array, NDArray[Any] | None]:
    """y as ±1, and the two values that −1 and +1 stand for, unless it held just those."""
    try:
        values = np.asanyarray(y)
    except ValueError:
        raise InputError("For classes, y must be one column.") from None
    if values.dtype.kind in "if" and ((values == 1) | (values == -1)).all():
        return values, None
    if values.dtype.kind in "OUST" and all(isinstance(value, str) for value in values.flat):
        found = np.unique(values)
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
        raise InputError(
            f"This method needs two classes, but y has {len(found):,} values. "
            "Set one against the rest, as in y == value, or keep the rows of two."
        )
    return np.where(values == found[-1:], 1.0, -1.0), found
