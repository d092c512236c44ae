"""A fitted model: linear in its weights, or locally weighted."""

from abc import ABC, abstractmethod
from copy import copy
from typing import TYPE_CHECKING, Any
from warnings import warn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lfd_gui.model.data.by_name import Names
from lfd_gui.model.design import Design
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain import caveats
from lfd_gui.model.frame_inputs import query_inputs
from lfd_gui.model.hypothesis import Hypothesis
from lfd_gui.model.local import local_line
from lfd_gui.model.losses.logistic import sigmoid
from lfd_gui.model.numerics import coverage
from lfd_gui.model.numerics.logistic_blocks import BlockedLogisticObjective
from lfd_gui.model.numerics.quadratic import QuadraticObjective
from lfd_gui.model.objective import DataObjective
from lfd_gui.model.parameters import declared
from lfd_gui.model.sample import Sample
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.perceptron import misclassified
from lfd_gui.model.solvers.recording import Resume, run_on_data
from lfd_gui.model.solvers.run import Run, Status
from lfd_gui.model.solvers.solver import Iterative
from lfd_gui.model.support.arrays import Array, lazy, norms
from lfd_gui.model.support.checks import check_predictions
from lfd_gui.model.support.progress import chunks
from lfd_gui.model.support.symbols import input_symbols

if TYPE_CHECKING:
    from lfd_gui.model.summary import Summary

_HARMLESS_CANCELLATION = 1e3  # float64 then predicts to 13 digits


class Fit(ABC):
    """A fitted model. docs/python.md lists the public members.

    Each is computed when first read, and is None where it has no meaning.
    """

    def __init__(self, sample: Sample, settings: Settings, flat: bool = False) -> None:
        self.sample = sample
        self.settings = settings.effective
        self.input_names: Names | None = None
        self.class_values: NDArray[Any] | None = None  # of −1 and +1, if y was given as others
        self.output_names: tuple[str, ...] | None = None
        self.class_names: tuple[str, str] | None = None  # of +1 and −1
        self.assumptions: list[str] = []  # made in reading x and y
        self.flat = flat  # whether y was given as a vector

    @abstractmethod
    def h(self, x: Array) -> Array:
        """h at each row of x, (m, k), before any sign is taken."""

    def predict(self, x: ArrayLike) -> Array:
        """h(x), or for classes its sign. With several inputs, a flat x is one point.

        A frame that has any of the fit's names is read by name, and anything else by place.
        """
        h = self._finite_h(x)
        if self.class_values is not None:
            return self._shaped(self.class_values[(h > 0).astype(int)])
        return self._shaped(np.sign(h) if self.settings.classes else h)

    def probability(self, x: ArrayLike) -> Array:
        """σ(θᵀφ(x)), the probability of the class +1. It takes x as `predict` does."""
        if (cut := self.settings.cut) is None:
            raise InputError("Only the logistic loss and the discriminant give probabilities.")
        return self._shaped(sigmoid(self._finite_h(x) + cut))

    def error(self, x: Array, y: Array) -> float:
        return mean_error(self.h(x), y, self.settings.classes)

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
        return self.assumptions

    @lazy
    def std_errors(self) -> Array | None:
        return None

    @lazy
    def residuals(self) -> Array | None:
        """y − h(x) at each training row. Against a probability, the classes count as 1 and 0."""
        from lfd_gui.model.influence import residuals

        return self._shaped(residuals(self.settings, self._exact_h(self.sample.x), self.sample.y))

    @lazy
    def r2(self) -> Array | float | None:
        return None

    def summary(self) -> "Summary":
        """The weights under the columns' names, with their errors, and how well the model fits."""
        from lfd_gui.model.summary import summary_of

        return summary_of(self)

    def __repr__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return self.summary().html

    def _inputs(self, x: ArrayLike) -> Array:
        """What the user gave as x, checked, (m, n)."""
        return query_inputs(x, self.sample.columns, self.input_names, self.sample.inputs)

    def _finite_h(self, x: ArrayLike) -> Array:
        if self.run and self.run.shortfall:
            warn(self.run.shortfall, stacklevel=3)
        h = self._exact_h(self._inputs(x))
        check_predictions(h)
        return h

    def _exact_h(self, x: Array) -> Array:
        return self.h(x)

    def _shaped(self, values: Array) -> Array:
        return values[..., 0] if self.flat else values


class LocalFit(Fit):
    """Locally weighted regression: the training data is the model."""

    def __init__(self, sample: Sample, settings: Settings, flat: bool = False) -> None:
        super().__init__(sample, settings, flat)
        if categories := sample.columns.categories:
            raise InputError(
                "Locally weighted regression measures distances, so its inputs must be numbers; "
                f"“{categories[0].name}” is a category."
            )
        self.tau = float(settings.solver.get("tau"))
        self.spread = sample.spread(settings.scale)

    def h(self, x: Array) -> Array:
        if self._has_shortcut(x):
            return self.sample.neighbourhood.predict(x, self.tau, self.spread)
        return self.lines(x)[0]

    def lines(self, queries: Array) -> tuple[Array, Array]:
        """The local line at each query (q, n): values (q, k) and slopes (q, n, k)."""
        sample = self.sample
        if self._has_shortcut(queries):
            return sample.neighbourhood.lines(queries, self.tau, self.spread)
        values = np.empty((len(queries), sample.outputs))
        slopes = np.empty((*queries.shape, sample.outputs))
        for one in chunks(len(queries), 1):
            query = queries[one.start]
            values[one], slopes[one] = local_line(sample.x, sample.y, query, self.tau, self.spread)
        return values, slopes

    def _has_shortcut(self, queries: Array) -> bool:
        return coverage.neighbourhood_serves(len(queries), self.sample.rows * self.sample.inputs)


class LinearFit(Fit):
    """h(x) from θᵀφ(x), with θ the optimum of J or the end of a solver's run."""

    def __init__(
        self, sample: Sample, settings: Settings, flat: bool = False, resume: Resume | None = None
    ) -> None:
        super().__init__(sample, settings, flat)
        kind = QuadraticObjective if coverage.triangle_serves(settings) else DataObjective
        if coverage.logistic_blocks_serve(self.settings, sample.rows):
            kind = BlockedLogisticObjective
        self.objective = kind(sample, self.settings)
        self.design: Design = self.objective.design
        self.resume = resume
        self.cost_token = object()  # the same one for fits that are known to share their J

    def beside(self, settings: Settings) -> "LinearFit":
        """Another fit of the same points. Two descents on one J share all that is known of it."""
        other = LinearFit(self.sample, settings)
        solver = other.settings.solver
        descents = solver.descends and self.settings.solver.descends
        same_kind = type(other.objective) is type(self.objective)
        if descents and same_kind and _but_solver(other.settings) == _but_solver(self.settings):
            other.objective = copy(self.objective)
            other.objective.settings = other.settings
            other.cost_token = self.cost_token
        return other

    @lazy
    def run(self) -> Run | None:
        return self.run_within(None)

    def run_within(self, budget: int | None) -> Run | None:
        """The run, cut short after `budget` steps; None for a solver that takes none."""
        solver = self.settings.solver
        if not isinstance(solver, Iterative):
            return None
        return run_on_data(self.objective, solver, self.resume, budget)

    @lazy
    def hypothesis(self) -> Hypothesis:
        """The solver's answer: the optimum, the end of the run, or what is in the pocket."""
        if not (run := self.run):
            return self.objective.solution
        return self.objective.hypothesis(run.path[run.reported()])

    @property
    def exact_hypothesis(self) -> Hypothesis:
        return self.hypothesis if self.run else self.objective.exact_solution

    def h(self, x: Array) -> Array:
        return self.hypothesis(x)

    def _exact_h(self, x: Array) -> Array:
        return self.h(x) if self._quick_is_exact else self.exact_hypothesis.precisely(x)

    @property
    def _quick_is_exact(self) -> bool:
        """Whether the quick optimum is good to 13 digits, or there is no better to be had."""
        if self.run:
            return True
        return caveats.cancellation(self.objective, working=True) < _HARMLESS_CANCELLATION

    def training_error(self, h: Hypothesis) -> float:
        if self.settings.classes:
            return mean_error(h(self.sample.x), self.sample.y, classes=True)
        with np.errstate(over="ignore"):
            return float(np.mean(self.objective.residual_norms(h) ** 2)) / self.sample.rows

    def r2_of(self, h: Hypothesis) -> Array | None:
        """R² for each output; None if y never varies."""
        triangle = self.design.triangle
        z = triangle.F[:, triangle.working.size :]
        variation = norms(z[int(self.design.spans_constant) :])
        if not (variation > 1e-16 * np.abs(z[0])).all():
            return None
        with np.errstate(over="ignore"):
            return 1 - (self.objective.residual_norms(h) / variation) ** 2

    @property
    def r2_name(self) -> str:
        """Where the terms cannot make a constant, R² measures y from 0 and not from its mean."""
        return "R²" if self.design.spans_constant else "uncentred R²"

    def automatic(self, output: int = 0) -> dict[str, float]:
        """The values in use for the parameters of the basis and the loss that may be left blank."""
        features = self.design.features
        loss = self.objective.loss.of_output(output)
        of_loss = {name: loss.get(name) for name in declared(type(loss))}
        return features.basis.automatic(features.constants) | of_loss

    @lazy
    def e_in(self) -> float:
        h = self.hypothesis if self._quick_is_exact else self.exact_hypothesis
        return self.training_error(h)

    @lazy
    def weights(self) -> Array | None:
        return self._shaped(self.exact_hypothesis.theta)

    @property
    def status(self) -> Status | None:
        """How the run ended, or "no-optimum" if J has none.

        However a search ends, short of diverging, it cannot have found what does not exist.
        """
        stopped = super().status
        return stopped if stopped == "diverged" or not self.lacks_optimum else "no-optimum"

    @property
    def lacks_optimum(self) -> bool:
        return not self.objective.has_optimum

    @property
    def terms(self) -> list[str]:
        columns = self.sample.columns
        by_name = self.design.features.basis != self.settings.basis
        return self.design.labels(columns.names if by_name else input_symbols(self.sample.inputs))

    @lazy
    def std_errors(self) -> Array | None:
        from lfd_gui.model.inference import standard_errors

        errors = standard_errors(self)
        return None if errors is None else self._shaped(errors)

    @lazy
    def r2(self) -> Array | float | None:
        r2 = None if self.settings.classes else self.r2_of(self.exact_hypothesis)
        return float(r2[0]) if r2 is not None and self.flat else r2

    @property
    def rank(self) -> int:
        return self.design.rank

    @property
    def path(self) -> Array | None:
        return self._shaped(self.objective.scaling.to_original(self.run.path)) if self.run else None

    @property
    def warnings(self) -> list[str]:
        from lfd_gui.model.inference import on_dispersion

        sentences = self.run.shortfall if self.run else None, on_dispersion(self)
        return [*filter(None, sentences), *self.assumptions, *caveats.all_of(self.objective)]


def mean_error(h: Array, y: Array, classes: bool) -> float:
    """The mean squared error, or for classes the fraction misclassified."""
    with np.errstate(over="ignore", invalid="ignore"):
        return float(np.mean(misclassified(h, y) if classes else (h - y) ** 2))


def _but_solver(settings: Settings) -> list[object]:
    return [getattr(settings, name) for name in settings.__struct_fields__ if name != "solver"]
