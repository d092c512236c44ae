"""Experiments: fit a fresh sample of a known target, many times over, and average.

With ḡ the mean of the fits g, bias = E[(ḡ − f)²] and variance = E[(g − ḡ)²], so that for a curve
E_out = bias + variance + noise². For classes g and f are ±1, and bias + variance is four times the
share of the plane that g gets wrong.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.columns import UNNAMED
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.errors import MAX_STEPS, InputError
from lfd_gui.model.numerics import stacked
from lfd_gui.model.parameters import changed, declared
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.effort import check_effort, fit_seconds
from lfd_gui.model.studies.targets import Source, Target, task_of
from lfd_gui.model.studies.trials import fit_trials
from lfd_gui.model.support.arrays import Array, Indices, Mask
from lfd_gui.model.support.checks import check_count, check_size
from lfd_gui.model.support.progress import stage
from lfd_gui.model.support.symbols import subscript

MAX_POINTS = 100_000
MAX_TRIALS = 1_000_000
FITS_KEPT = 60
_BLOCK_CELLS = 2**20
_GROUPS = 100
_MOST_PASSES = 10_000
_NOISE_NODES = 241
_ROUNDING = 1e-24  # all that is left of E_in when a fit passes through every point


@dataclass(frozen=True)
class Experiment:
    """`redraw` gives the half-plane a new line in each trial; it then has no bias or variance.

    `against` is a second model, which meets the same samples.
    """

    target: Target
    points: int
    settings: Settings
    noise: float = 0.0
    trials: int = 1000
    redraw: bool = True
    against: Settings | None = None

    def __post_init__(self) -> None:
        check_count("The number of points", self.points, 1, MAX_POINTS)
        check_count("The number of trials", self.trials, 2, MAX_TRIALS)
        check_size("The noise", self.noise, low=0)
        task = task_of(self.target)
        if any(model.task != task for model in self.models):
            raise InputError(f"The {self.target} target needs a model of {task.noun}.")
        if self.settings.task == TWO_CLASSES and self.noise > 1:
            raise InputError("For classes, the noise is the share of labels flipped: at most 1.")

    @property
    def models(self) -> list[Settings]:
        return [self.settings, self.against] if self.against else [self.settings]


class Estimate(NamedTuple):
    value: float
    standard_error: float

    @classmethod
    def mean_of(cls, values: Array) -> "Estimate":
        return cls(float(values.mean()), float(values.std(ddof=1) / len(values) ** 0.5))


@dataclass(frozen=True, eq=False)
class Spread:
    """On `grid` (g, n): the signal of the target and of the first fits, ḡ, and g's deviation."""

    grid: Array
    target: Array
    fits: Array
    mean: Array
    deviation: Array


@dataclass(frozen=True, eq=False)
class Outcome:
    """What the trials came to.

    `per_trial` has e_in and e_out, and where they apply loss_in, loss_out, steps and passes.
    `figures` has their means, and where the target stays the same, bias and variance. `weights`
    has the mean of each weight, by its symbol. `unconverged` counts runs that were cut short.
    """

    experiment: Experiment
    per_trial: dict[str, Array]
    figures: dict[str, Estimate]
    weights: dict[str, Estimate]
    spread: Spread | None
    unconverged: int
    redrawn: int = 0  # samples that a model could not fit
    against: "Outcome | None" = None

    def contest(self) -> dict[str, Estimate]:
        """Shares of the trials, by how E_in and E_out change from the second model to the first."""
        if not self.against:
            return {}
        moves = {}
        for name in "e_in", "e_out":
            ours, theirs = self.per_trial[name], self.against.per_trial[name]
            same = np.isclose(ours, theirs, rtol=1e-9, atol=0)
            moves[name] = {
                "fell": ~same & (ours < theirs),
                "rose": ~same & (ours > theirs),
                "same": same,
            }
        out = moves["e_out"]
        shares = {"wins": out["fell"], "losses": out["rose"], "ties": out["same"]}
        for way_in, those in moves["e_in"].items():
            shares |= {f"in_{way_in}_out_{way}": those & these for way, these in out.items()}
        return {name: Estimate.mean_of(trials.astype(float)) for name, trials in shares.items()}

    def worth_showing(self) -> dict[str, Estimate]:
        """The figures, less those that say no more than another."""
        settings = self.experiment.settings
        dull = {"loss_in", "loss_out"} if settings.loss.gaussian else set()
        if self.figures.get("passes") == self.figures.get("steps"):
            dull.add("passes")
        return {name: figure for name, figure in self.figures.items() if name not in dull}

    @property
    def caveat(self) -> str | None:
        unfinished = self.experiment.settings.solver.unfinished
        if not (self.unconverged and unfinished):
            return None
        return f"{self.unconverged:,} of {self.experiment.trials:,} {unfinished}"


def run_experiment(experiment: Experiment) -> Outcome:
    first, second = experiment.settings, experiment.against
    if not second:
        return _run_first(experiment)
    with stage(0, 2):
        outcome = _run_first(experiment)
    with stage(1, 2):
        swapped = replace(experiment, settings=changed(second, seed=first.seed), against=first)
        return replace(outcome, against=_run_first(swapped))


def _with_room_to_finish(settings: Settings, points: int) -> Settings:
    """A run that the pass ε is to end is not cut short by the usual limit on steps."""
    solver = settings.solver
    if not solver.get("pass_epsilon") or solver.get("steps") is not None:
        return settings
    steps = max(solver.step_limit(points), _MOST_PASSES * solver.steps_per_pass(points))
    return settings.with_value("steps", min(steps, MAX_STEPS))


@np.errstate(over="ignore", invalid="ignore")  # a diverged fit may have an infinite error
def _run_first(experiment: Experiment) -> Outcome:
    def usable(y: Array) -> Mask:
        return np.asarray(np.all([each.solver.can_fit(y) for each in experiment.models], axis=0))

    settings = _with_room_to_finish(experiment.settings.effective, experiment.points)
    count = experiment.trials
    noise = experiment.noise
    source = Source(experiment.target, experiment.points, noise, settings.seed, experiment.redraw)
    grid = source.grid
    weights = source.weights
    terms = _count_terms(experiment, grid)
    together = stacked.serves(settings, experiment.points, grid.shape[1])
    seconds = count * _trial_seconds(experiment, grid, terms, together)
    check_effort(seconds, f"This takes {count:,} fits", "Use fewer trials, points or steps.")

    e_in, e_out, loss_in, loss_out, steps, support_vectors = np.empty((6, count))
    theta = np.empty((count, terms if settings.solver.has_weights else 0))
    loss = settings.loss
    # A parameter that is left blank differs from trial to trial, and then so does the loss.
    one_loss = all(loss.get(name) is not None for name in declared(type(loss)))
    varies = experiment.target == "halfplane" and experiment.redraw
    sums = None if varies else _Sums(grid, weights, count)
    unconverged = 0
    starts = range(0, count, 1 + _BLOCK_CELLS // (len(grid) + 4 * experiment.points * terms))
    for index, start in enumerate(starts):
        trials = np.arange(start, min(start + starts.step, count))
        x, y, target = source.draw_usable(len(trials), usable)
        with stage(index, len(starts)):
            seeds = (settings.seed + trials) % 2**32
            fits = fit_trials(x, y, grid, settings, seeds)
        respond = settings.respond
        f = target
        g = respond(fits.on_grid)
        h = respond(fits.at_points)
        if settings.task == TWO_CLASSES:
            f = np.where(f > 0, 1.0, -1.0)
            g = np.sign(g)
            wrong = settings.task.errors(g, f) @ weights
            e_in[trials] = settings.task.errors(h, y).mean(axis=1)
            # A flipped test label turns wrong to right, and right to wrong, unless g has no sign.
            e_out[trials] = (1 - noise) * wrong + noise * (settings.task.errors(g, -f) @ weights)
        else:
            e_in[trials] = np.mean((h - y) ** 2, axis=1)
            e_out[trials] = (g - f) ** 2 @ weights + noise**2
        if one_loss:
            loss_in[trials] = loss.value(fits.at_points, y).mean(axis=1)
            loss_out[trials] = _expected_loss(experiment, fits.on_grid, f) @ weights
        steps[trials] = fits.steps
        support_vectors[trials] = fits.support_vectors
        theta[trials] = fits.weights
        unconverged += int(np.sum(~fits.converged))
        if sums:
            sums.add(trials, g - f, fits.on_grid)

    e_in[e_in < _ROUNDING] = 0
    per_trial = {"e_in": e_in, "e_out": e_out}
    if settings.task == TWO_CLASSES:
        per_trial["perfect"] = (e_in == 0).astype(float)
    if not np.isnan(support_vectors).any():
        per_trial["support_vectors"] = support_vectors
    if one_loss:
        per_trial |= {"loss_in": loss_in, "loss_out": loss_out}
    if settings.solver.takes_steps:
        per_trial["steps"] = steps
    if (solver := settings.solver).descends:
        per_pass = solver.steps_per_pass(experiment.points) * solver.steps_per_round(terms)
        per_trial["passes"] = steps / per_pass
    figures = {name: Estimate.mean_of(values) for name, values in per_trial.items()}
    means = dict(zip(_term_names(settings, terms), map(Estimate.mean_of, theta.T), strict=False))
    spread = sums.spread(target[0], f[0]) if sums else None
    figures |= sums.figures() if sums else {}
    return Outcome(experiment, per_trial, figures, means, spread, unconverged, source.redrawn)


def _expected_loss(experiment: Experiment, z: Array, f: Array) -> Array:
    """ℓ at each signal, averaged over the noise on the target's value f."""
    loss = experiment.settings.loss
    noise = experiment.noise
    if not noise:
        return loss.value(z, f)
    if experiment.settings.task == TWO_CLASSES:
        return (1 - noise) * loss.value(z, f) + noise * loss.value(z, -f)
    if loss.gaussian:
        return loss.value(z, f) + noise**2 / 2
    errors = np.linspace(-6, 6, _NOISE_NODES)
    shares = np.exp(-(errors**2) / 2) / np.exp(-(errors**2) / 2).sum()
    each = (share * loss.value(z, f + noise * e) for e, share in zip(errors, shares, strict=True))
    return np.asarray(sum(each))


def _term_names(settings: Settings, count: int) -> list[str]:
    """Terms that are placed on each sample have no one label, so all are called θ₀, θ₁, …"""
    first = int(not settings.intercept)
    return [f"θ{subscript(first + j)}" for j in range(count)]


class _Sums:
    """Sums of g − f and of its square, kept by groups of trials, so that no fit need be stored.

    Bias is not a mean over trials, so its standard error is the jackknife's: how far the figure
    moves as each group is left out.
    """

    def __init__(self, grid: Array, weights: Array, trials: int) -> None:
        self._grid = grid
        self._weights = weights
        groups = min(trials, _GROUPS)
        self._group = np.arange(trials) * groups // trials
        self._gaps, self._squares = np.zeros((2, groups, len(grid)))
        self._first_fits = np.empty((0, len(grid)))

    def add(self, trials: Indices, gaps: Array, signals: Array) -> None:
        groups, firsts = np.unique(self._group[trials], return_index=True)
        for group, part in zip(groups, np.split(gaps, firsts[1:]), strict=True):
            self._gaps[group] += part.sum(axis=0)
            self._squares[group] += np.einsum("tg,tg->g", part, part)
        room = FITS_KEPT - len(self._first_fits)
        self._first_fits = np.vstack([self._first_fits, signals[:room]])

    def spread(self, signal: Array, f: Array) -> Spread:
        gap, square = np.sum([self._gaps, self._squares], axis=1) / len(self._group)
        deviation = np.sqrt(np.maximum(square - gap**2, 0))
        return Spread(self._grid, signal, self._first_fits, f + gap, deviation)

    def figures(self) -> dict[str, Estimate]:
        def means(sums: Array) -> Array:
            """Over all trials, then with each group left out."""
            total = sums.sum(axis=0)
            return np.asarray(np.vstack([total, total - sums]) / counts[:, None])

        counts = len(self._group) - np.append(0, np.bincount(self._group))
        bias = means(self._gaps) ** 2 @ self._weights
        variance = np.maximum(means(self._squares) @ self._weights - bias, 0)
        return {
            name: Estimate(float(values[0]), float(values[1:].std() * (len(values) - 2) ** 0.5))
            for name, values in (("bias", bias), ("variance", variance))
        }


def _count_terms(experiment: Experiment, grid: Array) -> int:
    settings = experiment.settings.effective
    if by := settings.by:
        raise InputError(f"A target has no “{by}” to fit a curve for. Use the same for all rows.")
    basis = settings.basis
    encoding = settings.encoding(UNNAMED, grid.shape[1])
    encoding.check()
    try:
        basis.check(grid)
    except InputError as error:
        inputs = "one input" if grid.shape[1] == 1 else "two inputs"
        target = f"The {experiment.target} target has {inputs} from −1 to 1"
        raise InputError(f"{target}, where these terms cannot be used. {error}") from None
    return encoding.size


def _trial_seconds(experiment: Experiment, grid: Array, terms: int, together: bool) -> float:
    m = experiment.points
    settings = experiment.settings
    solver = experiment.settings.solver
    if not together:
        return fit_seconds(m, grid.shape[1], settings, m + len(grid))
    seconds = 1e-8 * (m * terms + len(grid)) * terms
    if settings.basis.depends_on != "nothing":
        seconds += 1e-4
    if not solver.takes_steps:
        return seconds
    if solver.descends:
        limit = solver.step_limit(m)
        if solver.get("pass_epsilon"):  # which ends nearly every run long before its limit
            limit = min(limit, 1000 * solver.steps_per_pass(m))
        return seconds + limit * (5e-8 + 2e-8 * solver.batch_size(m) * terms)
    # Without noise the half-plane is separable, and few runs come near the step limit.
    separable = experiment.target == "halfplane" and not experiment.noise
    steps = min(solver.step_limit(m), 2 * m if separable else np.inf)
    return seconds + steps * (2e-7 + 2e-9 * m * terms)
