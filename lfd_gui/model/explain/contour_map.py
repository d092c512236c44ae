"""A typed surface as a map, and as a mesh in three dimensions."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.explain.contours import zero_crossings
from lfd_gui.model.explain.cost_mesh import Mesh
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.typed_surface import Formula

Range = tuple[float, float]

_COLUMNS = 241
_ROWS = 121
_MESH = 31
# The shares of the map that lie below each contour. The lowest are close, to ring the minima.
_SHARES = np.r_[0.002, 0.01, 0.03, np.linspace(0.07, 0.95, 11)]


class ShadedContours(NamedTuple):
    depth: Array  # (rows, columns) the share of the map that is higher; NaN where J is undefined
    contours: Array  # (2, n) the two ends of one segment after another


@np.errstate(all="ignore")
def shaded_contours(formula: Formula, across: Range, up: Range) -> ShadedContours:
    """Contours enclose set shares of the area, so that a steep wall does not take them all."""
    us = _middles(across, _COLUMNS)
    vs = _middles(up, _ROWS)
    heights = formula.heights(*np.meshgrid(us, vs))
    defined = np.isfinite(heights)
    ranked = np.sort(heights[defined])
    if not len(ranked):
        return ShadedContours(np.full(heights.shape, np.nan), np.empty((2, 0)))
    depth = np.where(defined, 1 - np.searchsorted(ranked, heights, "right") / len(ranked), np.nan)
    levels = np.unique(ranked[(_SHARES * len(ranked)).astype(int)])
    return ShadedContours(
        depth, np.hstack([zero_crossings(heights - level, us, vs) for level in levels])
    )


@np.errstate(all="ignore")
def mesh_of(formula: Formula, across: Range, up: Range) -> Mesh:
    """The surface over these ranges, with no path, and with NaN where J is undefined."""
    line = np.linspace(-1, 1, _MESH)
    floor = np.meshgrid(line, line, indexing="ij")
    u, v = np.meshgrid(np.linspace(*across, _MESH), np.linspace(*up, _MESH), indexing="ij")
    heights = formula.heights(u, v)
    defined = np.abs(heights) < 1e300
    known = heights[defined] if defined.any() else np.zeros(1)
    low, high = float(known.min()), float(known.max())
    scaled = np.where(defined, (heights - low) / (high - low or 1), np.nan)
    mesh = np.dstack([*floor, scaled])
    return Mesh(mesh, np.empty((0, 3)), 0, np.array([across, up]), (low, high))


def _middles(ends: Range, cells: int) -> Array:
    return ends[0] + (np.arange(cells) + 0.5) * ((ends[1] - ends[0]) / cells)
