"""Sentences on how far to trust the weights of a fit."""

import numpy as np

from lfd_gui.model.objective import DataObjective
from lfd_gui.model.support.arrays import norms

_FEWEST_SILENT_DIGITS = 11
_RUINOUS_CANCELLATION = 5e9  # float64 then predicts to fewer than 6 digits


def all_of(J: DataObjective) -> list[str]:
    sentences = on_optimum(J), on_rank(J), on_digits(J), on_cancellation(J)
    return [sentence for sentence in sentences if sentence]


def on_optimum(J: DataObjective) -> str | None:
    return None if J.has_optimum else J.settings.solver.why_no_solution(J.loss, J.sample.y)


def on_rank(J: DataObjective) -> str | None:
    m, p = J.rows, J.design.size
    if J.rank == p:
        return None
    summary = J.sample.summary
    if m < p:
        points = "One point" if m == 1 else f"{m} points"
        cause = f"{points} cannot decide {p} weights"
    elif (summary.low == summary.high).all():
        cause = "Every point has the same x"
    else:
        cause = "On this data some terms are combinations of others, to within rounding"
    return f"{cause}: X has rank {J.design.rank} of {p}, so this is the minimum-norm solution."


def on_digits(J: DataObjective) -> str | None:
    digits = J.trusted_digits
    if digits >= _FEWEST_SILENT_DIGITS:
        return None
    return (
        f"The terms are nearly dependent: trust about {digits} digits of each weight, "
        "and of the figures that follow from them."
    )


def on_cancellation(J: DataObjective) -> str | None:
    """Rounded weights can be correct and still miss the curve, when huge terms cancel."""
    if cancellation(J, working=False) < _RUINOUS_CANCELLATION:
        return None
    remedy = "use fewer terms or a larger λ"
    if J.design.working.is_stable:
        remedy = "predict from a JSON or Python export, which holds a stable form"
    return f"The terms cancel so heavily that rounded weights cannot reproduce the curve; {remedy}."


def cancellation(J: DataObjective, working: bool) -> float:
    """How many times larger the solution's terms are than what they sum to, in ψ or in φ."""
    triangle = J.design.triangle
    h = J.solution
    sizes = np.linalg.norm(triangle.R if working else triangle.R @ triangle.T, axis=0)
    if working and triangle.working.is_precise and not triangle.working.is_stable:
        sizes += triangle.rows**0.5 * triangle.working.noise()[triangle.first :]
    if working and triangle.intercept:
        sizes[0] = 0  # no arithmetic gives h more digits than its own size leaves room for
    # The signal of least squares varies as y does; that of another loss may be in other units.
    z = triangle.z if J.loss.gaussian else triangle.R @ h.w
    variation = np.maximum(norms(z[1:]), 1e-9 * np.abs(z[0]) + 1e-300)
    with np.errstate(over="ignore"):
        summed = sizes @ np.abs(h.w if working else h.theta)
        return float((summed / variation).max())
