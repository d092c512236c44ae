"""Small widgets that the views share.

Signals fire only for what the user does, never for `show_value`. Buttons and sliders take the
focus from Tab but not from a click, so that Space and the arrows go on driving the player.
"""

from collections.abc import Callable, Hashable, Mapping
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from lfd_gui.ui.guard import guarded
from lfd_gui.ui.notation import Notation, number, parse_number
from lfd_gui.ui.theme import Role, Theme

W = TypeVar("W", bound=QWidget)
TAB_ONLY = Qt.FocusPolicy.TabFocus


def describe(widget: W, name: str, tip: str) -> W:
    """`name` is what lessons and tests find the widget by, and what a screen reader says."""
    widget.setObjectName(name)
    widget.setAccessibleName(name.replace("-", " "))
    widget.setProperty("notated_tip", tip)
    widget.setToolTip(tooltip(tip))
    return widget


def tooltip(text: str) -> str:
    """Qt reads tooltips as HTML, and wraps only those that are."""
    return f"<p>{escape(text)}</p>".replace("\n", "<br>") if text else ""


def notated(widget: W, text: str) -> W:
    """Give a label or a button a text of ours, which follows the choice of notation."""
    widget.setProperty("notated_text", text)
    widget.setProperty("text", text)
    return widget


def renotate(root: QWidget, notation: Notation) -> None:
    for widget in root.findChildren(QWidget):
        if text := widget.property("notated_text"):
            widget.setProperty("text", notation(text))
        if tip := widget.property("notated_tip"):
            widget.setToolTip(tooltip(notation(tip)))
            widget.setAccessibleDescription(notation(tip))


def ems(widget: QWidget, count: float) -> int:
    """A length that grows with the type."""
    return round(widget.fontMetrics().height() * count)


def label(text: str = "", wrap: bool = False) -> QLabel:
    return notated(QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap), text)


def heading(text: str) -> QLabel:
    widget = label(text)
    font = type(widget.font())()  # only the weight is ours; the size follows the theme
    font.setBold(True)
    widget.setFont(font)
    return widget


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


def row(*parts: QWidget | QLayout | None, margin: int = 0) -> QHBoxLayout:
    """None is stretch."""
    return _filled(QHBoxLayout(), parts, margin)


def column(*parts: QWidget | QLayout | None, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def reveal(widgets: Mapping[QWidget, bool]) -> None:
    """Show or hide each, without disturbing the layout when nothing changes."""
    for widget, applies in widgets.items():
        if widget.isHidden() == applies:
            widget.setVisible(applies)


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


L = TypeVar("L", bound=QBoxLayout)


def _filled(layout: L, parts: tuple[QWidget | QLayout | None, ...], margin: int) -> L:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(6)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class Form(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(6)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, text: str, widget: W) -> W:
        caption = label(text)
        caption.setProperty("notated_tip", widget.property("notated_tip"))
        self.addRow(caption, widget) if text else self.addRow(widget)
        return widget

    def reveal(self, widget: QWidget, applies: bool) -> None:
        if self.isRowVisible(widget) != applies:
            self.setRowVisible(widget, applies)


@guarded
class Readout(QWidget):
    """Plain text that may change on every frame: unlike a label, it never disturbs the layout."""

    def __init__(self, lines: int = 1, right: bool = False) -> None:
        super().__init__()
        self.text, self._lines, self._right = "", lines, right
        self._colour: Any = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_text(self, text: str, theme: Theme, role: Role = "text", more: str = "") -> None:
        """The tooltip holds the whole text, and `more`."""
        if (text, theme.colour(role)) != (self.text, self._colour):
            self.text, self._colour = text, theme.colour(role)
            self.setAccessibleDescription(text)
            self.update()
        self.setToolTip(tooltip(f"{text}\n{more}".strip()))

    def sizeHint(self) -> QSize:
        return QSize(ems(self, 4), self.fontMetrics().lineSpacing() * self._lines + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, side = self.fontMetrics(), Qt.AlignmentFlag
        # Wrapping leaves some of each line but the last unused.
        room = int(self.width() * (1 + 0.8 * (self._lines - 1)))
        text = metrics.elidedText(self.text, Qt.TextElideMode.ElideRight, room)
        flags = side.AlignVCenter | (side.AlignRight if self._right else side.AlignLeft)
        with QPainter(self) as painter:
            painter.setPen(self._colour or self.palette().text().color())
            painter.drawText(self.rect(), flags | Qt.TextFlag.TextWordWrap, text)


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

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change the model


class Segments(QWidget):
    """A few choices side by side: {value: (text, tip)}. Each button is named after its value."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Mapping[str, tuple[str, str]]) -> None:
        super().__init__()
        self.setObjectName(name)
        self.buttons: dict[str, QAbstractButton] = {}
        group, layout = QButtonGroup(self), row()
        layout.setSpacing(0)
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
    """With a `blank` text, an empty box is allowed and enters None."""

    entered = Signal(object)
    refused = Signal(str)

    def __init__(self, name: str, tip: str, whole: bool = False, blank: str = "") -> None:
        super().__init__(placeholderText=blank, alignment=Qt.AlignmentFlag.AlignRight)
        self.value: float | None = None
        self._whole = whole
        describe(self, name, tip)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.editingFinished.connect(self._finish)

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance("0.000999") + 8, super().sizeHint().height()
        )

    def show_value(self, value: float | None) -> None:
        self.value = value
        text = "" if value is None else number(value, 10).replace("−", "-")
        if text != self.text() and not self.isModified():
            self.setText(text)
            self.setCursorPosition(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._finish()
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        text, modified = self.text().strip(), self.isModified()
        self.setModified(False)
        if not modified:
            return
        try:
            value = None if not text and self.placeholderText() else parse_number(text)
        except ValueError:
            self.refused.emit(f"“{text}” is not a number such as 0.25 or 1e-3.")
        else:
            self.entered.emit(int(value) if self._whole and value == int(value or 0) else value)
        self.show_value(self.value)
