"""The models by the names that students know. Each is a choice of loss, penalty and solver."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from lfd_gui.model.catalogue.words import PROCEDURES
from lfd_gui.model.data.tasks import CURVE, MANY_CLASSES, TWO_CLASSES, Task
from lfd_gui.model.errors import InputError
from lfd_gui.model.losses import LOSSES, Squared
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.methods import METHODS
from lfd_gui.model.parameters import Member, Param, declared
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.procedure import Direct, Procedure

M = TypeVar("M", bound=Member)
Usual = Callable[[Param], Any]  # the value that a parameter should begin with

PENALTIES = ("ridge", "lasso")
WITH_A_BUTTON = ("ols", "ridge", "lwr", "logistic", "perceptron")  # the rest are in a menu


class NamedModel(NamedTuple):
    title: str
    tip: str
    loss: type[Loss] = Squared
    solver: type[Procedure] | None = None  # None leaves the choice of solver to the user
    penalties: tuple[str, ...] | None = None  # those that are on; None leaves them as they are


_OF_CURVES = {
    "ols": NamedModel("OLS", "Ordinary least squares", penalties=()),
    "ridge": NamedModel(
        "Ridge", "Least squares with a penalty λ on the size of the weights", penalties=("ridge",)
    ),
    "lasso": NamedModel(
        "Lasso",
        "Least squares with a penalty λ₁ that sets some weights to exactly 0",
        penalties=("lasso",),
    ),
    "elastic-net": NamedModel(
        "Elastic net",
        "Least squares with both penalties: the lasso’s λ₁ and ridge’s λ",
        penalties=("ridge", "lasso"),
    ),
}
_OF_CLASSES = {"ols": NamedModel("Least squares", "Regression on the labels ±1")}
_OF_MANY = {"ols": NamedModel("Least squares", "Regression on a column of 0 and 1 for each class")}
_LEAST_SQUARES = {CURVE: _OF_CURVES, TWO_CLASSES: _OF_CLASSES, MANY_CLASSES: _OF_MANY}


def named_models(task: Task) -> dict[str, NamedModel]:
    """Least squares in its forms, then each other loss, then each solver that is a model."""
    models = dict(_LEAST_SQUARES[task.kind])
    for loss in LOSSES:
        if loss is not Squared and loss.can_serve(task):
            meant = loss if loss.leading() else type(loss().for_task(task))
            models[loss.name()] = NamedModel(meant.title, meant.summary(), loss)
    for solver in METHODS:
        if solver.can_serve(task):
            models[solver.name()] = NamedModel(solver.title, solver.summary(), solver=solver)
    return models


def model_name(settings: Settings) -> str:
    """Which of the named models these settings are."""
    if type(settings.solver) in METHODS:
        return settings.solver.name()
    if type(settings.loss) is not Squared:
        return settings.loss.name()
    on = tuple(name for name in PENALTIES if getattr(settings, name))
    models = _LEAST_SQUARES[settings.task.kind]
    return next(name for name, model in models.items() if model.penalties in (on, None))


def offers_lasso(settings: Settings) -> bool:
    """Least squares on a curve does not, as it has a model of its own for each penalty."""
    has_own = settings.task == CURVE and model_name(settings) in _OF_CURVES
    return not has_own and "lasso" not in settings.ignored


def offers_kernel(settings: Settings) -> bool:
    return settings.solver.has("kernel")


def title_words(settings: Settings) -> list[str]:
    """The model and its basis, where they apply. Least squares goes without saying."""
    member = settings.solver if type(settings.solver) in METHODS else settings.loss
    model = [] if type(member) is Squared else [member.title]
    if kernel := settings.solver.get("kernel"):
        model.append(kernel.phrase())
    model += ["one against all"] * settings.one_vs_all
    by = "" if settings.by is None else f" by {settings.by}"
    return model if "basis" in settings.ignored else [*model, settings.basis.phrase() + by]


def worth_showing(settings: Settings, with_lasso: bool = False) -> list[Param]:
    """The parameters that have an effect, less λ₁ and a descent's start while those are unused."""
    shown = settings.parameters()
    if not (settings.lasso or with_lasso):
        shown.pop("lasso", None)
    if settings.solver.descends and settings.solver.get("start") == "zero":
        del shown["start"]
    return list(shown.values())


def as_model(settings: Settings, name: str, usual: Usual, last_solver: Procedure) -> Settings:
    """The settings turned into a named model, keeping all that still applies.

    `last_solver` comes back on leaving a model that has a solver of its own.
    """
    model = named_models(settings.task)[name]
    changes: dict[str, Any] = {"loss": _kept_or_new(settings.loss, model.loss, usual)}
    members = filter(None, (model.loss, model.solver))
    changes["one_vs_all"] = any(settings.task.kind not in each.tasks for each in members)
    if model.penalties is not None:
        for penalty in PENALTIES:
            wanted = getattr(settings, penalty) or usual(declared(Settings)[penalty])
            changes[penalty] = wanted if penalty in model.penalties else 0.0
    if model.solver:
        return settings.but(**changes, solver=solver_after(settings.solver, model.solver, usual))
    with suppress(InputError):  # the direct solver serves whatever this one cannot
        return settings.but(**changes, solver=chosen_solver(settings, last_solver))
    return settings.but(**changes, solver=Direct())


def chosen_solver(settings: Settings, before: Procedure) -> Procedure:
    """The user's choice of solver, which under a model with its own is the one from `before`."""
    return before if type(settings.solver) in METHODS else settings.solver


def solver_after(old: Procedure, kind: type[Procedure], usual: Usual) -> Procedure:
    """A solver of this kind. Each has its own scale of α, so only the start carries over."""
    if kind is type(old):
        return old
    if old.takes_steps and kind.takes_steps and old.descends == kind.descends:
        return new_member(kind, usual, {"start": old.get("start")})
    return new_member(kind, usual)


def solvers_on_offer(settings: Settings) -> dict[str, type[Procedure]]:
    """Those that can serve the present loss and penalty."""
    return {
        kind.name(): kind
        for kind in PROCEDURES
        if not kind.leading()  # which makes it a model with a slider of its own
        and (TWO_CLASSES if settings.one_vs_all else settings.task.kind) in kind.tasks
        and not kind().refusal(settings.loss, settings.lasso)
    }


def new_member(kind: type[M], usual: Usual, given: Mapping[str, Any] = {}) -> M:
    needed = {name: usual(param) for name, param in declared(kind).items() if param.required}
    return kind(**needed, **given)


def _kept_or_new(old: Loss, kind: type[Loss], usual: Usual) -> Loss:
    return old if type(old) is kind else new_member(kind, usual)
