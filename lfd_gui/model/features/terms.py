"""The basis that the user types."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated

import numpy as np

from lfd_gui.model.expressions.reading import names_in
from lfd_gui.model.expressions.respelling import by_place, renamed
from lfd_gui.model.expressions.terms import Term, check_terms, is_one, parse_terms
from lfd_gui.model.expressions.tokens import UnknownName
from lfd_gui.model.features.basis import Basis, Constants, Crossing, InputNames
from lfd_gui.model.features.polynomial import Polynomial
from lfd_gui.model.parameters import Param
from lfd_gui.model.support.arrays import Array

_TEXT = Param(
    "",
    "Terms in x1, x2, … or the columns’ names, with commas between: x1^2, log(area), age > 65, "
    "length*species. A dot stands for all the inputs.",
    subject="The terms",
    word="terms",
    metavar="TEXT",
    usual="x, x^2",
)


class Terms(Basis, frozen=True):
    """1, then expressions in x1 … xn separated by commas, such as "x1^2, abs(x1 - x2)".

    They may also name the columns of the data, as in "log(area), |age - 30|". A column's own
    name comes first, before x, x1, e and pi. A category in a product stands for its 0/1 terms,
    and "." for each input in turn.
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
        return len(self._terms(inputs))

    def values(self, x: Array, constants: Constants) -> Array:
        terms = self._terms(x.shape[1])
        return np.reshape([term.evaluate(x) for term in terms], (len(terms), len(x))).T

    def labels(self, names: Sequence[str], constants: Constants) -> list[str]:
        return [term.label(names) for term in self._terms(len(names))]

    def latex(self, symbols: Sequence[str], constants: Constants) -> list[str]:
        return [term.latex(symbols) for term in self._terms(len(symbols))]

    def source(self) -> str:
        columns = "".join(f"    {term.python()},\n" for term in self._terms())
        return f"columns = [\n{columns}]\nreturn np.reshape(columns, (len(columns), len(x))).T"

    def phrase(self) -> str:
        return self.text

    def check(self, x: Array) -> None:
        check_terms(self._terms(x.shape[1]), x)

    def takes(self, inputs: int) -> bool:
        if self._needs_names():
            return False
        highest = max((term.inputs for term in self._terms(inputs)), default=0)
        return super().takes(inputs) and highest <= inputs

    def terms_before(self, index: int, inputs: int) -> int:
        return self.size(inputs) if index else 0

    def named(self, names: Sequence[str], categories: Sequence[str] = ()) -> Basis:
        terms = parse_terms(self.text, tuple(names), tuple(categories))
        meant = [(term.tree, term.categories) for term in terms]
        if not self._needs_names() and meant == [(term.tree, ()) for term in self._terms(0)]:
            return self
        return _NamedTerms(self.text, tuple(names), tuple(categories))

    def columns_named(self, names: Sequence[str]) -> list[str]:
        return names_in(self.text, names)[0]

    def renamed(self, old: InputNames, new: InputNames) -> Basis:
        return Terms(renamed(self.text, old[0], *new, old_categories=old[1]))

    def _needs_names(self) -> bool:
        try:
            self._terms()
        except UnknownName:
            return True
        return False

    def _terms(self, inputs: int = 1) -> Sequence[Term]:
        return parse_terms(self.text, inputs=inputs)


class _NamedTerms(Terms, frozen=True):
    """Typed terms that know what the inputs are called. Its own are their numeric parts."""

    names: tuple[str, ...]
    categories: tuple[str, ...]

    def crossings(self, size: int) -> list[Crossing]:
        return list(_parted(self.text, self.names, self.categories)[1])

    def numbered(self) -> Basis:
        texts = [by_place(term.text, term.tree, self.names) for term in self._terms()]
        return Terms(", ".join(texts)) if texts else Polynomial(0)

    def _terms(self, inputs: int = 1) -> Sequence[Term]:
        return _parted(self.text, self.names, self.categories)[0]


@lru_cache(maxsize=64)
def _parted(
    text: str, names: tuple[str, ...], categories: tuple[str, ...]
) -> tuple[Sequence[Term], Sequence[Crossing]]:
    """The functions of the numeric inputs, and the typed terms as their crossings."""
    terms = parse_terms(text, names, categories)
    numeric = [term for term in terms if not term.categories]
    crossings: list[Crossing] = [(j, ()) for j in range(1, len(numeric) + 1)]
    places = {term.python(): j for j, term in enumerate(numeric, 1)}
    for term in terms:
        if term.categories and is_one(term.tree):
            crossings.append((0, term.categories))
        elif term.categories:
            if term.python() not in places:
                numeric.append(term)
                places[term.python()] = len(numeric)
            crossings.append((places[term.python()], term.categories))
    return numeric, crossings
