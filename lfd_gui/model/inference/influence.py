"""What each training row has to say about a fit: its residual, its leverage and its influence.

The leverage hᵢ = wᵢ φᵢᵀ(XᵀWX)⁻¹φᵢ is the share that yᵢ has in its own fitted value. Cook's distance
Dᵢ = (rᵢ²/p)·hᵢ/(1 − hᵢ), with rᵢ the standardised residual, is how far the weights would move
without the row, in units of their own uncertainty.
"""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.tasks import MANY_CLASSES
from lfd_gui.model.inference.likelihood import (
    dispersion,
    exact_outputs,
    inverse_factors,
    why_no_likelihood,
)
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array
from lfd_gui.model.support.progress import chunks

_ROUNDING = 1e-12  # a leverage this near 1 is 1


class Influence(NamedTuple):
    """How much each training row sways the fit.

    Each is (m, k). A row of leverage 1 has NaN for the last two: the fit must go through it.
    """

    leverage: Array
    standardised: Array  # the residual over its own standard deviation
    cooks_distance: Array


def residuals(settings: Settings, h: Array, y: Array) -> Array:
    """y − h(x). Against a probability, the classes count as 1 and 0."""
    if not (link := settings.link):
        return (
            (y > 0) - settings.expected(h)
            if settings.gives_probabilities
            else settings.targets(y) - h
        )
    return y * link.probability(-y * (h + link.signal(settings.threshold)))


def why_no_influence(fit: LinearFit) -> str | None:
    """Why leverage and Cook's distance do not apply; None if they do."""
    if reason := why_no_likelihood(fit):
        return reason
    if fit.settings.task.kind == MANY_CLASSES:
        return "a row has a signal for each class"
    if not fit.rank:
        return "every term is 0"
    return "there must be more points than weights" if fit.sample.rows <= fit.rank else None


def influence(fit: LinearFit) -> Influence | None:
    if why_no_influence(fit):
        return None
    sample = fit.sample
    loss = fit.settings.loss
    h = fit.solution
    factors = inverse_factors(fit)
    leverage = np.empty(sample.y.shape)
    pearson = np.empty(sample.y.shape)
    with np.errstate(divide="ignore", invalid="ignore"):
        for rows in chunks(sample.rows, BLOCK_CELLS // factors[:, 0].size):
            psi = fit.problem.design.columns(sample.x[rows])
            y = sample.y[rows]
            z = psi @ fit.problem.to_columns(h)
            W = loss.curvature(z, y)
            Q = factors.mT @ psi.T
            leverage[rows] = W * np.einsum("kji,kji->ik", Q, Q)
            pearson[rows] = -loss.derivative(z, y) / np.sqrt(W)
        left = np.where(leverage < 1 - _ROUNDING, 1 - leverage, np.nan)
        standardised = pearson / dispersion(fit, h) / np.sqrt(left)
        standardised[:, exact_outputs(fit)] = np.nan
        cooks_distance = standardised**2 / fit.rank * leverage / left
    return Influence(leverage, standardised, cooks_distance)


def residual_at_distance(distance: float, leverage: Array, rank: int) -> Array:
    """The standardised residual that gives a row of this leverage this Cook's distance."""
    return np.sqrt(distance * rank * (1 - leverage) / leverage)


def normal_quantiles(values: Array) -> Array:
    """Where each of the values (m,) would stand, by its rank, in a standard normal sample."""
    from scipy.special import ndtri

    known = np.count_nonzero(~np.isnan(values))
    quantiles = np.full(len(values), np.nan)
    quantiles[np.argsort(values)[:known]] = ndtri((np.arange(known) + 0.5) / known)
    return quantiles
