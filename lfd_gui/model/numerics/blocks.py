"""Many steps of descent on a quadratic at once, equal to the plain ones up to rounding.

The functions of steps take θ (p, k) and one rate for each of n steps, and return the n weights
that follow as (k, p, n).
"""

from collections.abc import Iterator
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lfd_gui.model.errors import LARGE_CELLS, LONG_RUN
from lfd_gui.model.losses import Squared
from lfd_gui.model.methods.curvature import DataCurvature
from lfd_gui.model.methods.stepped_fit import DescentFit
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Batch, MiniBatch, Stochastic
from lfd_gui.model.solvers.run import Block, dense_steps, recorded
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.stopping import DescentRules
from lfd_gui.model.support.arrays import Array, Indices

_BLOCK_CELLS = 2**18
# Past these sizes, composing maps costs more than a Python loop.
_MOST_COMPOSED_TERMS = 24
_MOST_COMPOSED_CELLS = 8_000
_SHORT_BLOCK = 128
_SKIM = 64  # steps from one check to the next, where hardly any are recorded


def blocks_serve(settings: Settings, m: int, terms: int) -> bool:
    """On a quadratic these solvers' steps are affine maps. Small data and short runs need none."""
    solver = settings.solver
    if type(settings.loss) is not Squared or settings.lasso:
        return False
    if m * terms <= LARGE_CELLS and solver.step_limit(m) <= LONG_RUN:
        return False
    if type(solver) in (Stochastic, MiniBatch):
        return (
            terms <= _MOST_COMPOSED_TERMS
            and terms**2 * solver.batch_size(m) <= _MOST_COMPOSED_CELLS
        )
    return type(solver) is Batch


class BlockedDescentFit(DescentFit):
    def steps(self, theta: Array, schedule: Schedule, rules: DescentRules) -> Iterator[Block]:
        if not blocks_serve(self.settings, self.sample.rows, len(theta)):
            return super().steps(theta, schedule, rules)
        return _blocks(self, theta, schedule, rules)


def _blocks(
    fit: DescentFit, theta: Array, schedule: Schedule, rules: DescentRules
) -> Iterator[Block]:
    """The steps of batch descent, or of stochastic descent if the schedule has batches."""
    batches = schedule.sampled
    step = schedule.first
    longest = _longest_block(theta.size * (batches.size if batches else 1))
    length = longest if batches else _likely_steps(fit.curvature, schedule.rate.alpha)
    while True:
        count = min(schedule.last - step, longest, length)
        steps = np.arange(step, step + count + 1)
        rates = schedule.rate.at(steps)
        rows = batches.peek(count + 1) if batches else np.empty((count + 1, 0), dtype=np.intp)
        block = None
        if batches and not rules.small_moves and _keeps_few(step, count, theta.size):
            block = _block(fit, theta, steps, rates, rows, _SKIM)
            if rules.check(block, rules.costs(block.weights))[1]:
                block = None  # a rule fired, so go back for the exact step
        block = block or _block(fit, theta, steps, rates, rows, 1)
        yield block
        theta = block.weights[:, :, -1].T
        step += count
        length = longest
        if batches:
            batches.advance(count)


def _block(
    fit: DescentFit, theta: Array, steps: Indices, rates: Array, rows: Indices, stride: int
) -> Block:
    """θ, and the weights after every `stride` steps from it."""
    weights = theta.T[:, :, None]
    if len(steps) > 1:
        if rows.shape[1]:
            ahead = _stochastic_steps(fit, theta, rates[:-1], rows[:-1], stride)
        else:
            ahead = _batch_steps(fit, theta, rates[:-1])
        weights = np.concatenate([weights, ahead], axis=2)
    return Block(steps[::stride], weights, rates[::stride], rows[::stride])


def _longest_block(cells_a_step: int) -> int:
    """As many steps as fit in a block, rounded down to whole skims if there is room for one."""
    steps = max(1, _BLOCK_CELLS // cells_a_step)
    return steps if steps < _SKIM else steps - steps % _SKIM


def _likely_steps(curvature: DataCurvature, alpha: float) -> int:
    """A first block that most batch runs end in: the shallowest direction sets their pace."""
    share = alpha * curvature.steepest / 2
    return 512 if share >= 1 else 64 + int(8 * min(curvature.condition, 1e6) / max(share, 1e-6))


def _keeps_few(first: int, count: int, weights: int) -> bool:
    """Whether a skim passes through every step of the block that is to be recorded."""
    kept = recorded(first, count + 1, dense_steps(weights))
    return not (np.append(kept, count) % _SKIM).any()


def _batch_steps(fit: DescentFit, theta: Array, rates: Array) -> Array:
    """Batch descent along the eigenvectors of the Hessian.

    Along one with eigenvalue e, each step multiplies the gradient by 1 − αe, and θ moves by the
    running sum of α times that gradient.
    """
    values, vectors = fit.curvature.eigenvalues, fit.curvature.directions
    slopes = fit.problem.objective.gradient(theta).T @ vectors
    moves: Array = (vectors * -slopes[:, None, :]) @ _travelled(values[:, None], rates)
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


def _stochastic_steps(
    fit: DescentFit, theta: Array, rates: Array, batches: Indices, stride: int
) -> Array:
    """The weights after every `stride` steps. `batches` (n, size) has their rows, padded with −1.

    A step is an affine map of θ. Cut the steps into lanes that advance side by side: once to
    find each lane's whole map, and again from the starting weights that those maps give.
    """
    x, y = fit.sample.x, fit.sample.y
    p, k = theta.shape
    n, size = batches.shape
    length = stride if stride > 1 else isqrt(n // 96) + 1
    lanes = -(-n // length)
    inputs, targets = (_in_lanes(v.take(batches, axis=0, mode="clip"), length) for v in (x, y))
    X = fit.scaled_terms(inputs.reshape(len(inputs), -1).T).T.reshape(p, length, size, lanes)
    constant = (rates == rates[0]).all()
    alphas = rates[:length, None, None] if constant else _in_lanes(rates[:, None, None], length)[0]
    shares = alphas
    if size > 1:
        used = _in_lanes(batches[:, :, None] >= 0, length)[0]
        shares = used * (alphas / used.sum(axis=1, keepdims=True).clip(1))
    shrink = fit.penalty.ridge[:, None] / len(x) if fit.penalty else None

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
    starts = edges[:, :, :-1].copy()
    path = np.empty((length, k, p, lanes))
    for t in range(length):
        advance(path[t - 1] if t else starts, t, out=path[t])
    return path.transpose(1, 2, 3, 0).reshape(k, p, -1)[:, :, :n]


def _in_lanes(steps: NDArray[Any], length: int) -> NDArray[Any]:
    """(n, size, columns) → (columns, length, size, lanes), with zeros to fill the last lane."""
    whole, left = divmod(len(steps), length)
    _, size, columns = steps.shape
    lanes = np.empty((columns, length, size, whole + bool(left)), steps.dtype)
    by_lane = lanes.transpose(3, 1, 2, 0)
    by_lane[:whole] = steps[: whole * length].reshape(whole, length, size, columns)
    by_lane[whole:] = 0
    by_lane[-1, :left] = steps[whole * length :]
    return lanes


def _edges(first: Array, maps: Array) -> Array:
    """The weights (k, p) before each lane and after the last, given each lane's map (p + k, p):
    a matrix above its offsets. Joining neighbours halves the problem, so no lane is looped over."""
    p = first.shape[1]
    left = maps[::2]
    right = maps[1::2]
    edges = np.empty((len(maps) + 1, *first.shape))
    if len(right):
        joined = left[: len(right)] @ right[:, :p]
        joined[:, p:] += right[:, p:]
    edges[::2] = _edges(first, joined) if len(right) else first
    edges[1::2] = edges[:-1:2] @ left[:, :p] + left[:, p:]
    return edges
