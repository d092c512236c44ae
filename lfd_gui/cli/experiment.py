"""`lfd-gui experiment`: fit many fresh samples of a known target, and print the averages."""

import json
from argparse import ArgumentParser, Namespace
from math import isfinite
from typing import get_args

from lfd_gui.cli import console
from lfd_gui.cli.model_options import add_model_options, settings_from
from lfd_gui.model.catalogue.words import needs_classes
from lfd_gui.model.data.tasks import CURVE
from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.experiments import Estimate, Experiment, Outcome, run_experiment
from lfd_gui.model.studies.targets import Target, task_of

_CAPTIONS = {"e_in": "E_in", "e_out": "E_out", "loss_in": "ℓ_in", "loss_out": "ℓ_out"}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--target",
        required=True,
        choices=get_args(Target),
        help="sin(pi x); a random line, new in each trial; or sign(x1^2 + x2^2 - 0.6)",
    )
    add("--points", required=True, type=int, metavar="N", help="training points in each trial")
    add(
        "--noise",
        type=float,
        default=0.0,
        metavar="S",
        help="a standard deviation, or for classes the share of labels flipped (default: 0)",
    )
    add("--trials", type=int, default=1000, metavar="K", help="(default: 1000)")
    add("--json", action="store_true", help="print one JSON object in place of the table")
    add_model_options(parser)


def run(args: Namespace) -> int:
    task = task_of(args.target)
    for flag in ("loss", "solver"):
        if task == CURVE and needs_classes({flag: (name := getattr(args, flag))}):
            raise InputError(f"--{flag} {name} needs classes: --target halfplane or circle.")
    settings = settings_from(args, Settings(task=task))
    experiment = Experiment(args.target, args.points, settings, args.noise, args.trials)
    outcome = run_experiment(experiment)
    print(_as_json(outcome) if args.json else _as_table(outcome))
    if outcome.caveat:
        console.warn(outcome.caveat)
    return 0


def _as_json(outcome: Outcome) -> str:
    """A figure that overflowed is null."""
    values = _part(outcome, 0)
    errors = _part(outcome, 1)
    return json.dumps(values | {"se": errors, "trials": outcome.experiment.trials})


def _part(outcome: Outcome, part: int) -> dict[str, object]:
    """The estimates, or their standard errors."""

    def finite(estimate: Estimate) -> float | None:
        return estimate[part] if isfinite(estimate[part]) else None

    figures: dict[str, object] = {name: finite(each) for name, each in outcome.figures.items()}
    if outcome.weights:
        figures["weights"] = [finite(each) for each in outcome.weights.values()]
    return figures


def _as_table(outcome: Outcome) -> str:
    experiment = outcome.experiment
    points = "one point" if experiment.points == 1 else f"{experiment.points:,} points"
    title = (
        f"{experiment.trials:,} trials of {points} from the {experiment.target} target, "
        f"noise {experiment.noise:g}, seed {experiment.settings.seed}"
    )
    rows = [
        f"{_CAPTIONS.get(name, name):<10}{value:<14.6g}{error:.2g}"
        for name, (value, error) in (outcome.worth_showing() | outcome.weights).items()
    ]
    return "\n".join([title, "", f"{'':<10}{'estimate':<14}std. error", *rows])
