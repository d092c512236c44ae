"""What a user does with files. Only the system's file dialog is stood in for."""

from unittest.mock import patch

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.ui.user import LEFT


def picking(path):
    """Within this block the file dialog answers `path`; None cancels it."""
    answer = staticmethod(lambda *_: (str(path or ""), ""))
    return patch.multiple(QFileDialog, getOpenFileName=answer, getSaveFileName=answer)


def pick(user, command, path):
    with picking(path):
        user.menu(command)


def open_text(user, path, text):
    path.write_text(text, encoding="utf-8")
    pick(user, "open", path)


def answer(user, name):
    """Press a button that closes a dialog."""
    user.click(name)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if not QApplication.activeModalWidget():
        user.window.activateWindow()
    user.settle()


def tick(user, name, column):
    ticks = user[name]
    index = ticks.model().index(ticks.names.index(column))
    ticks.scrollTo(index)
    QTest.mouseClick(ticks.viewport(), LEFT, pos=ticks.visualRect(index).center())
    user.settle()


def export(user, what, path=None, which=None, kind=None):
    """To a file, or with no `path` to the clipboard."""
    user.menu("export")
    user.choose("export-what", what)
    if which:
        user.choose("export-which", which)
    if kind:
        user.click(f"export-as-{kind}")
    with picking(path):
        answer(user, "export-save" if path else "export-copy")
