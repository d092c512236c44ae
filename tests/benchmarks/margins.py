"""The SVM: a drag of a support vector against a logistic drag, and the digits against libsvm."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint
from sklearn.svm import SVC

from lfd_gui.files.examples import example
from lfd_gui.model import SVM, Logistic, PolynomialKernel, RBFKernel, fit
from lfd_gui.model.parameters import changed
from tests.benchmarks.frames import BURST, Stopwatch, dragging
from tests.benchmarks.measure import Row, best_time
from tests.benchmarks.stage import open_window

FRAMES = 80
POLYNOMIAL = {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}


def rows():
    yield from drags()
    if (path := Path(os.environ.get("LFD_REFERENCE", "")) / "courses/features.train").exists():
        yield from digits(np.loadtxt(path))


def drags():
    user = open_window()
    canvas = user["canvas"]
    queues = [queue for queue in user.store.job_queues if queue.title in ("Fitting", "Drawing")]
    stopwatch = Stopwatch(canvas, lambda: any(queue.running for queue in queues))

    def measure(size, **settings):
        document = example("noisy", size=size)
        user.load(replace(document, settings=changed(document.settings, **settings)))
        margins = user.store.result.fit.margins
        start = canvas.position_of(*user.points.x[margins.on_edge[0] if margins else 0])
        places = [start + QPoint(10 + 2 * i, 2 * i - 30) for i in range(30)]
        cause, end = dragging(canvas.viewport(), start, places)
        times = [frame for _ in range(FRAMES // BURST) for frame, _ in stopwatch.burst(cause)]
        end()
        user.settle()
        return np.median(times)

    for size in 100, 1_000:
        peer = measure(size, loss=Logistic())
        for kernel in None, PolynomialKernel(2), RBFKernel(1):
            work = f"Support vector drag, {kernel.noun if kernel else 'no kernel'}, {size:,} points"
            yield Row(work, measure(size, solver=SVM(1, kernel)), "logistic", peer, at_most=2)
    user.store.close()


def digits(table):
    x, y = table[:, 1:], np.where(table[:, 0] == 1, 1, -1)

    def row(C, kernel, oracle, **reach):
        ours = best_time(lambda: fit(x, y, solver=SVM(C, kernel)), 2)
        peer = best_time(lambda: SVC(C=C, **oracle).fit(x, y), 1)
        work = f"SVM, {kernel.noun if kernel else 'no kernel'}, C = {C}, 1 against the other digits"
        return Row(work, ours, "scikit-learn", peer, **reach)

    yield row(1000, None, {"kernel": "linear"}, at_least=5)
    yield row(1000, PolynomialKernel(2), POLYNOMIAL, at_least=5)
    for C in 1, 1000:
        yield row(C, RBFKernel(1), {"gamma": 1}, at_most=2)
