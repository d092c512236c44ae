"""Learning curves: the errors of a model as it is given more and more of the points.

Each fit knows only its own points, except under the conventions of Ng's exercises. He makes and
scales the terms once, on all the training rows, and a shuffle draws as many validation rows as
training rows.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lfd_gui.model.catalogue.courses import course_followed
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.errors import InputError
from lfd_gui.model.features import Linear
from lfd_gui.model.fitting import fit_sample, linear_fit
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.effort import check_effort, fit_seconds
from lfd_gui.model.studies.validation import finite_or_infinite
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.support.progress import stage

Signal = Callable[[Array], Array]
Fitter = Callable[[Sample], tuple[float, Signal]]  # gives the training error, and h

_SIZES = 16
_HELD_BACK = 0.2
_SIZES_IN_ORDER = 100
_FEWEST_SHUFFLES = 3
_MOST_SHUFFLES = 50
_AIM_SECONDS = 1.5


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """The mean errors of fits to each of `sizes` points, over `shuffles` random choices of them."""

    sizes: Indices
    training: Array
    validation: Array
    shuffles: int
    left_out: int  # predictions that are not counted, as their fit never saw the point’s level


def learning_curve(
    sample: Sample, settings: Settings, test: Sample | None, in_order: bool = False
) -> LearningCurve:
    """Judge each fit on `test`, or with none on the last fifth of each shuffle.

    `in_order` takes the first 1, 2, … rows as they stand, in place of the shuffles.
    """
    held_back = 0 if test else max(1, round(_HELD_BACK * sample.rows))
    largest = sample.rows - held_back
    if largest < 3:
        raise InputError(f"A learning curve needs at least {3 if test else 4} training points.")
    as_ng = course_followed(settings) == "ng"
    sizes = _sizes_in_order(largest) if in_order else _sizes(largest, fewest=1 if as_ng else 2)
    queries = test.rows if test else held_back
    seconds = sum(fit_seconds(size, sample.inputs, settings, size + queries) for size in sizes)
    shuffles = int(np.clip(_AIM_SECONDS / seconds, _FEWEST_SHUFFLES, _MOST_SHUFFLES))
    if in_order:
        shuffles = 1
    work = f"This learning curve takes {shuffles * len(sizes)} long fits"
    check_effort(shuffles * seconds, work, "Use fewer points, terms or steps.")

    fitted = _with_shared_terms(sample, settings) if as_ng else _afresh(settings)
    random = np.random.default_rng(settings.seed)
    errors = np.full((shuffles, len(sizes), 2), np.nan)
    left_out = 0
    for shuffle in range(shuffles):
        order = np.arange(sample.rows) if in_order else random.permutation(sample.rows)
        x, y = sample.x[order], sample.y[order]
        unseen = test or sample.like(x[largest:], y[largest:])
        for place, size in enumerate(sizes):
            with stage(shuffle * len(sizes) + place, shuffles * len(sizes)):
                seen = sample.like(x[:size], y[:size])
                errors[shuffle, place, 0], h = fitted(seen)
                drawn = np.arange(unseen.rows)
                if as_ng and not in_order:
                    drawn = random.choice(unseen.rows, min(size, unseen.rows), replace=False)
                if (known := seen.has_levels_of(unseen.x[drawn])).any():
                    rows = drawn[known]
                    error = settings.task.mean_error(h(unseen.x[rows]), unseen.y[rows])
                    errors[shuffle, place, 1] = finite_or_infinite(error)
                left_out += int(np.sum(~known))
    judged = ~np.isnan(errors[:, :, 1]).all(axis=0)
    if not judged.any():
        raise InputError("The held-back points all have a level that the training points lack.")
    training, validation = np.nanmean(errors[:, judged], axis=0).T
    return LearningCurve(sizes[judged], training, validation, shuffles, left_out)


def _afresh(settings: Settings) -> Fitter:
    def fitted(seen: Sample) -> tuple[float, Signal]:
        fit = fit_sample(seen, settings)
        return fit.e_in, fit.h

    return fitted


def _with_shared_terms(sample: Sample, settings: Settings) -> Fitter:
    """Fits to the terms as the whole sample places and scales them."""
    if not settings.solver.has_weights:
        return _afresh(settings)
    whole = linear_fit(sample, settings)
    first = int(whole.features.intercept)
    if whole.features.size == first:
        return _afresh(settings)
    on_terms = changed(settings, basis=Linear(), by=None, scale="none")

    def terms(x: Array) -> Array:
        return whole.scaled_terms(x)[:, first:]

    def fitted(seen: Sample) -> tuple[float, Signal]:
        fit = fit_sample(Sample(terms(seen.x), seen.y), on_terms)
        return fit.e_in, lambda x: fit.h(terms(x))

    return fitted


def _sizes_in_order(largest: int) -> Indices:
    if largest <= _SIZES_IN_ORDER:
        return np.arange(1, largest + 1)
    return np.unique(np.geomspace(1, largest, _SIZES_IN_ORDER // 2).round().astype(np.intp))


def _sizes(largest: int, fewest: int) -> Indices:
    """Closer together at the small end, where the errors change fastest."""
    if largest <= _SIZES + 1:
        return np.arange(fewest, largest + 1)
    return np.unique(np.geomspace(fewest, largest, _SIZES).round().astype(np.intp))
