"""Running any solver until a stopping rule fires, and recording its path."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.numerics import coverage
from lfd_gui.model.numerics.adam_blocks import adam_blocks
from lfd_gui.model.numerics.blocks import quadratic_blocks
from lfd_gui.model.numerics.momentum_blocks import momentum_blocks
from lfd_gui.model.numerics.pair_steps import pair_blocks
from lfd_gui.model.objective import DataObjective, Objective
from lfd_gui.model.scaling import Scaling
from lfd_gui.model.solvers.run import ROWS_SHOWN, Block, Run, Status, dense_steps, recorded
from lfd_gui.model.solvers.schedule import Batches, Schedule
from lfd_gui.model.solvers.solver import Iterative, Step
from lfd_gui.model.solvers.stopping import Rules, rules_for
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.support.progress import report, watching

_LONGEST_BLOCK = 512  # steps
_BLOCK_WORK = 2_000_000  # rows × weights, over all the steps of a block


class Resume(NamedTuple):
    """Where a stochastic run stood when its data changed."""

    run: Run
    record: int
    scaling: Scaling


def run_on_data(
    J: DataObjective, solver: Iterative, resume: Resume | None = None, budget: int | None = None
) -> Run:
    """The solver's run from its start, or from where an earlier one stood."""
    seed = J.settings.seed
    if resume is None:
        return record(J, solver, starting_weights(J, solver), seed, budget)
    earlier = resume.run
    last = min(resume.record, len(earlier) - 1)
    path = J.scaling.to_scaled(resume.scaling.to_original(earlier.path[: last + 1]))
    step = int(earlier.steps[last])
    within_pass = (step - earlier.pass_start) % earlier.steps_per_pass
    rest = record(J, solver, path[-1], seed, budget, step, within_pass)
    return rest.following(earlier, last, path[:-1])


def starting_weights(J: DataObjective, solver: Iterative) -> Array:
    if solver.start == "regression":
        return J.solution.scaled
    if solver.start == "zero":
        return np.zeros(J.shape)
    if len(solver.start) != (count := J.shape[0] * J.shape[1]):
        raise InputError(f"The start has {len(solver.start)} weights, not {count}.")
    return np.array(solver.start, dtype=float).reshape(J.shape)


@np.errstate(all="ignore")  # a diverging run overflows after its last step
def record(
    J: Objective,
    solver: Iterative,
    theta: Array,
    seed: int = 0,
    budget: int | None = None,
    first: int = 0,
    within_pass: int = 0,
) -> Run:
    """Take the solver's steps from θ, which is step `first`, but no more than `budget` of them."""
    np.setbufsize(256)  # until errstate ends: numpy would copy rows shorter than its buffer
    own_limit = max(first, solver.step_limit(J.rows))
    limit = own_limit if budget is None else min(own_limit, first + budget)
    batches = None
    if solver.samples_rows:
        size = solver.batch_size(J.rows)
        shuffle = bool(solver.get("shuffle"))
        batches = Batches(J.rows, size, shuffle, seed, within_pass)
    schedule = Schedule(solver.rate(J), first, limit, seed, batches)
    per_pass = solver.steps_per_pass(J.rows) * solver.steps_per_round(len(theta))
    rules = rules_for(J, solver, theta, first - within_pass, per_pass)
    recorder = _Recorder(J, solver, rules, limit)

    blocks = _blocks_of(J, solver, theta, schedule, rules)
    status: Status | None = None
    while not status:
        report(recorder.step / max(limit, 1))
        with watching(None):
            block = next(blocks, None)
        # A solver that has no more steps has not thereby arrived.
        status = recorder.take(block) if block else "stalled"

    kept = recorder.records()
    return Run(
        steps=kept.steps,
        path=kept.weights.T,
        costs=recorder.costs(),
        rates=kept.rates,
        rows=kept.rows,
        parts=kept.parts,
        status=status,
        counts_mistakes=solver.counts_mistakes,
        cut_short=status == "step-limit" and limit < own_limit,
        steps_per_pass=per_pass,
        pass_start=first - within_pass,
        stable_alpha=schedule.rate.stable,
        automatic_alpha=schedule.rate.automatic,
        pocket=_best_so_far(recorder.costs()) if solver.keeps_best else None,
        **rules.summary(kept.weights[:, :, -1].T, status),
    )


def _blocks_of(
    J: Objective, solver: Iterative, theta: Array, schedule: Schedule, rules: Rules
) -> Iterator[Block]:
    """The solver's steps: by a fast path if one covers the case, or else by its own `iterate`."""
    if isinstance(J, DataObjective) and coverage.blocks_serve(J.settings, J.rows, J.shape[0]):
        return quadratic_blocks(J, theta, schedule, rules, not rules.needs_every_step)
    if isinstance(J, DataObjective) and coverage.momentum_blocks_serve(J.settings):
        return momentum_blocks(J, solver, theta, schedule)
    if isinstance(J, DataObjective) and coverage.adam_blocks_serve(J.settings, *J.shape):
        return adam_blocks(J, solver.get("beta"), theta, schedule)
    if J.pair_slopes and coverage.pair_steps_serve(solver):
        return pair_blocks(J.pair_slopes, solver, theta, schedule)
    work = solver.batch_size(J.rows) * theta.size
    return _in_blocks(solver.iterate(J, theta, schedule), schedule, work)


def _in_blocks(steps: Iterator[Step], schedule: Schedule, work: int) -> Iterator[Block]:
    """Gather steps, since checking many at once is quicker. Blocks grow with the run, so that
    few steps are taken in vain past its end."""
    longest = max(1, min(_LONGEST_BLOCK, _BLOCK_WORK // work))
    width = min(schedule.sampled.size, ROWS_SHOWN) if schedule.sampled else 0
    number = schedule.first
    taken = [next(steps)]
    if taken[0].rows is not None:
        width = max(width, min(len(taken[0].rows), ROWS_SHOWN))
    while True:
        count = min(schedule.limit - number, longest, 4 + (number - schedule.first) // 2)
        taken = [taken[-1], *islice(steps, count)]
        numbers = number + np.arange(len(taken))
        yield _as_block(taken, numbers, schedule.rate.at(numbers), width)
        if len(taken) <= count:
            return
        number += count


def _as_block(steps: list[Step], numbers: Indices, rates: Array, width: int) -> Block:
    rows = np.full((len(steps), width), -1)
    for place, step in enumerate(steps if width else ()):
        if step.rows is not None:
            rows[place, : len(step.rows)] = step.rows[:width]
    weights = np.array([step.theta for step in steps]).T
    costs = None if steps[0].cost is None else np.array([step.cost for step in steps])
    parts = {name: np.array([step.parts[name] for step in steps]) for name in steps[0].parts}
    return Block(numbers, weights, rates, rows, costs, parts)


class _Recorder:
    """Checks each block against the rules, and keeps the steps that are worth keeping."""

    def __init__(self, J: Objective, solver: Iterative, rules: Rules, limit: int) -> None:
        self.step = 0
        self._J = J
        self._solver = solver
        self._rules = rules
        self._limit = limit
        # A step on one row must not cost a pass over them all, so J is found only where kept.
        self._sparse = solver.samples_rows and isinstance(J, DataObjective) and J.reads_rows
        self._dense = dense_steps(J.shape[0] * J.shape[1], J.rows if self._sparse else 1)
        self._kept: list[Block] = []
        self._ending: Block | None = None
        self._least = np.inf

    def take(self, block: Block) -> Status | None:
        """Record a block, and say why the run ends within it, if it does."""
        wanted = self._wanted(block)
        costs = self._price(block, wanted)
        last, status = self._rules.check(block, costs)
        self.step = int(block.steps[last])
        if not status and self.step == self._limit:
            status = "step-limit"
        if self._sparse and status:
            costs[last] = self._J.value(block.weights[:, :, last].T)
        if self._solver.keeps_best:
            before = np.minimum.accumulate(np.append(self._least, costs[:last]))
            wanted = np.union1d(wanted, np.flatnonzero(costs[: last + 1] < before))
            self._least = before[-1]
        block = block._replace(costs=costs)
        wanted = wanted[wanted < last]
        self._kept.append(_only(block, slice(last) if len(wanted) == last else wanted))
        self._ending = _only(block, slice(last, last + 1))
        return status

    def records(self) -> Block:
        blocks = self._blocks()
        return Block(
            np.concatenate([block.steps for block in blocks]),
            np.concatenate([block.weights.T for block in blocks]).T,
            np.concatenate([block.rates for block in blocks]),
            np.concatenate([block.rows for block in blocks]),
            None,
            {name: np.concatenate([b.parts[name] for b in blocks]) for name in blocks[0].parts},
        )

    def costs(self) -> Array:
        return np.concatenate([block.costs for block in self._blocks()])

    def _blocks(self) -> list[Block]:
        assert self._ending is not None
        return [*self._kept, self._ending]

    def _wanted(self, block: Block) -> Indices:
        """The places in a block of the steps to keep. The run's first step is always one."""
        first, last = int(block.steps[0]), int(block.steps[-1])
        stride = int(block.steps[1]) - first if last > first else 1
        wanted = recorded(first, last - first + 1, self._dense)
        if not self._kept and 0 not in wanted[:1]:
            wanted = np.append(0, wanted)
        return wanted // stride if stride > 1 else wanted

    def _price(self, block: Block, wanted: Indices) -> Array:
        if block.costs is not None:
            return block.costs
        with watching(None):
            if not self._sparse:
                return self._J.values(block.weights)
            costs = np.where(np.isfinite(block.weights).all(axis=(0, 1)), 0.0, np.inf)
            if len(wanted):
                costs[wanted] = self._J.values(block.weights[:, :, wanted])
            return costs


def _only(block: Block, places: Indices | slice) -> Block:
    """Some steps of a block. Those chosen by place are copies, so the rest can be freed."""
    return Block(
        block.steps[places],
        block.weights[:, :, places],
        block.rates[places],
        block.rows[:, :ROWS_SHOWN][places],
        None if block.costs is None else block.costs[places],
        {name: values[places] for name, values in block.parts.items()},
    )


def _best_so_far(costs: Array) -> Indices:
    """For each record, the first that had the least cost up to then."""
    better = costs < np.minimum.accumulate(np.append(np.inf, costs[:-1]))
    return np.maximum.accumulate(np.where(better, np.arange(len(costs)), 0))
