"""The two uses of a fact: a condition such as "degree >= 9", and a {placeholder} in a text."""

import operator
import re
from collections.abc import Callable, Collection
from difflib import get_close_matches
from math import isfinite
from typing import Any, NamedTuple

from lfd_gui.lessons.facts import FACTS, Situation, value_of
from lfd_gui.model.errors import InputError

FIRST = "first "  # {first e_in} keeps the value with which the step was set up
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_CONDITION = re.compile(r"\s*(\w+)\s*(!=|<=|>=|=|<|>)\s*([\w.+-]+)\s*")
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")


class Condition(NamedTuple):
    fact: str
    comparison: str
    value: float | str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        if not (found := _CONDITION.fullmatch(text)):
            raise InputError(f"“{text[:80]}” is not a condition such as “degree >= 9”.")
        fact, comparison, value = found.groups()
        check_word(fact, FACTS, "fact")
        if not (words := FACTS[fact].words):
            return cls(fact, comparison, _number(fact, value))
        if comparison not in ("=", "!="):
            raise InputError(f"“{fact}” is a word, so it can be compared only by = or !=.")
        check_word(value, words, f"value of {fact}")
        return cls(fact, comparison, value)

    def holds(self, situation: Situation) -> bool:
        """Whether the condition is met. It never is if its fact does not apply."""
        now = value_of(self.fact, situation)
        return now is not None and bool(_COMPARISONS[self.comparison](now, self.value))


def check_placeholders(text: str) -> None:
    for found in _BRACES.finditer(text):
        if found[1] is not None:
            check_word(found[1].removeprefix(FIRST), FACTS, "fact")


def filled(text: str, write: Callable[[str], str]) -> str:
    """The text with each {fact} written out. A doubled brace stands for itself."""
    return _BRACES.sub(lambda found: write(found[1]) if found[1] else found[0][0], text)


def check_word(word: str, known: Collection[str], kind: str) -> None:
    if word not in known:
        near = get_close_matches(word, known, 1)
        hint = f"Did you mean “{near[0]}”?" if near else f"There are: {', '.join(known)}."
        raise InputError(f"There is no {kind} called “{word[:80]}”. {hint}")


def _number(fact: str, text: str) -> float:
    try:
        if isfinite(value := float(text)):
            return value
    except ValueError:
        pass
    raise InputError(f"“{fact}” is a number, and “{text[:80]}” is not.")
