"""The figures that a report quotes of a whole fit, and the test of one fit against another."""

from math import log
from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.tasks import CURVE, MANY_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.inference.likelihood import (
    dispersion,
    exact_outputs,
    log_likelihood,
    why_no_likelihood,
)
from lfd_gui.model.least_squares import column_norms, triangular
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, norms
from lfd_gui.model.support.number_text import number
from lfd_gui.model.support.progress import chunks

_WITHIN_SPAN = 1e-8  # the share of a unit column that rounding can leave outside another's span
_DEPENDENT = 1e-12  # a singular value this small, of unit columns, is 0


class FitFigures(NamedTuple):
    """Each is (k,), one for each output, or None where it has no meaning."""

    sigma: Array | None = None  # √(RSS/(m − p))
    f: Array | None = None  # of the test against the constant alone
    f_p: Array | None = None
    aic: Array | None = None  # −2 log L + 2p, where p is the rank of X
    bic: Array | None = None  # −2 log L + p ln m


CAPTIONS = {"sigma": "residual σ̂", "f": "F", "f_p": "p(F)", "aic": "AIC", "bic": "BIC"}


class NestedTest(NamedTuple):
    """Whether the further terms of the larger of two models are worth their weights."""

    name: str  # "F", or "χ²" for the likelihood ratio
    statistic: float
    freedom: tuple[int, ...]
    p: float

    def __str__(self) -> str:
        freedom = ", ".join(map(str, self.freedom))
        p = f"p = {number(self.p)}" if self.p > 1e-300 else "p < 1e−300"
        return f"{self.name}({freedom}) = {number(self.statistic)}, {p}"


def fit_figures(fit: LinearFit) -> FitFigures:
    if why_no_likelihood(fit):
        return FitFigures()
    m = fit.sample.rows
    p = fit.rank
    figures = FitFigures()
    if fit.settings.loss.gaussian:
        if m <= p:
            return figures
        figures = FitFigures(sigma=dispersion(fit, fit.solution))
        if exact_outputs(fit).any():  # the likelihood then has no maximum
            return figures
        if further := p - fit.r2_is_centred:
            constant_alone = fit.problem.design.variation(fit.r2_is_centred)
            f, f_p = _f_test(constant_alone, fit, further)
            figures = figures._replace(f=f, f_p=f_p)
    deviance = -2 * _log_likelihood(fit)
    p *= _free_signals(fit)
    return figures._replace(aic=deviance + 2 * p, bic=deviance + p * log(m))


@np.errstate(divide="ignore", invalid="ignore")
def variance_inflation(fit: LinearFit) -> Array:
    """1/(1 − R²) of each term but the constant on the others; infinite if they explain it all."""
    design = fit.problem.design
    first = int(fit.features.intercept)
    if design.rank == design.size:
        roots = fit.problem.inverse_roots  # each is 1 over the norm of what the others leave
    else:
        roots = _inverse_roots(design.R @ design.T, design.rank)
    sizes = norms((design.R @ design.T)[first:])  # with an intercept, row 0 holds the means
    if design.spans_constant and not first:
        about_means = design.means_and_deviations[1] * design.rows**0.5
        sizes = np.where(_needed_for_constant(fit), sizes, about_means)
    return np.where(np.isinf(roots), np.inf, (sizes * roots) ** 2)[first:]


def nested_test(one: LinearFit, other: LinearFit) -> NestedTest:
    """F for least squares, and otherwise the likelihood ratio. An InputError says why not."""
    from scipy.special import chdtrc

    small, large = sorted((one, other), key=lambda fit: fit.rank)
    if reason := _why_not_nested(small, large):
        raise InputError(f"There is no nested test, as {reason}.")
    further = large.rank - small.rank
    if large.settings.loss.gaussian:
        f, p = _f_test(small.problem.residual_norms(small.solution), large, further)
        return NestedTest("F", float(f[0]), (further, large.sample.rows - large.rank), float(p[0]))
    further *= _free_signals(large)
    ratio = max(0.0, 2 * float(_log_likelihood(large)[0] - _log_likelihood(small)[0]))
    return NestedTest("χ²", ratio, (further,), float(chdtrc(further, ratio)))


def _why_not_nested(small: LinearFit, large: LinearFit) -> str | None:
    if reason := why_no_likelihood(small) or why_no_likelihood(large):
        return reason
    if small.settings.loss != large.settings.loss:
        return "the models have different losses"
    if not np.array_equal(small.sample.y, large.sample.y):
        return "the models are not fitted to the same rows and outputs"
    if large.sample.outputs > 1 and large.settings.task == CURVE:
        return "there are several outputs"
    if not _spans(large, small):
        return "neither model is a special case of the other"
    if small.rank == large.rank:
        return "the models can fit just the same curves"
    is_exact = large.sample.rows <= large.rank or exact_outputs(large).any()
    return "the larger model fits exactly" if large.settings.loss.gaussian and is_exact else None


def _spans(large: LinearFit, small: LinearFit) -> bool:
    """Whether every term of one fit is a combination of the other's, on the training rows."""
    width = large.rank + small.rank
    R = np.zeros((width, width))
    for rows in chunks(large.sample.rows, BLOCK_CELLS // max(width, 1)):
        both = [_orthonormal(fit, rows) for fit in (large, small)]
        R = triangular(np.vstack([R, np.hstack(both)]))
    return bool(np.abs(R[large.rank :, large.rank :]).max(initial=0.0) < _WITHIN_SPAN)


def _orthonormal(fit: LinearFit, rows: slice) -> Array:
    design = fit.problem.design
    return design.columns(fit.sample.x[rows]) @ design.to_orthonormal


def _f_test(simpler_misses: Array, fit: LinearFit, further: int) -> tuple[Array, Array]:
    """F and its p, against a model with `further` fewer weights and these residual norms."""
    from scipy.special import fdtrc

    spare = fit.sample.rows - fit.rank
    gain = (simpler_misses / fit.problem.residual_norms(fit.solution)) ** 2 - 1
    f = np.maximum(gain, 0) * spare / further
    return f, np.asarray(fdtrc(further, spare, f), float)


def _log_likelihood(fit: LinearFit) -> Array:
    if fit.settings.loss.gaussian:
        return log_likelihood(fit, fit.solution)
    z = fit.solution.signal(fit.sample.x)
    each = np.asarray(fit.loss.log_probability(z, fit.sample.y).sum(axis=0))
    return each if fit.settings.task == CURVE else each.sum(keepdims=True)


def _free_signals(fit: LinearFit) -> int:
    """Those that share one likelihood. Of softmax's, only the differences count."""
    return fit.sample.outputs - 1 if fit.settings.task.kind == MANY_CLASSES else 1


def _inverse_roots(X: Array, rank: int) -> Array:
    """√[(XᵀX)⁻¹]ⱼⱼ for dependent columns: infinite for those that take part in a dependence."""
    sizes = column_norms(X)
    _, sigma, Vt = np.linalg.svd(X / sizes)
    is_dependent = (Vt[rank:] ** 2).sum(axis=0) > _DEPENDENT
    return np.where(is_dependent, np.inf, norms(Vt[:rank] / sigma[:rank, None]) / sizes)


def _needed_for_constant(fit: LinearFit) -> Array:
    """With no intercept, the terms without which the others cannot make a constant."""
    design = fit.problem.design
    X = design.F[:, 1 : 1 + design.size] @ design.T
    shares = np.linalg.lstsq(X / column_norms(X), design.F[:, 0] / design.rows**0.5)[0]
    return np.asarray(np.abs(shares) > _WITHIN_SPAN)
