"""The basis that the user types."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from lfd_gui.model.bases.basis import Basis, Constants
from lfd_gui.model.expressions.terms import check_terms, parse_terms
from lfd_gui.model.parameters import Param
from lfd_gui.model.support.arrays import Array

_TEXT = Param(
    "",
    "Terms in x1, x2, … separated by commas, such as x1^2, abs(x1 - x2), sin(pi*x1)",
    subject="The terms",
    word="terms",
    metavar="TEXT",
    usual="x, x^2",
)


class Terms(Basis, frozen=True):
    """1, then expressions in x1 … xn separated by commas, such as "x1^2, abs(x1 - x2)"."""

    title = "Typed terms"
    depends_on = "nothing"

    text: Annotated[str, _TEXT]

    def __post_init__(self) -> None:
        super().__post_init__()
        parse_terms(self.text)

    def size(self, inputs: int) -> int:
        return len(parse_terms(self.text))

    def values(self, x: Array, constants: Constants) -> Array:
        return np.array([term.evaluate(x) for term in parse_terms(self.text)]).T

    def labels(self, names: Sequence[str], constants: Constants) -> list[str]:
        return [term.label(names) for term in parse_terms(self.text)]

    def latex(self, symbols: Sequence[str], constants: Constants) -> list[str]:
        return [term.latex(symbols) for term in parse_terms(self.text)]

    def source(self) -> str:
        columns = "".join(f"    {term.python()},\n" for term in parse_terms(self.text))
        return f"columns = [\n{columns}]\nreturn np.column_stack(columns)"

    def phrase(self) -> str:
        return self.text

    def check(self, x: Array) -> None:
        check_terms(parse_terms(self.text), x)

    def takes(self, inputs: int) -> bool:
        highest = max(term.inputs for term in parse_terms(self.text))
        return super().takes(inputs) and highest <= inputs
