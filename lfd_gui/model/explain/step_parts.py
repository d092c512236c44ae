"""What one step of a run is made of, as the solver itself declares it."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.objective import DataObjective, Objective
from lfd_gui.model.solvers.procedure import Procedure
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.solvers.taken_apart import TakenApart
from lfd_gui.model.support.arrays import Array

_ANGLES = np.linspace(0, 2 * np.pi, 97)
_MOST_HESSIAN_WORK = 3_000_000  # rows × weights², within a frame
_ROUNDING = 4e-15  # of the steepest slope: less than this is an exact 0, badly summed


class Move(NamedTuple):
    name: str
    by: Array  # (p, k)


class StepAt:
    """One record of a run, on data or on a typed surface. Each answer is a plain value."""

    def __init__(self, solver: Procedure, J: Objective, run: Run, record: int) -> None:
        self._solver = solver
        self._J = J
        self._run = run
        self._record = record
        self.theta: Array = run.path[record]

    def taken_apart(self) -> TakenApart:
        return self._solver.taken_apart(self._J, self._run, self._record)

    @np.errstate(all="ignore")
    def cost_and_slopes(self) -> tuple[float, Array]:
        """J, and ∇J as one row."""
        slopes = self._J.gradient(self.theta).ravel()
        is_zero = abs(slopes) < _ROUNDING * abs(slopes).max()
        return self._J.value(self.theta), np.where(is_zero, 0.0, slopes)

    def moves(self) -> list[Move]:
        """The moves that lead, one after another, from θᵏ to θᵏ⁺¹."""
        run = self._run
        solver = self._solver
        lasso = solver.threshold(self._J, float(run.rates[self._record])).any()
        declared = [
            Move(part.text, run.parts[name][self._record])
            for name, part in solver.parts.items()
            if part.moves
        ]
        if (after := run.after(self._record)) is None:
            return declared
        whole = after - self.theta
        if declared and lasso:
            return [*declared, Move("lasso", whole - sum(move.by for move in declared))]
        return declared or [Move("Δθ" if lasso else solver.move_name, whole)]

    @np.errstate(all="ignore")
    def quadratic(self, output: int, terms: list[int]) -> Array | None:
        """The quadratic that the step goes by, as a curve (2, n); None if none has a bottom.

        Over two weights this is its contour through θ, or with more weights that contour's shadow.
        Over one weight it is the parabola itself, with J as the second row.
        """
        J = self._J
        theta = self.theta
        if isinstance(J, DataObjective) and len(J.X) * len(theta) ** 2 > _MOST_HESSIAN_WORK:
            return None
        if (hessians := self._solver.bowl(J, theta)) is None:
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
