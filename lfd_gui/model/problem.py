"""One model on one sample: its X, its J, and the weights with the least J."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.features.design import Design
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.optimality import condition_at
from lfd_gui.model.losses.system import System
from lfd_gui.model.objective import DataObjective
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, lazy, norms


class Optimum(NamedTuple):
    """Where none `exists`, h has finite weights that stand in for it."""

    h: Hypothesis
    exists: bool = True


class Problem:
    """As the textbook poses it. `numerics/` has the same for large or ill-conditioned data."""

    is_rough = False  # whether float64 blurs the 13th digit of its optimum's predictions

    def __init__(self, sample: Sample, settings: Settings, design: Design) -> None:
        self.sample = sample
        self.settings = settings
        self.design = design
        self.scaling = design.scaling(settings.scale)
        self.penalty = settings.penalty(design.size)

    @lazy
    def optimum(self) -> Optimum:
        found = self.loss.minimise(self.system)
        return Optimum(self.hypothesis(found.theta + 0.0), found.exists)

    @lazy
    def objective(self) -> DataObjective:
        rows = self.sample.rows
        factor = self.settings.factor(rows)
        return DataObjective(self.X, self.sample.y, self.loss, self.penalty, factor, rows)

    @property
    def system(self) -> System:
        return System(self.X, self.sample.y, self.penalty.ridge_rows, self.penalty.lasso)

    @lazy
    def X(self) -> Array:
        """The scaled design matrix, (m, p)."""
        return (self.design.X - self.scaling.shift) / self.scaling.spread

    @lazy
    def reduced_X(self) -> Array:
        """A few rows that have the same XᵀX as the m rows of X."""
        design = self.design
        return design.R @ self.scaling.of_columns(design.T)

    @lazy
    def loss(self) -> Loss:
        return self.settings.loss.suited_to(self.design.X, self.sample.y)

    @property
    def steepest_loss(self) -> float:
        """The greatest ℓ″ that a descent will meet."""
        return self.loss.steepest(self.sample.y)

    def scaled_terms(self, x: Array) -> Array:
        X = self.design.features(x)
        return X if self.settings.scale == "none" else self.scaling.apply(X)

    @np.errstate(over="ignore", invalid="ignore")
    def hypothesis(self, scaled: Array) -> Hypothesis:
        theta = self.scaling.to_original(scaled)
        return Hypothesis(self.design.features, theta, scaled, self.settings)

    def to_columns(self, h: Hypothesis) -> Array:
        """The w with which the design's columns give h's signal."""
        return self.design.T @ h.theta

    def from_columns(self, w: Array) -> Hypothesis:
        """The hypothesis whose signal is the design's columns times w."""
        return self.hypothesis(self.scaling.to_scaled(w))

    @np.errstate(over="ignore", invalid="ignore")
    def summed_loss(self, h: Hypothesis) -> float:
        """Σᵢ ℓ(zᵢ, yᵢ), over all the outputs."""
        return float(self.loss.value(h.signal(self.sample.x), self.sample.y).sum())

    @np.errstate(over="ignore", invalid="ignore")
    def residual_norms(self, h: Hypothesis) -> Array:
        """‖h(x) − y‖ for each output. Unlike its square, it does not underflow for a tiny y."""
        return norms(h(self.sample.x) - self.sample.y)

    @property
    def rank(self) -> int:
        """The number of directions in which J is not flat: a penalty leaves none flat."""
        return self.design.size if self.penalty else self.design.rank

    @lazy
    def condition(self) -> float:
        """How many times the optimum's weights magnify rounding."""
        if not self.optimum.exists:
            return 1.0
        return condition_at(self.loss, self.system, self.optimum.h.scaled)

    @lazy
    def inverse_roots(self) -> Array:
        """√[(XᵀX)⁻¹]ⱼⱼ in original units. X must have full rank."""
        return norms((self.design.T_inverse @ self.design.to_orthonormal).T)
