"""Many steps of `rules` at once, equal to them up to rounding.

Each function takes θ (p, k) and one rate for each of n steps, and returns the n weights that
follow as (k, p, n), the layout in which they are quickest to check.
"""

from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lfd_gui.model.objective import Objective
from lfd_gui.model.solvers.rules import stochastic_step
from lfd_gui.model.support.arrays import Array, Indices

_SHORT_BLOCK = 128
_MOST_TERMS, _MOST_CELLS = 24, 8_000  # past these, composing maps costs more than a Python loop


def batch_steps(objective: Objective, theta: Array, rates: Array) -> Array:
    """J is quadratic, so along an eigenvector of its Hessian with eigenvalue e, each step
    multiplies the gradient by 1 − αe, and θ moves by the running sum of α times that gradient."""
    values, vectors = objective.curvatures
    slopes = objective.gradient(theta).T @ vectors
    moves = (vectors * -slopes[:, None, :]) @ _travelled(values[:, None], rates)
    moves += theta.T[:, :, None]
    return moves


def _travelled(values: Array, rates: Array) -> Array:
    """(p, n): the distance covered along each eigenvector, for a starting gradient of 1."""
    n = len(rates)
    if n > _SHORT_BLOCK and (rates == rates[0]).all():
        # At a constant rate, each short block is the first one over again, scaled down.
        first = _travelled(values, rates[:_SHORT_BLOCK])[:, None, :]
        scales = ((1 - values * rates[0]) ** np.arange(0, n, _SHORT_BLOCK))[:, :, None]
        scales[np.abs(scales) < 1e-100] = 0  # subnormal numbers are slow
        travelled: Array = scales * first
        travelled[:, 1:] += np.cumsum(travelled[:, :-1, -1:], axis=1)
        return travelled.reshape(len(values), -1)[:, :n]
    remaining = np.ones((len(values), n))
    np.cumprod(1 - values * rates[:-1], axis=1, out=remaining[:, 1:])
    return np.cumsum(remaining * rates, axis=1)


def stochastic_steps(
    objective: Objective,
    x: Array,
    y: Array,
    theta: Array,
    rates: Array,
    batches: Indices,
    stride: int = 1,
) -> Array:
    """`batches` is (n, size): the rows of x and y for each step, padded with −1.

    A `stride` that divides n gives only the weights after every so many steps, which is quicker.
    """
    p = len(theta)
    if p <= _MOST_TERMS and p * p * batches.shape[1] <= _MOST_CELLS:
        return _composed(objective, x, y, theta, rates, batches, stride)
    X = objective.design(x[batches.ravel()]).reshape(*batches.shape, p)
    path = []
    for alpha, X_batch, rows in zip(rates, X, batches, strict=True):
        used = rows >= 0
        theta = stochastic_step(
            X_batch[used], y[rows[used]], theta, alpha, objective.penalty, len(x)
        )
        path.append(theta)
    return np.transpose(path[stride - 1 :: stride])


def _composed(
    objective: Objective,
    x: Array,
    y: Array,
    theta: Array,
    rates: Array,
    batches: Indices,
    stride: int,
) -> Array:
    """A step is an affine map of θ. Cut the steps into lanes that advance side by side: once to
    find each lane's whole map, and again from the starting weights that those maps give."""
    (p, k), (n, size) = theta.shape, batches.shape
    length = stride if stride > 1 else isqrt(n // 96) + 1
    lanes = -(-n // length)
    inputs, targets = (_in_lanes(v.take(batches, axis=0, mode="clip"), length) for v in (x, y))
    X = objective.design(inputs.reshape(len(inputs), -1).T).T.reshape(p, length, size, lanes)
    constant = (rates == rates[0]).all()
    alphas = rates[:length, None, None] if constant else _in_lanes(rates[:, None, None], length)[0]
    shares = alphas
    if size > 1:
        used = _in_lanes(batches[:, :, None] >= 0, length)[0]
        shares = used * (alphas / used.sum(axis=1, keepdims=True).clip(1))
    shrink = objective.penalty[:, None] / len(x) if objective.penalty.any() else None

    def advance(state: Array, t: int, out: Array) -> None:
        errors = np.einsum("cpl,psl->csl", state, X[:, t])
        errors[-k:] -= targets[:, t]
        errors *= shares[t]
        pulls = errors * X[:, t, 0] if size == 1 else np.einsum("csl,psl->cpl", errors, X[:, t])
        if shrink is not None:
            pulls += state * (shrink * alphas[t])
        np.subtract(state, pulls, out=out)

    maps = np.repeat(np.eye(p + k, p)[:, :, None], lanes, axis=2)
    for t in range(length):
        advance(maps, t, out=maps)
    edges = _edges(theta.T, maps.transpose(2, 0, 1).copy()).transpose(1, 2, 0)
    if stride > 1:
        return edges[:, :, 1:]
    starts, path = edges[:, :, :-1].copy(), np.empty((length, k, p, lanes))
    for t in range(length):
        advance(path[t - 1] if t else starts, t, out=path[t])
    return path.transpose(1, 2, 3, 0).reshape(k, p, -1)[:, :, :n]


def _in_lanes(steps: NDArray[Any], length: int) -> NDArray[Any]:
    """(n, size, columns) → (columns, length, size, lanes), with zeros to fill the last lane."""
    (whole, left), (_, size, columns) = divmod(len(steps), length), steps.shape
    lanes = np.empty((columns, length, size, whole + bool(left)), steps.dtype)
    by_lane = lanes.transpose(3, 1, 2, 0)
    by_lane[:whole] = steps[: whole * length].reshape(whole, length, size, columns)
    by_lane[whole:] = 0
    by_lane[-1, :left] = steps[whole * length :]
    return lanes


def _edges(first: Array, maps: Array) -> Array:
    """The weights (k, p) before each lane and after the last, given each lane's map (p + k, p):
    a matrix above its offsets. Joining neighbours halves the problem, so no lane is looped over."""
    p, left, right = first.shape[1], maps[::2], maps[1::2]
    edges = np.empty((len(maps) + 1, *first.shape))
    if len(right):
        joined = left[: len(right)] @ right[:, :p]
        joined[:, p:] += right[:, p:]
    edges[::2] = _edges(first, joined) if len(right) else first
    edges[1::2] = edges[:-1:2] @ left[:, :p] + left[:, p:]
    return edges
