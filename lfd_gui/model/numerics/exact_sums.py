"""ψᵀ[ψ y] and yᵀy to 32 digits, at the speed of a matrix product.

Each column is cut into slices of small whole numbers. Products of slices, and their sums over a
block of rows, fit in float64's 53 bits, so BLAS computes them with no rounding at all.
"""

from decimal import MAX_PREC, localcontext
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lfd_gui.model.numerics.decimal_solve import Decimals, decimals
from lfd_gui.model.numerics.stable_basis import StableBasis
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks

ALL_SLICES = 6
_BITS = 20
_ROWS = 4096  # 2·20 bits and 4096 rows need 52 bits
_MOST_BLOCKS = 128  # whose sums, taken six at a time, still fit in int64


class Sums(NamedTuple):
    gram: Decimals  # ψᵀ[ψ y], (p, p + k)
    output_squares: Decimals  # yᵀy for each output, (k,)


def exact_sums(stable: StableBasis, x: Array, y: Array, slices: int = ALL_SLICES) -> Sums:
    """The sums over all rows, with ψ and y kept to so many `slices` of 20 bits."""
    total = Sums(np.zeros(1, dtype=object), np.zeros(1, dtype=object))
    room = 2 if len(x) > _ROWS else 1  # so that most later blocks can share a block's sizes
    tally = None
    for rows in chunks(len(x), _ROWS):
        high, low = stable.precisely(x[rows])
        outputs = y[rows].T
        sizes = np.append(_sizes(high), _sizes(outputs))
        if not (tally and tally.takes(sizes)):
            total = tally.added_to(total) if tally else total
            tally = _Tally(room * sizes, len(high), slices)
        tally.add(high, low, outputs)
    return tally.added_to(total) if tally else total


class _Tally:
    """Whole-number sums over blocks that are sliced to the same sizes."""

    def __init__(self, sizes: Array, terms: int, slices: int) -> None:
        outputs = len(sizes) - terms
        self._sizes = sizes
        self._slices = slices
        self._blocks = 0
        self._psi = np.empty(0)  # room for the slices, kept since fresh memory is slow
        self._psi_psi = np.zeros((slices * terms, slices * terms), np.int64)
        self._psi_y = np.zeros((slices * terms, slices * outputs), np.int64)
        self._y_y = np.zeros((outputs, slices, slices), np.int64)

    def takes(self, sizes: Array) -> bool:
        alike = (sizes <= self._sizes) & (self._sizes <= 4 * sizes)
        return self._blocks < _MOST_BLOCKS and bool(alike.all())

    def add(self, high: Array, low: Array, outputs: Array) -> None:
        """Add a block of ψ, as its high and low parts, which this uses up."""
        psi_sizes, y_sizes = np.split(self._sizes, [len(high)])
        if self._psi.shape[-1] != high.shape[1]:
            self._psi = np.empty((self._slices, *high.shape))
        psi = _sliced(high, psi_sizes, self._psi)
        first = 53 // _BITS  # the low part begins 53 bits down
        low *= 2.0 ** (first * _BITS)  # lowering a tiny size instead would make it 0
        low /= psi_sizes[:, None]
        for piece in psi[first:]:
            piece += _next_slice(low, out=high)
        y = _sliced(outputs.copy(), y_sizes, np.empty((self._slices, *outputs.shape)))
        psi_rows, y_rows = (each.reshape(-1, high.shape[1]) for each in (psi, y))
        self._psi_psi += (psi_rows @ psi_rows.T).astype(np.int64)
        self._psi_y += (psi_rows @ y_rows.T).astype(np.int64)
        self._y_y += (y.swapaxes(0, 1) @ y.transpose(1, 2, 0)).astype(np.int64)
        self._blocks += 1

    def added_to(self, total: Sums) -> Sums:
        slices = self._slices
        outputs = len(self._y_y)
        terms = len(self._sizes) - outputs
        psi_psi = _joined(self._psi_psi.reshape(slices, terms, slices, terms).swapaxes(1, 2))
        psi_y = _joined(self._psi_y.reshape(slices, terms, slices, outputs).swapaxes(1, 2))
        y_y = _joined(self._y_y.transpose(1, 2, 0))
        # Sums that are never rounded keep dependent terms dependent, however small λ is.
        with localcontext(prec=MAX_PREC):
            psi_units = _units(self._sizes[:terms], slices)
            y_units = _units(self._sizes[terms:], slices)
            gram = np.hstack([psi_psi * psi_units, psi_y * y_units]) * psi_units[:, None]
            return Sums(total.gram + gram, total.output_squares + y_y * y_units**2)


def _sizes(values: Array) -> Array:
    """For each row, the next power of two above all its entries."""
    sizes: Array = np.ldexp(1.0, np.frexp(np.abs(values).max(axis=1))[1])
    return sizes


def _sliced(values: Array, sizes: Array, slices: Array) -> Array:
    """Fill `slices` with those of each row of the values, largest first."""
    values /= sizes[:, None]
    for piece in slices:
        _next_slice(values, out=piece)
    return slices


def _next_slice(remainder: Array, out: Array) -> Array:
    """Move the leading bits of the remainder to `out`, as whole numbers."""
    remainder *= 2.0**_BITS
    remainder -= np.rint(remainder, out=out)
    return out


def _units(sizes: Array, slices: int) -> Decimals:
    """What 1 stands for in the last slice of each row."""
    units: Decimals = decimals(sizes) * decimals(np.array([2.0 ** (-slices * _BITS)]))
    return units


def _joined(products: NDArray[np.int64]) -> Decimals:
    """The products of each pair of slices, (left, right, …), as single whole numbers."""
    left, right = products.shape[:2]
    whole = np.zeros(products.shape[2:], dtype=object)
    for level in range(left + right - 1):
        pairs = (products[s, level - s] for s in range(left) if 0 <= level - s < right)
        whole = whole * 2**_BITS + np.asarray(sum(pairs), dtype=object)
    return whole
