"""The levels of a text column: one for all spellings of a value, and their order."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from lfd_gui.model.data.column_type import ColumnType, Format
from lfd_gui.model.data.notes import Note, listed, quoted
from lfd_gui.model.data.spellings import bare_spelling, case_may_matter
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array

VERBATIM = Format(verbatim=True)
KEEP_AS_WRITTEN = "declare it a category, with --category or in the preview"
_YES = ("yes", "true", "+", "positive")


def merge_spellings(found: ColumnType, codes: Array) -> tuple[ColumnType, Array, list[Note]]:
    """Each value under its commonest spelling. Case that may be the meaning is left alone."""
    if found.format.verbatim:
        return found, codes, []
    keys = list(map(bare_spelling, found.levels))
    if not case_may_matter(found.levels):
        keys = [key.casefold() for key in keys]
    if len(set(keys)) == len(keys):
        return found, codes, []
    counts = np.bincount(codes[~np.isnan(codes)].astype(np.intp), minlength=len(keys))
    commonest: dict[str, str] = {}
    for _, level, key in sorted(zip((-counts).tolist(), found.levels, keys, strict=True)):
        commonest.setdefault(key, level)
    return respelled(found, codes, [commonest[key] for key in keys])


def respelled(
    found: ColumnType, codes: Array, spellings: Sequence[str]
) -> tuple[ColumnType, Array, list[Note]]:
    """With a new spelling for each level, which may join it to another."""
    levels = {level: code for code, level in enumerate(dict.fromkeys(spellings))}
    changes = [
        f"{quoted(old)} as {quoted(new)}"
        for old, new in zip(found.levels, spellings, strict=True)
        if old != new
    ]
    notes = (
        [Note.on(found.name, f"other spellings were read: {listed(changes)}")] if changes else []
    )
    new_codes = looked_up(codes, [levels[spelling] for spelling in spellings])
    return replace(found, levels=tuple(levels)), new_codes, notes


def looked_up(codes: Array, values: Sequence[float]) -> Array:
    """The value at each code. NaN stays NaN."""
    return np.array([*values, np.nan])[np.nan_to_num(codes, nan=-1).astype(np.intp)]


def numbers_as_levels(name: str, values: Array) -> tuple[ColumnType, Array]:
    present = ~np.isnan(values)
    codes = np.full(len(values), np.nan)
    numbers, codes[present] = np.unique(values[present] + 0.0, return_inverse=True)  # no −0
    levels = tuple(repr(number).removesuffix(".0") for number in numbers.tolist())
    return ColumnType(name, "text", levels, VERBATIM), codes


def clashing(levels: Sequence[str]) -> tuple[str, str] | None:
    """Two levels that could be spellings of one."""
    seen: dict[str, str] = {}
    for level in levels:
        if (first := seen.setdefault(bare_spelling(level).casefold(), level)) != level:
            return first, level
    return None


def refuse_clash(column: ColumnType, way_to_keep: str) -> None:
    if not column.format.verbatim and (clash := clashing(column.levels)):
        raise InputError(
            f"Column “{column.name}” has {quoted(clash[0])} and {quoted(clash[1])}. Are they one "
            f"value? If so, spell them alike; if not, {way_to_keep}."
        )


def level_order(column: ColumnType) -> list[int]:
    """The codes, by sorted level. Numbers that were declared to be levels sort as numbers."""
    codes = range(len(column.levels))
    if column.format.verbatim:
        with suppress(ValueError):
            return sorted(codes, key=lambda code: float(column.levels[code]))
    return sorted(codes, key=column.levels.__getitem__)


def class_order(names: Sequence[str]) -> list[str]:
    """Sorted, case aside. Of two, the last is the positive class: one that says yes goes there."""
    with suppress(ValueError):
        return sorted(names, key=float)

    def place(name: str) -> tuple[bool, str, str]:
        word = bare_spelling(name).casefold()
        return len(names) == 2 and word in _YES, word, name

    return sorted(names, key=place)
