"""Least squares as maximum likelihood: y = h(x) + ε, with Gaussian noise ε ~ N(0, σ²).

The weights have covariance s²(XᵀX)⁻¹, where s² = RSS/(m − p). Since X = ψT and ψ = QR, that is
s²·T⁻¹R⁻¹(T⁻¹R⁻¹)ᵀ: XᵀX is never formed, and inputs such as calendar years keep their digits.
"""

from functools import lru_cache
from math import cos, pi, sin, sqrt, tan
from statistics import NormalDist

import numpy as np

from lfd_gui.model.fitting import LinearFit
from lfd_gui.model.numerics.decimal_solve import MAX_PRECISE_TERMS
from lfd_gui.model.objective import Hypothesis
from lfd_gui.model.settings import Direct
from lfd_gui.model.support.arrays import Array, norms

_NEARLY_NORMAL = 500  # degrees of freedom past which the series in 1/ν is good to 13 digits


def noise_deviation(fit: LinearFit, h: Hypothesis | None = None) -> Array:
    """σ̂ = √(RSS/m) for each output, (k,): the likeliest σ given h, by default the optimum."""
    return fit.objective.residual_norms(h or fit.objective.optimum) / sqrt(fit.sample.rows)


def log_likelihood(fit: LinearFit, h: Hypothesis, sigma: Array | None = None) -> Array:
    """log L = −(m/2) ln 2πσ² − RSS/2σ² for each output, (k,).

    With no `sigma`, h gets its own σ̂, so log L = −(m/2)(ln 2πσ̂² + 1): +∞ for a perfect fit.
    """
    return gaussian_log_likelihood(fit.sample.rows, noise_deviation(fit, h), sigma)


def gaussian_log_likelihood(m: int, misses: Array, sigma: Array | None = None) -> Array:
    """The same for m residuals whose root mean square is `misses`."""
    sigma = misses if sigma is None else sigma
    with np.errstate(all="ignore"):
        found = -m * (np.log(2 * np.pi) / 2 + np.log(sigma) + (misses / sigma) ** 2 / 2)
    return np.where(sigma > 0, found, np.where(misses > 0, -np.inf, np.inf))


def has_standard_errors(fit: LinearFit) -> bool:
    """The formulas hold for direct OLS on a curve, at full rank, with a point to spare."""
    settings, p = fit.settings, fit.problem.size
    ordinary = isinstance(settings.solver, Direct) and not fit.objective.penalty.any()
    return ordinary and not settings.classes and fit.rank == p < fit.sample.rows


def standard_errors(fit: LinearFit, exact: bool = True) -> Array | None:
    """s·√[(XᵀX)⁻¹]ⱼⱼ for each weight, (p, k), in original units.

    They are as exact as the weights. Without `exact` they are quick enough for a frame of a drag.
    """
    if not has_standard_errors(fit):
        return None
    objective, p = fit.objective, fit.problem.size
    if exact and p <= MAX_PRECISE_TERMS:
        deviation = objective.residual_norms(objective.exact_optimum) / (fit.sample.rows - p) ** 0.5
        return np.outer(objective.exact_inverse_roots, deviation)
    root = fit.problem.working.from_terms()[-p:, -p:] @ _inverse_factor(fit)
    return np.outer(norms(root.T), _unbiased_deviation(fit))


def confidence_band(fit: LinearFit, x: Array) -> tuple[Array, Array] | None:
    """The edges (q, k) of the 95% band for the mean of y: h(x) ± t·s·√(φᵀ(XᵀX)⁻¹φ)."""
    if not has_standard_errors(fit):
        return None
    t, h = t_95(fit.sample.rows - fit.problem.size), fit.objective.optimum(x)
    with np.errstate(over="ignore", invalid="ignore"):
        reach = np.linalg.norm(fit.problem.psi(x) @ _inverse_factor(fit), axis=1)
        half_width = t * np.outer(reach, _unbiased_deviation(fit))
        return h - half_width, h + half_width


def _inverse_factor(fit: LinearFit) -> Array:
    return np.asarray(np.linalg.inv(fit.problem.triangle[0][: fit.problem.size]), float)


def _unbiased_deviation(fit: LinearFit) -> Array:
    """s for each output. The rows of the factor below the p-th hold what no weights explain."""
    p = fit.problem.size
    deviation: Array = norms(fit.problem.triangle[1][p:]) / (fit.sample.rows - p) ** 0.5
    return deviation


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
