"""A cost J(u, v) that the user types, and descent on it. There is no data, and no known optimum."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.expressions.derivatives import Program, derivative
from lfd_gui.model.expressions.reading import parse
from lfd_gui.model.expressions.tokens import TermError, quote
from lfd_gui.model.objective import Objective
from lfd_gui.model.solvers import SOLVERS
from lfd_gui.model.solvers.curvature import Curvature
from lfd_gui.model.solvers.procedure import Procedure
from lfd_gui.model.solvers.recording import in_blocks, take_steps
from lfd_gui.model.solvers.run import Block, Run, Status
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Solver
from lfd_gui.model.solvers.stopping import DIVERGED_PAST, DescentRules, lengths
from lfd_gui.model.support.arrays import Array, Indices, Mask, lazy, norm
from lfd_gui.model.support.number_text import number
from lfd_gui.model.support.symbols import capitalised

VARIABLES = ("u", "v")
MAX_FORMULA = 1_000  # characters
SURFACE_SOLVERS = {kind.name(): kind for kind in SOLVERS if not kind.samples_rows}

_DATA_INPUT = re.compile(r"(?<![A-Za-z])x_?[0-9₀-₉]*")
_BOTTOMLESS = -1e100
_AROUND = np.linspace(-1.5, 1.5, 41)  # where curvature is sampled, in sizes of the start
_SPARED = 0.02  # the share of those places that may be steeper, as beside a pole or a corner


class Formula:
    """J(u, v), with programs for its value, its gradient and the three entries of its Hessian."""

    def __init__(self, text: str) -> None:
        if not text.strip():
            raise TermError("Type a function of u and v, such as “u^2 + 10v^2”.")
        if len(text) > MAX_FORMULA:
            message = f"The function is past the limit of {MAX_FORMULA:,} characters."
            raise TermError(message, MAX_FORMULA, len(text))
        if stray := _DATA_INPUT.search(text):
            raise TermError(f"{quote(stray[0])} is not known; use u and v.", *stray.span())
        try:
            J, *others = parse(text, VARIABLES)
        except TermError as error:
            message = str(error).replace("the inputs’ names, x1, x2 …", "u, v")
            raise TermError(message, error.start, error.end) from None
        if others:
            raise TermError("Type one function, with no commas.", J.end, len(text))
        for dot in J.leaves("."):
            raise TermError("“.” is not known; use u and v.", dot.start, dot.end)
        by_u = derivative(J, 1)
        by_v = derivative(J, 2)
        self.value = Program([J], 2)
        self.slopes = Program([by_u, by_v], 2)
        self.bends = Program([derivative(by_u, 1), derivative(by_u, 2), derivative(by_v, 2)], 2)

    @np.errstate(all="ignore")
    def heights(self, u: Array, v: Array) -> Array:
        """J at each place, with NaN or an infinity where it is undefined."""
        return np.where(np.isfinite(u) & np.isfinite(v), self.value(u, v), np.nan)


@lru_cache(maxsize=16)
def formula_of(text: str) -> Formula:
    """Parse a typed surface, or raise a TermError that points at the first fault."""
    return Formula(text)


class SurfaceObjective(Objective):
    """θ is (u, v), as a column. The curvature that sets α is that on the way down from `start`."""

    def __init__(self, formula: Formula, start: Array) -> None:
        self.formula = formula
        self.start = start

    def value(self, theta: Array) -> float:
        return float(self.formula.value(theta[0, 0], theta[1, 0]))

    def values(self, block: Array) -> Array:
        return self.formula.heights(*block[0])

    def gradient(self, theta: Array, rows: Indices | None = None) -> Array:
        return np.array(self.formula.slopes(theta[0, 0], theta[1, 0]))[:, None]

    def hessian(self, theta: Array) -> Array:
        uu, uv, vv = self.formula.bends(theta[0, 0], theta[1, 0])
        return np.array([[[uu, uv], [uv, vv]]])

    @lazy
    @np.errstate(all="ignore")
    def curvature(self) -> Curvature:
        """The steepest and a typical shallow one, around the start where J is no higher than there.

        Where J does not bend at all, both are such that a step is a twentieth of the start's size.
        """
        size = max(1.0, float(np.abs(self.start).max()))
        u, v = np.meshgrid(*(self.start + size * _AROUND))
        uu, uv, vv, _ = np.broadcast_arrays(*self.formula.bends(u, v), u)
        # The eigenvalues of the Hessian are ±mean ± spread.
        mean = np.abs(uu + vv) / 2
        spread = np.hypot((uu - vv) / 2, uv)
        steep = mean + spread
        usable = (self.formula.heights(u, v) <= self.value(self.start)) & np.isfinite(steep)
        ranked = np.sort(steep[usable])
        steepest = ranked[-1 - int(_SPARED * len(ranked))] if len(ranked) else 0.0
        middle = len(_AROUND) // 2
        if usable[middle, middle]:
            steepest = max(steepest, steep[middle, middle])
        if steepest > 1e-200:
            shallowest = np.abs(mean - spread)[usable].mean()
            return Curvature(float(steepest), float(shallowest or steepest))
        slope = 20 * float(np.abs(self.gradient(self.start)).max()) / size
        return Curvature(slope, slope) if 1e-200 < slope < np.inf else Curvature(1.0, 1.0)


class _OnSurface(DescentRules):
    """A typed J has no known optimum. It may be negative, undefined or flat."""

    def __init__(self, J: SurfaceObjective, solver: Solver, schedule: Schedule) -> None:
        super().__init__(J, solver, J.start, schedule)
        self.usual_cost = max(self.usual_cost, 1.0)
        self._far = DIVERGED_PAST * max(norm(J.start), 1.0)
        self._first_slope = norm(J.gradient(J.start))
        self._undefined = False

    def fired(self, block: Block, costs: Array) -> dict[Status, Mask]:
        fired = super().fired(block, costs)
        diverged = fired["diverged"]
        diverged |= costs < _BOTTOMLESS
        # Far away, a slope that has not eased shows that θ is not just on a long way down.
        for place in np.flatnonzero(lengths(block.weights) > self._far)[:1].tolist():
            diverged[place] |= self._slope(block, place) >= self._first_slope
        self._undefined = not np.isfinite(costs[diverged.argmax()])
        for place in np.flatnonzero(~np.diff(block.weights).any(axis=(0, 1))).tolist():
            if not self._slope(block, place):
                fired["stalled"][place] = True
                break
        return fired

    def judged(self, run: Run) -> Run:
        return replace(run, meets_undefined=run.status == "diverged" and self._undefined)

    def _slope(self, block: Block, place: int) -> float:
        return norm(self.J.gradient(block.weights[:, :, place].T))


def objective_for(formula: str, solver: Procedure) -> SurfaceObjective:
    """The surface as this solver meets it. One that cannot descend it raises an InputError."""
    if solver.name() not in SURFACE_SOLVERS:
        raise InputError(f"{capitalised(solver.noun)} needs data, and a surface has none.")
    start = (0.0, 0.0) if solver.get("start") == "zero" else solver.get("start")
    if not isinstance(start, tuple) or len(start) != 2:
        raise InputError("The start on a surface is two numbers, u and v.")
    return SurfaceObjective(formula_of(formula), np.array(start, float)[:, None])


@np.errstate(all="ignore")
def descend(J: SurfaceObjective, solver: Procedure, budget: int | None = None) -> Run:
    assert isinstance(solver, Solver)
    if not np.isfinite(J.value(J.start)):
        raise InputError(f"J is undefined or infinite at the start, {_place(J.start)}. Move it.")
    rate = solver.rate(J.curvature)
    schedule = Schedule(rate, 0, solver.step_limit(1), budget, None, solver.steps_per_round(2))
    steps = in_blocks(solver.iterate(J, J.start, schedule), schedule, work=2)
    return take_steps(steps, schedule, _OnSurface(J, solver, schedule))


@np.errstate(all="ignore")
def ending(J: SurfaceObjective, run: Run) -> str:
    """A sentence on where a run ended, and why."""
    theta = run.path[-1]
    cost = run.costs[-1]
    when = f"step {run.steps[-1]:,}"
    where = f"{_place(theta)}, where J = {number(cost)}"
    gradient = J.gradient(theta)
    if not np.isfinite(gradient).all():
        return f"Ended at {when}: J has no slope to follow at {_place(theta)}."
    if run.meets_undefined:
        beyond = "the next step lands where J is undefined or infinite"
        return f"Ended at {when}, at {_place(theta)}: {beyond}."
    if run.status == "diverged":
        if cost < run.costs[0]:
            return f"Diverged at {when}: J fell to {number(cost)}, and seems to have no bottom."
        return f"Diverged at {when}: the steps overshoot, and J has grown to {number(cost)}."
    if run.status == "step-limit":
        return f"After {run.steps[-1]:,} steps the run is at {where}."
    if gradient.any():
        return f"Stopped at {when}, as the steps had become too small, at {where}."
    return f"Stopped at {when}, as J is flat at {where}{_kind_of_flat(J.hessian(theta)[0])}."


def _kind_of_flat(hessian: Array) -> str:
    if not np.isfinite(hessian).all():
        return ""
    least, greatest = np.linalg.eigvalsh(hessian)
    if least > 0:
        return ": a minimum"
    if greatest < 0:
        return ": a maximum"
    return ": a saddle" if least < 0 < greatest else ""


def _place(theta: Array) -> str:
    return f"({', '.join(map(number, theta[:, 0]))})"
