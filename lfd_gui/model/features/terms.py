"""The basis that the user types."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

import numpy as np

from lfd_gui.model.expressions.respelling import renamed, respelled
from lfd_gui.model.expressions.terms import Term, check_terms, parse_terms
from lfd_gui.model.expressions.tokens import UnknownName
from lfd_gui.model.features.basis import Basis, Constants
from lfd_gui.model.parameters import Param
from lfd_gui.model.support.arrays import Array

_TEXT = Param(
    "",
    "Terms in x1, x2, … or the columns’ names, with commas between: x1^2, |x1 - x2|, log(area)",
    subject="The terms",
    word="terms",
    metavar="TEXT",
    usual="x, x^2",
)


class Terms(Basis, frozen=True):
    """1, then expressions in x1 … xn separated by commas, such as "x1^2, abs(x1 - x2)".

    They may also name the columns of the data, as in "log(area), |age - 30|". A column's own
    name comes first, before x, x1, e and pi.
    """

    title = "Typed terms"
    depends_on = "nothing"

    text: Annotated[str, _TEXT]

    def __post_init__(self) -> None:
        super().__post_init__()
        with suppress(UnknownName):  # it may be a column's, which only the data can tell
            self._terms()

    def size(self, inputs: int) -> int:
        if self._needs_names():
            return self.text.count(",") + 1
        return len(self._terms())

    def values(self, x: Array, constants: Constants) -> Array:
        return np.array([term.evaluate(x) for term in self._terms()]).T

    def labels(self, names: Sequence[str], constants: Constants) -> list[str]:
        return [term.label(names) for term in self._terms()]

    def latex(self, symbols: Sequence[str], constants: Constants) -> list[str]:
        return [term.latex(symbols) for term in self._terms()]

    def source(self) -> str:
        columns = "".join(f"    {term.python()},\n" for term in self._terms())
        return f"columns = [\n{columns}]\nreturn np.column_stack(columns)"

    def phrase(self) -> str:
        return self.text

    def check(self, x: Array) -> None:
        check_terms(self._terms(), x)

    def takes(self, inputs: int) -> bool:
        if self._needs_names():
            return False
        highest = max(term.inputs for term in self._terms())
        return super().takes(inputs) and highest <= inputs

    def terms_before(self, index: int, inputs: int) -> int:
        return self.size(inputs) if index else 0

    def named(self, names: Sequence[str], categories: Sequence[str] = ()) -> Basis:
        terms = parse_terms(self.text, tuple(names), tuple(categories))
        if not self._needs_names() and [t.tree for t in terms] == [t.tree for t in self._terms()]:
            return self
        return _NamedTerms(self.text, tuple(names))

    def renamed(
        self, old: Sequence[str], new: Sequence[str], categories: Sequence[str] = ()
    ) -> Basis:
        return Terms(renamed(self.text, old, new, categories))

    def _needs_names(self) -> bool:
        try:
            self._terms()
        except UnknownName:
            return True
        return False

    def _terms(self) -> tuple[Term, ...]:
        return parse_terms(self.text)


class _NamedTerms(Terms, frozen=True):
    """Typed terms that know what the numeric inputs are called."""

    names: tuple[str, ...]

    def numbered(self) -> Basis:
        numbers = [f"x{index + 1}" for index in range(len(self.names))]
        return Terms(respelled(self.text, self.names, numbers))

    def _terms(self) -> tuple[Term, ...]:
        return parse_terms(self.text, self.names)
