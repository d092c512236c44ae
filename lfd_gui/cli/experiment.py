"""`lfd-gui experiment`: fit many fresh samples of a known target, and print the averages."""

import json
import shlex
from argparse import ArgumentError, ArgumentParser, Namespace
from math import isfinite

from lfd_gui.cli import console
from lfd_gui.cli.model_options import add_model_options, settings_from, words_from
from lfd_gui.model.catalogue.words import needs_classes
from lfd_gui.model.data.tasks import CURVE, Task
from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.experiments import Estimate, Experiment, Outcome, run_experiment
from lfd_gui.model.studies.targets import task_of
from lfd_gui.results.wording import contest_caption

_CAPTIONS = {
    "perfect": "E_in = 0",
    "support_vectors": "support vectors",
    "e_in": "E_in",
    "e_out": "E_out",
    "loss_in": "ℓ_in",
    "loss_out": "ℓ_out",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--target",
        required=True,
        help="sine, which is sin(pi x); halfplane, a random line that is new in each trial; "
        "circle; or an expression in x, or in x1 and x2, where sign(...) makes classes",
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
    add("--against", metavar="FLAGS", help="a second model for the same samples, in quotes")
    add("--json", action="store_true", help="print one JSON object in place of the table")
    add_model_options(parser)


def run(args: Namespace) -> int:
    task = task_of(args.target)
    settings = _settings(args, task)
    against = None
    if args.against is not None:
        against = _settings(_second_model(args.against), task)
    experiment = Experiment(
        args.target, args.points, settings, args.noise, args.trials, against=against
    )
    outcome = run_experiment(experiment)
    print(_as_json(outcome) if args.json else _as_table(outcome))
    if outcome.caveat:
        console.warn(outcome.caveat)
    if outcome.against and outcome.against.caveat:
        console.warn(f"Of the second model: {outcome.against.caveat}")
    return 0


def _settings(args: Namespace, task: Task) -> Settings:
    for word, value in words_from(args).items():
        if task == CURVE and needs_classes({word: value}):
            raise InputError(
                f"--{word} {value} needs classes: --target halfplane or circle, or sign(...)."
            )
    return settings_from(args, Settings(task=task))


def _second_model(flags: str) -> Namespace:
    parser = ArgumentParser(add_help=False, exit_on_error=False, allow_abbrev=False)
    add_model_options(parser)
    try:
        args, unknown = parser.parse_known_args(shlex.split(flags))
    except (ArgumentError, ValueError) as error:
        raise InputError(f"--against cannot be read: {error}.") from None
    if unknown or args.seed is not None:
        word = unknown[0] if unknown else "--seed"
        raise InputError(f"--against takes the flags of a model, not {word}.")
    return args


def _as_json(outcome: Outcome) -> str:
    """A figure that overflowed is null."""
    values = _part(outcome, 0)
    errors = _part(outcome, 1)
    return json.dumps(
        values | {"se": errors, "trials": outcome.experiment.trials, "redrawn": outcome.redrawn}
    )


def _part(outcome: Outcome, part: int) -> dict[str, object]:
    """The estimates, or their standard errors."""

    def finite(estimate: Estimate) -> float | None:
        return estimate[part] if isfinite(estimate[part]) else None

    figures: dict[str, object] = {
        name: finite(each) for name, each in (outcome.figures | outcome.contest()).items()
    }
    if outcome.against:
        figures["against"] = _part(outcome.against, part)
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
    title += f"; {outcome.redrawn:,} with one class were drawn again" if outcome.redrawn else ""
    blocks = [title, _block("", outcome.worth_showing() | outcome.weights)]
    if second := outcome.against:
        shares = {
            contest_caption(n): share for n, share in outcome.contest().items() if share.value
        }
        blocks += [_block("second model", second.worth_showing()), _block("first model", shares)]
    return "\n\n".join(blocks)


def _block(corner: str, figures: dict[str, Estimate]) -> str:
    captions = [_CAPTIONS.get(name, name) for name in figures]
    width = max(8, *map(len, [corner, *captions])) + 2
    rows = [
        f"{caption:<{width}}{value:<14.6g}{error:.2g}"
        for caption, (value, error) in zip(captions, figures.values(), strict=True)
    ]
    return "\n".join([f"{corner:<{width}}{'estimate':<14}std. error", *rows])
