"""The buttons, lists and boxes that the views share.

Signals fire only for what the user does, never for `show_value`. Buttons and sliders take the
focus from Tab but not from a click, so that Space and the arrows go on driving the player.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from lfd_gui.model.support.number_text import number
from lfd_gui.ui.style.notation import parse_number, parse_numbers
from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import ACROSS, row
from lfd_gui.ui.widgets.texts import describe, notated

TAB_ONLY = Qt.FocusPolicy.TabFocus
_MOST_LETTERS = 8  # that a number box has room for


def button(text: str, name: str, tip: str, pressed: Callable[[], object]) -> QPushButton:
    widget = QPushButton(autoDefault=False)
    widget.setFocusPolicy(TAB_ONLY)
    widget.clicked.connect(lambda: pressed())
    return describe(notated(widget, text), name, tip)


def checkbox(text: str, name: str, tip: str, toggled: Callable[[bool], object]) -> QCheckBox:
    widget = QCheckBox()
    widget.setFocusPolicy(TAB_ONLY)
    widget.clicked.connect(lambda: toggled(widget.isChecked()))
    return describe(notated(widget, text), name, tip)


@guarded
class Chooser(QComboBox):
    """A drop-down list of {value: text}."""

    chosen = Signal(object)

    def __init__(self, name: str, tip: str, options: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        self._options: dict[Any, str] = {}
        self.setFocusPolicy(TAB_ONLY)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        describe(self, name, tip)
        self.offer(options or {})
        self.activated.connect(lambda _: self.chosen.emit(self.value))

    @property
    def value(self) -> Any:
        return list(self._options)[self.currentIndex()] if self._options else None

    def offer(self, options: Mapping[Any, str]) -> None:
        if list(options.items()) != list(self._options.items()):
            self._options = dict(options)
            self.clear()
            self.addItems(list(options.values()))
            self.view().setMinimumWidth(min(500, self.view().sizeHintForColumn(0) + 30))

    def show_value(self, value: Hashable) -> None:
        if value in self._options:
            self.setCurrentIndex(list(self._options).index(value))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Long names often differ only at their ends, so leave out the middle."""
        option = QStyleOptionComboBox()
        control = QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        field = QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(control, option, field, self).width() - 2
        middle = Qt.TextElideMode.ElideMiddle
        option.currentText = self.fontMetrics().elidedText(self.currentText(), middle, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(control, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change the model


class Segments(QWidget):
    """A few choices side by side: {value: (text, tip)}. Each button is named after its value."""

    chosen = Signal(object)

    def __init__(
        self,
        name: str,
        options: Mapping[str, tuple[str, str]],
        direction: QBoxLayout.Direction = ACROSS,
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.buttons: dict[str, QAbstractButton] = {}
        group = QButtonGroup(self)
        layout = row()
        layout.setSpacing(0)
        layout.setDirection(direction)
        for value, (text, tip) in options.items():
            segment = describe(notated(QToolButton(), text), f"{name}-{value}", tip)
            segment.setCheckable(True)
            segment.setFocusPolicy(TAB_ONLY)
            segment.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
            segment.clicked.connect(lambda _=False, value=value: self.chosen.emit(value))
            group.addButton(segment)
            layout.addWidget(segment)
            self.buttons[value] = segment
        self.setLayout(layout)
        self.setStyleSheet(_SEGMENT_STYLE)

    @property
    def value(self) -> str | None:
        return next((value for value, b in self.buttons.items() if b.isChecked()), None)

    def show_value(self, value: str) -> None:
        self.buttons[value].setChecked(True)


_SEGMENT_STYLE = """
QToolButton { border: 1px solid palette(mid); background: palette(button); padding: 3px 8px;
              color: palette(button-text) }
QToolButton:hover, QToolButton:focus { border-color: palette(highlight) }
QToolButton:checked { background: palette(highlight); color: palette(highlighted-text);
                      border-color: palette(highlight) }
QToolButton:checked:focus { border-color: palette(text) }
"""


@guarded
class NumberBox(QLineEdit):
    """A box to type a number in.

    With a `blank` text, an empty box is allowed and enters None.

    One that `takes_lists` answers to several numbers with `listed`.
    """

    entered = Signal(object)
    listed = Signal(object)
    refused = Signal(str)

    def __init__(self, name: str, tip: str, whole: bool = False, blank: str = "") -> None:
        super().__init__(placeholderText=blank, alignment=Qt.AlignmentFlag.AlignRight)
        self.value: float | None = None
        self.takes_lists = False
        self.takes_infinity = False
        self._whole = whole
        describe(self, name, tip)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.editingFinished.connect(self._finish)

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance("8.88e−88") + 14, super().sizeHint().height()
        )

    def show_value(self, value: float | None) -> None:
        self.value = value
        text = "" if value is None else number(value, 10).replace("−", "-")
        if len(text) > _MOST_LETTERS and not self._whole:  # the box would cut off its last zeros
            short = np.format_float_scientific(value or 0, precision=9, trim="-", exp_digits=1)
            text = min(text, short.replace("+", ""), key=len)
        if text != self.text() and not self.isModified():
            self.setText(text)
            self.setCursorPosition(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space is no part of a number, and the player must not get it in mid-typing."""
        if event.key() != Qt.Key.Key_Space or (self.takes_lists and self.isModified()):
            super().keyPressEvent(event)

    def _finish(self) -> None:
        text = self.text().strip()
        modified = self.isModified()
        self.setModified(False)
        if not modified:
            return
        try:
            if self.takes_infinity and text.lower() in ("inf", "infinity", "∞"):
                value: float | None = np.inf
            else:
                value = None if not text and self.placeholderText() else parse_number(text)
        except ValueError:
            if values := self._as_list(text):
                self.listed.emit(values)
            else:
                self.refused.emit(f"“{text}” is not a number such as 0.25 or 1e-3.")
        else:
            self.entered.emit(int(value) if self._whole and value == int(value or 0) else value)
        self.show_value(self.value)

    def _as_list(self, text: str) -> list[float]:
        """Nothing for "1,000", which is more likely one number than two."""
        try:
            is_list = self.takes_lists and not text.replace(",", "", 1).isdigit()
            return parse_numbers(text) if is_list else []
        except ValueError:
            return []


def give_menu(owner: QToolButton, menu: QMenu) -> None:
    """Make a press of the button open the menu."""

    def forget_mouse() -> None:
        # The mouse leaves by way of the menu, unseen by the button, which would stay lit.
        owner.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        owner.update()

    owner.setMenu(menu)
    owner.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    menu.aboutToHide.connect(forget_mouse)
