"""Names for the kinds of array in use, and attributes that are computed once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

T = TypeVar("T")


def norms(columns: Array) -> Array:
    """The length of each column, found with no square that could underflow or overflow."""
    lengths: Array = np.hypot.reduce(columns, axis=0, initial=0.0)
    return lengths


class lazy(Generic[T]):
    """`cached_property` without Python 3.11's lock, which makes a frame wait for a slow study."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._compute.__name__] = self._compute(instance)
        return value
