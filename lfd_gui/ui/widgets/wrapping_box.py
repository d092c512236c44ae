"""A box for one line of text that may be long, such as a list of terms."""

from math import ceil

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from lfd_gui.ui.widgets.guard import guarded
from lfd_gui.ui.widgets.layouts import ems

_MOST_LINES = 6


@guarded
class WrappingBox(QTextEdit):
    """A box for one long line of text.

    It wraps the text and grows to show it all. Otherwise it behaves as a `QLineEdit` does,
    and has the same names for what they share.
    """

    editingFinished = Signal()

    def __init__(self, placeholder: str = "") -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True, placeholderText=placeholder)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAcceptDrops(False)  # a dropped file is for the window
        self.document().setDocumentMargin(3)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def text(self) -> str:
        return self.toPlainText()

    def setText(self, text: str) -> None:
        self.setPlainText(text)

    def selectedText(self) -> str:
        return self.textCursor().selectedText()

    def setSelection(self, start: int, length: int) -> None:
        cursor = self.textCursor()
        end = self.document().characterCount() - 1
        cursor.setPosition(min(start, end))
        cursor.setPosition(min(start + length, end), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def sizeHint(self) -> QSize:
        margins = 2 * self.document().documentMargin()
        height = max(self.document().size().height(), ems(self, 1) + margins)
        height = min(height, ems(self, _MOST_LINES + 0.5) + margins)
        return QSize(ems(self, 4), ceil(height) + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.editingFinished.emit()
            event.ignore()  # the window takes the focus back
            return
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.accept()  # at the ends of the text too, they are not for the player

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.setSelection(self.textCursor().position(), 0)
            self.editingFinished.emit()
        super().focusOutEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(" ".join(source.text().splitlines()))
