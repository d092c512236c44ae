"""What `solver=` takes: a solver that descends J, or a method that fits in a way of its own."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

import numpy as np

from lfd_gui.model.errors import MAX_STEPS
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.objective import Objective
from lfd_gui.model.parameters import Member, Param
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.solvers.taken_apart import Part, TakenApart
from lfd_gui.model.support.arrays import Array, Mask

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


class Procedure(Member, frozen=True):
    takes_steps: ClassVar[bool] = False
    descends: ClassVar[bool] = False  # whether its steps head for the optimum of J
    samples_rows: ClassVar[bool] = False  # whether a step uses only a few rows
    own_loss: ClassVar[Loss | None] = None  # the one that it is always judged by
    rule: ClassVar[str] = ""  # one step, in LaTeX
    gloss: ClassVar[str] = ""  # what a reader of the rule and the parts still needs to be told
    parts: ClassVar[Mapping[str, Part]] = {}
    move_name: ClassVar[str] = "Δθ"  # of a step that has no parts
    # What to say after a count of trials that found no answer.
    unfinished: ClassVar[str] = (
        "samples have no optimum; each counts with weights that separate it."
    )
    limit_name: ClassVar[str] = "2/L"  # the formula of its largest stable α
    why_no_descent: ClassVar[str] = ""  # for the pages about steps, curvature and the cost's shape

    @property
    def canvas_hint(self) -> str:
        """What to watch on the canvas, if it is not a run."""
        return ""

    @property
    def has_weights(self) -> bool:
        """Whether there is one θ for all x."""
        return True

    def same_cost(self) -> dict[str, object]:
        """The settings under which a descent would head for its answer, where they differ."""
        return {}

    def can_fit(self, y: Array) -> Mask:
        """Which of some samples' outputs (t, m) it can make a model of."""
        return np.ones(len(y), bool)

    def refusal(self, loss: Loss, lasso: float) -> str:
        """Why it cannot serve this loss or penalty, and what can; nothing if it can."""
        return ""

    def ignores(self) -> dict[str, str]:
        """The settings that have no effect on it, each with the end of a sentence on why."""
        return {}

    def taken_apart(self, J: Objective, run: Run, record: int) -> TakenApart:
        """The step that follows a record of its run."""
        return None

    def bowl(self, J: Objective, theta: Array) -> Array | None:
        """The Hessians (k, p, p) of a quadratic whose bottom its step from θ heads for."""
        return None

    def threshold(self, J: Objective, alpha: float) -> Array:
        """How far a lasso moves each weight towards 0, after the moves of a step."""
        return J.threshold(alpha, self.samples_rows)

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
    unfinished = "runs did not converge; each counts with the weights it ended on."

    steps: Annotated[int | None, _STEPS] = None
    start: Annotated[Literal["zero", "regression"] | tuple[float, ...], _START] = "zero"
