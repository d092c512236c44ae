"""Training data, and what is worth keeping about it while the settings change."""

from dataclasses import dataclass
from decimal import MAX_PREC, localcontext
from typing import NamedTuple

import numpy as np

from lfd_gui.model.bases.choices import Basis, count_weights
from lfd_gui.model.bases.features import Bumps, Features, design_matrix
from lfd_gui.model.errors import MAX_TERMS, InputError
from lfd_gui.model.least_squares import column_norms
from lfd_gui.model.numerics.decimal_solve import Decimals
from lfd_gui.model.numerics.exact_sums import moments, output_squares
from lfd_gui.model.numerics.local.neighbourhood import Neighbourhood
from lfd_gui.model.numerics.triangle import factor, triangular
from lfd_gui.model.numerics.working_basis import WorkingBasis, evaluate, working_form
from lfd_gui.model.scaling import Scaling
from lfd_gui.model.settings import Scale
from lfd_gui.model.support.arrays import Array, lazy, norms
from lfd_gui.model.support.checks import check_values
from lfd_gui.model.support.progress import chunks

BLOCK_CELLS = 2**17  # numbers in one block of features
RANK_TOLERANCE = 1e-12


class Summary(NamedTuple):
    """Of each input, (n,)."""

    low: Array
    high: Array
    mean: Array
    variance: Array


class Sample:
    """Inputs x (m, n) and outputs y (m, k), which nobody may write to."""

    def __init__(self, x: Array, y: Array) -> None:
        if len(x) != len(y):
            raise InputError(f"x has {len(x):,} rows but y has {len(y):,}.")
        if not x.size or not y.size:
            raise InputError("There are no points to fit.")
        if y.shape[1] > MAX_TERMS:
            raise InputError(f"y has {y.shape[1]:,} columns; the limit is {MAX_TERMS:,}.")
        check_values("x", x)
        check_values("y", y)
        self.x, self.y = x, y
        self.rows, self.inputs, self.outputs = len(x), int(x.shape[1]), int(y.shape[1])
        self._problem: tuple[Basis, Problem] | None = None

    def problem(self, basis: Basis, intercept: bool) -> "Problem":
        kept = self._problem
        if kept is None or (kept[0], kept[1].intercept) != (basis, intercept):
            kept = self._problem = basis, Problem.of(self.x, self.y, basis, intercept)
        return kept[1]

    @lazy
    def neighbourhood(self) -> Neighbourhood:
        return Neighbourhood(self.x, self.y)

    @lazy
    def summary(self) -> Summary:
        return Summary(self.x.min(0), self.x.max(0), self.x.mean(0), self.x.var(0))

    def spread(self, scale: Scale) -> Array:
        """What each input is divided by when the inputs themselves are scaled."""
        if scale == "none":
            return np.ones(self.inputs)
        low, high, mean, variance = self.summary
        return Scaling.of(mean, high - low if scale == "minmax" else variance**0.5, False).spread


class ExtendedSample(Sample):
    """A large sample and a few more rows, at a cost that does not grow with the large one.

    A drag factors the other points once, and appends the moving ones on every frame. Rows
    are only ever added: taking one back out of a factor loses digits.
    """

    def __init__(self, rest: Sample, more: Sample) -> None:
        self._rest, self._more = rest, more
        self.rows, self.inputs, self.outputs = rest.rows + more.rows, rest.inputs, rest.outputs
        self._problem = None

    @lazy
    def x(self) -> Array:
        return np.vstack([self._rest.x, self._more.x])

    @lazy
    def y(self) -> Array:
        return np.vstack([self._rest.y, self._more.y])

    def problem(self, basis: Basis, intercept: bool) -> "Problem":
        rest, x = self._rest.problem(basis, intercept), self._more.x
        basis.place(x)  # typed terms must be defined at the new rows too
        with np.errstate(over="ignore", invalid="ignore"):
            psi = evaluate(rest.working, x)
        low, high, *_ = self._rest.summary
        centres_move = isinstance(rest.features, Bumps) and ((x < low) | (x > high)).any()
        # A row far outside the rest would swamp the factor.
        if centres_move or not np.abs(psi).max() < 1e8 * max(1, np.abs(rest.F[0, :-1]).max()):
            return super().problem(basis, intercept)
        # QR keeps the digits of small rows only if the large ones come first.
        F = triangular(np.vstack([np.hstack([psi, self._more.y]), rest.F]))
        return Problem(x, self._more.y, rest.features, rest.working, intercept, F, rest)

    @lazy
    def neighbourhood(self) -> Neighbourhood:
        return self._rest.neighbourhood.with_rows(self._more.x, self._more.y)

    @lazy
    def summary(self) -> Summary:
        a, b, share = self._rest.summary, self._more.summary, self._more.rows / self.rows
        gap = b.mean - a.mean
        variance = (1 - share) * (a.variance + share * gap**2) + share * b.variance
        low, high = np.minimum(a.low, b.low), np.maximum(a.high, b.high)
        return Summary(low, high, a.mean + share * gap, variance)


@dataclass(frozen=True, eq=False)
class Problem:
    """Data in a basis, reduced to the factor F of [ψ y]. It holds the rows x, y and `rest`."""

    x: Array
    y: Array
    features: Features
    working: WorkingBasis
    intercept: bool
    F: Array
    rest: "Problem | None" = None

    @classmethod
    def of(cls, x: Array, y: Array, basis: Basis, intercept: bool) -> "Problem":
        count_weights(basis, x.shape[1], intercept)
        features = basis.place(x)
        working = working_form(features, x, intercept)
        return cls(x, y, features, working, intercept, factor(working, x, y))

    @property
    def rows(self) -> int:
        return len(self.x) + (self.rest.rows if self.rest else 0)

    @property
    def size(self) -> int:
        """p, the number of weights for each output."""
        return self.working.size - self.first

    @property
    def first(self) -> int:
        """The first of ψ that the model uses."""
        return 0 if self.intercept else 1

    def design(self, x: Array) -> Array:
        return design_matrix(self.features, x, self.intercept)

    def psi(self, x: Array) -> Array:
        return evaluate(self.working, x)[:, self.first :]

    @lazy
    def triangle(self) -> tuple[Array, Array]:
        """R (p + k, p) and z (p + k, k), such that ‖ψw − y‖ = ‖Rw − z‖ for every w."""
        F = self.F if self.intercept else triangular(self.F[:, 1:])
        return F[:, : self.size], F[:, self.size :]

    @lazy
    def output_deviations(self) -> Array:
        """The standard deviation of each output, or 0 for one that varies only by rounding."""
        outputs = self.F[:, self.working.size :]
        variation = norms(outputs[1:])
        return np.where(variation > 1e-15 * np.abs(outputs[0]), variation / self.rows**0.5, 0.0)

    @lazy
    def T(self) -> Array:
        """X = ψ·T, (p, p)."""
        return self.working.to_terms(np.asarray)[self.first :, self.first :]

    @lazy
    def sizes(self) -> Array:
        """The norm of each column of ψ, or more for one that is little but rounding."""
        floor = 1e-3 * self.rows**0.5 * self.working.noise()[self.first :]
        sizes: Array = np.maximum(column_norms(self.triangle[0]), floor)
        return sizes

    @lazy
    def singular_values(self) -> Array:
        return np.asarray(np.linalg.svd(self.triangle[0] / self.sizes, compute_uv=False), float)

    @lazy
    def rank(self) -> int:
        return min(int(np.sum(self.singular_values > RANK_TOLERANCE)), self.rows)

    @lazy
    def gram(self) -> Decimals:
        own = moments(self.working, self.x, self.y)[self.first :, self.first :]
        with localcontext(prec=MAX_PREC):
            return own + self.rest.gram if self.rest else own

    @lazy
    def output_squares(self) -> Decimals:
        own = output_squares(self.y)
        with localcontext(prec=MAX_PREC):
            return own + self.rest.output_squares if self.rest else own

    @lazy
    def extremes(self) -> tuple[Array, Array]:
        """The least and the greatest value in each column of X."""
        found = list(self.rest.extremes) if self.rest else []
        for rows in chunks(len(self.x), BLOCK_CELLS // self.size):
            X = self.design(self.x[rows])
            found += [X.min(axis=0), X.max(axis=0)]
        return np.min(found, axis=0), np.max(found, axis=0)

    def scaling(self, scale: Scale) -> Scaling:
        if scale == "none":
            return Scaling(np.zeros(self.size), np.ones(self.size))
        if scale == "minmax":
            low, high = self.extremes
            return Scaling.of(low, high - low, self.intercept)
        # The first row of a factor that begins with ones holds the means, the others the spread.
        factored = self.F[:, self.first : self.working.size] @ self.T
        deviation = np.linalg.norm(factored[1:], axis=0) / self.rows**0.5
        return Scaling.of(factored[0] / self.F[0, 0], deviation, self.intercept)
