"""Descent on many small samples side by side, a pass at a time."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.schedule import Batches
from lfd_gui.model.support.arrays import Array, Indices, Mask
from lfd_gui.model.support.progress import report

_ROWS_DRAWN = 4096  # for each trial at a time
_MAY_HAVE_CONVERGED = 1e-5  # a move this small, relative to θ
_MAY_HAVE_DIVERGED = 1e4  # a signal this large


class Descents(NamedTuple):
    """How each trial ended. One that is not `sure` needs the full stopping rules of a lone run."""

    theta: Array  # (t, p)
    steps: Indices
    stalled: Mask
    sure: Mask


def descend_together(X: Array, y: Array, settings: Settings, seeds: Indices) -> Descents:
    """Batch, stochastic or mini-batch descent from zero, on scaled X (t, m, p) and y (t, m)."""
    count, m, p = X.shape
    solver = settings.solver
    loss = settings.loss
    ridge = settings.penalty(p).ridge
    size = solver.batch_size(m)
    per_pass = solver.steps_per_pass(m)
    limit = solver.step_limit(m)
    rates = _rates(X, ridge, settings)
    longest = np.linalg.norm(X, axis=2).max(axis=1)
    shuffle = bool(solver.get("shuffle"))
    orders = [Batches(m, m, shuffle, seed, 0) for seed in seeds.tolist()]
    passes_drawn = 1 + _ROWS_DRAWN // m
    ended = Descents(
        np.zeros((count, p)), np.full(count, limit), np.zeros(count, bool), np.ones(count, bool)
    )
    running = np.arange(count)
    epsilon = solver.get("pass_epsilon") or 0
    done = 0.0
    for number, first in enumerate(range(0, limit, per_pass)):
        report(max(first / limit, done))
        if shuffle and number % passes_drawn == 0:
            drawn = np.zeros((count, passes_drawn, m), np.int32)
            for trial in running:
                drawn[trial] = orders[trial].peek(passes_drawn)
                orders[trial].advance(passes_drawn)
        rows = (running[:, None], drawn[running, number % passes_drawn]) if shuffle else running
        X_pass = X[rows]
        y_pass = y[rows]
        alpha = rates[running, None]
        theta = before = ended.theta[running]
        steps = min(per_pass, limit - first)
        for low in range(0, steps * size, size):
            X_step = X_pass[:, low : low + size]
            y_step = y_pass[:, low : low + size]
            slopes = loss.derivative(np.einsum("tmp,tp->tm", X_step, theta), y_step)
            loss_gradient = np.einsum("tm,tmp->tp", slopes, X_step) / X_step.shape[1]
            theta = theta - alpha * (loss_gradient + ridge / m * theta)
        moved, length = np.linalg.norm([theta - before, theta], axis=2)
        stalled = (moved < epsilon) & (steps == per_pass)
        sure = (moved > _MAY_HAVE_CONVERGED * length) & (
            length * longest[running] < _MAY_HAVE_DIVERGED
        )
        ended.theta[running] = theta
        ended.steps[running] = first + steps
        ended.stalled[running] = stalled
        ended.sure[running] = sure
        if epsilon:  # runs end far short of the limit, as their moves shrink towards ε
            to_go = np.sum(1 - epsilon / np.fmax(moved, epsilon)) / count
            done = max(done, 1 - float(to_go))
        running = running[sure & ~stalled]
        if not len(running):
            break
    return ended


def _rates(X: Array, ridge: Array, settings: Settings) -> Array:
    """For each trial, the factor of the mean gradient in a step."""
    count, m, _ = X.shape
    alpha = settings.solver.get("alpha")
    if alpha is None:  # 1/L
        steepest = settings.loss.steepest(np.ones(1)) * X.mT @ X + np.diag(ridge)
        return np.asarray(m / np.maximum(np.linalg.eigvalsh(steepest)[:, -1], 1e-300))
    sums = settings.cost == "half-sum" and not settings.solver.samples_rows
    return np.full(count, alpha * m if sums else alpha)
