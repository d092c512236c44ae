"""The Help menu's two pages."""

from html import escape
from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QWidget

from lfd_gui.document.resources import resource
from lfd_gui.ui.style.keys import key_names
from lfd_gui.ui.widgets.layouts import column, ems
from lfd_gui.ui.widgets.texts import describe

_PLAYER = {
    "Space": "Play or pause",
    "← and →": "One step back or forward",
    "Home and End": "The start or the end of the run",
}
_LESSONS = {
    "1 to 4": "Choose a prediction",
    "Page Down and Page Up": "The next step, or the one before",
    "Ctrl+R": "Set the step up afresh",
    "Ctrl+L": "Leave the lesson",
}
_MOUSE = {
    "Click": "Add a point, or select the one under the mouse; the Select tool only selects",
    "Shift-click": "Add a point of the other class, or add to the selection",
    "Drag": "Move a point or the selection; from an empty place, select a box",
    "Right-click": "Delete the point under the mouse; elsewhere, save or copy the plot",
    "Right-drag or Ctrl-drag": "Pan (Shift and the arrows do too)",
    "Double-click a title": "Let the plot fill the window, or come back (so does M)",
    "Wheel": "Zoom (so do + and −); over an axis, that axis alone",
}


def shortcuts(parent: QWidget, actions: list[QAction]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    keys = {
        a.shortcut().toString(native): a.iconText() for a in actions if not a.shortcut().isEmpty()
    }
    keys["Ctrl+W"] = "Close the window"
    page = _page(parent, "Keys and mouse")
    tables = {"Player": _PLAYER, "Plots": _MOUSE, "Lessons": _LESSONS, "Commands": keys}
    page.setHtml("".join(_table(title, entries) for title, entries in tables.items()))


def about(parent: QWidget, actions: list[QAction]) -> None:
    credits = resource("CREDITS.md").read_text(encoding="utf-8")
    page = _page(parent, "About lfd-gui")
    page.setMarkdown(
        f"# lfd-gui {version('lfd-gui')}\n\nA laboratory for linear models.\n\n{credits}"
    )


def _table(title: str, entries: dict[str, str]) -> str:
    cells = (
        f"<td width=200><b>{escape(key_names(key))}</b></td><td>{escape(text)}</td>"
        for key, text in entries.items()
    )
    return f"<h3>{title}</h3><table cellspacing=3><tr>{'</tr><tr>'.join(cells)}</tr></table>"


def _page(parent: QWidget, title: str) -> QTextBrowser:
    dialog = QDialog(parent)
    page = describe(QTextBrowser(openLinks=False), "help-page", "")
    close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    close.rejected.connect(dialog.reject)
    QShortcut(QKeySequence("Ctrl+W"), dialog, dialog.reject)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.setLayout(column(page, close, margin=10))
    dialog.resize(ems(parent, 44), min(ems(parent, 40), parent.height() - 40))
    dialog.show()
    return page
