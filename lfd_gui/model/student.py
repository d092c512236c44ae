"""The multiple of a standard error that gives a 95% interval, from Student's t."""

from functools import lru_cache
from math import cos, pi, sin, sqrt, tan
from statistics import NormalDist

import numpy as np

_NEARLY_NORMAL = 500  # degrees of freedom past which the series in 1/ν is good to 13 digits


@lru_cache(maxsize=64)
def t_95(freedom: int) -> float:
    """The t with P(|T| < t) = 0.95, for ν = `freedom` ≥ 1."""
    if freedom > _NEARLY_NORMAL:
        return _from_normal(NormalDist().inv_cdf(0.975), freedom)
    low, high = 0.0, pi / 2
    for _ in range(54):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, freedom) < 0.95 else (low, angle)
    return sqrt(freedom) * tan(angle)


def _within(angle: float, freedom: int) -> float:
    """P(|T| < √ν·tan(angle)), which for a whole ν is a finite sum of powers of the cosine."""
    odd = freedom % 2
    powers = np.arange(odd, freedom - 1, 2)
    coefficients = np.cumprod(np.append(1.0, (powers[1:] - 1) / powers[1:]))[: len(powers)]
    series = sin(angle) * float(coefficients @ cos(angle) ** powers)
    return (angle + series) * 2 / pi if odd else series


def _from_normal(z: float, freedom: int) -> float:
    """The Cornish–Fisher expansion about the normal quantile z."""
    corrections = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(g / float(freedom) ** order for order, g in enumerate(corrections, 1))
