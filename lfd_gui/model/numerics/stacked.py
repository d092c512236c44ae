"""Fitting many small samples side by side: every array gains a first axis, the trial.

A `fit` of two points spends nearly all its time in Python, so this is hundreds of times quicker.
Trials too ill-conditioned for plain float64 are left to a fit of their own.
"""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.columns import UNNAMED
from lfd_gui.model.features.encoding import Encoding
from lfd_gui.model.features.features import Features
from lfd_gui.model.features.scaling import STANDARDISING, Scale, Scaling, variance_factor
from lfd_gui.model.losses import Logistic, Squared
from lfd_gui.model.methods import Perceptron, Pocket
from lfd_gui.model.methods.perceptron import Correcting
from lfd_gui.model.numerics.stacked_descent import descend_together
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Batch, Direct, MiniBatch, Stochastic
from lfd_gui.model.support.arrays import Array, Indices, Mask
from lfd_gui.model.support.progress import chunks, report

_WORST_CONDITION = 1e7
# Past these sizes, fitting trials side by side gains nothing.
_MOST_POINTS = 1000
_MOST_TERMS = 64
_DRAWS = 128  # random numbers that each perceptron takes at a time


class Fits(NamedTuple):
    """Each trial's signal at its own points (t, m) and on the grid (t, g), and how its run went.

    `weights` (t, p) are in original units. A run that the pass ε stopped counts as `converged`.
    """

    at_points: Array
    on_grid: Array
    weights: Array
    steps: Indices
    converged: Mask
    support_vectors: Array  # how many; NaN for a model that has none

    @classmethod
    def blank(cls, y: Array, grid: Array, settings: Settings) -> "Fits":
        signals = np.empty(y.shape), np.empty((len(y), len(grid)))
        terms = settings.intercept + settings.basis.size(grid.shape[1])
        weights = np.empty((len(y), terms if settings.solver.has_weights else 0))
        return cls(
            *signals,
            weights,
            np.zeros(len(y), np.intp),
            np.ones(len(y), bool),
            np.full(len(y), np.nan),
        )


def serves(settings: Settings, points: int, inputs: int) -> bool:
    solver = settings.solver
    kind = type(solver)
    if points > _MOST_POINTS or settings.basis.size(inputs) >= _MOST_TERMS or settings.lasso:
        return False
    if type(settings.loss) is Squared:
        return kind is Direct or (
            kind in (Perceptron, Pocket) and isinstance(solver.get("start"), str)
        )
    rate_is_constant = kind is Batch or (kind in (Stochastic, MiniBatch) and solver.get("alpha"))
    plain = solver.get("start") == "zero" and not (solver.get("decay") or solver.get("epsilon"))
    return type(settings.loss) is Logistic and bool(rate_is_constant) and plain


def fit_together(
    x: Array, y: Array, grid: Array, settings: Settings, seeds: Indices
) -> tuple[Fits, Mask]:
    """The fits of a model that it `serves`, and those that can be trusted."""
    solver = settings.solver
    fits = Fits.blank(y, grid, settings)
    sure = np.ones(len(x), bool)
    designs = _Designs(x, settings)
    X = designs.at_own_points()
    scaling = _scaling(X, settings.scale, settings.intercept)
    X = scaling.apply(X)
    theta = np.zeros((len(X), X.shape[2]))
    if solver.get("start") != "zero":
        theta, sure = _least_squares(X, y, settings)
    if solver.descends:
        theta, fits.steps[:], fits.converged[:], sure = descend_together(X, y, settings, seeds)
    elif isinstance(solver, Correcting):
        theta, fits.steps[:], fits.converged[:] = _perceptrons(X, y, theta, solver, seeds)
    np.einsum("tmp,tp->tm", X, theta, out=fits.at_points)
    theta = theta / scaling.spread[:, 0]
    theta[:, 0] -= np.sum(theta * scaling.shift[:, 0], axis=1)
    fits.weights[:] = theta
    fits.on_grid[:] = designs.signals(grid, theta)
    return fits, sure


class _Designs:
    """The basis placed on each trial's inputs x (t, m, n): just once if it ignores them."""

    def __init__(self, x: Array, settings: Settings) -> None:
        self._x = x
        self._shared = settings.basis.depends_on == "nothing"
        placed_on = [x.reshape(-1, x.shape[2])] if self._shared else list(x)
        encoding = Encoding.of(UNNAMED, x.shape[2], settings.basis, settings.intercept)
        self._features = [Features.placed_on(inputs, encoding) for inputs in placed_on]

    def at_own_points(self) -> Array:
        """(t, m, p)."""
        count, m, n = self._x.shape
        if self._shared:
            return self._features[0](self._x.reshape(-1, n)).reshape(count, m, -1)
        return np.array([self._features[trial](inputs) for trial, inputs in enumerate(self._x)])

    def signals(self, at: Array, theta: Array) -> Array:
        """Each trial's weights (t, p) at the same inputs (g, n) → (t, g)."""
        if self._shared:
            return theta @ self._features[0](at).T
        trials = chunks(len(theta), 1)
        return np.array([self._features[one.start](at) @ theta[one.start] for one in trials])


def _scaling(X: Array, scale: Scale, intercept: bool) -> Scaling:
    """The scaling of every trial: a shift and a spread for each, (t, 1, p)."""
    if scale in STANDARDISING:
        deviation = X.std(axis=1) * variance_factor(scale, X.shape[1]) ** 0.5
        return Scaling.of(X.mean(axis=1)[:, None], deviation[:, None], intercept)
    if scale == "minmax":
        return Scaling.of(X.min(axis=1)[:, None], np.ptp(X, axis=1)[:, None], intercept)
    return Scaling(np.zeros_like(X[:, :1]), np.ones_like(X[:, :1]))


def _least_squares(X: Array, y: Array, settings: Settings) -> tuple[Array, Mask]:
    """θ = X†y (t, p), with a row added for each penalised weight, and where it can be trusted."""
    count, m, p = X.shape
    if settings.ridge:
        free = int(settings.intercept and not settings.penalize_intercept)
        rows = settings.ridge**0.5 * np.eye(p)[free:]
        X = np.concatenate([X, np.broadcast_to(rows, (count, *rows.shape))], axis=1)
    U, sigma, Vt = np.linalg.svd(X, full_matrices=False)
    sure = sigma[:, 0] < _WORST_CONDITION * sigma[:, -1]
    sigma[~sure] = np.inf
    return np.einsum("trp,tr->tp", Vt, np.einsum("tmr,tm->tr", U[:, :m], y) / sigma), sure


def _perceptrons(
    X: Array, y: Array, theta: Array, solver: Correcting, seeds: Indices
) -> tuple[Array, Indices, Mask]:
    """Each trial's answer, its number of updates, and whether it left no point wrong."""
    limit = solver.step_limit(y.shape[1])
    randoms = [np.random.default_rng(seed) for seed in seeds]
    answers = theta.copy()
    steps = np.zeros(len(X), np.intp)
    fewest = np.full(len(X), y.shape[1] + 1)
    running = np.arange(len(X))
    signed = np.ascontiguousarray((X * y[:, :, None]).mT)
    for step in range(limit + 1):
        if step % _DRAWS == 0:
            draws = np.array([randoms[trial].random(_DRAWS) for trial in running])
        if step % 16 == 0:
            report(step / max(limit, 1))
        wrong = (theta[:, None] @ signed)[:, 0] <= 0
        counts = np.count_nonzero(wrong, axis=1)
        kept = solver.to_report(counts, fewest[running])
        answers[running[kept]] = theta[kept]
        fewest[running[kept]] = counts[kept]
        steps[running] = step
        if step == limit or not counts.any():
            break
        if not counts.all():
            going = counts > 0
            running = running[going]
            theta = theta[going]
            signed = signed[going]
            wrong = wrong[going]
            counts = counts[going]
            draws = draws[going]
        picks = counts.cumsum() - counts + (draws[:, step % _DRAWS] * counts).astype(np.intp)
        trials, rows = np.divmod(np.flatnonzero(wrong)[picks], y.shape[1])
        theta = theta + signed[trials, :, rows]
    return answers, steps, fewest == 0
