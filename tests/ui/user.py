"""Driving the window with real input events."""

import sys
import time

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu, QWidget

from lfd_gui.document.points import split
from lfd_gui.ui.state.workspace import Workspace
from lfd_gui.ui.window.tabs import TABS

LEFT, RIGHT, NO_BUTTON = (
    Qt.MouseButton.LeftButton,
    Qt.MouseButton.RightButton,
    Qt.MouseButton.NoButton,
)
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


class User:
    def __init__(self, window):
        self.window, self.store = window, window.store

    def __getitem__(self, name):
        """The visible widget of this name."""
        found = [w for w in self.window.findChildren(QWidget, name) if w.isVisible()]
        assert found, f"no “{name}” is on the screen"
        return found[0]

    def sees(self, name):
        return any(widget.isVisible() for widget in self.window.findChildren(QWidget, name))

    @property
    def status(self):
        return self["status"].text

    @property
    def points(self):
        return split(self.store.document.data).train

    def marks(self, plot="canvas"):
        """The labelled marks of a plot."""
        return {m.label: m for layer in self[plot].marks.values() for m in layer if m.label}

    def legend(self, plot="canvas"):
        """The texts that its legend has room for."""
        return [entry.text for row in self[plot].legend_rows() for entry in row]

    def settle(self):
        """Wait until all work is finished and painted."""
        deadline = time.monotonic() + 60
        while True:
            process_events()
            if self.store.idle:
                return process_events()
            assert time.monotonic() < deadline, "the window never came to rest"
            time.sleep(0.0005)

    def load(self, document):
        self.store.take_up(Workspace(document, example=True))
        self.settle()

    def click(self, name):
        widget = self[name]
        place = (
            QPoint(8, widget.height() // 2)
            if isinstance(widget, QCheckBox)
            else widget.rect().center()
        )
        QTest.mouseClick(widget, LEFT, pos=place)
        self.settle()

    def press(self, keys):
        """Such as "Space" or "Ctrl+Z"."""
        chord = QKeySequence(keys)[0]
        QTest.keyClick(
            QApplication.focusWidget() or self.window, chord.key(), chord.keyboardModifiers()
        )
        self.settle()

    def type(self, name, text):
        box = self[name]
        box.setFocus()
        box.selectAll()
        QTest.keyClick(box, Qt.Key.Key_Backspace)
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)
        self.settle()

    def choose(self, name, text):
        """Pick from a drop-down list."""
        chooser = self[name]
        index = chooser.findText(text)
        assert index >= 0, f"“{name}” does not offer “{text}”"
        QTest.mouseClick(chooser, LEFT)
        chooser.view().setCurrentIndex(chooser.model().index(index, 0))
        QTest.keyClick(chooser.view(), Qt.Key.Key_Return)
        self._back_to_window()

    def menu(self, name):
        """Pick the menu item with this object name, less any "-action"."""
        menus = self.window.findChildren(QMenu)
        for menu in menus:
            menu.aboutToShow.emit()
            menus += [made for made in menu.findChildren(QMenu) if made not in menus]
            for action in menu.actions():
                if action.objectName() in (name, f"{name}-action"):
                    menu.popup(self.window.pos())
                    # By key: Qt ignores a click that happens to fall where the mouse last was.
                    if action.isEnabled():
                        menu.setActiveAction(action)
                        QTest.keyClick(menu, Qt.Key.Key_Return)
                    menu.hide()
                    return self._back_to_window()
        raise AssertionError(f"no menu has “{name}”")

    def open_tab(self, name):
        bar = self["tabs"].tabBar()
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect([t.name for t in TABS].index(name)).center())
        self.settle()

    def slide(self, name, *values):
        """Drag a slider's handle through these values."""
        slider = self[name]
        track, middle = slider.track, slider.track.height() // 2
        notches = [track.value(), *map(slider.notch, values)]
        self.stroke(track, [QPoint(track.position_of(notch), middle) for notch in notches])

    def click_at(self, x, y, plot="canvas", button=LEFT, keys=PLAIN):
        self.drag((x, y), plot=plot, button=button, keys=keys)

    def drag(self, *places, plot="canvas", button=LEFT, keys=PLAIN, release=True):
        """Through these places in a plot's data coordinates."""
        widget = self[plot]
        pixels = [widget.position_of(*place) for place in places]
        self.stroke(widget.viewport(), pixels, button, keys, release)

    def move(self, x, y, plot="canvas"):
        """Go on with a drag that was not released."""
        widget = self[plot]
        send(widget.viewport(), QEvent.Type.MouseMove, widget.position_of(x, y), NO_BUTTON, LEFT)
        self.settle()

    def release(self, x, y, plot="canvas"):
        widget = self[plot]
        send(
            widget.viewport(),
            QEvent.Type.MouseButtonRelease,
            widget.position_of(x, y),
            LEFT,
            NO_BUTTON,
        )
        self.settle()

    def hover(self, x, y, plot="canvas"):
        widget = self[plot]
        send(
            widget.viewport(),
            QEvent.Type.MouseMove,
            widget.position_of(x, y),
            NO_BUTTON,
            NO_BUTTON,
        )
        self.settle()

    def scroll(self, x, y, notches, plot="canvas"):
        self.hover(x, y, plot)
        widget = self[plot]
        place, turn = QPointF(widget.position_of(x, y)), QPoint(0, 120 * notches)
        phase = Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(
            place, widget.mapToGlobal(place), QPoint(), turn, NO_BUTTON, PLAIN, phase, False
        )
        QApplication.sendEvent(widget.viewport(), event)
        self.settle()

    def stroke(self, widget, pixels, button=LEFT, keys=PLAIN, release=True):
        send(widget, QEvent.Type.MouseButtonPress, pixels[0], button, button, keys)
        for pixel in pixels[1:]:
            send(widget, QEvent.Type.MouseMove, pixel, NO_BUTTON, button, keys)
            QApplication.processEvents()
        if release:
            send(widget, QEvent.Type.MouseButtonRelease, pixels[-1], button, NO_BUTTON, keys)
        self.settle()

    def _back_to_window(self):
        self.settle()
        if not QApplication.activeModalWidget():
            self.window.activateWindow()
            QApplication.processEvents()


def process_events():
    """On Windows each call takes one round of posted events, and a layout needs several."""
    for _ in range(6 if sys.platform == "win32" else 1):
        QApplication.processEvents()


def send(widget, kind, pixel, button, buttons, keys=PLAIN):
    place = QPointF(pixel)
    event = QMouseEvent(kind, place, widget.mapToGlobal(place), button, buttons, keys)
    QApplication.sendEvent(widget, event)
