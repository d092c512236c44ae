"""The cost over two scaled weights, the others at their optimum, as a surface in a unit box."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.model.least_squares import column_norms
from lfd_gui.model.numerics.triangle import triangular
from lfd_gui.model.objective import Objective
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array, Indices

MESH = 21  # lines each way
_MARGIN, _MOST_POINTS, _EARLY_POINTS = 1.15, 200, 100


@dataclass(frozen=True, eq=False)
class Surface:
    """Places are (across, along, height), in [−1, 1]² × [0, 1] with the optimum at the origin."""

    mesh: Array  # (MESH, MESH, 3)
    path: Array  # (n, 3), NaN outside the box
    reached: int  # the place on the path of the present step
    ranges: Array  # (2, 2) the least and the greatest of each weight
    costs: tuple[float, float]  # at heights 0 and 1


def cost_surface(
    objective: Objective, output: int, pair: list[int], run: Run | None, record: int
) -> Surface:
    centre, columns = objective.optimum.scaled[pair, output], objective.stacked[0][:, pair]
    offsets = (run.path[:, pair, output] if run else np.zeros((1, 2))) - centre
    framed = offsets[:3] if run and run.status == "diverged" else offsets
    half = _half_widths(np.abs(framed).max(axis=0), column_norms(columns))
    # J is quadratic: it exceeds its least value by c‖A(θ − θ*)‖².
    factor = triangular(columns * half)

    def rise(places: Array) -> Array:
        return np.asarray(objective.c * np.sum((places @ factor.T) ** 2, axis=-1))

    line = np.linspace(-1, 1, MESH)
    floor = np.stack(np.meshgrid(line, line, indexing="ij"), axis=-1)
    top = float(rise(floor).max())
    kept = _thinned(len(offsets), record) if run else np.empty(0, dtype=np.intp)
    track = offsets[kept] / half
    track[~(np.abs(track) <= 1).all(axis=1)] = np.nan
    mesh, path = (np.concatenate([v, rise(v)[..., None] / (top or 1)], -1) for v in (floor, track))
    ranges, least = np.column_stack([centre - half, centre + half]), objective.optimal_cost
    return Surface(mesh, path, int(np.searchsorted(kept, record)), ranges, (least, least + top))


def _half_widths(reach: Array, steepness: Array) -> Array:
    """Equal, so that a valley looks like one, unless one weight is far steeper than the other."""
    comparable = 1 / 30 < steepness[0] / steepness[1] < 30
    units = np.ones(2) if comparable else steepness / steepness.max()
    return _MARGIN * (float((reach * units).max()) or 1.0) / units


def _thinned(count: int, record: int) -> Indices:
    """An odd stride keeps both sides of a zigzag."""
    spaced = np.arange(0, count, (1 + count // _MOST_POINTS) | 1)
    return np.union1d(spaced, np.r_[np.arange(min(count, _EARLY_POINTS)), record, count - 1])
