"""Values that were chosen to suit the size of the data, and so must follow when that changes."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from lfd_gui.document.document import Document
from lfd_gui.document.points import training_sample
from lfd_gui.model.catalogue.ranges import extent, usual_value
from lfd_gui.model.errors import InputError
from lfd_gui.model.parameters import Param


class Suggestions:
    """A starting value is made anew, a slider's keeps its place along it, and a typed one stays.

    Earlier values are remembered too, by the name of their parameter, since Undo brings them back.
    """

    def __init__(self) -> None:
        self._suggested: dict[str, set[Any]] = defaultdict(set)
        self._slid: dict[str, set[Any]] = defaultdict(set)

    def suggest(self, param: Param, document: Document) -> Any:
        value = usual_value(param, _extent(param, document))
        self._suggested[param.name].add(value)
        return value

    def includes(self, name: str, value: Any) -> bool:
        return value in self._suggested[name]

    def note_slid(self, name: str, value: Any) -> None:
        self._slid[name].add(value)

    def note_typed(self, name: str, value: Any) -> None:
        self._suggested[name].discard(value)
        self._slid[name].discard(value)

    def following(self, before: Document, after: Document) -> Document:
        """`after`, with such values brought along if the edit changed what they measure."""
        settings = after.settings
        if _units(before) == _units(after) or _is_a_return(before, after):
            return after
        for name, param in settings.parameters().items():
            if not (param.unit and (value := settings.value_of(name))):
                continue
            if self.includes(name, value):
                settings = settings.with_value(name, self.suggest(param, after))
            elif value in self._slid[name]:
                value = _rescaled(param, value, before, after)
                self.note_slid(name, value)
                settings = settings.with_value(name, value)
        return replace(after, settings=settings)


def _extent(param: Param, document: Document) -> float:
    try:
        return extent(param, training_sample(document), document.settings)
    except InputError:  # there are no points, or no terms that can be fitted
        return 1.0


def _rescaled(param: Param, value: float, before: Document, after: Document) -> float:
    ratio = _extent(param, after) / _extent(param, before)
    return value if ratio == 1 else min(max(float(f"{value * ratio:.2g}"), param.low), param.high)


def _units(document: Document) -> tuple[object, ...]:
    """The degree is not among them: degrees are compared at one penalty."""
    roles = document.way.roles
    settings = document.settings
    kinds = settings.basis.name(), settings.loss.name(), "basis" in settings.ignored
    return roles.inputs, roles.outputs, settings.scale, *kinds


def _is_a_return(before: Document, after: Document) -> bool:
    """Whether the edit brings back a model that was put aside, which must come as it was."""
    models = [each.settings for each in before.kept + before.pins]
    if before.other_way:
        models.append(before.other_way.settings)
    return after.settings in models
