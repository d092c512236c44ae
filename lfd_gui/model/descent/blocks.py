"""Many steps of `rules` at once, equal to them up to rounding.

Each function takes θ (p, k) and one rate for each of n steps, and returns the n weights that
follow as (k, p, n), the layout in which they are quickest to check.
"""

from math import isqrt

import numpy as np

from lfd_gui.model.arrays import Array, Indices
from lfd_gui.model.descent.rules import stochastic_step
from lfd_gui.model.objective import Objective

_MOST_TERMS, _MOST_CELLS = 24, 8_000  # past these, composing maps costs more than a Python loop


def batch_steps(objective: Objective, theta: Array, rates: Array) -> Array:
    """J is quadratic, so along an eigenvector of its Hessian with eigenvalue e, each step
    multiplies the gradient by 1 − αe, and θ moves by the running sum of α times that gradient."""
    values, vectors = objective.curvatures
    remaining = np.ones((len(values), len(rates)))
    np.cumprod(1 - values[:, None] * rates[:-1], axis=1, out=remaining[:, 1:])
    travelled = np.cumsum(remaining * rates, axis=1)
    slopes = objective.gradient(theta).T @ vectors
    return theta.T[:, :, None] - (vectors * slopes[:, None, :]) @ travelled


def stochastic_steps(
    objective: Objective, x: Array, y: Array, theta: Array, rates: Array, batches: Indices
) -> Array:
    """`batches` is (n, size): the rows of x and y for each step, padded with −1."""
    p = len(theta)
    if p <= _MOST_TERMS and p * p * batches.shape[1] <= _MOST_CELLS:
        return _composed(objective, x, y, theta, rates, batches)
    X = objective.design(x[batches.ravel()]).reshape(*batches.shape, p)
    path = []
    for alpha, X_batch, rows in zip(rates, X, batches, strict=True):
        used = rows >= 0
        theta = stochastic_step(
            X_batch[used], y[rows[used]], theta, alpha, objective.penalty, len(x)
        )
        path.append(theta)
    return np.transpose(path)


def _composed(
    objective: Objective, x: Array, y: Array, theta: Array, rates: Array, batches: Indices
) -> Array:
    """A step is an affine map of θ. Cut the steps into lanes that advance side by side: once to
    find each lane's whole map, and again from the starting weights that those maps give."""
    (p, k), (n, size) = theta.shape, batches.shape
    length = isqrt(n // 8) + 1
    lanes = -(-n // length)
    padding = lanes * length - n
    rows = np.pad(batches, ((0, padding), (0, 0))).reshape(lanes, length, size).transpose(1, 2, 0)
    alphas = np.pad(rates, (0, padding)).reshape(lanes, length).T[:, None, :].copy()
    flat = rows.ravel()
    X = objective.design(x.take(flat, axis=0)).T.reshape(p, length, size, lanes)
    targets = y.take(flat, axis=0).T.reshape(k, length, size, lanes)
    used = flat.reshape(rows.shape) >= 0
    pulls = X * (alphas if size == 1 else alphas * used / used.sum(axis=1, keepdims=True))
    shrink = objective.penalty[:, None] / len(x) if objective.penalty.any() else None

    def advance(state: Array, t: int) -> None:
        errors = np.einsum("cpl,psl->csl", state, X[:, t])
        errors[-k:] -= targets[:, t]
        if shrink is not None:
            state *= 1 - shrink * alphas[t]
        state -= np.einsum("csl,psl->cpl", errors, pulls[:, t])

    maps = np.repeat(np.eye(p + k, p)[:, :, None], lanes, axis=2)
    for t in range(length):
        advance(maps, t)
    by_lane = maps.transpose(2, 0, 1).copy()
    starts = [theta.T]
    for linear, offset in zip(by_lane[:-1, :p], by_lane[:-1, p:], strict=True):
        starts.append(starts[-1].dot(linear) + offset)
    state = np.ascontiguousarray(np.transpose(starts, (1, 2, 0)))
    path = np.empty((length, k, p, lanes))
    for t in range(length):
        advance(state, t)
        path[t] = state
    return path.transpose(1, 2, 3, 0).reshape(k, p, -1)[:, :, :n]
