"""Dragging the start of four runs, against dragging a point: whole frames, at the 95th percentile.

A frame of the start's drag ends when the contours have painted the new paths.
"""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint

from lfd_gui.document.document import Kept
from lfd_gui.files.examples import example
from lfd_gui.model import Adam, Batch, Momentum, Nesterov
from lfd_gui.model.parameters import changed
from tests.benchmarks.frames import BURST, CUBIC_BY_DESCENT, FRAMES, Stopwatch, dragging, point_drag
from tests.benchmarks.measure import Row
from tests.benchmarks.stage import open_window

STEPS = 500
# The rates are so low that no run converges before its last step.
TEAMS = {
    "four rates": [Batch(alpha=alpha, steps=STEPS) for alpha in (1e-3, 2e-3, 4e-3, 8e-3)],
    "four optimisers": [
        kind(alpha=1e-3, steps=STEPS) for kind in (Batch, Momentum, Nesterov, Adam)
    ],
}


def start_drag(user):
    contours = user["contours"]
    start = contours.viewport().rect().center()
    places = [start + QPoint(10 + 2 * i, 2 * i - 30) for i in range(30)]
    return dragging(contours.viewport(), start, places)


def rows():
    user, plain = open_window(), example("sine", size=100)
    store = user.store
    plain = replace(plain, settings=changed(plain.settings, **CUBIC_BY_DESCENT))

    def waiting_for(*titles):
        return lambda: any(queue.running for queue in store.job_queues if queue.title in titles)

    watches = {
        "canvas": Stopwatch(user["canvas"], waiting_for("Fitting", "Drawing")),
        "contours": Stopwatch(user["contours"], waiting_for("Fitting")),
    }

    def burst(document, plot, begin):
        """The times of its frames, and the fewest steps of a run in the last of them."""
        user.load(document)
        cause, end = begin(user)
        times = [whole for _, whole in watches[plot].burst(cause)]
        runs = [store.result.run, *(other.run for other in store.result.comparison.others)]
        end()
        user.settle()
        return times, min(run.steps[-1] if run else 0 for run in runs)

    for team, solvers in TEAMS.items():
        present, *others = (changed(plain.settings, solver=solver) for solver in solvers)
        kept = tuple(Kept(settings, slot) for slot, settings in enumerate(others))
        compared = replace(plain, settings=present, kept=kept)
        ours, peers = [], []
        for _ in range(FRAMES // BURST):
            peers += burst(plain, "canvas", point_drag)[0]
            times, steps = burst(compared, "contours", start_drag)
            ours += times
        work = f"Start drag, {team} of {STEPS} steps (at least {steps} of each in a frame)"
        yield Row(work, np.percentile(ours, 95), "point drag", np.percentile(peers, 95))
    store.close()
