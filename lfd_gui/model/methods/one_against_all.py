"""A method for two classes, used on many: once for each class against the rest."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.features.kernels import Expansion
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.parameters import changed
from lfd_gui.model.problem import Problem
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.run import Status
from lfd_gui.model.support.arrays import Array, lazy
from lfd_gui.model.support.progress import stage


class OneAgainstAllFit(LinearFit):
    """A loss needs none of this: on columns of ±1 it already fits each class apart."""

    optimum_name = "one against all"
    why_no_steps = "Each class has a fit of its own, so there is no one run to play."
    why_not_likeliest = "each class is fitted apart from the others"
    solution_is_optimum = False
    condition = 1.0

    def __init__(
        self,
        sample: Sample,
        settings: Settings,
        fit_two: Callable[[Sample, Settings], Fit],
        problem: Problem | None = None,
    ) -> None:
        super().__init__(sample, settings, problem)
        self.fit_two = fit_two

    @lazy
    def _each(self) -> list[LinearFit]:
        sample = self.sample
        settings = changed(self.settings, task=TWO_CLASSES)
        fits = []
        for place in range(sample.outputs):
            with stage(place, sample.outputs):
                fit = self.fit_two(sample.like(sample.x, sample.y[:, [place]]), settings)
                if not isinstance(fit, LinearFit):
                    raise InputError("One against all needs a model that has weights.")
                _ = fit.hypothesis
            fits.append(fit)
        return fits

    @lazy
    def hypothesis(self) -> Hypothesis:
        return self.with_weights(np.hstack([fit.hypothesis.scaled for fit in self._each]))

    @property
    def solution(self) -> Hypothesis:
        return self.hypothesis

    @property
    def has_optimum(self) -> bool:
        return all(fit.has_optimum for fit in self._each)

    @property
    def why_no_optimum(self) -> str | None:
        return next((fit.why_no_optimum for fit in self._each if not fit.has_optimum), None)


class KernelsAgainstAllFit(Fit):
    """The model is the points that are a support vector for any class."""

    why_no_weights = "with a kernel, the model is its support vectors"
    why_no_steps = OneAgainstAllFit.why_no_steps
    why_no_noise = "The SVM widens a margin, and is no model of noise."

    def __init__(
        self, sample: Sample, settings: Settings, fit_two: Callable[[Sample, Settings], Fit]
    ) -> None:
        super().__init__(sample, settings)
        self.fit_two = fit_two

    @lazy
    def _each(self) -> list[tuple[Expansion, str | None]]:
        """Only the answers are kept, since each fit holds many rows of its kernel."""
        sample = self.sample
        settings = changed(self.settings, task=TWO_CLASSES)
        found = []
        for place in range(sample.outputs):
            with stage(place, sample.outputs):
                fit = self.fit_two(sample.like(sample.x, sample.y[:, [place]]), settings)
                assert fit.expansion
                found.append((fit.expansion, fit.why_no_optimum))
        return found

    @lazy
    def expansion(self) -> Expansion:
        each = [sums for sums, _ in self._each]
        stacked = np.vstack([sums.vectors for sums in each])
        vectors, rows = np.unique(stacked, axis=0, return_inverse=True)
        columns = np.repeat(np.arange(len(each)), [len(sums.vectors) for sums in each])
        coefficients = np.zeros((len(vectors), len(each)))
        values = np.concatenate([sums.coefficients[:, 0] for sums in each])
        np.add.at(coefficients, (rows.ravel(), columns), values)
        b = np.concatenate([sums.b for sums in each])
        return replace(each[0], vectors=vectors, coefficients=coefficients, b=b)

    def h(self, x: Array) -> Array:
        return self.expansion(x)

    @property
    def why_no_optimum(self) -> str | None:
        return next((sentence for _, sentence in self._each if sentence), None)

    @property
    def status(self) -> Status | None:
        return "no-optimum" if self.why_no_optimum else None
