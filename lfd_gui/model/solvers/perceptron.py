"""The perceptron learning algorithm, and the pocket that remembers its best weights."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, cast

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.solvers.schedule import Schedule
from lfd_gui.model.solvers.solver import Iterative, Step
from lfd_gui.model.support.arrays import Array, Mask

if TYPE_CHECKING:
    from lfd_gui.model.objective import DataObjective, Objective
    from lfd_gui.model.settings import Settings

_MOST_CELLS = 50_000_000


def misclassified(signal: Array, y: Array) -> Mask:
    """A point on the boundary counts as wrong, and so does one with no signal at all."""
    return ~(signal * y > 0)


class Correcting(Iterative, frozen=True, kw_only=True):
    """Pick a misclassified point and set θ ← θ + yᵢφ(xᵢ), until none is left."""

    task = "classes"
    descends = False
    counts_mistakes = True
    is_model = True
    rule = r"\theta \leftarrow \theta + y_i \, \varphi(x_i)"
    default_steps: ClassVar[int]

    def iterate(self, J: "Objective", theta: Array, schedule: Schedule) -> Iterator[Step]:
        signed = signed_rows(cast("DataObjective", J))
        random = np.random.default_rng(schedule.seed)
        while len(wrong := (signed.dot(theta[:, 0]) <= 0).nonzero()[0]):
            pick = int(random.random() * len(wrong))
            yield Step(theta, rows=wrong[pick : pick + 1].copy(), cost=len(wrong) / len(signed))
            theta = theta + signed[wrong[pick], :, None]
        yield Step(theta, cost=0.0)

    def step_limit(self, m: int) -> int:
        return self.default_steps if self.steps is None else self.steps

    def ignores(self, settings: "Settings") -> dict[str, str]:
        idle = {"cost": f"on {self.noun}, which counts errors"}
        if self.start != "regression":
            reason = f"on {self.noun} unless it starts from regression"
            idle |= dict.fromkeys(("ridge", "lasso", "penalize_intercept"), reason)
        return idle


class Perceptron(Correcting, frozen=True, kw_only=True):
    """Correct one misclassified point a step, and report the last weights."""

    title = "Perceptron"
    noun = "the perceptron"
    prominent = True
    default_steps = 10_000


class Pocket(Correcting, frozen=True, kw_only=True):
    """The perceptron's steps, reporting the weights that made the fewest errors."""

    title = "Pocket"
    noun = "the pocket"
    keeps_best = True
    default_steps = 1_000


def signed_rows(J: "DataObjective") -> Array:
    """yᵢφ(xᵢ) for each point, (m, p): θ gets a point right when θᵀyᵢφ(xᵢ) > 0."""
    if J.rows * J.design.size > _MOST_CELLS:
        raise InputError(f"The perceptron takes at most {_MOST_CELLS:,} features.")
    return np.asfortranarray(J.scaled_design(J.sample.x) * J.sample.y)
