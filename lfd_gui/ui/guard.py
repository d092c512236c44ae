"""PySide 6.12 can crash on an exception that leaves an overridden method, so none may leave."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

C = TypeVar("C", bound=type)
_OVERRIDES = {"paint", "data", "headerData", "setData", "rowCount", "columnCount", "flags"}
_OVERRIDES |= {"event", "updateEditorGeometry", "closeEditor"}


def is_override(name: str) -> bool:
    return name.endswith("Event") or name in _OVERRIDES


def guarded(cls: C) -> C:
    """Send errors in a class's Qt overrides to `sys.excepthook`, like those in any slot."""
    for name, method in list(vars(cls).items()):
        if is_override(name):
            setattr(cls, name, _reporting(method))
    return cls


def _reporting(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return method(*arguments, **keywords)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return None

    return call
