"""The flags that choose a basis, a cost and a solver."""

from argparse import ArgumentParser, Namespace
from typing import Any, get_args

from lfd_gui.model.bases.choices import Basis, Gaussian, Polynomial, Sigmoid, Terms
from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import (
    Batch,
    Cost,
    Direct,
    LocallyWeighted,
    MiniBatch,
    Perceptron,
    Pocket,
    Scale,
    Settings,
    Solver,
    Stochastic,
    changed,
    without_placed_start,
)

SOLVERS: dict[str, type[Solver]] = {
    "direct": Direct,
    "batch": Batch,
    "sgd": Stochastic,
    "minibatch": MiniBatch,
    "perceptron": Perceptron,
    "pocket": Pocket,
}
# Each flag, and the field of a solver that it sets.
_SOLVER_FIELDS = {
    "--alpha": "alpha",
    "--decay": "decay",
    "--steps": "steps",
    "--epsilon": "epsilon",
    "--batch-size": "size",
    "--shuffle": "shuffle",
    "--start": "start",
}
_BASIS_FLAGS = ("--degree", "--sigmoid", "--gaussian", "--width", "--terms", "--no-intercept")
_COST_FLAGS = ("--ridge", "--penalize-intercept", "--cost")


def add_model_options(parser: ArgumentParser) -> None:
    """Every flag defaults to None, so that a flag left out overrides nothing."""
    switch: dict[str, Any] = {"action": "store_true", "default": None}

    basis = parser.add_argument_group("basis (default: linear)")
    add = basis.add_mutually_exclusive_group().add_argument
    add("--degree", type=int, metavar="M", help="all monomials up to degree M")
    add("--sigmoid", type=int, metavar="K", help="K evenly spaced sigmoids for each input")
    add("--gaussian", type=int, metavar="K", help="K evenly spaced Gaussians for each input")
    add("--terms", metavar="TEXT", help='your own terms, such as "x1, x2, abs(x1-x2)"')
    basis.add_argument("--width", type=float, metavar="S", help="of each sigmoid or Gaussian")
    basis.add_argument("--no-intercept", **switch, help="leave out the constant term")

    add = parser.add_argument_group("cost").add_argument
    add("--ridge", type=float, metavar="LAMBDA", help="the penalty on squared weights (default: 0)")
    add("--penalize-intercept", **switch, help="as Learning From Data does")
    add("--scale", choices=get_args(Scale), help="of the terms (default: none)")
    add("--cost", choices=get_args(Cost), help="1/2 (the default), 1/2m or 1/m times the sum")

    solver = parser.add_argument_group("solver")
    add = solver.add_mutually_exclusive_group().add_argument
    add("--solver", choices=SOLVERS, help="(default: direct)")
    add("--tau", type=float, help="locally weighted regression of this bandwidth")
    add = solver.add_argument
    add("--alpha", type=float, help="the learning rate (default: a safe one)")
    add("--decay", **switch, help="let the rate fall as the run goes on")
    add("--steps", type=int, metavar="N", help="the most steps to take")
    add("--epsilon", type=float, help="stop when no weight moves by this much")
    add("--batch-size", type=int, metavar="N", help="rows in each mini-batch (default: 8)")
    add("--shuffle", **switch, help="take the rows in a new order on each pass")
    add("--start", choices=("zero", "regression"), help="the first weights (default: zero)")
    add("--seed", type=int, metavar="N", help="of everything random (default: 0)")


def settings_from(args: Namespace, base: Settings) -> Settings:
    """`base` with the flags applied. A flag that would have no effect is an InputError."""
    fields = ("ridge", "penalize_intercept", "scale", "cost", "seed")
    given = {name: value for name in fields if (value := getattr(args, name)) is not None}
    intercept = base.intercept and not args.no_intercept
    settings = changed(base, basis=_basis(args, base.basis), intercept=intercept, **given)
    if (base.basis, base.intercept, base.scale) != (settings.basis, intercept, settings.scale):
        settings = without_placed_start(settings)
    settings = changed(settings, solver=_solver(args, settings.solver))
    _refuse_idle_flags(args, settings)
    return settings


def _value(args: Namespace, flag: str) -> Any:
    return getattr(args, flag.removeprefix("--").replace("-", "_"))


def _basis(args: Namespace, basis: Basis) -> Basis:
    if args.degree is not None:
        basis = Polynomial(args.degree)
    elif args.terms is not None:
        basis = Terms(args.terms)
    elif args.sigmoid is not None:
        basis = Sigmoid(args.sigmoid, basis.width if isinstance(basis, Sigmoid) else None)
    elif args.gaussian is not None:
        basis = Gaussian(args.gaussian, basis.width if isinstance(basis, Gaussian) else None)
    if args.width is None:
        return basis
    if not isinstance(basis, Sigmoid | Gaussian):
        raise InputError("--width needs --sigmoid or --gaussian.")
    return changed(basis, width=args.width)


def _solver(args: Namespace, solver: Solver) -> Solver:
    if args.tau is not None:
        solver = LocallyWeighted(args.tau)
    elif args.solver and not isinstance(solver, SOLVERS[args.solver]):
        solver = SOLVERS[args.solver]()  # type: ignore[call-arg]
    for flag, field in _SOLVER_FIELDS.items():
        if (value := _value(args, flag)) is None:
            continue
        if field not in solver.__struct_fields__:
            takers = [name for name, kind in SOLVERS.items() if field in kind.__struct_fields__]
            raise InputError(f"{flag} needs --solver {'|'.join(takers)}.")
        solver = changed(solver, **{field: value})
    return solver


def _refuse_idle_flags(args: Namespace, settings: Settings) -> None:
    def refuse(flags: tuple[str, ...], reason: str) -> None:
        for flag in flags:
            if _value(args, flag) is not None:
                raise InputError(f"{flag} has no effect {reason}.")

    solver = settings.solver
    if isinstance(solver, LocallyWeighted):
        refuse(_BASIS_FLAGS + _COST_FLAGS, "on locally weighted regression, which fits plain lines")
    if isinstance(solver, Perceptron | Pocket):
        refuse(("--cost",), "on the perceptron or the pocket, which count errors")
        if solver.start != "regression":
            refuse(_COST_FLAGS, "on the perceptron or the pocket without --start regression")
    if not settings.intercept:
        refuse(("--penalize-intercept",), "without an intercept")
    if args.ridge is None and not settings.ridge:
        refuse(("--penalize-intercept",), "without --ridge")
