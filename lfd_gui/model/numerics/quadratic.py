"""The squared loss without its rows: J is quadratic, so a small triangle says all about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import localcontext

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.errors import MAX_CELLS, SWAMPED, InputError
from lfd_gui.model.features.design import cancellation
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.losses import lasso
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.system import Minimum, System
from lfd_gui.model.numerics import decimal_solve
from lfd_gui.model.numerics.decimal_solve import MAX_PRECISE_TERMS, Decimals, decimals
from lfd_gui.model.numerics.stable_hypothesis import StableHypothesis
from lfd_gui.model.numerics.stable_problem import TOO_LARGE, Attempt, StableProblem
from lfd_gui.model.objective import DataObjective
from lfd_gui.model.problem import Optimum
from lfd_gui.model.support.arrays import Array, Indices, lazy, norm, norms

_TRUSTED_CONDITION = 1e6  # float64 alone then draws the curve to about ten digits
_HOPELESS_CONDITION = 1e11  # λ is then lost in the rounding of the factor
_HARMLESS_CANCELLATION = 1e3  # float64 then predicts to 13 digits
_LARGEST_RESIDUAL = 1e125


@dataclass(frozen=True, eq=False)
class ReducedObjective(DataObjective):
    """X and y are a few rows with the same J as all m, so every solver's `iterate` serves."""

    real_points: Callable[[Indices], tuple[Array, Array]]

    def points(self, rows: Indices) -> tuple[Array, Array]:
        return self.real_points(rows)

    def values(self, block: Array) -> Array:
        A, b, constant = self._square_form
        residuals = A @ block
        residuals -= b[:, :, None]
        costs: Array = np.einsum("krn,krn->n", residuals, residuals)
        costs += constant
        if self.penalty.has_corners:
            costs += self.factor * self.penalty.lasso_value(block.swapaxes(0, 1)).sum(axis=0)
        return costs

    def cost_within(self, theta: Array, distance: float) -> float:
        if self.penalty.has_corners:
            return np.inf
        least = self.values(theta.T[:, :, None])[0]
        return float((1 + 1e-12) * (least**0.5 + 2 * distance * norm(self._square_form[0])) ** 2)

    @lazy
    def _square_form(self) -> tuple[Array, Array, float]:
        """J as ‖Aθ − b‖² + a constant, with only p rows in A."""
        p = self.X.shape[1]
        stacked = least_squares.with_ridge_rows(self.X, self.y, self.penalty.ridge_rows)
        F = least_squares.triangular(np.hstack(stacked)) * (self.factor / 2) ** 0.5
        return F[:p, :p], F[:p, p:].T, float(np.sum(F[p:, p:] ** 2))


class QuadraticProblem(StableProblem):
    """Its optimum is quick enough for every frame, and right for drawing."""

    @lazy
    def loss(self) -> Loss:
        return self.settings.loss

    @property
    def steepest_loss(self) -> float:
        return 1.0

    @lazy
    def objective(self) -> DataObjective:
        rows = self.sample.rows
        factor = self.settings.factor(rows)
        X, y = self.reduced_X, self.design.z
        return ReducedObjective(X, y, self.loss, self.penalty, factor, rows, self._points)

    @np.errstate(over="ignore")
    def summed_loss(self, h: Hypothesis) -> float:
        return float(np.sum(self.residual_norms(h) ** 2)) / 2

    @np.errstate(over="ignore", invalid="ignore")
    def residual_norms(self, h: Hypothesis) -> Array:
        if not (isinstance(h, StableHypothesis) and h.stable is self.design.stable):
            return super().residual_norms(h)
        if h.residual_norms is not None:
            return h.residual_norms
        if self.design.is_swamped:
            return super().residual_norms(h)
        return norms(self.design.R @ h.w - self.design.z)

    def lasso_from(self, start: Array) -> Hypothesis:
        """The optimum under a lasso, which is the quicker to find the nearer it is to `start`."""
        A, b = self._stacked
        pairs = zip(b.T, start.T, strict=True)
        scaled = [lasso.solve(A, y, self.penalty.lasso, theta) for y, theta in pairs]
        system = System(self.reduced_X, self.design.z, self.penalty.ridge_rows, self.penalty.lasso)
        return self.lasso_optimum(self.loss.tested(system, Minimum(np.transpose(scaled))).theta)

    @property
    def has_exact_pass(self) -> bool:
        design = self.design
        return design.size <= MAX_PRECISE_TERMS and design.rank > 0 and not self.penalty.has_corners

    @property
    def is_rough(self) -> bool:  # type: ignore[override]
        return self.has_exact_pass and self._cancels(self.to_columns(self.optimum.h))

    @lazy
    def condition(self) -> float:
        """Whatever was rounded to float64 on the way to the exact optimum limits it."""
        design = self.design
        scaling = self.scaling
        if self.penalty.has_corners:
            kept = self._stacked[0][:, self.optimum.h.scaled.any(axis=1)]
            rank = min(kept.shape[1], design.size if self.penalty.ridge.any() else design.rank)
            return self._attempt.condition or least_squares.solve(kept, kept[:, :0], rank)[1]
        lost = 1.0
        if design.size > MAX_PRECISE_TERMS or not design.stable.is_precise:
            lost = least_squares.solve(*self._stacked, self.rank)[1]
        # A rounded mean moves only the scaled intercept; rounded extremes move the spread too.
        if self.penalty.ridge[0] or (self.penalty and self.settings.scale == "minmax"):
            lost = max(lost, np.abs(scaling.shift / scaling.spread).max())
        return lost

    @lazy
    def _attempt(self) -> Attempt:
        if self.design.is_swamped and self.penalty.has_corners:
            return self._solved_in_terms()
        h = self._least_squares()
        if not self.residual_norms(h).max() < _LARGEST_RESIDUAL:
            raise InputError(TOO_LARGE)
        return Attempt(Optimum(h))

    def _least_squares(self) -> Hypothesis:
        design = self.design
        if self.penalty.has_corners:
            return self.lasso_from(np.zeros((design.size, self.sample.outputs)))
        if design.is_swamped:
            if not self.has_exact_pass:
                raise InputError(SWAMPED)
            return self._exactly()
        h, condition = self._in_float64()
        if not (condition > _TRUSTED_CONDITION and self.has_exact_pass):
            return h
        if condition > _HOPELESS_CONDITION and design.rank < self.rank:
            return self._in_decimal(design.gram)[0]
        F = decimals(np.hstack([design.R, design.z]))
        with localcontext(prec=self.digits):
            return self._in_decimal(+F.T[: design.size] @ +F)[0]

    @np.errstate(over="ignore", invalid="ignore")
    def _in_float64(self) -> tuple[Hypothesis, float]:
        """The optimum, and the condition number of the system that gave it."""
        design = self.design
        p = design.size
        if design.rank == p and not self.penalty.ridge.any():
            # R is triangular and has independent columns, so X†y is R⁻¹z.
            w = np.asarray(np.linalg.solve(design.R[:p], design.z[:p]), float)
            return self.from_columns(w), 1.0
        A, b = self._stacked
        # A free intercept takes up the mean of y, whose rounding would blur the other weights.
        mean = b[0] / A[0, 0] if self.penalty.spares_intercept else np.zeros_like(b[0])
        scaled, condition = least_squares.solve(A, b - A[:, :1] * mean, self.rank)
        scaled[0] += mean
        return self.hypothesis(scaled), condition

    def _in_decimal(self, gram: Decimals) -> tuple[StableHypothesis, Decimals]:
        """The optimum, and its w in full."""
        scaled, theta, w = self.solve_precisely(gram)
        return self._stable(theta, scaled, w.astype(float)), w

    def _exactly(self) -> StableHypothesis:
        """Right in every digit of every weight, at the price of another pass over the data."""
        design = self.design
        h, w = self._in_decimal(design.gram)
        misses = decimal_solve.residual_norms(design.gram, design.output_squares, w, self.digits)
        w_low = (w - decimals(h.w)).astype(float) if self._cancels(h.w) else None
        return replace(h, w_low=w_low, residual_norms=misses)

    def _cancels(self, w: Array) -> bool:
        design = self.design
        stable = design.stable
        sizes = np.linalg.norm(design.R, axis=0)
        if stable.is_precise and not stable.is_stable:
            sizes += design.rows**0.5 * stable.noise()[design.features.first :]
        if design.features.intercept:
            sizes[0] = 0  # no arithmetic gives h more digits than its own size leaves room for
        return not cancellation(sizes, w, design.z) < _HARMLESS_CANCELLATION

    @lazy
    def _stacked(self) -> tuple[Array, Array]:
        return least_squares.with_ridge_rows(self.reduced_X, self.design.z, self.penalty.ridge_rows)

    def _points(self, rows: Indices) -> tuple[Array, Array]:
        in_memory = self.sample.rows * self.design.size <= MAX_CELLS
        X = self.X[rows] if in_memory else self.scaled_terms(self.sample.x[rows])
        return X, self.sample.y[rows]


class ExactProblem(QuadraticProblem):
    """Least squares and ridge to the last digit."""

    def _least_squares(self) -> Hypothesis:
        return self._exactly() if self.has_exact_pass else super()._least_squares()

    @lazy
    def inverse_roots(self) -> Array:
        if not self.has_exact_pass:
            return super().inverse_roots
        return decimal_solve.inverse_roots(self.design.gram, self.exact_T, self.digits)
