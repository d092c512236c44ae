"""Cross-validation: fit without some rows, predict them, and take the error over all the rows.

Each fold is a whole new fit, so whatever is learned from data (scaling, the centres of a basis)
never sees the rows it is tested on. `numerics/leverage.py` spares most of leave-one-out's fits.
"""

from collections.abc import Sequence

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.errors import InputError
from lfd_gui.model.fitting import fit_sample
from lfd_gui.model.numerics import leverage
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.effort import check_effort, fit_seconds
from lfd_gui.model.support.arrays import Array, Indices, Mask
from lfd_gui.model.support.checks import check_count
from lfd_gui.model.support.progress import stage

MAX_REPEATS = 1_000


def cross_validate(sample: Sample, settings: Settings, folds: int | None) -> float:
    """E_cv by `folds` folds, or with None by leaving out one row at a time.

    It is infinite if a fold's predictions overflow.
    """
    check_folds(sample.rows, folds)
    check_validation_effort(sample, [settings], folds)
    if folds is None or folds == sample.rows:
        signals = leave_one_out(sample, settings)
    else:
        signals = held_out(sample, settings, deal(sample.rows, folds, settings.seed))
    judged = judged_rows(sample, folds, settings.seed)
    return finite_or_infinite(settings.task.mean_error(signals[judged], sample.y[judged]))


def shuffles(settings: Settings, repeats: int) -> list[Settings]:
    """The settings under their own seed, and under each of those that follow it."""
    check_count("The number of repeats", repeats, 1, MAX_REPEATS)
    return [changed(settings, seed=(settings.seed + each) % 2**32) for each in range(repeats)]


def mean_over_shuffles(
    sample: Sample, settings: Settings, folds: int | None, repeats: int
) -> float:
    each = shuffles(settings, repeats)
    check_validation_effort(sample, [settings], folds, repeats)
    total = 0.0
    for index, shuffled in enumerate(each):
        with stage(index, repeats):
            total += cross_validate(sample, shuffled, folds)
    return total / repeats


def unseen_rows(sample: Sample, folds: int | None, seed: int) -> Mask:
    """The rows with a level that only their own fold holds. No fit to the rest can predict them."""
    unseen = np.zeros(sample.rows, bool)
    for category in sample.columns.categories:
        codes = sample.x[:, category.place].astype(np.intp)
        totals = np.bincount(codes)
        if folds is None or folds == sample.rows:
            unseen |= totals[codes] == 1
            continue
        for rows in deal(sample.rows, folds, seed):
            unseen[rows] |= (np.bincount(codes[rows], minlength=len(totals)) == totals)[codes[rows]]
    return unseen


def judged_rows(sample: Sample, folds: int | None, seed: int) -> Mask:
    judged = ~unseen_rows(sample, folds, seed)
    if not judged.any():
        raise InputError("Every row has a level that the other folds lack, so none can be judged.")
    return judged


def on_unseen(unseen: Mask) -> list[str]:
    """The sentence that counts `unseen_rows`, if there are any."""
    if not (count := np.count_nonzero(unseen)):
        return []
    rows = "1 row" if count == 1 else f"{count:,} rows"
    return [f"Cross-validation leaves out {rows} with a level that the other folds lack."]


def deal(m: int, folds: int, seed: int) -> list[Indices]:
    """Shuffle the rows and deal them out like cards."""
    shuffled = np.random.default_rng(seed).permutation(m)
    return [shuffled[fold::folds] for fold in range(folds)]


def held_out(sample: Sample, settings: Settings, folds: Sequence[Indices]) -> Array:
    """h at the rows of each fold when fitted to all the other rows, (m, k); NaN at rows in none."""
    signals = np.full(sample.y.shape, np.nan)
    for index, rows in enumerate(folds):
        with stage(index, len(folds)):
            signals[rows] = fit_sample(sample.without(rows), settings).h(sample.x[rows])
    return signals


def leave_one_out(sample: Sample, settings: Settings) -> Array:
    """`held_out` with one row a fold, refitting only where no shortcut is exact."""
    signals = leverage.held_out(sample, settings)
    left = np.flatnonzero(np.isnan(signals).any(axis=1))
    _check_refits(sample, len(left), len(left) * fit_seconds(sample.rows, sample.inputs, settings))
    signals[left] = held_out(sample, settings, list(left[:, None]))[left]
    return signals


def check_folds(m: int, folds: int | None) -> None:
    if m < 2:
        raise InputError("Cross-validation needs at least two points.")
    if folds is not None:
        check_count(f"With {m:,} points, the number of folds", folds, 2, m)


def check_validation_effort(
    sample: Sample, models: Sequence[Settings], folds: int | None, times: int = 1
) -> None:
    """Refuse, before any work, to validate models that would take hours between them."""
    m = sample.rows
    fits = 0
    seconds = 0.0
    for settings in models:
        count = folds if folds and folds < m else leverage.fits_needed(sample, settings)
        fits = fits + count
        seconds = seconds + count * fit_seconds(m, sample.inputs, settings)
    _check_refits(sample, times * fits, times * seconds)


def finite_or_infinite(error: float) -> float:
    """Overflow can leave NaN, which would compare as neither better nor worse."""
    return np.inf if np.isnan(error) else error


def _check_refits(sample: Sample, fits: int, seconds: float) -> None:
    work = f"Validating this model takes {fits:,} fits of {sample.rows:,} points"
    check_effort(seconds, work, "Use a few folds or a test set.")
