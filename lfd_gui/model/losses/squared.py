"""The squared loss, which makes a model least squares."""

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.data.tasks import TASKS
from lfd_gui.model.losses import lasso
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.system import Minimum, System
from lfd_gui.model.support.arrays import Array


class Squared(Loss, frozen=True):
    """ℓ = ½(z − y)²."""

    title = "Least squares"
    noun = "the squared loss"
    tasks = TASKS
    formula = r"\frac{1}{2} r^2"
    derivative_formula = "(h(x_i) - y_i)"
    slope_names = "h − y", "residual"
    mean_symbol = "Eᵢₙ"
    coefficient = 0.5
    on_margins = (
        "Least squares wants every margin to be 1, so it charges for being too right: "
        "{past} past 1. To spare them it moves the boundary."
    )
    gaussian = True

    def value(self, z: Array, y: Array) -> Array:
        return (z - y) ** 2 / 2

    def derivative(self, z: Array, y: Array) -> Array:
        return z - y

    def curvature(self, z: Array, y: Array) -> Array:
        return np.ones_like(z)

    def steepest(self, y: Array) -> float:
        return 1.0

    def minimise(self, system: System) -> Minimum:
        """θ = X†y is the gradient set to 0 and solved, which leaves nothing to test."""
        if system.lasso.any():
            return super().minimise(system)
        X, y, P, _ = system
        if len(P):
            X, y = least_squares.with_ridge_rows(X, y, P)
        return Minimum(least_squares.solve(X, y, X.shape[1])[0])

    def search_one(self, system: System) -> Minimum:
        X, y = least_squares.with_ridge_rows(system.X, system.y, system.P)
        return Minimum(lasso.solve(X, y, system.lasso))
