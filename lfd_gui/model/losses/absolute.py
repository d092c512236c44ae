"""Least absolute deviations, which is to the median as least squares is to the mean."""

import numpy as np

from lfd_gui.model.least_squares import ridge_rows
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.numerics.interior_point import least_absolute
from lfd_gui.model.numerics.vertices import only_optimum
from lfd_gui.model.penalties import Penalty
from lfd_gui.model.support.arrays import Array, norm, norms

_NOTHING = 1e-10  # of the spread of y: a term this small is what rounding left of a 0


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

    def minimise(self, A: Array, y: Array, P: Array) -> tuple[Array, bool]:
        u = None if len(P) else only_optimum(A, y)
        return least_absolute(A, y, P) if u is None else u, True

    def minimise_near(self, A: Array, y: Array, P: Array, u: Array) -> Array | None:
        return None if len(P) else only_optimum(A, y, u)

    def minimise_with_lasso(self, X: Array, y: Array, penalty: Penalty) -> tuple[Array, bool]:
        """λ₁|θⱼ| is the absolute loss of one more row, which asks that λ₁θⱼ be 0."""
        held = penalty.lasso > 0
        # No weight can leave 0 against a λ₁ above Σᵢ|Xᵢⱼ|, and a larger one would swamp the data.
        lasso = np.minimum(penalty.lasso, 2 * np.abs(X).sum(axis=0) + 1)
        rows = np.vstack([X, np.diag(lasso)[held]])
        Q, R = np.linalg.qr(np.vstack([rows, ridge_rows(penalty.ridge)]))
        targets = np.append(y, np.zeros(held.sum()))
        theta = np.linalg.solve(R, least_absolute(Q[: len(rows)], targets, Q[len(rows) :]))
        spread = norm(y - y.mean()) or norm(y)
        return np.where(held & (np.abs(theta) * norms(rows) < _NOTHING * spread), 0.0, theta), True
