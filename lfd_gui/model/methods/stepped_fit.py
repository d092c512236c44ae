"""A fit whose weights are the end of a run."""

from collections.abc import Iterator
from typing import NamedTuple, cast

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.features.scaling import Scaling
from lfd_gui.model.methods.convergence import NearOptimum
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.solvers.recording import in_blocks, take_steps
from lfd_gui.model.solvers.run import Block, Run
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Solver
from lfd_gui.model.solvers.stopping import DescentRules
from lfd_gui.model.support.arrays import Array, lazy

_DEAR_ROWS = 200  # past which finding J at every step would outweigh steps on a few rows


class Resume(NamedTuple):
    """Where a stochastic run stood when its data changed."""

    run: Run
    record: int
    scaling: Scaling


class SteppedFit(LinearFit):
    why_no_steps = ""

    @property
    def curve_name(self) -> str:
        return self.solution_name

    @lazy
    def hypothesis(self) -> Hypothesis:
        assert self.run
        return self.with_weights(self.run.path[self.run.reported()])

    @property
    def start(self) -> Array:
        """θ⁰, scaled."""
        start = self.settings.solver.get("start")
        if start == "regression":
            return self.solution.scaled
        if start == "zero":
            return np.zeros(self.shape)
        if len(start) != (count := self.shape[0] * self.shape[1]):
            raise InputError(f"The start has {len(start)} weights, not {count}.")
        return np.array(start, dtype=float).reshape(self.shape)


class DescentFit(SteppedFit):
    """A solver's run down J, from its start or from where an earlier one stood."""

    solution_remark = "This θ is the optimum that descent is judged against."
    resume: Resume | None = None

    @property
    def solver(self) -> Solver:
        return cast(Solver, self.settings.solver)

    def run_within(self, budget: int | None) -> Run:
        if self.resume is None:
            return self._run_from(self.start, budget)
        earlier, place, scaling = self.resume
        last = min(place, len(earlier) - 1)
        path = self.scaling.to_scaled(scaling.to_original(earlier.path[: last + 1]))
        step = int(earlier.steps[last])
        within_pass = (step - earlier.pass_start) % earlier.steps_per_pass
        rest = self._run_from(path[-1], budget, step, within_pass)
        return rest.following(earlier, last, path[:-1])

    @np.errstate(all="ignore")
    def _run_from(
        self, theta: Array, budget: int | None, first: int = 0, within_pass: int = 0
    ) -> Run:
        solver = self.solver
        J = self.problem.objective
        schedule = Schedule(
            solver.rate(self.curvature),
            first,
            max(first, solver.step_limit(J.rows)),
            budget,
            solver.batches(J.rows, self.settings.seed, within_pass),
            solver.steps_per_pass(J.rows) * solver.steps_per_round(len(theta)),
            first - within_pass,
        )
        rules = (
            NearOptimum(self, solver, theta, schedule)
            if self.has_optimum
            else DescentRules(J, solver, theta, schedule)
        )
        dear_rows = len(J.X) if schedule.sampled and len(J.X) > _DEAR_ROWS else 0
        return take_steps(self.steps(theta, schedule, rules), schedule, rules, dear_rows)

    def steps(self, theta: Array, schedule: Schedule, rules: DescentRules) -> Iterator[Block]:
        J = self.problem.objective
        work = min(self.solver.batch_size(J.rows), len(J.X)) * theta.size
        return in_blocks(self.solver.iterate(J, theta, schedule), schedule, work)
