"""A lesson, checked and ready to play."""

from dataclasses import dataclass
from typing import NamedTuple

from lfd_gui.document.document import Document
from lfd_gui.lessons.conditions import Condition
from lfd_gui.lessons.schema import Choice, ViewWords

MOST_CHOICES = 4
_SHOW_POINTS = ("canvas", "table", "feature-plot", "residual-plot", "qq-plot", "leverage-plot")


class Hint(NamedTuple):
    when: tuple[Condition, ...]
    say: str


@dataclass(frozen=True, eq=False)
class Step:
    """One step of a lesson.

    It holds its whole set-up, so it is the same however the user came to it.
    """

    document: Document
    view: ViewWords
    say: str
    question: str
    choices: tuple[Choice, ...]
    ask: str
    point: str | None
    until: tuple[Condition, ...]
    hints: tuple[Hint, ...]
    then: str

    @property
    def asks_for(self) -> set[str]:
        """What it has the student change, of all that would otherwise be work to save."""
        facts = {condition.fact for condition in self.until}
        asked = {
            "points": self.point in _SHOW_POINTS or "points" in facts,
            "runs": self.point == "keep-run" or "runs" in facts,
            "pins": self.point == "pin",
        }
        return {part for part in asked if asked[part]}


@dataclass(frozen=True, eq=False)
class Lesson:
    """With `translate`, its text is in CS229's symbols and may follow the user's notation.

    Only a shipped lesson has a `name`.
    """

    title: str
    steps: tuple[Step, ...]
    translate: bool
    recap: str
    name: str | None
