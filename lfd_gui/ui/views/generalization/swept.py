"""The setting on the horizontal axis of a sweep: typing its values, and adopting one by a click."""

import re

import numpy as np
from PySide6.QtCore import Signal

from lfd_gui.document.edits import with_model
from lfd_gui.model.errors import InputError
from lfd_gui.model.parameters import Param
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.sweeps import MAX_VALUES, parameters, value_of, with_value
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.results.wording import counted
from lfd_gui.ui.plot import Axis, Mark, Plot, Pointer, Rule, Text
from lfd_gui.ui.state.store import Store
from lfd_gui.ui.style.notation import parse_number
from lfd_gui.ui.widgets.texts import describe
from lfd_gui.ui.widgets.wrapping_box import WrappingBox

_STEPS_IN_RANGE = 25


class ValuesBox(WrappingBox):
    """The box for the values to sweep. It remembers a text for each setting."""

    entered = Signal()

    def __init__(self, name: str) -> None:
        super().__init__("automatic")
        describe(
            self, name, "The values to try: a list such as 0.1, 0.5, 2 or a range such as 1..9"
        )
        self._typed: dict[str, str] = {}
        self._parameter = "ridge"
        self.editingFinished.connect(self._finish)

    def values_for(self, parameter: Param) -> tuple[float, ...]:
        """Empty when the choice is left to the study."""
        text = self._typed.get(parameter.name, "")
        if parameter.name != self._parameter:
            self._parameter = parameter.name
            self.setText(text)
        words = re.findall(r"[^\s,;]+", re.sub(r"\s*(\.{2,}|…)\s*", "..", text))
        return tuple(value for word in words for value in _expanded(word, parameter.kind is int))

    def _finish(self) -> None:
        if self.text() != self._typed.get(self._parameter, ""):
            self._typed[self._parameter] = self.text()
            self.entered.emit()


def _expanded(word: str, whole: bool) -> list[float]:
    try:
        ends = sorted(parse_number(end) for end in word.split("..", 1))
    except ValueError:
        raise InputError(
            f"“{word}” is not a number such as 0.25, or a range such as 1..9."
        ) from None
    if len(ends) == 1:
        return ends
    if whole and ends[1] - ends[0] < MAX_VALUES:
        return [ends[0] + step for step in range(int(ends[1] - ends[0]) + 1)]
    if whole:
        raise InputError(f"The range “{word}” has more than {MAX_VALUES} values.")
    if ends[0] <= 0:
        raise InputError(f"The range “{word}” goes by equal ratios, so it must start above 0.")
    return [float(f"{value:.3g}") for value in np.geomspace(ends[0], ends[1], _STEPS_IN_RANGE)]


def name_of(parameter: Param) -> str:
    """A word in lower case, or a symbol as it is."""
    return parameter.label.lower() if parameter.kind is int else parameter.label


def axis_for(parameter: Param) -> Axis:
    return Axis(name_of(parameter), "whole" if parameter.kind is int else "log")


def positions(parameter: Param, values: Array) -> Array:
    """A logarithmic axis has no place for λ = 0, so that stands a decade left of the rest."""
    if parameter.kind is int or values[0] > 0:
        return values
    return np.append(values[1] / 10 if len(values) > 1 else 1.0, values[1:])


def landmarks(settings: Settings, parameter: Param, values: Array, y: float) -> list[Mark]:
    """A rule at the value in use, and at height y the label of a λ = 0."""
    places = positions(parameter, values)
    in_use = value_of(settings, parameter.name)
    marks: list[Mark] = []
    if values[0] != places[0]:
        marks.append(Text(places[0], y, f"{parameter.label} = 0", "muted", (0.0, 0.0)))
    if in_use is not None and (in_use == values[0] or places[0] <= in_use <= places[-1]):
        marks.append(Rule("muted", x=max(in_use, places[0]), label="in use"))
    return marks


def nearest(plot: Plot, pointer: Pointer, parameter: Param, values: Array) -> float:
    across, _ = plot.area.to_pixels(positions(parameter, values), pointer.y)
    return float(values[np.abs(across - pointer.across).argmin()])


def adopt(store: Store, parameter: Param, value: float) -> None:
    """The plot may be a moment behind the model, and of a setting that no longer applies."""
    if parameter.name in parameters(store.document.settings):
        store.edit(lambda d: with_model(d, with_value(d.settings, parameter.name, value)))


def phrase(parameter: Param, value: float) -> str:
    """A setting's value in words, such as "degree 3", "5 centres" or "λ = 0.1"."""
    name = name_of(parameter)
    if parameter.kind is not int:
        return f"{name} = {number(value)}"
    return counted(int(value), name[:-1]) if name.endswith("s") else f"{name} {number(value)}"
