"""Sentences about what was assumed in reading."""

from collections.abc import Sequence
from dataclasses import dataclass

_MOST_LISTED = 8


@dataclass(frozen=True)
class Note:
    """A sentence about one column, or about the whole file if `column` is None."""

    text: str
    column: str | None = None
    ambiguous: bool = False

    @classmethod
    def on(cls, column: str, clause: str, ambiguous: bool = False) -> "Note":
        return cls(f"In column “{column}”, {clause}.", column, ambiguous)


def quoted(text: str) -> str:
    """A cell or a line as a message shows it: short, and free of control characters."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return f"“{shown}{'…' if len(text) > 60 else ''}”"


def listed(items: Sequence[str]) -> str:
    shown = ", ".join(items[:_MOST_LISTED])
    more = len(items) - _MOST_LISTED
    return f"{shown} and {more:,} more" if more > 0 else shown
