"""The cost J that a solver minimises."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from decimal import localcontext
from typing import TYPE_CHECKING

import numpy as np

from lfd_gui.model import lasso, least_squares
from lfd_gui.model.errors import MAX_CELLS, InputError
from lfd_gui.model.hypothesis import Hypothesis
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.optimality import condition_at
from lfd_gui.model.losses.system import System
from lfd_gui.model.numerics import decimal_solve
from lfd_gui.model.numerics.decimal_solve import MAX_PRECISE_TERMS, Decimals, decimals
from lfd_gui.model.numerics.nearby import minimum_near
from lfd_gui.model.numerics.triangle import SWAMPED
from lfd_gui.model.numerics.whitening import Whitening
from lfd_gui.model.numerics.working_basis import as_they_are
from lfd_gui.model.parameters import declared
from lfd_gui.model.penalties import Penalty, soft_threshold
from lfd_gui.model.sample import Sample
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, Indices, lazy, norms
from lfd_gui.model.support.progress import chunks

if TYPE_CHECKING:
    from lfd_gui.model.settings import Settings

_LARGEST_WEIGHT = 1e250
_HARMLESS_CONDITION = 1e4
_DOUBTFUL_CONDITION = 1e11
_HOPELESS_CONDITION = 1e12
_SAMPLED_ROWS = 20_000


class Objective(ABC):
    """J as a function of the weights θ, which are (p, k): a column for each output."""

    shape: tuple[int, int]
    rows: int  # m, the number of terms in its sum
    pair_slopes: Callable[[float, float], tuple[float, float]] | None = None  # ∇J in plain numbers

    @abstractmethod
    def value(self, theta: Array) -> float: ...

    @abstractmethod
    def gradient(self, theta: Array, rows: Indices | None = None) -> Array:
        """∇J, or with `rows` the direction of a stochastic step on just those rows.

        A lasso has no part in it: see `shrink`.
        """

    def shrink(self, theta: Array, alpha: float | Array, stochastic: bool = False) -> Array:
        """What follows a gradient step of rate α: soft-thresholding, if J holds a lasso."""
        return theta

    @abstractmethod
    def hessian(self, theta: Array) -> Array:
        """(k, p, p): the outputs do not interact, so each has its own."""

    @property
    @abstractmethod
    def optimum(self) -> Array | None:
        """The θ with the least J. There may be none, or none that is known."""

    @property
    @abstractmethod
    def stable_alpha(self) -> float:
        """2/L, L being the steepest curvature: batch descent converges for any α below it."""

    @property
    @abstractmethod
    def condition(self) -> float:
        """The steepest curvature over the shallowest that is not flat."""

    @property
    def steepest_along_a_weight(self) -> float:
        """The greatest curvature that is met by moving one weight alone. L is no less."""
        return 2 / self.stable_alpha

    @property
    def safe_move(self) -> float:
        """How far every weight can move at once and not carry the signal beyond what matters."""
        return 1.0

    @property
    def smooth(self) -> bool:
        """Whether it has no corner that a gradient step would hop over."""
        return True

    def values(self, block: Array) -> Array:
        """J at each of many weights: (k, p, n) → (n,)."""
        return np.array([self.value(theta) for theta in block.T])


class DataObjective(Objective):
    """J(θ) = s · (Σᵢ ℓ(zᵢ, yᵢ) + penalty(θ)), with z = Xθ, on the real rows and for any loss.

    X and θ are the scaled ones, and the cost convention sets the `factor` s.
    """

    reads_rows = True  # whether each value of J takes a pass over the data
    guess: Hypothesis | None = None  # the optimum for nearly the same points, to set out from
    _condition = 0.0
    _last_norms: tuple[Hypothesis, Array] | None = None

    def __init__(self, sample: Sample, settings: "Settings") -> None:
        self.sample = sample
        self.settings = settings
        if self.reads_rows:
            basis = sample.columns.apply(settings.basis, settings.intercept)
            _check_room(sample.rows, basis.count_weights(sample.inputs, settings.intercept))
        self.design = sample.design(settings.basis, settings.intercept)
        self.scaling = self.design.scaling(settings.scale)
        self.penalty = Penalty.of(settings, self.design.size)
        self.rows = sample.rows
        self.shape = self.design.size, sample.outputs
        self.factor = {
            "half-sum": 1.0,
            "half-mean": 1 / sample.rows,
            "mean": (2 if settings.loss.halved else 1) / sample.rows,
        }[settings.cost]

    @lazy
    def loss(self) -> Loss:
        """The loss, with any parameter that was left blank taken from the data."""
        loss = self.settings.loss
        loss.check(self.sample.y)
        if all(loss.get(name) is not None for name in declared(type(loss))):
            return loss
        triangle = self.design.triangle
        return loss.suited_to(
            triangle.psi(self._x)[:, triangle.independent], self.sample.y, self._guessed_signal
        )

    @lazy
    def X(self) -> Array:
        """The scaled design matrix, (m, p)."""
        return self.scaled_design(self._x)

    def scaled_design(self, x: Array) -> Array:
        X = self.design.matrix(x)
        return X if self.settings.scale == "none" else self.scaling.apply(X)

    def value(self, theta: Array) -> float:
        losses = self.loss.value(self.X @ theta, self.sample.y)
        return self.factor * float(losses.sum() + self.penalty.value(theta).sum())

    def gradient(self, theta: Array, rows: Indices | None = None) -> Array:
        if rows is None:
            return self.factor * (self.pull(theta) + self.penalty.gradient(theta))
        # Each step carries 1/m of the penalty, so that a pass carries the whole of it.
        X = self.X[rows] if self._fits_in_memory else self.scaled_design(self.sample.x[rows])
        pull = X.T @ self.loss.derivative(X @ theta, self.sample.y[rows])
        return pull / len(rows) + self.penalty.gradient(theta) / self.rows

    def shrink(self, theta: Array, alpha: float | Array, stochastic: bool = False) -> Array:
        if not self.settings.lasso:
            return theta
        return soft_threshold(theta, self.threshold(alpha, stochastic))

    def threshold(self, alpha: float | Array, stochastic: bool = False) -> Array:
        """How far the lasso moves each weight towards 0 after a step of rate α."""
        share = 1 / self.rows if stochastic else self.factor
        return alpha * share * self.penalty.lasso[:, None]

    def pull(self, theta: Array) -> Array:
        """Σᵢ ℓ′(zᵢ, yᵢ) φ(xᵢ): the part of the gradient that comes from the data."""
        pull: Array = self.X.T @ self.loss.derivative(self.X @ theta, self.sample.y)
        return pull

    def hessian(self, theta: Array) -> Array:
        curvatures = self.loss.curvature(self.X @ theta, self.sample.y)
        from_data = np.array([(self.X.T * each) @ self.X for each in curvatures.T])
        return np.asarray(self.factor * (from_data + np.diag(self.penalty.ridge)))

    def values(self, block: Array) -> Array:
        totals = self.penalty.value(block.swapaxes(0, 1)).sum(axis=0)
        for rows in chunks(self.rows, 1 + BLOCK_CELLS // block[:, 0].size):
            z = (self.X[rows] @ block).T
            totals += self.loss.value(z, self.sample.y[rows]).sum(axis=(1, 2))
        return np.asarray(self.factor * totals)

    @property
    def optimum(self) -> Array | None:
        return self.solution.scaled if self.has_optimum else None

    @property
    def has_optimum(self) -> bool:
        return self._solved[1]

    @property
    def solution(self) -> Hypothesis:
        """The optimum or, where there is none, finite weights that stand in for it."""
        return self._solved[0]

    @property
    def solution_is_optimum(self) -> bool:
        """Whether the solution minimises J: there is an optimum, and the solver seeks it."""
        return self.has_optimum and not self.settings.solver.generative

    @property
    def solution_name(self) -> str:
        """What the solution is called beside its weights."""
        return self.settings.solver.optimum_name if self.has_optimum else "stand-in"

    @property
    def exact_solution(self) -> Hypothesis:
        """The solution with every digit that is to be had, which may take longer."""
        return self.solution

    @lazy
    def _solved(self) -> tuple[Hypothesis, bool]:
        if self.penalty.has_corners:
            return self._solved_with_lasso()
        if self.settings.solver.generative:
            if self.design.triangle.is_swamped:
                raise InputError(SWAMPED)
            A = self._whitening.columns(self._x)
            u, exists = self.settings.solver.solve(A, self.sample.y[:, 0])
            return self.checked(self.from_working(self._whitening.to_working @ u[:, None])), exists
        return self._solved_from_guess() or self._solved_afresh()

    def _solved_with_lasso(self) -> tuple[Hypothesis, bool]:
        if self.design.triangle.is_swamped:
            self._condition, h, exists = self._in_terms()
            return self.checked(h), exists
        found = self.loss.minimise(self._system)
        return self.lasso_optimum(found.theta), found.exists

    @property
    def _system(self) -> System:
        P = least_squares.ridge_rows(self.penalty.ridge)
        return System(self.X, self.sample.y, P, self.penalty.lasso)

    def _solved_afresh(self) -> tuple[Hypothesis, bool]:
        """In ψ or, where a far point that costs nothing has spoilt ψ, in the terms themselves."""
        answers = []
        for attempt in (self._in_working_basis, self._in_terms):
            try:
                answers.append(attempt())
            except InputError as error:
                refusal = error
            if answers and (answers[0][0] < _HARMLESS_CONDITION or self.rank < self.design.size):
                break
        if not answers:
            raise InputError(SWAMPED) if self.design.triangle.is_swamped else refusal
        self._condition, h, exists = min(answers, key=lambda answer: answer[0])
        return self.checked(h), exists

    def _in_working_basis(self) -> tuple[float, Hypothesis, bool]:
        triangle = self.design.triangle
        used = np.arange(self.design.size) if self.penalty else triangle.independent
        P = least_squares.ridge_rows(self.penalty.ridge) @ self.scaling.to_scaled(
            triangle.T_inverse
        )
        psi = triangle.psi(self._x)
        system = System(psi[:, used], self.sample.y, P[:, used], np.zeros(len(used)))
        found = self.loss.minimise(system)
        w = np.zeros(self.shape)
        w[used] = found.theta
        condition = condition_at(self.loss, system, found.theta) if found.exists else 1.0
        if not found.exists and triangle.near_rows is not None:
            condition = _DOUBTFUL_CONDITION
        return condition, self.from_working(w), found.exists

    def _in_terms(self) -> tuple[float, Hypothesis, bool]:
        found = self.loss.minimise(self._system)
        h = self.hypothesis(found.theta)
        h = replace(h, w=h.theta, working=as_they_are(h.working))
        condition = condition_at(self.loss, self._system, found.theta) if found.exists else np.inf
        return condition, h, found.exists

    def _solved_from_guess(self) -> tuple[Hypothesis, bool] | None:
        z = self._guessed_signal
        if z is None:
            return None
        A = self._whitening.columns(self._x)
        starts = np.linalg.lstsq(A.T @ A, A.T @ z)[0]
        found = []
        for output, (y, start) in enumerate(zip(self.sample.y.T, starts.T, strict=True)):
            loss = self.loss.of_output(output)
            if (u := minimum_near(loss, A, y, self._whitening.penalty_rows, start)) is None:
                return None
            found.append(u)
        w = self._whitening.to_working @ np.transpose(found)
        return self.checked(self.from_working(w)), True

    @lazy
    def _guessed_signal(self) -> Array | None:
        if self.guess is None or not self.rank or self.design.triangle.is_swamped:
            return None
        z = self.guess.signal(self._x)
        return z if np.isfinite(z).all() else None

    def lasso_optimum(self, scaled: Array) -> Hypothesis:
        """The hypothesis of these optimal weights or, if others are as good, of the shortest."""
        if self._curved_directions < self.design.size and self.loss.smooth:
            pairs = zip(scaled.T, self.pull(scaled).T, strict=True)
            X = self.reduced_X
            scaled = np.transpose([lasso.shortest(X, *pair, self.penalty.lasso) for pair in pairs])
        return self.checked(self.hypothesis(scaled + 0.0))  # which turns −0 into 0

    @lazy
    def _whitening(self) -> Whitening:
        return Whitening(self.design, self.scaling, self.penalty.ridge)

    @lazy
    def optimal_cost(self) -> float:
        penalty = self.penalty.value(self.solution.scaled).sum()
        return self.factor * float(self.summed_loss(self.solution) + penalty)

    @property
    def trusted_digits(self) -> int:
        """An estimate of how many digits of the exact solution are right."""
        if not self.penalty.has_corners:
            condition = (self._solved and self._condition) or self._whitening.condition
            return max(0, int(15.5 - np.log10(condition)))
        if self.reads_rows:
            return max(
                0, int(15.5 - np.log10(condition_at(self.loss, self._system, self.solution.scaled)))
            )
        kept = self.curvature_root[:, self.solution.scaled.any(axis=1)]
        rank = min(kept.shape[1], self._curved_directions)
        condition = least_squares.solve(kept, kept[:, :0], rank)[1]
        return max(0, int(15.5 - np.log10(condition)))

    def hypothesis(self, scaled: Array) -> Hypothesis:
        with np.errstate(over="ignore", invalid="ignore"):
            theta = self.scaling.to_original(scaled)
            w = self._to_working @ scaled
        return self._hypothesis_of(scaled, theta, w)

    def from_working(self, w: Array) -> Hypothesis:
        """The hypothesis ψw; of several θ that give it, the shortest."""
        design = self.design
        if self.rank == design.size:
            return self._at_full_rank(w)
        triangle = design.triangle
        if design.size > MAX_PRECISE_TERMS or not self.rank:
            scaled = least_squares.shortest(self.reduced_X, self._at_full_rank(w).scaled, self.rank)
            return self._hypothesis_of(scaled, self.scaling.to_original(scaled), w)
        with localcontext(prec=self._digits):
            R = decimals(triangle.R)
            gram = R.T @ np.hstack([R, R @ decimals(w)])
        scaled, theta, _ = decimal_solve.solve_precisely(
            gram,
            self._exact_T,
            self.scaling,
            self.penalty.ridge,
            self.rank,
            self._digits,
            triangle.sizes,
        )
        return self._hypothesis_of(scaled, theta, w)

    @lazy
    def _digits(self) -> int:
        triangle = self.design.triangle
        sizes = np.log10(np.append(triangle.sizes, 1.0))
        return decimal_solve.digits_needed(triangle.T, self.penalty.ridge) + int(4 * np.ptp(sizes))

    @lazy
    def _exact_T(self) -> Decimals:
        first = self.design.first
        with localcontext(prec=self._digits):
            return self.design.working.to_terms(decimals)[first:, first:]

    def _at_full_rank(self, w: Array) -> Hypothesis:
        theta = self.design.triangle.T_inverse @ w
        return self._hypothesis_of(self.scaling.to_scaled(theta), theta, w)

    def _hypothesis_of(self, scaled: Array, theta: Array, w: Array) -> Hypothesis:
        working = self.design.working
        return Hypothesis(scaled, theta, w, working, self.respond, cut=self.settings.cut)

    @property
    def respond(self) -> Callable[[Array], Array]:
        return self.settings.respond

    def summed_loss(self, h: Hypothesis) -> float:
        """Σᵢ ℓ(zᵢ, yᵢ), over all the outputs."""
        with np.errstate(over="ignore", invalid="ignore"):
            return float(self.loss.value(h.signal(self.sample.x), self.sample.y).sum())

    def residual_norms(self, h: Hypothesis) -> Array:
        """‖h(x) − y‖ for each output. Unlike its square, it does not underflow for a tiny y."""
        last = self._last_norms
        if not last or last[0] is not h:  # E_in and R² ask in turn
            with np.errstate(over="ignore", invalid="ignore"):
                last = self._last_norms = h, norms(h(self.sample.x) - self.sample.y)
        return last[1]

    def checked(self, h: Hypothesis) -> Hypothesis:
        if self._condition > _HOPELESS_CONDITION and self.design.triangle.is_swamped:
            raise InputError(SWAMPED)
        if not np.abs([h.scaled, h.theta]).max() < _LARGEST_WEIGHT:
            raise InputError("The weights are too large to compute. Change the units of the data.")
        return h

    @property
    def rank(self) -> int:
        """The number of directions in which J is not flat: a penalty leaves none flat."""
        return self.design.size if self.penalty else self.design.rank

    @property
    def _curved_directions(self) -> int:
        return self.design.size if self.penalty.ridge.any() else self.design.rank

    @lazy
    def reduced_X(self) -> Array:
        """A few rows that have the same XᵀX as the m rows of X."""
        return self.design.triangle.R @ self._to_working

    @lazy
    def curvature_root(self) -> Array:
        """A matrix A such that s·AᵀA is the Hessian where the loss is at its steepest."""
        from_data = self.steepest**0.5 * self.reduced_X
        return np.vstack([from_data, least_squares.ridge_rows(self.penalty.ridge)])

    @lazy
    def steepest(self) -> float:
        return self.loss.steepest(self.sample.y)

    @lazy
    def curvatures(self) -> tuple[Array, Array]:
        """The eigenvalues of that Hessian, largest (L) first, and its eigenvectors as columns."""
        _, sigma, Vt = np.linalg.svd(self.curvature_root, full_matrices=False)
        return self.factor * sigma**2, Vt.T

    @property
    def stable_alpha(self) -> float:
        return 2 / (float(self.curvatures[0][0]) or 1.0)

    @property
    def condition(self) -> float:
        values = self.curvatures[0]
        shallowest = max(values[max(self._curved_directions - 1, 0)], values[0] * 1e-300)
        return float(values[0] / shallowest) if shallowest else 1.0

    @property
    def steepest_along_a_weight(self) -> float:
        return self.factor * float(norms(self.curvature_root).max()) ** 2 or 1.0

    @property
    def safe_move(self) -> float:
        rows = slice(None, None, 1 + self.rows // _SAMPLED_ROWS)
        X = self.scaled_design(self.sample.x[rows])
        signal = float(np.abs(self.solution.signal(self.sample.x[rows])).max()) or 1.0
        moves = np.abs(X).sum(axis=1).clip(1e-300)  # of each signal, when every weight moves by 1
        return float(min(signal / moves.mean(), self.loss.longest_move / moves.max()))

    @property
    def smooth(self) -> bool:
        return self.loss.smooth

    def cost_within(self, distance: float) -> float:
        """A cost that no weights within this distance of an optimum exceed."""
        return np.inf

    @lazy
    def _to_working(self) -> Array:
        """M, such that the scaled X is ψM."""
        T = self.design.triangle.T
        return (T - np.outer(T[:, 0], self.scaling.shift)) / self.scaling.spread

    @lazy
    def _fits_in_memory(self) -> bool:
        return self.rows * self.design.size <= MAX_CELLS

    @property
    def _x(self) -> Array:
        """The training inputs, if there is room for all their terms at once."""
        _check_room(self.rows, self.design.size)
        return self.sample.x


def _check_room(rows: int, terms: int) -> None:
    if rows * terms > MAX_CELLS:
        limit = f"{MAX_CELLS:,}"
        raise InputError(f"This model takes at most {limit} rows × terms. Use fewer of either.")
