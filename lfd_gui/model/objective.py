"""The cost J of one problem under one set of conventions, and its optimum."""

from dataclasses import dataclass
from decimal import localcontext

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.bases.features import Bumps, Expressions
from lfd_gui.model.errors import InputError
from lfd_gui.model.numerics import double_double as dd
from lfd_gui.model.numerics.decimal_solve import (
    MAX_PRECISE_TERMS,
    Decimals,
    decimals,
    digits_needed,
    inverse_roots,
    residual_norms,
    solve_precisely,
)
from lfd_gui.model.numerics.working_basis import WorkingBasis, evaluate
from lfd_gui.model.sample import BLOCK_CELLS, Problem
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, lazy, norms
from lfd_gui.model.support.progress import chunks

_TRUSTED_CONDITION = 1e6  # float64 alone then draws the curve to about ten digits
_HOPELESS_CONDITION = 1e11  # λ is then lost in the rounding of the factor


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """One function h, as scaled, original and working weights, each (p, k)."""

    scaled: Array
    theta: Array
    w: Array
    working: WorkingBasis
    w_low: Array | float = 0.0  # what rounding took from w, where that is known
    residual_norms: Array | None = None  # ‖Xθ − y‖ for each output, where that is known exactly

    def __call__(self, x: Array) -> Array:
        """h at each row of x, (m, k); not finite where a typed term is undefined."""
        h = np.empty((len(x), self.w.shape[1]))
        with np.errstate(over="ignore", invalid="ignore"):
            for rows in chunks(len(x), BLOCK_CELLS // len(self.w)):
                h[rows] = evaluate(self.working, x[rows])[:, -len(self.w) :] @ self.w
        return h

    def precisely(self, x: Array) -> Array:
        """The same in double-double arithmetic, for weights whose terms cancel."""
        h, w_low = np.empty((len(x), self.w.shape[1])), np.broadcast_to(self.w_low, self.w.shape)
        with np.errstate(over="ignore", invalid="ignore"):
            for rows in chunks(len(x), 4096):
                high, low = self.working.precisely(x[rows])
                total = dd.pair(0.0)
                for j in range(-len(self.w), 0):
                    psi = high[j, :, None], low[j, :, None]
                    total = dd.add(total, dd.multiply(psi, (self.w[j], w_low[j])))
                h[rows] = total[0]
        return h


class Objective:
    """J as a function of the scaled weights. `X` and `y` stand in for the m rows."""

    def __init__(self, problem: Problem, settings: Settings) -> None:
        self.problem, self._scale = problem, settings.scale
        self.scaling = problem.scaling(settings.scale)
        self.c = least_squares.cost_factor(settings.cost, problem.rows)
        self.penalty = np.full(problem.size, float(settings.ridge))
        if problem.intercept and not settings.penalize_intercept:
            self.penalty[0] = 0
        R, self.y = problem.triangle
        T = problem.T
        self._to_working = (T - np.outer(T[:, 0], self.scaling.shift)) / self.scaling.spread
        self.X = R @ self._to_working

    @property
    def rank(self) -> int:
        """The rank of J's Hessian: a penalty makes the optimum unique."""
        return self.problem.size if self.penalty.any() else self.problem.rank

    def design(self, x: Array) -> Array:
        """The scaled X at these inputs."""
        X = self.problem.design(x)
        return X if self._scale == "none" else self.scaling.apply(X)

    def hypothesis(self, scaled: Array) -> Hypothesis:
        with np.errstate(over="ignore", invalid="ignore"):
            theta, w = self.scaling.to_original(scaled), self._to_working @ scaled
        return Hypothesis(scaled, theta, w, self.problem.working)

    def squared_errors(self, h: Hypothesis) -> Array:
        """Σᵢ (h(xᵢ) − yᵢ)² for each output."""
        with np.errstate(over="ignore"):
            return self.residual_norms(h) ** 2

    def residual_norms(self, h: Hypothesis) -> Array:
        """‖Xθ − y‖ for each output. Unlike its square, it does not underflow for a tiny y."""
        if h.residual_norms is not None:
            return h.residual_norms
        with np.errstate(over="ignore", invalid="ignore"):
            return norms(self.problem.triangle[0] @ h.w - self.y)

    def cost(self, h: Hypothesis) -> float:
        return least_squares.cost(self.X, self.y, h.scaled, self.penalty, self.c)

    def gradient(self, scaled: Array) -> Array:
        return least_squares.gradient(self.X, self.y, scaled, self.penalty, self.c)

    @lazy
    def optimal_cost(self) -> float:
        penalised = np.sum((self.penalty[:, None] ** 0.5 * self.optimum.scaled) ** 2)
        return self.c * float(self.squared_errors(self.optimum).sum() + penalised)

    @lazy
    def stacked(self) -> tuple[Array, Array]:
        """A and b such that J = c‖Aθ − b‖²."""
        return least_squares.with_penalty_rows(self.X, self.y, self.penalty)

    @lazy
    def curvatures(self) -> tuple[Array, Array]:
        """The eigenvalues of J's Hessian, largest (L) first, and its eigenvectors as columns."""
        _, sigma, Vt = np.linalg.svd(self.stacked[0], full_matrices=False)
        return 2 * self.c * sigma**2, Vt.T

    @property
    def stable_alpha(self) -> float:
        """2/L: batch descent converges for any α below it."""
        return 2 / (float(self.curvatures[0][0]) or 1.0)

    @property
    def condition(self) -> float:
        """Of the Hessian: the steepest curvature over the shallowest that is not flat."""
        values = self.curvatures[0]
        shallowest = max(values[max(self.rank - 1, 0)], values[0] * 1e-300)
        return float(values[0] / shallowest) if shallowest else 1.0

    @lazy
    def _float_solution(self) -> tuple[Hypothesis, float]:
        problem, p = self.problem, self.problem.size
        with np.errstate(over="ignore", invalid="ignore"):
            if problem.rank == p and not self.penalty.any():
                w = np.asarray(np.linalg.solve(problem.triangle[0][:p], self.y[:p]), float)
                theta = problem.working.from_terms()[-p:, -p:] @ w
                return Hypothesis(self.scaling.to_scaled(theta), theta, w, problem.working), 1.0
            # A free intercept takes up the mean of y, whose rounding would blur the other weights.
            (A, b), free = self.stacked, self.penalty.any() and not self.penalty[0]
            mean = b[0] / A[0, 0] if free else np.zeros_like(b[0])
            scaled, condition = least_squares.solve(A, b - A[:, :1] * mean, self.rank)
            scaled[0] += mean
        return self.hypothesis(scaled), condition

    @lazy
    def optimum(self) -> Hypothesis:
        """Quick enough for every frame, and right for drawing."""
        (h, condition), problem = self._float_solution, self.problem
        if condition > _TRUSTED_CONDITION and problem.size <= MAX_PRECISE_TERMS:
            if condition > _HOPELESS_CONDITION and problem.rank < self.rank:
                h = self._solve(problem.gram)
            else:
                F = decimals(np.hstack(problem.triangle))
                with localcontext(prec=self._digits):
                    h = self._solve(+F.T[: problem.size] @ +F)
        return self._checked(h)

    @lazy
    def exact_optimum(self) -> Hypothesis:
        """Right in every digit of every weight, at the price of another pass over the data."""
        quick = self.optimum
        if self.problem.size > MAX_PRECISE_TERMS or self.problem.rank == 0:
            return quick
        return self._checked(self._solve(self.problem.gram, self.problem.output_squares))

    @lazy
    def exact_inverse_roots(self) -> Array:
        """√[(XᵀX)⁻¹]ⱼⱼ in original units, as exact as the optimum. X must have full rank."""
        return inverse_roots(self.problem.gram, self._exact_T, self._digits)

    @property
    def trusted_digits(self) -> int:
        """An estimate for the exact optimum, which whatever was rounded to float64 limits."""
        problem, scaling, loss = self.problem, self.scaling, 1.0
        if problem.size > MAX_PRECISE_TERMS or isinstance(problem.features, Expressions):
            loss = least_squares.solve(*self.stacked, self.rank)[1]
        # A rounded mean moves only the scaled intercept; rounded extremes move the spread too.
        if self.penalty[0] or (self.penalty.any() and self._scale == "minmax"):
            loss = max(loss, np.abs(scaling.shift / scaling.spread).max())
        return max(0, int(15.5 - np.log10(loss)))

    def cancellation(self, working: bool) -> float:
        """How many times larger the optimum's terms are than y's variation, in ψ or in φ."""
        problem, (R, z) = self.problem, self.problem.triangle
        sizes = np.linalg.norm(R if working else R @ problem.T, axis=0)
        if working and isinstance(problem.features, Bumps):
            sizes += problem.rows**0.5 * problem.working.noise()[problem.first :]
        if working and problem.intercept:
            sizes[0] = 0  # no arithmetic gives h more digits than its own size leaves room for
        variation = np.maximum(np.hypot.reduce(z[1:]), 1e-9 * np.abs(z[0]) + 1e-300)
        with np.errstate(over="ignore"):
            summed = sizes @ np.abs(self.optimum.w if working else self.optimum.theta)
            return float((summed / variation).max())

    @lazy
    def _digits(self) -> int:
        sizes = np.log10(np.append(self.problem.sizes, 1.0))
        return digits_needed(self.problem.T, self.penalty) + int(4 * np.ptp(sizes))

    @lazy
    def _exact_T(self) -> Decimals:
        first = self.problem.first
        with localcontext(prec=self._digits):
            return self.problem.working.to_terms(decimals)[first:, first:]

    def _solve(self, gram: Decimals, output_squares: Decimals | None = None) -> Hypothesis:
        problem, digits = self.problem, self._digits
        scaled, theta, w = solve_precisely(
            gram, self._exact_T, self.scaling, self.penalty, problem.rank, digits, problem.sizes
        )
        rounded = w.astype(float)
        lost = (w - decimals(rounded)).astype(float)
        misses = None if output_squares is None else residual_norms(gram, output_squares, w, digits)
        return Hypothesis(scaled, theta, rounded, problem.working, lost, misses)

    def _checked(self, h: Hypothesis) -> Hypothesis:
        if (
            not np.abs([h.scaled, h.theta]).max() < 1e250
            or not self.squared_errors(h).max() < 1e250
        ):
            raise InputError("The weights are too large to compute. Change the units of the data.")
        return h
