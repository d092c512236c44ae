"""Exact leave-one-out for 100 values of λ on 100,000 points."""

import numpy as np
from sklearn.linear_model import RidgeCV

from lfd_gui.model import Linear, Polynomial
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.sweeps import sweep
from tests.benchmarks.measure import Row, best_time

POINTS, RIDGES = 100_000, np.geomspace(1e-4, 1e4, 100)


def rows():
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, (POINTS, 10))
    y = np.sin(np.pi * x[:, :1]) + random.normal(0, 0.3, (POINTS, 1))
    yield _row("degree 9", x[:, :1].copy(), y, Polynomial(9))
    yield _row("10 inputs", x, y, Linear())


def _row(model, x, y, basis):
    def ours():
        return sweep(Sample(x, y), Settings(basis=basis), "ridge", RIDGES, None)

    X = np.ascontiguousarray(basis.values(x, {}))
    theirs = RidgeCV(RIDGES, store_cv_results=True).fit(X, y[:, 0]).cv_results_.mean(axis=0)
    error = np.abs(ours().validation / theirs - 1).max()
    if not error <= 1e-8:
        raise AssertionError(f"the errors are {error:.1e} away from RidgeCV's")
    peer = best_time(lambda: RidgeCV(RIDGES).fit(X, y[:, 0]), repeats=3)
    work = f"Leave-one-out path of 100 λ, 1e5 points, {model}"
    return Row(work, best_time(ours), "RidgeCV", peer, at_least=8)
