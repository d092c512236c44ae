"""What one step of a run is made of, as the solver itself declares it."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.objective import DataObjective, Objective
from lfd_gui.model.solvers.procedure import Procedure
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array

_ANGLES = np.linspace(0, 2 * np.pi, 97)
_MOST_HESSIAN_WORK = 3_000_000  # rows × weights², within a frame


class Move(NamedTuple):
    name: str
    by: Array  # (p, k)


def moves(solver: Procedure, J: Objective, run: Run, record: int) -> list[Move]:
    """The moves that lead, one after another, from θᵏ to θᵏ⁺¹."""
    theta = run.path[record]
    lasso = solver.threshold(J, float(run.rates[record])).any()
    declared = [
        Move(part.text, run.parts[name][record])
        for name, part in solver.parts.items()
        if part.moves
    ]
    if (after := run.after(record)) is None:
        return declared
    if declared and lasso:
        return [*declared, Move("lasso", after - theta - sum(move.by for move in declared))]
    return declared or [Move("Δθ" if lasso else solver.move_name, after - theta)]


@np.errstate(all="ignore")
def local_quadratic(
    solver: Procedure, J: Objective, theta: Array, output: int, terms: list[int]
) -> Array | None:
    """The quadratic that a step from θ goes by, as a curve (2, n); None if none has a bottom.

    Over two weights this is its contour through θ, or with more weights that contour's shadow.
    Over one weight it is the parabola itself, with J as the second row.
    """
    if isinstance(J, DataObjective) and len(J.X) * len(theta) ** 2 > _MOST_HESSIAN_WORK:
        return None
    if (hessians := solver.bowl(J, theta)) is None:
        return None
    gradient = J.gradient(theta)[:, output]
    try:
        root = np.linalg.inv(np.linalg.cholesky(hessians[output]))  # H⁻¹ = rootᵀ root
    except np.linalg.LinAlgError:
        return None
    if not np.isfinite(root).all():
        return None
    radius = np.linalg.norm(root @ gradient)
    bottom = theta[:, output] - root.T @ root @ gradient
    axes = np.linalg.qr(root[:, terms]).R.T
    if len(terms) == 1:
        across = np.linspace(-1.5, 1.5, len(_ANGLES))
        heights = J.value(theta) + radius**2 * (across**2 - 1) / 2
        return np.array([bottom[terms[0]] + radius * axes[0, 0] * across, heights])
    circle = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
    return np.asarray(bottom[terms, None] + radius * axes @ circle)
