"""Level curves of values on a grid."""

import numpy as np

from lfd_gui.model.data.tasks import leads
from lfd_gui.model.support.arrays import Array


def zero_crossings(values: Array, xs: Array, ys: Array) -> tuple[Array, Array]:
    """Where a grid (len(ys), len(xs)) crosses zero, as the two ends of one segment after another.

    Marching squares: each cell joins the points at which its edges change sign.
    """
    above = values > 0
    corners = [above[:-1, :-1], above[:-1, 1:], above[1:, 1:], above[1:, :-1]]
    mixed = (corners[0] != corners[1]) | (corners[1] != corners[2]) | (corners[2] != corners[3])
    rows, columns = (index[:, None] for index in mixed.nonzero())
    rows = rows + np.array([0, 0, 1, 1, 0])
    columns = columns + np.array([0, 1, 1, 0, 0])
    around = values[rows, columns]
    crosses = np.diff(around > 0) & np.isfinite(around).all(axis=1, keepdims=True)
    start, end = around[:, :-1][crosses] / 2, around[:, 1:][crosses] / 2
    share = np.divide(start, start - end, out=np.zeros_like(start), where=start != end)
    x, y = (v[:, :-1][crosses] + share * np.diff(v)[crosses] for v in (xs[columns], ys[rows]))
    return x, y


@np.errstate(invalid="ignore")
def class_boundaries(h: Array, xs: Array, ys: Array) -> tuple[Array, Array]:
    """The same for where the winning class changes, from h (len(ys) · len(xs), k) on the grid."""
    sides = h if h.shape[1] == 1 else leads(h)[:, 1:]  # the first class borders only on others
    x, y = np.hstack([zero_crossings(side.reshape(len(ys), len(xs)), xs, ys) for side in sides.T])
    return x, y
