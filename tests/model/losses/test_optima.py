"""The optimum of each loss, against statsmodels, scikit-learn and linear programming."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.optimize import linprog, minimize
from sklearn.linear_model import LogisticRegression

from lfd_gui.model import (
    Absolute,
    Batch,
    Huber,
    InputError,
    Logistic,
    Newton,
    Poisson,
    Polynomial,
    fit,
)

SEEDS = range(6)


def inputs(seed, m=60):
    random = np.random.default_rng(seed)
    x = random.normal(size=(m, 3)) * [1, 30, 0.01] + [0, 2000, 0]
    return random, x, (x - x.mean(axis=0)) / x.std(axis=0) @ [1.0, -0.7, 0.3]


@pytest.mark.parametrize("seed", SEEDS)
def test_logistic_regression(seed):
    random, x, z = inputs(seed)
    y = np.sign(z + random.logistic(size=len(z)))
    expected = sm.Logit(y > 0, sm.add_constant(x)).fit(disp=0, tol=1e-13).params
    found = fit(x, y, loss=Logistic(), classes=True)
    assert_allclose(found.weights, expected, rtol=1e-8)
    assert found.status is None

    peer = LogisticRegression(C=1 / 2.5, solver="newton-cholesky", tol=1e-13).fit(x, y)
    found = fit(x, y, loss=Logistic(), classes=True, ridge=2.5)
    assert_allclose(found.weights, [*peer.intercept_, *peer.coef_[0]], rtol=1e-6)


@pytest.mark.parametrize("size", [0.3, 1e7])
@pytest.mark.parametrize("seed", SEEDS)
def test_poisson_regression_at_any_size_of_count(seed, size):
    random, x, z = inputs(seed)
    y = random.poisson(size * np.exp(z))
    expected = sm.GLM(y, sm.add_constant(x), sm.families.Poisson()).fit(tol=1e-13).params
    assert_allclose(fit(x, y, loss=Poisson()).weights, expected, rtol=1e-8)
    stepped = fit(x, y, loss=Poisson(), solver=Newton())
    assert stepped.status == "converged" and stepped.steps < 60


@pytest.mark.parametrize("seed", SEEDS)
def test_huber_with_its_own_delta(seed):
    random, x, z = inputs(seed)
    y = z + random.standard_t(2, len(z))
    peer = sm.RLM(y, sm.add_constant(x)).fit(tol=1e-12, maxiter=500)
    assert_allclose(fit(x, y, loss=Huber(1.345 * peer.scale)).weights, peer.params, rtol=1e-7)
    assert fit(x, y, loss=Huber()).fit.automatic()["delta"] == pytest.approx(
        1.345 * peer.scale, 6e-3
    )


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
@pytest.mark.parametrize("seed", SEEDS)
def test_least_absolute_deviations(seed, unit):
    random, x, z = inputs(seed, m=61)
    y = z + random.standard_cauchy(len(z))
    dual = linprog(-y, A_eq=sm.add_constant(x).T, b_eq=np.zeros(4), bounds=(-1, 1))
    weights = fit(x, y * unit, loss=Absolute()).weights / unit
    assert_allclose(weights, -dual.eqlin.marginals, rtol=1e-8)


@pytest.mark.parametrize("far", [1e8, 1e9, 1e12, 1e15])
def test_least_absolute_deviations_ignore_a_far_point(far):
    for count in range(5, 10):
        x = np.arange(float(count))
        weights = fit(x, [*(2 * x[:-1] + 1), far], loss=Absolute()).weights
        assert_allclose(weights, [1, 2], rtol=1e-9)


def test_least_absolute_deviations_with_ties_and_ridge():
    x = np.arange(9.0)
    assert 2 <= fit(x[:4], [1, 2, 3, 4], loss=Absolute(), basis=Polynomial(0)).weights[0] <= 3
    y = np.array([0.3, 1.1, 1.9, 3.4, 3.8, 5.5, 5.9, 7.2, 7.7])
    found = fit(x, y, loss=Absolute(), ridge=40).fit
    J = found.problem.objective
    peer = minimize(lambda theta: J.value(theta[:, None]), [0, 0], method="Nelder-Mead", tol=1e-12)
    assert found.optimal_cost == pytest.approx(peer.fun, rel=1e-9)


def escapes(rows, pinned):
    """Whether some θ has rows·θ ≥ 0, not all of them 0, and pinned·θ = 0."""
    best = linprog(
        -rows.sum(axis=0), -rows, np.zeros(len(rows)), pinned, np.zeros(len(pinned)), (-1, 1)
    )
    return -best.fun > 1e-7


def test_no_optimum_exactly_when_a_linear_programme_finds_a_way_out():
    outcomes = set()
    for seed in range(120):
        random = np.random.default_rng(seed)
        x = random.integers(-2, 3, (random.integers(4, 12), 2)).astype(float)  # with many ties
        X, y = np.c_[np.ones(len(x)), x], np.sign(x[:, 0] + random.normal(size=len(x)))
        found = fit(x, y, loss=Logistic(), classes=True)
        expected = escapes(X * y[:, None], X[:0])
        assert (found.status == "no-optimum") == expected, seed
        assert np.isfinite(found.weights).all()
        assert any("no optimum" in warning for warning in found.warnings) == expected
        counts = random.poisson(0.6, len(x))
        counted = escapes(-X[counts == 0], X[counts > 0]) if not counts.all() else False
        assert (fit(x, counts, loss=Poisson()).status == "no-optimum") == counted, seed
        outcomes |= {("classes", expected), ("counts", counted)}
    assert len(outcomes) == 4


def test_descent_on_separable_classes_grows_and_ridge_ends_that():
    x, y = [0, 1, 2, 3], [-1, -1, 1, 1]
    assert fit(x, y, loss=Logistic(), classes=True).e_in == 0
    for solver in Batch(steps=300), Newton(steps=30):
        found = fit(x, y, loss=Logistic(), classes=True, solver=solver)
        assert found.status == "no-optimum"
        assert (np.diff(np.linalg.norm(found.path, axis=1)) > 0).all()
    for ridge in 1e-13, 1:
        assert fit(x, y, loss=Logistic(), classes=True, ridge=ridge).status is None


def test_signals_of_a_thousand_overflow_nothing():
    z, y = np.array([-1000.0, 1000.0]), np.ones(2)
    with np.errstate(over="raise", invalid="raise"):
        assert Logistic().value(z, y).tolist() == [1000, 0]
        assert Logistic().derivative(z, y).tolist() == [-1, 0]
        assert Logistic().curvature(z, y).tolist() == [0, 0]
        assert Poisson().value(z, y).tolist() == [1000, np.inf]


def test_negative_counts_are_refused():
    with pytest.raises(
        InputError, match=r"counts, but y goes below 0, as far as −2.*least squares"
    ):
        fit([1, 2, 3], [1, -2, 3], loss=Poisson())
