"""Typed terms cut into numbers, inputs, functions and signs, however they are spelled."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from lfd_gui.model.errors import MAX_MAGNITUDE, InputError
from lfd_gui.model.expressions.moments import moment_at
from lfd_gui.model.support.arrays import Indices
from lfd_gui.model.support.number_text import number

FUNCTIONS = (
    "abs",
    "sqrt",
    "exp",
    "log",
    "ln",
    "log10",
    "log2",
    "sin",
    "cos",
    "tan",
    "tanh",
    "sign",
    "max",
    "min",
)
OF_SEVERAL = ("max", "min")
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
CONSTANTS = ("pi", "e")
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

# One character for one, so that spans in the translated text are spans in the typed text.
_PLAIN = str.maketrans(SUBSCRIPTS + "×·⋅÷−–", "0123456789***/--")
_LOWERED = str.maketrans(SUPERSCRIPTS + "⁻", "0123456789-")
_SPELLINGS = {"**": "^", "π": "pi", "√": "sqrt", "&": "and"}
_SPELLINGS |= {"≤": "<=", "≥": ">=", "=": "==", "≠": "!=", "<>": "!="}
_SYNONYMS = {"lg": "log10", "sgn": "sign", "[": "(", "]": ")", ";": ",", ":": "*"}
_ADVICE = {
    "i": "brackets alone will do.",  # R's I(x^2)
    **dict.fromkeys(("mean", "median"), "an expression sees one row, so type the number itself."),
}
_TOKEN = re.compile(
    rf"""(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    | (?P<input>x_?[0-9]+|x(?![A-Za-z_]))
    | (?P<name>[A-Za-z_]+[0-9]*|[π√])
    | (?P<superscript>⁻?[{SUPERSCRIPTS}]+)
    | (?P<symbol>\*\*|[<>=!]=|<>|[-+*/^(),|<>=≤≥≠&.])
    | (?P<other>\S)""",
    re.VERBOSE,
)
_WORD = re.compile(rf"[^\W{SUPERSCRIPTS}]*")


class TermError(InputError):
    """A fault in typed terms, at `text[start:end]` of the whole text."""

    def __init__(self, message: str, start: int = 0, end: int = 0) -> None:
        super().__init__(message)
        self.start = start
        self.end = end


class UnknownName(TermError):
    """A word that is no function, constant or input. Other data might have such a column."""


class UnusableValue(TermError):
    """A term that has no value at some `rows` of the inputs. The message tells of the first."""

    rows: Indices

    def in_row(self, name: str) -> TermError:
        return TermError(f"{self} That is row {name}.", self.start, self.end)


class Token(NamedTuple):
    """A number, input, function, constant or sign, which stands at `text[start:end]`."""

    kind: str
    start: int
    end: int
    value: float = 0
    is_name: bool = False  # whether it is an input that goes by its column's name


def quote(text: str) -> str:
    """The text in quotation marks, on one line and short enough for a status line."""
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= 50 else f"“{text[:24]}…{text[-24:]}”"


def tokens_in(
    text: str, names: Mapping[str, int], functions: Sequence[str] = FUNCTIONS, moments: bool = True
) -> Iterator[Token]:
    """The tokens of a text. The columns' `names` come with their numbers, and before all else.

    Without `moments`, a date is the arithmetic that it looks like.
    """
    plain = text.translate(_PLAIN)
    numbers = {name.translate(_PLAIN): number for name, number in names.items()}
    position = 0
    while match := _TOKEN.search(plain, position):
        start = match.start()
        name = _name_at(plain, start, list(numbers), functions)
        if name is None and match.lastgroup == "input" and match[0] in numbers:
            name = match[0]  # as in x1x2
        if name:
            token = Token("input", start, start + len(name), numbers[name], is_name=True)
        elif moments and (moment := moment_at(plain, start)):
            end, count = moment
            if count is None:
                message = f"{quote(text[start:end])} is not a date such as 2021-06-30."
                raise UnknownName(message, start, end)
            token = Token("number", start, end, float(count))
        else:
            token = _token(text, match, list(names))
        yield token
        position = token.end


def completions(text: str, names: Sequence[str]) -> tuple[int, list[str]]:
    """How many letters at the end of a text begin a name, and the names that they could begin.

    A word that means something as it stands is left alone.
    """
    word = re.search(r"[^\W\d]\w*$", text)
    if word and (word[0] in (*names, *FUNCTIONS, *CONSTANTS) or re.fullmatch(r"x\d*", word[0])):
        return 0, []
    longest = max(map(len, names), default=0)
    for start in re.finditer(r"(?<!\w)[^\W\d]", text):
        typed = text[start.start() :].lower()
        if len(typed) > longest or typed.endswith(" "):
            continue
        if found := [name for name in names if name.lower().startswith(typed)]:
            return (0, []) if text[start.start() :] in found else (len(typed), found[:50])
    return 0, []


def _name_at(text: str, start: int, names: list[str], functions: Sequence[str]) -> str | None:
    """The longest name that stands at this place. Names of one letter may run together, as ab."""

    def word_at(place: int) -> str:
        match = _WORD.match(text, place)
        return match[0] if match else ""

    word = word_at(start)
    runs_together = set(word) <= set(names) and word not in (*functions, *CONSTANTS)
    for name in sorted(names, key=len, reverse=True):
        if name and text.startswith(name, start):
            end = start + len(name)
            if name in functions and text[end:].lstrip().startswith("("):
                continue  # exp(x), beside a column of years of experience
            ends_a_word = not (name[-1:].isalnum() and word_at(end))
            if ends_a_word or (len(name) == 1 and runs_together):
                return name
    return None


def _token(text: str, match: re.Match[str], names: Sequence[str]) -> Token:
    kind = match.lastgroup
    word = match[0]
    start, end = match.span()
    word = _SPELLINGS.get(word, word)
    typed = quote(text[start:end])
    if kind in ("number", "superscript"):
        value = float(word.translate(_LOWERED))
        if abs(value) > MAX_MAGNITUDE:
            raise TermError(f"{typed} is past the limit of {number(MAX_MAGNITUDE)}.", start, end)
        return Token(str(kind), start, end, value)
    if kind == "input":
        value = float(word.lstrip("x_") or 1)
        if not 1 <= value < 1e9:
            raise UnknownName(f"{typed} is not an input; they count x1, x2 and so on.", start, end)
        return Token("input", start, end, value)
    if kind == "symbol" or word in (*FUNCTIONS, *CONSTANTS, "and", "or"):
        return Token(word, start, end)
    raise UnknownName(f"{typed} is not known; {_advice(word.lower(), names)}", start, end)


def _advice(word: str, names: Sequence[str]) -> str:
    if re.fullmatch(r"x[0-9]{0,9}", word):
        return f"did you mean “{word}”?"
    if word in _ADVICE and word not in map(str.lower, names):
        return _ADVICE[word]
    close = get_close_matches(word, (*FUNCTIONS, *CONSTANTS, *names), n=1)
    close = close or [name for name in names if len(word) > 2 and name.lower().startswith(word)]
    if word in _SYNONYMS or close:
        return f"did you mean “{_SYNONYMS.get(word) or close[0]}”?"
    inputs = "the inputs’ names, x1, x2 …" if names else "x1, x2 …"
    return f"use {inputs}, numbers, + - * / ^, < > ==, pi, e and {', '.join(FUNCTIONS)}."
