"""Fitting many small samples side by side: every array gains a first axis, the trial.

A `fit` of two points spends nearly all its time in Python, so this is hundreds of times quicker.
Trials too ill-conditioned for plain float64 are handed back to `trials.fit_each`.
"""

import numpy as np

from lfd_gui.model.bases.choices import Gaussian, Sigmoid
from lfd_gui.model.bases.features import Bumps
from lfd_gui.model.numerics.local.exact import local_lines
from lfd_gui.model.scaling import Scaling
from lfd_gui.model.settings import (
    Direct,
    Iterative,
    LocallyWeighted,
    Perceptron,
    Pocket,
    Scale,
    Settings,
)
from lfd_gui.model.solvers.perceptron import perceptron_steps
from lfd_gui.model.studies.trials import Fits, fit_each
from lfd_gui.model.support.arrays import Array, Indices, Mask
from lfd_gui.model.support.progress import chunks, report

_WORST_CONDITION = 1e7
_MOST_POINTS, _MOST_LOCAL_POINTS, _MOST_TERMS = 1000, 30, 64  # past these, nothing is gained
_DRAWS = 128  # random numbers that each perceptron takes at a time


def applies(points: int, inputs: int, settings: Settings) -> bool:
    solver = settings.solver
    if isinstance(solver, LocallyWeighted):
        return points <= _MOST_LOCAL_POINTS
    stackable = isinstance(solver, Direct) or (
        isinstance(solver, Perceptron | Pocket) and isinstance(solver.start, str)
    )
    return stackable and points <= _MOST_POINTS and settings.basis.size(inputs) < _MOST_TERMS


def fit_together(x: Array, y: Array, grid: Array, settings: Settings, seeds: Indices) -> Fits:
    """The same as `fit_each`, for the models to which this `applies`."""
    solver, fits = settings.solver, Fits.blank(y, grid)
    if isinstance(solver, LocallyWeighted):
        signals = _local(x, y, grid, solver.tau, settings.scale)
        return fits._replace(at_points=signals[:, : y.shape[1]], on_grid=signals[:, y.shape[1] :])
    X = _design(x, x, settings)
    scaling = _scaling(X, settings.scale, settings.intercept)
    X = scaling.apply(X)
    theta, sure = np.zeros((len(X), X.shape[2])), np.ones(len(X), bool)
    if not isinstance(solver, Iterative) or solver.start == "regression":
        theta, sure = _least_squares(X, y, settings)
    if isinstance(solver, Iterative):
        theta, fits.steps[:], fits.converged[:] = _perceptrons(X, y, theta, solver, seeds)
    np.einsum("tmp,tp->tm", X, theta, out=fits.at_points)
    theta = theta / scaling.spread[:, 0]
    theta[:, 0] -= np.sum(theta * scaling.shift[:, 0], axis=1)
    if isinstance(settings.basis, Sigmoid | Gaussian):
        for some in chunks(len(x), 16):
            on_grid = _design(grid[None], x[some], settings)
            fits.on_grid[some] = np.einsum("tgp,tp->tg", on_grid, theta[some])
    else:
        np.matmul(theta, _design(grid[None], x, settings)[0].T, out=fits.on_grid)
    refits = fit_each(x[~sure], y[~sure], grid, settings, seeds[~sure])
    for whole, part in zip(fits, refits, strict=True):
        whole[~sure] = part
    return fits


def _design(at: Array, x: Array, settings: Settings) -> Array:
    """φ(at), (t or 1, q, p), with the basis placed on each trial's own x."""
    basis, inputs = settings.basis, x.shape[2]
    if isinstance(basis, Sigmoid | Gaussian):
        unit = basis.place(np.outer([0.0, 1.0], np.ones(inputs)))
        assert isinstance(unit, Bumps)
        low, span = x.min(axis=1)[:, None, :, None], np.ptp(x, axis=1)[:, None, :, None]
        widths = basis.width or np.where(span > 0, span * unit.widths[:, None], 1.0)
        with np.errstate(over="ignore"):
            phi = unit.shape((at[..., None] - (low + span * unit.centres)) / widths)
        phi = phi.reshape(len(x), at.shape[1], -1)
    else:
        flat = at.reshape(-1, inputs)
        phi = basis.place(flat)(flat).reshape(*at.shape[:2], basis.size(inputs))
    return np.concatenate([np.ones((*phi.shape[:2], int(settings.intercept))), phi], axis=2)


def _scaling(X: Array, scale: Scale, intercept: bool) -> Scaling:
    """With a shift and a spread for each trial, (t, 1, p)."""
    if scale == "standard":
        return Scaling.of(X.mean(axis=1)[:, None], X.std(axis=1)[:, None], intercept)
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
    X: Array, y: Array, theta: Array, solver: Iterative, seeds: Indices
) -> tuple[Array, Indices, Mask]:
    """Each trial's answer, its number of updates, and whether it left no point wrong."""
    limit, randoms = perceptron_steps(solver), [np.random.default_rng(seed) for seed in seeds]
    answers, steps = theta.copy(), np.zeros(len(X), np.intp)
    fewest, running = np.full(len(X), y.shape[1] + 1), np.arange(len(X))
    signed = np.ascontiguousarray((X * y[:, :, None]).mT)
    for step in range(limit + 1):
        if step % _DRAWS == 0:
            draws = np.array([randoms[trial].random(_DRAWS) for trial in running])
        if step % 16 == 0:
            report(step / max(limit, 1))
        wrong = (theta[:, None] @ signed)[:, 0] <= 0
        counts = np.count_nonzero(wrong, axis=1)
        kept = counts < fewest[running] if isinstance(solver, Pocket) else np.s_[:]
        answers[running[kept]], fewest[running[kept]] = theta[kept], counts[kept]
        steps[running] = step
        if step == limit or not counts.any():
            break
        if not counts.all():
            going = counts > 0
            running, theta, signed = running[going], theta[going], signed[going]
            wrong, counts, draws = wrong[going], counts[going], draws[going]
        picks = counts.cumsum() - counts + (draws[:, step % _DRAWS] * counts).astype(np.intp)
        trials, rows = np.divmod(np.flatnonzero(wrong)[picks], y.shape[1])
        theta = theta + signed[trials, :, rows]
    return answers, steps, fewest == 0


def _local(x: Array, y: Array, grid: Array, tau: float, scale: Scale) -> Array:
    """Locally weighted regression at each trial's points and then on the grid, (t, m + g)."""
    spread = _scaling(x, scale, intercept=False).spread
    queries = np.concatenate([x, np.broadcast_to(grid, (len(x), *grid.shape))], axis=1) / spread
    x, (count, each, inputs) = x / spread, queries.shape
    signals = np.empty((count, each))
    for some in chunks(count, 1 + 30_000 // (each * x.shape[1])):
        own_x, own_y = x[some].repeat(each, axis=0), y[some, :, None].repeat(each, axis=0)
        values, _ = local_lines(
            own_x, own_y, queries[some].reshape(-1, inputs), tau, np.ones(inputs)
        )
        signals[some] = values.reshape(-1, each)
    return signals
