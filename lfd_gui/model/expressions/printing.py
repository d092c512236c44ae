"""A term's tree as readable Unicode, as LaTeX and as numpy source, with few brackets."""

import re
from collections.abc import Sequence

from lfd_gui.model.expressions.parser import Node
from lfd_gui.model.expressions.tokens import COMPARISONS, FUNCTIONS, SUBSCRIPTS, SUPERSCRIPTS

_COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(6)
_BINDING = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "negate": _SIGN, "^": _POWER}
_BINDING |= dict.fromkeys(COMPARISONS, _COMPARISON)
_SIGNS = {"-": "−", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠"}
_LATEX_SIGNS = {"<=": r"\leq", ">=": r"\geq", "==": "=", "!=": r"\neq"}
_NUMPY_NAMES = {"ln": "log", "max": "maximum", "min": "minimum"}
# Unlike Python's own comparisons, these are undefined where a side is.
_NUMPY_COMPARISONS = {
    "<": "np.heaviside(np.subtract({1}, {0}), 0)",
    "<=": "np.heaviside(np.subtract({1}, {0}), 1)",
    ">": "np.heaviside(np.subtract({0}, {1}), 0)",
    ">=": "np.heaviside(np.subtract({0}, {1}), 1)",
    "==": "(1 - np.abs(np.sign(np.subtract({0}, {1}))))",
    "!=": "np.abs(np.sign(np.subtract({0}, {1})))",
}
_LOWER = str.maketrans("0123456789", SUBSCRIPTS)
_RAISE = str.maketrans("0123456789−", SUPERSCRIPTS + "⁻")
_SYMBOL = re.compile(rf"[^\W\d][{SUBSCRIPTS}]*")
_LATEX_FUNCTIONS = {
    "abs": r"\left|%s\right|",
    "sqrt": r"\sqrt{%s}",
    "log10": r"\log_{10}\left(%s\right)",
    "log2": r"\log_{2}\left(%s\right)",
    "sign": r"\mathrm{sign}\left(%s\right)",
}


def label(node: Node, names: Sequence[str]) -> str:
    if node.kind == "number":
        return _number(node.value).replace("-", "−")
    if node.kind == "input":
        index = int(node.value)
        return names[index - 1] if index <= len(names) else f"x{index}".translate(_LOWER)
    if not node.operands:
        return "π" if node.kind == "pi" else node.kind
    parts = [label(operand, names) for operand in node.operands]
    if node.kind in FUNCTIONS:
        name = "√" if node.kind == "sqrt" else node.kind
        return f"|{parts[0]}|" if name == "abs" else f"{name}({', '.join(parts)})"
    if node.kind == "^" and re.fullmatch(r"−?[0-9]+", parts[1]) and not node.operands[1].inputs:
        return _label_operand(node, 0, parts[0]) + parts[1].translate(_RAISE)
    parts = [_label_operand(node, side, part) for side, part in enumerate(parts)]
    if node.kind == "negate":
        return f"−{parts[0]}"
    if node.kind == "*":
        return ("" if _is_monomial(node, names) else "·").join(parts)
    return (node.kind if node.kind in ("/", "^") else f" {_SIGNS.get(node.kind, node.kind)} ").join(
        parts
    )


def latex(node: Node, symbols: Sequence[str]) -> str:
    if node.kind == "number":
        digits, _, exponent = _number(node.value).partition("e")
        return rf"{digits} \times 10^{{{exponent}}}" if exponent else digits
    if node.kind == "input":
        index = int(node.value)
        return symbols[index - 1] if index <= len(symbols) else f"x_{{{index}}}"
    if not node.operands:
        return r"\pi" if node.kind == "pi" else "e"
    bare = [latex(operand, symbols) for operand in node.operands]
    if node.kind in FUNCTIONS:
        return _LATEX_FUNCTIONS.get(node.kind, rf"\{node.kind}\left(%s\right)") % ", ".join(bare)
    if node.kind in COMPARISONS:
        sign = _LATEX_SIGNS.get(node.kind, node.kind)
        return rf"\mathbf{{1}}\left[{bare[0]} {sign} {bare[1]}\right]"
    if node.kind == "/":
        return rf"\frac{{{bare[0]}}}{{{bare[1]}}}"
    parts = [
        rf"\left({part}\right)"
        if _reads_badly(node, side) and node.operands[side].kind not in COMPARISONS
        else part
        for side, part in enumerate(bare)
    ]
    if node.kind == "negate":
        return f"-{parts[0]}"
    if node.kind == "^":
        return f"{{{parts[0]}}}^{{{bare[1]}}}"
    if node.kind == "*":
        runs_together = parts[1].lstrip("{")[:1].isdigit() or parts[1].startswith(r"\frac")
        return (r" \cdot " if runs_together else r" \, ").join(parts)
    return f" {node.kind} ".join(parts)


def python(node: Node) -> str:
    if node.kind == "number":
        return repr(node.value)
    if node.kind == "input":
        return f"x[:, {int(node.value) - 1}]"
    parts = [python(operand) for operand in node.operands]
    if node.kind in COMPARISONS:
        return _NUMPY_COMPARISONS[node.kind].format(*parts)
    if name := numpy_name(node):
        return f"np.{name}({', '.join(parts)})" if parts else f"np.{name}"
    parts = [f"({part})" if _binds_loosely(node, side) else part for side, part in enumerate(parts)]
    if node.kind == "negate":
        return f"-{parts[0]}"
    return f" {'**' if node.kind == '^' else node.kind} ".join(parts)


def numpy_name(node: Node) -> str | None:
    """What numpy calls this constant or function; None for an operator that Python can apply."""
    if node.kind not in _BINDING:
        return _NUMPY_NAMES.get(node.kind, node.kind)
    # Between plain floats, Python raises on 1/0 and 9^9^9 and makes (−1)^0.5 complex.
    return None if node.inputs else {"/": "divide", "^": "power"}.get(node.kind)


def _number(value: float) -> str:
    return re.sub(r"e\+?(-?)0*", r"e\1", repr(value).removesuffix(".0"))


def _binds_loosely(node: Node, side: int) -> bool:
    """Whether an operand needs brackets to keep the order of operations, and so the rounding."""
    outer = _BINDING[node.kind]
    inner = _BINDING.get(node.operands[side].kind, _ATOM)
    return inner < outer or (inner == outer and (side == 1 or outer not in (_SUM, _PRODUCT)))


def _reads_badly(node: Node, side: int) -> bool:
    """Whether a reader needs brackets: also in a − (−b) and (1e-9)²."""
    operand = node.operands[side]
    scientific = operand.kind == "number" and "e" in _number(operand.value)
    return (
        _binds_loosely(node, side)
        or (side == 1 and operand.kind == "negate")
        or (side == 0 and node.kind == "^" and (scientific or operand.kind == "sqrt"))
    )


def _label_operand(node: Node, side: int, text: str) -> str:
    operand = node.operands[side]
    phrase = operand.kind == "input" and not re.fullmatch(r"[\w.]+", text)
    fraction_first = node.kind == "*" and operand.kind == "/"
    return f"({text})" if phrase or fraction_first or _reads_badly(node, side) else text


def _is_monomial(node: Node, names: Sequence[str]) -> bool:
    """Whether a product such as 2πx₁x₂² reads well with no dots; “age·height” does not."""
    if node.kind == "*":
        left, right = node.operands
        plain = left.kind == "number" and "e" not in _number(left.value)
        return (plain or _is_monomial(left, names)) and _is_monomial(right, names)
    if node.kind == "^":
        base, exponent = node.operands
        whole = exponent.kind == "number" and _number(exponent.value).isdigit()
        return whole and not base.operands and _is_monomial(base, names)
    return node.kind in ("input", "pi") and bool(_SYMBOL.fullmatch(label(node, names)))
