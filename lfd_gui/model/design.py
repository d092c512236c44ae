"""The design matrix X, whose rows are φ(x)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.bases.basis import Basis, Features
from lfd_gui.model.numerics.triangle import Triangle
from lfd_gui.model.numerics.working_basis import WorkingBasis
from lfd_gui.model.scaling import Scale, Scaling, variance_factor
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, lazy, norm
from lfd_gui.model.support.progress import chunks


@dataclass(frozen=True, eq=False)
class Design:
    """A basis placed on some training rows. Its `triangle` knows the rank and the moments of X."""

    features: Features
    intercept: bool
    triangle: Triangle
    rest: "Design | None" = None  # the resting rows, when the triangle holds only dragged ones

    @classmethod
    def of(cls, x: Array, y: Array, basis: Basis, intercept: bool) -> "Design":
        basis.count_weights(x.shape[1], intercept)
        features = basis.place(x)
        return cls(features, intercept, Triangle.of(features, x, y, intercept))

    def matrix(self, x: Array) -> Array:
        """X at these inputs: (m, n) → (m, p)."""
        ones = np.broadcast_to(1.0, (int(self.intercept), len(x)))
        return np.vstack([ones, self.features(x).T]).T

    def labels(self, names: Sequence[str]) -> list[str]:
        labels = self.features.labels(names)
        return ["1", *labels] if self.intercept else labels

    @property
    def size(self) -> int:
        """p, the number of weights for each output."""
        return self.triangle.size

    @property
    def first(self) -> int:
        """The subscript of the first weight: θ₀ is the intercept."""
        return self.triangle.first

    @property
    def rank(self) -> int:
        return self.triangle.rank

    @lazy
    def spans_constant(self) -> bool:
        """Whether some weights give 1 on every row, as those of all a category's levels do."""
        if self.intercept:
            return True
        F = self.triangle.F
        ones = F[:, :1]
        terms = F[:, 1 : self.working.size] / self.triangle.sizes
        misses = terms @ least_squares.solve(terms, ones, self.rank)[0] - ones
        return norm(misses) < 1e-9 * norm(ones)

    @property
    def working(self) -> WorkingBasis:
        return self.triangle.working

    def scaling(self, scale: Scale) -> Scaling:
        if scale == "none":
            return Scaling(np.zeros(self.size), np.ones(self.size))
        if scale == "minmax":
            low, high = self.extremes
            return Scaling.of(low, high - low, self.intercept)
        means, deviations = self.triangle.means_and_deviations
        deviations = deviations * variance_factor(scale, self.triangle.rows) ** 0.5
        return Scaling.of(means, deviations, self.intercept)

    @lazy
    def extremes(self) -> tuple[Array, Array]:
        """The least and the greatest value in each column of X."""
        found = list(self.rest.extremes) if self.rest else []
        for rows in chunks(len(self.triangle.x), BLOCK_CELLS // self.size):
            X = self.matrix(self.triangle.x[rows])
            found += [X.min(axis=0), X.max(axis=0)]
        return np.min(found, axis=0), np.max(found, axis=0)
