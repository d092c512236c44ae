"""The cost around weights that are not its minimum, as when it has none.

With the other weights held still, even a cost that falls for ever looks like a closed bowl. So here
they grow in step with the weights on the axes, and the picture runs through 0 and the solution.
"""

import numpy as np

from lfd_gui.model.explain.contours import zero_crossings
from lfd_gui.model.explain.cost_slice import CostSlice
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks

_COLUMNS = 64
_ROWS = 32
_LEVELS = 9


class OpenValley(CostSlice):
    """A slice over two weights whose `centre` is only a place on the way."""

    def weights_at(self, places: Array) -> Array:
        solution = self._fit.solution.scaled[:, self._output]
        weights = np.outer(solution, self._shares(places))
        weights[self.terms] = places
        return weights

    def _shares(self, places: Array) -> Array:
        """How far each place is along the way from 0 to the solution."""
        return np.asarray(self.centre @ places / (self.centre @ self.centre or 1.0))

    @np.errstate(all="ignore")
    def contours(self, corners: Array) -> Array:
        """Short segments (2, n) with NaN between them, found on a grid between the `corners`."""
        xs = np.linspace(corners[0].min(), corners[0].max(), _COLUMNS)
        ys = np.linspace(corners[1].min(), corners[1].max(), _ROWS)
        costs = self._costs(np.array([np.tile(xs, _ROWS), ys.repeat(_COLUMNS)]))
        # Ranks spread the contours over the picture, however steep the walls of the valley.
        shares = np.linspace(0, 1, _LEVELS + 2)[1:-1] ** 2
        levels = np.quantile(np.nan_to_num(costs, nan=np.inf), shares)
        grid = costs.reshape(_ROWS, _COLUMNS)
        ends = np.hstack([zero_crossings(grid - level, xs, ys) for level in levels])
        segments = ends.reshape(2, -1, 2)
        return np.pad(segments, ((0, 0), (0, 0), (0, 1)), constant_values=np.nan).reshape(2, -1)

    def _costs(self, places: Array) -> Array:
        fit = self._fit
        rows = self._sampled
        weights = self.weights_at(places)
        X = fit.scaled_terms(fit.sample.x[rows])
        signals = X @ fit.solution.scaled
        shares = self._shares(places)
        costs = fit.penalty.value(weights)
        for some in chunks(len(costs), _COLUMNS):
            z = shares[some, None, None] * signals
            z[:, :, self._output] = weights[:, some].T @ X.T
            losses = fit.loss.value(z, fit.sample.y[rows])
            costs[some] += fit.sample.rows / len(X) * losses.sum(axis=(1, 2))
        return costs
