"""ψᵀ[ψ y] to 32 digits, at the speed of a matrix product.

Each column is cut into slices of small whole numbers. Products of slices, and their sums over a
block of rows, fit in float64's 53 bits, so BLAS computes them with no rounding at all.
"""

from decimal import MAX_PREC, localcontext

import numpy as np

from lfd_gui.model.numerics.decimal_solve import Decimals, decimals
from lfd_gui.model.numerics.working_basis import WorkingBasis
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks

_SLICES, _BITS, _ROWS = 6, 20, 4096  # 2·20 bits and 4096 rows need 52 bits


def moments(working: WorkingBasis, x: Array, y: Array) -> Decimals:
    total = np.zeros((working.size, working.size + y.shape[1]), dtype=object)
    # Sums that are never rounded keep dependent terms dependent, however small λ is.
    with localcontext(prec=MAX_PREC):
        for rows in chunks(len(x), _ROWS):
            psi = _sliced(*working.precisely(x[rows]))
            outputs = _sliced(y[rows].T, np.zeros_like(y[rows].T))
            total += np.hstack([_products(psi, psi), _products(psi, outputs)])
    return total


def output_squares(y: Array) -> Decimals:
    """yᵀy for each output, from the very slices that `moments` takes."""
    total = np.zeros(y.shape[1], dtype=object)
    with localcontext(prec=MAX_PREC):
        for rows in chunks(len(y), _ROWS):
            for output, column in enumerate(y[rows].T):
                sliced = _sliced(column[None], np.zeros((1, len(column))))
                total[output] += _products(sliced, sliced)[0, 0]
    return total


def _sliced(high: Array, low: Array) -> tuple[Array, Decimals]:
    """The slices of each row, largest first, and what 1 stands for in each row's last slice."""
    sizes = np.ldexp(1.0, np.frexp(np.abs(high).max(axis=1))[1])
    slices = np.zeros((_SLICES, *high.shape))
    for part, first in ((high, 0), (low, 53 // _BITS)):  # the low part begins 53 bits down
        remainder = part / sizes[:, None] * 2.0 ** (first * _BITS)
        for piece in slices[first:]:
            remainder *= 2.0**_BITS
            whole = np.rint(remainder)
            remainder -= whole
            piece += whole
    units = decimals(sizes) * decimals(np.array([2.0 ** (-_SLICES * _BITS)]))
    return slices.reshape(-1, high.shape[1]), units


def _products(left: tuple[Array, Decimals], right: tuple[Array, Decimals]) -> Decimals:
    units = np.outer(left[1], right[1])
    products = (left[0] @ right[0].T).astype(np.int64).reshape(_SLICES, len(units), _SLICES, -1)
    whole = np.zeros(units.shape, dtype=object)
    for level in range(2 * _SLICES - 1):
        pairs = (products[s, :, level - s] for s in range(_SLICES) if 0 <= level - s < _SLICES)
        whole = whole * 2**_BITS + np.asarray(sum(pairs), dtype=object)
    whole *= units
    return whole
