"""When a run is over, and why."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.objective import Objective
from lfd_gui.model.solvers.run import Block, Run, Status
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Solver
from lfd_gui.model.support.arrays import Array, Indices, Mask

DIVERGED_PAST = 1e6  # times the size of the costs so far
_LARGEST_COST = 1e300


class Rules:
    """The stopping rules of one run."""

    def fired(self, block: Block, costs: Array) -> dict[Status, Mask]:
        """For each way of ending, the steps of a block at which it applies."""
        raise NotImplementedError

    def costs(self, weights: Array) -> Array:
        """The cost at each of (k, p, n) weights, for steps that do not bring their own."""
        raise NotImplementedError

    def with_notable(self, kept: Indices, costs: Array) -> Indices:
        """The places of a block that are to be recorded, with any that its costs single out."""
        return kept

    def judged(self, run: Run) -> Run:
        """The finished run, with what these rules know of how good it is."""
        return run

    def check(self, block: Block, costs: Array) -> tuple[int, Status | None]:
        """The last step of a block to use, and the reason if the run ends there."""
        fired = self.fired(block, costs)
        firsts = {status: int(mask.argmax()) for status, mask in fired.items() if mask.any()}
        if not firsts:
            return len(costs) - 1, None
        status = min(firsts, key=firsts.__getitem__)
        last = firsts[status]
        return last if abs(costs[last]) < _LARGEST_COST else max(last - 1, 0), status


class DescentRules(Rules):
    """Any descent can diverge, or stall by the ε that the user gave."""

    def __init__(self, J: Objective, solver: Solver, start: Array, schedule: Schedule) -> None:
        self.J = J
        self.usual_cost = abs(float(self.costs(start.T[:, :, None])[0]))
        if not self.usual_cost < 1e280:
            raise InputError("The starting weights are so large that their cost overflows.")
        self.small_moves = []
        first = schedule.pass_start
        if epsilon := solver.get("epsilon"):
            period = solver.steps_per_round(len(start))
            self.small_moves.append(_SmallMove(epsilon, np.inf, first, period))
        if epsilon := solver.get("pass_epsilon"):
            self.small_moves.append(_SmallMove(epsilon, 2, first, schedule.steps_per_pass))

    def costs(self, weights: Array) -> Array:
        return self.J.values(weights)

    def fired(self, block: Block, costs: Array) -> dict[Status, Mask]:
        # A cost may be negative, and begin near 0, so the depth that it has reached counts too.
        sizes = np.fmax(np.fmax.accumulate(-costs), self.usual_cost)
        self.usual_cost = float(sizes[-1])
        stalled = np.zeros(len(costs), bool)
        for rule in self.small_moves:
            stalled |= rule.fired(block)
        return {"diverged": ~(costs <= DIVERGED_PAST * sizes), "stalled": stalled}


@dataclass
class _SmallMove:
    """Fires when θ has moved less than ε over a `period` of steps, in the norm of this order."""

    epsilon: float
    order: float
    first: int
    period: int
    _before: Array | None = None  # the weights at the last checkpoint of the earlier blocks

    def fired(self, block: Block) -> Mask:
        fired = np.zeros(len(block.steps), bool)
        places = np.flatnonzero((block.steps - self.first) % self.period == 0)
        if len(places):
            weights = block.weights[:, :, places].reshape(-1, len(places))
            # A block begins where the one before it ended, and that step is no move.
            known = self._before is not None and places[0] > 0
            moves = np.diff(weights, prepend=np.asarray(self._before if known else np.inf))
            fired[places] = np.linalg.norm(moves, self.order, axis=0) < self.epsilon
            self._before = weights[:, -1:]
        return fired


def lengths(weights: Array) -> Array:
    """‖θ‖ of each of (k, p, n) weights."""
    found: Array = np.sqrt(np.einsum("kpn,kpn->n", weights, weights))
    return found
