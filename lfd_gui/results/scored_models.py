"""The pinned models and the present one, scored on the same rows and the same folds."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations
from math import isclose, isfinite
from typing import NamedTuple

import numpy as np

from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document, Pin
from lfd_gui.document.keeping import present_pin
from lfd_gui.document.points import split
from lfd_gui.model.errors import InputError
from lfd_gui.model.inference.figures import NestedTest, fit_figures, nested_test
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.effort import fit_seconds
from lfd_gui.model.studies.validation import cross_validate, on_unseen, unseen_rows
from lfd_gui.model.support.progress import stage
from lfd_gui.results.cache import Cache
from lfd_gui.results.pinned_fits import deciding_settings, on_same_rows, refit
from lfd_gui.results.scoring import scores

_DRAG_SECONDS = 0.03  # for one model's cross-validation, while a point is being dragged
_DRAG_ROWS = 20_000  # past which AIC and the tests wait for a drag to end
_TIE = 1e-9  # errors this close, relatively, differ only by rounding


class Figures(NamedTuple):
    """One model's figures in a comparison.

    None where there is no such figure. If a refusal is the cause, `trouble` holds it.
    """

    weights: int | None = None
    e_in: float | None = None
    e_cv: float | None = None
    e_val: float | None = None
    e_out: float | None = None
    trouble: str = ""
    remark: str = ""
    aic: float | None = None


class ScoredModel(NamedTuple):
    """One model. Only the present one can lack a `pin`."""

    pin: Pin | None
    inputs: tuple[str, ...]
    settings: Settings
    is_present: bool
    figures: Figures = Figures()
    nested: tuple[int, NestedTest] | None = None  # against the largest model in it, by its place


@dataclass(frozen=True)
class ScoredModels:
    """Several models scored on the same rows.

    `counts` are the shared rows of each set. `folds` is None for leave-one-out.

    `left_out` rows would serve some of the models, but not all. They lack a value in one of the
    columns `lacking`, or have a level that no training row has.
    """

    models: tuple[ScoredModel, ...]
    counts: dict[RowSet, int]
    folds: int | None
    left_out: int = 0
    lacking: tuple[str, ...] = ()
    why_no_test: str = ""

    @property
    def by_validation_rows(self) -> bool:
        """Whether they decide which model is best. Otherwise cross-validation does."""
        return self.counts[RowSet.VALIDATION] > 0

    @property
    def best(self) -> int | None:
        """The place of the least validation error; of equals, the one with the fewest weights.

        None unless two models can be told apart by it. The test error never has a say.
        """
        errors = {}
        for place, model in enumerate(self.models):
            error = model.figures.e_val if self.by_validation_rows else model.figures.e_cv
            if error is not None:
                errors[place] = error
            elif not model.figures.trouble:
                return None  # it is still to come
        finite = [error for error in errors.values() if isfinite(error)]
        if len(errors) < 2 or not finite:
            return None
        equals = [place for place in errors if isclose(errors[place], min(finite), rel_tol=_TIE)]
        return min(equals, key=self._size)

    def _size(self, place: int) -> float:
        weights = self.models[place].figures.weights
        return np.inf if weights is None else weights


def score_models(document: Document, folds: int | None, cache: Cache) -> ScoredModels:
    """Score every model. The present seed deals the folds for all of them."""
    models = _models(document)
    by_inputs, left_out = on_same_rows(document.data, [model.inputs for model in models], cache)
    parts = split(by_inputs[document.data.inputs])
    if folds is not None and folds >= len(parts.train):
        folds = None
    scored = []
    fits = {}
    for place, model in enumerate(models):
        settings = deciding_settings(model.settings, model.pin.step if model.pin else None)
        alone = Document(by_inputs[model.inputs], settings, document.dragged)
        with stage(place, len(models)):
            figures, fits[place] = _score(alone, folds, document.settings.seed, cache)
        scored.append(model._replace(figures=figures))
    why_no_test = ""
    if not document.dragged or len(parts.train) <= _DRAG_ROWS:
        tests, why_no_test = _nested_tests(fits)
        scored = [each._replace(nested=tests.get(place)) for place, each in enumerate(scored)]
    counts = {part: len(parts[part]) for part in RowSet}
    names = dict.fromkeys(name for model in models for name in model.inputs)
    table = document.data.table
    lacking = tuple(name for name in names if np.isnan(table[name].values[left_out]).any())
    return ScoredModels(tuple(scored), counts, folds, len(left_out), lacking, why_no_test)


def unscored(document: Document, folds: int | None) -> ScoredModels:
    """The same models, with no figures."""
    return ScoredModels(tuple(_models(document)), dict.fromkeys(RowSet, 0), folds)


def _models(document: Document) -> list[ScoredModel]:
    present = present_pin(document)
    models = [ScoredModel(pin, pin.inputs, pin.settings, pin is present) for pin in document.pins]
    if present is None:
        models.append(ScoredModel(None, document.data.inputs, document.settings, True))
    return models


def _score(
    document: Document, folds: int | None, seed: int, cache: Cache
) -> tuple[Figures, Fit | None]:
    try:
        fit = refit(document, cache)
        make = partial(_figures, document, fit, folds, seed)
        return cache.recall(document.data, "figures", (fit, folds, seed), make), fit
    except InputError as error:
        return Figures(trouble=str(error)), None


def _nested_tests(fits: dict[int, Fit | None]) -> tuple[dict[int, tuple[int, NestedTest]], str]:
    """Each model against the largest that is nested in it; and if there is none at all, why."""
    linear = [(place, fit) for place, fit in fits.items() if isinstance(fit, LinearFit)]
    tests = {}
    refusal = ""
    for (place, large), (other, small) in combinations(
        sorted(linear, key=lambda each: -each[1].rank), 2
    ):
        try:
            if place not in tests:
                tests[place] = other, nested_test(small, large)
        except InputError as error:
            refusal = str(error)
    return tests, "" if tests else refusal


def _figures(document: Document, fit: Fit, folds: int | None, seed: int) -> Figures:
    dragged = document.dragged
    sample = fit.sample
    settings = fit.settings
    errors = scores(document, fit, None, quick=dragged is not None)
    figures = Figures(_weights_in_use(fit), errors.e_in, None, errors.e_val, errors.e_out)
    if isinstance(fit, LinearFit) and (not dragged or sample.rows <= _DRAG_ROWS):
        aic = fit_figures(fit).aic
        figures = figures._replace(aic=None if aic is None else float(aic.sum()))
    one_fit = fit_seconds(sample.rows, sample.inputs, settings)
    if dragged and (folds or sample.rows) * one_fit > _DRAG_SECONDS:
        return figures
    try:
        e_cv = cross_validate(sample, changed(settings, seed=seed), folds)
        return figures._replace(
            e_cv=e_cv, remark="".join(on_unseen(unseen_rows(sample, folds, seed)))
        )
    except InputError as error:
        return figures._replace(trouble=str(error))


def _weights_in_use(fit: Fit) -> int | None:
    """All the weights, less those that a lasso sets to 0. Local regression keeps none."""
    if not isinstance(fit, LinearFit):
        return None
    if fit.settings.lasso:
        return int(np.count_nonzero(fit.hypothesis.scaled))
    return fit.features.size * fit.sample.outputs
