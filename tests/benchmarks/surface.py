"""Dragging the start on a typed surface, against dragging a point: frames, at the 95th centile."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.surfaces import surface_document
from lfd_gui.files.examples import example
from lfd_gui.model.parameters import changed
from tests.benchmarks.frames import BURST, CUBIC_BY_DESCENT, FRAMES, Stopwatch, dragging, point_drag
from tests.benchmarks.measure import Row
from tests.benchmarks.stage import open_window


def start_drag(user):
    plot = user["surface-map"]
    places = [plot.position_of(-1.1 + i / 50, 1 - i / 50) for i in range(30)]
    return dragging(plot.viewport(), plot.position_of(-1.2, 1), places)


def rows():
    user, plain = open_window(), example("sine", size=100)
    plain = replace(plain, settings=changed(plain.settings, **CUBIC_BY_DESCENT))
    race = replace(surface_document("rosenbrock"), race=True)
    queues = [queue for queue in user.store.job_queues if queue.title == "Fitting"]
    watches = {}

    def burst(document, plot, begin):
        user.load(document)
        if plot not in watches:
            watches[plot] = Stopwatch(user[plot], lambda: any(queue.running for queue in queues))
        cause, end = begin(user)
        times = [whole for _, whole in watches[plot].burst(cause)]
        end()
        user.settle()
        return times

    ours, peers = [], []
    for _ in range(FRAMES // BURST):
        peers += burst(plain, "canvas", point_drag)
        ours += burst(race, "surface-map", start_drag)
    work = "Start drag, four optimisers of 500 steps on Rosenbrock’s valley"
    yield Row(work, np.percentile(ours, 95), "point drag", np.percentile(peers, 95))
    user.store.close()
