"""Any number of rows as one small triangle, by QR of the stable basis a block at a time."""

from decimal import MAX_PREC, localcontext

import numpy as np

from lfd_gui.model.features.design import Design
from lfd_gui.model.features.features import Features
from lfd_gui.model.least_squares import column_norms, independent_columns, triangular
from lfd_gui.model.numerics.decimal_solve import Decimals
from lfd_gui.model.numerics.exact_sums import ALL_SLICES, Sums, exact_sums
from lfd_gui.model.numerics.stable_basis import StableBasis, evaluate, stable_basis_for
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, Indices, lazy, norms
from lfd_gui.model.support.progress import chunks

RANK_TOLERANCE = 1e-12
_BLOCK_CELLS = 8_000  # stays in the processor's cache, and below where BLAS starts threads
_BLOCKS_AT_ONCE = 16
_MANY_ROWS = 100_000
_TAME_CONDITION = 100
_FEW_SLICES = 4
_SAMPLED_ROWS = 2_000
_FAR = 30  # times the distance from the middle that three rows in four are within
_FARTHEST_ROW = 1e8  # times the size of the factor: a row beyond would swamp it


class StableDesign(Design):
    """The rows x, y and those of `rest`. Its columns are the stable basis ψ, and X is not kept.

    Rows are only ever added: taking one back out of a factor loses digits.
    """

    def __init__(
        self, features: Features, x: Array, y: Array, rest: "StableDesign | None" = None
    ) -> None:
        self.features = features
        self.x = x
        self.y = y
        self.rest = rest
        self.stable: StableBasis = rest.stable if rest else stable_basis_for(features, x)
        self.rows = len(x) + (rest.rows if rest else 0)
        self._first = features.first  # of ψ, that the model uses
        self.size = self.stable.size - self._first
        self.has_stable_form = self.stable.is_stable

    def columns(self, x: Array) -> Array:
        return evaluate(self.stable, x)[:, self._first :]

    def with_rows(self, x: Array, y: Array) -> "StableDesign | None":
        """This and a few more rows, at a cost that does not grow with m; None if they lie afar."""
        with np.errstate(over="ignore", invalid="ignore"):
            largest = np.abs(evaluate(self.stable, x)).max()
        if not largest < _FARTHEST_ROW * max(1, np.abs(self.F[0, :-1]).max()):
            return None
        return StableDesign(self.features, x, y, self)

    @lazy
    def F(self) -> Array:
        if not self.rest:
            return _factor(self.stable, self.x, self.y)
        # QR keeps the digits of small rows only if the large ones come first.
        added = np.hstack([evaluate(self.stable, self.x), self.y])
        return triangular(np.vstack([added, self.rest.F]))

    @lazy
    def T(self) -> Array:
        return self.stable.to_terms(np.asarray)[self._first :, self._first :]

    @lazy
    def T_inverse(self) -> Array:
        return self.stable.from_terms()[self._first :, self._first :]

    @lazy
    def to_orthonormal(self) -> Array:
        if self.rank == self.size:
            return np.asarray(np.linalg.inv(self.R[: self.size]), float)
        _, sigma, Vt = np.linalg.svd(self.R / self.sizes, full_matrices=False)
        return np.asarray(Vt[: self.rank].T / sigma[: self.rank] / self.sizes[:, None])

    @lazy
    def sizes(self) -> Array:
        """The norm of each column of ψ, or more for one that is little but rounding."""
        floor = 1e-3 * self.rows**0.5 * self.stable.noise()[self._first :]
        sizes: Array = np.maximum(column_norms(self.R), floor)
        return sizes

    @lazy
    def rank(self) -> int:
        """A far row can swamp what tells the columns apart, so the other rows have a say alone."""
        if self._visible_rank == self.size or (near := self.near_rows) is None:
            return self._visible_rank
        without = StableDesign(self.features, self.x[near], self.y[near])
        return max(self._visible_rank, without._visible_rank)

    @lazy
    def is_swamped(self) -> bool:
        return self.rank > self._visible_rank

    @lazy
    def near_rows(self) -> Indices | None:
        """If some rows lie far from the rest, a sample of the rest."""
        rows = np.arange(0, len(self.x), 1 + len(self.x) // _SAMPLED_ROWS)
        middle = np.median(self.x[rows], axis=0)
        gaps = np.abs(self.x[rows] - middle)
        usual = np.quantile(gaps, 0.75, axis=0, method="lower")
        reach = np.where(usual > 0, _FAR * usual, np.inf)
        if (np.abs([self.x.min(axis=0), self.x.max(axis=0)] - middle) <= reach).all():
            return None
        near = rows[(gaps <= reach).all(axis=1)]
        return near if len(near) else None

    @lazy
    def _visible_rank(self) -> int:
        singular_values = np.linalg.svd(self.R / self.sizes, compute_uv=False)
        return min(int(np.sum(singular_values > RANK_TOLERANCE)), self.rows)

    @lazy
    def independent(self) -> Indices:
        """`rank` columns of ψ that span them all."""
        return independent_columns(self.R / self.sizes, self.rank)

    @lazy
    def means_and_deviations(self) -> tuple[Array, Array]:
        """The mean and the standard deviation of each column of X.

        A factor that begins with ones has the means in its first row.
        """
        factored = self.F[:, self._first : self.stable.size] @ self.T
        return factored[0] / self.F[0, 0], np.linalg.norm(factored[1:], axis=0) / self.rows**0.5

    @lazy
    def extremes(self) -> tuple[Array, Array]:
        found = list(self.rest.extremes) if self.rest else []
        for rows in chunks(len(self.x), BLOCK_CELLS // self.size):
            X = self.features(self.x[rows])
            found += [X.min(axis=0), X.max(axis=0)]
        return np.min(found, axis=0), np.max(found, axis=0)

    @property
    def gram(self) -> Decimals:
        """ψᵀ[ψ y] to 32 digits, by another pass over the rows."""
        return self._sums.gram

    @property
    def output_squares(self) -> Decimals:
        return self._sums.output_squares

    @lazy
    def _sums(self) -> Sums:
        slices = _FEW_SLICES if self._is_tame else ALL_SLICES
        gram, squares = exact_sums(self.stable, self.x, self.y, slices)
        gram = gram[self._first :, self._first :]
        if not self.rest:
            return Sums(gram, squares)
        with localcontext(prec=MAX_PREC):
            return Sums(gram + self.rest.gram, squares + self.rest.output_squares)

    @property
    def _is_tame(self) -> bool:
        """Whether ψ to 24 digits is as good as to 32.

        It is where roundings average out over many rows, and nothing magnifies them: neither
        dependent terms, nor T, nor a fit so close that its residuals are themselves rounding.
        """
        if len(self.x) < _MANY_ROWS or self.rank < self.size:
            return False
        noisy = norms(self.z[self.size :]) > norms(self.z) / _TAME_CONDITION
        X = self.R @ self.T
        conditions = [np.linalg.cond(A / column_norms(A)) for A in (self.R, X)]
        return bool(noisy.all() and max(conditions) < _TAME_CONDITION)


def _factor(stable: StableBasis, x: Array, y: Array) -> Array:
    width = stable.size + y.shape[1]
    height = min(len(x), max(_BLOCK_CELLS // width, 8 * width))
    together = _BLOCKS_AT_ONCE if height * width <= _BLOCK_CELLS else 1
    F = np.zeros((width, width))
    for rows in chunks(len(x), height * together):
        count = rows.stop - rows.start
        columns = np.empty((width, -(-count // height) * height))
        columns[:, count:] = 0
        stable.fill(x[rows], columns[: stable.size, :count])
        # An offset in y would otherwise leave its rounding in every row of F.
        np.subtract(y[rows].T, y[:1].T, out=columns[stable.size :, :count])
        blocks = columns.reshape(width, -1, height).transpose(1, 2, 0)
        F = triangular(np.vstack([F, triangular(blocks).reshape(-1, width)]))
    F[0, stable.size :] += F[0, 0] * y[0]
    return F
