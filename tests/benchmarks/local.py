"""A 512-point curve of locally weighted regression on a million points."""

import warnings

import numpy as np
from statsmodels.nonparametric.kernel_regression import KernelReg

from lfd_gui.model.numerics.local.neighbourhood import Neighbourhood
from tests.benchmarks.measure import Row, best_time

POINTS, QUERIES, PEER_QUERIES, TAU = 1_000_000, 512, 16, 0.02
PEER = f"KernelReg, timed on {PEER_QUERIES} queries and scaled"


def rows():
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, (POINTS, 1))
    y = np.sin(np.pi * x) + random.normal(0, 0.3, x.shape)
    grid, spread = np.linspace(-1, 1, QUERIES)[:, None], np.ones(1)
    every = QUERIES // PEER_QUERIES

    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        regression = KernelReg(y[:, 0], x[:, 0], "c", reg_type="ll", bw=[TAU])
    prepared = Neighbourhood(x, y)
    curve = prepared.predict(grid, TAU, spread)
    error = np.abs(curve[::every, 0] - regression.fit(grid[::every])[0]).max()
    if not error <= 1e-9:
        raise AssertionError(f"the curve is {error:.1e} away from KernelReg's")

    peer = every * best_time(lambda: regression.fit(grid[::every]), repeats=3)
    raw = best_time(lambda: Neighbourhood(x, y).predict(grid, TAU, spread))
    yield Row("LWR curve from raw arrays, 1e6 points", raw, PEER, peer, at_least=60)
    taus = np.geomspace(2e-3, 20, 9)
    slowest = max(best_time(lambda tau=tau: prepared.predict(grid, tau, spread)) for tau in taus)
    yield Row("LWR curve for a new τ (slowest of 9), 1e6 points", slowest, PEER, peer, at_least=150)
