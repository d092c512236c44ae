"""Taking steps until a stopping rule fires, and recording their path."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from lfd_gui.model.solvers.run import ROWS_SHOWN, Block, Run, Status, Step, dense_steps, recorded
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.stopping import Rules
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.support.progress import report, watching

_LONGEST_BLOCK = 512  # steps
_BLOCK_WORK = 2_000_000  # rows × weights, over all the steps of a block


@np.errstate(all="ignore")  # a diverging run overflows after its last step
def take_steps(
    blocks: Iterator[Block], schedule: Schedule, rules: Rules, dear_rows: int = 0
) -> Run:
    """The run that these steps make.

    Where J reads many more rows than a step does, `dear_rows`, it is found only at the kept steps.
    """
    np.setbufsize(256)  # until errstate ends: numpy would copy rows shorter than its buffer
    recorder = _Recorder(rules, schedule.last, dear_rows)
    status: Status | None = None
    while not status:
        report(recorder.step / max(schedule.last, 1))
        with watching(None):
            block = next(blocks, None)
        # A solver that has no more steps has not thereby arrived.
        status = recorder.take(block) if block else "stalled"

    kept = [*recorder.kept, recorder.ending]
    run = Run(
        steps=np.concatenate([block.steps for block in kept]),
        path=np.concatenate([block.weights.T for block in kept]),
        costs=np.concatenate([block.costs for block in kept]),
        rates=np.concatenate([block.rates for block in kept]),
        rows=np.concatenate([block.rows for block in kept]),
        parts={name: np.concatenate([b.parts[name] for b in kept]) for name in kept[0].parts},
        status=status,
        cut_short=status == "step-limit" and schedule.last < schedule.limit,
        steps_per_pass=schedule.steps_per_pass,
        pass_start=schedule.pass_start,
        stable_alpha=schedule.rate.stable,
        automatic_alpha=schedule.rate.automatic,
    )
    return rules.judged(run)


def in_blocks(steps: Iterator[Step], schedule: Schedule, work: int) -> Iterator[Block]:
    """Gather steps of so much `work` each, since checking many at once is quicker.

    Blocks grow with the run, so that few steps are taken in vain past its end. A frame's
    budget of steps can all be spent.
    """
    longest = max(1, min(_LONGEST_BLOCK, _BLOCK_WORK // work))
    width = min(schedule.sampled.size, ROWS_SHOWN) if schedule.sampled else 0
    number = schedule.first
    taken = [next(steps)]
    if taken[0].rows is not None:
        width = max(width, min(len(taken[0].rows), ROWS_SHOWN))
    shortest = longest if schedule.last < schedule.limit else 1 + longest // 32
    while True:
        count = min(schedule.last - number, longest, shortest + number - schedule.first)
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

    def __init__(self, rules: Rules, limit: int, dear_rows: int) -> None:
        self.step = 0
        self._rules = rules
        self._limit = limit
        self._dear_rows = dear_rows
        self.kept: list[Block] = []

    def take(self, block: Block) -> Status | None:
        """Record a block, and say why the run ends within it, if it does."""
        wanted = self._wanted(block)
        costs = self._price(block, wanted)
        last, status = self._rules.check(block, costs)
        self.step = int(block.steps[last])
        if not status and self.step == self._limit:
            status = "step-limit"
        if self._dear_rows and status:
            costs[last] = self._rules.costs(block.weights[:, :, [last]])[0]
        wanted = self._rules.with_notable(wanted, costs[: last + 1])
        block = block._replace(costs=costs)
        wanted = wanted[wanted < last]
        self.kept.append(_only(block, slice(last) if len(wanted) == last else wanted))
        self.ending = _only(block, slice(last, last + 1))
        return status

    def _wanted(self, block: Block) -> Indices:
        """The places in a block of the steps to keep. The run's first step is always one."""
        first, last = int(block.steps[0]), int(block.steps[-1])
        stride = int(block.steps[1]) - first if last > first else 1
        dense = dense_steps(block.weights[:, :, 0].size, self._dear_rows or 1)
        wanted = recorded(first, last - first + 1, dense)
        if not self.kept and 0 not in wanted[:1]:
            wanted = np.append(0, wanted)
        return wanted // stride if stride > 1 else wanted

    def _price(self, block: Block, wanted: Indices) -> Array:
        if block.costs is not None:
            return block.costs
        with watching(None):
            if not self._dear_rows:
                return self._rules.costs(block.weights)
            costs = np.where(np.isfinite(block.weights).all(axis=(0, 1)), 0.0, np.inf)
            if len(wanted):
                costs[wanted] = self._rules.costs(block.weights[:, :, wanted])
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
