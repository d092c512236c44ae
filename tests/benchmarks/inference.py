"""Weights, standard errors and leverage for a million rows of 10 inputs, from the raw arrays."""

import tracemalloc

import numpy as np
import statsmodels.api as sm

from lfd_gui.model import fit
from lfd_gui.model.inference.influence import influence
from lfd_gui.model.inference.likelihood import standard_errors
from tests.benchmarks.measure import Row, best_time

POINTS, INPUTS = 1_000_000, 10


def rows():
    random = np.random.default_rng(0)
    x = random.normal(size=(POINTS, INPUTS))
    y = x @ random.normal(size=INPUTS) + random.normal(size=POINTS)

    def ours():
        model = fit(x, y)
        return model.weights, model.std_errors, influence(model.fit).leverage[:, 0]

    def in_float64():
        """As the window first shows them, before the pass that makes every digit right."""
        model = fit(x, y)
        errors = standard_errors(model.fit)
        return model.fit.hypothesis.theta[:, 0], errors[:, 0], influence(model.fit).leverage[:, 0]

    def theirs():
        peer = sm.OLS(y, sm.add_constant(x)).fit()
        return peer.params, peer.bse, peer.get_influence().hat_matrix_diag

    work = "Weights, standard errors and leverage, 1e6 × 10"
    expected, peer_time = theirs(), best_time(theirs, 3)
    for precision, way in (("every digit", ours), ("float64", in_float64)):
        for found, wanted in zip(way(), expected, strict=True):
            np.testing.assert_allclose(found, wanted, rtol=1e-8)
        yield Row(f"{work}, {precision}", best_time(way, 3), "statsmodels", peer_time, at_least=2)
    tracemalloc.start()
    ours()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    yield Row(f"{work}: memory", peak, "the allowance", 300, at_most=1, unit="MB")
