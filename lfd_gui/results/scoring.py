"""The errors of a fit on the document's training, validation and test rows."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from lfd_gui.document.data import RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.points import current, split
from lfd_gui.model.data.tasks import CURVE, TWO_CLASSES, winners
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array, Indices

_FRAME_CELLS = 120_000  # features that one frame has time to compute
_FRAME_LOCAL_POINTS = 300


class Confusion(NamedTuple):
    """How many points of each class were called each class."""

    true_positive: int
    false_negative: int
    false_positive: int
    true_negative: int


class Scores(NamedTuple):
    """How well some weights do.

    None where a figure has no meaning, or is left for the full result.
    """

    e_in: float | None = None
    e_out: float | None = None
    r2: Array | None = None
    confusion_in: Confusion | None = None
    confusion_out: Confusion | None = None
    e_val: float | None = None
    cross_entropy: float | None = None  # of the training points
    confusion_val: Confusion | None = None
    robust_loss: float | None = None  # its mean over the training points


def scores(document: Document, fit: Fit, h: Hypothesis | None, quick: bool = False) -> Scores:
    """The errors of `h`, or with None of the fit's own answer. `quick` skips the slow ones."""
    linear = fit if isinstance(fit, LinearFit) else None
    task = document.settings.task
    h = h or (linear.hypothesis if linear else None)
    parts = split(document.data)
    if linear:
        affordable = _FRAME_CELLS // linear.features.size
    elif fit.expansion:
        affordable = max(len(parts.train), _FRAME_CELLS // (1 + len(fit.expansion.vectors)))
    else:
        affordable = _FRAME_LOCAL_POINTS if len(parts.train) <= _FRAME_LOCAL_POINTS else 0

    def measure(part: RowSet) -> tuple[float | None, Confusion | None]:
        count = len(parts[part])
        if not count or (quick and count > affordable):
            return None, None
        points = current(document, part)
        signal = (h or fit.h)(points.x)
        counts = confusion(signal, points.y) if task == TWO_CLASSES else None
        return task.mean_error(signal, points.y), counts

    e_out, confusion_out = measure(RowSet.TEST)
    e_val, confusion_val = measure(RowSet.VALIDATION)
    if linear and h and task == CURVE:
        if quick and not linear.settings.loss.gaussian and len(parts.train) > affordable:
            return Scores(e_out=e_out, e_val=e_val)
        own = linear.mean_loss(h) if linear.settings.loss.weight_formula else None
        squared = linear.training_error(h)
        return Scores(squared, e_out, linear.r2_of(h), e_val=e_val, robust_loss=own)
    e_in, confusion_in = measure(RowSet.TRAIN)
    cross_entropy = None
    if (
        linear
        and h
        and e_in is not None
        and linear.settings.gives_probabilities
        and not linear.settings.one_vs_all
    ):
        cross_entropy = linear.mean_loss(h)
    return Scores(
        e_in, e_out, None, confusion_in, confusion_out, e_val, cross_entropy, confusion_val
    )


def root_of(error: float | None) -> float | None:
    """A mean squared error in the units of y."""
    return None if error is None else sqrt(error)


def confusion(signal: Array, y: Array) -> Confusion:
    wrong = TWO_CLASSES.errors(signal, y) > 0
    positive = y > 0
    missed = np.count_nonzero(wrong & positive)
    false_alarms = np.count_nonzero(wrong & ~positive)
    positives = np.count_nonzero(positive)
    counts = positives - missed, missed, false_alarms, len(y) - positives - false_alarms
    return Confusion(*map(int, counts))


def confusion_table(h: Array, y: Array) -> Indices:
    """For many classes: counts with a row for each true class, and a column for each called."""
    count = y.shape[1]
    cells = winners(y) * count + winners(h)
    return np.bincount(cells, minlength=count**2).reshape(count, count)
