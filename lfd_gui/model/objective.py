"""The cost J that a solver descends."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.penalties import Penalty, soft_threshold
from lfd_gui.model.losses.system import System
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, Indices
from lfd_gui.model.support.progress import chunks


class Objective(ABC):
    """J as a function of the weights θ, which are (p, k): a column for each output."""

    @abstractmethod
    def value(self, theta: Array) -> float: ...

    @abstractmethod
    def values(self, block: Array) -> Array:
        """J at each of many weights: (k, p, n) → (n,)."""

    @abstractmethod
    def gradient(self, theta: Array, rows: Indices | None = None) -> Array:
        """∇J, or with `rows` the direction of a stochastic step on just those rows.

        A lasso has no part in it: see `shrink`.
        """

    @abstractmethod
    def hessian(self, theta: Array) -> Array:
        """(k, p, p): that of each output's weights, with the others held still."""

    def coupled_hessian(self, theta: Array) -> Array | None:
        """(kp, kp): that of all the weights, output by output. None if the outputs stand apart."""
        return None

    def shrink(self, theta: Array, alpha: float | Array, stochastic: bool = False) -> Array:
        """What follows a gradient step of rate α: soft-thresholding, if J holds a lasso."""
        return theta

    def threshold(self, alpha: float | Array, stochastic: bool = False) -> Array:
        """How far that moves each weight towards 0."""
        return np.zeros(1)


@dataclass(frozen=True, eq=False)
class DataObjective(Objective):
    """J(θ) = s · (Σᵢ ℓ(zᵢ, yᵢ) + penalty(θ)), with z = Xθ.

    X and θ are the scaled ones, and the cost convention sets the `factor` s.
    """

    X: Array
    y: Array
    loss: Loss
    penalty: Penalty
    factor: float
    rows: int  # m

    def value(self, theta: Array) -> float:
        losses = self.loss.value(self.X @ theta, self.y)
        return self.factor * float(losses.sum() + self.penalty.value(theta).sum())

    def values(self, block: Array) -> Array:
        totals = self.penalty.value(block.swapaxes(0, 1)).sum(axis=0)
        for rows in chunks(len(self.X), 1 + BLOCK_CELLS // block[:, 0].size):
            z = (self.X[rows] @ block).T
            totals += self.loss.value(z, self.y[rows]).sum(axis=(1, 2))
        return np.asarray(self.factor * totals)

    def gradient(self, theta: Array, rows: Indices | None = None) -> Array:
        if rows is None:
            return self.factor * (self.loss_gradient(theta) + self.penalty.gradient(theta))
        # Each step carries 1/m of the penalty, so that a pass carries the whole of it.
        X, y = self.points(rows)
        from_data = X.T @ self.loss.derivative(X @ theta, y)
        return from_data / len(rows) + self.penalty.gradient(theta) / self.rows

    def loss_gradient(self, theta: Array) -> Array:
        """Σᵢ ℓ′(zᵢ, yᵢ) φ(xᵢ): the part of the gradient that comes from the data."""
        return self.X.T @ self.loss.derivative(self.X @ theta, self.y)

    def hessian(self, theta: Array) -> Array:
        curvatures = self.loss.curvature(self.X @ theta, self.y)
        from_data = np.array([(self.X.T * each) @ self.X for each in curvatures.T])
        return np.asarray(self.factor * (from_data + np.diag(self.penalty.ridge)))

    def coupled_hessian(self, theta: Array) -> Array | None:
        system = System(self.X, self.y, self.penalty.ridge_rows, self.penalty.lasso)
        H = self.loss.coupled_hessian(system, theta)
        return None if H is None else self.factor * H

    def shrink(self, theta: Array, alpha: float | Array, stochastic: bool = False) -> Array:
        if not self.penalty.has_corners:
            return theta
        return soft_threshold(theta, self.threshold(alpha, stochastic))

    def threshold(self, alpha: float | Array, stochastic: bool = False) -> Array:
        share = 1 / self.rows if stochastic else self.factor
        return alpha * share * self.penalty.lasso[:, None]

    def points(self, rows: Indices) -> tuple[Array, Array]:
        """φ and y of some training points."""
        return self.X[rows], self.y[rows]

    def cost_within(self, theta: Array, distance: float) -> float:
        """A cost that no weights within this distance of an optimum θ exceed."""
        return np.inf
