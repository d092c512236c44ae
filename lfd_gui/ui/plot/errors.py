"""Training and validation error on one plot, against a setting or the number of points."""

import numpy as np

from lfd_gui.model.data.tasks import Task
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.ui.plot import Axis, Dots, Line, Mark, Text
from lfd_gui.ui.plot.viewport import Range, padded
from lfd_gui.ui.style.theme import Role

_MOST_DOTS = 60


def error_marks(
    x: Array, training: Array, validation: Array, name: str, colour: Role = "validation"
) -> list[Mark]:
    marks: list[Mark] = [
        Line(x, training, "data", label="training"),
        Line(x, validation, colour, label=name),
    ]
    if len(x) <= _MOST_DOTS:
        marks += [Dots(x, training, "data", 5), Dots(x, validation, colour, 5, "square")]
    return marks


def best_marks(x: float, error: float) -> list[Mark]:
    """A star at the least error, with its value beside it."""
    return [
        Dots(x, error, "optimum", 16, "star", label="best"),
        Text(x, error, number(error), "optimum", clearance=9),
    ]


def error_axis(
    training: Array, validation: Array, task: Task, prefix: str = ""
) -> tuple[Axis, Range]:
    """Overfitting can span many decades either way; the view keeps to those near the best error."""
    errors = np.append(training, validation)
    errors = errors[np.isfinite(errors)]
    best = float(validation.min())
    title = f"{prefix} {task.error_name}".strip()
    if task.error_unit or not 0 < best < np.inf or errors.max() <= 10 * best:
        return Axis(title), padded(np.append(errors, 0.0 if errors.any() else 1.0))
    in_view = errors[errors > best / 100].clip(max=best * 1e4)
    return Axis(title, "log"), padded(np.log10(np.append(in_view, best / 2)))
