"""The same data with other inputs, and caches in which such variants do not displace each other."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from inspect import unwrap
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from lfd_gui.document.document import Data

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class Variant(Data):
    """Data as one of several models reads it. It holds what has been worked out from it."""

    memory: dict[Hashable, Any] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        _living[_identity(self)] = self

    def inherit(self, function: Callable[[Data], Any], answer: Any) -> None:
        """Take over what a `remembered` function gave for data with the same points."""
        self.memory[unwrap(function)] = {(): answer}


_living: WeakValueDictionary[Hashable, Variant] = WeakValueDictionary()


def _identity(data: Data) -> Hashable:
    """Equal for data with the very same points."""
    return data.table, id(data.sets), data.inputs, data.outputs, data.labels


def remembered(shared: int, own: int = 1) -> Callable[[Function], Function]:
    """Cache a function whose first argument is a `Data`.

    Each Variant keeps its `own` last answers, which also serve other data with the same points.
    All the rest have `shared` places between them.
    """

    def decorate(function: Function) -> Function:
        in_shared_places = lru_cache(maxsize=shared)(function)

        @wraps(function)
        def recall(data: Data, *arguments: Hashable) -> Any:
            variant = data if isinstance(data, Variant) else _living.get(_identity(data))
            if variant is None:
                return in_shared_places(data, *arguments)
            # Threads share a variant, so a dictionary of answers is replaced, never changed.
            answers = dict(variant.memory.get(function, {}))
            answer = answers.pop(arguments) if arguments in answers else function(data, *arguments)
            variant.memory[function] = dict([*answers.items(), (arguments, answer)][-own:])
            return answer

        return cast(Function, recall)

    return decorate
