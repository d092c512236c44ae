"""The curvature of a cost on data, taken where its loss is at its steepest."""

import numpy as np

from lfd_gui.model.problem import Problem
from lfd_gui.model.solvers.curvature import Curvature
from lfd_gui.model.support.arrays import BLOCK_CELLS, lazy, norms
from lfd_gui.model.support.progress import chunks

_SAMPLED_ROWS = 20_000


class DataCurvature(Curvature):
    """That Hessian is s·AᵀA for the `root` A. Its `eigenvalues` go with `directions`."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._of_loss = problem.steepest_loss
        self.rows = problem.sample.rows
        self.factor = problem.settings.factor(self.rows)
        self.has_corners = not problem.loss.smooth
        self.root = np.vstack([self._of_loss**0.5 * problem.reduced_X, problem.penalty.ridge_rows])
        _, sigma, Vt = np.linalg.svd(self.root, full_matrices=False)
        self.eigenvalues = self.factor * sigma**2
        self.directions = Vt.T
        curved = problem.design.size if problem.penalty.ridge.any() else problem.design.rank
        steepest = float(self.eigenvalues[0]) or 1.0
        shallowest = float(self.eigenvalues[curved - 1]) if curved else steepest
        super().__init__(steepest, max(shallowest, steepest * 1e-300) or steepest)

    @lazy
    def along_a_weight(self) -> float:
        return self.factor * float(norms(self.root).max()) ** 2 or 1.0

    @lazy
    def of_a_row(self) -> float:
        problem = self._problem
        longest = 0.0
        for rows in chunks(self.rows, BLOCK_CELLS // problem.design.size):
            X = problem.scaled_terms(problem.sample.x[rows])
            longest = max(longest, float(np.einsum("ij,ij->i", X, X).max()))
        return self._of_loss * longest + float(problem.penalty.ridge.max()) / self.rows or 1.0

    @lazy
    def safe_move(self) -> float:
        problem = self._problem
        x = problem.sample.x[:: 1 + self.rows // _SAMPLED_ROWS]
        signal = float(np.abs(problem.optimum.h.signal(x)).max()) or 1.0
        # What each signal moves by, when every weight moves by 1.
        moves = np.abs(problem.scaled_terms(x)).sum(axis=1).clip(1e-300)
        return float(min(signal / moves.mean(), problem.loss.longest_move / moves.max()))
