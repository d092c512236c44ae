"""The hypotheses on show at one moment of a run."""

from typing import NamedTuple

from lfd_gui.document.result import Result
from lfd_gui.model.objective import Hypothesis
from lfd_gui.model.settings import Pocket


class Moment(NamedTuple):
    optimum: Hypothesis | None
    step: Hypothesis | None = None
    pocket: Hypothesis | None = None

    @classmethod
    def of(cls, result: Result, record: int | None) -> "Moment":
        """`record` is the player's, or None until it has started."""
        run = result.run
        if record is None or not run:
            return cls(result.optimum)
        record, pocket = min(record, len(run) - 1), None
        if isinstance(result.document.settings.solver, Pocket) and run.pocket is not None:
            pocket = result.at(int(run.pocket[record]))
        return cls(result.optimum, result.at(record), pocket)

    @property
    def judge(self) -> Hypothesis | None:
        """The one that classifies the points."""
        return self.pocket or self.step or self.optimum
