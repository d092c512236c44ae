"""Scaling the columns of X. Descent and the ridge penalty work on the scaled weights."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.support.arrays import Array

Scale = Literal["none", "standard", "sample", "minmax"]
STANDARDISING = ("standard", "sample")


def variance_factor(scale: Scale, rows: int) -> float:
    """What turns a variance that divides by m into this scale's: "sample" divides by m − 1."""
    return rows / (rows - 1) if scale == "sample" and rows > 1 else 1.0


def input_spread(sample: Sample, scale: Scale) -> Array:
    """What each input is divided by when the inputs themselves are scaled, and not the terms."""
    if scale == "none":
        return np.ones(sample.inputs)
    low, high, mean, variance = sample.summary
    deviation = np.sqrt(variance * variance_factor(scale, sample.rows))
    return Scaling.of(mean, high - low if scale == "minmax" else deviation, False).spread


@dataclass(frozen=True, eq=False)
class Scaling:
    """Column j becomes (φⱼ − shiftⱼ)/spreadⱼ. Only a model with an intercept has any shift."""

    shift: Array
    spread: Array

    @classmethod
    def of(cls, shift: Array, spread: Array, intercept: bool) -> "Scaling":
        """Leave constant columns as they are."""
        varies = spread > np.maximum(1e-14 * np.abs(shift), 1e-150)
        return cls(np.where(varies & intercept, shift, 0.0), np.where(varies, spread, 1.0))

    def apply(self, X: Array) -> Array:
        return (X - self.shift) / self.spread

    def of_columns(self, T: Array) -> Array:
        """M, such that the scaled X is AM where X = AT."""
        return (T - np.outer(T[:, 0], self.shift)) / self.spread

    def to_original(self, scaled: Array) -> Array:
        """(…, p, k) scaled weights → the weights of the same h on unscaled columns."""
        theta = scaled / self.spread[:, None]
        theta[..., 0, :] -= self.shift @ theta
        return theta

    def to_scaled(self, theta: Array) -> Array:
        scaled = theta * self.spread[:, None]
        scaled[..., 0, :] += self.shift @ theta
        return scaled
