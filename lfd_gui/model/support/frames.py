"""Data frames, whose columns are known by name and not by place."""

from collections.abc import Hashable
from typing import Any

Names = tuple[Hashable, ...]


def column_names(x: Any) -> Names | None:
    """The names of a frame's columns or of a named series; None for a plain array."""
    if hasattr(x, "columns"):
        names = tuple(x.columns)
        return names if len(set(names)) == len(names) else None
    name = getattr(x, "name", None)
    return (name,) if name else None


def by_name(x: Any, names: Names | None) -> Any:
    """The columns of x with these names, in this order, if it has them all; otherwise x."""
    if names is None:
        return x
    if hasattr(x, "columns"):
        held = x.columns
    elif hasattr(x, "loc") and len(names) > 1:  # one row of a pandas frame
        held = x.index
    else:
        return x
    return x[list(names)] if set(names) <= set(held) else x
