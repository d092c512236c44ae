"""h seen along one or two of its terms, where it is straight whatever the basis."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.model.support.arrays import Array

Range = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Hyperplane:
    """h = offset + slopes · (the terms on the axes)."""

    offset: float
    slopes: Array

    @classmethod
    def of(cls, theta: Array, means: Array, columns: list[int]) -> "Hyperplane":
        """θ (p,) along some columns of X, with the other columns held at their `means` (p,)."""
        with np.errstate(over="ignore", invalid="ignore"):
            offset = np.delete(theta, columns) @ np.delete(means, columns)
        return cls(float(offset), theta[columns])

    def __call__(self, places: Array) -> Array:
        """(n, terms) to (n,)."""
        with np.errstate(over="ignore", invalid="ignore"):
            h: Array = self.offset + places @ self.slopes
        return h

    def cut(self, x: Range, y: Range) -> tuple[Array, Array, Array]:
        """A box cut by h = 0: the ends of the cut, and the polygons of h > 0 and of h < 0.

        Each is (2, n), and empty if it misses the box. With one term, h does not depend on y.
        """
        corners = np.array([(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1]), (x[0], y[0])])
        h = self(corners[:, : len(self.slopes)])
        ends = list[Array]()
        above = list[Array]()
        below = list[Array]()
        for i in range(4 if np.isfinite(h).all() and h.any() else 0):
            (above if h[i] > 0 else below).append(corners[i])
            if (h[i] > 0) != (h[i + 1] > 0):
                crossing = corners[i] + h[i] / (h[i] - h[i + 1]) * (corners[i + 1] - corners[i])
                for part in (ends, above, below):
                    part.append(crossing)
        return _by_axis(ends), _by_axis(above), _by_axis(below)


def _by_axis(points: list[Array]) -> Array:
    return np.reshape(points, (-1, 2)).T


def between(start: Array, end: Array, boxes: tuple[Array, Array], share: float) -> Array:
    """Points (2, n) a `share` of the way from one box (2, 2) to another.

    Each moves evenly across its box, however unlike the units of the two boxes are.
    """
    first, last = boxes
    before = (start - first[:, :1]) / np.diff(first)
    after = (end - last[:, :1]) / np.diff(last)
    box = (1 - share) * first + share * last
    places: Array = box[:, :1] + np.diff(box) * ((1 - share) * before + share * after)
    return places
