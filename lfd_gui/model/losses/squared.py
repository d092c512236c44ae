"""The squared loss, which makes a model least squares."""

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.support.arrays import Array


class Squared(Loss, frozen=True):
    """ℓ = ½(z − y)²."""

    title = "Least squares"
    noun = "the squared loss"
    task = "either"
    formula = r"\frac{1}{2} r^2"
    derivative_formula = "(h(x_i) - y_i)"
    halved = True
    gaussian = True

    def value(self, z: Array, y: Array) -> Array:
        return (z - y) ** 2 / 2

    def derivative(self, z: Array, y: Array) -> Array:
        return z - y

    def curvature(self, z: Array, y: Array) -> Array:
        return np.ones_like(z)

    def steepest(self, y: Array) -> float:
        return 1.0

    def minimise(self, A: Array, y: Array, P: Array) -> tuple[Array, bool]:
        targets = np.append(y, np.zeros(len(P)))[:, None]
        return least_squares.solve(np.vstack([A, P]), targets, A.shape[1])[0][:, 0], True
