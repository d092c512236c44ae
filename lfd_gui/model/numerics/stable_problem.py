"""Any loss on large or ill-conditioned data, solved in the stable basis."""

from decimal import localcontext
from typing import NamedTuple

import numpy as np

from lfd_gui.model import least_squares
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.errors import MAX_CELLS, SWAMPED, InputError
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.losses import lasso
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.optimality import condition_at
from lfd_gui.model.losses.system import System
from lfd_gui.model.numerics import decimal_solve
from lfd_gui.model.numerics.decimal_solve import MAX_PRECISE_TERMS, Decimals, decimals
from lfd_gui.model.numerics.nearby import minimum_near
from lfd_gui.model.numerics.stable_design import StableDesign
from lfd_gui.model.numerics.stable_hypothesis import StableHypothesis
from lfd_gui.model.parameters import declared
from lfd_gui.model.problem import Optimum, Problem
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, Indices, lazy

TOO_LARGE = "The weights are too large to compute. Change the units of the data."
_LARGEST_WEIGHT = 1e250
_HARMLESS_CONDITION = 1e4
_DOUBTFUL_CONDITION = 1e11  # what finding no optimum counts as, beside a far point
_HOPELESS_CONDITION = 1e12


class Attempt(NamedTuple):
    """An optimum, and its `condition` if the search has found that on its way."""

    optimum: Optimum
    condition: float | None = None


class StableProblem(Problem):
    """A `guess` is the optimum for nearly the same points, to set out from."""

    design: StableDesign

    def __init__(
        self,
        sample: Sample,
        settings: Settings,
        design: StableDesign,
        guess: Hypothesis | None = None,
    ) -> None:
        super().__init__(sample, settings, design)
        self._guess = guess

    @lazy
    def X(self) -> Array:
        check_room(self.sample.rows, self.design.size)
        return self.scaled_terms(self.sample.x)

    @lazy
    def loss(self) -> Loss:
        loss = self.settings.loss
        if all(loss.get(name) is not None for name in declared(type(loss))):
            return loss.suited_to(np.empty((self.sample.rows, 0)), self.sample.y)
        psi = self.design.columns(self.sample.x)[:, self.design.independent]
        return loss.suited_to(psi, self.sample.y, self._guessed_signal)

    @lazy
    def optimum(self) -> Optimum:
        optimum, condition = self._attempt
        if condition and condition > _HOPELESS_CONDITION and self.design.is_swamped:
            raise InputError(SWAMPED)
        if not np.abs([optimum.h.scaled, optimum.h.theta]).max() < _LARGEST_WEIGHT:
            raise InputError(TOO_LARGE)
        return optimum

    @lazy
    def condition(self) -> float:
        if self._attempt.condition is not None:
            return self._attempt.condition
        if self.penalty.has_corners:
            return condition_at(self.loss, self.system, self.optimum.h.scaled)
        rows = np.vstack([self.design.R, self._ridge_rows])
        return least_squares.inverse_root(rows[:, self._used])[1]

    @np.errstate(over="ignore", invalid="ignore")
    def hypothesis(self, scaled: Array) -> Hypothesis:
        w = self.scaling.of_columns(self.design.T) @ scaled
        return self._stable(self.scaling.to_original(scaled), scaled, w)

    def to_columns(self, h: Hypothesis) -> Array:
        return h.w if isinstance(h, StableHypothesis) else super().to_columns(h)

    def from_columns(self, w: Array) -> Hypothesis:
        """Of several θ that give ψw, the shortest."""
        design = self.design
        h = self._by_inverse(w)
        if self.rank in (0, design.size):
            return h
        if design.size > MAX_PRECISE_TERMS:
            scaled = least_squares.shortest(self.reduced_X, h.scaled, self.rank)
            return self._stable(self.scaling.to_original(scaled), scaled, w)
        with localcontext(prec=self.digits):
            R = decimals(design.R)
            gram = R.T @ np.hstack([R, R @ decimals(w)])
        scaled, theta, _ = self.solve_precisely(gram)
        return self._stable(theta, scaled, w)

    def lasso_optimum(self, scaled: Array) -> Hypothesis:
        """The hypothesis of these optimal weights or, if others are as good, of the shortest."""
        repeats = self.design.rank < self.design.size and not self.penalty.ridge.any()
        if repeats and self.loss.smooth:
            pairs = zip(scaled.T, self.objective.loss_gradient(scaled).T, strict=True)
            X = self.reduced_X
            scaled = np.transpose([lasso.shortest(X, *pair, self.penalty.lasso) for pair in pairs])
        return self.hypothesis(scaled + 0.0)  # which turns −0 into 0

    def solve_precisely(self, gram: Decimals) -> tuple[Array, Array, Decimals]:
        design = self.design
        return decimal_solve.solve_precisely(
            gram,
            self.exact_T,
            self.scaling,
            self.penalty.ridge,
            design.rank,
            self.digits,
            design.sizes,
        )

    @lazy
    def digits(self) -> int:
        """Those that decimal arithmetic needs."""
        sizes = np.log10(np.append(self.design.sizes, 1.0))
        return decimal_solve.digits_needed(self.design.T, self.penalty.ridge) + int(
            4 * np.ptp(sizes)
        )

    @lazy
    def exact_T(self) -> Decimals:
        first = self.design.features.first
        with localcontext(prec=self.digits):
            return self.design.stable.to_terms(decimals)[first:, first:]

    @lazy
    def _attempt(self) -> Attempt:
        if not self.penalty.has_corners:
            return self._from_nearby() or self._afresh()
        if self.design.is_swamped:
            return self._solved_in_terms()
        found = self.loss.minimise(self.system)
        return Attempt(Optimum(self.lasso_optimum(found.theta), found.exists))

    def _afresh(self) -> Attempt:
        """In ψ or, where a far point that costs nothing has spoilt ψ, in the terms themselves."""
        ways = [self._solved_in_stable_basis, self._solved_in_terms]
        attempts = []
        for way in ways if self.rank == self.design.size else ways[:1]:
            try:
                attempts.append(way())
            except InputError as error:
                refusal = InputError(SWAMPED) if self.design.is_swamped else error
            if attempts and (attempts[0].condition or 0) < _HARMLESS_CONDITION:
                break
        if not attempts:
            raise refusal
        return min(attempts, key=lambda attempt: attempt.condition or 0)

    def _solved_in_stable_basis(self) -> Attempt:
        used = self._used
        psi = self.design.columns(self.sample.x)[:, used]
        system = System(psi, self.sample.y, self._ridge_rows[:, used], np.zeros(len(used)))
        found = self.loss.minimise(system)
        w = np.zeros((self.design.size, self.sample.outputs))
        w[used] = found.theta
        optimum = Optimum(self.from_columns(w), found.exists)
        if found.exists:
            return Attempt(optimum, condition_at(self.loss, system, found.theta))
        return Attempt(optimum, None if self.design.near_rows is None else _DOUBTFUL_CONDITION)

    def _solved_in_terms(self) -> Attempt:
        found = self.loss.minimise(self.system)
        optimum = Optimum(super().hypothesis(found.theta), found.exists)
        condition = condition_at(self.loss, self.system, found.theta) if found.exists else np.inf
        return Attempt(optimum, condition)

    def _from_nearby(self) -> Attempt | None:
        """From the guess or, for the absolute loss, from least squares."""
        z = self._guessed_signal
        if (z is None and self.loss.smooth) or not self.rank or self.design.is_swamped:
            return None
        rows = np.vstack([self.design.R, self._ridge_rows])
        B = least_squares.inverse_root(rows)[0] if self.penalty else self.design.to_orthonormal
        A = (B.T @ self.design.columns(self.sample.x).T).T
        starts = (
            [None] * self.sample.outputs if z is None else np.linalg.lstsq(A.T @ A, A.T @ z)[0].T
        )
        found = []
        for output, (y, start) in enumerate(zip(self.sample.y.T, starts, strict=True)):
            u = minimum_near(self.loss.of_output(output), A, y, self._ridge_rows @ B, start)
            if u is None:
                return None
            found.append(u)
        return Attempt(Optimum(self.from_columns(B @ np.transpose(found))))

    @lazy
    def _guessed_signal(self) -> Array | None:
        z = self._guess.signal(self.sample.x) if self._guess else None
        return z if z is not None and np.isfinite(z).all() else None

    @lazy
    def _ridge_rows(self) -> Array:
        """P, such that the ridge penalty is ½‖Pw‖²."""
        return self.penalty.ridge_rows @ self.scaling.to_scaled(self.design.T_inverse)

    @property
    def _used(self) -> Indices:
        """Columns of ψ along which J is not flat."""
        return np.arange(self.design.size) if self.penalty else self.design.independent

    def _by_inverse(self, w: Array) -> Hypothesis:
        theta = self.design.T_inverse @ w
        return self._stable(theta, self.scaling.to_scaled(theta), w)

    def _stable(self, theta: Array, scaled: Array, w: Array) -> StableHypothesis:
        design = self.design
        return StableHypothesis(
            design.features,
            theta,
            scaled,
            self.settings,
            design.stable,
            w,
        )


def check_room(rows: int, terms: int) -> None:
    """Raise an InputError unless all of X fits in memory."""
    if rows * terms > MAX_CELLS:
        limit = f"{MAX_CELLS:,}"
        raise InputError(f"This model takes at most {limit} rows × terms. Use fewer of either.")
