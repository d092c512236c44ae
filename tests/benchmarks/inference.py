"""Weights, standard errors and leverage for a million rows of 10 inputs, from the raw arrays."""

import tracemalloc

import numpy as np
import statsmodels.api as sm

from lfd_gui.model import fit
from lfd_gui.model.inference import standard_errors
from lfd_gui.model.influence import influence
from tests.benchmarks.measure import Row, best_time

POINTS, INPUTS = 1_000_000, 10


def rows():
    random = np.random.default_rng(0)
    x = random.normal(size=(POINTS, INPUTS))
    y = x @ random.normal(size=INPUTS) + random.normal(size=POINTS)

    def ours():
        model = fit(x, y)
        return model.weights, standard_errors(model)[:, 0], influence(model).leverage[:, 0]

    def theirs():
        peer = sm.OLS(y, sm.add_constant(x)).fit()
        return peer.params, peer.bse, peer.get_influence().hat_matrix_diag

    for found, expected in zip(ours(), theirs(), strict=True):
        np.testing.assert_allclose(found, expected, rtol=1e-8)
    work = "Weights, standard errors and leverage, 1e6 × 10"
    yield Row(work, best_time(ours, 3), "statsmodels", best_time(theirs, 3), at_least=2)
    tracemalloc.start()
    ours()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    yield Row(f"{work}: memory", peak, "the allowance", 300, at_most=1, unit="MB")
