"""Running a descent until a stopping rule fires, and recording its path."""

from typing import Any, NamedTuple

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.numerics.blocks import batch_steps, stochastic_steps
from lfd_gui.model.numerics.triangle import triangular
from lfd_gui.model.objective import Objective
from lfd_gui.model.sample import Sample
from lfd_gui.model.scaling import Scaling
from lfd_gui.model.settings import Descent, Iterative, MiniBatch, Stochastic
from lfd_gui.model.solvers.run import Run, Status, recorded
from lfd_gui.model.solvers.schedule import Batches, Rates, batch_size, step_limit
from lfd_gui.model.support.arrays import Array, Indices, Mask
from lfd_gui.model.support.progress import report, watching

CONVERGED_WITHIN, DIVERGED_PAST = 1e-6, 1e6
PREDICTIONS_WITHIN = 1e-3  # of the deviation of y
_BLOCK_CELLS, _ROWS_SHOWN, _SKIM = 2**18, 32, 64


class Resume(NamedTuple):
    """Where a stochastic run stood when its data changed."""

    run: Run
    record: int
    scaling: Scaling


def starting_weights(objective: Objective, solver: Iterative) -> Array:
    optimum = objective.optimum.scaled
    if not isinstance(solver.start, tuple):
        return optimum if solver.start == "regression" else np.zeros_like(optimum)
    if len(solver.start) != optimum.size:
        raise InputError(f"The start has {len(solver.start)} weights, not {optimum.size}.")
    return np.array(solver.start, dtype=float).reshape(optimum.shape)


def descend(
    objective: Objective, sample: Sample, solver: Descent, seed: int, resume: Resume | None = None
) -> Run:
    if resume is None:
        return _descend(objective, sample, solver, seed, starting_weights(objective, solver), 0, 0)
    run, record, scaling = resume
    record = min(record, len(run) - 1)
    path = objective.scaling.to_scaled(scaling.to_original(run.path[: record + 1]))
    step = int(run.steps[record])
    within_pass = (step - run.pass_start) % run.steps_per_pass
    rest = _descend(objective, sample, solver, seed, path[-1], step, within_pass)
    return rest.following(run, record, path[:-1])


@np.errstate(over="ignore", invalid="ignore")  # a diverging block overflows after its last step
def _descend(
    objective: Objective,
    sample: Sample,
    solver: Descent,
    seed: int,
    theta: Array,
    step: int,
    within_pass: int,
) -> Run:
    np.setbufsize(256)  # until errstate ends: numpy would copy rows shorter than its buffer
    rates, limit = Rates(objective, sample, solver), max(step, step_limit(solver, sample.rows))
    rules = _StoppingRules(objective, theta, solver.epsilon)
    batches, cells, pass_start = None, theta.size, step - within_pass
    if isinstance(solver, Stochastic | MiniBatch):
        batches = Batches(solver, sample.rows, seed, within_pass)
        cells *= batch_size(solver, sample.rows)
    longest = _BLOCK_CELLS // cells // _SKIM * _SKIM or max(1, _BLOCK_CELLS // cells)

    def block_from(theta: Array, alphas: Array, rows: Indices, stride: int) -> Array:
        """θ, and the weights after every `stride` steps from it, as (k, p, n)."""
        block = theta.T[:, :, None]
        if not len(alphas):
            return block
        with watching(None):
            ahead = (
                stochastic_steps(objective, sample.x, sample.y, theta, alphas, rows, stride)
                if batches
                else batch_steps(objective, theta, alphas)
            )
        return np.concatenate([block, ahead], axis=2)

    records: list[tuple[Any, ...]] = []
    length = longest if batches else _likely_steps(objective, rates.alpha)
    status: Status | None = None
    while not status:
        report(step / max(limit, 1))
        count = min(limit - step, longest, length)
        alphas = rates.at(np.arange(step, step + count + 1))
        rows = batches.peek(count + 1) if batches else np.empty((count + 1, 0), dtype=np.intp)
        kept = recorded(step, count + 1, theta.size)
        # Where few steps are recorded, skim; if a rule fires, go over the block step by step.
        skims = batches and solver.epsilon is None and not (np.append(kept, count) % _SKIM).any()
        for stride in (_SKIM, 1) if skims else (1,):
            block = block_from(theta, alphas[:-1], rows[:-1], stride)
            costs, last, status = rules.check(block)
            if not status:
                break
        taken = last * stride
        if not status and step + taken == limit:
            status = "step-limit"
        kept = kept[kept < taken]
        if not records and taken and 0 not in kept[:1]:
            kept = np.append(0, kept)
        if status:
            kept = np.append(kept, taken)
        which = slice(len(kept)) if len(kept) == last + bool(status) else kept // stride
        shown = rows[:, :_ROWS_SHOWN].take(kept, axis=0)
        records.append((step + kept, block.T[which], costs[which], alphas[kept], shown))
        theta, step, length = block[:, :, last].T, step + taken, longest
        if batches:
            batches.advance(taken)
    steps, path, costs, alphas, rows = (np.concatenate(p) for p in zip(*records, strict=True))
    return Run(
        steps=steps,
        path=path,
        costs=costs,
        rates=alphas,
        rows=rows,
        status=status,
        steps_per_pass=batches.per_pass if batches else 1,
        pass_start=pass_start,
        distance=rules.distance(theta),
        stable_alpha=rates.stable,
    )


def _likely_steps(objective: Objective, alpha: float) -> int:
    """A first block that most batch runs end in: the shallowest direction sets their pace."""
    share = alpha / objective.stable_alpha
    return 512 if share >= 1 else 64 + int(8 * min(objective.condition, 1e6) / max(share, 1e-6))


class _StoppingRules:
    """A small step proves nothing on badly scaled data, so judge against the direct solution."""

    def __init__(self, objective: Objective, start: Array, epsilon: float | None) -> None:
        self._objective, self._epsilon = objective, epsilon
        # Descent never moves along a flat direction, so it heads for the optimum nearest its start.
        flat, optimum = objective.curvatures[1][:, objective.rank :], objective.optimum.scaled
        self._target = optimum + flat @ (flat.T @ (start - optimum))
        # An optimum at zero has no size of its own to measure against.
        natural = _norm(objective.y) / (_norm(objective.X) or 1.0)
        self._floor = 1e-8 * (natural or _norm(start)) or 1.0
        self._size = max(_norm(self._target), self._floor)
        self._deviations = objective.problem.output_deviations
        # J = ‖Aθ − b‖² + a constant, with only p rows in A.
        p, F = len(start), triangular(np.hstack(objective.stacked)) * objective.c**0.5
        self._A, self._b, self._constant = F[:p, :p], F[:p, p:].T, np.sum(F[p:, p:] ** 2)
        self._start_cost, target_cost = self._costs(np.stack([start.T, self._target.T], axis=2))
        if not self._start_cost < 1e280:
            raise InputError("The starting weights are so large that their cost overflows.")
        # No weights that cost more than this are near the target, which saves measuring most.
        reach = 2 * CONVERGED_WITHIN * self._size * _norm(self._A)
        self._near_cost = (1 + 1e-12) * (target_cost**0.5 + reach) ** 2

    def distance(self, theta: Array) -> float:
        return _norm(theta - self._target) / self._size

    def check(self, block: Array) -> tuple[Array, int, Status | None]:
        """The costs of a block (k, p, n), the last of its weights to use, and why that is last."""
        costs = self._costs(block)
        fired: dict[Status, Mask] = {
            "converged": self._converged(block, ~(costs > self._near_cost)),
            "diverged": ~(costs <= DIVERGED_PAST * self._start_cost),
        }
        if self._epsilon is not None:
            small = np.abs(np.diff(block)).max(axis=(0, 1)) < self._epsilon
            fired["stalled"] = np.append(False, small)
        firsts = {status: int(mask.argmax()) for status, mask in fired.items() if mask.any()}
        if not firsts:
            return costs, len(costs) - 1, None
        status = min(firsts, key=firsts.__getitem__)
        last = firsts[status]
        return costs, last if costs[last] < 1e300 else max(last - 1, 0), status

    def _costs(self, block: Array) -> Array:
        residuals = self._A @ block
        residuals -= self._b[:, :, None]
        costs: Array = np.einsum("krn,krn->n", residuals, residuals)
        costs += self._constant
        return costs

    def _converged(self, block: Array, candidates: Mask) -> Mask:
        """Near the optimum both in scaled weights and in the original ones that are reported."""
        near = np.zeros_like(candidates)
        if not len(found := np.flatnonzero(candidates)):
            return near
        gaps = block.take(found, axis=2)
        gaps -= self._target.T[:, :, None]
        gaps /= self._size
        close = np.einsum("kpn,kpn->n", gaps, gaps) <= CONVERGED_WITHIN**2
        original = self._objective.scaling.to_original
        size_ratio = max(_norm(original(self._target)), self._floor) / self._size
        remaining = original(gaps.compress(close, axis=2).T) / size_ratio
        near[found[close]] = np.einsum("npk,npk->n", remaining, remaining) <= CONVERGED_WITHIN**2
        near[near] = self._predict_alike(block[:, :, near])
        return near

    def _predict_alike(self, block: Array) -> Mask:
        """Whether h is near the optimum's too: a huge intercept can hide a wrong slope."""
        varies = self._deviations > 0
        gaps = (block - self._target.T[:, :, None])[varies] / self._deviations[varies, None, None]
        mean_squares = (
            np.sum((self._objective.X @ gaps) ** 2, axis=1) / self._objective.problem.rows
        )
        return np.asarray((mean_squares <= PREDICTIONS_WITHIN**2).all(axis=0))


def _norm(values: Array) -> float:
    return float(np.hypot.reduce(values.ravel(), initial=0.0))
