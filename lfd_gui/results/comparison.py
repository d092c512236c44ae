"""The kept runs, worked out, and the clock by which they play together.

Nothing here knows what was descended: a run may be of any objective.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from lfd_gui.document.document import Document
from lfd_gui.document.keeping import entrants, same_weights
from lfd_gui.model.errors import InputError
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import stage
from lfd_gui.results.run_labels import run_labels


@dataclass(frozen=True, eq=False)
class OtherRun:
    """A kept run. With no `run`, either `trouble` says why or it is still to be worked out."""

    settings: Settings
    slot: int
    label: str
    same_axes: bool  # whether its weights mean what the present run's do
    run: Run | None = None
    trouble: str = ""

    @property
    def whole(self) -> bool:
        """Whether there is no more to work out."""
        return bool(self.trouble or (self.run and not self.run.cut_short))


@dataclass(frozen=True, eq=False)
class Comparison:
    """The kept runs, worked out beside the present one.

    `label` is the present run's. A kept run that is the present one is not among `others`.
    """

    label: str = ""
    others: tuple[OtherRun, ...] = ()

    @property
    def whole(self) -> bool:
        return all(other.whole for other in self.others)

    @property
    def drawn(self) -> list[tuple[OtherRun, Run]]:
        return [(other, other.run) for other in self.others if other.run]

    def known(self) -> dict[Settings, Run]:
        """The runs that need not be worked out again while the objective stays the same."""
        return {other.settings: run for other, run in self.drawn if other.whole}


def compare(document: Document, run_of: Callable[[Settings], Run | None]) -> Comparison:
    """Work out the runs that stand beside the present one. `run_of` may put one off with None."""
    present = document.settings
    kept = entrants(document)
    if not kept:
        return Comparison()
    kept = tuple(each for each in kept if each.settings != present)
    label, *labels = run_labels([present, *(each.settings for each in kept)])
    others = []
    for index, (each, name) in enumerate(zip(kept, labels, strict=True)):
        run = None
        trouble = ""
        try:
            _check_comparable(each.settings, present)
            with stage(index, len(kept)):
                run = run_of(each.settings)
        except InputError as error:
            trouble = str(error)
        except MemoryError:
            trouble = "It ran out of memory."
        same_axes = same_weights(each.settings, present)
        others.append(OtherRun(each.settings, each.slot, name, same_axes, run, trouble))
    return Comparison(label, tuple(others))


def _check_comparable(kept: Settings, present: Settings) -> None:
    if ("cost" in kept.ignored) != ("cost" in present.ignored):
        raise InputError("A count of mistakes and a cost cannot share an axis.")


class Clock:
    """What each of the player's records stands for, in steps or in passes over the data.

    The records are those of the present run and then, if another lasts longer, the rest of that.
    With None for `in_passes`, it counts passes if the runs differ in the steps that make one.
    """

    def __init__(self, present: Run, others: Sequence[Run], in_passes: bool | None) -> None:
        self.has_choice = any(run.steps_per_pass != present.steps_per_pass for run in others)
        self.in_passes = self.has_choice and in_passes is not False
        self.times = self.along(present)
        if others:
            longest = max(map(self.along, others), key=lambda times: times[-1])
            self.times = np.append(self.times, longest[longest > self.times[-1]])

    @property
    def last(self) -> int:
        return len(self.times) - 1

    def along(self, run: Run) -> Array:
        """The time of each record of a run."""
        return run.steps / (run.steps_per_pass if self.in_passes else 1)

    def time(self, record: int) -> float:
        return float(self.times[min(record, self.last)])

    def record_of(self, run: Run, record: int) -> int:
        """Where a run has come to when the player is at `record`."""
        return max(0, int(np.searchsorted(self.along(run), self.time(record), "right")) - 1)
