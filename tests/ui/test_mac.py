"""What a Mac sends and expects, as Qt's documents describe it."""

import re
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QKeySequence, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from lfd_gui.files.examples import example
from lfd_gui.files.formats import document_file
from lfd_gui.ui.style import keys
from tests.ui.desk import answer
from tests.ui.user import NO_BUTTON, PLAIN

Phase = Qt.ScrollPhase

# The program, asked for a file before it has a window. It ends once that file is on show.
FROM_THE_FINDER = """
import os, sys
from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtGui import QFileOpenEvent
from lfd_gui.ui import app

folder, file = sys.argv[1:3]
QStandardPaths.writableLocation = lambda _: folder
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)

class Window(app.Window):
    def __init__(self):
        assert file in app.Application.arguments()
        app.Application.postEvent(app.Application.instance(), QFileOpenEvent(file))
        super().__init__()
        self.windowTitleChanged.connect(lambda title: "found.lfd" in title and os._exit(7))

app.Window = Window
sys.orig_argv.append("caf\\udce9.csv")
app.launch(None, app.ReadOptions(), None)
"""


def swipe(user, across, down, phase):
    canvas = user["canvas"]
    place = QPointF(canvas.rect().center())
    pixels = QPoint(across, down)
    event = QWheelEvent(
        place, canvas.mapToGlobal(place), pixels, 2 * pixels, NO_BUTTON, PLAIN, phase, True
    )
    QApplication.sendEvent(canvas.viewport(), event)
    user.settle()
    return canvas.area


def test_a_pinch_zooms_about_the_fingers(user):
    canvas = user["canvas"]
    before = canvas.area
    place = QPointF(canvas.position_of(0.5, 1.5))
    pad = QPointingDevice.primaryPointingDevice()
    pinch = Qt.NativeGestureType.ZoomNativeGesture
    for _ in range(10):
        event = QNativeGestureEvent(pinch, pad, 2, place, place, place, 0.07, QPointF())
        QApplication.sendEvent(canvas.viewport(), event)
    user.settle()
    for now, then, fingers in ((canvas.area.x, before.x, 0.5), (canvas.area.y, before.y, 1.5)):
        assert now == pytest.approx(fingers + np.subtract(then, fingers) / 1.07**10, abs=0.01)


def test_a_zoom_ends_when_the_fingers_lift_and_a_pan_coasts(user):
    start = user["canvas"].area
    assert swipe(user, 0, 0, Phase.ScrollBegin) == start
    zoomed = swipe(user, 1, 30, Phase.ScrollUpdate)
    assert np.ptp(zoomed.x) < np.ptp(start.x)
    assert swipe(user, 0, 200, Phase.ScrollMomentum) == zoomed
    panned = swipe(user, 50, 2, Phase.ScrollMomentum)
    assert panned.x == pytest.approx(np.subtract(zoomed.x, 50 * zoomed.pixel[0]))


def test_a_file_from_the_finder_opens_though_it_came_before_the_window(tmp_path):
    document_file.save(example("sine"), tmp_path / "found.lfd")
    command = [sys.executable, "-c", FROM_THE_FINDER, tmp_path, tmp_path / "found.lfd"]
    assert subprocess.run(command, timeout=60).returncode == 7


def test_a_file_from_the_finder_waits_for_an_open_dialog(user, qtbot, tmp_path):
    document_file.save(example("sine"), tmp_path / "found.lfd")
    user.menu("export")
    user.window.files.open_when_free(tmp_path / "found.lfd")
    user.settle()
    assert user.store.workspace.path is None
    answer(user, "export-copy")
    qtbot.waitUntil(lambda: user.store.workspace.path == tmp_path / "found.lfd")


def test_only_about_and_quit_go_to_the_application_menu(user):
    """Qt moves an item of a top menu there by how its text begins or ends."""
    moved = re.compile("^(about|config|preference|options|setting|setup|quit|exit)|about$", re.I)
    user.window.menus.lessons.aboutToShow.emit()
    items = [item for top in user.window.menuBar().actions() for item in top.menu().actions()]
    found = [item.objectName() for item in items if moved.search(item.iconText())]
    assert found == ["quit-action", "about-action"]


def test_no_command_takes_a_key_that_macos_keeps(user):
    kept = ["Ctrl+H", "Ctrl+M", "Ctrl+W", "Ctrl+Space", "Ctrl+,", "Ctrl+Tab", "Ctrl+`", "F11"]
    taken = [key for action in user.window.findChildren(QAction) for key in action.shortcuts()]
    assert not [key for key in kept if QKeySequence(key) in taken]


def test_help_and_lessons_name_the_keys_of_a_mac(user, monkeypatch):
    monkeypatch.setattr(keys, "NAMES", keys.ON_A_MAC)
    user.menu("take-feature-scaling")
    assert "press fn → to jump" in user["lesson-ask"].text()
    assert "(⌘R)" in user["lesson-reset"].toolTip()
    assert "(fn ↓)" in user["lesson-next"].toolTip()
    user.press("F1")
    page = user["help-page"]
    assert "Ctrl" not in page.toPlainText()
    assert "⌘-drag" in page.toPlainText()
    page.window().close()
    assert keys.with_key_names("Undo (Ctrl+Z) Home prices") == "Undo (⌘Z) Home prices"
