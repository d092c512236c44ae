"""[ψ y]ᵀ[ψ y] to 32 digits, at the speed of a matrix product.

Each column is cut into slices of small whole numbers. Products of slices, and their sums over a
block of rows, fit in float64's 53 bits, so BLAS computes them with no rounding at all.
"""

from decimal import Decimal, localcontext

import numpy as np

from lfd_gui.model.arrays import Array
from lfd_gui.model.precise import double_double as dd
from lfd_gui.model.precise.decimal_solve import Decimals
from lfd_gui.model.precise.working import Working
from lfd_gui.model.progress import chunks

_SLICES, _BITS, _ROWS = 6, 20, 4096  # 2·20 bits and 4096 rows need 52 bits


def moments(working: Working, x: Array, y: Array) -> Decimals:
    width = working.size + y.shape[1]
    total = np.zeros((width, width), dtype=object)
    with localcontext(prec=100):
        for rows in chunks(len(x), _ROWS):
            high, low = working.precisely(x[rows])
            outputs = y[rows].T
            total += _gram(np.vstack([high, outputs]), np.vstack([low, np.zeros_like(outputs)]))
    return total


def _gram(high: Array, low: Array) -> Decimals:
    width = len(high)
    exponents = np.frexp(np.abs(high).max(axis=1))[1]
    high, low = np.ldexp(high, -exponents[:, None]), np.ldexp(low, -exponents[:, None])
    slices = np.empty((_SLICES, *high.shape))
    for piece in slices:
        high, low = dd.times((high, low), 2.0**_BITS)
        np.rint(high, out=piece)
        high, low = dd.exact_sum(high - piece, low)
    stacked = slices.reshape(_SLICES * width, -1)
    products = (stacked @ stacked.T).astype(np.int64).reshape(_SLICES, width, _SLICES, width)
    whole = np.zeros((width, width), dtype=object)
    for level in range(2 * _SLICES - 1):
        pairs = (products[s, :, level - s] for s in range(_SLICES) if 0 <= level - s < _SLICES)
        whole = whole * 2**_BITS + sum(pairs)
    units = np.array([Decimal(2) ** (int(e) - _SLICES * _BITS) for e in exponents])
    whole *= np.outer(units, units)
    return whole
