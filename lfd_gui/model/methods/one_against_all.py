"""A method for two classes, used on many: once for each class against the rest."""

from collections.abc import Callable

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.parameters import changed
from lfd_gui.model.problem import Problem
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import lazy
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
        self._fit_two = fit_two

    @lazy
    def _each(self) -> list[LinearFit]:
        sample = self.sample
        settings = changed(self.settings, task=TWO_CLASSES)
        fits = []
        for place in range(sample.outputs):
            with stage(place, sample.outputs):
                fit = self._fit_two(sample.like(sample.x, sample.y[:, [place]]), settings)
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
