"""Least absolute deviations, which is to the median as least squares is to the mean."""

import numpy as np

from lfd_gui.model.losses.interior_point import least_absolute
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.optimality import first_optimal
from lfd_gui.model.losses.system import Minimum, System
from lfd_gui.model.support.arrays import Array


class Absolute(Loss, frozen=True):
    """Least absolute deviations: a point pulls no harder for being far away.

    ℓ = |z − y|.
    """

    title = "Least absolute"
    noun = "the absolute loss"
    formula = "|r|"
    derivative_formula = r"\mathrm{sign}(h(x_i) - y_i)"
    weight_formula = r"\min(1, \mathrm{median}|r| / |r_i|)"
    smooth = False

    def value(self, z: Array, y: Array) -> Array:
        return np.abs(z - y)

    def derivative(self, z: Array, y: Array) -> Array:
        return np.sign(z - y)

    def curvature(self, z: Array, y: Array) -> Array:
        return np.zeros(np.broadcast_shapes(z.shape, y.shape))

    def point_weights(self, z: Array, y: Array) -> Array:
        """Each point counts as 1/|r|, which has no bound: the nearer half all show as 1."""
        misses = np.abs(z - y)
        usual = np.maximum(np.median(misses, axis=0), 1e-9 * np.abs(y).max(axis=0) + 1e-300)
        return np.asarray(usual / np.maximum(misses, usual))

    def steepest(self, y: Array) -> float:
        """A corner has no curvature to go by, so take it as rounded off over the scatter of y."""
        scatter = np.abs(y - np.median(y, axis=0)).mean() or np.abs(y).max() or 1.0
        return 1 / float(scatter)

    def search_one(self, system: System) -> Minimum | None:
        return first_optimal(self, system, least_absolute(system))
