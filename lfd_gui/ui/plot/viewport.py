"""The map between data and pixels. Doing it in float64 ourselves keeps any range drawable."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from lfd_gui.model.support.arrays import Array, Mask

Range = tuple[float, float]
_FAR = 1e15  # pixels; anything beyond is as good as infinitely far


@dataclass(frozen=True)
class Viewport:
    """The ranges on show, and their size in pixels.

    On a logarithmic axis, the range is that of log₁₀.
    """

    x: Range
    y: Range
    width: float
    height: float
    log_x: bool = False
    log_y: bool = False

    @np.errstate(all="ignore")
    def to_pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        across = (along(x, self.log_x) - self.x[0]) * (self.width / (self.x[1] - self.x[0]))
        down = (self.y[1] - along(y, self.log_y)) * (self.height / (self.y[1] - self.y[0]))
        return np.maximum(np.minimum(across, _FAR), -_FAR), np.maximum(
            np.minimum(down, _FAR), -_FAR
        )

    def to_data(self, across: float, down: float) -> tuple[float, float]:
        x = self.x[0] + across / self.width * (self.x[1] - self.x[0])
        y = self.y[1] - down / self.height * (self.y[1] - self.y[0])
        return 10 ** min(x, 308) if self.log_x else x, 10 ** min(y, 308) if self.log_y else y

    def shows(self, across: Array, down: Array, margin: float = 0.0) -> Mask:
        inside_x = (across >= -margin) & (across <= self.width + margin)
        return inside_x & (down >= -margin) & (down <= self.height + margin)

    def with_equal_scales(self) -> "Viewport":
        """Widen one range about its middle, until a pixel is as wide as it is high."""
        wide, high = self.pixel
        if wide < high:
            return replace(self, x=_around(self.x, high * self.width))
        return replace(self, y=_around(self.y, wide * self.height))

    @property
    def pixel(self) -> tuple[float, float]:
        """The width and height of one pixel."""
        return (self.x[1] - self.x[0]) / self.width, (self.y[1] - self.y[0]) / self.height


def _around(ends: Range, length: float) -> Range:
    middle = (ends[0] + ends[1]) / 2
    return middle - length / 2, middle + length / 2


def along(values: ArrayLike, log: bool) -> Array:
    """Positions along an axis; on a logarithmic one, NaN for what is not positive."""
    array = np.array(values, dtype=float, ndmin=1, copy=None)
    return np.log10(np.where(array > 0, array, np.nan)) if log else array


def padded(values: Array, margin: float = 0.06) -> Range:
    """A range around the finite values, which is never empty."""
    low, high = (np.fmin.reduce(values), np.fmax.reduce(values)) if len(values) else (np.nan,) * 2
    if not np.isfinite([low, high]).all():
        finite = values[np.isfinite(values)]
        return padded(finite, margin) if len(finite) else (-1.0, 1.0)
    low, high = np.clip([low, high], -1e300, 1e300).tolist()
    size = max(abs(low), abs(high))
    gap = margin * (high - low) if high - low > max(1e-14 * size, 1e-280) else max(1, size / 10)
    return low - gap, high + gap
