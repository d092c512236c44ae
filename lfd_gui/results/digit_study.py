"""Questions about a table of digits: which inputs serve best, and what a new drawing is."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lfd_gui.document import edits
from lfd_gui.document.data import Data, Labels, RowSet
from lfd_gui.document.digits import PIXELS, digit_table
from lfd_gui.document.document import Document
from lfd_gui.document.labels import class_names
from lfd_gui.document.points import points_at, split
from lfd_gui.document.table import Table
from lfd_gui.model.data.digits import SIDE
from lfd_gui.model.data.tasks import winners
from lfd_gui.model.errors import InputError
from lfd_gui.model.features import Linear
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.fitting import linear_fit
from lfd_gui.model.losses import Logistic, Squared
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Direct
from lfd_gui.model.support.arrays import Array, lazy

FEATURES = ("intensity", "symmetry")
ALL_TEN = Labels.of([float(digit) for digit in range(10)])
_TEN_RIDGE = 10.0  # chosen by cross-validation on the training images
_COLUMNS = ("digit", *FEATURES, *PIXELS)
Stroke = tuple[tuple[float, float], ...]


def has_digits(document: Document) -> bool:
    return document.data.table.names == _COLUMNS


def with_task(document: Document, inputs: tuple[str, ...], labels: Labels) -> Document:
    """Tell other digits apart, or by other inputs. A transform of two features suits no pixels."""
    if inputs == PIXELS != document.data.inputs:
        document = edits.with_settings(document, basis=Linear())
    was_many = document.data.labels and document.data.labels.more
    document = edits.with_roles(document, inputs, ("digit",), labels)
    if labels.more and not was_many and not document.settings.penalised:
        return edits.with_settings(document, loss=Logistic(), solver=Direct(), ridge=_TEN_RIDGE)
    return document


@dataclass(frozen=True, eq=False)
class Drawing:
    """A digit that the user drew: strokes on the unit square, and their image (256,)."""

    strokes: tuple[Stroke, ...]
    image: Array

    @lazy
    def row(self) -> Table:
        """The drawing as one more row of a digit table, whose label nobody knows."""
        return digit_table(np.array([np.nan]), self.image[None])

    def signals(self, data: Data, h: Hypothesis) -> Array:
        return np.asarray(h(np.array([self.row[name].values for name in data.inputs]).T)[0])

    def verdict(self, data: Data, h: Hypothesis) -> tuple[str, float] | None:
        """The name of the class that h puts it in, and the signal whose sign says so."""
        signals = self.signals(data, h)
        if len(signals) > 1:
            return class_names(data)[signals.argmax()], float(signals.max())
        signal = float(signals[0])
        return (class_names(data)[signal < 0], signal) if abs(signal) > 0 else None


class Contender(NamedTuple):
    """Regression on one set of inputs. `weights` begin with the intercept."""

    weights: Array
    e_in: float
    e_out: float | None


class Contenders(NamedTuple):
    features: Contender
    pixels: Contender


def plain_regression(settings: Settings) -> Settings:
    """What `compare` fits: the user's penalty and scaling, but one weight for each input."""
    return changed(
        settings, basis=Linear(), intercept=True, loss=Squared(), solver=Direct(), seed=0
    )


def compare(data: Data, settings: Settings) -> Contenders:
    """Both are fitted to, and judged on, the same rows: those that have an image."""
    parts = split(data)
    complete = np.all([~np.isnan(data.table[name].values) for name in _COLUMNS], axis=0)
    train, test = (points.rows[complete[points.rows]] for points in (parts.train, parts.test))
    if not len(train):
        raise InputError("There are no images of these digits to learn from.")

    def contender(inputs: tuple[str, ...]) -> Contender:
        seen = replace(data, inputs=inputs)
        fit = linear_fit(points_at(seen, train).sample, settings)
        unseen = points_at(seen, test)
        e_out = fit.error(unseen.x, unseen.y) if len(unseen) else None
        return Contender(fit.hypothesis.theta[:, 0], fit.e_in, e_out)

    return Contenders(contender(FEATURES), contender(PIXELS))


class Mistake(NamedTuple):
    row: int
    image: Array  # (16, 16) shades in [0, 1], top row first
    true: str
    called: str


def mistakes(data: Data, h: Hypothesis) -> tuple[RowSet, list[Mistake]]:
    """Those among many classes: on the test images if there are any, since they played no part."""
    parts = split(data)
    part = next(each for each in (RowSet.TEST, RowSet.VALIDATION, RowSet.TRAIN) if len(parts[each]))
    points = parts[part]
    true, called = winners(points.y), winners(h(points.x))
    wrong = np.flatnonzero(true != called)
    rows = points.rows[wrong]
    ink = (np.array([data.table[name].values[rows] for name in PIXELS]).T + 1) / 2
    names = class_names(data)
    return part, [
        Mistake(row, image.reshape(SIDE, SIDE), names[true[place]], names[called[place]])
        for place, row, image in zip(wrong, rows.tolist(), ink, strict=True)
    ]


def weight_image(weights: Array) -> Array:
    """The last 256 weights as (16, 16) shades in [−1, 1], top row first.

    Pixels that are hardly ever inked get huge weights, which must not set the scale.
    """
    pixels = np.nan_to_num(weights[-len(PIXELS) :])
    full = float(np.quantile(np.abs(pixels), 0.9)) or float(np.abs(pixels).max()) or 1.0
    shades: Array = pixels.clip(-full, full) / full
    return shades.reshape(SIDE, SIDE)
