"""Names for the kinds of array in use, and attributes that are computed once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

T = TypeVar("T")

BLOCK_CELLS = 2**17  # numbers to work on at a time, which stay in the processor’s cache
_MOST_SUMMED_ONE_BY_ONE = 500


def norm(values: Array) -> float:
    """The length of all the entries as one vector."""
    return float(norms(values.reshape(-1, 1))[0])


def norms(columns: Array) -> Array:
    """The length of each column, found with no square that could underflow or overflow."""
    if len(columns) < _MOST_SUMMED_ONE_BY_ONE:
        return np.asarray(np.hypot.reduce(columns, axis=0, initial=0.0))
    largest = np.abs(columns).max(axis=0)
    shrunk = columns / np.where((largest > 0) & (largest < np.inf), largest, 1.0)
    return np.asarray(largest * np.sqrt(np.einsum("ij,ij->j", shrunk, shrunk)))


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


def squared_distances(a: Array, b: Array) -> Array:
    """‖aᵢ − bⱼ‖² between the rows of a (q, n) and of b (m, n), taken with no cancellation."""
    from scipy.spatial.distance import cdist  # slow to import, and no first frame needs it

    return np.asarray(cdist(a, b, "sqeuclidean"))
