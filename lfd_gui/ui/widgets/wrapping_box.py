"""A box for one line of text that may be long, such as a list of terms."""

from collections.abc import Callable, Sequence
from math import ceil

from PySide6.QtCore import QMimeData, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QSizePolicy, QTextEdit

from lfd_gui.model.expressions.tokens import completions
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
        self._names: Callable[[], Sequence[str]] = tuple
        self._begun = 0  # how many letters of a name have been typed
        self._offered = QStringListModel(self)
        self._completer = QCompleter(self._offered, self)
        self._completer.setWidget(self)
        self._completer.activated.connect(self._complete)

    def offer_names(self, names: Callable[[], Sequence[str]]) -> None:
        """Complete these names as they are typed. Tab or Enter takes the one that is marked."""
        self._names = names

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
            if self._take_offer():
                return
            self.editingFinished.emit()
            event.ignore()  # the window takes the focus back
            return
        super().keyPressEvent(event)
        if event.text() or event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._offer(is_typing=event.text().isprintable() and bool(event.text()))
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            event.accept()  # at the ends of the text too, they are not for the player

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return self._take_offer() or super().focusNextPrevChild(forwards)

    def _offer(self, is_typing: bool) -> None:
        before = self.text()[: self.textCursor().position()]
        self._begun, names = completions(before, self._names()) if is_typing else (0, [])
        popup = self._completer.popup()
        assert popup
        self._offered.setStringList(names)
        if not names:
            popup.hide()
            return
        place = self.cursorRect()
        place.setWidth(popup.sizeHintForColumn(0) + ems(self, 2))
        self._completer.complete(place)
        popup.setCurrentIndex(popup.model().index(0, 0))

    def _take_offer(self) -> bool:
        popup = self._completer.popup()
        if not (popup and popup.isVisible() and popup.currentIndex().isValid()):
            return False
        popup.hide()
        self._complete(popup.currentIndex().data())
        return True

    def _complete(self, name: str) -> None:
        self.setSelection(self.textCursor().position() - self._begun, self._begun)
        self.insertPlainText(name)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.setSelection(self.textCursor().position(), 0)
            self.editingFinished.emit()
        super().focusOutEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(" ".join(source.text().splitlines()))
