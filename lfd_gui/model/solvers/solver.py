"""What a solver is. One that takes steps is a generator of them: see `batch.py`."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple

from lfd_gui.model.errors import MAX_STEPS
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.parameters import Member, Param
from lfd_gui.model.solvers.schedule import DEFAULT_STEPS, Rate, Schedule
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.support.symbols import capitalised

if TYPE_CHECKING:
    from lfd_gui.model.objective import Objective
    from lfd_gui.model.settings import Settings

_LEAST_PASSES = 5

_STEPS = Param(
    "Steps",
    "The most steps a run may take",
    subject="The number of steps",
    metavar="N",
    low=0,
    high=MAX_STEPS,
    folded=True,
)
_START = Param(
    "Start",
    "The weights θ⁰ that the run begins with",
    subject="The start",
    choices={"zero": "Zero", "regression": "Regression"},
)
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


class Step:
    """The weights θᵏ, and what the solver is about to do to them.

    `rows` are those that it will use. `cost` replaces J, for a solver that minimises something
    else. The `parts` are (p, k), and named as in the solver's own `parts`.
    """

    __slots__ = ("cost", "parts", "rows", "theta")

    def __init__(
        self, theta: Array, rows: Indices | None = None, cost: float | None = None, **parts: Array
    ) -> None:
        self.theta = theta
        self.rows = rows
        self.cost = cost
        self.parts = parts


class Part(NamedTuple):
    """A quantity in a step, for the Working tab. Those that `move` add up to θᵏ⁺¹ − θᵏ.

    Under a lasso they add up to the move that soft-thresholding then follows, except in a solver
    that takes `one_weight_a_step`.
    """

    text: str
    latex: str
    moves: bool = False


class Solver(Member, frozen=True):
    """A way to find the weights. By default it goes straight to the optimum."""

    has_weights: ClassVar[bool] = True  # whether there is one θ for all x
    takes_steps: ClassVar[bool] = False
    descends: ClassVar[bool] = False  # whether its steps head for the optimum of J
    counts_mistakes: ClassVar[bool] = False  # whether its cost is the share misclassified
    keeps_best: ClassVar[bool] = False  # whether it reports its best step, not its last
    samples_rows: ClassVar[bool] = False  # whether a step uses only a few rows
    follows_gradient: ClassVar[bool] = False  # whether a step is just −α times a gradient
    uses_curvature: ClassVar[bool] = False  # whether it heads for the bottom of a local quadratic
    one_weight_a_step: ClassVar[bool] = False
    soft_thresholds: ClassVar[bool] = False  # whether its steps end in `J.shrink`, for a lasso
    is_model: ClassVar[bool] = False  # whether students know it as a model of its own
    generative: ClassVar[bool] = False  # whether θ follows from a model of each class, not from J
    own_loss: ClassVar[Loss | None] = None  # the one that it is always judged by
    rule: ClassVar[str] = ""  # one step, in LaTeX
    gloss: ClassVar[str] = ""  # what a reader of the rule and the parts still needs to be told
    parts: ClassVar[Mapping[str, Part]] = {}
    limit_name: ClassVar[str] = "2/L"  # the formula of its largest stable α

    def solve(self, A: Array, y: Array) -> tuple[Array, bool]:
        """The weights of a `generative` one for orthonormal columns A, and whether they exist."""
        raise NotImplementedError

    def why_no_solution(self, loss: Loss, y: Array) -> str:
        """The cause and the way out, for when `solve` gives only a stand-in."""
        return loss.why_no_optimum(y)

    def refusal(self, settings: "Settings") -> str:
        """Why it cannot serve this loss or penalty, and what can; nothing if it can."""
        if self.is_model and not settings.loss.gaussian:
            noun = capitalised(self.noun)
            return f"{noun} cannot minimise {settings.loss.noun}. Use the direct solver, or batch."
        if settings.lasso and self.descends and not self.soft_thresholds:
            noun = capitalised(self.noun)
            return f"{noun} cannot turn the lasso’s corners. Use coordinate descent, or batch."
        return ""

    def ignores(self, settings: "Settings") -> dict[str, str]:
        """The settings that have no effect on it, each with the end of a sentence on why."""
        return {}

    @property
    def uses_alpha(self) -> bool:
        return self.has("alpha")

    def batch_size(self, m: int) -> int:
        """The rows that one step uses."""
        return m

    def steps_per_pass(self, m: int) -> int:
        return -(-m // self.batch_size(m))

    def step_limit(self, m: int) -> int:
        return 0

    @property
    def optimum_name(self) -> str:
        """What the optimum of J is called beside its weights."""
        return "regression" if self.counts_mistakes else "optimum"


class Iterative(Solver, frozen=True, kw_only=True):
    """A solver that takes steps.

    `start` is "zero", "regression", or the scaled weights term by term.
    """

    takes_steps = True
    descends = True

    steps: Annotated[int | None, _STEPS] = None
    start: Annotated[Literal["zero", "regression"] | tuple[float, ...], _START] = "zero"

    def iterate(self, J: "Objective", theta: Array, schedule: Schedule) -> Iterator[Step]:
        """θ⁰, θ¹, θ², … without end: stopping is not the solver's business."""
        raise NotImplementedError

    def rate(self, J: "Objective") -> Rate:
        return Rate(1.0)

    def steps_per_round(self, terms: int) -> int:
        """The steps that it takes to move every weight."""
        return 1

    def step_limit(self, m: int) -> int:
        if self.steps is not None:
            return self.steps
        return max(DEFAULT_STEPS, _LEAST_PASSES * self.steps_per_pass(m))


class Descent(Iterative, frozen=True, kw_only=True):
    """A solver that steps down J at a learning rate α.

    With no `alpha` the rate is automatic. `epsilon` turns on the textbook stopping rule.
    """

    alpha: Annotated[float | None, _ALPHA] = None
    epsilon: Annotated[float | None, EPSILON] = None
    pass_epsilon: Annotated[float | None, _PASS_EPSILON] = None
    decay: Annotated[bool, _DECAY] = False

    def stable_alpha(self, J: "Objective") -> float:
        """The α below which it is sure to be stable."""
        return J.stable_alpha

    def automatic_alpha(self, J: "Objective", stable: float) -> float:
        return stable / 2

    def shallowest_curvature(self, J: "Objective") -> float:
        """μ, of what one step descends."""
        return 2 / J.stable_alpha / J.condition

    def decays(self, J: "Objective") -> bool:
        """Whether the rate falls as the run goes on.

        At a constant rate θ would hop about a corner, so there the automatic one decays.
        """
        return self.decay or (self.alpha is None and not J.smooth)

    def rate(self, J: "Objective") -> Rate:
        stable = self.stable_alpha(J)
        automatic = self.automatic_alpha(J, stable)
        rate = Rate(automatic if self.alpha is None else float(self.alpha), stable, automatic)
        return rate.decaying(self.shallowest_curvature(J), J.rows) if self.decays(J) else rate
