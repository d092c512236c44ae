"""A path of 100 values of λ₁ on 100,000 rows of 50 inputs, from the raw arrays."""

import numpy as np
from sklearn import linear_model

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.lasso_path import lasso_path
from tests.benchmarks.measure import Row, best_time

POINTS, INPUTS = 100_000, 50


def rows():
    random = np.random.default_rng(0)
    for name, shared in ("independent", 0), ("correlated", 1):
        x = random.normal(size=(POINTS, INPUTS)) + shared * random.normal(size=(POINTS, 1))
        y = x[:, :10] @ random.normal(size=10) + random.normal(size=POINTS)
        yield _row(name, x, y)


def _row(name, x, y):
    lassos = np.geomspace(1e-3, 1, 100) * np.abs(x.T @ y).max()

    def ours():
        return lasso_path(Sample(x, y[:, None]), Settings(intercept=False), lassos)[1][:, :, 0]

    def theirs():
        found = linear_model.lasso_path(x, y, alphas=lassos / POINTS, tol=1e-10, max_iter=10**5)
        return found[1].T[::-1]

    error = np.abs(ours() - theirs()).max()
    if not error <= 1e-6:
        raise AssertionError(f"the weights are {error:.1e} away from lasso_path's")
    work = f"Path of 100 λ₁, 1e5 × 50 {name} inputs"
    return Row(work, best_time(ours), "lasso_path", best_time(theirs), at_most=1)
