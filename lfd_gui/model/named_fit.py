"""A fit as a Python program has it: under the program's own names, labels and shapes."""

from collections.abc import Callable
from functools import partial
from typing import Any
from warnings import warn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lfd_gui.model.data.frame_inputs import Naming, query_inputs
from lfd_gui.model.data.tasks import CURVE, winners
from lfd_gui.model.errors import InputError
from lfd_gui.model.inference import caveats
from lfd_gui.model.inference.figures import (
    FitFigures,
    NestedTest,
    fit_figures,
    nested_test,
    variance_inflation,
)
from lfd_gui.model.inference.influence import residuals
from lfd_gui.model.inference.intervals import Intervals, intervals_at
from lfd_gui.model.inference.likelihood import contrasts, standard_errors
from lfd_gui.model.inference.summary import Summary, summary_of
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.stepped_fit import SteppedFit
from lfd_gui.model.solvers.run import Run, Status
from lfd_gui.model.support.arrays import Array, Indices, lazy
from lfd_gui.model.support.checks import check_predictions
from lfd_gui.model.support.symbols import input_symbols


class NamedFit:
    """A fitted model. docs/python.md lists the public members.

    Each is computed when first read, and is None where it has no meaning.
    """

    def __init__(
        self,
        fit: Fit,
        naming: Naming,
        to_last_digits: Callable[[], Fit],
        read: Callable[[ArrayLike], Array] | None = None,
    ) -> None:
        """`read` gives the inputs to predict from, where they are not just the columns of x."""
        self.fit = fit
        self.sample = fit.sample
        self.settings = fit.settings
        self.run: Run | None = fit.run if isinstance(fit, SteppedFit) else None
        self._naming = naming
        self._read = read or partial(
            query_inputs, columns=fit.sample.columns, names=naming.inputs, n=fit.sample.inputs
        )
        self._to_last_digits = to_last_digits
        self._is_rough = False
        if isinstance(fit, LinearFit):
            _ = fit.hypothesis  # solve now, so that any error is raised at once
            self._is_rough = not self.run and fit.problem.is_rough
        else:
            _ = fit.expansion

    def predict(self, x: ArrayLike) -> Array:
        """h(x), or the class. With several inputs, a flat x is one point.

        A frame that has any of the fit's names is read by name, and anything else by place.
        """
        h = self._h(x)
        if (values := self._naming.class_values) is None:
            return self._shaped(self.settings.task.decide(h))
        return values[winners(h)] if len(values) > 2 else self._shaped(values[(h > 0).astype(int)])

    def probability(self, x: ArrayLike) -> Array:
        """That of the class +1, or a column for each of many. It takes x as `predict` does."""
        if not self.settings.gives_probabilities:
            raise InputError("Only the logistic loss and the discriminant give probabilities.")
        return self._shaped(self.settings.expected(self._h(x)))

    def intervals(self, x: ArrayLike) -> Intervals:
        """The 95% intervals at x, as (low, high): `mean` for the mean, and `new` for a new y."""
        fit = self._with_weights("No interval")
        inputs = self._read(x)
        check_predictions(fit.h(inputs))
        return intervals_at(fit, inputs).shaped(self._shaped)

    def test_against(self, other: "NamedFit") -> NestedTest:
        """The F or likelihood-ratio test between this fit and one that is nested in it."""
        if not isinstance(other, NamedFit):
            raise InputError(f"A fit is tested against another fit, not {type(other).__name__}.")
        return nested_test(*(each._with_weights("There is no test") for each in (self, other)))

    @property
    def classes(self) -> NDArray[Any] | None:
        """Their values: the negative and then the positive, or all of many in order."""
        if self.settings.task == CURVE:
            return None
        values = self._naming.class_values
        return np.array([-1.0, 1.0]) if values is None else values

    @lazy
    def contrasts(self) -> Array | None:
        """For softmax, each later class's weights less the first's."""
        found = contrasts(self._linear, self._linear.hypothesis) if self._linear else None
        return None if found is None else found[:, 1:]

    @property
    def e_in(self) -> float:
        return (self._exact if self._is_rough else self.fit).e_in

    @lazy
    def weights(self) -> Array | None:
        return self._shaped(self._linear.hypothesis.theta) if self._linear else None

    @property
    def terms(self) -> list[str] | None:
        if not isinstance(self.fit, LinearFit):
            return None
        columns = self.sample.columns
        by_name = columns.categories or self.fit.features.basis != self.settings.basis
        names = columns.names if by_name else input_symbols(self.sample.inputs)
        return self.fit.features.labels(names)

    @property
    def rank(self) -> int | None:
        return self.fit.rank if isinstance(self.fit, LinearFit) else None

    @property
    def status(self) -> Status | None:
        return self.fit.status

    @property
    def support(self) -> Indices | None:
        return self.fit.margins.support if self.fit.margins else None

    @property
    def alpha(self) -> Array | None:
        return self.fit.margins.alpha if self.fit.margins else None

    @property
    def margin(self) -> float | None:
        return self.fit.margins.margin if self.fit.margins else None

    @property
    def steps(self) -> int | None:
        return int(self.run.steps[-1]) if self.run else None

    @property
    def path(self) -> Array | None:
        if not (self.run and self._linear):
            return None
        return self._shaped(self._linear.scaling.to_original(self.run.path))

    @property
    def costs(self) -> Array | None:
        return self.run.costs if self.run else None

    @property
    def warnings(self) -> list[str]:
        return [*caveats.all_of(self.fit), *self._naming.assumptions]

    @lazy
    def std_errors(self) -> Array | None:
        errors = standard_errors(self._linear) if self._linear else None
        if errors is None:
            return None
        return self._shaped(errors) if self.contrasts is None else errors[:, 1:]

    @lazy
    def residuals(self) -> Array:
        """y − h(x) at each training row. Against a probability, the classes count as 1 and 0."""
        h = (self._exact if self._is_rough else self.fit).h(self.sample.x)
        return self._shaped(residuals(self.settings, h, self.sample.y))

    @lazy
    def r2(self) -> Array | float | None:
        r2 = self._linear.r2_of(self._linear.hypothesis) if self._linear else None
        return self._for_each_output(r2)

    @property
    def sigma(self) -> Array | float | None:
        return self._for_each_output(self._figures.sigma)

    @property
    def f(self) -> Array | float | None:
        return self._for_each_output(self._figures.f)

    @property
    def f_p(self) -> Array | float | None:
        return self._for_each_output(self._figures.f_p)

    @property
    def aic(self) -> Array | float | None:
        return self._for_each_output(self._figures.aic)

    @property
    def bic(self) -> Array | float | None:
        return self._for_each_output(self._figures.bic)

    @lazy
    def vif(self) -> Array | None:
        return variance_inflation(self._linear) if self._linear else None

    def summary(self) -> Summary:
        """The weights under the columns' names, with their errors, and how well the model fits."""
        return summary_of(self._exact, self._naming)

    def __repr__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return self.summary().html

    @lazy
    def _exact(self) -> Fit:
        """The end of a run has no further digits."""
        return self.fit if self.run else self._to_last_digits()

    @property
    def _linear(self) -> LinearFit | None:
        return self._exact if isinstance(self._exact, LinearFit) else None

    @lazy
    def _figures(self) -> FitFigures:
        return fit_figures(self._linear) if self._linear else FitFigures()

    def _with_weights(self, refusal: str) -> LinearFit:
        if not self._linear:
            raise InputError(f"{refusal}: {self.fit.why_no_weights}.")
        return self._linear

    def _for_each_output(self, figures: Array | None) -> Array | float | None:
        is_one = self._naming.is_flat or self.settings.task != CURVE
        return float(figures[0]) if figures is not None and is_one else figures

    def _h(self, x: ArrayLike) -> Array:
        if self.run and self.run.shortfall:
            warn(self.run.shortfall, stacklevel=3)
        inputs = self._read(x)
        h = (self._exact if self._is_rough else self.fit).h(inputs)
        check_predictions(h)
        return h

    def _shaped(self, values: Array) -> Array:
        return values[..., 0] if self._naming.is_flat else values
