"""The 95% intervals about a prediction: for the mean of y at x, and for one new y there."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.tasks import MANY_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.inference.likelihood import (
    dispersion,
    freedom,
    signal_deviations,
    t_95,
    why_no_errors,
)
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array

Edges = tuple[Array, Array]  # low and high, each (q, k)


class Intervals(NamedTuple):
    """The `mean` is the expected y, count or probability. Only least squares has the `new` one."""

    mean: Edges
    new: Edges | None

    @classmethod
    @np.errstate(over="ignore", invalid="ignore")
    def about(
        cls, z: Array, deviations: Array, t: float, s: Array, settings: Settings
    ) -> "Intervals":
        """z ± t·s·deviation, as h responds. A new y has noise of its own too."""

        def edges(half_width: Array) -> Edges:
            ends = z - half_width, z + half_width
            low, high = (settings.expected(settings.respond(end)) for end in ends)
            return low, high

        new = edges(t * s * np.hypot(1, deviations)) if settings.loss.gaussian else None
        return cls(edges(t * s * deviations), new)

    def shaped(self, shape: Callable[[Array], Array]) -> "Intervals":
        """With this done to each edge."""
        mean = shape(self.mean[0]), shape(self.mean[1])
        return Intervals(mean, self.new and (shape(self.new[0]), shape(self.new[1])))

    @property
    def named(self) -> dict[str, Edges]:
        found = {"95% confidence interval": self.mean, "95% prediction interval": self.new}
        return {name: edges for name, edges in found.items() if edges}


def why_no_intervals(fit: LinearFit) -> str | None:
    if fit.settings.task.kind == MANY_CLASSES:
        return "there is a signal for each class"
    return why_no_errors(fit)


def intervals_at(fit: LinearFit, x: Array) -> Intervals:
    """The intervals at each row of x, or an InputError that says why there are none."""
    if reason := why_no_intervals(fit):
        raise InputError(f"No interval: {reason}.")
    h = fit.solution
    deviations = signal_deviations(fit, x)
    return Intervals.about(
        h.signal(x), deviations, t_95(freedom(fit)), dispersion(fit, h), fit.settings
    )
