"""The longest time for which the window does not answer, on a long table and on a wide one."""

import tempfile
import time
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from lfd_gui.document.points import split
from lfd_gui.model import Polynomial
from lfd_gui.model.solvers import Batch, Stochastic
from lfd_gui.ui.menus.modes import switch_mode
from lfd_gui.ui.window.tabs import TABS
from tests.benchmarks.measure import Row
from tests.benchmarks.stage import open_window
from tests.ui.user import LEFT, User

BUDGET = 0.2
PATIENCE = 2  # seconds before pressing Cancel
WORTH_WAITING_FOR = "Opening", "Changing the table", "Sorting", "Writing", "Drawing"
TABLES = {"1e7 rows": (10**7, 4), "5,000 columns": (1200, 5000)}
_SCHEDULER = Path("/proc/thread-self/schedstat")


class Clocks(NamedTuple):
    wall: float
    queued: float  # while this thread was ready, and other programs had the cores
    processor: float  # of all our threads

    @classmethod
    def now(cls):
        queued = int(_SCHEDULER.read_text().split()[1]) / 1e9 if _SCHEDULER.exists() else 0
        return cls(time.perf_counter(), queued, time.process_time())

    def since(self, earlier):
        """The time that passed, less what other programs took.

        Either bound counts a wait for a worker that holds the interpreter's lock.
        """
        wall, queued, processor = np.subtract(self, earlier)
        return min(wall - queued, processor)


class Pulse:
    """A timer on the UI thread. A gap between its beats is a time when a click would wait."""

    def __init__(self):
        self.longest = 0.0
        self._last = Clocks.now()
        self._timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.beat)
        self._timer.start()

    def beat(self):
        now = Clocks.now()
        self.longest = max(self.longest, now.since(self._last))
        self._last = now

    def longest_during(self, action):
        self.longest = 0.0
        self._last = Clocks.now()
        action()
        self.beat()
        return self.longest


class Impatient(User):
    """Cancels long work, but never what the later actions rest on."""

    def settle(self):
        start = time.monotonic()
        while True:
            QApplication.processEvents()
            if self.store.idle:
                return QApplication.processEvents()
            if time.monotonic() - start > PATIENCE:
                for job_queue in self.store.job_queues:
                    if job_queue.running and job_queue.title not in WORTH_WAITING_FOR:
                        job_queue.cancel()
                start = time.monotonic()
            time.sleep(0.003)

    def pause(self, seconds=0.2):
        """Give the views that wait for a pause the time to start."""
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            QApplication.processEvents()
            time.sleep(0.003)
        self.settle()


def write_table(path, rows, columns):
    random = np.random.default_rng(0)
    table = random.uniform(-1, 1, (rows, columns))
    table[:, -1] = np.sin(3 * table[:, 0]) + 0.2 * table[:, -1]
    table[:, -2] = table[:, 0] > table[:, 1]
    np.save(path, table)


def select_a_box(user):
    """From an empty corner, where the press grabs no point."""
    area = user["canvas"].area
    user.drag(area.to_data(3, 3), (0, 0), (0.9, -1.3))


def drag_selection(user):
    data, row = user.store.document.data, user.store.selection[0]
    x, y = (data.table[name].values[row] for name in (data.inputs[0], data.outputs[0]))
    user.drag((x, y), (x + 0.05, y), (x + 0.1, y))


def sort_table(user):
    header = user["points"].horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(20, 8))


def type_in_table(user):
    sheet = user["points"]
    QTest.mouseClick(sheet.viewport(), LEFT, pos=QPoint(20, 8))
    user.settle()
    QTest.keyClick(sheet, "1")
    QTest.keyClick(QApplication.focusWidget() or sheet, Qt.Key.Key_Return)


def visit(user, path):
    """What someone does with a new table, as pairs of a name and an action."""
    store = user.store

    def choose_inputs(count):
        user.menu("columns")
        user.click("no-inputs")
        inputs = user["inputs"]
        for name in inputs.names[: min(count, 2)]:
            inputs.ticked.emit(name)
            user.settle()
        if count > 2:
            user.click("all-inputs")
        user.click("preview-accept")

    def choose_classes():
        user.menu("columns")
        user.click("fit-as-classes")
        outputs = user["outputs"]
        outputs.ticked.emit(outputs.names[-2])
        user.settle()
        user.click("preview-accept")

    def tabs(when):
        for tab in reversed(TABS):
            if tab.applies(store.document):
                yield f"{tab.name} tab{when}", lambda tab=tab: user.open_tab(tab.name)

    def menu(*names):
        for name in names:
            yield name, lambda name=name: user.menu(name)

    with patch.object(QFileDialog, "getOpenFileName", return_value=(str(path), "")):
        yield from menu("open-with-options")
    yield "accept the preview", lambda: user.click("preview-accept")
    yield from menu("table")
    yield from tabs("")
    yield "choose columns", lambda: choose_inputs(2)
    yield from tabs(", few inputs")
    yield from menu("select-all", "mark-test", "undo", "delete", "undo", "split-20")
    yield "select some", lambda: store.select(np.arange(0, len(store.document.data.table), 7))
    yield from menu("delete", "undo", "redo", "plot-residuals", "plot-fit", "add")
    assert len(split(store.document.data).test)
    rows = len(store.document.data.table)
    yield "add a point", lambda: user.click_at(0.1, -1.1)
    assert len(store.document.data.table) == rows + 1
    yield "drag a point", lambda: user.drag((0.1, -1.1), (0.2, -1), (0.3, -0.9))
    yield "select a box", lambda: select_a_box(user)
    yield "drag the selection", lambda: drag_selection(user)
    yield from menu("select-none", "brush")
    yield "brush", lambda: user.drag((0, 0), (0.1, 0), (0.2, 0))
    yield from menu("erase")
    yield "erase", lambda: user.drag((0, 0), (0.1, 0), (0.2, 0))
    yield from menu("add")
    yield "sort the table", lambda: sort_table(user)
    yield "type in the table", lambda: type_in_table(user)
    yield "change the basis", lambda: store.set(basis=Polynomial(3))
    yield "pin the fit", lambda: user.click("pin")
    yield from menu("features", "features")
    for solver in Stochastic(), Batch():
        yield f"choose {solver.title}", lambda solver=solver: store.set(solver=solver)
        yield "step", lambda: user.press("Right")
    yield from tabs(", in a run")
    yield "other mode", lambda: switch_mode(store, "classes")
    yield "edit there", lambda: (user.click_at(0, 0), user.click_at(0.5, 0.5))
    yield "come back", lambda: switch_mode(store, "curve")
    yield "choose every column", lambda: choose_inputs(10**6)
    yield "choose classes", choose_classes
    assert store.document.data.labels
    yield from tabs(", on classes")
    saved = path.with_suffix(".lfd")
    with patch.object(QFileDialog, "getSaveFileName", return_value=(str(saved), "")):
        yield from menu("save")
    assert saved.exists()
    yield "close the table", lambda: store.show(table=False)
    yield from menu("example-line")


def stalls(user, pulse, rows, columns):
    """The longest stall in each action, with its name."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.npy"
        write_table(path, rows, columns)
        for name, action in visit(user, path):
            yield pulse.longest_during(lambda action=action: (action(), user.pause())), name


def rows():
    user, pulse = Impatient(open_window().window), Pulse()
    for title, shape in TABLES.items():
        seconds, action = max(stalls(user, pulse, *shape))
        yield Row(f"Longest stall, {title} ({action})", seconds, "budget", BUDGET, at_most=1)
    user.store.close()
