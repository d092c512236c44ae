"""Everything that decides a fit besides the data."""

from typing import Any, Literal, TypeVar, get_args

from msgspec import Struct, structs

from lfd_gui.model.bases.choices import Basis, Choice, Linear
from lfd_gui.model.errors import MAX_ROWS, MAX_STEPS, InputError
from lfd_gui.model.support.checks import (
    as_columns,
    check_choice,
    check_count,
    check_flag,
    check_size,
    check_values,
    make_plain,
)

Scale = Literal["none", "standard", "minmax"]
Cost = Literal["half-sum", "half-mean", "mean"]


class Direct(Choice, frozen=True):
    """θ = X†y, or its ridge form."""


class Iterative(Choice, frozen=True, kw_only=True):
    """`start` is "zero", "regression", or the scaled weights term by term."""

    steps: int | None = None
    start: Literal["zero", "regression"] | tuple[float, ...] = "zero"

    def __post_init__(self) -> None:
        make_plain(self)
        if self.steps is not None:
            check_count("The number of steps", self.steps, 0, MAX_STEPS)
        if isinstance(self.start, str):
            check_choice("A start that is not weights", self.start, ("zero", "regression"))
        else:
            weights = as_columns("The start", self.start)
            check_values("The start", weights)
            structs.force_setattr(self, "start", tuple(weights.ravel().tolist()))


class Descent(Iterative, frozen=True, kw_only=True):
    """With no `alpha` the rate is automatic. `epsilon` turns on the textbook stopping rule."""

    alpha: float | None = None
    epsilon: float | None = None
    decay: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.alpha is not None:
            check_size("α", self.alpha)
        if self.epsilon is not None:
            check_size("ε", self.epsilon)
        check_flag("decay", self.decay)


class Batch(Descent, frozen=True, kw_only=True):
    """Gradient descent on all rows at once."""


class Stochastic(Descent, frozen=True, kw_only=True, tag="sgd"):
    """The LMS rule: one row a step."""

    shuffle: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_flag("shuffle", self.shuffle)


class MiniBatch(Descent, frozen=True, kw_only=True):
    """The LMS rule averaged over `size` rows a step."""

    shuffle: bool = False
    size: int = 8

    def __post_init__(self) -> None:
        super().__post_init__()
        check_flag("shuffle", self.shuffle)
        check_count("The batch size", self.size, 1, MAX_ROWS)


class Perceptron(Iterative, frozen=True, kw_only=True):
    """Correct one misclassified point a step, and report the last weights."""


class Pocket(Iterative, frozen=True, kw_only=True):
    """The perceptron's steps, reporting the weights that made the fewest errors."""


class LocallyWeighted(Choice, frozen=True, tag="lwr"):
    """A line for each query, fitted to the points within a few `tau` of it."""

    tau: float

    def __post_init__(self) -> None:
        make_plain(self)
        check_size("τ", self.tau, low=1e-100)


Solver = Direct | Batch | Stochastic | MiniBatch | Perceptron | Pocket | LocallyWeighted


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    basis: Basis = Linear()
    intercept: bool = True
    ridge: float = 0.0
    penalize_intercept: bool = False
    scale: Scale = "none"
    cost: Cost = "half-sum"
    solver: Solver = Direct()
    classes: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        make_plain(self)
        for name in ("intercept", "penalize_intercept", "classes"):
            check_flag(name, getattr(self, name))
        if not isinstance(self.basis, Basis):
            raise InputError(f"{self.basis!r} is not a basis, such as Polynomial(3).")
        if not isinstance(self.solver, Solver):
            raise InputError(f"{self.solver!r} is not a solver, such as Batch().")
        check_size("λ", self.ridge, low=0)
        check_choice("The scaling", self.scale, get_args(Scale))
        check_choice("The cost", self.cost, get_args(Cost))
        check_count("The seed", self.seed, 0, 2**32 - 1)
        if isinstance(self.solver, Perceptron | Pocket) and not self.classes:
            raise InputError("The perceptron and the pocket need two classes, not a curve.")
        if isinstance(self.solver, LocallyWeighted) and self.classes:
            raise InputError("Locally weighted regression fits curves, not classes.")


S = TypeVar("S", bound=Struct)


def changed(value: S, **changes: Any) -> S:
    """A copy with some fields replaced. Unlike msgspec's `replace`, it is always checked."""
    return type(value)(**structs.asdict(value) | changes)


def without_placed_start(settings: Settings) -> Settings:
    """A start placed by hand belongs to one set of terms and one scaling."""
    if isinstance(settings.solver, Iterative) and isinstance(settings.solver.start, tuple):
        return changed(settings, solver=changed(settings.solver, start="zero"))
    return settings
