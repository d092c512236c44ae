"""φ(x): the constant 1, the terms of a basis, the 0/1 terms of categories, and their products."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lfd_gui.model.features.basis import Basis, Constants
from lfd_gui.model.features.encoding import Encoding, Levels, Product
from lfd_gui.model.support.arrays import Array, lazy
from lfd_gui.model.support.symbols import bracketed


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
        features = cls(Encoding.of_basis(basis, inputs), constants)
        try:
            if features.encoding.size:
                features.encoding.check()
            _ = features.size
        except (KeyError, IndexError, ValueError) as error:
            raise ValueError("the constants of its basis do not suit it") from error
        return features

    def __call__(self, x: Array) -> Array:
        """X at these inputs: (m, n) → (m, p)."""
        if self.encoding.columns.categories:
            basis = self.numeric(x[:, self.encoding.numeric]).T
            terms = self.crossed(np.vstack([np.ones(len(x)), basis]), x).T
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
        if self.encoding.columns.categories:
            return self.intercept + len(self.products)
        with np.errstate(all="ignore"):
            terms = self.basis.values(np.ones((1, len(self.encoding.numeric))), self.constants)
        return self.intercept + int(terms.shape[1])

    @lazy
    def numeric(self) -> "Features":
        """Just the terms of the basis, as a function of the numeric inputs."""
        return replace(self, encoding=Encoding.of_basis(self.basis, len(self.encoding.numeric)))

    @lazy
    def products(self) -> list[Product]:
        """Each term but the constant."""
        return self.encoding.products(self.numeric.size)

    @lazy
    def groups(self) -> dict[Levels, int]:
        """The sets of levels that terms are confined to, numbered. The first is empty."""
        found = dict.fromkeys([(), *(term.levels for term in self.products)])
        return {levels: number for number, levels in enumerate(found)}

    @np.errstate(invalid="ignore")
    def crossed(self, basis: Array, x: Array) -> Array:
        """φ₀ … φ_q at the inputs x, (1 + q, m) → each of the `products` there, as rows."""
        js, groups = self._factors
        found: Array = self.encoding.indicators(x, list(self.groups))[groups] * basis[js]
        return found

    def labels(self, names: Sequence[str]) -> list[str]:
        """Plain text for each term, given a name for each input."""
        return self._texts(self.basis.labels(self._of_numeric(names), self.constants), str)

    def factors(self, names: Sequence[str]) -> list[str]:
        """The labels, with every digit of any constant that they show."""
        terms = self.basis.factors(self._of_numeric(names), self.constants)
        return self._texts(terms, "({})".format)

    def latex(self, symbols: Sequence[str]) -> list[str]:
        """Levels go by number, from 1, since they are users' text. The constant is blank."""
        terms = ["", *self.basis.latex(self._of_numeric(symbols), self.constants)]
        texts = [""] * self.intercept
        for j, levels in self.products:
            factors = [rf"\mathbf{{1}}[{symbols[c.place]} = {index + 1}]" for c, index in levels]
            is_sum = levels and ("+" in terms[j] or "-" in terms[j])
            own = rf"\left({terms[j]}\right)" if is_sum else terms[j]
            texts.append(r" \cdot ".join(filter(None, [own, *factors])))
        return texts

    def knots(self, place: int) -> list[float]:
        """Where the pieces of the curve meet, along the numeric input at this place."""
        return self.basis.knots(self.constants, self.encoding.numeric.index(place))

    def key(self, names: Sequence[str]) -> str:
        return self.basis.key(self._of_numeric(names), self.constants)

    def latex_key(self, symbols: Sequence[str]) -> str:
        return self.basis.latex_key(self._of_numeric(symbols), self.constants)

    def rounded(self, digits: int) -> "Features":
        return replace(self, constants=self.basis.rounded(self.constants, digits))

    def details(self) -> dict[str, Array]:
        """Figures for each term, (p,), that its label only rounds; NaN where there is none."""
        js = [0] * self.intercept + [term.j for term in self.products]
        details = self.basis.details(self.constants)
        return {name: np.append(np.nan, figures)[js] for name, figures in details.items()}

    @lazy
    def _factors(self) -> tuple[list[int], list[int]]:
        terms = self.products
        return [term.j for term in terms], [self.groups[term.levels] for term in terms]

    def _of_numeric(self, names: Sequence[str]) -> list[str]:
        return [names[place] for place in self.encoding.numeric]

    def _texts(self, terms: list[str], level_alone: Callable[[str], str]) -> list[str]:
        texts = ["1"] * self.intercept
        for j, levels in self.products:
            named = [f"{category.name}={category.levels[index]}" for category, index in levels]
            if not levels:
                texts.append(terms[j - 1])
            elif not j and len(levels) == 1:
                texts.append(level_alone(named[0]))
            else:
                own = [bracketed(terms[j - 1])] if j else []
                texts.append("·".join([*own, *(f"({level})" for level in named)]))
        return texts
