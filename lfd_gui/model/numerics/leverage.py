"""Leave-one-out from a single fit.

Least squares, with or without a penalty, predicts ŷ = Hy. Leaving row i out divides its residual
by 1 − Hᵢᵢ, where Hᵢᵢ is the row's leverage. That holds only if the row's absence changes nothing
else, such as the centres of the basis or the scaling under a penalty. Every row for which it does
not hold, or would lose digits, comes back as NaN, to be refitted.
"""

from dataclasses import dataclass, fields, replace
from decimal import MAX_PREC, localcontext

import numpy as np

from lfd_gui.model.fits import LinearFit
from lfd_gui.model.numerics import coverage
from lfd_gui.model.numerics.decimal_solve import Decimals, decimals
from lfd_gui.model.numerics.quadratic import QuadraticObjective
from lfd_gui.model.numerics.triangle import Triangle
from lfd_gui.model.sample import Sample
from lfd_gui.model.scaling import STANDARDISING, variance_factor
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, Mask, lazy
from lfd_gui.model.support.progress import chunks

HIGH_LEVERAGE = 0.99
TIE = 1e-9  # a signal this near zero, relative to its parts, has its sign decided by rounding
_RESCALED_CONDITION = 1e6
_RESCALED_CELLS = 20_000_000


def fits_needed(sample: Sample, settings: Settings) -> int:
    """About how many fits' worth of work leave-one-out is, before any row proves awkward."""
    if coverage.local_leverage_serves(settings):
        return 4 if sample.inputs == 1 else 1 + sample.rows // 20
    if not coverage.leverage_serves(settings):
        return sample.rows
    rescaled = settings.ridge and settings.scale in STANDARDISING
    return 4 * (settings.basis.size(sample.inputs) + 1) if rescaled else 4


def held_out(sample: Sample, settings: Settings) -> Array:
    """The prediction for each row from all the others, (m, k), or NaN."""
    signals = np.full(sample.y.shape, np.nan)
    if coverage.local_leverage_serves(settings):
        tau = settings.solver.get("tau")
        spread = sample.spread(settings.scale)
        signals = sample.neighbourhood.leave_one_out(tau, spread)
        if settings.scale == "minmax":
            signals[_alone_at(sample.x, *sample.summary[:2])] = np.nan
    elif coverage.leverage_serves(settings):
        fit = LinearFit(sample, settings)
        if fit.design.triangle.is_swamped:
            return signals
        rescaled = settings.scale in STANDARDISING and fit.objective.penalty
        signals = _restandardized(fit) if rescaled else _from_leverages(fit)
        signals[shaping_rows(fit)] = np.nan
    return signals


def shaping_rows(fit: LinearFit) -> Mask:
    """The rows that alone set a range which the terms, or a penalised scaling, are taken from."""
    sample = fit.sample
    design = fit.design
    shaping = np.zeros(sample.rows, bool)
    if fit.settings.basis.depends_on == "range":
        shaping |= _alone_at(sample.x, *sample.summary[:2])
    if fit.settings.scale == "minmax" and fit.objective.penalty:
        shaping |= _alone_at(design.matrix(sample.x), *design.extremes)
    return shaping


def _alone_at(columns: Array, low: Array, high: Array) -> Mask:
    at_edge = np.hstack([columns == low, columns == high])
    return np.asarray(at_edge[:, at_edge.sum(axis=0) == 1].any(axis=1))


def _from_leverages(fit: LinearFit) -> Array:
    x = fit.sample.x
    y = fit.sample.y
    triangle = fit.design.triangle
    to_orthonormal, smoother = _hat_factors(fit)
    signals = np.empty(y.shape)
    for rows in chunks(len(x), BLOCK_CELLS // triangle.size):
        psi = triangle.psi(x[rows])
        Q = psi @ to_orthonormal
        leverages = np.einsum("ij,ij->i", Q @ smoother, Q)[:, None]
        from_others = psi @ fit.hypothesis.w - leverages * y[rows]
        unsure = leverages > HIGH_LEVERAGE
        if fit.settings.classes:
            unsure |= np.abs(from_others) < TIE * leverages
        signals[rows] = from_others / np.where(unsure, np.nan, 1 - leverages)
    return signals


def _hat_factors(fit: LinearFit) -> tuple[Array, Array]:
    """B and S such that Q = ψB has orthonormal columns and H = QSQᵀ."""
    triangle = fit.design.triangle
    R = triangle.R
    rank = triangle.rank
    U, sigma, Vt = np.linalg.svd(R / triangle.sizes, full_matrices=False)
    U = U[:, :rank]
    B = Vt[:rank].T / sigma[:rank] / triangle.sizes[:, None]
    if not fit.settings.ridge or not rank:
        return B, np.eye(rank)
    # Fitting the columns of Q as if they were outputs gives HQ, by a solver that keeps its digits.
    parts = {field.name: getattr(triangle, field.name) for field in fields(triangle)}
    J = QuadraticObjective(fit.sample, fit.settings)
    J.design = replace(fit.design, triangle=_OtherOutputs(**parts, factor=np.hstack([R, U])))
    return B, U.T @ R @ J.solution.w


@dataclass(frozen=True, eq=False, kw_only=True)
class _OtherOutputs(Triangle):
    """The same X, with outputs known only by their part of the `factor` [R z]."""

    factor: Array

    @lazy
    def _used(self) -> Array:
        return self.factor

    @lazy
    def gram(self) -> Decimals:
        factor = decimals(self.factor)
        with localcontext(prec=MAX_PREC):
            return np.asarray(factor.T @ factor)


def _restandardized(fit: LinearFit) -> Array:
    """Ridge on standardized columns, where each row has a say in the means and deviations.

    Each row then gets normal equations of its own. They are solved side by side, in coordinates
    that make the full fit's Hessian the identity.
    """
    objective = fit.objective
    y = fit.sample.y
    m, p = fit.sample.rows, fit.design.size
    signals = np.full(y.shape, np.nan)
    factor = np.linalg.qr(objective.curvature_root, mode="r")
    if m * p > _RESCALED_CELLS or np.linalg.cond(factor) > _RESCALED_CONDITION:
        return signals
    whiten = np.linalg.inv(factor)
    X = objective.scaled_design(fit.sample.x)
    mean = X.mean(axis=0)
    varies = X.std(axis=0) > 0.5
    whole = X @ whiten
    root_penalty = np.sqrt(objective.penalty.ridge)[:, None]
    gram = whole.T @ whole
    moment = whole.T @ y
    of_all, of_fold = (variance_factor(fit.settings.scale, rows) for rows in (m, m - 1))
    for rows in chunks(m, 1 + BLOCK_CELLS // p**2):
        q = whole[rows]
        z = (X[rows] - mean) * varies
        variance = np.where(varies, of_fold * m / (m - 1) * (1 / of_all - z**2 / (m - 1)), 1.0)
        sure = (variance.min(axis=1) > 1 - HIGH_LEVERAGE) & (np.sum(q**2, axis=1) < HIGH_LEVERAGE)
        q = q[sure]
        z = z[sure]
        variance = variance[sure]
        to_fold = np.sqrt(variance)[:, :, None] * whiten  # gives the fold's own scaled weights
        if fit.design.intercept:
            to_fold[:, 0] -= z / (m - 1) @ whiten
        to_fold *= root_penalty
        hessians = gram - q[:, :, None] * q[:, None] + to_fold.mT @ to_fold
        weights = np.linalg.solve(hessians, moment - q[:, :, None] * y[rows][sure, None])
        signals[rows][sure] = np.einsum("ip,ipk->ik", q, weights)
    if fit.settings.classes:
        signals[np.abs(signals) < TIE / m] = np.nan
    return signals
