"""What the Diagnostics tab shows of a result: its weights tested and its rows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lfd_gui.document.points import moving, split
from lfd_gui.model.fitting import with_numerics
from lfd_gui.model.inference.figures import FitFigures, fit_figures, variance_inflation
from lfd_gui.model.inference.influence import (
    influence,
    normal_quantiles,
    residuals,
)
from lfd_gui.model.inference.likelihood import WeightTests, adjusted_r2, weight_tests, why_no_errors
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.numerics.dragging import ExtendedSample
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.results.own_line import at_optimum
from lfd_gui.results.result import Result


class TestedWeights(NamedTuple):
    """The weights and their tests. With no `tests`, `why_not` gives the cause."""

    theta: Array | None = None
    tests: WeightTests | None = None
    adjusted_r2: Array | None = None
    why_not: str | None = None
    figures: FitFigures = FitFigures()
    vif: Array | None = None


@dataclass(frozen=True, eq=False)
class RowFigures:
    """The figures of each row for one output, (m,)."""

    rows: Indices  # of the table
    fitted: Array
    residuals: Array
    standardised: Array  # with no leverage, just the residuals
    quantiles: Array
    leverage: Array | None = None
    cooks_distance: Array | None = None


def tested_weights(fit: Fit, exact: bool) -> TestedWeights:
    if not isinstance(fit, LinearFit):
        return TestedWeights(why_not=fit.why_no_weights)
    fit = at_optimum(fit)
    if exact:
        fit = with_numerics(fit, last_digits=True)
    tests = weight_tests(fit), adjusted_r2(fit), why_no_errors(fit)
    return TestedWeights(fit.hypothesis.theta, *tests, fit_figures(fit), variance_inflation(fit))


def row_figures(result: Result, output: int) -> RowFigures:
    """The figures of each training row of a fitted curve."""
    assert result.fit is not None
    linear = at_optimum(result.linear) if result.linear else None
    fit = linear or result.fit
    rows = split(result.document.data).train.rows
    order = _table_order(result)
    h = fit.h(fit.sample.x)
    fitted = h[order, output]
    misses = residuals(fit.settings, h, fit.sample.y)[order, output]
    if not (linear and (found := influence(linear))):
        return RowFigures(rows, fitted, misses, misses, normal_quantiles(misses))
    leverage, standardised, distances = (each[order, output] for each in found)
    quantiles = normal_quantiles(standardised)
    return RowFigures(rows, fitted, misses, standardised, quantiles, leverage, distances)


def _table_order(result: Result) -> Indices | slice:
    """What puts the rows of the fit in the table's order. A drag on large data moves some last."""
    assert result.fit is not None
    if not isinstance(result.fit.sample, ExtendedSample):
        return slice(None)
    train = split(result.document.data).train
    moved = train.find(moving(result.document).rows)
    return np.argsort(np.append(np.delete(np.arange(len(train)), moved), moved))
