"""Arithmetic to 32 digits on pairs of float64 arrays, whose sum is the value (Dekker, 1971)."""

from decimal import Decimal, localcontext
from functools import cache

import numpy as np

from lfd_gui.model.support.arrays import Array

Pair = tuple[Array, Array]
_LN2 = (0.6931471805599453, 2.3190468138462996e-17)
_TABLE_BITS = 12


def pair(high: Array | float, low: float = 0.0) -> Pair:
    return np.asarray(high), np.asarray(low)


def exact_sum(a: Array, b: Array) -> Pair:
    total = a + b
    b_part = total - a
    return total, (a - (total - b_part)) + (b - b_part)


def _halves(a: Array) -> Pair:
    """Two numbers of 26 bits each, whose products are exact."""
    spread = a * (2.0**27 + 1)
    high = spread - (spread - a)
    return high, a - high


def _tidy(high: Array, low: Array) -> Pair:
    total = high + low
    return total, low - (total - high)


def add(a: Pair, b: Pair) -> Pair:
    high, low = exact_sum(a[0], b[0])
    return _tidy(high, low + (a[1] + b[1]))


def multiply(a: Pair, b: Pair) -> Pair:
    product = a[0] * b[0]
    a1, a2 = _halves(a[0])
    b1, b2 = _halves(b[0])
    error = ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2
    return _tidy(product, error + (a[0] * b[1] + a[1] * b[0]))


def divide(a: Pair, b: Pair) -> Pair:
    first = a[0] / b[0]
    remainder = add(a, multiply(b, pair(-first)))
    return _tidy(first, remainder[0] / b[0])


def times(a: Pair, power_of_two: Array | float) -> Pair:
    return a[0] * power_of_two, a[1] * power_of_two


def clip(a: Pair, bound: float) -> Pair:
    return np.clip(a[0], -bound, bound), np.where(np.abs(a[0]) < bound, a[1], 0.0)


def exp(a: Pair) -> Pair:
    """eᵃ = 2^(n/4096) · eʳ: the first from a table, the second from seven terms of its series."""
    a = clip(a, 650.0)
    unit = times(pair(*_LN2), 2.0**-_TABLE_BITS)
    n = np.rint(a[0] / unit[0])
    r = add(a, multiply(pair(-n), unit))
    # Horner's rule, in which r is so small that float64 will do from the fourth power on.
    tail = r[0] * (1 / 24 + r[0] * (1 / 120 + r[0] * (1 / 720 + r[0] / 5040)))
    series = add(divide(pair(1.0), pair(6.0)), pair(tail))
    for coefficient in (0.5, 1.0, 1.0):
        series = add(multiply(series, r), pair(coefficient))
    whole = n.astype(np.int32)
    high, low = _powers_of_two().take(whole & (2**_TABLE_BITS - 1), axis=1)
    return times(multiply(series, (high, low)), np.ldexp(1.0, whole >> _TABLE_BITS))


@cache
def _powers_of_two() -> Array:
    """2^(j/4096) for j < 4096, as a row of high parts and a row of low ones."""
    with localcontext(prec=45):
        root = 2 ** Decimal(2.0**-_TABLE_BITS)
        powers = [root**j for j in range(2**_TABLE_BITS)]
        return np.array([(float(v), float(v - Decimal(float(v)))) for v in powers]).T.copy()
