"""The whole process: launch time and peak memory, each in a new interpreter."""

import os
import subprocess
import sys
import tempfile
import time

from tests.benchmarks.measure import Row

# Both end at the first paint of their main plot.
_EXIT_WHEN_PAINTED = """
import os
from PySide6.QtCore import QTimer
import pyqtgraph as pg
paint = pg.GraphicsView.paintEvent
def painted(self, event):
    paint(self, event)
    QTimer.singleShot(0, lambda: os._exit(0))
pg.GraphicsView.paintEvent = painted
"""
# As in a real launch, our package is the first to import Qt.
_OURS = f"import lfd_gui.ui {_EXIT_WHEN_PAINTED}from lfd_gui.cli import main; main([])"
_BARE = f"""{_EXIT_WHEN_PAINTED}
app, plot = pg.mkQApp(), pg.PlotWidget()
plot.plot([1, 3, 2])
plot.resize(1280, 800)
plot.show()
app.exec()
"""
_MEMORY = """
import os, resource, sys, time
from dataclasses import replace
from lfd_gui.files.examples import example
from lfd_gui.model import Polynomial
from tests.benchmarks.stage import open_window
def peak():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
user = open_window()
idle, start = peak(), time.perf_counter()
user.load(example("sine", size=int(sys.argv[1])))
user.store.set(basis=Polynomial(9))
user.settle()
user.drag((0, 0), (0.1, 0.5), (0.2, 1))
assert user.store.result.full and user.store.workspace.modified
print(peak() - idle, time.perf_counter() - start, flush=True)
os._exit(0)
"""


def launch(code, folder):
    environment = os.environ | {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
    environment.setdefault("OPENBLAS_NUM_THREADS", "1")
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled once
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-c", code],
        env=environment,
        check=True,
        capture_output=True,
    )
    return time.perf_counter() - start


def memory_and_time(size):
    done = subprocess.run(
        [sys.executable, "-c", _MEMORY, str(size)], check=True, capture_output=True
    )
    return [float(part) for part in done.stdout.split()]


def rows():
    with tempfile.TemporaryDirectory() as folder:
        times = [(launch(_OURS, folder), launch(_BARE, folder)) for _ in range(7)]
    ours, bare = map(min, zip(*times, strict=True))
    yield Row("Launch to window", ours, "bare pyqtgraph window", bare, at_most=1.4)
    (memory, seconds), (more_memory, more_seconds) = map(memory_and_time, (10**6, 10**7))
    work = "Window: load, degree 9, drag"
    yield Row(f"{work}; peak above idle, 1e6 points", memory, "budget", 300, at_most=1, unit="MB")
    yield Row(f"{work}; peak at 1e7", more_memory, "1e6", memory, at_most=12, unit="MB")
    yield Row(f"{work}; time at 1e7", more_seconds, "1e6", seconds, at_most=12)
