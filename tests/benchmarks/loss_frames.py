"""Frames of a λ₁ drag, and of a point drag under each loss for curves, at the 95th percentile."""

from dataclasses import replace

import numpy as np

from lfd_gui.files.examples import example
from lfd_gui.model import Absolute, Huber, Poisson, Polynomial, Squared
from lfd_gui.model.parameters import changed
from tests.benchmarks.frames import BURST, Stopwatch, point_drag, slider_drag
from tests.benchmarks.measure import Row
from tests.benchmarks.stage import open_window

FRAMES = 160


def rows():
    user = open_window()
    queues = [queue for queue in user.store.job_queues if queue.title in ("Fitting", "Drawing")]
    stopwatch = Stopwatch(user["canvas"], lambda: any(queue.running for queue in queues))

    def measure(name, size, begin, **settings):
        """Until the new fit is painted."""
        document = example(name, size=size)
        user.load(replace(document, settings=changed(document.settings, **settings)))
        cause, end = begin(user)
        times = [frame for _ in range(FRAMES // BURST) for frame, _ in stopwatch.burst(cause)]
        end()
        user.settle()
        return np.percentile(times, 95)

    small, large = (
        measure("sine", size, slider_drag("lasso"), basis=Polynomial(3), lasso=1.0)
        for size in (100, 10**6)
    )
    yield Row("λ₁ slider, 1,000,000 points", large, "100 points", small, at_most=1.5)
    for name, loss in ("outliers", Huber()), ("outliers", Absolute()), ("counts", Poisson()):
        for size in (100, 10**4):
            ours, peer = (measure(name, size, point_drag, loss=each) for each in (loss, Squared()))
            work = f"Point drag under {loss.noun}, {size:,} points"
            yield Row(work, ours, "least squares", peer, at_most=2)
    user.store.close()
