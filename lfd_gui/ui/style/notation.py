"""The two courses' symbols, and numbers as the window writes them.

The window's own texts are written in CS229's symbols and translated for Learning From Data.
"""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from lfd_gui.model.data.tasks import CURVE, Task
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.number_text import number

_TO_LFD = {"θ": "w", "α": "η", "m": "N", "J": "E", r"\theta": "w", r"\alpha": r"\eta"}
_SYMBOLS = re.compile(r"θ|α|\\theta|\\alpha|(?<![A-Za-z\\’'])[mJ](?![A-Za-z])")


@dataclass(frozen=True)
class Notation:
    course: Literal["cs229", "lfd"] = "cs229"

    def __call__(self, text: str) -> str:
        """Translate plain text or LaTeX. Never pass it a user's column names."""
        return _SYMBOLS.sub(lambda found: _TO_LFD[found[0]], text) if self.course == "lfd" else text

    def cost(self, settings: Settings) -> str:
        """What the cost equals in this notation, so that its numbers check out."""
        if self.course == "cs229":
            return "J"
        loss = settings.loss
        half = "" if loss.coefficient == 1 else "½"
        multiple = {"half-sum": f"{half}N·", "half-mean": half, "mean": ""}[settings.cost]
        # Of classes, Eᵢₙ counts mistakes.
        mean = loss.mean_symbol if settings.task == CURVE else "E"
        return multiple + ("E_aug" if settings.effective.penalised else mean)


class ErrorUnit(NamedTuple):
    """How errors are shown: multiplied by `factor`, with `prefix` before their symbol."""

    factor: float = 1.0
    prefix: str = ""

    @classmethod
    def of(cls, settings: Settings) -> "ErrorUnit":
        """Under the ½ mean cost a squared error is halved too, as Ng's exercises print it."""
        squared = settings.loss.gaussian and settings.task == CURVE
        return cls(0.5, "½") if squared and settings.effective.cost == "half-mean" else cls()


def error_text(value: float | None, task: Task) -> str:
    if value is None or not task.error_unit:
        return number(value)
    return number(task.shown(value)) + task.error_unit


def parse_number(text: str) -> float:
    """What a user types, with a decimal point or comma. Raises ValueError."""
    if re.fullmatch(r"\s*[-−+]?[1-9]\d{0,2},\d{3}\s*", text):
        raise ValueError("thousands or decimals?")
    value = float(text.replace("−", "-").replace(",", "."))
    if value - value:
        raise ValueError("not finite")
    return value


def parse_numbers(text: str) -> list[float]:
    """A typed list, with or without brackets. Between semicolons, a comma is a decimal one."""
    inside = text.strip().strip("()[]")
    items = inside.split(";") if ";" in inside else inside.replace(",", " ").split()
    return [parse_number(item) for item in items]
