"""What the views show of one step of the present run, on data or on a typed surface."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.explain.step_parts import Move, local_quadratic, moves
from lfd_gui.model.objective import Objective
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.solvers.taken_apart import TakenApart
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.result import Result

_ROUNDING = 4e-15  # of the steepest slope: less than this is an exact 0, badly summed


class StepAt(NamedTuple):
    result: Result
    run: Run
    record: int

    def taken_apart(self) -> TakenApart:
        return self.result.document.settings.solver.taken_apart(self._J, self.run, self.record)

    def moves(self) -> list[Move]:
        return moves(self.result.document.settings.solver, self._J, self.run, self.record)

    def quadratic(self, output: int, terms: list[int]) -> Array | None:
        solver = self.result.document.settings.solver
        return local_quadratic(solver, self._J, self.run.path[self.record], output, terms)

    @np.errstate(all="ignore")
    def cost_and_slopes(self) -> tuple[float, Array]:
        """J, and ∇J as one row."""
        theta = self.run.path[self.record]
        slopes = self._J.gradient(theta).ravel()
        return self._J.value(theta), np.where(
            abs(slopes) < _ROUNDING * abs(slopes).max(), 0.0, slopes
        )

    @property
    def _J(self) -> Objective:
        fit = self.result.linear
        J = fit.problem.objective if fit else self.result.surface
        assert J
        return J
