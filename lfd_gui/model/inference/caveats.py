"""Sentences on how far to trust the weights of a fit."""

import numpy as np

from lfd_gui.model.features.design import cancellation
from lfd_gui.model.inference.likelihood import on_dispersion
from lfd_gui.model.least_squares import column_norms
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array

_FEWEST_SILENT_DIGITS = 11
_RUINOUS_CANCELLATION = 5e9  # float64 then predicts to fewer than 6 digits


def all_of(fit: Fit) -> list[str]:
    if not isinstance(fit, LinearFit):
        return on_answer(fit)
    sentences = [fit.run.shortfall if fit.run else None, *on_answer(fit)]
    sentences += [say(fit) for say in (on_dispersion, on_rank, on_digits, on_cancellation)]
    return [sentence for sentence in sentences if sentence]


def on_answer(fit: Fit) -> list[str]:
    return [*filter(None, [fit.why_no_optimum]), *fit.remarks]


def on_rank(fit: LinearFit) -> str | None:
    m = fit.sample.rows
    p = fit.features.size
    if fit.problem.rank == p:
        return None
    summary = fit.sample.summary
    if m < p:
        points = "One point" if m == 1 else f"{m} points"
        cause = f"{points} cannot decide {p} weights"
    elif (summary.low == summary.high).all():
        cause = "Every point has the same x"
    else:
        cause = "On this data some terms are combinations of others, to within rounding"
    return f"{cause}: X has rank {fit.rank} of {p}, so this is the minimum-norm solution."


def on_digits(fit: LinearFit) -> str | None:
    digits = int(max(0, 15.5 - np.log10(fit.condition)))
    if digits >= _FEWEST_SILENT_DIGITS:
        return None
    return (
        f"The terms are nearly dependent: trust about {digits} digits of each weight, "
        "and of the figures that follow from them."
    )


def on_cancellation(fit: LinearFit) -> str | None:
    """Rounded weights can be correct and still miss the curve, when huge terms cancel."""
    if _cancellation(fit) < _RUINOUS_CANCELLATION:
        return None
    remedy = "use fewer terms or a larger λ"
    if fit.problem.design.has_stable_form:
        remedy = "predict from a JSON or Python export, which holds a stable form"
    return f"The terms cancel so heavily that rounded weights cannot reproduce the curve; {remedy}."


@np.errstate(over="ignore", invalid="ignore")
def _cancellation(fit: LinearFit) -> float:
    """How many times larger the weighted terms are than what they sum to."""
    design = fit.problem.design
    X = design.R @ design.T
    theta = fit.solution.theta
    # The signal of least squares varies as y does; that of another loss may be in other units.
    z = design.z if fit.settings.loss.gaussian else X @ theta
    return cancellation(np.linalg.norm(X, axis=0), theta, z)


@np.errstate(all="ignore")
def digits_to_print(fit: LinearFit, theta: Array) -> int:
    """Significant digits of each weight: more, the more the terms cancel."""
    design = fit.problem.design
    X = design.R @ design.T
    lost = np.log10(column_norms(X) @ np.abs(theta) / column_norms(X @ theta))
    return int(np.clip(10 + np.nan_to_num(lost).max(), 10, 17))
