"""Typed text beside a table's columns: which of them it names, and the trees of its terms.

An input is the name of its column or, where no column is called so, x1, x2 … by its place.
"""

import re
from collections.abc import Container, Sequence

from lfd_gui.model.expressions.parser import Node, Parser
from lfd_gui.model.expressions.tokens import TermError, Token, UnknownName, quote, tokens_in

MAX_LENGTH = 20_000  # characters in the whole text


def parse(text: str, names: Sequence[str] = (), categories: Sequence[str] = ()) -> tuple[Node, ...]:
    """One tree for each of the comma-separated terms. `names` are those of the numeric inputs.

    The `categories` are numbered on from them, and can only be called by name.
    """
    check_text(text, "Type at least one term, such as “x, x^2”.")
    for name in categories:
        if test := re.search(rf"(?<!\w){re.escape(name)}\s*(=|!=|≠)=?", text):
            message = f"A term cannot single out a level of {quote(name)}, but a new column can."
            raise TermError(message, *test.span())
    tokens = tokens_of(text, (*names, *categories))
    for token in tokens:
        is_placed = token.kind == "input" and not token.is_name
        if categories and is_placed and token.value > len(names):
            typed = quote(text[token.start : token.end])
            message = f"{typed} is not a numeric input. Call a category by its name."
            raise TermError(message, token.start, token.end)
    return Parser(text, tokens).terms()


def check_text(text: str, if_blank: str) -> None:
    if len(text) > MAX_LENGTH:
        message = f"The terms run to {len(text):,} characters, past the limit of {MAX_LENGTH:,}."
        raise TermError(message, MAX_LENGTH, len(text))
    if not text.strip():
        raise TermError(if_blank, 0, len(text))


def tokens_of(text: str, names: Sequence[str], always: Container[str] = ()) -> list[Token]:
    return list(tokens_in(text, _usable(names, always)))


def _usable(names: Sequence[str], always: Container[str] = ()) -> dict[str, int]:
    """A name with no letter, such as 2015 or 18-24, cannot be told from what it spells.

    It is read as that, unless it is `always` a name.
    """
    return {
        name: number
        for number, name in enumerate(names, 1)
        if any(map(str.isalpha, name)) or name in always or not is_expression(name)
    }


def names_in(text: str, names: Sequence[str]) -> tuple[list[str], bool]:
    """Those of these columns that the text names, and whether it also takes inputs by place."""
    tokens: list[Token] = []
    try:
        for token in tokens_in(text, _usable(names)):
            tokens.append(token)
    except UnknownName:
        if not (tokens and tokens[-1].kind in ("==", "!=")):  # a level, which `parse` explains
            raise
    tokens = [token for token in tokens if token.kind in ("input", ".")]
    numbers = {int(token.value) for token in tokens if token.is_name}
    return [names[number - 1] for number in sorted(numbers)], not all(t.is_name for t in tokens)


def is_expression(name: str) -> bool:
    """Whether a column's name means something by itself."""
    try:
        parse(name)
    except TermError:
        return name in tuple("+-*/^(),|<>=")
    return True
