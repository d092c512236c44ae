"""The hinge loss, which with ridge makes a model a support vector machine."""

import numpy as np

from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.losses.interior_point import least_absolute
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.optimality import first_optimal
from lfd_gui.model.losses.system import Minimum, System
from lfd_gui.model.support.arrays import Array


class Hinge(Loss, frozen=True):
    """The hinge loss: a point costs nothing once it is past the margin.

    ℓ = max(0, 1 − yz).
    """

    title = "Hinge"
    noun = "the hinge loss"
    tasks = (TWO_CLASSES,)
    formula = r"\max(0, 1 - yz)"
    derivative_formula = r"(-y_i \, [y_i z_i < 1])"
    on_margins = (
        "The hinge charges nothing past 1, so the points there have no say in the boundary. "
        "The squared loss would charge up to {squared}."
    )
    when_costless = (
        "Every point is past the margin, so J is 0 and many other weights do as well. "
        "Ridge, or the SVM, would choose the widest margin."
    )
    smooth = False

    def value(self, z: Array, y: Array) -> Array:
        return np.maximum(0, 1 - y * z)

    def derivative(self, z: Array, y: Array) -> Array:
        return np.where(y * z < 1, -y, 0.0)

    def curvature(self, z: Array, y: Array) -> Array:
        return np.zeros(np.broadcast_shapes(z.shape, y.shape))

    def steepest(self, y: Array) -> float:
        """A corner has no curvature to go by, so take it as rounded off over the margin."""
        return 0.5

    def search_one(self, system: System) -> Minimum | None:
        """With r = z − y, twice the hinge is |r| − yr: the absolute loss, tilted."""
        doubled = system._replace(P=system.P * 2**0.5, lasso=2 * system.lasso)
        for theta, _, slopes in least_absolute(doubled, tilt=-system.y):
            found = Minimum(theta, slopes=None if slopes is None else slopes / 2)
            centred = found._replace(theta=_with_middle_intercept(system, theta))
            # Where J can be 0, every slope is 0, which is plain only clear of the corners.
            if optimum := first_optimal(self, system, [centred, found, Minimum(2 * theta)]):
                return optimum
        return None


def _with_middle_intercept(system: System, theta: Array) -> Array:
    """With no point on a margin, a range of intercepts ties, and rounding must not choose."""
    X, y, P, lasso = system
    free = np.flatnonzero((np.ptp(X, axis=0) == 0) & ~P.any(axis=0) & (lasso == 0))
    positives = np.count_nonzero(y > 0)
    if len(free) != 1 or not 0 < positives < len(y):
        return theta
    # The slope of J starts at −positives, and rises by 1 as each point crosses its margin.
    crossings = np.sort(y - X @ theta)[positives - 1 : positives + 1]
    moved = theta.copy()
    moved[free] += crossings.mean() / X[0, free]
    return moved
