"""Ending a drag whose release will never arrive."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget


class DragWatch(QTimer):
    """Calls `lost` if a dialog or a menu takes the mouse from the widget, or the widget is hidden.

    Start it on the press and stop it on the release. Qt has no one event for all of these.
    """

    def __init__(self, widget: QWidget, lost: Callable[[], object]) -> None:
        super().__init__(widget, interval=30)
        self._widget = widget
        self._lost = lost
        self.timeout.connect(self._check)

    def _check(self) -> None:
        in_front = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if in_front not in (None, self._widget.window()) or not self._widget.isVisible():
            self.stop()
            self._lost()
