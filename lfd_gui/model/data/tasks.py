"""What is to be learned: how y is encoded, how h becomes a prediction, and what an error is."""

from typing import ClassVar

import numpy as np
from msgspec import Struct

from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array


class Task(Struct, frozen=True):
    name: ClassVar[str]
    noun: ClassVar[str]  # in a sentence
    only_this: ClassVar[str]  # said of a loss or a method that serves no other task
    error_name: ClassVar[str]
    error_unit: ClassVar[str] = ""  # written after an error, once it is `shown`

    def check(self, y: Array) -> None:
        """Raise an InputError unless y, (m, k), is encoded as this task has it."""

    def decide(self, h: Array) -> Array:
        """The prediction that h stands for."""
        raise NotImplementedError

    def errors(self, h: Array, y: Array) -> Array:
        """The error of each entry of h."""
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


CURVE = Curve()
TWO_CLASSES = TwoClasses()
TASKS: tuple[Task, ...] = CURVE, TWO_CLASSES
