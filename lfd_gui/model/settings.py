"""Everything that decides a fit besides the data, and the rules on what goes together."""

from collections.abc import Callable, Container, Iterable
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Struct, structs

from lfd_gui.model.data.columns import InputColumns
from lfd_gui.model.data.tasks import CURVE, MANY_CLASSES, TWO_CLASSES, Task
from lfd_gui.model.errors import InputError
from lfd_gui.model.features import Linear
from lfd_gui.model.features.basis import Basis
from lfd_gui.model.features.encoding import Encoding
from lfd_gui.model.features.scaling import Scale
from lfd_gui.model.losses import Squared
from lfd_gui.model.losses.loss import Link, Loss
from lfd_gui.model.losses.penalties import Penalty
from lfd_gui.model.parameters import Member, Param, changed, check_declared, declared
from lfd_gui.model.solvers.procedure import Direct, Procedure
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.symbols import capitalised

Cost = Literal["half-sum", "half-mean", "mean"]

TIE = 1e-13  # signals of classes that are this near differ only by rounding

_INTERCEPT = Param("Intercept", "Leave out the constant term", folded=True)
_BY = Param(
    "Separately for each",
    "Cross every term with this category, which gives each of its levels a curve of its own",
    subject="The category to fit by",
    metavar="COL",
)
_RIDGE = Param(
    "λ",
    "The ridge penalty λ: the larger, the smaller the weights. 0 is no penalty.",
    title="Ridge λ",
    control="lambda",
    metavar="LAMBDA",
    low=0,
    slider=(1e-8, 1e4),
    unit="ridge",
    usual=0.1,
    simplest="high",
)
_LASSO = Param(
    "λ₁",
    "The lasso penalty λ₁: the larger, the more weights are exactly 0. 0 is no penalty.",
    title="Lasso λ₁",
    metavar="LAMBDA1",
    low=0,
    slider=(1e-4, 1e4),
    unit="lasso",
    usual=0.1,
    simplest="high",
)
_PENALIZE_INTERCEPT = Param(
    "Penalised", "Penalise the intercept too, as Learning From Data does", folded=True
)
_SCALE = Param(
    "Scaling",
    "Bring the columns of X to one size. It changes descent and the penalties, but not OLS.",
    subject="The scaling",
    control="scaling",
    choices={
        "none": "None",
        "standard": "Standard",
        "sample": "Sample (m − 1)",
        "minmax": "Min–max",
    },
)
_COST = Param(
    "Cost",
    "The factor before the summed squares in J: ½, 1/2m or 1/m. It changes what α means.",
    subject="The cost",
    choices={"half-sum": "½ sum", "half-mean": "½ mean", "mean": "Mean"},
    folded=True,
)
_THRESHOLD = Param(
    "Threshold",
    "The probability above which a point is called +1. It moves the boundary, not the weights.",
    subject="The threshold",
    metavar="P",
    low=1e-12,
    high=0.999999,
    slider=(0.01, 0.99),
    even=True,
)
_ONE_VS_ALL = Param(
    "One against all",
    "Fit a two-class model to each class against the rest. The largest signal wins.",
)
_SEED = Param(
    "Seed",
    "Decides shuffles, splits, folds and the perceptron’s choices",
    subject="The seed",
    metavar="N",
    low=0,
    high=2**32 - 1,
    folded=True,
)


class Settings(Struct, frozen=True, kw_only=True):
    """A model is a basis, a loss, a penalty and a solver."""

    basis: Basis = Linear()
    by: Annotated[str | None, _BY] = None
    intercept: Annotated[bool, _INTERCEPT] = True
    loss: Loss = Squared()
    ridge: Annotated[float, _RIDGE] = 0.0
    lasso: Annotated[float, _LASSO] = 0.0
    penalize_intercept: Annotated[bool, _PENALIZE_INTERCEPT] = False
    scale: Annotated[Scale, _SCALE] = "none"
    cost: Annotated[Cost, _COST] = "half-sum"
    solver: Procedure = Direct()
    task: Task = CURVE
    one_vs_all: Annotated[bool, _ONE_VS_ALL] = False
    threshold: Annotated[float, _THRESHOLD] = 0.5
    seed: Annotated[int, _SEED] = 0

    def __post_init__(self) -> None:
        check_declared(self)
        if not isinstance(self.basis, Basis):
            raise InputError(f"{self.basis!r} is not a basis, such as Polynomial(3).")
        if not isinstance(self.loss, Loss):
            raise InputError(f"{self.loss!r} is not a loss, such as Squared().")
        if not isinstance(self.solver, Procedure):
            raise InputError(f"{self.solver!r} is not a solver, such as Batch().")
        task = self.task if self.task == CURVE else self._settled_classes()
        for member in (self.loss, self.solver):
            if task not in member.tasks:
                raise InputError(_why_not_served(member, task))
        if "draw" in self.basis.__struct_fields__:  # one seed decides all that is left to chance
            structs.force_setattr(self, "basis", changed(self.basis, draw=self.seed))
        if self.solver.own_loss is not None:
            structs.force_setattr(self, "loss", self.solver.own_loss)
        if task != CURVE:
            structs.force_setattr(self, "loss", self.loss.for_task(task))
        if refusal := self.solver.refusal(self.loss, self.lasso):
            raise InputError(refusal)

    def _settled_classes(self) -> Task:
        """The kind of task that the loss and the solver meet. Two classes need only one fit."""
        own_loss = self.solver.own_loss
        if self.task == TWO_CLASSES:
            structs.force_setattr(self, "one_vs_all", False)
        elif MANY_CLASSES in self.solver.tasks and own_loss and MANY_CLASSES not in own_loss.tasks:
            structs.force_setattr(self, "one_vs_all", True)  # its only way to serve them
        return TWO_CLASSES if self.one_vs_all else self.task.kind

    @property
    def members(self) -> dict[str, Member]:
        """A solver's kernel comes first, as it takes the place of the basis."""
        own: dict[str, Member] = {"basis": self.basis, "loss": self.loss, "solver": self.solver}
        return {"kernel": kernel} | own if (kernel := self.solver.get("kernel")) else own

    @property
    def columns_of_X(self) -> tuple[object, ...]:
        """All that decides what each weight multiplies."""
        return self.basis, self.by, self.intercept, self.scale

    @property
    def penalised(self) -> bool:
        return bool(self.ridge or self.lasso)

    def encoding(self, columns: InputColumns, inputs: int) -> Encoding:
        return Encoding.of(columns, inputs, self.basis, self.intercept, self.by)

    def penalty(self, size: int) -> Penalty:
        """The penalty on so many weights."""
        applies = np.ones(size)
        applies[0] = self.penalize_intercept or not self.intercept
        return Penalty(self.ridge * applies, self.lasso * applies)

    def factor(self, rows: int) -> float:
        """s, which the cost convention puts before the sum over so many rows."""
        if self.cost == "half-sum":
            return 1.0
        return (1 / self.loss.coefficient if self.cost == "mean" else 1) / rows

    @property
    def threshold_signal(self) -> float | None:
        """The signal at which the probability meets the threshold; None with no probabilities."""
        link = self.loss.link
        return link.signal(self.threshold) if link and not self.one_vs_all else None

    @property
    def tie(self) -> float:
        """Signals this near are equal. Those of a run, as of the perceptron, may be of any size."""
        return 0.0 if self.solver.takes_steps else TIE

    @property
    def link(self) -> Link | None:
        """How the one signal of two classes gives the probability of +1, if it does."""
        return None if self.one_vs_all else self.loss.link

    @property
    def gives_probabilities(self) -> bool:
        return self.loss.for_task(TWO_CLASSES).link is not None

    @property
    def has_run(self) -> bool:
        """Whether there is one run to play. A method used against all has one for each class."""
        return self.solver.descends or (self.solver.takes_steps and not self.one_vs_all)

    def targets(self, y: Array) -> Array:
        """y as the loss meets it: for one against all, each class's column is ±1."""
        return np.where(y > 0, 1.0, -1.0) if self.one_vs_all else y

    def respond(self, z: Array) -> Array:
        """h from the signal, before any sign is taken: for classes it is 0 on the boundary.

        A probability always gives a class, and one that equals the threshold gives the negative.
        """
        if self.task == CURVE:
            return self.loss.predict(z)
        if (threshold_signal := self.threshold_signal) is not None:
            h = z - threshold_signal
            return np.where(np.abs(h) <= TIE, -np.finfo(float).tiny, h)
        rival = 0.0 if self.task == TWO_CLASSES else z.max(axis=-1, keepdims=True)
        return np.where(np.abs(z - rival) <= self.tie, rival, z)

    def expected(self, h: Array) -> Array:
        """What h expects of y: h itself, or the probability of +1 or of each class."""
        if link := self.link:
            return link.probability(h + link.signal(self.threshold))
        probabilities = self.loss.class_probabilities(h)
        return h if probabilities is None else probabilities

    @property
    def ignored(self) -> dict[str, str]:
        """The fields that have no effect on this model, each with the reason.

        A document remembers their values for the next model, and the panel hides them.
        """
        ignored = self.solver.ignores()
        if "basis" in ignored:
            ignored["by"] = ignored["basis"]
        if not self.intercept:
            ignored.setdefault("penalize_intercept", "without an intercept")
        if not self.loss.link:
            ignored["threshold"] = "except on logistic regression and the discriminant"
        if self.task in (CURVE, TWO_CLASSES):
            ignored["one_vs_all"] = "except on three or more classes"
        else:
            ignored["threshold"] = "on three or more classes, where the largest signal wins"
        return ignored

    @property
    def effective(self) -> "Settings":
        """These settings with the ignored fields back at their defaults."""
        settings = self
        for name in self.ignored:
            if getattr(self, name) != getattr(_USUAL, name):
                settings = changed(settings, **{name: getattr(_USUAL, name)})
        return settings

    def refuse_ignored(self, asked: Iterable[str], spell: Callable[[str], str] = str) -> None:
        """Raise an InputError if one of the fields that were `asked` for has no effect."""
        ignored = self.ignored
        for name in asked:
            if name in ignored:
                raise InputError(f"{spell(name)} has no effect {ignored[name]}.")

    def refuse_ignored_values(
        self, names: Container[str], spell: Callable[[str], str] = str
    ) -> None:
        """The same for those of these fields that are not at their defaults."""
        for name, reason in self.ignored.items():
            if name in names and getattr(self, name) != getattr(_USUAL, name):
                raise InputError(f"{spell(name)} has no effect {reason}.")

    def parameters(self) -> dict[str, Param]:
        """Every parameter that has an effect, its members' included, by the name of its field."""
        ignored = self.ignored
        found = {name: param for name, param in declared(Settings).items() if name not in ignored}
        for family, member in self.members.items():
            if family not in ignored:
                found |= declared(type(member))
        return found

    def value_of(self, name: str) -> Any:
        """The value of a parameter, whoever holds it; None if nobody does."""
        family = self._family_of(name)
        return self.members[family].get(name) if family else getattr(self, name, None)

    def with_value(self, name: str, value: Any) -> "Settings":
        if family := self._family_of(name):
            member = changed(self.members[family], **{name: value})
            return self.with_kernel(member) if family == "kernel" else self.but(**{family: member})
        return self.but(**{name: value})

    def with_kernel(self, kernel: Member | None) -> "Settings":
        return self.but(solver=changed(self.solver, kernel=kernel))

    def but(self, **changes: Any) -> "Settings":
        """A changed copy. A start placed by hand is dropped if its terms or scaling change."""
        new = changed(self, **changes)
        same_terms = self.columns_of_X == new.columns_of_X
        if same_terms or new.solver.get("start") != self.solver.get("start"):
            return new
        return new.without_placed_start()

    def without_placed_start(self) -> "Settings":
        if isinstance(self.solver.get("start"), tuple):
            return changed(self, solver=changed(self.solver, start="zero"))
        return self

    def without_descent(self) -> "Settings":
        """The settings of the optimum that a descent heads for, or else these themselves."""
        return changed(self, solver=Direct()) if self.solver.descends else self

    def for_task(self, task: Task) -> "Settings":
        """The nearest settings that serve this task."""
        loss = self.loss if self.loss.can_serve(task) else _USUAL.loss
        solver = self.solver if self.solver.can_serve(task) else _USUAL.solver
        one_vs_all = self.one_vs_all or any(task.kind not in each.tasks for each in (loss, solver))
        return changed(
            self, loss=loss, solver=solver, task=task, one_vs_all=one_vs_all and task != CURVE
        )

    def _family_of(self, name: str) -> str | None:
        return next((family for family, each in self.members.items() if each.has(name)), None)


def _why_not_served(member: Member, task: Task) -> str:
    noun = capitalised(member.noun)
    if task == MANY_CLASSES and member.can_serve(task):
        return f"{noun} needs two classes. Use one against all, or say which value is positive."
    return f"{noun} {member.tasks[0].only_this}."


_USUAL = Settings()
