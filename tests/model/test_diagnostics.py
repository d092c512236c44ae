"""Tests of weights, intervals, influence and ROC curves, against statsmodels and scikit-learn."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn import metrics

from lfd_gui.model import Absolute, Batch, Discriminant, Huber, InputError, Logistic, Poisson, fit
from lfd_gui.model.fitting import with_numerics
from lfd_gui.model.inference import likelihood
from lfd_gui.model.inference.influence import (
    influence,
    normal_quantiles,
    residual_at_distance,
    residuals,
)
from lfd_gui.model.inference.intervals import intervals_at
from lfd_gui.model.inference.roc import rates, roc_curve

RANDOM = np.random.default_rng(3)
X = RANDOM.normal(size=(60, 2)) + np.array([0, 5])
Z = X @ [0.8, -0.4] + 2
Y = Z + RANDOM.normal(size=60)
CLASSES = (RANDOM.logistic(size=60) < Z) * 1.0
COUNTS = RANDOM.poisson(np.exp(Z)) * 1.0
DESIGN = sm.add_constant(X)


def pair(kind, **options):
    if kind == "squared":
        return fit(X, Y, **options), sm.OLS(Y, DESIGN).fit()
    y, loss, family = {
        "logistic": (CLASSES, Logistic(), sm.families.Binomial()),
        "poisson": (COUNTS, Poisson(), sm.families.Poisson()),
    }[kind]
    peer = sm.GLM(y, DESIGN, family)
    return fit(X, y, loss=loss, **options), peer.fit(peer.fit(tol=1e-14).params)


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize("kind", ["squared", "logistic", "poisson"])
def test_weights_and_rows_agree_with_statsmodels(kind, scale):
    ours, peer = pair(kind, scale=scale)
    expected = [peer.bse, peer.tvalues, peer.pvalues, *peer.conf_int().T]
    for exact in (True, False):
        assert_allclose(
            np.squeeze(likelihood.weight_tests(with_numerics(ours.fit, exact))), expected, rtol=1e-8
        )
    rows, theirs = influence(ours.fit), peer.get_influence()
    expected = [theirs.hat_matrix_diag, theirs.resid_studentized, theirs.cooks_distance[0]]
    assert_allclose(np.squeeze(rows), expected, rtol=1e-8)
    misses = residuals(ours.settings, ours.fit.h(X), ours.sample.y)[:, 0]
    assert_allclose(misses, peer.model.endog - peer.fittedvalues, atol=1e-10)
    leverage, standardised, distance = np.squeeze(rows)[:, 0]
    assert residual_at_distance(distance, leverage, 3) == pytest.approx(abs(standardised))


@pytest.mark.parametrize("kind", ["squared", "poisson"])
def test_the_band_for_the_mean(kind):
    ours, peer = pair(kind)
    expected = peer.get_prediction(DESIGN).conf_int().T
    assert_allclose(np.squeeze(ours.intervals(X).mean), expected, rtol=1e-8)


@pytest.mark.parametrize("intercept", [True, False])
def test_prediction_intervals_and_adjusted_r2(intercept):
    design = DESIGN if intercept else X
    ours, peer = fit(X, np.c_[COUNTS, Y], intercept=intercept), sm.OLS(Y, design).fit()
    edges = np.array(ours.intervals(X).new)[:, :, 1]
    assert_allclose(edges, peer.get_prediction(design).conf_int(obs=True).T, rtol=1e-10)
    assert likelihood.adjusted_r2(ours.fit)[1] == pytest.approx(peer.rsquared_adj)
    assert_allclose(
        influence(ours.fit).cooks_distance[:, 1], peer.get_influence().cooks_distance[0]
    )


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (lambda: fit(X, Y, ridge=1), "penalty"),
        (lambda: fit(X, Y, lasso=1), "penalty"),
        (lambda: fit(X[:, [0, 0]], Y), "rank 2 of 3"),
        (lambda: fit(X[:3], Y[:3]), "more points"),
        (lambda: fit(X, Y, loss=Huber()), "no distribution"),
        (lambda: fit(X, Y, loss=Absolute()), "no distribution"),
        (lambda: fit(X, Z > 0, loss=Logistic()), "no optimum"),
        (lambda: fit(X, CLASSES, solver=Discriminant()), "discriminant"),
        (lambda: fit(X, Y, solver=Batch()), "run"),
    ],
)
def test_where_the_formulas_fail_there_is_a_reason(model, cause):
    ours = model()
    assert cause in likelihood.why_no_errors(ours.fit)
    assert likelihood.weight_tests(ours.fit) is None
    with pytest.raises(InputError, match=cause):
        intervals_at(ours.fit, X)


def test_a_repeated_column_changes_no_influence():
    assert_allclose(influence(fit(X[:, [0, 1, 1]], Y).fit), influence(fit(X, Y).fit), rtol=1e-9)


def test_a_row_that_the_fit_must_go_through_has_no_distance():
    rows = influence(fit([8, 8, 8, 8, 19], [1, 2, 4, 3, 9]).fit)
    assert rows.leverage[-1] == pytest.approx(1)
    assert np.isnan(rows.cooks_distance[:, 0]).tolist() == [False] * 4 + [True]


def test_normal_quantiles_keep_the_order_of_the_rows():
    found = normal_quantiles(np.array([5, np.nan, -1, 0]))
    assert_allclose(found, [0.967421566, np.nan, -0.967421566, 0])


def test_roc_with_ties_agrees_with_scikit_learn():
    signal, y = Z.round(1), 2 * CLASSES - 1
    curve = roc_curve(signal, y)
    assert_allclose(curve, metrics.roc_curve(y, signal, drop_intermediate=False)[:2])
    assert curve.auc == pytest.approx(metrics.roc_auc_score(y, signal))
    assert roc_curve(signal, np.ones(60)) is None
    called = np.where(signal > 0, 1, -1)
    found = rates(*metrics.confusion_matrix(y, called, labels=[1, -1]).ravel())
    assert found[:2] == (metrics.precision_score(y, called), metrics.recall_score(y, called))
    assert rates(0, 3, 0, 4) == (None, 0, 0)
