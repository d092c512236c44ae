"""What one step of a run is made of, as the solver itself declares it."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.explain.update import next_weights
from lfd_gui.model.objective import DataObjective, Objective
from lfd_gui.model.solvers.procedure import Procedure
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array

_ANGLES = np.linspace(0, 2 * np.pi, 97)
_MOST_HESSIAN_WORK = 3_000_000  # rows × weights², within a frame


class Move(NamedTuple):
    name: str
    by: Array  # (p, k)


def moves(solver: Procedure, run: Run, record: int, lasso: bool = False) -> list[Move]:
    """The moves that lead, one after another, from θᵏ to θᵏ⁺¹."""
    declared = [
        Move(part.text, run.parts[name][record])
        for name, part in solver.parts.items()
        if part.moves and name in run.parts
    ]
    if (after := next_weights(run, record)) is None:
        return declared
    if declared and lasso and not solver.one_weight_a_step:
        moved = run.path[record] + sum(move.by for move in declared)
        return [*declared, Move("lasso", after - moved)]
    if declared:
        return declared
    name = "−α∇J" if solver.follows_gradient and not (solver.samples_rows or lasso) else "Δθ"
    return [Move(name, after - run.path[record])]


@np.errstate(all="ignore")
def local_quadratic(J: Objective, theta: Array, output: int, terms: list[int]) -> Array | None:
    """The quadratic that matches J at θ, as a curve (2, n); None where it has no bottom.

    Over two weights this is its contour through θ, or with more weights that contour's shadow.
    Over one weight it is the parabola itself, with J as the second row.
    """
    if isinstance(J, DataObjective) and len(J.X) * len(theta) ** 2 > _MOST_HESSIAN_WORK:
        return None
    H = J.hessian(theta)[output]
    gradient = J.gradient(theta)[:, output]
    try:
        root = np.linalg.inv(np.linalg.cholesky(H))  # H⁻¹ = rootᵀ root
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
