"""A line of working as plain values: matrices, the signs between them, a rule and a sentence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.model.support.number_text import DIGITS, number
from lfd_gui.ui.style.theme import Role

MOST_SHOWN = 14  # rows or columns
_MOST_BROUGHT_IN = 3
_MOST_WHOLE_DIGITS = 7
_MOST_DIGITS = 10


def figures(column: Array) -> list[str]:
    """To four digits, or to more where dates, years and the like would all read the same."""
    digits = DIGITS
    size = np.abs(column).max()
    spread = column.max() - column.min()
    if 0 < size * 10.0**-_MOST_DIGITS < spread < np.inf:
        digits = max(digits, int(np.log10(size / spread)) + 3)

    def text(value: float) -> str:
        whole_digits = len(f"{abs(value):.0f}")
        in_full = digits < whole_digits <= _MOST_WHOLE_DIGITS  # 19723, and not 1.972e4
        return number(value, whole_digits if in_full else digits)

    return [text(value) for value in column.tolist()]


@dataclass(frozen=True, eq=False)
class Span:
    """The rows or the columns of a matrix. The `marked` ones are highlighted, and shown first."""

    count: int
    marked: Sequence[int] = ()
    name: Callable[[int], str] | None = None

    @property
    def ranked(self) -> list[int]:
        """Those that may be shown, in the order in which they earn a place."""
        first = range(min(self.count, MOST_SHOWN))
        wanted = [*self.marked[:_MOST_BROUGHT_IN], 0, self.count - 1, *first]
        return list(dict.fromkeys(wanted))[:MOST_SHOWN]

    def shown(self, most: int) -> list[int | None]:
        """At most `most` places, but no fewer than one needs. None is an ellipsis."""
        ranked = self.ranked
        for taken in range(min(most, len(ranked)), 0, -1):
            places: list[int | None] = []
            following = 0
            for index in sorted(ranked[:taken]):
                if index > following:
                    places.append(None)
                places.append(index)
                following = index + 1
            if following < self.count:
                places.append(None)
            if len(places) <= most:
                break
        return places


@dataclass(eq=False)
class Matrix:
    """A matrix to show on a sheet.

    `name` is plain text and `title` LaTeX, both in CS229's symbols. `cells` gives the numbers
    at some rows and columns, so that a matrix with a row for each point need never exist whole.
    """

    name: str
    title: str
    rows: Span
    columns: Span
    cells: Callable[[Indices, Indices], Array]
    colour: Role = "text"
    note: str = ""
    bare: bool = False  # a number, not a matrix
    unknown: str = ""  # stands for NaN, where that is a number still to be found
    texts: dict[tuple[int, int], str] = field(init=False)

    @classmethod
    def of(
        cls, name: str, title: str, values: Array | float, colour: Role = "text", note: str = ""
    ) -> "Matrix":
        array = np.atleast_2d(values)
        rows, columns = map(Span, array.shape)
        bare = not np.ndim(values)
        return cls(name, title, rows, columns, lambda i, j: array[i][:, j], colour, note, bare)

    def fill(self) -> None:
        """Work out the texts of the cells that may be shown."""
        rows, columns = self.rows.ranked, self.columns.ranked
        values = self.cells(np.array(rows), np.array(columns))
        self.texts = {}
        for j, column in zip(columns, values.T, strict=True):
            texts = figures(column)
            if self.unknown:
                texts = np.where(np.isnan(column), self.unknown, texts).tolist()
            self.texts |= {(i, j): text for i, text in zip(rows, texts, strict=True)}

    def whole(self) -> Array:
        return self.cells(np.arange(self.rows.count), np.arange(self.columns.count))


@dataclass(frozen=True, eq=False)
class Sheet:
    """A string among the `parts` is a sign. The `formulas` above and the `rule` are LaTeX."""

    parts: list[Matrix | str]
    rule: str
    sentence: str
    formulas: Sequence[str] = ()
    steps: int = 0  # how many sheets its route to θ takes; 0 if there are no routes to choose from

    @property
    def matrices(self) -> list[Matrix]:
        return [part for part in self.parts if isinstance(part, Matrix)]
