"""The values of a parameter that make sense on the data at hand."""

from typing import Any

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.features.scaling import input_spread
from lfd_gui.model.fitting import linear_fit
from lfd_gui.model.losses.system import System
from lfd_gui.model.parameters import Param, changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Direct

_SAMPLED_ROWS = 2_000


def extent(param: Param, sample: Sample, settings: Settings) -> float:
    """The size of the data in the parameter's unit, which its slider's ends are multiples of."""
    if param.unit == "lasso":
        if settings.loss.gaussian or sample.rows <= _SAMPLED_ROWS:
            return lasso_ceiling(sample, settings)
        stride = 1 + sample.rows // _SAMPLED_ROWS  # any other loss would read every row
        return stride * lasso_ceiling(sample.like(sample.x[::stride], sample.y[::stride]), settings)
    if param.unit not in ("x", "y", "1/x²"):
        return 1.0
    if param.unit == "y":
        return float(np.sqrt(sample.y[:: 1 + sample.rows // _SAMPLED_ROWS].var(0).max())) or 1.0
    widths = sample.summary.high - sample.summary.low
    if not settings.solver.has_weights:  # then it is the inputs that are scaled, not the terms
        widths = widths / input_spread(sample, settings.scale)
    width = float(widths.max()) or 1.0
    return width if param.unit == "x" else max(width, 1e-40) ** -2


def lasso_ceiling(sample: Sample, settings: Settings) -> float:
    """The least λ₁ that holds every weight at 0: the steepest slope of the loss there."""
    fit = linear_fit(sample, changed(settings, ridge=0.0, lasso=1.0, solver=Direct()))
    J = fit.problem.objective
    theta = np.zeros(fit.shape)
    if J.penalty.spares_intercept:
        constant = System(J.X[:, :1], J.y, np.empty((0, 1)), np.zeros(1))
        theta[0] = J.loss.minimise(constant).theta[0]
    return float(np.abs(J.loss_gradient(theta)[J.penalty.lasso > 0]).max(initial=0.0)) or 1.0


def usual_value(param: Param, size: float) -> Any:
    """What a parameter begins with, in round numbers, on data of this `extent`."""
    if param.unit not in ("x", "y", "1/x²", "lasso"):
        return param.usual
    return min(max(float(f"{param.usual * size:.1g}"), param.low), param.high)


def sweep_range(param: Param, sample: Sample, settings: Settings) -> tuple[float, float]:
    """The ends of a range that runs from overfitting to underfitting."""
    if param.unit == "ridge":
        # λ matters between the least and the greatest eigenvalue of XᵀX.
        curvature = linear_fit(sample, changed(settings, ridge=0.0, lasso=0.0)).curvature
        steepest = curvature.steepest / curvature.factor
        shallowest = max(steepest / curvature.condition, 1e-6 * min(1, steepest))
        return shallowest / 100, steepest * 100
    size = extent(param, sample, settings)
    if param.unit == "lasso":
        return size * 1e-4, size
    low, high = param.slider or (param.low, param.high)
    if param.unit in ("x", "y"):
        low = max(low, high / 300)
    return low * size, high * size
