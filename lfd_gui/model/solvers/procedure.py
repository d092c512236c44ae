"""What `solver=` takes: a solver that descends J, or a method that fits in a way of its own."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple

from lfd_gui.model.errors import MAX_STEPS
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.parameters import Member, Param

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


class Part(NamedTuple):
    """A quantity in a step, for the Working tab. Those that `move` add up to θᵏ⁺¹ − θᵏ.

    Under a lasso they add up to the move that soft-thresholding then follows, except in a solver
    that takes `one_weight_a_step`.
    """

    text: str
    latex: str
    moves: bool = False


class Procedure(Member, frozen=True):
    has_weights: ClassVar[bool] = True  # whether there is one θ for all x
    takes_steps: ClassVar[bool] = False
    descends: ClassVar[bool] = False  # whether its steps head for the optimum of J
    counts_mistakes: ClassVar[bool] = False  # whether its cost is the share misclassified
    keeps_best: ClassVar[bool] = False  # whether it reports its best step, not its last
    samples_rows: ClassVar[bool] = False  # whether a step uses only a few rows
    follows_gradient: ClassVar[bool] = False  # whether a step is just −α times a gradient
    uses_curvature: ClassVar[bool] = False  # whether it heads for the bottom of a local quadratic
    one_weight_a_step: ClassVar[bool] = False
    is_model: ClassVar[bool] = False  # whether students know it as a model of its own
    generative: ClassVar[bool] = False  # whether θ follows from a model of each class, not from J
    own_loss: ClassVar[Loss | None] = None  # the one that it is always judged by
    rule: ClassVar[str] = ""  # one step, in LaTeX
    gloss: ClassVar[str] = ""  # what a reader of the rule and the parts still needs to be told
    parts: ClassVar[Mapping[str, Part]] = {}
    limit_name: ClassVar[str] = "2/L"  # the formula of its largest stable α

    def refusal(self, loss: Loss, lasso: float) -> str:
        """Why it cannot serve this loss or penalty, and what can; nothing if it can."""
        return ""

    def ignores(self) -> dict[str, str]:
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

    def steps_per_round(self, terms: int) -> int:
        """The steps that it takes to move every weight."""
        return 1

    def step_limit(self, m: int) -> int:
        return 0


class Direct(Procedure, frozen=True):
    """The optimum itself: θ = X†y for least squares, and Newton's method for another loss."""

    title = "Direct"
    noun = "the direct solver"


class Stepping(Procedure, frozen=True, kw_only=True):
    """`start` is "zero", "regression", or the scaled weights term by term."""

    takes_steps = True

    steps: Annotated[int | None, _STEPS] = None
    start: Annotated[Literal["zero", "regression"] | tuple[float, ...], _START] = "zero"
