"""Learning curves: the errors of a model as it is given more and more of the points."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.errors import InputError
from lfd_gui.model.fitting import fit_sample
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.effort import check_effort, fit_seconds
from lfd_gui.model.studies.validation import finite_or_infinite
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.support.progress import stage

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
    sizes = _sizes_in_order(largest) if in_order else _sizes(largest)
    queries = test.rows if test else held_back
    seconds = sum(fit_seconds(size, sample.inputs, settings, size + queries) for size in sizes)
    shuffles = int(np.clip(_AIM_SECONDS / seconds, _FEWEST_SHUFFLES, _MOST_SHUFFLES))
    if in_order:
        shuffles = 1
    work = f"This learning curve takes {shuffles * len(sizes)} long fits"
    check_effort(shuffles * seconds, work, "Use fewer points, terms or steps.")

    random = np.random.default_rng(settings.seed)
    errors = np.full((shuffles, len(sizes), 2), np.nan)
    left_out = 0
    for shuffle in range(shuffles):
        order = np.arange(sample.rows) if in_order else random.permutation(sample.rows)
        x, y = sample.x[order], sample.y[order]
        unseen = test or sample.like(x[largest:], y[largest:])
        for place, size in enumerate(sizes):
            with stage(shuffle * len(sizes) + place, shuffles * len(sizes)):
                fit = fit_sample(sample.like(x[:size], y[:size]), settings)
                errors[shuffle, place, 0] = fit.e_in
                if (known := fit.sample.has_levels_of(unseen.x)).any():
                    error = fit.error(unseen.x[known], unseen.y[known])
                    errors[shuffle, place, 1] = finite_or_infinite(error)
                left_out += int(np.sum(~known))
    judged = ~np.isnan(errors[:, :, 1]).all(axis=0)
    if not judged.any():
        raise InputError("The held-back points all have a level that the training points lack.")
    training, validation = np.nanmean(errors[:, judged], axis=0).T
    return LearningCurve(sizes[judged], training, validation, shuffles, left_out)


def _sizes_in_order(largest: int) -> Indices:
    if largest <= _SIZES_IN_ORDER:
        return np.arange(1, largest + 1)
    return np.unique(np.geomspace(1, largest, _SIZES_IN_ORDER // 2).round().astype(np.intp))


def _sizes(largest: int) -> Indices:
    """Closer together at the small end, where the errors change fastest."""
    if largest <= _SIZES + 1:
        return np.arange(2, largest + 1)
    return np.unique(np.geomspace(2, largest, _SIZES).round().astype(np.intp))
