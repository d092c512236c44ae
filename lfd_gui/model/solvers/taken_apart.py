"""One step of a run as plain values, for showing its working. Weights are scaled, (p, k)."""

from typing import NamedTuple

from lfd_gui.model.losses.penalties import soft_threshold
from lfd_gui.model.support.arrays import Array, Indices


class Part(NamedTuple):
    """A quantity in a step. Those that `move` add up to θᵏ⁺¹ − θᵏ, before any soft-thresholding."""

    text: str
    latex: str
    moves: bool = False


class Landing(NamedTuple):
    """Where a step `moved` to. A lasso then takes each weight towards 0 by its `threshold`."""

    moved: Array
    threshold: Array

    @property
    def after(self) -> Array:
        return soft_threshold(self.moved, self.threshold)


class SummedStep(NamedTuple):
    """θᵏ plus some moves. With none, the run did not record where it went."""

    parts: list[tuple[Part, Array]]
    landing: Landing
    constants: dict[str, float]


class GradientStep(NamedTuple):
    """θᵏ − α · factor · (loss gradient + shrink): the data's part, and ridge's.

    The loss gradient is a sum over all the rows, or the mean over a batch that begins with `rows`.
    """

    alpha: float
    factor: float
    loss_gradient: Array
    shrink: Array
    landing: Landing
    rows: Indices | None = None


class Correction(NamedTuple):
    """The perceptron's θᵏ + yφ(x) at one row, and that row's signal before and after."""

    rows: Indices
    label: float
    phi: Array
    after: Array
    signals: tuple[float, float]


TakenApart = SummedStep | GradientStep | Correction | None
