"""How far to trust a fit by maximum likelihood: standard errors, tests and intervals.

Least squares takes y = h(x) + ε, with Gaussian noise ε ~ N(0, σ²).
The weights have covariance s²(XᵀX)⁻¹, where s² = RSS/(m − p). Since X = ψT and ψ = QR, that is
s²·T⁻¹R⁻¹(T⁻¹R⁻¹)ᵀ: XᵀX is never formed, and inputs such as calendar years keep their digits.

Logistic and Poisson fits have no σ to estimate. Their covariance is the inverse Hessian
(XᵀWX)⁻¹, with each row's curvature ℓ″ in W, and the normal distribution stands in for Student's t.
"""

from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.tasks import CURVE, MANY_CLASSES
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.least_squares import triangular
from lfd_gui.model.losses import softmax
from lfd_gui.model.losses.system import System
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, Mask, norms
from lfd_gui.model.support.number_text import number
from lfd_gui.model.support.progress import chunks

CONTRAST = "less first class"
EXACT_FIT = "The fit is exact but for rounding, so there is no t or p."

_ROUNDING = 2e-15
_MOST_COUPLED = 1_000
_CLEARLY_NOISY = 1e-4  # of y
_HARMLESS_DISPERSION = 0.2  # above 1: the standard errors are then within a tenth


class WeightTests(NamedTuple):
    """For each weight, (p, k): its standard error, the test that it is 0, and its 95% interval."""

    std_errors: Array
    t_values: Array
    p_values: Array
    low: Array
    high: Array


def noise_deviation(fit: LinearFit, h: Hypothesis | None = None) -> Array:
    """σ̂ = √(RSS/m) for each output, (k,): the likeliest σ given h, by default the optimum."""
    return fit.problem.residual_norms(h or fit.solution) / sqrt(fit.sample.rows)


def log_likelihood(fit: LinearFit, h: Hypothesis) -> Array:
    """log L for each output, (k,), with h's own likeliest σ."""
    return gaussian_log_likelihood(fit.sample.rows, noise_deviation(fit, h))


@np.errstate(divide="ignore")
def gaussian_log_likelihood(m: int, sigma: Array) -> Array:
    """−(m/2)(ln 2πσ² + 1), for m residuals whose root mean square is σ: +∞ for a perfect fit."""
    return np.asarray(-m * (np.log(2 * np.pi) / 2 + np.log(sigma) + 1 / 2))


def why_no_likelihood(fit: LinearFit) -> str | None:
    """Why these weights are not those of greatest likelihood; None if they are."""
    loss = fit.settings.loss
    if fit.why_not_likeliest:
        return fit.why_not_likeliest
    if fit.settings.task != CURVE and not fit.settings.gives_probabilities:
        return "this classifier gives no probabilities, as logistic regression does"
    if fit.settings.one_vs_all:
        return "each class is fitted apart from the others"
    if not (loss.gaussian or loss.dispersion):
        return f"{loss.noun} assumes no distribution for the noise"
    if fit.penalty:
        return "a penalty biases the weights towards 0"
    if fit.settings.solver.takes_steps:
        return "the weights are those of a run, not of the direct solution"
    if not fit.has_optimum:
        return "no optimum exists"
    if fit.problem.design.is_swamped:
        return "a point lies too far from the others"
    return None


def why_no_errors(fit: LinearFit) -> str | None:
    """Why the formulas for standard errors do not hold; None if they do."""
    if reason := why_no_likelihood(fit):
        return reason
    if fit.sample.rows <= fit.features.size and not fit.settings.loss.dispersion:
        return "there must be more points than weights"
    if fit.rank < fit.features.size:
        return f"the columns of X are dependent (rank {fit.rank} of {fit.features.size})"
    if fit.settings.task.kind == MANY_CLASSES and fit.rank * fit.sample.outputs > _MOST_COUPLED:
        return f"softmax has them for at most {_MOST_COUPLED:,} weights"
    return None


def contrasts(fit: LinearFit, h: Hypothesis) -> Array | None:
    """For softmax, each class's weights less the first's, (p, K). The tests are of these."""
    settings = fit.settings
    if settings.task.kind != MANY_CLASSES or settings.one_vs_all or settings.loss.gaussian:
        return None
    return h.theta - h.theta[:, :1]


def _contrast_errors(fit: LinearFit) -> Array:
    """From the Hessian with the first class held still. That class has NaN."""
    design = fit.problem.design
    B = design.to_orthonormal
    size, count = fit.shape
    Q = design.columns(fit.sample.x) @ B
    system = System(Q, fit.sample.y, np.empty((0, size)), np.zeros(size))
    p = softmax.probabilities(fit.solution.signal(fit.sample.x).T)
    H = softmax.hessian(system, p, free=np.zeros(size, bool))[size:, size:]
    root = np.linalg.inv(np.linalg.cholesky(H)).T.reshape(count - 1, size, -1)
    errors = [norms((design.T_inverse @ B @ each).T) for each in root]
    return np.transpose([np.full(size, np.nan), *errors])


def standard_errors(fit: LinearFit) -> Array | None:
    """s·√[(XᵀWX)⁻¹]ⱼⱼ for each weight, (p, k), in original units, and as exact as the weights."""
    if why_no_errors(fit):
        return None
    if fit.settings.loss.gaussian:
        return np.outer(fit.problem.inverse_roots, dispersion(fit, fit.solution))
    if fit.settings.task.kind == MANY_CLASSES:
        return _contrast_errors(fit)
    roots = fit.problem.design.T_inverse @ inverse_factors(fit)
    return np.transpose([norms(root.T) for root in roots])


def weight_tests(fit: LinearFit) -> WeightTests | None:
    """t = θ/error, its two-sided p, and θ ± t₉₅·error. An exact fit has NaN for t and p."""
    from scipy.special import stdtr

    if (errors := standard_errors(fit)) is None:
        return None
    theta = contrasts(fit, fit.solution)
    if theta is None:
        theta = fit.solution.theta
    with np.errstate(divide="ignore", invalid="ignore"):
        t = np.where(exact_outputs(fit), np.nan, theta / errors)
    p = np.asarray(2 * stdtr(freedom(fit), -np.abs(t)), float)
    reach = t_95(freedom(fit)) * errors
    return WeightTests(errors, t, p, theta - reach, theta + reach)


def statistic_name(fit: LinearFit) -> str:
    return "z" if freedom(fit) == inf else "t"


def exact_outputs(fit: LinearFit) -> Mask:
    """The outputs (k,) that least squares fits but for rounding, which is no noise to test by."""
    sample = fit.sample
    if not fit.settings.loss.gaussian:
        return np.zeros(sample.outputs, bool)
    design = fit.problem.design
    misses = fit.problem.residual_norms(fit.solution)
    if (misses > _CLEARLY_NOISY * norms(design.z)).all():  # which spares a pass over x
        return np.zeros(sample.outputs, bool)
    # An input far from 0 has lost digits of its spread, and h inherits the loss.
    low, high = sample.summary[:2]
    varies = high > low
    coarseness = (np.maximum(-low, high)[varies] / (high - low)[varies]).max(initial=1.0)
    sizes = norms(design.z) + coarseness * design.variation()
    return np.asarray(misses <= _ROUNDING * sizes)


def pearson_dispersion(fit: LinearFit) -> Array | None:
    """χ²/(m − p) for each output, (k,): how many times more y varies than its loss expects."""
    spare = fit.sample.rows - fit.rank
    if fit.settings.task != CURVE or not fit.settings.loss.dispersion or why_no_likelihood(fit):
        return None
    z = fit.hypothesis.signal(fit.sample.x)
    slopes = fit.settings.loss.derivative(z, fit.sample.y)
    variances = np.maximum(fit.settings.loss.curvature(z, fit.sample.y), 1e-300)
    return np.sum(slopes**2 / variances, axis=0) / spare if spare else None


def on_dispersion(fit: LinearFit) -> str | None:
    """A warning where counts vary too much for chance, so that the tests mislead."""
    if (ratios := pearson_dispersion(fit)) is None:
        return None
    worst = float(ratios.max())
    by_chance = 3 * sqrt(2 / (fit.sample.rows - fit.rank))
    if worst < 1 + max(by_chance, _HARMLESS_DISPERSION):
        return None
    return (
        f"The counts vary more than the model allows (dispersion {number(worst, 3)}): "
        f"the standard errors should be about {number(sqrt(worst), 2)} times as large, "
        "and the p values are too small."
    )


def adjusted_r2(fit: LinearFit) -> Array | None:
    """R² less what so many weights would explain of mere noise, (k,). For least squares only."""
    if why_no_errors(fit) or not fit.settings.loss.gaussian:
        return None
    if (r2 := fit.r2_of(fit.solution)) is None:
        return None
    return 1 - (1 - r2) * (fit.sample.rows - fit.r2_is_centred) / freedom(fit)


@np.errstate(over="ignore", invalid="ignore")
def signal_deviations(fit: LinearFit, x: Array) -> Array:
    """√(φᵀ(XᵀWX)⁻¹φ) at each row of x, (q, k): the signal's standard error, in units of s."""
    return np.asarray(
        np.linalg.norm(fit.problem.design.columns(x) @ inverse_factors(fit), axis=2).T
    )


def t_95(degrees: float) -> float:
    """The t with P(|T| < t) = 0.95, for so many degrees of freedom."""
    from scipy.special import stdtrit

    return float(stdtrit(degrees, 0.975))


def inverse_factors(fit: LinearFit) -> Array:
    """For each output, the B with BBᵀ = (ψᵀWψ)⁻¹, or a pseudo-inverse: (k, p, rank)."""
    design = fit.problem.design
    sample = fit.sample
    loss = fit.settings.loss
    B = design.to_orthonormal
    if loss.gaussian:
        return np.broadcast_to(B, (sample.outputs, *B.shape))
    # ψB has orthonormal columns, so only W is left to factor.
    R = np.zeros((sample.outputs, fit.rank, fit.rank))
    for rows in chunks(sample.rows, BLOCK_CELLS // fit.features.size):
        psi = design.columns(sample.x[rows])
        W = loss.curvature(psi @ fit.problem.to_columns(fit.solution), sample.y[rows])
        R = triangular(np.concatenate([R, np.sqrt(W.T)[:, :, None] * (psi @ B)], axis=1))
    return np.asarray(B @ np.linalg.inv(R))


def dispersion(fit: LinearFit, h: Hypothesis) -> Array:
    """s for each output, (k,): 1 where the loss has no noise level to estimate."""
    if known := fit.settings.loss.dispersion:
        return np.full(fit.sample.outputs, sqrt(known))
    return fit.problem.residual_norms(h) / sqrt(fit.sample.rows - fit.rank)


def freedom(fit: LinearFit) -> float:
    """The degrees of freedom of the tests and intervals.

    With no end of degrees of freedom, Student's t is the normal distribution.
    """
    return inf if fit.settings.loss.dispersion else fit.sample.rows - fit.rank
