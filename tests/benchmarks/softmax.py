"""Softmax beside scikit-learn, and the frames of its drag beside those of two classes."""

import tracemalloc
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from lfd_gui.document.digits import PIXELS, shipped_digits
from lfd_gui.files.examples import example
from lfd_gui.model import Logistic, fit
from tests.benchmarks.frames import BURST, Stopwatch, point_drag
from tests.benchmarks.measure import Row, best_time
from tests.benchmarks.stage import open_window

AGREEMENT = 1e-6  # of the weights; the peers are asked for no more
FRAMES = 160


def rows():
    random = np.random.default_rng(0)
    x = random.normal(size=(100_000, 10))
    y = (x @ random.normal(size=(10, 5)) + random.gumbel(size=(len(x), 5))).argmax(axis=1)
    work = "Softmax, 1e5 rows of 10 inputs and 5 classes"
    yield beside_scikit_learn(work, x, y, 0, ("lbfgs", "newton-cholesky"), at_most=1)
    tracemalloc.start()
    fit(x, y, loss=Logistic())
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    yield Row(f"{work}: memory", peak, "the allowance", 300, at_most=1, unit="MB")
    yield from drags()
    work = "Softmax, 5,000 images of 400 pixels and 10 classes"
    yield beside_scikit_learn(work, *large_digits(), 1, ("newton-cg",), at_most=2)


def large_digits():
    """The shipped ones in a frame of faint noise, which makes them 20 × 20."""
    table = shipped_digits()[0]
    ink = (np.column_stack([table[name].values for name in PIXELS]) + 1) / 2
    frame = np.random.default_rng(0).uniform(0, 0.1, (len(ink), 400 - len(PIXELS)))
    return np.hstack([ink, frame]), table["digit"].values


def beside_scikit_learn(work, x, y, ridge, solvers, at_most):
    def ours():
        return fit(x, y, loss=Logistic(), ridge=ridge).weights

    weights = ours()
    times = {solver: peer_time(solver, x, y, ridge, weights) for solver in solvers}
    faster = min(times, key=times.get)
    return Row(work, best_time(ours, 2), f"scikit-learn's {faster}", times[faster], at_most)


def peer_time(solver, x, y, ridge, weights):
    """At the loosest tolerance that brings it to our weights."""
    for tolerance in 10.0 ** -np.arange(6, 13):
        C = 1 / ridge if ridge else np.inf
        peer = LogisticRegression(C=C, solver=solver, tol=tolerance, max_iter=5_000).fit(x, y)
        theirs = np.vstack([peer.intercept_, peer.coef_.T])
        if np.abs(theirs - theirs.mean(axis=1, keepdims=True) - weights).max() < AGREEMENT:
            return best_time(lambda peer=peer: peer.fit(x, y), repeats=2)
    return np.inf


def drags():
    user = open_window()
    queues = [queue for queue in user.store.job_queues if queue.title in ("Fitting", "Drawing")]
    stopwatch = Stopwatch(user["canvas"], lambda: any(queue.running for queue in queues))

    def measure(name, size, noise):
        document = example(name, size, noise)
        user.load(replace(document, settings=document.settings.but(loss=Logistic())))
        cause, end = point_drag(user)
        times = [frame for _ in range(FRAMES // BURST) for frame, _ in stopwatch.burst(cause)]
        end()
        user.settle()
        return np.percentile(times, 95)

    for size in (100, 10**4):
        ours, peer = measure("three", size, 0.5), measure("noisy", size, 0.1)
        yield Row(f"Point drag under softmax, {size:,} points", ours, "two classes", peer, 2)
    user.store.close()
