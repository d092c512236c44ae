"""Terms that the user types, such as "x1, x2, x1^2, abs(x1-x2), sin(pi*x)"."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from lfd_gui.model.errors import MAX_MAGNITUDE
from lfd_gui.model.expressions import printing
from lfd_gui.model.expressions.parser import Node
from lfd_gui.model.expressions.reading import parse
from lfd_gui.model.expressions.tokens import TermError, UnusableValue, quote
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number

__all__ = ["Term", "TermError", "check_terms", "parse_terms"]

OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "negate": operator.neg,
    "<": lambda a, b: np.heaviside(b - a, 0),
    "<=": lambda a, b: np.heaviside(b - a, 1),
    ">": lambda a, b: np.heaviside(a - b, 0),
    ">=": lambda a, b: np.heaviside(a - b, 1),
    "==": lambda a, b: 1 - np.abs(np.sign(a - b)),
    "!=": lambda a, b: np.abs(np.sign(a - b)),
}


@dataclass(frozen=True)
class Term:
    """One expression in the numeric inputs x1 … xn, which is to multiply some `categories`."""

    text: str
    tree: Node
    names: tuple[str, ...]
    categories: tuple[str, ...] = ()

    @property
    def inputs(self) -> int:
        """The highest input number used; 0 for a constant."""
        return self.tree.inputs

    def evaluate(self, x: Array) -> Array:
        """(m, n) to (m,), with NaN or an infinity, and no warning, where the term is undefined."""
        _check_inputs(self, x.shape[1])
        with np.errstate(all="ignore"):
            return np.full(len(x), _value(self.tree, x), dtype=np.float64)

    def label(self, names: Sequence[str]) -> str:
        """Readable Unicode, such as |x₁ − x₂|, with `names` for the inputs."""
        return printing.label(self.tree, names)

    def latex(self, symbols: Sequence[str]) -> str:
        """LaTeX, with `symbols`, themselves LaTeX, for the inputs."""
        return printing.latex(self.tree, symbols)

    def python(self) -> str:
        """An expression in `np` and `x` that gives the same bits as `evaluate`."""
        source = printing.python(self.tree)
        return source if self.inputs else f"np.full(len(x), {source})"


@lru_cache(maxsize=64)
def parse_terms(
    text: str, names: tuple[str, ...] = (), categories: tuple[str, ...] = (), inputs: int = 1
) -> tuple[Term, ...]:
    """The comma-separated terms of the text, or a TermError that points at the first fault.

    Where the columns have no names, “.” stands for so many `inputs`.
    """
    numeric = len(names) if names or categories else inputs
    trees = parse(text, names, categories)
    typed_alone = {tree.value for tree in trees if tree.kind == "input"}
    terms = []
    for tree in trees:
        typed = text[tree.start : tree.end]
        for each in _for_each_input(tree, numeric, len(categories)):
            if tree.kind == "." and each.value in typed_alone:
                continue
            factors = _categories_in(each, numeric) if categories else []
            crossed = tuple(categories[int(factor.value) - numeric - 1] for factor in factors)
            for leaf in each.leaves("input") if categories else ():
                if leaf.value > numeric and (
                    leaf not in factors or len(set(crossed)) < len(crossed)
                ):
                    raise _misplaced(text, leaf)
            terms.append(Term(typed, _without(each, factors), names, crossed))
    return tuple(terms)


def _for_each_input(tree: Node, numeric: int, categories: int) -> list[Node]:
    """A term with “.” in it, once for each input that can stand there."""
    if not (dots := tree.leaves(".")):
        return [tree]
    if len(dots) > 1:
        raise TermError("A term can have only one “.”.", dots[1].start, dots[1].end)
    numbers = list(range(1, numeric + 1))
    if dots[0] in _factors(tree):
        named = {leaf.value for leaf in tree.leaves("input")}
        numbers += [numeric + k for k in range(1, categories + 1) if numeric + k not in named]
    return [_with_input(tree, number) for number in numbers]


def _with_input(node: Node, number: int) -> Node:
    if node.kind == ".":
        return replace(node, kind="input", value=number)
    return replace(node, operands=tuple(_with_input(part, number) for part in node.operands))


def _factors(node: Node) -> list[Node]:
    """The parts that a term is in proportion to."""
    parts = {"*": node.operands, "/": node.operands[:1], "negate": node.operands}.get(node.kind)
    return [factor for part in parts for factor in _factors(part)] if parts else [node]


def _categories_in(tree: Node, numeric: int) -> list[Node]:
    return [each for each in _factors(tree) if each.kind == "input" and each.value > numeric]


def _without(node: Node, factors: list[Node]) -> Node:
    """What is left of a product when these factors are 1."""
    if not factors:
        return node
    if node in factors:
        return replace(node, kind="number", value=1.0)
    operands = tuple(_without(operand, factors) for operand in node.operands)
    others = [each for each in operands if not is_one(each)]
    if node.kind == "*" and len(others) < 2:
        return replace((others or operands)[0], start=node.start, end=node.end)
    return replace(node, operands=operands)


def is_one(node: Node) -> bool:
    return node.kind == "number" and node.value == 1


def _misplaced(text: str, category: Node) -> TermError:
    name = text[category.start : category.end]
    message = f"{quote(name)} is a category. It can only multiply a term, and only once."
    return TermError(message, category.start, category.end)


def check_terms(terms: Sequence[Term], x: Array) -> None:
    """Raise a TermError unless every term has a usable value at every row of x, (m, n)."""
    for term in terms:
        _check_inputs(term, x.shape[1])
    usable = np.array([np.abs(term.evaluate(x)) <= MAX_MAGNITUDE for term in terms])
    if not usable.all():
        rows = np.flatnonzero(~usable.all(axis=0))
        error = _unusable(terms[int(usable[:, rows[0]].argmin())], x[rows[:1]])
        error.rows = rows
        raise error


def _value(node: Node, x: Array) -> Any:
    """A column, or one number for a constant, by the very operations that `python` prints."""
    if node.kind == "number":
        return node.value
    if node.kind == "input":
        return x[:, int(node.value) - 1]
    operands = [_value(operand, x) for operand in node.operands]
    if name := printing.numpy_name(node):
        return getattr(np, name)(*operands) if operands else getattr(np, name)
    return OPERATORS[node.kind](*operands)


def _check_inputs(term: Term, available: int) -> None:
    if term.inputs > available:
        node = next(node for node in term.tree.leaves("input") if node.inputs > available)
        has = {0: "no inputs", 1: "only one input"}.get(available, f"only {available} inputs")
        message = f"The term {quote(term.text)} uses x{node.inputs}, but the data has {has}."
        raise TermError(message, node.start, node.end)


def _unusable(term: Term, row: Array) -> UnusableValue:
    """Blame the innermost part of the term that fails at this row, (1, n)."""
    node, undefined = _culprit(term.tree, row)
    part = term.text[node.start - term.tree.start : node.end - term.tree.start]
    subject = f"The term {quote(term.text)}"
    if node is not term.tree:
        subject = f"In the term {quote(term.text)}, {quote(part)}"
    fault = "is undefined" if undefined else f"is past the limit of {number(MAX_MAGNITUDE)}"
    used = sorted({leaf.inputs for leaf in node.leaves("input")})
    names = term.names or [f"x{index + 1}" for index in range(row.shape[1])]
    values = ", ".join(f"{names[index - 1]} = {number(row[0, index - 1], 6)}" for index in used)
    where = f" at {values}" if used else ""
    return UnusableValue(f"{subject} {fault}{where}.", node.start, node.end)


def _culprit(node: Node, row: Array) -> tuple[Node, bool]:
    """The part where the trouble starts, and whether it is undefined rather than too large."""
    with np.errstate(all="ignore"):
        value, *operands = (np.ravel(_value(part, row))[0] for part in (node, *node.operands))
    at_pole = (
        np.isinf(value) and node.kind in ("/", "^", "log", "ln", "log10", "log2") and 0 in operands
    )
    undefined = bool(np.isnan(value) or at_pole)
    for operand, size in zip(node.operands, np.abs(operands), strict=True):
        if not np.isfinite(size) or (size > MAX_MAGNITUDE and not undefined):
            return _culprit(operand, row)
    return node, undefined
