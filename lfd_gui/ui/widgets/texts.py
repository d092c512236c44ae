"""Names, tooltips and labels that stay plain text and follow the notation."""

from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
    QWidget,
)

from lfd_gui.ui.style.notation import Notation
from lfd_gui.ui.style.theme import Role, Theme
from lfd_gui.ui.widgets.guard import guarded

W = TypeVar("W", bound=QWidget)
_TYPE_SIZES = 1, 0.92, 0.84  # of the usual one


def describe(widget: W, name: str, tip: str) -> W:
    """Give a widget its name and its tooltip.

    `name` is what lessons and tests find the widget by, and what a screen reader says.
    """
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


def label(text: str = "", wrap: bool = False) -> QLabel:
    return notated(QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap), text)


def heading(text: str) -> QLabel:
    widget = label(text)
    font = type(widget.font())()  # only the weight is ours; the size follows the theme
    font.setBold(True)
    widget.setFont(font)
    return widget


def tint(text: QLabel, colour: QColor) -> None:
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.WindowText, colour)
    text.setPalette(palette)


@guarded
class Readout(QWidget):
    """Plain text that may change on every frame: unlike a label, it never disturbs the layout."""

    def __init__(self, name: str = "", lines: int = 1, right: bool = False) -> None:
        super().__init__()
        self.setObjectName(name)
        self.text = ""
        self._lines = lines
        self._right = right
        self._colour: Any = None
        self._shown: object = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_text(self, text: str, theme: Theme, role: Role = "text", more: str = "") -> None:
        """The tooltip holds the whole text, and `more`."""
        if (text, theme, role, more) == self._shown:
            return
        self._shown = text, theme, role, more
        self.text = text
        self._colour = theme.colour(role)
        self.setAccessibleDescription(text)
        self.update()
        self.setToolTip(tooltip(f"{text}\n{more}".strip()))

    def sizeHint(self) -> QSize:
        return QSize(
            4 * self.fontMetrics().height(), self.fontMetrics().lineSpacing() * self._lines + 2
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        side = Qt.AlignmentFlag
        wrap = Qt.TextFlag.TextWordWrap
        flags = side.AlignVCenter | (side.AlignRight if self._right else side.AlignLeft) | wrap
        with QPainter(self) as painter:
            painter.setPen(self._colour or self.palette().text().color())
            font, text = self._fitted(flags)
            painter.setFont(font)
            painter.drawText(self.rect(), flags, text)

    def _fitted(self, flags: int) -> tuple[QFont, str]:
        """The text in smaller type if need be, and cut short if that is not enough."""
        font = QFont(self.font())
        if "\n" not in self.text and self.fontMetrics().horizontalAdvance(self.text) < self.width():
            return font, self.text
        text = self.text.replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")

        def fits(text: str) -> bool:
            needed = QFontMetrics(font).boundingRect(self.rect(), flags, text)
            return needed.height() <= self.height() and needed.width() <= self.width()

        for share in _TYPE_SIZES:
            font.setPixelSize(round(share * self.fontInfo().pixelSize()))
            if fits(text):
                return font, text
        room = self.width() * self._lines
        while room >= 20 and not fits(text):  # wrapping leaves some of each line unused
            text = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, room)
            room = room * 15 // 16
        return font, text
