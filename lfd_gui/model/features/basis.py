"""What a basis is: the functions φ₁ … φ_q, as numbers and as text. φ₀ = 1 is not among them."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from lfd_gui.model.errors import MAX_TERMS
from lfd_gui.model.parameters import Member
from lfd_gui.model.support.arrays import Array

Constants = Mapping[str, Array]
Crossing = tuple[int, tuple[str, ...]]  # j, and the categories that multiply φⱼ
InputNames = tuple[Sequence[str], Sequence[str]]  # those of numbers, and those of categories


class Basis(Member, frozen=True):
    """A subclass gives `size`, `values`, `labels`, `latex` and `source`. The rest is optional."""

    # What of the training inputs the constants come from. Saying less lets shortcuts serve it.
    depends_on: ClassVar[Literal["nothing", "range", "data"]] = "data"

    def size(self, inputs: int) -> int:
        """q, the number of terms, or the most that any training inputs can give."""
        raise NotImplementedError

    def constants(self, x: Array) -> Constants:
        """What the terms take from the training inputs (m, n), such as their centres."""
        return {}

    def values(self, x: Array, constants: Constants) -> Array:
        """(m, n) inputs → (m, q) terms."""
        raise NotImplementedError

    def labels(self, names: Sequence[str], constants: Constants) -> list[str]:
        """Plain text for each term, given a name for each input."""
        raise NotImplementedError

    def latex(self, symbols: Sequence[str], constants: Constants) -> list[str]:
        """LaTeX for each term, given LaTeX for each input."""
        raise NotImplementedError

    def source(self) -> str:
        """The body of `terms(x)` in an exported script, which has np and the CONSTANTS."""
        raise NotImplementedError

    def phrase(self) -> str:
        """A few words for a title, such as "degree 3"."""
        param = self.leading()
        return f"{self.title} {self.get(param.name)}" if param else self.title.lower()

    def key(self, names: Sequence[str], constants: Constants) -> str:
        """What a function in its labels means, in plain text."""
        return ""

    def latex_key(self, symbols: Sequence[str], constants: Constants) -> str:
        return ""

    def rounded(self, constants: Constants, digits: int) -> Constants:
        """Constants that are short enough to write in an equation."""
        return constants

    def factors(self, names: Sequence[str], constants: Constants) -> list[str]:
        """The labels, with every digit of any constant that they show."""
        return self.labels(names, constants)

    def details(self, constants: Constants) -> dict[str, Array]:
        """Figures for each term, (q,), that its label only rounds."""
        return {}

    def automatic(self, constants: Constants) -> dict[str, float]:
        """The values in use for the parameters that may be left blank."""
        return {}

    def knots(self, constants: Constants, index: int) -> list[float]:
        """The places along one input at which the pieces of the curve meet."""
        return []

    def reach(self, constants: Constants) -> tuple[Array, float] | None:
        """The centres (K, n) of terms that fade with distance, and their width σ."""
        return None

    def crossings(self, size: int) -> list[Crossing]:
        """The model's terms, given how many the basis has. Only typed ones name categories."""
        return [(term, ()) for term in range(1, size + 1)]

    def check(self, x: Array) -> None:
        """Raise an InputError unless the terms can be computed at these inputs."""

    def takes(self, inputs: int) -> bool:
        """Whether it can serve so many inputs."""
        return self.size(inputs) < MAX_TERMS

    def begins_with_inputs(self) -> bool:
        """Whether its first terms are x₁ … xₙ themselves."""
        return False

    def terms_before(self, index: int, inputs: int) -> int:
        """How many terms come before those of an input. The terms of a category go there."""
        return self.size(inputs) * index // max(inputs, 1)

    def named(self, names: Sequence[str], categories: Sequence[str] = ()) -> "Basis":
        """This basis for numeric inputs with these names, or an InputError if it needs others."""
        return self

    def columns_named(self, names: Sequence[str]) -> list[str]:
        """Those of a table's columns that it calls by name."""
        return []

    def numbered(self) -> "Basis":
        """The same terms, in a form that needs no names."""
        return self

    def renamed(self, old: InputNames, new: InputNames) -> "Basis":
        """The same terms, once the inputs have new names."""
        return self
