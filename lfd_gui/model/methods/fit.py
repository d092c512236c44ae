"""What a method is, and what it gives."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.features.kernels import Expansion
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.methods.margins import Margins
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.procedure import Procedure
from lfd_gui.model.solvers.run import Run, Status
from lfd_gui.model.support.arrays import Array, lazy
from lfd_gui.model.support.symbols import capitalised


@dataclass(eq=False, repr=False)
class Fit(ABC):
    """The answer, and what can be shown of it. Each part is worked out when it is first read."""

    sample: Sample
    settings: Settings

    why_no_weights: ClassVar[str] = ""  # the end of a sentence
    why_no_one_cost: ClassVar[str] = ""

    @property
    @abstractmethod
    def solution_name(self) -> str:
        """What its answer is called, such as "optimum"."""

    @property
    @abstractmethod
    def why_no_noise(self) -> str:
        """Why it is not the likeliest account of Gaussian noise about one h; nothing if it is."""

    @abstractmethod
    def h(self, x: Array) -> Array:
        """h at each row of x, (m, k), before any sign is taken."""

    def error(self, x: Array, y: Array) -> float:
        return self.settings.task.mean_error(self.h(x), y)

    @lazy
    def e_in(self) -> float:
        return self.error(self.sample.x, self.sample.y)

    @lazy
    def run(self) -> Run | None:
        return self.run_within(None)

    def run_within(self, budget: int | None) -> Run | None:
        """The run, cut short after `budget` steps; None if no steps are taken."""
        return None

    @property
    def why_no_steps(self) -> str:
        return ""

    @lazy
    def margins(self) -> Margins | None:
        """The support vectors, their α, and the primal and the dual."""
        return None

    @lazy
    def expansion(self) -> Expansion | None:
        """The signal as a sum over support vectors, if a kernel makes those the model."""
        return None

    @property
    def why_no_optimum(self) -> str | None:
        return None

    @lazy
    def remarks(self) -> list[str]:
        """What is unusual about a right answer."""
        return []

    @property
    def status(self) -> Status | None:
        return "no-optimum" if self.why_no_optimum else None


class Method(Procedure, frozen=True):
    """A way to fit that does not minimise the chosen cost. Students know it as a model."""

    def fit(self, sample: Sample, settings: Settings) -> Fit:
        raise NotImplementedError

    def refusal(self, loss: Loss, lasso: float) -> str:
        if loss.gaussian or (self.own_loss and loss.name() == self.own_loss.name()):
            return ""
        noun = capitalised(self.noun)
        return f"{noun} cannot minimise {loss.noun}. Use the direct solver, or batch."
