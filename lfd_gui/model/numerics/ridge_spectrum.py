"""Leave-one-out for many λ at once.

With X = UΣVᵀ, ridge keeps the share σⱼ²/(σⱼ² + λ) of y's component along each column of U. U is
the same for every λ, so all the predictions and all the leverages are two matrix products.
"""

from collections.abc import Sequence

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import CURVE
from lfd_gui.model.features.scaling import STANDARDISING
from lfd_gui.model.numerics.leverage import HIGH_LEVERAGE, leverage_serves, shaping_rows
from lfd_gui.model.numerics.quadratic import QuadraticProblem
from lfd_gui.model.numerics.stable_fit import quadratic_problem
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks, stage

_WORST_CONDITION = 1e7  # past it, the small σ have too few digits
_BLOCK_CELLS = 2**15  # a block stays in the processor's cache
_ROWS_AT_ONCE = 2**13


def errors(sample: Sample, models: Sequence[Settings]) -> tuple[Array, Array] | None:
    """E_in and E_cv of models that differ only in an ascending λ; None where this way is unsure."""
    settings = models[-1]
    if not leverage_serves(settings) or settings.scale in STANDARDISING or settings.task != CURVE:
        return None
    problem = quadratic_problem(sample, settings)
    ridges = np.array([model.ridge for model in models])
    if not (spectrum := _spectrum(problem, ridges)):
        return None
    to_orthonormal, components, kept = spectrum
    awkward = shaping_rows(problem)
    shrunk = kept * components.T[:, :, None]
    loss_cv = np.zeros(len(ridges))
    with stage(0, 2):
        for rows in chunks(sample.rows, _ROWS_AT_ONCE):
            U = problem.design.columns(sample.x[rows]) @ to_orthonormal
            y = sample.y[rows]
            awkward[rows] |= U**2 @ kept[:, 0] > HIGH_LEVERAGE
            if awkward[rows].any():
                U = U[~awkward[rows]]
                y = y[~awkward[rows]]
            loss_cv += _squared_errors(U, y, kept, shrunk)
    with stage(1, 2):
        for part in chunks(len(left := np.flatnonzero(awkward)), 1):
            rest = sample.without(left[part])
            x = sample.x[left[part]]
            y = sample.y[left[part]]
            loss_cv += [
                model.task.errors(quadratic_problem(rest, model).optimum.h(x), y).sum()
                for model in models
            ]
    unexplained = np.sum(problem.design.z[problem.design.size :] ** 2)
    squares_in = unexplained + np.sum(components**2, axis=1) @ (1 - kept) ** 2
    return squares_in / sample.y.size, loss_cv / sample.y.size


def _spectrum(problem: QuadraticProblem, ridges: Array) -> tuple[Array, Array, Array] | None:
    """B (p, p) such that U = ψB, the components Uᵀy (p, k), and the shares kept (p, λs)."""
    p = problem.design.size
    # A free intercept is the first row and column of the factor; the rest is X, centred.
    free = int(problem.settings.intercept and not problem.settings.penalize_intercept)
    if problem.design.rank < p or problem.design.is_swamped or p == free:
        return None
    rotation = np.eye(p)
    kept = np.ones((p, len(ridges)))
    rotation[free:, free:], sigma, _ = np.linalg.svd(problem.reduced_X[free:p, free:])
    if not sigma[0] < _WORST_CONDITION * sigma[-1]:
        return None
    kept[free:] = sigma[:, None] ** 2 / (sigma[:, None] ** 2 + ridges)
    to_orthonormal = np.asarray(np.linalg.solve(problem.design.R[:p], rotation), float)
    return to_orthonormal, rotation.T @ problem.design.z[:p], kept


def _squared_errors(U: Array, y: Array, kept: Array, shrunk: Array) -> Array:
    """Σᵢ ((yᵢ − ŷᵢ)/(1 − Hᵢᵢ))² for each λ. Both subtractions ride along in the products."""
    ones = np.ones((1, kept.shape[1]))
    total = np.zeros(kept.shape[1])
    squares = np.column_stack([U**2, np.ones(len(U))])
    to_remainder = np.vstack([-kept, ones])
    height = 1 + _BLOCK_CELLS // len(total)
    for output, weights in zip(y.T, shrunk, strict=True):
        rows = np.column_stack([U, output])
        to_residual = np.vstack([-weights, ones])
        for start in range(0, len(U), height):
            residuals = rows[start : start + height] @ to_residual
            residuals /= squares[start : start + height] @ to_remainder
            total += np.einsum("il,il->l", residuals, residuals)
    return total
