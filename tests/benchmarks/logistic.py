"""Logistic regression on a million rows, from raw arrays."""

import tracemalloc

import numpy as np
from sklearn.linear_model import LogisticRegression

from lfd_gui.model import Logistic, fit
from tests.benchmarks.measure import Row, best_time

POINTS = 1_000_000
AGREEMENT = 1e-6  # of the weights; the peers are asked for no more


def rows():
    for inputs in (2, 10):
        yield from against_scikit_learn(inputs)


def against_scikit_learn(inputs):
    random = np.random.default_rng(0)
    x = random.normal(size=(POINTS, inputs))
    signal = x @ random.normal(size=inputs) + 0.5
    y = np.where(signal + random.logistic(size=POINTS) > 0, 1.0, -1.0)

    def ours():
        return fit(x, y, loss=Logistic()).weights

    weights = ours()
    times = {solver: peer_time(solver, x, y, weights) for solver in ("lbfgs", "newton-cholesky")}
    faster = min(times, key=times.get)
    work = f"Logistic regression, 1e6 rows of {inputs} inputs"
    yield Row(work, best_time(ours), f"scikit-learn's {faster}", times[faster], at_least=3)
    tracemalloc.start()
    ours()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    yield Row(f"{work}: memory", peak, "the allowance", 300, at_most=1, unit="MB")


def peer_time(solver, x, y, weights):
    """At the loosest tolerance that brings it to our weights."""
    for tolerance in 10.0 ** -np.arange(4, 13):
        peer = LogisticRegression(C=np.inf, solver=solver, tol=tolerance).fit(x, y)
        if np.abs([*peer.intercept_, *peer.coef_[0]] - weights).max() < AGREEMENT:
            return best_time(lambda peer=peer: peer.fit(x, y), repeats=3)
    raise AssertionError(f"{solver} never reached our weights")
