"""The squared loss without its rows: J is quadratic, so a small triangle says all about it."""

from dataclasses import replace
from decimal import localcontext

import numpy as np

from lfd_gui.model import lasso, least_squares
from lfd_gui.model.errors import InputError
from lfd_gui.model.hypothesis import Hypothesis
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.numerics import decimal_solve
from lfd_gui.model.numerics.decimal_solve import MAX_PRECISE_TERMS, Decimals, decimals
from lfd_gui.model.numerics.triangle import SWAMPED, triangular
from lfd_gui.model.objective import DataObjective
from lfd_gui.model.support.arrays import Array, lazy, norm, norms

_TRUSTED_CONDITION = 1e6  # float64 alone then draws the curve to about ten digits
_HOPELESS_CONDITION = 1e11  # λ is then lost in the rounding of the factor
_LARGEST_RESIDUAL = 1e125


class QuadraticObjective(DataObjective):
    """J = (s/2)·‖Aθ − b‖², at a cost that does not grow with m, and its optimum to every digit.

    A lasso adds its term to that, and its optimum is found in float64 from the same A and b.
    """

    reads_rows = False

    @lazy
    def loss(self) -> Loss:
        return self.settings.loss

    @lazy
    def steepest(self) -> float:
        return 1.0

    @property
    def reduced_y(self) -> Array:
        return self.design.triangle.z

    @lazy
    def stacked(self) -> tuple[Array, Array]:
        """A and b."""
        return least_squares.with_ridge_rows(
            self.reduced_X, self.reduced_y, least_squares.ridge_rows(self.penalty.ridge)
        )

    def value(self, theta: Array) -> float:
        A, b = self.stacked
        cost = self.factor / 2 * float(np.sum((A @ theta - b) ** 2))
        if self.settings.lasso:
            cost += self.factor * float(self.penalty.lasso_value(theta).sum())
        return cost

    def values(self, block: Array) -> Array:
        A, b, constant = self._square_form
        residuals = A @ block
        residuals -= b[:, :, None]
        costs: Array = np.einsum("krn,krn->n", residuals, residuals)
        costs += constant
        if self.settings.lasso:
            costs += self.factor * self.penalty.lasso_value(block.swapaxes(0, 1)).sum(axis=0)
        return costs

    @lazy
    def _square_form(self) -> tuple[Array, Array, float]:
        """J as ‖Aθ − b‖² + a constant, with only p rows in A."""
        p = self.design.size
        F = triangular(np.hstack(self.stacked)) * (self.factor / 2) ** 0.5
        return F[:p, :p], F[:p, p:].T, float(np.sum(F[p:, p:] ** 2))

    def pull(self, theta: Array) -> Array:
        return self.reduced_X.T @ (self.reduced_X @ theta - self.reduced_y)

    def hessian(self, theta: Array) -> Array:
        A = self.stacked[0]
        return np.broadcast_to(self.factor * A.T @ A, (theta.shape[1], len(theta), len(theta)))

    def cost_within(self, distance: float) -> float:
        if self.penalty.has_corners:
            return np.inf
        least = self.values(self.solution.scaled.T[:, :, None])[0]
        return float((1 + 1e-12) * (least**0.5 + 2 * distance * norm(self._square_form[0])) ** 2)

    def summed_loss(self, h: Hypothesis) -> float:
        with np.errstate(over="ignore"):
            return float(np.sum(self.residual_norms(h) ** 2)) / 2

    def residual_norms(self, h: Hypothesis) -> Array:
        if h.residual_norms is not None:
            return h.residual_norms
        with np.errstate(over="ignore", invalid="ignore"):
            if self.design.triangle.is_swamped:
                return super().residual_norms(h)
            return norms(self.design.triangle.R @ h.w - self.reduced_y)

    @lazy
    def _solved(self) -> tuple[Hypothesis, bool]:
        """Quick enough for every frame, and right for drawing."""
        triangle = self.design.triangle
        if self.penalty.has_corners:
            if triangle.is_swamped:
                return self._solved_with_lasso()
            return self.lasso_from(np.zeros(self.shape)), True
        if triangle.is_swamped:
            if triangle.size > MAX_PRECISE_TERMS:
                raise InputError(SWAMPED)
            h = self._in_decimal(triangle.gram, triangle.output_squares)
            return self.checked(replace(h, cancels=True)), True
        h, condition = self._in_float64()
        if condition > _TRUSTED_CONDITION and triangle.size <= MAX_PRECISE_TERMS:
            if condition > _HOPELESS_CONDITION and triangle.rank < self.rank:
                h = self._in_decimal(triangle.gram)
            else:
                F = decimals(np.hstack([triangle.R, triangle.z]))
                with localcontext(prec=self._digits):
                    h = self._in_decimal(+F.T[: triangle.size] @ +F)
        return self.checked(h), True

    def lasso_from(self, start: Array) -> Hypothesis:
        """The optimum under a lasso, which is the quicker to find the nearer it is to `start`."""
        A, b = self.stacked
        pairs = zip(b.T, start.T, strict=True)
        scaled = [lasso.solve(A, y, self.penalty.lasso, theta) for y, theta in pairs]
        return self.lasso_optimum(np.transpose(scaled))

    @property
    def exact_solution(self) -> Hypothesis:
        return self._exactly_solved

    @lazy
    def _exactly_solved(self) -> Hypothesis:
        """Right in every digit of every weight, at the price of another pass over the data."""
        quick = self.solution
        triangle = self.design.triangle
        if (
            triangle.size > MAX_PRECISE_TERMS
            or triangle.rank == 0
            or self.penalty.has_corners
            or quick.cancels
        ):
            return quick
        return self.checked(self._in_decimal(triangle.gram, triangle.output_squares))

    @lazy
    def exact_inverse_roots(self) -> Array:
        """√[(XᵀX)⁻¹]ⱼⱼ in original units, as exact as the optimum. X must have full rank."""
        return decimal_solve.inverse_roots(self.design.triangle.gram, self._exact_T, self._digits)

    @property
    def trusted_digits(self) -> int:
        """Whatever was rounded to float64 on the way to the exact solution limits it."""
        if self.penalty.has_corners:
            return super().trusted_digits
        design = self.design
        scaling = self.scaling
        lost = 1.0
        if design.size > MAX_PRECISE_TERMS or not design.working.is_precise:
            lost = least_squares.solve(*self.stacked, self.rank)[1]
        # A rounded mean moves only the scaled intercept; rounded extremes move the spread too.
        if self.penalty.ridge[0] or (self.penalty and self.settings.scale == "minmax"):
            lost = max(lost, np.abs(scaling.shift / scaling.spread).max())
        return max(0, int(15.5 - np.log10(lost)))

    def checked(self, h: Hypothesis) -> Hypothesis:
        if not self.residual_norms(h).max() < _LARGEST_RESIDUAL:
            raise InputError("The weights are too large to compute. Change the units of the data.")
        return super().checked(h)

    @np.errstate(over="ignore", invalid="ignore")
    def _in_float64(self) -> tuple[Hypothesis, float]:
        """The optimum, and the condition number of the system that gave it."""
        triangle = self.design.triangle
        p = self.design.size
        if triangle.rank == p and not self.penalty.ridge.any():
            # R is triangular and has independent columns, so X†y is R⁻¹z.
            w = np.asarray(np.linalg.solve(triangle.R[:p], triangle.z[:p]), float)
            return self.from_working(w), 1.0
        A, b = self.stacked
        # A free intercept takes up the mean of y, whose rounding would blur the other weights.
        mean = b[0] / A[0, 0] if self.penalty.spares_intercept else np.zeros_like(b[0])
        scaled, condition = least_squares.solve(A, b - A[:, :1] * mean, self.rank)
        scaled[0] += mean
        return self.hypothesis(scaled), condition

    def _in_decimal(self, gram: Decimals, output_squares: Decimals | None = None) -> Hypothesis:
        triangle = self.design.triangle
        digits = self._digits
        scaled, theta, w = decimal_solve.solve_precisely(
            gram,
            self._exact_T,
            self.scaling,
            self.penalty.ridge,
            triangle.rank,
            digits,
            triangle.sizes,
        )
        rounded = w.astype(float)
        lost = (w - decimals(rounded)).astype(float)
        misses = None
        if output_squares is not None:
            misses = decimal_solve.residual_norms(gram, output_squares, w, digits)
        return Hypothesis(scaled, theta, rounded, triangle.working, self.respond, lost, misses)
