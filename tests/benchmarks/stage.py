"""The real window, set up as the application does it, but with settings of its own."""

import os
import tempfile

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QApplication

from lfd_gui.ui.app import collect_garbage_on_this_thread, prepare
from lfd_gui.ui.window.window import Window
from tests.ui.user import User

SIZE = 1280, 800
_FOLDER = tempfile.TemporaryDirectory()


def open_window():
    application = QApplication([])
    os.environ["XDG_DATA_HOME"] = _FOLDER.name
    QStandardPaths.writableLocation = lambda _: _FOLDER.name
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, _FOLDER.name)
    prepare(application)
    window = Window()
    collect_garbage_on_this_thread(application)
    window.showNormal()
    window.resize(*SIZE)
    user = User(window)
    user.settle()
    return user
