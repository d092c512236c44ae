"""A control for each kind of declared parameter."""

from collections.abc import Callable, Hashable
from math import inf
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from lfd_gui.model.parameters import Param
from lfd_gui.model.support.number_text import number
from lfd_gui.ui.widgets.controls import Chooser, NumberBox, checkbox
from lfd_gui.ui.widgets.slider import Slider
from lfd_gui.ui.widgets.texts import describe

Change = Callable[[Any, Hashable], object]  # is given the new value, and the gesture if any


class Field:
    """One row of a form: a widget under the parameter's `control` name, and its caption."""

    widget: QWidget

    def __init__(self, param: Param) -> None:
        self.param = param
        self.caption = param.label

    def show(self, value: Any, automatic: float | None) -> None:
        """Show a value, or where it is None the one in use instead, if that is known."""
        raise NotImplementedError


def field_for(param: Param, change: Change) -> Field:
    if param.choices:
        return ChoiceField(param, change)
    if param.kind is bool:
        return _TickField(param, change)
    if param.kind is str:
        return _TextField(param, change)
    return SliderField(param, change) if param.slider else _NumberField(param, change)


class SliderField(Field):
    widget: Slider

    def __init__(self, param: Param, change: Change) -> None:
        super().__init__(param)
        assert param.slider is not None
        self.widget = Slider(
            param.control,
            param.tip,
            *param.slider,
            whole=param.kind is int,
            zero=param.kind is float and param.low == 0,
            endless=param.high == inf,
            even=param.even,
            blank=param.blank if param.optional else "",
        )
        self.widget.moved.connect(change)

    def show(self, value: Any, automatic: float | None) -> None:
        if self.param.optional:
            known = value is None and automatic is not None
            self.widget.box.setPlaceholderText(number(automatic, 3) if known else self.param.blank)
        self.widget.show_value(value, automatic)


class ChoiceField(Field):
    widget: Chooser

    def __init__(self, param: Param, change: Change) -> None:
        super().__init__(param)
        self.widget = Chooser(param.control, param.tip, param.choices)
        self.widget.chosen.connect(lambda value: change(value, None))

    def show(self, value: Any, automatic: float | None) -> None:
        self.widget.show_value(value)


class _NumberField(Field):
    widget: NumberBox

    def __init__(self, param: Param, change: Change) -> None:
        super().__init__(param)
        blank = param.blank if param.optional else ""
        self.widget = NumberBox(param.control, param.tip, param.kind is int, blank)
        self.widget.entered.connect(lambda value: change(value, None))

    def show(self, value: Any, automatic: float | None) -> None:
        self.widget.show_value(value)


class _TickField(Field):
    def __init__(self, param: Param, change: Change) -> None:
        super().__init__(param)
        self.caption = ""
        self._box = checkbox(param.label, param.control, param.tip, lambda on: change(on, None))
        self.widget = self._box

    def show(self, value: Any, automatic: float | None) -> None:
        self._box.setChecked(value)


class _TextField(Field):
    widget: QLineEdit

    def __init__(self, param: Param, change: Change) -> None:
        super().__init__(param)
        self.widget = describe(QLineEdit(), param.control, param.tip)
        self.widget.editingFinished.connect(lambda: self._finish(change))

    def show(self, value: Any, automatic: float | None) -> None:
        if not self.widget.isModified() and value != self.widget.text():
            self.widget.setText(value)

    def _finish(self, change: Change) -> None:
        if self.widget.isModified():
            self.widget.setModified(False)
            change(self.widget.text(), None)
