"""What holds at an optimum that no formula gives: the slopes along each weight balance."""

import numpy as np

from lfd_gui.model.losses.penalties import soft_threshold
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array

_ON_THE_FIT = 1e-9  # of the largest y


def least_gradient(fit: LinearFit, theta: Array) -> Array:
    """∇J with the lasso's part. At its corner, that is whichever slope brings ∇J nearest to 0."""
    J = fit.problem.objective
    gradient = J.gradient(theta)
    lasso = J.factor * J.penalty.lasso[:, None]
    if not J.penalty.has_corners:
        return gradient
    return np.where(theta == 0, soft_threshold(gradient, lasso), gradient + lasso * np.sign(theta))


def slopes_at_optimum(fit: LinearFit, X: Array, z: Array, y: Array) -> Array:
    """ℓ′ (m, k) at all the training points, in any order, from their scaled terms and signals.

    At a corner of ℓ any slope between those on its two sides will do, so the points that the fit
    passes through take the ones that balance the rest.
    """
    theta = fit.solution.scaled
    penalty = fit.penalty
    slopes = fit.loss.derivative(z, y)
    if fit.loss.smooth:
        return slopes
    cornered = np.abs(z - y) <= _ON_THE_FIT * np.abs(y).max(axis=0)
    slopes[cornered] = 0
    rest = X.T @ slopes + penalty.gradient(theta) + penalty.lasso[:, None] * np.sign(theta)
    for output, rows in enumerate(cornered.T):
        moving = (theta[:, output] != 0) | (penalty.lasso == 0)
        slopes[rows, output] = np.linalg.lstsq(X[rows][:, moving].T, -rest[moving, output])[0]
    return slopes
