"""The training data of locally weighted regression, ready for any τ and any query."""

import numpy as np

from lfd_gui.model.arrays import Array
from lfd_gui.model.local.exact import local_lines, relative_log_weights
from lfd_gui.model.progress import chunks


class Neighbourhood:
    def __init__(self, x: Array, y: Array) -> None:
        self._x, self._y = x, y

    def with_rows(self, x: Array, y: Array) -> "Neighbourhood":
        return Neighbourhood(np.vstack([self._x, x]), np.vstack([self._y, y]))

    def lines(self, queries: Array, tau: float, spread: Array) -> tuple[Array, Array]:
        values = np.empty((len(queries), self._y.shape[1]))
        slopes = np.empty((*queries.shape, self._y.shape[1]))
        for part in chunks(len(queries), 1 + 50_000 // self._x.size):
            values[part], slopes[part] = local_lines(self._x, self._y, queries[part], tau, spread)
        return values, slopes

    def predict(self, queries: Array, tau: float, spread: Array) -> Array:
        return self.lines(queries, tau, spread)[0]

    def leave_one_out(self, tau: float, spread: Array) -> Array:
        x, y = self._x, self._y
        values, rows = np.empty(y.shape), np.arange(len(x))
        for part in chunks(len(x), 1 + 50_000 // x.size):
            others = rows[:-1] + (rows[:-1] >= rows[part, None])
            values[part] = local_lines(x[others], y[others], x[part], tau, spread)[0]
        return values

    def nearest(
        self, query: Array, tau: float, spread: Array, count: int
    ) -> tuple[Array, Array, Array]:
        weights = np.exp(relative_log_weights(self._x, query[None], tau, spread)[1][0])
        rows = np.flatnonzero(weights >= 0.01)
        rows = rows[np.linspace(0, len(rows) - 1, min(count, len(rows))).astype(np.intp)]
        return self._x[rows], self._y[rows], weights[rows]
