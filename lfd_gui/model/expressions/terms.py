"""Terms that the user types, such as "x1, x2, x1^2, abs(x1-x2), sin(pi*x)"."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from lfd_gui.model.errors import MAX_MAGNITUDE
from lfd_gui.model.expressions import printing
from lfd_gui.model.expressions.parser import Node, parse
from lfd_gui.model.expressions.tokens import TermError, quote
from lfd_gui.model.support.arrays import Array

__all__ = ["Term", "TermError", "check_terms", "parse_terms"]

OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "negate": operator.neg,
}


@dataclass(frozen=True)
class Term:
    """One expression in the inputs x1 … xn."""

    text: str
    tree: Node
    names: tuple[str, ...]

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
    text: str, names: tuple[str, ...] = (), categories: tuple[str, ...] = ()
) -> tuple[Term, ...]:
    """The comma-separated terms of the text, or a TermError that points at the first fault."""
    trees = parse(text, names, categories)
    return tuple(Term(text[tree.start : tree.end], tree, names) for tree in trees)


def check_terms(terms: Sequence[Term], x: Array) -> None:
    """Raise a TermError unless every term has a usable value at every row of x, (m, n)."""
    for term in terms:
        _check_inputs(term, x.shape[1])
    for term in terms:
        usable = np.abs(term.evaluate(x)) <= MAX_MAGNITUDE
        if not usable.all():
            raise _unusable(term, x[[np.argmin(usable)]])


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


def _input_nodes(node: Node) -> Iterator[Node]:
    if node.kind == "input":
        yield node
    for operand in node.operands:
        yield from _input_nodes(operand)


def _check_inputs(term: Term, available: int) -> None:
    if term.inputs > available:
        node = next(node for node in _input_nodes(term.tree) if node.inputs > available)
        has = {0: "no inputs", 1: "only one input"}.get(available, f"only {available} inputs")
        message = f"The term {quote(term.text)} uses x{node.inputs}, but the data has {has}."
        raise TermError(message, node.start, node.end)


def _unusable(term: Term, row: Array) -> TermError:
    """Blame the innermost part of the term that fails at this row, (1, n)."""
    node, undefined = _culprit(term.tree, row)
    part = term.text[node.start - term.tree.start : node.end - term.tree.start]
    subject = f"The term {quote(term.text)}"
    if node is not term.tree:
        subject = f"In the term {quote(term.text)}, {quote(part)}"
    fault = "is undefined" if undefined else f"is past the limit of {MAX_MAGNITUDE:g}"
    used = sorted({leaf.inputs for leaf in _input_nodes(node)})
    names = term.names or [f"x{index + 1}" for index in range(row.shape[1])]
    values = ", ".join(f"{names[index - 1]} = {row[0, index - 1]:.6g}" for index in used)
    where = f" at {values}" if used else ""
    return TermError(f"{subject} {fault}{where}.", node.start, node.end)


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
