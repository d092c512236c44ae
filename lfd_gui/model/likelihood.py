"""Least squares as maximum likelihood: y = h(x) + ε, with Gaussian noise ε ~ N(0, σ²).

The weights have covariance s²(XᵀX)⁻¹, where s² = RSS/(m − p). Since X = ψT and ψ = QR, that is
s²·T⁻¹R⁻¹(T⁻¹R⁻¹)ᵀ: XᵀX is never formed, and inputs such as calendar years keep their digits.
"""

import numpy as np

from lfd_gui.model.arrays import Array
from lfd_gui.model.fitting import LinearFit
from lfd_gui.model.objective import Hypothesis
from lfd_gui.model.settings import Direct
from lfd_gui.model.student import t_95


def noise_deviation(fit: LinearFit, h: Hypothesis | None = None) -> Array:
    """σ̂ = √(RSS/m) for each output, (k,): the likeliest σ given h, by default the optimum."""
    return np.sqrt(fit.objective.squared_errors(h or fit.objective.optimum) / fit.sample.rows)


def log_likelihood(fit: LinearFit, h: Hypothesis, sigma: Array | None = None) -> Array:
    """log L = −(m/2) ln 2πσ² − RSS/2σ² for each output, (k,).

    With no `sigma`, h gets its own σ̂, so log L = −(m/2)(ln 2πσ̂² + 1): +∞ for a perfect fit.
    """
    m, rss = fit.sample.rows, fit.objective.squared_errors(h)
    variance = rss / m if sigma is None else sigma**2
    with np.errstate(all="ignore"):
        misfit = m / 2 if sigma is None else rss / (2 * variance)
        found = -m / 2 * np.log(2 * np.pi * variance) - misfit
    return np.where(variance > 0, found, np.where(rss > 0, -np.inf, np.inf))


def has_standard_errors(fit: LinearFit) -> bool:
    """The formulas hold for direct OLS on a curve, at full rank, with a point to spare."""
    settings, p = fit.settings, fit.problem.size
    ordinary = isinstance(settings.solver, Direct) and not fit.objective.penalty.any()
    return ordinary and not settings.classes and fit.rank == p < fit.sample.rows


def standard_errors(fit: LinearFit) -> Array | None:
    """s·√[(XᵀX)⁻¹]ⱼⱼ for each weight, (p, k), in original units."""
    if not has_standard_errors(fit):
        return None
    root = np.linalg.solve(fit.problem.T, _inverse_factor(fit))
    return np.outer(np.hypot.reduce(root, axis=1, initial=0.0), _unbiased_deviation(fit))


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
    rss: Array = np.sum(fit.problem.triangle[1][p:] ** 2, axis=0)
    return np.sqrt(rss / (fit.sample.rows - p))
