"""Leave-one-out from a single fit.

Least squares, with or without a penalty, predicts ŷ = Hy. Leaving row i out divides its residual
by 1 − Hᵢᵢ, where Hᵢᵢ is the row's leverage. That holds only if the row's absence changes nothing
else, such as the centres of the basis or the scaling under a penalty. Every row for which it does
not hold, or would lose digits, comes back as NaN, to be refitted.
"""

from decimal import MAX_PREC, localcontext

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import MANY_CLASSES, TWO_CLASSES, leads
from lfd_gui.model.features.scaling import STANDARDISING, input_spread, variance_factor
from lfd_gui.model.losses import Squared
from lfd_gui.model.methods import LocallyWeighted
from lfd_gui.model.numerics.decimal_solve import Decimals, decimals
from lfd_gui.model.numerics.dragging import neighbourhood_of
from lfd_gui.model.numerics.quadratic import QuadraticProblem
from lfd_gui.model.numerics.stable_design import StableDesign
from lfd_gui.model.numerics.stable_fit import quadratic_problem
from lfd_gui.model.numerics.stable_hypothesis import stable_form
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Direct
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, Mask
from lfd_gui.model.support.progress import chunks

HIGH_LEVERAGE = 0.99
TIE = 1e-9  # a signal this near zero, relative to its parts, has its sign decided by rounding
_RESCALED_CONDITION = 1e6
_RESCALED_CELLS = 20_000_000


def leverage_serves(settings: Settings) -> bool:
    """Whether ŷ is linear in y, by terms that hardly depend on any one row."""
    least_squares = type(settings.loss) is Squared and type(settings.solver) is Direct
    return least_squares and not settings.lasso and settings.basis.depends_on != "data"


def _local_leverage_serves(settings: Settings) -> bool:
    """The same for local regression, unless every row has a say in the scaling."""
    return type(settings.solver) is LocallyWeighted and settings.scale in ("none", "minmax")


def fits_needed(sample: Sample, settings: Settings) -> int:
    """About how many fits' worth of work leave-one-out is, before any row proves awkward."""
    if _local_leverage_serves(settings):
        return 4 if sample.inputs == 1 else 1 + sample.rows // 20
    if not leverage_serves(settings):
        return sample.rows
    rescaled = settings.ridge and settings.scale in STANDARDISING
    return 4 * (settings.basis.size(sample.inputs) + 1) if rescaled else 4


def held_out(sample: Sample, settings: Settings) -> Array:
    """The prediction for each row from all the others, (m, k), or NaN."""
    signals = np.full(sample.y.shape, np.nan)
    if _local_leverage_serves(settings):
        tau = settings.solver.get("tau")
        spread = input_spread(sample, settings.scale)
        signals = neighbourhood_of(sample).leave_one_out(tau, spread)
        if settings.scale == "minmax":
            signals[_alone_at(sample.x, *sample.summary[:2])] = np.nan
    elif leverage_serves(settings):
        problem = quadratic_problem(sample, settings)
        if problem.design.is_swamped:
            return signals
        rescaled = settings.scale in STANDARDISING and problem.penalty
        signals = _restandardized(problem) if rescaled else _from_leverages(problem)
        signals[shaping_rows(problem)] = np.nan
        if settings.task.kind == MANY_CLASSES:
            signals[np.abs(leads(signals)).min(axis=1) < TIE] = np.nan
    return signals


def shaping_rows(problem: QuadraticProblem) -> Mask:
    """The rows that alone set a range which the terms, or a penalised scaling, are taken from."""
    sample = problem.sample
    design = problem.design
    shaping = np.zeros(sample.rows, bool)
    if problem.settings.basis.depends_on == "range":
        shaping |= _alone_at(sample.x, *sample.summary[:2])
    if problem.settings.scale == "minmax" and problem.penalty:
        shaping |= _alone_at(design.features(sample.x), *design.extremes)
    return shaping


def _alone_at(columns: Array, low: Array, high: Array) -> Mask:
    at_edge = np.hstack([columns == low, columns == high])
    return np.asarray(at_edge[:, at_edge.sum(axis=0) == 1].any(axis=1))


def _from_leverages(problem: QuadraticProblem) -> Array:
    x = problem.sample.x
    y = problem.sample.y
    design = problem.design
    to_orthonormal, smoother = _hat_factors(problem)
    signals = np.empty(y.shape)
    for rows in chunks(len(x), BLOCK_CELLS // design.size):
        psi = design.columns(x[rows])
        Q = psi @ to_orthonormal
        leverages = np.einsum("ij,ij->i", Q @ smoother, Q)[:, None]
        from_others = psi @ stable_form(problem.optimum.h)[1] - leverages * y[rows]
        unsure = leverages > HIGH_LEVERAGE
        if problem.settings.task == TWO_CLASSES:
            unsure |= np.abs(from_others) < TIE * leverages
        signals[rows] = from_others / np.where(unsure, np.nan, 1 - leverages)
    return signals


def _hat_factors(problem: QuadraticProblem) -> tuple[Array, Array]:
    """B and S such that Q = ψB has orthonormal columns and H = QSQᵀ."""
    design = problem.design
    R = design.R
    rank = design.rank
    U, sigma, Vt = np.linalg.svd(R / design.sizes, full_matrices=False)
    U = U[:, :rank]
    B = Vt[:rank].T / sigma[:rank] / design.sizes[:, None]
    if not problem.settings.ridge or not rank:
        return B, np.eye(rank)
    # Fitting the columns of Q as if they were outputs gives HQ, by a solver that keeps its digits.
    h = QuadraticProblem(problem.sample, problem.settings, _OtherOutputs(design, U)).optimum.h
    return B, U.T @ R @ stable_form(h)[1]


class _OtherOutputs(StableDesign):
    """The same X, with outputs known only by their part `z` of its factor."""

    def __init__(self, design: StableDesign, z: Array) -> None:
        vars(self).update(vars(design), F=design.F, _used=np.hstack([design.R, z]))

    @property
    def gram(self) -> Decimals:
        factor = decimals(self._used)
        with localcontext(prec=MAX_PREC):
            return np.asarray(factor.T @ factor)


def _restandardized(problem: QuadraticProblem) -> Array:
    """Ridge on standardized columns, where each row has a say in the means and deviations.

    Each row then gets normal equations of its own. They are solved side by side, in coordinates
    that make the full fit's Hessian the identity.
    """
    y = problem.sample.y
    m, p = problem.sample.rows, problem.design.size
    signals = np.full(y.shape, np.nan)
    factor = np.linalg.qr(np.vstack([problem.reduced_X, problem.penalty.ridge_rows]), mode="r")
    if m * p > _RESCALED_CELLS or np.linalg.cond(factor) > _RESCALED_CONDITION:
        return signals
    whiten = np.linalg.inv(factor)
    X = problem.scaled_terms(problem.sample.x)
    mean = X.mean(axis=0)
    varies = X.std(axis=0) > 0.5
    whole = X @ whiten
    root_penalty = np.sqrt(problem.penalty.ridge)[:, None]
    gram = whole.T @ whole
    moment = whole.T @ y
    of_all, of_fold = (variance_factor(problem.settings.scale, rows) for rows in (m, m - 1))
    for rows in chunks(m, 1 + BLOCK_CELLS // p**2):
        q = whole[rows]
        z = (X[rows] - mean) * varies
        variance = np.where(varies, of_fold * m / (m - 1) * (1 / of_all - z**2 / (m - 1)), 1.0)
        sure = (variance.min(axis=1) > 1 - HIGH_LEVERAGE) & (np.sum(q**2, axis=1) < HIGH_LEVERAGE)
        q = q[sure]
        z = z[sure]
        variance = variance[sure]
        to_fold = np.sqrt(variance)[:, :, None] * whiten  # gives the fold's own scaled weights
        if problem.settings.intercept:
            to_fold[:, 0] -= z / (m - 1) @ whiten
        to_fold *= root_penalty
        hessians = gram - q[:, :, None] * q[:, None] + to_fold.mT @ to_fold
        weights = np.linalg.solve(hessians, moment - q[:, :, None] * y[rows][sure, None])
        signals[rows][sure] = np.einsum("ip,ipk->ik", q, weights)
    if problem.settings.task == TWO_CLASSES:
        signals[np.abs(signals) < TIE / m] = np.nan
    return signals
