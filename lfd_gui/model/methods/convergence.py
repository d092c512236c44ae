"""When a descent on data has arrived.

A small step proves nothing on badly scaled data, so it is judged against the direct solution.
"""

from dataclasses import replace

import numpy as np

from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.solvers.run import Block, Run, Status
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Solver
from lfd_gui.model.solvers.stopping import DescentRules, lengths
from lfd_gui.model.support.arrays import Array, Mask, norm

CONVERGED_WITHIN = 1e-6  # of the size of the optimum
PREDICTIONS_WITHIN = 1e-3  # of the deviation of y


class NearOptimum(DescentRules):
    """The target is the optimum, with all that differ from it only along a flat direction."""

    def __init__(self, fit: LinearFit, solver: Solver, start: Array, schedule: Schedule) -> None:
        problem = self._problem = fit.problem
        super().__init__(problem.objective, solver, start, schedule)
        self._flat = fit.curvature.directions[:, problem.rank :]
        # Gradient descent never moves along a flat direction, so it heads for the nearest.
        optimum = fit.solution.scaled
        self._target = optimum + self._flat @ (self._flat.T @ (start - optimum))
        # An optimum at zero has no size of its own to measure against.
        natural = norm(problem.design.z) / (norm(problem.reduced_X) or 1.0)
        self._floor = 1e-8 * (natural or norm(start)) or 1.0
        self._size = max(norm(self._target), self._floor)
        self._near_cost = problem.objective.cost_within(optimum, CONVERGED_WITHIN * self._size)

    def fired(self, block: Block, costs: Array) -> dict[Status, Mask]:
        return {"converged": self._reached(block.weights, costs), **super().fired(block, costs)}

    def judged(self, run: Run) -> Run:
        return replace(run, distance=norm(self._gaps(run.path[-1].T[:, :, None])) / self._size)

    def _reached(self, weights: Array, costs: Array) -> Mask:
        """Which of (k, p, n) weights are near it: scaled, in original units, and as predictions."""
        near = np.zeros(len(costs), bool)
        found = np.flatnonzero(~(costs > self._near_cost))  # which saves measuring most
        if not len(found):
            return near
        gaps = self._gaps(weights.take(found, axis=2))
        close = lengths(gaps / self._size) <= CONVERGED_WITHIN
        if close.any():
            gaps = gaps.compress(close, axis=2)
            near[found[close]] = self._near_in_original_units(gaps) & self._predicts_alike(gaps)
        return near

    def _gaps(self, weights: Array) -> Array:
        penalty = self._problem.penalty
        free = (penalty.ridge == 0) & (penalty.lasso == 0)
        gaps = self._problem.loss.without_drift(weights - self._target.T[:, :, None], free)
        return gaps - self._flat @ (self._flat.T @ gaps) if self._flat.size else gaps

    def _near_in_original_units(self, gaps: Array) -> Mask:
        original = self._problem.scaling.to_original
        size = max(norm(original(self._target)), self._floor)
        return lengths(original(gaps.T / size).T) <= CONVERGED_WITHIN

    def _predicts_alike(self, gaps: Array) -> Mask:
        """A huge intercept can hide a wrong slope from the other two tests."""
        variation = self._problem.design.variation()
        varies = variation > 0
        misses = self._problem.reduced_X @ (gaps[varies] / variation[varies, None, None])
        mean_squares = np.einsum("krn,krn->kn", misses, misses)
        return np.asarray((mean_squares <= PREDICTIONS_WITHIN**2).all(axis=0))
