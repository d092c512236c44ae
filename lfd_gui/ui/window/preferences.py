"""What the window remembers from one launch to the next."""

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from lfd_gui.ui.style.notation import Notation
from lfd_gui.ui.style.theme import Theme
from lfd_gui.ui.window.panes import Panes
from lfd_gui.ui.window.room import Room

_SIZE = QSize(1280, 800)
_TITLE_BAR = 40


def remembered_style() -> tuple[Theme, Notation]:
    """Dark follows the system until the user chooses otherwise."""
    settings = QSettings()
    dark = bool(settings.value("style/dark", _system_dark(), bool))
    theme = Theme(dark, bool(settings.value("style/presentation", False, bool)))
    return theme, Notation("lfd" if settings.value("style/notation") == "lfd" else "cs229")


def remember_style(theme: Theme, notation: Notation) -> None:
    settings = QSettings()
    if theme.dark == _system_dark():
        settings.remove("style/dark")
    else:
        settings.setValue("style/dark", theme.dark)
    settings.setValue("style/presentation", theme.presentation)
    settings.setValue("style/notation", notation.course)


def restore_layout(window: QWidget, room: Room, panes: Panes) -> None:
    settings = QSettings()
    geometry = settings.value("layout/window")
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        screen = window.screen().availableSize()
        window.resize(screen.boundedTo(_SIZE))
        if screen.width() <= _SIZE.width() or screen.height() < _SIZE.height() + _TITLE_BAR:
            window.setWindowState(Qt.WindowState.WindowMaximized)
    room.tabs_share = float(str(settings.value("layout/tabs", 0.0, float)))
    panes.weights_ems = float(str(settings.value("layout/weights", 0.0, float)))


def remember_layout(window: QWidget, room: Room, panes: Panes) -> None:
    settings = QSettings()
    settings.setValue("layout/window", window.saveGeometry())
    settings.setValue("layout/tabs", room.tabs_share)
    settings.setValue("layout/weights", panes.weights_ems)


def _system_dark() -> bool:
    return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
