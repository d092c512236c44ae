"""Frames of the whole window: from an input event until every view has painted its effect.

Frames alternate with the peer's in short bursts, so both meet the same state of the machine.
"""

import time
from dataclasses import replace
from itertools import count

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication

from lfd_gui.document.examples import example
from lfd_gui.model import Batch, LocallyWeighted, Polynomial
from lfd_gui.model.settings import changed
from tests.benchmarks.measure import Row
from tests.benchmarks.stage import SIZE, open_window
from tests.ui.user import LEFT, NO_BUTTON, send

FRAMES, BURST = 240, 20
CUBIC_BY_DESCENT = {"basis": Polynomial(3), "solver": Batch()}


def bare_plot():
    """A frame of the peer."""
    plot, x, phases = pg.PlotWidget(), np.linspace(0, 6, 512), count()
    curve = plot.plot(x, np.sin(x))
    plot.setRange(xRange=(0, 6), yRange=(-1.2, 1.2))
    plot.resize(*SIZE)

    def frame():
        curve.setData(x, np.sin(x + next(phases) / 10))
        # One turn for the scene to ask for a repaint, and one to make it.
        QApplication.processEvents()
        QApplication.processEvents()

    return plot, frame


def until_painted(user):
    store = user.store
    watched = [lane for lane in store.lanes if lane.title in ("Fitting", "Drawing")]
    while store.result.document is not store.document or any(lane.running for lane in watched):
        QApplication.processEvents()
    QApplication.processEvents()
    QApplication.processEvents()


def dragging(user, widget, start, places):
    """Press at `start`; then each frame moves to the next of `places`, there and back."""
    send(widget, QEvent.Type.MouseButtonPress, start, LEFT, LEFT)
    route = places + places[-2:0:-1]
    for index in count():
        before = user.store.document
        send(widget, QEvent.Type.MouseMove, route[index % len(route)], NO_BUTTON, LEFT)
        assert user.store.document is not before
        until_painted(user)
        if (yield):
            send(widget, QEvent.Type.MouseButtonRelease, start, LEFT, NO_BUTTON)
            yield user.settle()


def point_drag(user):
    canvas, points = user["canvas"], user.points
    row = np.abs(points.x[:, 0]).argmin()
    start = canvas.position_of(*[*points.x[row], points.y[row, 0]][:2])
    places = [start + QPoint(10 + 2 * i, 2 * i - 30) for i in range(30)]
    return dragging(user, canvas.viewport(), start, places)


def slider_drag(name, low, high):
    def frames(user):
        slider = user[name]
        first, last = (slider.track.position_of(round(share * 600)) for share in (low, high))
        places = [QPoint(x, 8) for x in range(first, last, 2)]
        return dragging(user, slider.track, QPoint(last + 6, 8), places)

    return frames


def playback(user):
    for step in count():
        user.store.player.seek(1 + step % 200)
        until_painted(user)
        yield


def time_frames(user, frames, peer):
    """The 95th percentiles of ours and of the peer's."""
    plot, peer_frame = peer
    times = [], []
    for _ in range(FRAMES // BURST):
        for window, frame, taken in zip(
            (user.window, plot), (lambda: next(frames), peer_frame), times, strict=True
        ):
            window.show()
            window.raise_()
            for _ in range(3):
                time.sleep(0.005)
                frame()
            for _ in range(BURST):
                start = time.perf_counter()
                frame()
                taken.append(time.perf_counter() - start)
    plot.hide()
    frames.send(True)
    return [float(np.percentile(taken, 95)) for taken in times]


def rows():
    user, peer = open_window(), bare_plot()

    def measure(name, size, settings, frames):
        document = example(name, size=size)
        user.load(replace(document, settings=changed(document.settings, **settings)))
        return time_frames(user, frames(user), peer)

    works = {
        "Point drag": (CUBIC_BY_DESCENT, point_drag),
        "λ slider": (CUBIC_BY_DESCENT, slider_drag("lambda", 0.2, 0.85)),
        "τ slider": ({"solver": LocallyWeighted(0.1)}, slider_drag("tau", 0.2, 0.85)),
        "α slider": (CUBIC_BY_DESCENT, slider_drag("alpha", 0.2, 0.85)),
        "Descent playback": (CUBIC_BY_DESCENT, playback),
    }
    small = {}
    for work, (settings, frames) in works.items():
        for size in (100, 10_000):
            ours, bare = measure("sine", size, settings, frames)
            small.setdefault(work, ours)
            yield Row(f"{work}, {size:,} points", ours, "bare plot", bare, at_most=4)
        ours, _ = measure("sine", 1_000_000, settings, frames)
        yield Row(f"{work}, 1,000,000 points", ours, "100 points", small[work], at_most=1.5)
    for size in (100, 10_000):
        ours, _ = measure("noisy", size, {"solver": Batch()}, point_drag)
        yield Row(
            f"Boundary drag, {size:,} points", ours, "curve drag", small["Point drag"], at_most=2
        )
    user.store.close()
