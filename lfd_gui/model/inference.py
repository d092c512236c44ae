"""Least squares as maximum likelihood: y = h(x) + ε, with Gaussian noise ε ~ N(0, σ²).

The weights have covariance s²(XᵀX)⁻¹, where s² = RSS/(m − p). Since X = ψT and ψ = QR, that is
s²·T⁻¹R⁻¹(T⁻¹R⁻¹)ᵀ: XᵀX is never formed, and inputs such as calendar years keep their digits.
"""

from math import sqrt

import numpy as np

from lfd_gui.model.fits import LinearFit
from lfd_gui.model.hypothesis import Hypothesis
from lfd_gui.model.numerics.decimal_solve import MAX_PRECISE_TERMS
from lfd_gui.model.numerics.quadratic import QuadraticObjective
from lfd_gui.model.support.arrays import Array, norms


def noise_deviation(fit: LinearFit, h: Hypothesis | None = None) -> Array:
    """σ̂ = √(RSS/m) for each output, (k,): the likeliest σ given h, by default the optimum."""
    return fit.objective.residual_norms(h or fit.objective.solution) / sqrt(fit.sample.rows)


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
    settings = fit.settings
    ordinary = settings.loss.gaussian and not fit.objective.penalty and not settings.classes
    decided = fit.rank == fit.design.size < fit.sample.rows
    return ordinary and decided and not settings.solver.takes_steps


def standard_errors(fit: LinearFit, exact: bool = True) -> Array | None:
    """s·√[(XᵀX)⁻¹]ⱼⱼ for each weight, (p, k), in original units.

    They are as exact as the weights. Without `exact` they are quick enough for a frame of a drag.
    """
    if not has_standard_errors(fit):
        return None
    J = fit.objective
    if exact and isinstance(J, QuadraticObjective) and fit.design.size <= MAX_PRECISE_TERMS:
        return np.outer(J.exact_inverse_roots, _unbiased_deviation(fit, J.exact_solution))
    root = fit.design.triangle.T_inverse @ _inverse_factor(fit)
    return np.outer(norms(root.T), _unbiased_deviation(fit, J.solution))


def confidence_band(fit: LinearFit, x: Array) -> tuple[Array, Array] | None:
    """The edges (q, k) of the 95% band for the mean of y: h(x) ± t·s·√(φᵀ(XᵀX)⁻¹φ)."""
    if not has_standard_errors(fit):
        return None
    h = fit.objective.solution
    t = t_95(fit.sample.rows - fit.design.size)
    with np.errstate(over="ignore", invalid="ignore"):
        reach = np.linalg.norm(fit.design.triangle.psi(x) @ _inverse_factor(fit), axis=1)
        half_width = t * np.outer(reach, _unbiased_deviation(fit, h))
        return h(x) - half_width, h(x) + half_width


def t_95(freedom: int) -> float:
    """The t with P(|T| < t) = 0.95, for so many degrees of freedom."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975))


def _inverse_factor(fit: LinearFit) -> Array:
    return np.asarray(np.linalg.inv(fit.design.triangle.R[: fit.design.size]), float)


def _unbiased_deviation(fit: LinearFit, h: Hypothesis) -> Array:
    """s for each output."""
    return fit.objective.residual_norms(h) / sqrt(fit.sample.rows - fit.design.size)
