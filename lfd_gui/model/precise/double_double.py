"""Arithmetic to 32 digits on pairs of float64 arrays, whose sum is the value (Dekker, 1971)."""

import numpy as np

from lfd_gui.model.arrays import Array

Pair = tuple[Array, Array]
_LN2 = (0.6931471805599453, 2.3190468138462996e-17)
_HALVINGS = 10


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
    (a1, a2), (b1, b2) = _halves(a[0]), _halves(b[0])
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
    """eᵃ = 2ⁿ · (eʳ)¹⁰²⁴, with r small enough for eight terms of the series."""
    a = clip(a, 650.0)
    n = np.rint(a[0] / _LN2[0])
    r = times(add(a, multiply(pair(-n), pair(*_LN2))), 2.0**-_HALVINGS)
    # Horner's rule on 8!·(eʳ − 1), whose coefficients are whole numbers.
    series, coefficient = r, 1.0
    for k in range(8, 1, -1):
        coefficient *= k
        series = multiply(add(series, pair(coefficient)), r)
    excess = divide(series, pair(coefficient))
    for _ in range(_HALVINGS):
        excess = multiply(excess, add(excess, pair(2.0)))
    return times(add(excess, pair(1.0)), np.exp2(n))
