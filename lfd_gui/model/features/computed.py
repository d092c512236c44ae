"""A column that is computed from others, such as log(wage), or a rule such as year >= 2005."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lfd_gui.model.data.column_type import ColumnType
from lfd_gui.model.data.columns import Category, InputColumns
from lfd_gui.model.data.frame_inputs import query_inputs
from lfd_gui.model.data.notes import listed, quoted
from lfd_gui.model.data.spellings import levels_meant
from lfd_gui.model.errors import MAX_MAGNITUDE, InputError
from lfd_gui.model.expressions.parser import Node, Parser
from lfd_gui.model.expressions.reading import check_text, tokens_of
from lfd_gui.model.expressions.terms import Term
from lfd_gui.model.expressions.tokens import TermError, Token, UnknownName, quote
from lfd_gui.model.support.arrays import Array

_IS_LEVEL = r"""\s*(==|=|!=|≠|<>)\s*(?:"([^"]*)"|'([^']*)'|“([^”]*)”|([-+]?\w+(?:[-.]\w+)*))"""


class Operand(NamedTuple):
    """What a formula reads: a column's numbers, or 1 where it has a `level`."""

    column: str
    level: str | None = None
    is_negated: bool = False

    def values(self, types: Mapping[str, ColumnType], values: Mapping[str, Array]) -> Array:
        own = values[self.column]
        if self.level is None:
            return own
        levels = types[self.column].levels
        code = levels.index(self.level) if self.level in levels else -1
        return np.where(np.isnan(own), np.nan, (own == code) != self.is_negated)


@dataclass(frozen=True)
class Formula:
    """One expression in its `operands`, which stand in the text at `places`."""

    text: str
    term: Term
    operands: tuple[Operand, ...]
    places: tuple[tuple[int, str], ...]  # where each column's name begins

    @classmethod
    def of(cls, text: str, columns: Sequence[ColumnType]) -> "Formula":
        """Read it in the names of these columns, or raise a TermError that points at the fault."""
        check_text(text, "Type an expression, such as “log(x)” or “x > 0”.")
        phrases = _phrases(text, columns)
        known = {each.name: Operand(each.name) for each in columns} | phrases
        categories = {each.name: each for each in columns if each.kind == "text"}
        names = list(known)
        try:
            tokens = tokens_of(text, names, always=phrases)
        except UnknownName as error:
            message = str(error).replace("the inputs’ names, x1, x2 …", "the columns’ names")
            raise UnknownName(message, error.start, error.end) from None
        used: dict[str, int] = {}
        places = []
        for index, token in enumerate(tokens):
            typed = text[token.start : token.end]
            if token.kind == "." or (token.kind == "input" and not token.is_name):
                raise UnknownName(f"{quote(typed)} is not a column.", token.start, token.end)
            if not token.is_name:
                continue
            name = names[int(token.value) - 1]
            if name in categories:
                raise TermError(_as_a_number(categories[name]), token.start, token.end)
            tokens[index] = token._replace(value=used.setdefault(name, len(used) + 1))
            places.append((token.start, known[name].column))
        tests = {number for name, number in used.items() if known[name].level is not None}
        tree, *others = _FormulaParser(text, tokens, tests).terms()
        if others:
            raise TermError("Type one expression, with no commas.", tree.end, len(text))
        if not places:
            raise TermError(f"{quote(text)} uses no column.", 0, len(text))
        operands = tuple(known[name] for name in used)
        return cls(text, Term(text, tree, tuple(used)), operands, tuple(places))

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for _, name in self.places))

    @property
    def is_rule(self) -> bool:
        return self.term.tree.is_rule

    def values(self, types: Mapping[str, ColumnType], values: Mapping[str, Array]) -> Array:
        """Its value in each row of these columns: NaN where one is missing, or it is undefined."""
        x = np.array([each.values(types, values) for each in self.operands])
        found = self.term.evaluate(x.T)
        return np.where((np.abs(found) <= MAX_MAGNITUDE) & ~np.isnan(x).any(axis=0), found, np.nan)

    def with_name(self, old: str, new: str) -> str:
        """Its text once a column has another name."""
        text = self.text
        for start, name in reversed(self.places):
            if name == old:
                text = text[:start] + new + text[start + len(old) :]
        return text


class _FormulaParser(Parser):
    """The inputs that are `tests` of a level count as comparisons, which “and” can join."""

    def __init__(self, text: str, tokens: list[Token], tests: set[int]) -> None:
        super().__init__(text, tokens)
        self._tests = tests

    def atom(self) -> Node:
        leaf = super().atom()
        if leaf.kind == "input" and leaf.value in self._tests:
            return self.binary("==", leaf, Node("number", leaf.start, leaf.end, value=1.0))
        return leaf


def _phrases(text: str, columns: Sequence[ColumnType]) -> dict[str, Operand]:
    """The pieces of the text, such as sex == male, that are read as wholes."""
    found = {}
    for column in columns:
        if column.kind == "text" and column.name in text:
            for match in re.finditer(rf"(?<!\w){re.escape(column.name)}{_IS_LEVEL}", text):
                typed = next(each for each in match.groups()[1:] if each is not None)
                [level] = levels_meant([typed], column.levels, column.format.verbatim)
                if level not in column.levels:
                    levels = listed([quoted(each) for each in column.levels])
                    message = f"Column “{column.name}” has no {quoted(typed)}; it has {levels}."
                    raise TermError(message, *match.span())
                found[match[0]] = Operand(column.name, level, match[1] not in ("==", "="))
    return found


def _as_a_number(column: ColumnType) -> str:
    example = f'{column.name} == "{column.levels[0] if column.levels else "…"}"'
    return f"Column “{column.name}” holds text. Compare it with a value, as in {quoted(example)}."


def with_computed(
    formulas: Mapping[str, Formula], types: Mapping[str, ColumnType], values: Mapping[str, Array]
) -> dict[str, Array]:
    """The values, and those of each formula in turn under its name."""
    found = dict(values)
    for name, formula in formulas.items():
        found[name] = formula.values(types, found)
    return found


class RawInputs(NamedTuple):
    """The columns that a model is given, from which its `formulas` make its `inputs`."""

    types: tuple[ColumnType, ...]
    formulas: Mapping[str, Formula]
    inputs: InputColumns

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.types)

    def inputs_from(self, x: Any) -> Array:
        """What a program gave to predict from, as the model's inputs (m, n)."""
        if not self.formulas:
            return query_inputs(x, self.inputs, self.names, len(self.types))
        categories = tuple(
            Category(each.name, place, each.levels, tuple(range(len(each.levels))))
            for place, each in enumerate(self.types)
            if each.kind == "text" and each.name in self.inputs.names
        )
        columns = InputColumns(self.names, categories, self.types)
        raw = query_inputs(x, columns, self.names, len(self.types))
        types = dict(zip(self.names, self.types, strict=True))
        values = with_computed(self.formulas, types, dict(zip(types, raw.T, strict=True)))
        for name in self.formulas:
            if len(rows := np.flatnonzero(np.isnan(values[name]))):
                raise InputError(f"“{name}” is undefined in row {rows[0] + 1} of x.")
        for category in self.inputs.categories:
            name = category.name
            values[name], unseen = category.recoded(values[name], types[name].levels)
            if unseen:
                raise InputError(f"There is no prediction, as {category.unseen(unseen)}.")
        return np.column_stack([values[name] for name in self.inputs.names])
