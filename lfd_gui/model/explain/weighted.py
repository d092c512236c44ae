"""The system XᵀWXθ = XᵀWy that locally weighted regression solves for one query."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.model.methods.local import LocalFit, kernel_weights
from lfd_gui.model.numerics.dragging import neighbourhood_of
from lfd_gui.model.numerics.local.exact import relative_log_weights
from lfd_gui.model.support.arrays import Array

_FAINTEST = 1e-100


@dataclass(frozen=True, eq=False)
class WeightedSystem:
    """Far from the data the weights are `relative` to the heaviest, which leaves θ the same."""

    weights: Array  # (m,) the diagonal of W
    relative: bool
    gram: Array  # (n + 1, n + 1)
    moment: Array  # (n + 1, k)
    theta: Array  # (n + 1, k)
    value: Array  # (1, k) h at the query


def with_ones(x: Array) -> Array:
    return np.column_stack([np.ones(len(x)), x])


def weighted_system(fit: LocalFit, x: Array, y: Array, query: Array) -> WeightedSystem:
    """x and y are the fit's training points, in the order that the weights should have."""
    weights = kernel_weights(x, query, fit.tau, fit.spread)
    if relative := bool(weights.max() < _FAINTEST):
        weights = np.exp(relative_log_weights(x, query[None], fit.tau, fit.spread)[1][0])
    counted = np.flatnonzero(weights)
    X = with_ones(x[counted])
    weighted = X.T * weights[counted]
    theta = local_weights(fit, query[None])[0]
    value = fit.h(query[None])
    return WeightedSystem(weights, relative, weighted @ X, weighted @ y[counted], theta, value)


def local_size(points: int, inputs: int, outputs: int) -> int:
    """How many numbers it must keep in order to predict: every training point, and τ."""
    return points * (inputs + outputs) + 1


def weighed_points(fit: LocalFit, query: Array, count: int) -> tuple[Array, Array, Array]:
    """x, y and the relative weight of at most `count` points that have a say at a query (n,)."""
    return neighbourhood_of(fit.sample).nearest(query, fit.tau, fit.spread, count)


def local_weights(fit: LocalFit, queries: Array) -> Array:
    """θ (q, 1 + n, k) of the line θ₀ + θ₁x₁ + … + θₙxₙ that each query (q, n) gets."""
    values, slopes = fit.lines(queries)
    intercepts = values - np.einsum("qn,qnk->qk", queries, slopes)
    return np.concatenate([intercepts[:, None], slopes], axis=1)
