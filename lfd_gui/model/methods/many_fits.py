"""What an experiment keeps of each of its many fits."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, Indices, Mask


class Fits(NamedTuple):
    """Each trial's signal at its own points (t, m) and on the grid (t, g), and how its run went.

    `weights` (t, p) are in original units. A run that the pass ε stopped counts as `converged`.
    """

    at_points: Array
    on_grid: Array
    weights: Array
    steps: Indices
    converged: Mask

    @classmethod
    def blank(cls, y: Array, grid: Array, settings: Settings) -> "Fits":
        signals = np.empty(y.shape), np.empty((len(y), len(grid)))
        terms = settings.intercept + settings.basis.size(grid.shape[1])
        weights = np.empty((len(y), terms if settings.solver.has_weights else 0))
        return cls(*signals, weights, np.zeros(len(y), np.intp), np.ones(len(y), bool))
