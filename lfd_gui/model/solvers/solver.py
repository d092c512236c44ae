"""What a solver is: a generator of steps down J. See `batch.py`."""

from collections.abc import Iterator
from typing import Annotated

from lfd_gui.model.objective import Objective
from lfd_gui.model.parameters import Param
from lfd_gui.model.solvers.curvature import Curvature
from lfd_gui.model.solvers.procedure import Stepping
from lfd_gui.model.solvers.run import Run, Step
from lfd_gui.model.solvers.schedule import DEFAULT_STEPS, Batches, Rate, Schedule
from lfd_gui.model.solvers.taken_apart import Landing, Part, SummedStep, TakenApart
from lfd_gui.model.support.arrays import Array

NO_LASSO = "cannot turn the lasso’s corners. Use coordinate descent, or batch."
_LEAST_PASSES = 5

_ALPHA = Param(
    "α",
    "The learning rate α. Past its limit, descent can diverge. Left out, it is a safe one.",
    slider=(1e-4, 1),
)
EPSILON = Param(
    "ε",
    "The textbook rule: stop when no weight moves by as much as ε in a step",
    blank="off",
    folded=True,
)
_PASS_EPSILON = Param(
    "Pass ε",
    "The rule of Learning From Data: stop when a whole pass moves θ a distance less than this",
    subject="The pass ε",
    metavar="EPSILON",
    blank="off",
    folded=True,
)
_DECAY = Param("Decay α", "Let α shrink as the run goes on", folded=True)


class Solver(Stepping, frozen=True, kw_only=True):
    """A rule for one step. Under a lasso its steps end in `J.shrink`, or it has a `refusal`."""

    descends = True

    def iterate(self, J: Objective, theta: Array, schedule: Schedule) -> Iterator[Step]:
        """θ⁰, θ¹, θ², … without end: stopping is not the solver's business."""
        raise NotImplementedError

    def taken_apart(self, J: Objective, run: Run, record: int) -> TakenApart:
        """By the parts that it declares, or else as the one move that its path shows."""
        theta = run.path[record]
        alpha = float(run.rates[record])
        parts = [(part, run.parts[name][record]) for name, part in self.parts.items()]
        if theta.shape[1] == 1 and (H := self.bowl(J, theta)) is not None:
            parts.insert(0, (Part("H", "H"), H[0]))
        if not any(part.moves for part, _ in parts) and (after := run.after(record)) is not None:
            parts.append((Part("Δθ", r"\Delta\theta", moves=True), after - theta))
        moved = sum((by for part, by in parts if part.moves), theta)
        return SummedStep(parts, Landing(moved, self.threshold(J, alpha)), self.constants(alpha))

    def constants(self, alpha: float) -> dict[str, float]:
        """Those in its rule, at a step of this rate."""
        values = {"alpha": ("α", alpha), "beta": ("β", self.get("beta"))}
        return dict(pair for name, pair in values.items() if self.has(name))

    def rate(self, curvature: Curvature) -> Rate:
        return Rate(1.0)

    def batches(self, m: int, seed: int, skip: int) -> Batches | None:
        """The rows of each step, less the first `skip`; None if every step uses them all."""
        return None

    def step_limit(self, m: int) -> int:
        if self.steps is not None:
            return self.steps
        return max(DEFAULT_STEPS, _LEAST_PASSES * self.steps_per_pass(m))


class Descent(Solver, frozen=True, kw_only=True):
    """A solver that steps down J at a learning rate α.

    With no `alpha` the rate is automatic. `epsilon` turns on the textbook stopping rule.
    """

    alpha: Annotated[float | None, _ALPHA] = None
    epsilon: Annotated[float | None, EPSILON] = None
    pass_epsilon: Annotated[float | None, _PASS_EPSILON] = None
    decay: Annotated[bool, _DECAY] = False

    def stable_alpha(self, curvature: Curvature) -> float:
        """The α below which it is sure to be stable."""
        return 2 / curvature.steepest

    def automatic_alpha(self, curvature: Curvature, stable: float) -> float:
        return stable / 2

    def rate(self, curvature: Curvature) -> Rate:
        """At a constant rate θ would hop about a corner, so there the automatic one decays."""
        rate = self._constant_rate(curvature)
        decays = self.decay or (self.alpha is None and curvature.has_corners)
        return rate.decaying(curvature.shallowest, curvature.rows) if decays else rate

    def _constant_rate(self, curvature: Curvature) -> Rate:
        stable = self.stable_alpha(curvature)
        automatic = self.automatic_alpha(curvature, stable)
        return Rate(automatic if self.alpha is None else float(self.alpha), stable, automatic)
