"""Frames of the whole window, at the 95th percentile.

Each frame is timed twice from its input event: until the canvas has painted the new fit, and
until the other view whose turn it is has painted too. Frames alternate with the peer's in short
bursts, so that both meet the same state of the machine.
"""

import time
from dataclasses import replace
from itertools import count, cycle

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QApplication

from lfd_gui.files.examples import example
from lfd_gui.model import Batch, Direct, LocallyWeighted, Logistic, Polynomial
from lfd_gui.model.parameters import changed
from tests.benchmarks.measure import Row
from tests.benchmarks.stage import SIZE, open_window
from tests.ui.user import LEFT, NO_BUTTON, send

FRAMES, BURST, WARM_UP = 300, 20, 3
CUBIC_BY_DESCENT = {"basis": Polynomial(3), "solver": Batch()}


class Stopwatch(QObject):
    """Times the frames of one plot. `pending` says whether its new marks are still on the way."""

    def __init__(self, plot, pending=lambda: False):
        super().__init__()
        self.window, self._pending, self._painted = plot.window(), pending, False
        plot.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        self._painted |= event.type() == QEvent.Type.Paint
        return False

    def frame(self, cause):
        start, self._painted = time.perf_counter(), False
        cause()
        while self._pending():
            self._painted = False
            time.sleep(1e-4)
            QApplication.sendPostedEvents()
        while not self._painted:
            QApplication.sendPostedEvents()
            assert time.perf_counter() < start + 60, "the event changed nothing"
        painted = time.perf_counter()
        QApplication.processEvents()
        QApplication.processEvents()
        return painted - start, time.perf_counter() - start

    def burst(self, cause):
        self.window.show()
        self.window.raise_()
        for _ in range(3):
            time.sleep(0.005)
            QApplication.processEvents()
        return [self.frame(cause) for _ in range(WARM_UP + BURST)][WARM_UP:]


def dragging(widget, start, places):
    """Press at `start`; then each frame moves to the next of `places`, there and back."""
    send(widget, QEvent.Type.MouseButtonPress, start, LEFT, LEFT)
    route = cycle(places + places[-2:0:-1])
    return (
        lambda: send(widget, QEvent.Type.MouseMove, next(route), NO_BUTTON, LEFT),
        lambda: send(widget, QEvent.Type.MouseButtonRelease, start, LEFT, NO_BUTTON),
    )


def point_drag(user):
    canvas, points = user["canvas"], user.points
    numeric = len(user.store.document.data.numeric_inputs)
    row = np.abs(points.x[:, 0]).argmin()
    start = canvas.position_of(*[*points.x[row, :numeric], points.y[row, 0]][:2])
    places = [start + QPoint(10 + 2 * i, 2 * i - 30) for i in range(30)]
    return dragging(canvas.viewport(), start, places)


def slider_drag(name):
    def begin(user):
        track = user[name].track
        if name == "alpha":
            user.store.player.seek(5)  # α moves h at θᵏ, not the optimum
        first, last = (track.position_of(round(share * track.maximum())) for share in (0.2, 0.85))
        return dragging(track, QPoint(last + 6, 8), [QPoint(x, 8) for x in range(first, last, 2)])

    return begin


def playback(user):
    records = cycle(range(1, 200))
    return lambda: user.store.player.seek(next(records)), lambda: None


WORKS = {
    "Point drag": (CUBIC_BY_DESCENT, point_drag),
    "λ slider": (CUBIC_BY_DESCENT, slider_drag("lambda")),
    "τ slider": ({"solver": LocallyWeighted(0.1)}, slider_drag("tau")),
    "α slider": (CUBIC_BY_DESCENT, slider_drag("alpha")),
}


class Bench:
    """The window, and a bare plot of the same size."""

    def __init__(self):
        self.user, self._plot = open_window(), pg.PlotWidget()
        self._x, self._phases = np.linspace(0, 6, 512), count()
        self._curve = self._plot.plot(self._x, np.sin(self._x))
        self._plot.setRange(xRange=(0, 6), yRange=(-1.2, 1.2))
        self._plot.resize(*SIZE)
        queues = [q for q in self.user.store.job_queues if q.title in ("Fitting", "Drawing")]
        self._ours = Stopwatch(self.user["canvas"], lambda: any(q.running for q in queues))
        self._peer = Stopwatch(self._plot)

    def measure(self, name, size, settings, begin):
        """Until our fit is painted, until our whole frame is, and the peer's frame."""
        user, document = self.user, example(name, size=size)
        user.load(replace(document, settings=changed(document.settings, **settings)))
        (cause, end), our_times, peer_times = begin(user), [], []
        for _ in range(FRAMES // BURST):
            our_times += self._ours.burst(cause)
            user.settle()  # or our work at rest would slow the peer
            peer_times += self._peer.burst(self._move_curve)
        end()
        user.settle()
        return *np.percentile(our_times, 95, axis=0), np.percentile(peer_times, 95, axis=0)[1]

    def _move_curve(self):
        self._curve.setData(self._x, np.sin(self._x + next(self._phases) / 10))


def rows():
    bench = Bench()
    measure = bench.measure

    def row(work, size, measured, peer_name, peer_time, reach):
        title = f"{work}, {size:,} points (whole frame {1e3 * measured[1]:.1f} ms)"
        return Row(title, measured[0], peer_name, peer_time, at_most=reach)

    for work, setting in WORKS.items():
        small, medium, large = (measure("sine", size, *setting) for size in (100, 10**4, 10**6))
        yield row(work, 100, small, "bare plot", small[2], 3.5)
        yield row(work, 10**4, medium, "bare plot", medium[2], 3.5)
        yield row(work, 10**6, large, "100 points", small[0], 1.5)
    drag = measure("sine", 100, CUBIC_BY_DESCENT, point_drag)
    for size in (100, 10**6):
        played = measure("sine", size, CUBIC_BY_DESCENT, playback)
        yield row("Descent playback", size, played, "drag of 100", drag[0], 1.5)
    for size in (100, 10**4):
        boundary = measure("noisy", size, {"solver": Batch()}, point_drag)
        yield row("Boundary drag", size, boundary, "curve drag of 100", drag[0], 2)
        for solver in (Direct(), Batch()):
            squared = measure("noisy", size, {"solver": solver}, point_drag)
            logistic = measure("noisy", size, {"solver": solver, "loss": Logistic()}, point_drag)
            work = f"Logistic drag, {solver.title.lower()}"
            yield row(work, size, logistic, "least squares", squared[0], 2)
    bench.user.store.close()
