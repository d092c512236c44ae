"""How a setting is declared once, and what a basis, a loss and a solver have in common.

The model panel, the flags, lessons, sweeps and the range checks are all made from `Param`s.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache
from typing import Any, ClassVar, Literal, TypeVar, get_args, get_origin

import numpy as np
from msgspec import Struct, structs

from lfd_gui.model.data.tasks import MANY_CLASSES, TASKS, TWO_CLASSES, Task
from lfd_gui.model.errors import MAX_MAGNITUDE, InputError
from lfd_gui.model.support.checks import (
    as_columns,
    check_choice,
    check_count,
    check_flag,
    check_size,
    check_values,
)

Unit = Literal["", "x", "y", "1/x²", "ridge", "lasso"]


@dataclass(frozen=True, eq=False)
class Param:
    """The declaration of one setting, as in `degree: Annotated[int, Param("Degree", …)]`."""

    label: str  # beside its control
    tip: str  # its tooltip, and the help of its flag
    _: KW_ONLY
    title: str = ""  # in a list; by default, the label
    subject: str = ""  # how a sentence about it begins; by default, the label
    word: str = ""  # its flag, and its key in a lesson; by default, the name of the field
    control: str = ""  # the name that lessons point at; by default, the word
    metavar: str = ""
    low: float = 1e-300
    high: float = MAX_MAGNITUDE
    choices: Mapping[str, str] = field(default_factory=dict)  # each value, and its label
    slider: tuple[float, float] | None = None  # its ends; with none it gets only a box
    even: bool = False  # whether the slider goes by equal steps, and not by equal ratios
    unit: Unit = ""  # what it is measured against, so that sliders and sweeps suit the data
    usual: Any = None  # the value to begin with, for a field that has no default
    blank: str = "auto"  # what None means
    folded: bool = False  # whether it waits under More options
    simplest: Literal["low", "high"] | None = None  # the end of a sweep with the simpler model

    # These come from the field itself.
    name: str = ""
    kind: type = object  # int, float, bool, str, or tuple for a choice that may also be weights
    optional: bool = False
    required: bool = False
    default: Any = None

    def checked(self, value: Any) -> Any:
        """The value in plain Python types, or an InputError that says what is allowed."""
        if isinstance(value, np.generic):
            value = value.item()  # numpy's scalars overflow in arithmetic, and cannot be saved
        if value is None and self.optional:
            return None
        if self.kind is tuple and not isinstance(value, str):
            weights = as_columns(self.subject, value)
            check_values(self.subject, weights)
            return tuple(weights.ravel().tolist())
        if self.choices:
            check_choice(self.subject, value, tuple(self.choices))
        elif self.kind is bool:
            check_flag(self.name, value)
        elif self.kind is int:
            check_count(self.subject, value, int(self.low), int(self.high))
        elif self.kind is float:
            check_size(self.subject, value, self.low, self.high)
        elif not isinstance(value, str):
            raise InputError(f"{self.subject} must be text, not {value!r}.")
        return value


@cache
def declared(holder: type[Struct]) -> dict[str, Param]:
    """The parameters of a class, by the names of their fields."""
    found = {}
    for info in structs.fields(holder):
        param = next(iter(getattr(info.type, "__metadata__", ())), None)
        if param is None:
            continue
        hint = info.type.__origin__
        kinds = {get_origin(each) or each for each in (hint, *get_args(hint))}
        word = param.word or info.name
        found[info.name] = replace(
            param,
            title=param.title or param.label,
            subject=param.subject or param.label,
            word=word,
            control=param.control or word.replace("_", "-"),
            name=info.name,
            kind=next((kind for kind in (tuple, bool, int, float) if kind in kinds), str),
            optional=type(None) in kinds,
            required=info.required,
            default=None if info.required else info.default,
        )
    return found


def check_declared(holder: Struct) -> None:
    for name, param in declared(type(holder)).items():
        value = getattr(holder, name)
        usual = type(value) is type(param.default) and value == param.default
        if not usual or param.required:
            structs.force_setattr(holder, name, param.checked(value))


class Member(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind", tag=str.lower):
    """A basis, a loss or a solver. It answers for itself, so other code never asks its type."""

    title: ClassVar[str]  # in a list
    noun: ClassVar[str]  # in a sentence
    tasks: ClassVar[tuple[Task, ...]] = TASKS  # those that it serves

    def __post_init__(self) -> None:
        check_declared(self)

    @classmethod
    def name(cls) -> str:
        """What flags, lessons and saved files call it: its class in lower case, or its `tag`."""
        return str(cls.__struct_config__.tag)

    @classmethod
    def summary(cls) -> str:
        """The first line of its docstring, for a tooltip."""
        return (cls.__doc__ or cls.title).partition("\n")[0]

    @classmethod
    def can_serve(cls, task: Task) -> bool:
        """By itself or, for many classes, as one against all."""
        return task.kind in cls.tasks or (task.kind == MANY_CLASSES and TWO_CLASSES in cls.tasks)

    @classmethod
    def leading(cls) -> Param | None:
        """The parameter that it cannot do without, whose flag therefore chooses it."""
        return next((param for param in declared(cls).values() if param.required), None)

    def get(self, name: str) -> Any:
        """The value of a parameter, or None if it has no such one."""
        return getattr(self, name) if name in self.__struct_fields__ else None

    def has(self, name: str) -> bool:
        return name in self.__struct_fields__


S = TypeVar("S", bound=Struct)


def changed(value: S, **changes: Any) -> S:
    """A copy with some fields replaced. Unlike msgspec's `replace`, it is always checked."""
    return type(value)(**structs.asdict(value) | changes)
