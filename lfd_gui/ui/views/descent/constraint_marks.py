"""A penalty on the contour plot: the region that it allows, and the contours of the loss alone."""

import numpy as np

from lfd_gui.model.explain.constraint import constraint_edge
from lfd_gui.model.explain.contours import zero_crossings
from lfd_gui.model.explain.cost_slice import CostSlice
from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.plot import Area, Line, Mark, Viewport

_CELLS = 56, 36  # across and up
_GROWTH = 2.2  # of the loss above its least, from one contour to the next
_MOST_LEVELS = 7


def constraint_marks(cost_slice: CostSlice, area: Viewport, all_levels: bool) -> list[Mark]:
    """The region, and the contour that touches it; with `all_levels`, the others too."""
    xs = _grid_lines(area.x, _CELLS[0], cost_slice.centre[0])
    ys = _grid_lines(area.y, _CELLS[1], cost_slice.centre[1])
    places = np.array([np.tile(xs, len(ys)), ys.repeat(len(xs))])
    rises = cost_slice.rise_in_loss(places).reshape(len(ys), len(xs))
    x, y = constraint_edge(
        cost_slice.penalty, cost_slice.terms, cost_slice.centre, np.ptp([area.x, area.y], axis=1)
    )
    marks: list[Mark] = [
        Area(x, y, "rival", alpha=0.16),
        Line(x, y, "rival", 1.5, label="constraint"),
    ]
    for level in _other_levels(rises) if all_levels else ():
        marks.append(
            Line(*zero_crossings(rises - level, xs, ys), "muted", 1, pairs=True, alpha=0.55)
        )
    touching = zero_crossings(rises, xs, ys)
    return [*marks, Line(*touching, "optimum", 1.5, pairs=True, label="loss alone")]


def reach_of_constraint(cost_slice: CostSlice) -> Array:
    """Places (2, n) that a frame should hold to show the region; of a strip, both its sides."""
    edge = constraint_edge(cost_slice.penalty, cost_slice.terms, cost_slice.centre, np.zeros(2))
    free = (cost_slice.penalty.ridge + cost_slice.penalty.lasso)[cost_slice.terms] == 0
    return np.where(free[:, None], cost_slice.centre[:, None], edge)


def _grid_lines(ends: tuple[float, float], count: int, solution: float) -> Array:
    """Even lines, and closer ones through the solution, where the contours are smallest."""
    near = solution + np.linspace(-4, 4, 25) * (ends[1] - ends[0]) / count
    return np.union1d(np.linspace(*ends, count), near.clip(*ends))


def _other_levels(rises: Array) -> list[float]:
    """Levels in equal ratios above the least loss in view, in step with the touching one, at 0."""
    finite = rises[np.isfinite(rises)]
    if not len(finite) or not (span := float(np.ptp(finite))):
        return []
    least = float(finite.min())
    touching = max(-least, 1e-12 * span)
    top = int(np.floor(np.log(span / touching) / np.log(_GROWTH)))
    return [least + touching * _GROWTH**n for n in range(top, top - _MOST_LEVELS, -1) if n]
