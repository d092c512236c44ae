"""When a run is over, and why."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.objective import DataObjective, Objective
from lfd_gui.model.solvers.perceptron import signed_rows
from lfd_gui.model.solvers.run import Block, Status
from lfd_gui.model.solvers.separability import separable
from lfd_gui.model.solvers.solver import Iterative
from lfd_gui.model.support.arrays import Array, Mask, norm

CONVERGED_WITHIN = 1e-6  # of the size of the optimum
PREDICTIONS_WITHIN = 1e-3  # of the deviation of y
DIVERGED_PAST = 1e6  # times the size of the costs so far, or of the start
_BOTTOMLESS = -1e100
_LARGEST_COST = 1e300


class Rules:
    """The stopping rules of one run."""

    needs_every_step = False

    def fired(self, block: Block, costs: Array) -> dict[Status, Mask]:
        """For each way of ending, the steps of a block at which it applies."""
        raise NotImplementedError

    def summary(self, theta: Array, status: Status) -> dict[str, Any]:
        """Fields of the `Run` that say how good its last weights are."""
        raise NotImplementedError

    def check(self, block: Block, costs: Array) -> tuple[int, Status | None]:
        """The last step of a block to use, and the reason if the run ends there."""
        fired = self.fired(block, costs)
        firsts = {status: int(mask.argmax()) for status, mask in fired.items() if mask.any()}
        if not firsts:
            return len(costs) - 1, None
        status = min(firsts, key=firsts.__getitem__)
        last = firsts[status]
        return last if abs(costs[last]) < _LARGEST_COST else max(last - 1, 0), status


def rules_for(
    J: Objective, solver: Iterative, start: Array, pass_start: int, per_pass: int
) -> Rules:
    if solver.counts_mistakes and isinstance(J, DataObjective):
        return _NoMistakeLeft(J)
    small_moves = []
    if epsilon := solver.get("epsilon"):
        small_moves.append(
            _SmallMove(epsilon, np.inf, pass_start, solver.steps_per_round(len(start)))
        )
    if epsilon := solver.get("pass_epsilon"):
        small_moves.append(_SmallMove(epsilon, 2, pass_start, per_pass))
    if isinstance(J, DataObjective):
        return _NearOptimum(J, start, small_moves)
    return _OnSurface(J, start, small_moves)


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


class _NoMistakeLeft(Rules):
    def __init__(self, J: DataObjective) -> None:
        self._J = J

    def fired(self, block: Block, costs: Array) -> dict[Status, Mask]:
        return {"converged": costs == 0}

    def summary(self, theta: Array, status: Status) -> dict[str, Any]:
        return {"separable": status == "converged" or separable(signed_rows(self._J))}


class _NearOptimum(Rules):
    """A small step proves nothing on badly scaled data, so judge against the direct solution."""

    def __init__(self, J: Objective, start: Array, small_moves: list[_SmallMove]) -> None:
        self._small_moves = small_moves
        self.needs_every_step = bool(small_moves)
        self._start_cost = abs(float(J.values(start.T[:, :, None])[0]))
        if not self._start_cost < 1e280:
            raise InputError("The starting weights are so large that their cost overflows.")
        self._usual_cost = self._start_cost
        self._target = _Target(J, start) if isinstance(J, DataObjective) and J.has_optimum else None

    def fired(self, block: Block, costs: Array) -> dict[Status, Mask]:
        fired: dict[Status, Mask] = {}
        if self._target:
            fired["converged"] = self._target.reached(block.weights, costs)
        # A cost may be negative, and begin near 0, so the depth that it has reached counts too.
        sizes = np.fmax(np.fmax.accumulate(-costs), self._usual_cost)
        self._usual_cost = float(sizes[-1])
        fired["diverged"] = ~(costs <= DIVERGED_PAST * sizes)
        if self._small_moves:
            fired["stalled"] = np.any([rule.fired(block) for rule in self._small_moves], axis=0)
        return fired

    def summary(self, theta: Array, status: Status) -> dict[str, Any]:
        return {"distance": self._target.distance(theta)} if self._target else {}


class _OnSurface(_NearOptimum):
    """A typed J has no known optimum. It may be negative, undefined or flat."""

    def __init__(self, J: Objective, start: Array, small_moves: list[_SmallMove]) -> None:
        super().__init__(J, start, small_moves)
        self._J = J
        self._usual_cost = max(self._start_cost, 1.0)
        self._far = DIVERGED_PAST * max(norm(start), 1.0)
        self._first_slope = norm(J.gradient(start))
        self._undefined = False

    def summary(self, theta: Array, status: Status) -> dict[str, Any]:
        return {"meets_undefined": status == "diverged" and self._undefined}

    def fired(self, block: Block, costs: Array) -> dict[Status, Mask]:
        fired = super().fired(block, costs)
        diverged = fired["diverged"] = fired["diverged"] | (costs < _BOTTOMLESS)
        # Far away, a slope that has not eased shows that θ is not just on a long way down.
        for place in np.flatnonzero(_lengths(block.weights) > self._far)[:1].tolist():
            diverged[place] |= (
                norm(self._J.gradient(block.weights[:, :, place].T)) >= self._first_slope
            )
        self._undefined = not np.isfinite(costs[diverged.argmax()])
        stalled = fired.setdefault("stalled", np.zeros(len(costs), bool))
        unmoved = np.flatnonzero(~np.diff(block.weights).any(axis=(0, 1)))
        for place in unmoved.tolist():
            if not self._J.gradient(block.weights[:, :, place].T).any():
                stalled[place] = True
                break
        return fired


class _Target:
    """The optimum, with all that differ from it only along a flat direction."""

    def __init__(self, J: DataObjective, start: Array) -> None:
        self._J = J
        self._flat = J.curvatures[1][:, J.rank :]
        # Gradient descent never moves along a flat direction, so it heads for the nearest.
        optimum = J.solution.scaled
        self._weights = optimum + self._flat @ (self._flat.T @ (start - optimum))
        # An optimum at zero has no size of its own to measure against.
        natural = norm(J.design.triangle.z) / (norm(J.reduced_X) or 1.0)
        self._floor = 1e-8 * (natural or norm(start)) or 1.0
        self._size = max(norm(self._weights), self._floor)
        self._near_cost = J.cost_within(CONVERGED_WITHIN * self._size)

    def distance(self, theta: Array) -> float:
        return norm(self._gaps(theta.T[:, :, None])) / self._size

    def reached(self, weights: Array, costs: Array) -> Mask:
        """Which of (k, p, n) weights are near it: scaled, in original units, and as predictions."""
        near = np.zeros(len(costs), bool)
        found = np.flatnonzero(~(costs > self._near_cost))  # which saves measuring most
        if not len(found):
            return near
        gaps = self._gaps(weights.take(found, axis=2))
        close = _lengths(gaps / self._size) <= CONVERGED_WITHIN
        if close.any():
            gaps = gaps.compress(close, axis=2)
            near[found[close]] = self._near_in_original_units(gaps) & self._predicts_alike(gaps)
        return near

    def _gaps(self, weights: Array) -> Array:
        gaps: Array = weights - self._weights.T[:, :, None]
        return gaps - self._flat @ (self._flat.T @ gaps) if self._flat.size else gaps

    def _near_in_original_units(self, gaps: Array) -> Mask:
        original = self._J.scaling.to_original
        size = max(norm(original(self._weights)), self._floor)
        return _lengths(original(gaps.T / size).T) <= CONVERGED_WITHIN

    def _predicts_alike(self, gaps: Array) -> Mask:
        """A huge intercept can hide a wrong slope from the other two tests."""
        deviations = self._J.design.triangle.output_deviations
        varies = deviations > 0
        misses = self._J.reduced_X @ (gaps[varies] / deviations[varies, None, None])
        mean_squares = np.einsum("krn,krn->kn", misses, misses) / self._J.rows
        return np.asarray((mean_squares <= PREDICTIONS_WITHIN**2).all(axis=0))


def _lengths(gaps: Array) -> Array:
    lengths: Array = np.sqrt(np.einsum("kpn,kpn->n", gaps, gaps))
    return lengths
