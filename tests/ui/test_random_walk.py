"""A seeded user who tries everything. LFD_WALK=10000 gives the long walk, LFD_SEED another."""

import gc
import os
import random
import threading
import time

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QSlider,
    QTabBar,
    QTableView,
    QWidget,
)

from lfd_gui.document.history import MAX_BYTES
from lfd_gui.document.surfaces import SURFACES
from lfd_gui.files.examples import EXAMPLES
from lfd_gui.files.reading.frames import document_of
from lfd_gui.model.catalogue.models import WITH_A_BUTTON, named_models
from lfd_gui.results.result import Result
from lfd_gui.ui.plot import Plot
from lfd_gui.ui.widgets.wrapping_box import WrappingBox
from tests.cli.test_categories import BIRDS
from tests.ui.user import LEFT, NO_BUTTON, PLAIN, RIGHT, SHIFT, User, send

ACTIONS, SEED = int(os.environ.get("LFD_WALK", 150)), int(os.environ.get("LFD_SEED", 0))
TEXTS = ["0", "1", "2", "3", "7", "0.5", "0,1", "1e-9", "1e9", "-1", "1e99", "1e999", "", "abc"]
TEXTS += ["0.01, 0.03, 0.1", "-1, 2"]
TERMS = ["x", "x1^2, x2", "log(x)", "1/x", "x, x", "sin(", "exp(99*x)", "x1*x2, abs(x1)", "3"]
TERMS += ["|wing - 7|", "kind"]
KEYS = ["Space", "Left", "Right", "Home", "End", "Del", "Esc", "T", "F", "A", "A", "B", "E"]
KEYS += ["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+A", "Ctrl+0", "+", "-", "Shift+Left", "Tab"]
KEYS += ["M", "H"]
FUNCTIONS = ["u^2-v^2", "log(u)+v", "1/(u*v)", "3", "sqrt(-1)", "exp(u^9)", "|u|+|v|", "u+", "x"]
STARTS = ["0, 0", "1, -1", "1e99, 1", "1", "abc"]
TYPED = {"terms": TERMS, "surface-formula": FUNCTIONS, "surface-start": STARTS}
PATIENCE, HANG = 0.4, 30  # seconds before pressing Cancel, and before calling it a hang


class Wanderer(User):
    def __init__(self, window):
        super().__init__(window)
        self.random, self.log = random.Random(SEED), []

    def settle(self):
        start = time.monotonic()
        while True:
            QApplication.processEvents()
            waited = time.monotonic() - start
            if self.store.idle:
                return
            if waited > PATIENCE and self.sees("cancel"):
                QTest.mouseClick(self["cancel"], LEFT)
            if waited > PATIENCE and self.store.player.playing:
                self.store.player.play(False)  # a heavy run keeps the views busy while it plays
            assert waited < HANG, f"{self.busy_with()} hangs after {self.log[-5:]}"
            time.sleep(0.0005)

    def busy_with(self):
        job_queues = [job_queue.title for job_queue in self.store.job_queues if job_queue.running]
        return job_queues, f"playing={self.store.player.playing}", self.store.document.settings

    def act(self):
        if popup := QApplication.activePopupWidget():
            popup.close()
        dialogs = [
            w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not self.window
        ]
        if dialogs and (self.random.random() < 0.4 or not dialogs[-1].isModal()):
            return (
                self.click("answer-discard") if self.sees("answer-discard") else dialogs[-1].close()
            )
        if dialogs:
            return self.operate(dialogs[-1])
        self._back_to_window()
        if self.store.workspace.history.bytes > 0.6 * MAX_BYTES:  # undo would soon forget the start
            return self.menu("example-line")
        moves = {self.operate: 45, self.point: 28, self.key: 18, self.command: 7, self.example: 2}
        moves[self.model_from_more] = 3
        moves[self.compare] = 4
        moves[self.visit_tab] = 4
        return self.random.choices(list(moves), list(moves.values()))[0]()

    def compare(self):
        self.log.append("pin, and compare")
        if self.sees("pin") and not self["pin"].isChecked():
            self.click("pin")
        if self.sees("tabs") and self.store.document.pins:
            self.open_tab("compare")

    def visit_tab(self):
        if self.sees("tabs"):
            bar = self["tabs"].findChild(QTabBar)
            place = self.random.choice([i for i in range(bar.count()) if bar.isTabVisible(i)])
            self.log.append(bar.tabText(place))
            QTest.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
            self.settle()

    def key(self):
        self.log.append(key := self.random.choice(KEYS))
        self.press(key)

    def command(self):
        actions = self.window.menus.actions
        self.log.append(name := self.random.choice([n for n in actions if n != "quit"]))
        self.menu(name)

    def model_from_more(self):
        models = named_models(self.store.document.settings.task)
        self.log.append(name := self.random.choice([n for n in models if n not in WITH_A_BUTTON]))
        self.menu(f"model-{name}")

    def example(self):
        if self.random.random() < 0.2:
            self.log.append("categories")
            return self.load(document_of(BIRDS, ["kind", "wing", "ringed"], "mass"))
        self.log.append(name := self.random.choice([*EXAMPLES, *SURFACES]))
        return self.menu(f"example-{name}")

    def somewhere(self, widget):
        return QPoint(*(self.random.randrange(max(1, n)) for n in widget.size().toTuple()))

    def point(self):
        plots = [w for w in self.window.findChildren(QWidget) if w.isVisible() and _is_picture(w)]
        canvas = [plot for plot in plots if plot.objectName() in ("canvas", "surface-map")]
        plot = self.window.enlarger.picture or self.random.choice(plots + canvas * 5)
        surface = plot.viewport() if isinstance(plot, Plot) else plot
        places = [self.somewhere(surface) for _ in range(self.random.choice([1, 1, 3]))]
        if plot.objectName() == "canvas" and len(self.points) and self.random.random() < 0.4:
            row = self.random.randrange(len(self.points))
            x, y = [*self.points.x[row], self.points.y[row, 0]][:2]
            if plot.area.shows(*plot.area.to_pixels(x, y))[0]:
                places[0] = plot.position_of(x, y)
        self.log.append((plot.objectName(), places))
        send(surface, QEvent.Type.MouseMove, places[0], NO_BUTTON, NO_BUTTON)
        if isinstance(plot, Plot) and self.random.random() < 0.1:
            middle = plot.area.to_data(plot.area.width / 2, plot.area.height / 2)
            self.scroll(*middle, self.random.randint(-30, 30), plot.objectName())
        elif self.random.random() < 0.1:
            send(surface, QEvent.Type.MouseButtonDblClick, QPoint(30, 8), LEFT, LEFT)
            self.stroke(surface, [QPoint(30, 8)])
        else:
            button = self.random.choice([LEFT] * 4 + [RIGHT])
            self.stroke(surface, places, button, self.random.choice([PLAIN] * 4 + [SHIFT]))

    def operate(self, root=None):
        kinds = QAbstractButton, QComboBox, QLineEdit, WrappingBox, QSlider, QTabBar, QTableView
        found = [w for kind in kinds for w in (root or self.window).findChildren(kind)]
        usable = [w for w in found if w.isVisible() and w.isEnabled() and not _opens_menu(w)]
        widget = self.random.choice(usable + [w for w in usable if isinstance(w, QTabBar)] * 2)
        self.log.append(name := widget.objectName())
        if isinstance(widget, QComboBox):
            for _ in range(self.random.randint(1, 3)):
                QTest.keyClick(widget, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif isinstance(widget, QLineEdit | WrappingBox):
            self.log.append(text := self.random.choice(TYPED.get(name, TEXTS)))
            widget.selectAll()
            QTest.keyClick(widget, Qt.Key.Key_Backspace)
            QTest.keyClicks(widget, text)
            QTest.keyClick(widget, Qt.Key.Key_Return)
        elif isinstance(widget, QSlider):
            self.stroke(widget, [self.somewhere(widget) for _ in range(2)])
        elif isinstance(widget, QTableView):
            QTest.mouseClick(widget.viewport(), LEFT, pos=self.somewhere(widget.viewport()))
            QTest.keyClick(widget, self.random.choice("123456789x"))
            QTest.keyClick(QApplication.focusWidget() or widget, Qt.Key.Key_Return)
        elif isinstance(widget, QTabBar):
            QTest.mouseClick(widget, LEFT, pos=QPoint(self.random.randrange(400), 8))
        else:
            QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        self.settle()


def _is_picture(widget):
    return hasattr(widget, "render_to") or widget.objectName() == "digit-pad"


def _opens_menu(widget):
    return isinstance(widget, QAbstractButton) and getattr(widget, "menu", lambda: None)()


def census(user):
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    results = sum(type(each) is Result for each in gc.get_objects())
    return len(user.window.findChildren(QObject)), threading.active_count(), results


def test_a_random_walk_breaks_nothing_and_can_all_be_undone(user, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    user, starts = Wanderer(user.window), {}
    before = census(user)
    for step in range(ACTIONS):
        starts.setdefault(user.store.workspace, user.store.document)
        user.act()
        assert "no table of data" not in user.status, user.log[-5:]  # a surface offers no such edit
        # A running event loop does this, and without it closed dialogs would go on redrawing.
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if step % 50 == 0:
            gc.collect(1)
    while windows := [
        w for w in QApplication.topLevelWidgets() if w.isVisible() and w is not user.window
    ]:
        windows[-1].close()
        user.settle()
    # Building every view adds a fixed amount; anything left by each action would far exceed it.
    objects, threads, results = (now - then for now, then in zip(census(user), before, strict=True))
    assert (objects < 2000, threads < 25, results < 25) == (True,) * 3, (objects, threads, results)
    for work, start in starts.items():
        user.store.take_up(work)
        while work.history.can_undo:
            user.window.menus.actions["undo"].trigger()
        user.settle()
        assert user.store.document is start
