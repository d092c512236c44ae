"""Any basis of the numeric inputs, joined by a 0/1 term for each level of each category."""

from collections.abc import Iterator, Sequence

import numpy as np

from lfd_gui.model.bases.basis import Basis, Constants
from lfd_gui.model.categories import Category
from lfd_gui.model.support.arrays import Array, Indices


class WithCategories(Basis, frozen=True):
    """Nobody chooses this basis: `InputColumns.apply` wraps it around the chosen one.

    A category's first level is its baseline, and gets no term. With no `intercept` to stand for
    them, the first category keeps all its levels.
    """

    title = "With categories"

    numeric: Basis
    categories: tuple[Category, ...]
    inputs: int
    intercept: bool

    @property
    def numeric_places(self) -> list[int]:
        places = {category.place for category in self.categories}
        return [place for place in range(self.inputs) if place not in places]

    def first_coded(self, category: Category) -> int:
        """The index of its first level that has a term."""
        return int(self.intercept or category is not self.categories[0])

    def coded_levels(self) -> Iterator[tuple[Category, int]]:
        """Each level that has a term, as its category and its index there."""
        for category in self.categories:
            for index in range(self.first_coded(category), len(category.levels)):
                yield category, index

    def indicators(self, x: Array) -> Array:
        """(m, n) inputs → a 0/1 column for each of `coded_levels`."""
        each = [c.indicators(x[:, c.place])[:, self.first_coded(c) :] for c in self.categories]
        return np.hstack(each)

    def order(self) -> Indices:
        """What takes [numeric terms, indicators] to the order in which the columns stand."""
        places = self.numeric_places
        positions = [float(term) for term in range(self.numeric.size(len(places)))]
        for category, _ in self.coded_levels():
            earlier = sum(place < category.place for place in places)
            positions.append(self.numeric.terms_before(earlier, len(places)) - 0.5)
        return np.argsort(positions, kind="stable")

    def size(self, inputs: int) -> int:
        return self.numeric.size(len(self.numeric_places)) + len(list(self.coded_levels()))

    def constants(self, x: Array) -> Constants:
        return self.numeric.constants(x[:, self.numeric_places])

    def values(self, x: Array, constants: Constants) -> Array:
        terms = self.numeric.values(x[:, self.numeric_places], constants)
        return np.hstack([terms, self.indicators(x)])[:, self.order()]

    def labels(self, names: Sequence[str], constants: Constants) -> list[str]:
        terms = self.numeric.labels(self._numeric(names), constants)
        return self._in_order(terms, self._level_labels())

    def factors(self, names: Sequence[str], constants: Constants) -> list[str]:
        terms = self.numeric.factors(self._numeric(names), constants)
        return self._in_order(terms, [f"({label})" for label in self._level_labels()])

    def latex(self, symbols: Sequence[str], constants: Constants) -> list[str]:
        """Levels go by number, from 1, since they are users' text."""
        terms = self.numeric.latex(self._numeric(symbols), constants)
        levels = [
            rf"\mathbf{{1}}[{symbols[category.place]} = {index + 1}]"
            for category, index in self.coded_levels()
        ]
        return self._in_order(terms, levels)

    def key(self, names: Sequence[str], constants: Constants) -> str:
        return self.numeric.key(self._numeric(names), constants)

    def latex_key(self, symbols: Sequence[str], constants: Constants) -> str:
        return self.numeric.latex_key(self._numeric(symbols), constants)

    def rounded(self, constants: Constants, digits: int) -> Constants:
        return self.numeric.rounded(constants, digits)

    def details(self, constants: Constants) -> dict[str, Array]:
        blanks = [np.nan for _ in self.coded_levels()]
        details = self.numeric.details(constants)
        return {name: np.append(each, blanks)[self.order()] for name, each in details.items()}

    def automatic(self, constants: Constants) -> dict[str, float]:
        return self.numeric.automatic(constants)

    def check(self, x: Array) -> None:
        self.numeric.check(x[:, self.numeric_places])

    def takes(self, inputs: int) -> bool:
        return super().takes(inputs) and self.numeric.takes(len(self.numeric_places))

    def _numeric(self, names: Sequence[str]) -> list[str]:
        return [names[place] for place in self.numeric_places]

    def _level_labels(self) -> list[str]:
        return [f"{each.name}={each.levels[index]}" for each, index in self.coded_levels()]

    def _in_order(self, terms: list[str], levels: list[str]) -> list[str]:
        both = terms + levels
        return [both[index] for index in self.order()]
