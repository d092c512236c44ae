"""Locally weighted regression for many queries, many points, or weights that round away."""

import numpy as np

from lfd_gui.model.errors import LARGE_CELLS
from lfd_gui.model.methods.local import LocalFit
from lfd_gui.model.numerics.dragging import neighbourhood_of
from lfd_gui.model.numerics.local.exact import local_lines
from lfd_gui.model.support.arrays import Array

_MOST_PLAIN_QUERIES = 32


class NeighbourhoodFit(LocalFit):
    def h(self, x: Array) -> Array:
        if self._is_small(x):
            return super().h(x)
        return neighbourhood_of(self.sample).predict(x, self.tau, self.spread)

    def lines(self, queries: Array) -> tuple[Array, Array]:
        sample = self.sample
        if not self._is_small(queries):
            return neighbourhood_of(sample).lines(queries, self.tau, self.spread)
        values, slopes = super().lines(queries)
        if (lost := np.isnan(values[:, 0])).any():
            values[lost], slopes[lost] = local_lines(
                sample.x, sample.y, queries[lost], self.tau, self.spread
            )
        return values, slopes

    def _is_small(self, queries: Array) -> bool:
        cells = self.sample.rows * self.sample.inputs
        return len(queries) <= _MOST_PLAIN_QUERIES and cells * len(queries) <= LARGE_CELLS
