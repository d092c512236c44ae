"""A result's points, placed by one or two of its terms instead of by their inputs."""

from dataclasses import dataclass

import numpy as np

from lfd_gui.document.data import RowSet
from lfd_gui.document.points import Points, current, moving
from lfd_gui.model.data.tasks import CURVE
from lfd_gui.model.explain.contours import class_boundaries
from lfd_gui.model.explain.feature_space import Hyperplane
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array, Indices, lazy
from lfd_gui.results.result import Result

_MOST_POINTS = 5_000
_MOST_CELLS = 1_300_000
_TRACE_SIDE = 70


def obstacle(result: Result) -> str:
    """Why this result has no feature space, if it has none."""
    if not result.fit:
        return "There is no fit, so there are no terms to place the points by."
    if result.fit.expansion:
        return "A kernel never writes out its terms φ(x). Choose no kernel to see some."
    if not result.linear:
        return "Locally weighted regression has no terms φ(x). Choose OLS or Ridge."
    if result.linear.features.size == result.linear.features.intercept:
        return "The only term is the constant 1. Raise the degree."
    return ""


@dataclass(frozen=True, eq=False)
class FeatureSpace:
    """Places are (2, n). `choice` and `output` may be out of range, and then wrap."""

    result: Result
    fit: LinearFit
    choice: tuple[int, int]
    output: int

    @property
    def count(self) -> int:
        """The number of terms, the constant aside."""
        return self.fit.features.size - self.fit.features.intercept

    @lazy
    def terms(self) -> list[int]:
        """Those on the axes: two for classes, and one for a curve, whose y takes the other axis."""
        across, up = (index % self.count for index in self.choice)
        if self.count == 1 or self.fit.settings.task == CURVE:
            return [across]
        return [across, up if up != across else int(across == 0)]

    @property
    def holds_others(self) -> bool:
        return self.count > len(self.terms)

    @lazy
    def points(self) -> Points:
        """The points of every set in table order; of very many, an even sample."""
        document = self.result.document
        most = min(_MOST_POINTS, _MOST_CELLS // self.count)
        parts = [current(document, part).thinned(most) for part in RowSet]
        parts += [moving(document, part).thinned(most) for part in RowSet]
        rows, first = np.unique(np.concatenate([part.rows for part in parts]), return_index=True)
        x = np.vstack([part.x for part in parts])
        y = np.vstack([part.y for part in parts])
        return Points(rows, x[first], y[first])

    @property
    def held_out(self) -> Indices:
        """Which of `points` are not for training."""
        return np.flatnonzero(self.result.document.data.sets[self.points.rows])

    @lazy
    def places(self) -> Array:
        return self._on_axes(self._design[:, self._columns], self.points.y)

    @lazy
    def inputs(self) -> list[int]:
        """The inputs that the points are placed by before the transform."""
        n = self.fit.sample.inputs
        return [t % n for t in self.terms] if n > 2 else list(range(min(n, len(self.terms))))

    @lazy
    def origins(self) -> Array:
        return self._on_axes(self.points.x[:, self.inputs], self.points.y)

    def flat(self, h: Hypothesis) -> Hyperplane:
        theta = h.theta[:, self.output % self.fit.sample.outputs]
        flat = Hyperplane.of(theta, self._means, self._columns)
        return Hyperplane(flat.offset - (h.threshold_signal or 0.0), flat.slopes)

    def signals(self, h: Hypothesis, places: Array) -> Array:
        """Those of every class at some places (n, 2), with the other terms at their means."""
        phi = np.tile(self._means, (len(places), 1))
        phi[:, self._columns] = places[:, : len(self._columns)]
        return np.asarray(phi @ h.theta)

    def trace(self, h: Hypothesis, box: Array) -> tuple[Array, Array] | None:
        """h's boundary or curve within a box (2, 2) of input space, as segments, and the same
        segments in feature space. None unless both pictures show all that h depends on."""
        if self.holds_others or self.fit.sample.inputs != len(self.terms):
            return None
        xs, ys = np.linspace(box[:, 0], box[:, 1], _TRACE_SIDE, axis=1)
        if len(self.terms) == 2:
            grid = np.column_stack([np.tile(xs, len(ys)), ys.repeat(len(xs))])
            x = np.column_stack(class_boundaries(h(grid), xs, ys))
        elif self.fit.settings.task != CURVE:
            return None
        else:
            x = xs.repeat(2)[1:-1, None]
        with np.errstate(all="ignore"):
            phi, y = self.fit.features(x)[:, self._columns], h(x)
        return self._on_axes(x, y), self._on_axes(phi, y)

    @property
    def _columns(self) -> list[int]:
        return [term + self.fit.features.intercept for term in self.terms]

    @lazy
    def _design(self) -> Array:
        with np.errstate(all="ignore"):  # a typed term can be undefined at a test point
            return self.fit.features(self.points.x)

    @lazy
    def _means(self) -> Array:
        means: Array = np.delete(self._design, self.held_out, axis=0).mean(axis=0)
        return means

    def _on_axes(self, values: Array, y: Array) -> Array:
        up = values[:, 1] if values.shape[1] == 2 else y[:, self.output % y.shape[1]]
        return np.array([values[:, 0], up])
