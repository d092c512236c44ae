"""What the columns of x are called. One that is a category holds codes for its levels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lfd_gui.model.data.column_type import ColumnType
from lfd_gui.model.data.levels import level_order, looked_up
from lfd_gui.model.data.notes import listed, quoted
from lfd_gui.model.errors import MAX_TERMS, InputError
from lfd_gui.model.support.arrays import Array, Mask

_FEWEST_IDENTIFIERS = 5
_DISTINCT_SHARE = 0.9


@dataclass(frozen=True)
class Category:
    """The `levels` that the training rows have, sorted, and the `codes` that x holds for them."""

    name: str
    place: int  # among the inputs
    levels: tuple[str, ...]
    codes: tuple[int, ...]

    @classmethod
    def of(cls, column: ColumnType, place: int, codes: Array) -> "Category":
        """The category that the training rows show. Their codes (m,) index the column's levels."""
        counts = np.bincount(codes.astype(np.intp), minlength=len(column.levels))
        present = tuple(code for code in level_order(column) if counts[code])
        return cls(column.name, place, tuple(column.levels[code] for code in present), present)

    def knows(self, codes: Array) -> Mask:
        return np.isin(codes, self.codes)

    def recoded(self, codes: Array, texts: Sequence[str]) -> tuple[Array, list[str]]:
        """Another table's indices into `texts` as our codes, or NaN; and the levels we lack."""
        ours = dict(zip(self.levels, self.codes, strict=True))
        recoded = looked_up(codes, [ours.get(text, np.nan) for text in texts])
        lacking = np.unique(codes[np.isnan(recoded) & ~np.isnan(codes)])
        return recoded, sorted(texts[int(code)] for code in lacking)

    def indicators(self, codes: Array) -> Array:
        """(m,) → (levels, m) of 0 and 1. An unknown level has NaN for all."""
        matches = np.array(self.codes)[:, None] == codes
        found: Array = matches.astype(float)
        found[:, ~matches.any(axis=0)] = np.nan
        return found

    def at(self, code: int, x: Array) -> Array:
        """The inputs x, (m, n), with every row at one level."""
        moved = x.copy()
        moved[:, self.place] = code
        return moved

    def unseen(self, levels: Sequence[str]) -> str:
        """The clause that says why rows with these levels cannot be predicted."""
        return (
            f"column “{self.name}” has {_listed(levels)}, which no training row has "
            f"(they have {_listed(self.levels)})"
        )


def refuse_identifiers(name: str, codes: Array) -> None:
    """Raise an InputError if a column has too many levels to learn from. NaN is missing."""
    present = codes[~np.isnan(codes)].astype(np.intp)
    levels = np.count_nonzero(np.bincount(present))
    count = f"Column “{name}” has {levels:,} different values in {len(present):,} rows"
    if levels >= _FEWEST_IDENTIFIERS and levels >= _DISTINCT_SHARE * len(present):
        raise InputError(f"{count}: it identifies rows, so it cannot predict new ones.")
    if levels > MAX_TERMS:
        raise InputError(f"{count}; a category can have at most {MAX_TERMS:,}.")


def _listed(levels: Sequence[str]) -> str:
    return listed([quoted(level) for level in levels])


@dataclass(frozen=True)
class InputColumns:
    """An array has no `names`, and one of plain numbers no `types` either."""

    names: tuple[str, ...] = ()
    categories: tuple[Category, ...] = ()
    types: tuple[ColumnType, ...] = ()

    @property
    def numeric_names(self) -> tuple[str, ...]:
        places = {category.place for category in self.categories}
        return tuple(name for place, name in enumerate(self.names) if place not in places)

    def category_at(self, place: int) -> Category | None:
        return next((each for each in self.categories if each.place == place), None)


UNNAMED = InputColumns()
