"""A ring in whichever control has the keys, once Tab has been used."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QApplication, QWidget

from lfd_gui.ui.widgets.guard import guarded

_WIDTH = 2


@guarded
class FocusRing(QWidget):
    """Lasts until its control loses the focus."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        self.setObjectName("focus-ring")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._control = control
        control.installEventFilter(self)
        self._fit()
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        elif event.type() == QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().text())

    def _fit(self) -> None:
        whole = self._control.rect()
        self.setGeometry(whole)
        self.setMask(QRegion(whole) - QRegion(whole.adjusted(_WIDTH, _WIDTH, -_WIDTH, -_WIDTH)))


def ring_focus() -> None:
    control = QApplication.focusWidget()
    if control is None or not control.focusPolicy() & Qt.FocusPolicy.TabFocus:
        return
    if control.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange):
        FocusRing(control)
