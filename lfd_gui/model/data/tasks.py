"""What is to be learned: how y is encoded, how h becomes a prediction, and what an error is."""

from typing import ClassVar

import numpy as np
from msgspec import Struct

from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array, Indices

MOST_CLASSES = 100


class Task(Struct, frozen=True):
    name: ClassVar[str]
    noun: ClassVar[str]  # in a sentence
    only_this: ClassVar[str]  # said of a loss or a method that serves no other task
    error_name: ClassVar[str]
    error_unit: ClassVar[str] = ""  # written after an error, once it is `shown`

    @property
    def kind(self) -> "Task":
        """The one of `TASKS` that stands for it among the `tasks` that a member serves."""
        return self

    def check(self, y: Array) -> None:
        """Raise an InputError unless y, (m, k), is encoded as this task has it."""

    def decide(self, h: Array) -> Array:
        """The prediction that h stands for."""
        raise NotImplementedError

    def errors(self, h: Array, y: Array) -> Array:
        """The error of each prediction that h stands for."""
        raise NotImplementedError

    @np.errstate(over="ignore", invalid="ignore")
    def mean_error(self, h: Array, y: Array) -> float:
        return float(np.mean(self.errors(h, y)))

    def shown(self, error: float) -> float:
        return error


class Curve(Task, frozen=True):
    name = "curve"
    noun = "a curve"
    only_this = "fits curves, not classes"
    error_name = "mean squared error"

    def decide(self, h: Array) -> Array:
        return h

    def errors(self, h: Array, y: Array) -> Array:
        return (h - y) ** 2


class TwoClasses(Task, frozen=True):
    """y is +1 or −1."""

    name = "classes"
    noun = "two classes"
    only_this = "needs two classes, not a curve"
    error_name = "share wrong"
    error_unit = "%"

    def check(self, y: Array) -> None:
        if y.shape[1] > 1 or (np.abs(y) != 1).any():
            raise InputError("For classes, y must be one column of +1 and −1.")

    def decide(self, h: Array) -> Array:
        return np.sign(h)

    def errors(self, h: Array, y: Array) -> Array:
        """A point on the boundary counts as wrong, and so does one with no signal at all."""
        return np.where(h * y > 0, 0.0, 1.0)

    def shown(self, error: float) -> float:
        return 100 * error


class ManyClasses(Task, frozen=True):
    """y has a column of 0 and 1 for each class, and h a signal for each."""

    name = "classes"
    noun = "three or more classes"
    only_this = "needs three or more classes"
    error_name = "share wrong"
    error_unit = "%"

    count: int = 3

    @property
    def kind(self) -> Task:
        return MANY_CLASSES

    def decide(self, h: Array) -> Array:
        """The place of the class with the largest signal, in one column."""
        return winners(h)[..., None].astype(float)

    def errors(self, h: Array, y: Array) -> Array:
        """A point with no signal at all counts as wrong."""
        wrong = (winners(h) != winners(y)) | np.isnan(h @ np.ones(self.count))
        return np.asarray(wrong[..., None], float)

    def shown(self, error: float) -> float:
        return 100 * error


def winners(h: Array) -> Indices:
    """The place of each row's largest signal; of equals, the first."""
    return np.asarray(h.argmax(axis=-1))


def class_places(y: Array) -> Indices:
    """The place of each row's class in their order. Of two, +1 comes first."""
    return winners(y) if y.shape[1] > 1 else (y[:, 0] <= 0).astype(np.intp)


def leads(h: Array) -> Array:
    """How far each signal is above the best of the others. It is 0 on that class's boundary."""
    signals = np.ascontiguousarray(h.T)
    first = np.full(len(h), -np.inf)
    second = first
    for signal in signals:
        second = np.maximum(second, np.minimum(first, signal))
        first = np.maximum(first, signal)
    return np.asarray(signals - np.where(signals == first, second, first)).T


def classes_task(count: int) -> Task:
    return TWO_CLASSES if count == 2 else ManyClasses(count)


CURVE = Curve()
TWO_CLASSES = TwoClasses()
MANY_CLASSES = ManyClasses()
TASKS: tuple[Task, ...] = CURVE, TWO_CLASSES, MANY_CLASSES
