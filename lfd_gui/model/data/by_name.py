"""Data frames, whose columns are known by name and not by place."""

from collections.abc import Hashable
from typing import Any

from lfd_gui.model.data.names import tidy_name
from lfd_gui.model.errors import InputError

Names = tuple[Hashable, ...]


def column_names(x: Any) -> Names | None:
    """The names of a frame's columns or of a named series; None for a plain array."""
    if hasattr(x, "columns"):
        names = tuple(x.columns)
        return names if len(set(names)) == len(names) else None
    name = getattr(x, "name", None)
    return (name,) if name else None


def by_name(x: Any, names: Names | None) -> Any:
    """The columns of x with these names, in this order, or x if it has none of the names."""
    if names is None:
        return x
    if hasattr(x, "columns"):
        held = x.columns
    elif hasattr(x, "loc") and len(names) > 1:  # one row of a pandas frame
        held = x.index
    else:
        return x
    if set(names) <= set(held):
        return x[list(names)]
    theirs = {_folded(name): name for name in held}
    lacking = [name for name in names if _folded(name) not in theirs]
    if len(lacking) == len(names):
        return x
    if lacking or len(theirs) < len(held):
        absent = (lacking or [name for name in names if name not in set(held)])[0]
        raise InputError(
            f"x has some of the fit’s columns, but not “{absent}”. Give it that name, or pass "
            "x.to_numpy() to go by position."
        )
    return x[[theirs[_folded(name)] for name in names]]


def _folded(name: Hashable) -> str:
    return tidy_name(str(name)).casefold()
