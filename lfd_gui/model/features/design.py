"""The design matrix X, whose rows are φ(x) at the training points."""

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.features.features import Features
from lfd_gui.model.features.scaling import Scale, Scaling, variance_factor
from lfd_gui.model.support.arrays import Array, lazy, norm, norms

_SAFE_SIZE = 1e50  # a column beyond it, or its inverse, is on its way to overflow or underflow


class Design:
    """X and y, and what follows from them alone. The columns of X must be well apart.

    Its factors are those of the `columns` that it computes in, and X = columns · T. Here those are
    the terms themselves; `numerics/stable_design.py` has better ones for when they are not apart.
    """

    has_stable_form = False  # whether its columns keep digits that the terms lose

    def __init__(self, features: Features, x: Array, y: Array) -> None:
        self.features = features
        self.y = y
        self.X = features(x)
        self.rows = len(x)
        self.size = int(self.X.shape[1])

    @lazy
    def rank(self) -> int:
        if self.condition < 1e12:
            return self.size
        return int(np.linalg.matrix_rank(self.R / least_squares.column_norms(self.R), rtol=1e-12))

    @lazy
    def is_swamped(self) -> bool:
        """Whether a far row hides from F some of what the other rows say."""
        return False

    @lazy
    def condition(self) -> float:
        """How many times a solve can magnify rounding, by X's columns and by an offset in y."""
        largest = np.abs(self.X).max(axis=0)
        if self.rows < self.size or not ((largest > 1 / _SAFE_SIZE) & (largest < _SAFE_SIZE)).all():
            return np.inf
        sigma = np.linalg.svd(self.X / least_squares.column_norms(self.X), compute_uv=False)
        offsets = np.abs(self.y).max(axis=0) / np.ptp(self.y, axis=0).clip(1e-150)
        return float(sigma[0]) / float(sigma[-1] or 1e-300) * max(float(offsets.max()), 1.0)

    def columns(self, x: Array) -> Array:
        return self.features(x)

    @lazy
    def T(self) -> Array:
        return np.eye(self.size)

    @lazy
    def T_inverse(self) -> Array:
        return self.T

    @lazy
    def F(self) -> Array:
        """The square triangle of the QR of [1 columns y], which has one column of ones."""
        rows = np.hstack([np.ones((self.rows, self.features.first)), self.X, self.y])
        return least_squares.triangular(np.vstack([rows, np.zeros((rows.shape[1],) * 2)]))

    @lazy
    def _used(self) -> Array:
        return self.F if self.features.intercept else least_squares.triangular(self.F[:, 1:])

    @property
    def R(self) -> Array:
        """(p + k, p), such that ‖columns · w − y‖ = ‖Rw − z‖ for every w."""
        return self._used[:, : self.size]

    @property
    def z(self) -> Array:
        """(p + k, k). The rows below the p-th hold what no weights explain."""
        return self._used[:, self.size :]

    @lazy
    def to_orthonormal(self) -> Array:
        """B (p, rank), such that columns · B has orthonormal columns at the training points."""
        return np.asarray(np.linalg.inv(self.R[: self.size]), float)

    @lazy
    def spans_constant(self) -> bool:
        """Whether some weights give 1 on every row, as those of all a category's levels do."""
        if self.features.intercept:
            return True
        ones = self.F[:, 0]
        Q = self.F[:, 1 : 1 + self.size] @ self.to_orthonormal
        return norm(Q @ np.linalg.lstsq(Q, ones)[0] - ones) < 1e-9 * norm(ones)

    def variation(self, about_mean: bool = True) -> Array:
        """‖y − ȳ‖ or else ‖y‖ for each output; 0 for one that varies only by rounding."""
        outputs = self.F[:, self.features.first + self.size :]
        found = norms(outputs[int(about_mean) :])
        return np.where(found > 1e-15 * np.abs(outputs[0]), found, 0.0)

    def scaling(self, scale: Scale) -> Scaling:
        if scale == "none":
            return Scaling(np.zeros(self.size), np.ones(self.size))
        if scale == "minmax":
            low, high = self.extremes
            return Scaling.of(low, high - low, self.features.intercept)
        means, deviations = self.means_and_deviations
        deviations = deviations * variance_factor(scale, self.rows) ** 0.5
        return Scaling.of(means, deviations, self.features.intercept)

    @lazy
    def means_and_deviations(self) -> tuple[Array, Array]:
        return self.X.mean(axis=0), self.X.std(axis=0)

    @lazy
    def extremes(self) -> tuple[Array, Array]:
        return self.X.min(axis=0), self.X.max(axis=0)


@np.errstate(over="ignore", invalid="ignore")
def cancellation(sizes: Array, weights: Array, z: Array) -> float:
    """How many times larger columns of these `sizes`, weighted, are than the z that they make."""
    variation = np.maximum(norms(z[1:]), 1e-9 * np.abs(z[0]) + 1e-300)
    return float((sizes @ np.abs(weights) / variation).max())
