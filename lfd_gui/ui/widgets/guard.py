"""PySide 6.12 can crash on an exception that leaves an overridden method, so none may leave."""

import sys
from collections.abc import Callable
from enum import Flag
from functools import wraps
from inspect import isfunction
from typing import Any, TypeVar

C = TypeVar("C", bound=type)


def guarded(cls: C) -> C:
    """Send errors in a class's Qt overrides to `sys.excepthook`, like those in any slot."""
    qt_bases = [base for base in cls.__mro__ if base.__module__.startswith("PySide6.")]
    for name, method in list(vars(cls).items()):
        if not isfunction(method) or name.startswith("_"):
            continue
        if any(name in vars(base) for base in qt_bases):
            setattr(cls, name, _reporting(method))
    return cls


def _reporting(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            return method(*arguments, **keywords)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return _empty(method.__annotations__.get("return"))

    return call


def _empty(kind: Any) -> Any:
    """Make an empty value of a method's return type, since Qt needs an answer of that type."""
    if kind is Any or not isinstance(kind, type):
        return None
    return kind(0) if issubclass(kind, Flag) else kind()
