"""A fit's predictions: their intervals, and those for the rows of the table."""

from typing import NamedTuple

import numpy as np

from lfd_gui.document.labels import class_names
from lfd_gui.document.points import points_at, split
from lfd_gui.document.table import Column
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.inference.influence import residuals
from lfd_gui.model.inference.likelihood import confidence_band, prediction_band, why_no_errors
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.own_line import at_optimum
from lfd_gui.results.result import Result


class Interval(NamedTuple):
    """The 95% interval at each of q inputs, (q, k). With no `edges`, `words` give the cause."""

    words: str
    edges: tuple[Array, Array] | None = None


def interval_at(fit: Fit, x: Array) -> Interval:
    """The interval about the prediction at x.

    It is for a new y where the noise is Gaussian, and else for the expected count or probability.
    """
    if not isinstance(fit, LinearFit):
        return Interval("each query has its own fit")
    fit = at_optimum(fit)
    if edges := prediction_band(fit, x):
        return Interval("95% prediction interval", edges)
    if edges := confidence_band(fit, x):
        low, high = (fit.settings.expected(edge) for edge in edges)
        return Interval("95% confidence interval", (low, high))
    return Interval(why_no_errors(fit) or "")


def table_columns(result: Result, h: Hypothesis | None) -> list[Column]:
    """The prediction and the residual of each output, at every row of the table.

    They are those of `h`, or with None of the fit's own answer. A row not in use has neither.
    """
    fit = result.fit
    data = result.document.data
    dragged = result.document.dragged
    assert fit is not None
    rows = np.union1d(split(data).rows, dragged.rows) if dragged else split(data).rows
    points = points_at(data, rows, dragged)
    values = (h or fit.h)(points.x)
    title = f"P({class_names(data)[0]})" if fit.settings.loss.link else "h(x)"
    figures = {
        title: fit.settings.expected(values),
        "residual": residuals(fit.settings, values, points.y),
    }
    columns = []
    for output, name in enumerate(data.outputs):
        for word, found in figures.items():
            whole = np.full(len(data.table), np.nan)
            whole[rows] = found[:, output]
            columns.append(Column(f"{word} {name}" if len(data.outputs) > 1 else word, whole))
    return columns
