"""The cost over two scaled weights, the others at their optimum, as a surface in a unit box."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.model.explain.cost_slice import CostSlice
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array, Indices

MESH = 21  # lines each way
_MARGIN = 1.15
_MOST_POINTS = 200
_EARLY_POINTS = 100


@dataclass(frozen=True, eq=False)
class Mesh:
    """Places are (across, along, height), in [−1, 1]² × [0, 1] with the optimum at the origin."""

    mesh: Array  # (MESH, MESH, 3)
    path: Array  # (n, 3), NaN outside the box
    reached: int  # the place on the path of the present step
    ranges: Array  # (2, 2) the least and the greatest of each weight
    costs: tuple[float, float]  # at heights 0 and 1


def cost_mesh(fit: LinearFit, output: int, pair: list[int], run: Run | None, record: int) -> Mesh:
    cost_slice = CostSlice(fit, output, pair)
    offsets = (run.path[:, pair, output] if run else np.zeros((1, 2))) - cost_slice.centre
    framed = offsets[:3] if run and run.status == "diverged" else offsets
    units = cost_slice.units
    half = _MARGIN * (float((np.abs(framed) * units).max()) or 1.0) / units

    def rise(places: Array) -> Array:
        weights = cost_slice.centre + places.reshape(-1, 2) * half
        return cost_slice.rise(weights.T).reshape(places.shape[:-1])

    line = np.linspace(-1, 1, MESH)
    floor = np.stack(np.meshgrid(line, line, indexing="ij"), axis=-1)
    heights = rise(floor)
    bottom = min(float(heights.min()), 0.0)  # below the centre, where that is no optimum
    top = float(heights.max())
    span = (top - bottom) or 1.0
    kept = _thinned(len(offsets), record) if run else np.empty(0, dtype=np.intp)
    track = offsets[kept] / half
    track[~(np.abs(track) <= 1).all(axis=1)] = np.nan
    return Mesh(
        mesh=np.dstack([floor, (heights - bottom) / span]),
        path=np.column_stack([track, (rise(track) - bottom) / span]),
        reached=int(np.searchsorted(kept, record)),
        ranges=np.column_stack([cost_slice.centre - half, cost_slice.centre + half]),
        costs=(cost_slice.least + bottom, cost_slice.least + top),
    )


def _thinned(count: int, record: int) -> Indices:
    """An odd stride keeps both sides of a zigzag."""
    spaced = np.arange(0, count, (1 + count // _MOST_POINTS) | 1)
    return np.union1d(spaced, np.r_[np.arange(min(count, _EARLY_POINTS)), record, count - 1])
