"""A fit's predictions: their intervals, and those for the rows of the table."""

import numpy as np

from lfd_gui.document.labels import class_names
from lfd_gui.document.points import points_at, split
from lfd_gui.document.row_ids import union
from lfd_gui.document.table import Column
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.inference.influence import residuals
from lfd_gui.model.inference.intervals import Intervals, intervals_at
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.own_line import at_optimum
from lfd_gui.results.result import Result


def optimum_intervals(fit: Fit, x: Array) -> Intervals:
    """The intervals about the optimum's predictions, or an InputError that says why not."""
    if not isinstance(fit, LinearFit):
        raise InputError(f"No interval: {fit.why_no_weights}.")
    return intervals_at(at_optimum(fit), x)


def table_columns(result: Result, h: Hypothesis | None) -> list[Column]:
    """The prediction and the residual of each output, at every row of the table.

    They are those of `h`, or with None of the fit's own answer. A row not in use has neither.
    """
    fit = result.fit
    data = result.document.data
    dragged = result.document.dragged
    assert fit is not None
    rows = union(split(data).rows, dragged.rows) if dragged else split(data).rows
    points = points_at(data, rows, dragged)
    values = (h or result.answer)(points.x)
    title = f"P({class_names(data)[0]})" if fit.settings.link else "h(x)"
    figures = {
        title: fit.settings.expected(values),
        "residual": residuals(fit.settings, values, points.y),
    }
    if data.labels and data.labels.more:
        letter = "P" if fit.settings.gives_probabilities else "h"
        each = zip(class_names(data), figures[title].T, strict=True)
        figures = {f"{letter}({name})": column[:, None] for name, column in each}
    columns = []
    for output, name in enumerate(data.outputs):
        for word, found in figures.items():
            whole = np.full(len(data.table), np.nan)
            whole[rows] = found[:, output]
            columns.append(Column(f"{word} {name}" if len(data.outputs) > 1 else word, whole))
    return columns
