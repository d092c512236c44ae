"""Tokens to trees, by recursive descent. The text is never run as code.

terms   = either {"," either}
either  = both {"or" both}
both    = chain {"and" chain}
chain   = sum {("<" | "<=" | ">" | ">=" | "==" | "!=") sum}
sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed | power}
signed  = ("+" | "-") signed | power
power   = atom ["^" signed | superscript]
atom    = number | input | "." | constant | function "(" terms ")" | "(" either ")" | "|" either "|"

A comparison gives 1 or 0, so "and" is read as a product and "or" as max.
"""

from dataclasses import dataclass, replace

from lfd_gui.model.errors import MAX_TERMS
from lfd_gui.model.expressions.tokens import (
    COMPARISONS,
    CONSTANTS,
    FUNCTIONS,
    OF_SEVERAL,
    TermError,
    Token,
    UnknownName,
    quote,
)
from lfd_gui.model.support.arrays import lazy

MAX_DEPTH = 50  # keeps every walk over a tree far inside Python's recursion limit


@dataclass(frozen=True)
class Node:
    """One part of a parsed term, which stands at `text[start:end]`.

    `kind` is "number", "input", ".", "negate", an operator, a function or a constant.
    """

    kind: str
    start: int
    end: int
    operands: tuple["Node", ...] = ()
    value: float = 0  # the number itself, or which input, counting from 1

    @lazy
    def inputs(self) -> int:
        own = int(self.value) if self.kind == "input" else 0
        return max((operand.inputs for operand in self.operands), default=own)

    @lazy
    def depth(self) -> int:
        return 1 + max((operand.depth for operand in self.operands), default=0)

    @property
    def is_rule(self) -> bool:
        """Whether it is a comparison, or several joined."""
        joins = self.kind in ("*", "max") and all(operand.is_rule for operand in self.operands)
        return joins or self.kind in COMPARISONS

    def leaves(self, kind: str) -> list["Node"]:
        if self.kind == kind:
            return [self]
        return [leaf for operand in self.operands for leaf in operand.leaves(kind)]


class Parser:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = [*tokens, Token("end", len(text), len(text))]
        self.position = 0
        self.nesting = 0
        self.within_bars = False

    @property
    def ahead(self) -> Token:
        return self.tokens[self.position]

    @property
    def behind(self) -> Token:
        return self.tokens[self.position - 1]

    def take(self, *kinds: str) -> Token | None:
        if self.ahead.kind not in kinds:
            return None
        self.position += 1
        return self.behind

    def terms(self) -> tuple[Node, ...]:
        trees = [self.term()]
        while self.take(","):
            trees.append(self.term())
            if len(trees) > MAX_TERMS:
                raise self.error(f"{{it}} is past the limit of {MAX_TERMS:,} terms.", trees[-1])
        return tuple(trees)

    def term(self) -> Node:
        if self.ahead.kind == ",":
            raise self.error("There is an empty term before {it} in {near}.", self.ahead)
        if self.ahead.kind == "end":
            raise self.error("There is an empty term after the last {it} in {near}.", self.behind)
        tree = self.either()
        if self.ahead.kind == ")":
            raise self.error("The bracket {it} in {near} was never opened.", self.ahead)
        if self.ahead.kind not in (",", "end"):
            raise self.error("An operator or a comma is missing before {it} in {near}.", self.ahead)
        return tree

    def either(self) -> Node:
        tree = self.both()
        while self.take("or"):
            tree = self.joined("max", tree, self.both())
        return tree

    def both(self) -> Node:
        tree = self.chain()
        while self.take("and"):
            tree = self.joined("*", tree, self.chain())
        return tree

    def joined(self, kind: str, left: Node, right: Node) -> Node:
        for side in (left, right):
            if not side.is_rule:
                raise self.error("“and” and “or” join comparisons, which {it} is not.", side)
        return self.binary(kind, left, right)

    def chain(self) -> Node:
        """As in mathematics, a < x < b says two things."""
        left = self.sum()
        tree = None
        while sign := self.take(*COMPARISONS):
            right = self.sum()
            link = self.binary(sign.kind, left, right)
            tree = self.binary("*", tree, link) if tree else link
            left = right
        return tree or left

    def sum(self) -> Node:
        tree = self.product()
        while sign := self.take("+", "-"):
            tree = self.binary(sign.kind, tree, self.product())
        return tree

    def product(self) -> Node:
        tree = factor = self.signed()
        dividing = False
        while True:
            if sign := self.take("*", "/"):
                factor = self.signed()
                tree = self.binary(sign.kind, tree, factor)
                dividing = sign.kind == "/"
            elif self.implies_product():
                # Books read 1/2x as 1/(2x) and e^2x as e^(2x). Calculators do not.
                is_ambiguous = dividing or self.ends_in_open_power(factor)
                factor = self.power()
                tree = self.binary("*", tree, factor)
                if is_ambiguous:
                    raise self.error("{it} can be read in two ways; add brackets or “*”.", tree)
            else:
                return tree

    def implies_product(self) -> bool:
        """2x and x1x2 multiply, whereas “x1 x2” is as likely to lack a comma."""
        joined = self.behind.end == self.ahead.start or self.behind.kind in ("number", "pi")
        if self.ahead.kind == "|":
            return joined and not self.within_bars
        return joined and self.ahead.kind in ("input", "(", *FUNCTIONS, *CONSTANTS)

    def ends_in_open_power(self, factor: Node) -> bool:
        """Whether what follows could be more of an exponent. In x1^2x2, a monomial, it is not."""
        if self.behind.kind in (")", "|", "superscript"):
            return False
        while factor.kind == "negate":
            factor = factor.operands[0]
        if factor.kind != "^":
            return False
        base, exponent = factor.operands
        return not base.inputs or exponent.kind != "number"

    def signed(self) -> Node:
        sign = self.take("+", "-")
        if sign is None:
            return self.power()
        self.enter()
        operand = self.signed()
        self.nesting -= 1
        if sign.kind == "+":
            return replace(operand, start=sign.start)
        return self.shallow(Node("negate", sign.start, operand.end, (operand,)))

    def power(self) -> Node:
        base = self.atom()
        if raised := self.take("superscript"):
            exponent = Node("number", raised.start, raised.end, value=abs(raised.value))
            if raised.value < 0:
                exponent = Node("negate", raised.start, raised.end, (exponent,))
        elif self.take("^"):
            self.enter()
            exponent = self.signed()
            self.nesting -= 1
        else:
            return base
        return self.binary("^", base, exponent)

    def atom(self) -> Node:
        if leaf := self.take("number", "input", ".", *CONSTANTS):
            return Node(leaf.kind, leaf.start, leaf.end, value=leaf.value)
        if name := self.take(*FUNCTIONS):
            if self.ahead.kind != "(":
                error = self.error(f"{{it}} needs brackets after it, as in “{name.kind}(x)”.", name)
                if self.ahead.kind in ("input", "number", *CONSTANTS):
                    raise error
                raise UnknownName(str(error), error.start, error.end)  # it may be a column's
            if name.kind in OF_SEVERAL:
                return self.of_several(name)
            argument = self.bracketed()
            return self.shallow(Node(name.kind, name.start, self.behind.end, (argument,)))
        if self.ahead.kind == "(":
            start = self.ahead.start
            return replace(self.bracketed(), start=start, end=self.behind.end)
        if self.ahead.kind == "|":
            start = self.ahead.start
            argument = self.bracketed(closing="|")
            return self.shallow(Node("abs", start, self.behind.end, (argument,)))
        if self.ahead.kind in (",", "end"):
            raise self.error("A value is missing after {it} in {near}.", self.behind)
        raise self.error("A value is missing before {it} in {near}.", self.ahead)

    def of_several(self, name: Token) -> Node:
        """max(a, b, c) is max(max(a, b), c)."""
        tree, *others = self.arguments(")", separator=",")
        for other in others:
            tree = self.shallow(Node(name.kind, name.start, self.behind.end, (tree, other)))
        if not others:
            example = f"“{name.kind}(x, 0)”"
            raise self.error(f"{{it}} takes two or more values of a row, as in {example}.", name)
        return tree

    def bracketed(self, closing: str = ")") -> Node:
        return self.arguments(closing)[0]

    def arguments(self, closing: str, separator: str = "") -> list[Node]:
        opening = self.ahead
        self.take(opening.kind)
        self.enter()
        outside = self.within_bars
        self.within_bars = closing == "|"
        trees = [self.either()]
        while self.take(separator):
            trees.append(self.either())
        self.within_bars = outside
        self.nesting -= 1
        if self.ahead.kind in (",", "end"):
            raise self.error("The bracket {it} in {near} is not closed within its term.", opening)
        if not self.take(closing):
            raise self.error("An operator is missing before {it} in {near}.", self.ahead)
        return trees

    def binary(self, kind: str, left: Node, right: Node) -> Node:
        return self.shallow(Node(kind, left.start, right.end, (left, right)))

    def enter(self) -> None:
        self.nesting += 1
        if self.nesting > MAX_DEPTH:
            message = f"{{near}} is nested past the limit of {MAX_DEPTH} levels."
            raise self.error(message, self.behind)

    def shallow(self, tree: Node) -> Node:
        if tree.depth > MAX_DEPTH:
            raise self.error(f"{{it}} chains operations past the limit of {MAX_DEPTH}.", tree)
        return tree

    def error(self, message: str, place: Node | Token) -> TermError:
        """The error to raise. In the message, {it} is the place and {near} the text around it."""
        first, last = max(place.start - 12, 0), place.end + 12
        near = self.text[first:last]
        if first > 0:
            near = "…" + near
        if last < len(self.text):
            near += "…"
        it = self.text[place.start : place.end]
        return TermError(message.format(it=quote(it), near=quote(near)), place.start, place.end)
