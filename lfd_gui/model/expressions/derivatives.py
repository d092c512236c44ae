"""The exact derivative of a tree, as another tree, by the rules of calculus.

A derivative shares the branches of its tree, and `Program` computes each shared branch once.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lfd_gui.model.expressions.parser import Node
from lfd_gui.model.expressions.printing import numpy_name
from lfd_gui.model.expressions.terms import OPERATORS
from lfd_gui.model.expressions.tokens import COMPARISONS, CONSTANTS


def derivative(tree: Node, which: int) -> Node:
    """∂/∂xᵢ, where i is `which` and counts from 1. At the corner of |x| the slope is 0."""
    found: dict[int, Node] = {}

    def slope(node: Node) -> Node:
        if not node.operands:
            return _ONE if node.kind == "input" and node.value == which else _ZERO
        if id(node) not in found:
            found[id(node)] = _by_rule(node, [slope(operand) for operand in node.operands])
        return found[id(node)]

    return slope(tree)


def _by_rule(node: Node, slopes: list[Node]) -> Node:
    """The derivative of one operation on a and b, given theirs: da and db."""
    if node.kind in COMPARISONS or all(slope is _ZERO for slope in slopes):
        return _ZERO
    if len(slopes) == 1:
        return _times(_outer_slope(node), slopes[0])  # the chain rule
    a, b = node.operands
    da, db = slopes
    match node.kind:
        case "+":
            return _plus(da, db)
        case "-":
            return _plus(da, _negated(db))
        case "*":
            return _plus(_times(da, b), _times(a, db))
        case "/":
            return _of("/", _plus(da, _negated(_times(node, db))), b)
        case "max":
            return _plus(_times(_of(">=", a, b), da), _times(_of("<", a, b), db))
        case "min":
            return _plus(_times(_of("<=", a, b), da), _times(_of(">", a, b), db))
    # A power. With a fixed exponent the logarithm drops out, so a negative base is no trouble.
    by_base = _times(_times(b, _one_power_lower(a, b)), da)
    by_exponent = _times(_times(node, _of("log", a)), db)
    return _plus(by_base, by_exponent)


def _outer_slope(node: Node) -> Node:
    """f′(a), for the node f(a)."""
    a = node.operands[0]
    return {
        "negate": _number(-1),
        "abs": _of("sign", a),
        "sign": _ZERO,
        "sqrt": _of("/", _number(0.5), node),
        "exp": node,
        "log": _of("/", _ONE, a),
        "ln": _of("/", _ONE, a),
        "log10": _of("/", _number(1 / math.log(10)), a),
        "log2": _of("/", _number(1 / math.log(2)), a),
        "sin": _of("cos", a),
        "cos": _negated(_of("sin", a)),
        "tan": _plus(_ONE, _times(node, node)),
        "tanh": _plus(_ONE, _negated(_times(node, node))),
    }[node.kind]


def _one_power_lower(base: Node, exponent: Node) -> Node:
    if exponent.kind != "number":
        return _of("^", base, _of("-", exponent, _ONE))
    lower = {0.0: _ZERO, 1.0: _ONE, 2.0: base}.get(exponent.value)
    return lower or _of("^", base, _number(exponent.value - 1))


def _plus(a: Node, b: Node) -> Node:
    if a is _ZERO:
        return b
    return a if b is _ZERO else _of("+", a, b)


def _times(a: Node, b: Node) -> Node:
    if a is _ZERO or b is _ZERO:
        return _ZERO
    if a is _ONE:
        return b
    return a if b is _ONE else _of("*", a, b)


def _negated(a: Node) -> Node:
    return _ZERO if a is _ZERO else _of("negate", a)


def _of(kind: str, *operands: Node) -> Node:
    return Node(kind, 0, 0, operands)


def _number(value: float) -> Node:
    return Node("number", 0, 0, value=value)


_ZERO = _number(0)
_ONE = _number(1)


class Program:
    """Some trees as one list of operations, each of which fills a slot from earlier ones."""

    def __init__(self, trees: Sequence[Node], inputs: int) -> None:
        self._slots: list[Any] = [None] * inputs
        self._operations: list[tuple[int, Callable[..., Any], int, int | None]] = []
        self._placed: dict[int, int] = {}
        self._answers = operator.itemgetter(*map(self._place, trees))

    def __call__(self, *inputs: Any) -> Any:
        """The value of each tree, or of the only one, at numpy numbers or arrays."""
        slots = [*inputs, *self._slots[len(inputs) :]]
        for slot, operation, a, b in self._operations:
            slots[slot] = operation(slots[a]) if b is None else operation(slots[a], slots[b])
        return self._answers(slots)

    def _place(self, node: Node) -> int:
        if node.kind == "input":
            return int(node.value) - 1
        if id(node) not in self._placed:
            operands = list(map(self._place, node.operands))
            slot = self._placed[id(node)] = len(self._slots)
            value = getattr(np, node.kind) if node.kind in CONSTANTS else node.value
            self._slots.append(np.float64(value))
            if operands:
                operation = OPERATORS.get(node.kind) or getattr(np, str(numpy_name(node)))
                second = operands[1] if len(operands) == 2 else None
                self._operations.append((slot, operation, operands[0], second))
        return self._placed[id(node)]
