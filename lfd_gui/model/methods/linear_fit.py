"""A fit with one θ for all x: by default, the optimum of J."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import CURVE
from lfd_gui.model.features.design import Design
from lfd_gui.model.features.encoding import Encoding
from lfd_gui.model.features.features import Features
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.features.scaling import Scaling
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.penalties import Penalty
from lfd_gui.model.methods.class_gaussians import ClassGaussians
from lfd_gui.model.methods.curvature import DataCurvature
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.parameters import declared
from lfd_gui.model.problem import Problem
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.run import Status
from lfd_gui.model.support.arrays import Array, lazy


class MarginLoss(NamedTuple):
    """A loss for two classes as a function of the margin y·z, and a remark on what it charges."""

    name: str
    value: Callable[[Array], Array]
    remark: str = ""

    @classmethod
    def of(cls, loss: Loss) -> "MarginLoss":
        """With y = ±1 it depends only on y·z, so take y as +1 and the margin as z."""
        return cls(loss.name(), lambda z: loss.value(z, np.ones_like(z)), loss.on_margins)


class LinearFit(Fit):
    """h(x) from θᵀφ(x)."""

    optimum_name = "optimum"  # what the `solution` is called beside its weights
    solution_remark = ""  # on what that is to the answer, if they differ
    why_not_descended = ""  # why its run is no path down J
    why_not_likeliest = ""  # why its weights would not be the likeliest, whatever the loss

    def __init__(self, sample: Sample, settings: Settings, problem: Problem | None = None) -> None:
        """With a `problem`, the fit works from that one, which must have the same J."""
        super().__init__(sample, settings)
        self.encoding = Encoding.of(
            sample.columns, sample.inputs, settings.basis, settings.intercept, settings.by
        )
        if problem:
            self.problem = problem

    @lazy
    @np.errstate(over="ignore", invalid="ignore")  # its condition then tells
    def problem(self) -> Problem:
        sample = self.sample
        features = Features.placed_on(sample.x, self.encoding)
        return Problem(sample, self.settings, Design(features, sample.x, sample.y))

    @lazy
    def hypothesis(self) -> Hypothesis:
        """The answer: the solution, the end of a run, or what is in the pocket."""
        return self.problem.optimum.h

    def h(self, x: Array) -> Array:
        return self.hypothesis(x)

    @property
    def solution(self) -> Hypothesis:
        """What it gives with no steps, and what any steps are judged against."""
        return self.problem.optimum.h

    @property
    def has_optimum(self) -> bool:
        """If not, the `solution` only stands in for one."""
        return self.problem.optimum.exists

    @property
    def solution_is_optimum(self) -> bool:
        """Whether the solution minimises J."""
        return self.has_optimum

    @property
    def solution_name(self) -> str:
        return self.optimum_name if self.has_optimum else "stand-in"

    @property
    def curve_name(self) -> str:
        """What a plot calls the solution."""
        return "fit"

    @property
    def why_no_steps(self) -> str:
        """Why it has no run, and how to see one; nothing if it has."""
        goal = "find the same θ" if self.has_optimum else "make θ grow without end"
        return f"The direct solver needs no steps.\nPress Space to watch descent {goal}."

    @property
    def why_no_noise(self) -> str:
        if self.settings.task != CURVE:
            return (
                "Labels of ±1 are not a curve plus Gaussian noise, so this likelihood does not "
                "describe them. It applies when fitting a curve."
            )
        if self.settings.loss.gaussian:
            return ""
        return (
            f"Gaussian noise leads to least squares, not to {self.settings.loss.noun}. "
            "Choose OLS to see it as maximum likelihood."
        )

    @property
    def margin_loss(self) -> MarginLoss:
        return MarginLoss.of(self.loss)

    def class_gaussians(self, inputs: list[int] | None = None) -> ClassGaussians | None:
        """The model of each class that θ follows from, over the terms or over some inputs."""
        return None

    @property
    def why_no_optimum(self) -> str | None:
        """The cause and the way out."""
        return None if self.has_optimum else self.loss.why_no_optimum(self.sample.y)

    @lazy
    def remarks(self) -> list[str]:
        remark = self.settings.loss.when_costless
        is_costless = remark and self.solution_is_optimum and self.optimal_cost < 1e-9
        return [remark] if is_costless and not self.penalty else []

    @property
    def status(self) -> Status | None:
        """However a run ends, short of diverging, it cannot have found what does not exist."""
        stopped = self.run.status if self.run else None
        return stopped if stopped == "diverged" or self.has_optimum else "no-optimum"

    @property
    def features(self) -> Features:
        return self.problem.design.features

    @property
    def shape(self) -> tuple[int, int]:
        """(p, k), that of the weights."""
        return self.problem.design.size, self.sample.outputs

    @property
    def rank(self) -> int:
        return self.problem.design.rank

    @property
    def condition(self) -> float:
        """How many times the solution's weights magnify rounding."""
        return self.problem.condition

    @property
    def scaling(self) -> Scaling:
        return self.problem.scaling

    @property
    def penalty(self) -> Penalty:
        return self.problem.penalty

    @property
    def loss(self) -> Loss:
        """The loss, with any parameter that was left blank taken from the data."""
        return self.problem.loss

    @property
    def cost_token(self) -> object:
        """The same one for fits that are known to share their J."""
        return self.problem

    @lazy
    def curvature(self) -> DataCurvature:
        return DataCurvature(self.problem)

    def scaled_terms(self, x: Array) -> Array:
        """The rows of X, as the solver sees it, at these inputs."""
        return self.problem.scaled_terms(x)

    def with_weights(self, scaled: Array) -> Hypothesis:
        return self.problem.hypothesis(scaled)

    @np.errstate(over="ignore", invalid="ignore")
    def cost_of(self, h: Hypothesis) -> float:
        """J."""
        total = self.problem.summed_loss(h) + self.penalty.value(h.scaled).sum()
        return self.settings.factor(self.sample.rows) * float(total)

    @lazy
    def optimal_cost(self) -> float:
        return self.cost_of(self.solution)

    def mean_loss(self, h: Hypothesis) -> float:
        return self.problem.summed_loss(h) / self.sample.rows

    @lazy
    def e_in(self) -> float:
        return self.training_error(self.hypothesis)

    @np.errstate(over="ignore")
    def training_error(self, h: Hypothesis) -> float:
        if (task := self.settings.task) != CURVE:
            return task.mean_error(h(self.sample.x), self.sample.y)
        return float(np.mean(self.problem.residual_norms(h) ** 2)) / self.sample.rows

    @np.errstate(over="ignore")
    def r2_of(self, h: Hypothesis) -> Array | None:
        """R² for each output; None for classes, and if y never varies."""
        variation = self.problem.design.variation(self.r2_is_centred)
        if self.settings.task != CURVE or not variation.all():
            return None
        r2 = 1 - (self.problem.residual_norms(h) / variation) ** 2
        return np.where(np.abs(r2) < 1e-14, 0.0, r2)  # the subtraction leaves no such digits

    @property
    def r2_is_centred(self) -> bool:
        """Where the terms cannot make a constant, R² measures y from 0 and not from its mean."""
        return self.problem.design.spans_constant

    @property
    def r2_name(self) -> str:
        return "R²" if self.r2_is_centred else "uncentred R²"

    def automatic(self, output: int = 0) -> dict[str, float]:
        """The values in use for the parameters of the basis and the loss that may be left blank."""
        loss = self.loss.of_output(output)
        of_loss = {name: loss.get(name) for name in declared(type(loss))}
        return self.features.basis.automatic(self.features.constants) | of_loss
