"""All that one picture of the canvas depends on. Marks are built from it off the UI thread."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lfd_gui.document.data import Data, RowSet
from lfd_gui.document.document import Document
from lfd_gui.document.labels import class_names
from lfd_gui.document.points import Points, current, moving, split
from lfd_gui.model.data.tasks import MANY_CLASSES
from lfd_gui.model.explain.contours import class_boundaries
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.support.arrays import Array, lazy
from lfd_gui.results.result import Result
from lfd_gui.ui.plot import Line, Viewport
from lfd_gui.ui.state.view_state import ViewState
from lfd_gui.ui.style.notation import Notation
from lfd_gui.ui.style.theme import Role
from lfd_gui.ui.views.canvas.projection import Projection, standing_values

Signal = Callable[[Array], Array]
_CURVE_POINTS = 512
_PLANE_CELLS = 7_000
_LOCAL_PLANE_CELLS = 1_500
_FRAME_KERNEL_CELLS = 200_000  # cells × support vectors
_FEWEST_CELLS = 500


@dataclass(frozen=True, eq=False)
class Scene:
    """All that the canvas draws from.

    `record` is the player's, once it has started; `query` is local regression's.
    """

    result: Result
    view_state: ViewState
    area: Viewport
    notation: Notation
    record: int | None
    query: Array | None

    @property
    def document(self) -> Document:
        return self.result.document

    @property
    def data(self) -> Data:
        return self.document.data

    @lazy
    def projection(self) -> Projection:
        return Projection.of(self.document, self.view_state)

    @lazy
    def standing(self) -> Array:
        return standing_values(self.data, self.view_state)

    @property
    def signal(self) -> Signal:
        return self.result.answer

    def points(self, part: RowSet, most: int) -> Points:
        """An even sample of the points as they stand, with all that are in mid-drag."""
        points = split(self.data)[part]
        if len(points) <= most:
            return current(self.document, part)
        sample = points.thinned(most)
        moved = moving(self.document, part)
        if not len(moved):
            return sample
        resting = sample[~np.isin(sample.rows, moved.rows)]
        moved = moved.thinned(most)
        joined = Points(
            np.concatenate([resting.rows, moved.rows]),
            np.vstack([resting.x, moved.x]),
            np.vstack([resting.y, moved.y]),
        )
        return joined[np.argsort(joined.rows)]

    @lazy
    def grid(self) -> tuple[Array, Array, Array]:
        """Positions across and up the canvas, and the inputs at which to draw h over them."""
        area = self.area
        projection = self.projection
        left, right, bottom, top = np.clip(area.x + area.y, -1e100, 1e100).tolist()
        if projection.kind == "fit":
            sketch = not (self.result.linear or self.result.full)  # each local query is a whole fit
            xs = np.linspace(left, right, _CURVE_POINTS // 2 if sketch else _CURVE_POINTS)
            return xs, np.empty(0), projection.queries(self.standing, xs)
        cells = _PLANE_CELLS if self.result.linear else _LOCAL_PLANE_CELLS
        if self.result.fit and (sums := self.result.fit.expansion):
            affordable = max(_FEWEST_CELLS, _FRAME_KERNEL_CELLS // (1 + len(sums.vectors)))
            cells = _PLANE_CELLS if self.result.full else min(cells, affordable)
        side = (area.width * area.height / cells) ** 0.5
        xs = np.linspace(left, right, 2 + int(area.width / side))
        ys = np.linspace(bottom, top, 2 + int(area.height / side))
        return xs, ys, projection.queries(self.standing, np.tile(xs, len(ys)), ys.repeat(len(xs)))

    @property
    def grid_box(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """What an image must fill for its cells to be centred on the grid of a plane."""
        x, y = ((v[0] - (v[1] - v[0]) / 2, v[-1] + (v[1] - v[0]) / 2) for v in self.grid[:2])
        return x, y

    def over_grid(self, signal: Signal, at: Signal = np.asarray) -> Array:
        """`at` moves the grid's inputs first, as to another level of a category."""
        xs, ys, queries = self.grid
        values = signal(at(queries))[:, self.projection.output]
        return values.reshape(len(ys), len(xs)) if len(ys) else values

    def outline(
        self, h: Signal, colour: Role, label: str, width: float = 2.5, at: Signal = np.asarray
    ) -> Line:
        """h as a curve, or in a plane as the boundary between the classes."""
        xs, ys, _ = self.grid
        if len(ys):
            ends = class_boundaries(h(at(self.grid[2])), xs, ys)
            return Line(*ends, colour, width, pairs=True, label=label)
        if self.document.settings.task.kind == MANY_CLASSES:
            curves = np.vstack([self.class_curves(h, at), np.full(self.class_count, np.nan)])
            across = np.tile(np.append(xs, np.nan), self.class_count)
            return Line(across, curves.T.ravel(), colour, width, label=label)
        values = self.over_grid(h, at)
        if isinstance(h, Hypothesis) and h.threshold_signal is not None:
            values = 2 * h.response.expected(values) - 1  # the mean of the label ±1
        return Line(xs, self.projection.height(values), colour, width, label=label)

    @property
    def class_count(self) -> int:
        return len(class_names(self.data))

    @np.errstate(invalid="ignore")
    def class_curves(self, h: Signal, at: Signal = np.asarray) -> Array:
        """Each of many classes' probability over the grid or, if h gives none, its signal."""
        values = h(at(self.grid[2]))
        return h.response.expected(values) if isinstance(h, Hypothesis) else values

    @property
    def has_outline(self) -> bool:
        projection = self.projection
        return projection.editable and (projection.kind == "fit" or bool(self.data.labels))
