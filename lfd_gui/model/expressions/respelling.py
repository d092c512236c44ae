"""Typed text that keeps its meaning while the columns' names, or the rules of reading, change."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from lfd_gui.model.expressions.parser import Node, Parser
from lfd_gui.model.expressions.printing import label, python
from lfd_gui.model.expressions.reading import is_expression, parse, tokens_of
from lfd_gui.model.expressions.tokens import FUNCTIONS, TermError, tokens_in

_SINCE_VERSION_3 = ("ln", "log10", "log2", "max", "min")
_SIGNS_SINCE_VERSION_3 = r"[<>=≤≥≠:]|(?<![0-9])\.(?![0-9])"


def respelled(text: str, names: Sequence[str], spellings: Sequence[str]) -> str:
    """The text with each of the inputs' names replaced by its new spelling."""
    for token in reversed(tokens_of(text, names)):
        if token.is_name:
            text = text[: token.start] + spellings[int(token.value) - 1] + text[token.end :]
    return text


def renamed(
    text: str,
    old: Sequence[str],
    new: Sequence[str],
    categories: Sequence[str],
    old_categories: Sequence[str] = (),
) -> str:
    """The same terms for inputs that are now called `new`, beside these categories."""
    before = (*old, *old_categories)
    after = (*new, *categories)
    terms = []
    for tree in parse(text, old, old_categories):
        typed = text[tree.start : tree.end]
        # A new name may run into its neighbour.
        spellings = after, [f"({name})" for name in after]
        tries = [respelled(typed, before, names) for names in spellings]
        terms.append((tree, _spelled(tree, tries, new, categories)))
    return _with_terms(text, terms)


def by_place(typed: str, tree: Node, names: Sequence[str]) -> str:
    """One term in x1, x2 …, as nearly as it can be as it was typed."""
    numbers = [f"x{index + 1}" for index in range(len(names))]
    with suppress(TermError):
        return _spelled(tree, [respelled(typed, names, numbers)], numbers, ())
    return _spelled(tree, [], numbers, ())


def from_version_2(text: str, names: Sequence[str], categories: Sequence[str] = ()) -> str:
    """What text in a file of version 1 or 2 meant, as it is typed now.

    There, x, x1, e and pi came before a column's name, e^2x was e²·x, and 2021-01-01 was 2019.
    """
    functions = [name for name in FUNCTIONS if name not in _SINCE_VERSION_3]
    usable = {
        name: number
        for number, name in enumerate(names, 1)
        if re.search("|".join([*_SINCE_VERSION_3, _SIGNS_SINCE_VERSION_3]), name)
        or not (name in functions or is_expression(name))
    }
    try:
        trees = _Version2Parser(
            text, list(tokens_in(text, usable, functions, moments=False))
        ).terms()
    except TermError:  # it had no meaning then, and is refused where it is used
        return text
    terms = [(t, _spelled(t, [text[t.start : t.end]], names, categories)) for t in trees]
    return _with_terms(text, terms)


class _Version2Parser(Parser):
    def ends_in_open_power(self, factor: Node) -> bool:
        return False


def _with_terms(text: str, terms: list[tuple[Node, str]]) -> str:
    for tree, spelling in reversed(terms):
        text = text[: tree.start] + spelling + text[tree.end :]
    return text


def _spelled(tree: Node, tries: list[str], names: Sequence[str], categories: Sequence[str]) -> str:
    """The first of the `tries` that reads as this term, or else the term printed afresh."""
    taken = (*names, *categories)
    tree = _without_constants(tree, taken)
    for text in (*tries, label(tree, taken)):
        with suppress(TermError):
            if [python(read) for read in parse(text, names, categories)] == [python(tree)]:
                return text
    stem = "x_"
    while any(stem in name for name in taken):
        stem += "0"
    return label(tree, [f"{stem}{number}" for number in range(1, tree.inputs + 1)])


def _without_constants(node: Node, taken: Sequence[str]) -> Node:
    """The term with another form for each constant whose sign is a column's name."""
    if node.kind == "e" and "e" in taken:
        return replace(node, kind="exp", operands=(replace(node, kind="number", value=1.0),))
    if node.kind == "pi" and "π" in taken:
        return replace(node, kind="number", value=math.pi)
    return replace(node, operands=tuple(_without_constants(part, taken) for part in node.operands))
