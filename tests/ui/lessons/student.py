"""Someone who has only a mouse, and touches only what is inside the ring."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

from lfd_gui.lessons.facts import value_of
from lfd_gui.ui.lessons.view_words import situation
from tests.ui.user import LEFT, NO_BUTTON, send


class Student:
    def __init__(self, user, qtbot):
        self._user = user
        self._qtbot = qtbot
        self.store = user.store
        self.marks = user.marks
        self.ringed = None

    def __getitem__(self, fact):
        return value_of(fact, self.situation)

    @property
    def situation(self):
        return situation(self._user.window, self.store)

    @property
    def result(self):
        return self.situation.result

    @property
    def points(self):
        return self._user.points

    @property
    def xy(self):
        return self.points.x[:, 0], self.points.y[:, 0]

    @property
    def text(self):
        shown = next(name for name in ("say", "hint", "then") if self.sees(f"lesson-{name}"))
        return self._user[f"lesson-{shown}"].text()

    @property
    def done(self):
        return self._user["lesson-ask"].text().startswith("✓")

    def sees(self, name):
        return self._user.sees(name)

    def look_at(self, name):
        return self._user[name]

    def wait(self, condition):
        self._qtbot.waitUntil(condition, timeout=10_000)

    def is_warned(self, words):
        self.wait(lambda: self.sees("lesson-hint"))
        return words in self.text and not self.done and self.sees("lesson-ring")

    def study(self):
        view = self._user["generalization-view"]
        self.wait(lambda: view.idle and self.store.idle)
        return view.study.answer

    def find_ring(self):
        """The ring must be around the whole of a control that nothing covers."""
        self.wait(lambda: self.sees("lesson-ring"))
        ring = self._user["lesson-ring"]
        window = self._user.window
        self.ringed = target = ring.target

        def place():
            return target.rect().translated(target.mapTo(window, QPoint()))

        self.wait(lambda: ring.geometry().contains(place()))
        on_top = window.childAt(place().center())
        assert on_top is target or target.isAncestorOf(on_top)

    def click(self, part=None):
        widget = self.ringed.findChild(QWidget, part) if part else self.ringed
        middle = widget.rect().center()
        place = QPoint(8, middle.y()) if isinstance(widget, QCheckBox) else middle
        QTest.mouseClick(widget, LEFT, pos=place)
        self._user.settle()

    def play_to_the_end(self):
        self.click()
        assert self.store.player.playing
        self.store.player.advance(1e9)
        self._user.settle()

    def slide(self, *values):
        self._user.slide(self.ringed.objectName(), *values)

    def drag(self, *places, button=LEFT):
        self._user.drag(*places, plot=self.ringed.objectName(), button=button)

    def hover(self, x, y):
        self._user.hover(x, y, self.ringed.objectName())

    def draw(self, strokes):
        side = min(self.ringed.width(), self.ringed.height())
        for stroke in strokes:
            pixels = [QPoint(round(x * side), round(y * side)) for x, y in stroke]
            self._user.stroke(self.ringed, pixels)

    def open_tab(self, name):
        assert self.ringed.objectName() == "tabs"
        self._user.open_tab(name)

    def choose(self, text):
        """From a drop-down list."""
        self.click()
        view = self.ringed.view()
        item = view.model().index(self.ringed.findText(text), 0)
        self._click_in(view.viewport(), view.visualRect(item).center())

    def pick(self, text, part=None):
        """From a button's menu. A press would wait in Qt's own loop until the menu had closed."""
        owner = self.ringed.findChildren(QWidget, part)[0] if part else self.ringed
        menu = owner.menu()
        menu.popup(owner.mapToGlobal(owner.rect().bottomLeft()))
        item = next(action for action in menu.actions() if action.text() == text)
        self._click_in(menu, menu.actionGeometry(item).center())

    def _click_in(self, popup, place):
        for pixels in range(12, -1, -1):  # Qt ignores a click by a mouse that has hardly moved
            send(popup, QEvent.Type.MouseMove, place - QPoint(2 * pixels, 0), NO_BUTTON, NO_BUTTON)
        QTest.mouseClick(popup, LEFT, Qt.KeyboardModifier.NoModifier, place)
        self._user.settle()
        assert QApplication.activePopupWidget() is None
        self._user.window.activateWindow()
