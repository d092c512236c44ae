"""A method for two classes, used on many: once for each class against the rest."""

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, TypeVar, cast

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.features.kernels import Expansion
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.svm import ExpansionFit
from lfd_gui.model.parameters import changed
from lfd_gui.model.problem import Problem
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, lazy
from lfd_gui.model.support.progress import stage

T = TypeVar("T")
FitTwo = Callable[[Sample, Settings], Fit]


class AgainstAll(Fit, Generic[T]):
    """A loss needs none of this: on columns of ±1 it already fits each class apart."""

    why_no_steps = "Each class has a fit of its own, so there is no one run to play."
    why_no_one_cost = (
        "Each class has a fit of its own, and Signals shows which wins. "
        "Set one class against the rest to see its working."
    )
    fit_two: FitTwo

    def answer_of(self, fit: Fit) -> T:
        """What is kept of one class's fit, which may itself hold many rows of a kernel."""
        raise NotImplementedError

    @property
    def answers(self) -> list[T]:
        return [answer for answer, _ in self._each]

    @property
    def why_no_optimum(self) -> str | None:
        return next((sentence for _, sentence in self._each if sentence), None)

    @lazy
    def _each(self) -> list[tuple[T, str | None]]:
        sample = self.sample
        settings = changed(self.settings, task=TWO_CLASSES)
        found = []
        for place in range(sample.outputs):
            with stage(place, sample.outputs):
                fit = self.fit_two(sample.like(sample.x, sample.y[:, [place]]), settings)
                found.append((self.answer_of(fit), fit.why_no_optimum))
        return found


class WeightsAgainstAllFit(AgainstAll[Array], LinearFit):
    optimum_name = "one against all"
    why_not_likeliest = "each class is fitted apart from the others"
    solution_is_optimum = False
    condition = 1.0

    def __init__(
        self, sample: Sample, settings: Settings, fit_two: FitTwo, problem: Problem | None = None
    ) -> None:
        super().__init__(sample, settings, problem)
        self.fit_two = fit_two

    def answer_of(self, fit: Fit) -> Array:
        return cast(LinearFit, fit).hypothesis.scaled

    @lazy
    def hypothesis(self) -> Hypothesis:
        return self.with_weights(np.hstack(self.answers))

    @property
    def solution(self) -> Hypothesis:
        return self.hypothesis

    @property
    def has_optimum(self) -> bool:
        return not self.why_no_optimum


class KernelsAgainstAllFit(AgainstAll[Expansion], ExpansionFit):
    """The model is the points that are a support vector for any class."""

    def __init__(self, sample: Sample, settings: Settings, fit_two: FitTwo) -> None:
        super().__init__(sample, settings)
        self.fit_two = fit_two

    def answer_of(self, fit: Fit) -> Expansion:
        return cast(Expansion, fit.expansion)

    @lazy
    def expansion(self) -> Expansion:
        each = self.answers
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
