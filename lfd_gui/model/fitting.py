"""`fit`, which the window, the command line and Python programs all call."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lfd_gui.model.bases.choices import Basis, Linear
from lfd_gui.model.bases.features import Monomials, input_symbols
from lfd_gui.model.errors import InputError
from lfd_gui.model.objective import Hypothesis, Objective
from lfd_gui.model.sample import Sample
from lfd_gui.model.settings import (
    Cost,
    Descent,
    Direct,
    Iterative,
    LocallyWeighted,
    Pocket,
    Scale,
    Settings,
    Solver,
)
from lfd_gui.model.solvers.perceptron import misclassified, perceptron, perceptron_steps
from lfd_gui.model.solvers.recording import Resume, descend, starting_weights
from lfd_gui.model.solvers.run import Run, Status
from lfd_gui.model.support.arrays import Array, lazy, norms
from lfd_gui.model.support.checks import as_columns, check_values
from lfd_gui.model.support.frames import Names, by_name, column_names

_MOST_PERCEPTRON_CELLS = 50_000_000
_HARMLESS_CANCELLATION = 1e3  # float64 then predicts to 13 digits
_RUINOUS_CANCELLATION = 5e9  # and here to fewer than 6


class Fit(ABC):
    """A fitted model. Each attribute is computed when first read, and None where it has no
    meaning. docs/python.md lists the public ones."""

    def __init__(self, sample: Sample, settings: Settings, flat: bool) -> None:
        self.sample, self.settings, self._flat = sample, settings, flat
        self.input_names: Names | None = None

    @abstractmethod
    def signal(self, x: Array) -> Array:
        """h at each row of x, (m, k), before any sign is taken."""

    def predict(self, x: ArrayLike) -> Array:
        """h(x), or for classes its sign. With several inputs, a flat x is one point.

        A frame that holds all the columns of the fit is read by name, and anything else by place.
        """
        x = by_name(x, self.input_names)
        inputs, n = as_columns("x", x), self.sample.inputs
        if n > 1 and np.ndim(x) == 1:
            inputs = inputs.T
        if inputs.shape[1] != n:
            raise InputError(f"The model takes {n} inputs, but x has {inputs.shape[1]}.")
        check_values("x", inputs)
        h = self._exact_signal(inputs)
        if not np.isfinite(h).all():
            row = np.argwhere(~np.isfinite(h))[0, 0]
            raise InputError(f"At row {row + 1} of x, a term is undefined or too large.")
        return self._shaped(np.sign(h) if self.settings.classes else h)

    def error(self, x: Array, y: Array) -> float:
        return mean_error(self.signal(x), y, self.settings.classes)

    @lazy
    def e_in(self) -> float:
        return self.error(self.sample.x, self.sample.y)

    @lazy
    def weights(self) -> Array | None:
        return None

    @property
    def terms(self) -> list[str] | None:
        return None

    @property
    def rank(self) -> int | None:
        return None

    @lazy
    def run(self) -> Run | None:
        return None

    @property
    def status(self) -> Status | None:
        return self.run.status if self.run else None

    @property
    def steps(self) -> int | None:
        return int(self.run.steps[-1]) if self.run else None

    @property
    def path(self) -> Array | None:
        return None

    @property
    def costs(self) -> Array | None:
        return self.run.costs if self.run else None

    @property
    def warnings(self) -> list[str]:
        return []

    def _exact_signal(self, x: Array) -> Array:
        return self.signal(x)

    def _shaped(self, values: Array) -> Array:
        return values[..., 0] if self._flat else values


class LocalFit(Fit):
    """Locally weighted regression: the training data is the model."""

    def __init__(self, sample: Sample, settings: Settings, flat: bool, tau: float) -> None:
        super().__init__(sample, settings, flat)
        self.tau, self.spread = float(tau), sample.spread(settings.scale)

    def signal(self, x: Array) -> Array:
        return self.sample.neighbourhood.predict(x, self.tau, self.spread)


class LinearFit(Fit):
    """h(x) = θᵀφ(x), with θ found directly or by an iterative solver."""

    def __init__(
        self, sample: Sample, settings: Settings, flat: bool, resume: Resume | None = None
    ) -> None:
        super().__init__(sample, settings, flat)
        self.problem = sample.problem(settings.basis, settings.intercept)
        self.objective = Objective(self.problem, settings)
        self.resume = resume

    @lazy
    def run(self) -> Run | None:
        solver, sample, objective = self.settings.solver, self.sample, self.objective
        if isinstance(solver, Descent):
            return descend(objective, sample, solver, self.settings.seed, self.resume)
        if not isinstance(solver, Iterative):
            return None
        if sample.rows * self.problem.size > _MOST_PERCEPTRON_CELLS:
            raise InputError(f"The perceptron takes at most {_MOST_PERCEPTRON_CELLS:,} features.")
        limit = perceptron_steps(solver)
        start = starting_weights(objective, solver)[:, 0]
        X = objective.design(sample.x)
        return perceptron(X, sample.y[:, 0], start, limit, self.settings.seed)

    @lazy
    def hypothesis(self) -> Hypothesis:
        """The solver's answer: the optimum, the end of the run, or what is in the pocket."""
        if not (run := self.run):
            return self.objective.optimum
        if run.pocket is not None and isinstance(self.settings.solver, Pocket):
            return self.objective.hypothesis(run.path[run.pocket[-1]])
        return self.objective.hypothesis(run.path[-1])

    @property
    def exact_hypothesis(self) -> Hypothesis:
        return self.hypothesis if self.run else self.objective.exact_optimum

    @property
    def _quick_is_exact(self) -> bool:
        """Whether the quick optimum is good to 13 digits, or there is no better to be had."""
        return bool(self.run) or self.objective.cancellation(working=True) < _HARMLESS_CANCELLATION

    def signal(self, x: Array) -> Array:
        return self.hypothesis(x)

    def _exact_signal(self, x: Array) -> Array:
        if self._quick_is_exact:
            return self.signal(x)
        return self.objective.exact_optimum.precisely(x)

    def training_error(self, h: Hypothesis) -> float:
        if self.settings.classes:
            return mean_error(h(self.sample.x), self.sample.y, classes=True)
        return float(self.objective.squared_errors(h).mean()) / self.sample.rows

    def r2(self, h: Hypothesis) -> Array | None:
        """For each output; uncentred without an intercept, and None if y never varies."""
        z = self.problem.triangle[1]
        variation = norms(z[int(self.problem.intercept) :])
        if not (variation > 1e-16 * np.abs(z[0])).all():
            return None
        with np.errstate(over="ignore"):
            return 1 - (self.objective.residual_norms(h) / variation) ** 2

    @lazy
    def e_in(self) -> float:
        h = self.hypothesis if self._quick_is_exact else self.exact_hypothesis
        return self.training_error(h)

    @lazy
    def weights(self) -> Array | None:
        return self._shaped(self.exact_hypothesis.theta)

    def labels(self, names: Sequence[str]) -> list[str]:
        return ["1"] * self.problem.intercept + self.problem.features.labels(names)

    @property
    def terms(self) -> list[str]:
        return self.labels(input_symbols(self.sample.inputs))

    @property
    def rank(self) -> int:
        return self.problem.rank

    @property
    def path(self) -> Array | None:
        return self._shaped(self.objective.scaling.to_original(self.run.path)) if self.run else None

    @property
    def warnings(self) -> list[str]:
        found = [self.rank_warning(), self.digits_warning(), self.cancellation_warning()]
        return [sentence for sentence in found if sentence]

    def rank_warning(self) -> str | None:
        m, p, rank = self.sample.rows, self.problem.size, self.rank
        if self.objective.rank == p:
            return None
        low, high, *_ = self.sample.summary
        if m < p:
            points = "One point" if m == 1 else f"{m} points"
            cause = f"{points} cannot decide {p} weights"
        elif (low == high).all():
            cause = "Every point has the same x"
        else:
            cause = "On this data some terms are combinations of others, to within rounding"
        return f"{cause}: X has rank {rank} of {p}, so this is the minimum-norm solution."

    def digits_warning(self) -> str | None:
        digits = self.objective.trusted_digits
        if digits >= 11:
            return None
        return (
            f"The terms are nearly dependent: trust about {digits} digits of each weight, "
            "and of the figures that follow from them."
        )

    def cancellation_warning(self) -> str | None:
        """Rounded weights can be correct and still miss the curve, when huge terms cancel."""
        if self.objective.cancellation(working=False) < _RUINOUS_CANCELLATION:
            return None
        remedy = "use fewer terms or a larger λ"
        if isinstance(self.problem.features, Monomials):
            remedy = "predict from a JSON or Python export, which holds a stable form"
        trouble = "The terms cancel so heavily that rounded weights cannot reproduce the curve"
        return f"{trouble}; {remedy}."


def mean_error(signal: Array, y: Array, classes: bool) -> float:
    """The mean squared error, or for classes the fraction misclassified."""
    with np.errstate(over="ignore", invalid="ignore"):
        return float(np.mean(misclassified(signal, y) if classes else (signal - y) ** 2))


def fit_sample(
    sample: Sample, settings: Settings, flat: bool = False, resume: Resume | None = None
) -> Fit:
    if isinstance(settings.solver, LocallyWeighted):
        return LocalFit(sample, settings, flat, settings.solver.tau)
    return LinearFit(sample, settings, flat, resume)


def fit(
    x: ArrayLike,
    y: ArrayLike,
    *,
    basis: Basis = Linear(),
    intercept: bool = True,
    ridge: float = 0.0,
    penalize_intercept: bool = False,
    scale: Scale = "none",
    cost: Cost = "half-sum",
    solver: Solver = Direct(),
    classes: bool = False,
    seed: int = 0,
) -> Fit:
    """Minimise J(θ) = c·(‖Xθ − y‖² + λΣθⱼ²), where X holds φ(x) and λ is `ridge`.

    x is (m,) or (m, n) and y is (m,) or (m, k). With `classes`, y holds ±1. Bad input raises
    `InputError`.
    """
    settings = Settings(
        basis=basis,
        intercept=intercept,
        ridge=ridge,
        penalize_intercept=penalize_intercept,
        scale=scale,
        cost=cost,
        solver=solver,
        classes=classes,
        seed=seed,
    )
    if isinstance(solver, LocallyWeighted) and (basis != Linear() or ridge or not intercept):
        raise InputError("Locally weighted regression fits plain lines: no basis, λ or intercept.")
    sample = Sample(as_columns("x", x), as_columns("y", y))
    if classes and (sample.outputs > 1 or (np.abs(sample.y) != 1).any()):
        raise InputError("For classes, y must be one column of +1 and −1.")
    result = fit_sample(sample, settings, flat=np.ndim(y) < 2)
    result.input_names = column_names(x)
    if isinstance(result, LinearFit):
        _ = result.hypothesis  # solve now, so that any error is raised here
    return result
