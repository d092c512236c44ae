"""φ(x): the constant 1, the terms of a basis, and the 0/1 terms of categories."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from lfd_gui.model.data.columns import UNNAMED
from lfd_gui.model.features.basis import Basis, Constants
from lfd_gui.model.features.encoding import Encoding
from lfd_gui.model.support.arrays import Array, Indices, lazy

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Features:
    """A basis with the `constants` that it took from the training inputs, such as its centres."""

    encoding: Encoding
    constants: Constants

    @classmethod
    def placed_on(cls, x: Array, encoding: Encoding) -> "Features":
        encoding.check()
        numeric = x[:, encoding.numeric] if encoding.columns.categories else x
        encoding.basis.check(numeric)
        return cls(encoding, encoding.basis.constants(numeric))

    @classmethod
    def restored(cls, basis: Basis, constants: Constants, inputs: int) -> "Features":
        """The terms of a stored basis, or a ValueError unless its constants give some."""
        features = cls(Encoding.of(UNNAMED, inputs, basis, intercept=False), constants)
        try:
            features.encoding.check()
            _ = features.size
        except (KeyError, IndexError, ValueError) as error:
            raise ValueError("the constants of its basis do not suit it") from error
        return features

    def __call__(self, x: Array) -> Array:
        """X at these inputs: (m, n) → (m, p)."""
        if self.encoding.columns.categories:
            terms = np.hstack(
                [self.numeric(x[:, self.encoding.numeric]), self.encoding.indicators(x)]
            )
            terms = terms[:, self.order]
        else:
            terms = self.encoding.basis.values(x, self.constants)
        return np.vstack([np.ones(len(x)), terms.T]).T if self.encoding.intercept else terms

    @property
    def basis(self) -> Basis:
        return self.encoding.basis

    @property
    def intercept(self) -> bool:
        return self.encoding.intercept

    @property
    def first(self) -> int:
        """The subscript of the first weight: θ₀ is the intercept."""
        return int(not self.intercept)

    @lazy
    def size(self) -> int:
        """p, the number of weights for each output."""
        with np.errstate(all="ignore"):
            terms = self.basis.values(np.ones((1, len(self.encoding.numeric))), self.constants)
        return self.intercept + int(terms.shape[1]) + len(self.encoding.levels)

    @lazy
    def numeric(self) -> "Features":
        """Just the terms of the basis, as a function of the numeric inputs."""
        return replace(
            self, encoding=Encoding.of(UNNAMED, len(self.encoding.numeric), self.basis, False)
        )

    @lazy
    def order(self) -> Indices:
        """What takes the basis's terms and then the levels' to the order of the columns."""
        numeric = self.encoding.numeric
        positions = [float(term) for term in range(self.numeric.size)]
        for category, _ in self.encoding.levels:
            earlier = sum(place < category.place for place in numeric)
            positions.append(self.basis.terms_before(earlier, len(numeric)) - 0.5)
        return np.argsort(positions, kind="stable")

    def labels(self, names: Sequence[str]) -> list[str]:
        """Plain text for each term, given a name for each input."""
        terms = self.basis.labels(self._of_numeric(names), self.constants)
        return self._joined("1", terms, self._level_labels)

    def factors(self, names: Sequence[str]) -> list[str]:
        """The labels, with every digit of any constant that they show."""
        terms = self.basis.factors(self._of_numeric(names), self.constants)
        return self._joined("1", terms, [f"({label})" for label in self._level_labels])

    def latex(self, symbols: Sequence[str]) -> list[str]:
        """Levels go by number, from 1, since they are users' text. The constant is blank."""
        terms = self.basis.latex(self._of_numeric(symbols), self.constants)
        levels = [
            rf"\mathbf{{1}}[{symbols[category.place]} = {index + 1}]"
            for category, index in self.encoding.levels
        ]
        return self._joined("", terms, levels)

    def key(self, names: Sequence[str]) -> str:
        return self.basis.key(self._of_numeric(names), self.constants)

    def latex_key(self, symbols: Sequence[str]) -> str:
        return self.basis.latex_key(self._of_numeric(symbols), self.constants)

    def rounded(self, digits: int) -> "Features":
        return replace(self, constants=self.basis.rounded(self.constants, digits))

    def details(self) -> dict[str, Array]:
        """Figures for each term, (p,), that its label only rounds; NaN where there is none."""
        blanks = [np.nan] * len(self.encoding.levels)
        return {
            name: np.array(self._joined(np.nan, figures.tolist(), blanks))
            for name, figures in self.basis.details(self.constants).items()
        }

    @property
    def _level_labels(self) -> list[str]:
        return [f"{each.name}={each.levels[index]}" for each, index in self.encoding.levels]

    def _of_numeric(self, names: Sequence[str]) -> list[str]:
        return [names[place] for place in self.encoding.numeric]

    def _joined(self, constant: T, terms: list[T], levels: list[T]) -> list[T]:
        both = terms + levels
        return [constant] * self.intercept + [both[index] for index in self.order]
