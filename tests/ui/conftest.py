import gc

import pytest
from PySide6.QtCore import QEvent, QSettings, QStandardPaths
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from lfd_gui.ui.app import prepare
from lfd_gui.ui.state import refitter
from lfd_gui.ui.window.window import Window
from tests.ui.user import User


@pytest.fixture(scope="session")
def application(qapp):
    # Offscreen on Windows has no such family, and would take whichever comes first.
    QFont.insertSubstitutions("Sans Serif", ["DejaVu Sans", "Verdana"])
    prepare(qapp)


@pytest.fixture
def user(application, qtbot, tmp_path, monkeypatch):
    """Someone at a fresh 1280×720 window, whose settings and recovery files are the test's own."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path / "data"))
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    monkeypatch.setattr(refitter, "AT_REST_MS", 0)
    gc.disable()  # as in the application: never on a worker thread
    window = Window()
    window.showNormal()
    window.resize(1280, 720)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    person = User(window)
    person.settle()
    yield person
    window.store.close()
    window.hide()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()
    left_open = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    for widget in left_open:
        widget.hide()  # or every later test would fail for it
    assert not left_open
