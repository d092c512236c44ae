"""Figures where two features meet, against statsmodels or a hand calculation."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from lfd_gui.model import Adam, Batch, Huber, InputError, Logistic, Pocket, Poisson, Polynomial, fit
from lfd_gui.model.studies.learning import learning_curve
from lfd_gui.model.studies.sweeps import sweep
from lfd_gui.model.studies.validation import cross_validate, deal, on_unseen, unseen_rows
from lfd_gui.model.typed_surface import descend, objective_for


@pytest.fixture
def random():
    return np.random.default_rng(18)


@pytest.fixture
def towns(random):
    """One town has a single house, at a price that no other says anything about."""
    frame = pd.DataFrame({"town": ["Aa1", *["Bb1", "Cc1"] * 8], "area": random.uniform(1, 6, 17)})
    return frame, 3 * frame.area + random.normal(size=17) + 300 * (frame.town != "Aa1")


def test_a_ridge_on_every_weight_always_leaves_an_optimum():
    x = np.array([2000.0, 2001, 2002])
    found = fit(x, [1, 1, 1], loss=Logistic(), ridge=1e-6, intercept=False)
    (theta,) = found.weights
    assert found.status is None
    assert np.sum(x / (1 + np.exp(theta * x))) == pytest.approx(1e-6 * theta, rel=1e-9)
    assert fit(x, [0, 0, 0], loss=Poisson(), ridge=1, penalize_intercept=True).status is None
    assert fit(x, [0, 0, 0], loss=Poisson(), lasso=1).status == "no-optimum"


@pytest.mark.parametrize("folds", [None, 4])
def test_cross_validation_leaves_out_a_level_that_its_fold_lacks(towns, folds):
    frame, price = towns
    found = fit(frame, price)
    X = np.column_stack([pd.get_dummies(frame.town).astype(float), frame.area])
    misses = []
    for rows in deal(17, folds or 17, 0):
        theta = np.linalg.lstsq(np.delete(X, rows, 0), np.delete(price, rows))[0]
        misses += [X[row] @ theta - price[row] for row in rows if row]
    expected = np.mean(np.square(misses))
    assert cross_validate(found.sample, found.settings, folds) == pytest.approx(expected)
    swept = sweep(found.sample, found.settings, "ridge", [0, 1e-9], folds)
    assert_allclose(swept.validation, expected, rtol=1e-5)
    assert "leaves out 1 row " in on_unseen(unseen_rows(found.sample, folds, 0))[0]


def test_a_learning_curve_leaves_out_levels_not_yet_seen(towns):
    found = fit(*towns)
    curve = learning_curve(found.sample, found.settings, None)
    assert curve.left_out and curve.validation[-1] < 5


@pytest.mark.parametrize("code", [99999999, -1e15])
def test_each_output_has_a_delta_that_no_far_value_moves(random, code):
    x = np.linspace(0, 10, 30)
    y = np.column_stack([1 + 2 * x, 1000 * x]) + random.normal(size=(30, 2)) * [0.3, 500]
    y[7, 0] = np.sign(code) * 1000
    expected = [sm.RLM(each, sm.add_constant(x)).fit(tol=1e-12).params for each in y.T]
    y[7, 0] = code
    assert_allclose(fit(x, y, loss=Huber()).weights.T, expected, rtol=2e-3)
    assert fit(x, y, loss=Huber(), solver=Batch(steps=3)).steps == 3


@pytest.mark.parametrize(("positives", "threshold"), [(2, 0.5), (1, 0.25), (3, 0.75)])
def test_a_probability_at_the_threshold_predicts_the_negative_class(positives, threshold):
    y = np.where(np.arange(4) < positives, 1, -1)
    found = fit([1, 4, 2, 3], y, loss=Logistic(), lasso=50, threshold=threshold)
    assert found.predict([0, 9]).tolist() == [-1, -1]
    assert found.e_in == positives / 4


def test_r2_is_centred_whenever_the_terms_span_a_constant(towns):
    frame, price = towns
    frame = frame.assign(plan=["flat", "house", "house"] * 5 + ["flat"] * 2)
    bare, usual = fit(frame, price, intercept=False), fit(frame, price)
    assert bare.terms == ["town=Aa1", "town=Bb1", "town=Cc1", "area", "plan=house"]
    assert bare.r2 == pytest.approx(usual.r2) and "uncentred" not in bare.summary()
    through_zero = fit(frame.area, price, intercept=False)
    assert through_zero.r2 == pytest.approx(sm.OLS(price, frame.area).fit().rsquared)
    assert "uncentred R²" in through_zero.summary()


@pytest.mark.parametrize("offset", [0, 2000])
def test_an_exact_fit_has_no_tests(random, offset):
    t = np.arange(12) / 10
    assert "no t or p" in fit(t + offset, 0.3 * t, basis=Polynomial(2)).summary()
    assert "no t or p" not in fit(t + offset, t + 1e-9 * random.normal(size=12)).summary()


def test_counts_need_no_spare_rows_and_say_when_they_vary_too_much(random):
    assert_allclose(fit([0, 1], [4, 9], loss=Poisson()).std_errors, np.sqrt([1 / 4, 1 / 4 + 1 / 9]))
    x = random.uniform(0, 2, 80)
    assert not fit(x, random.poisson(np.exp(1 + x)), loss=Poisson()).warnings
    y = random.poisson(np.exp(1 + x) * random.exponential(size=80))
    peer = sm.GLM(y, sm.add_constant(x), sm.families.Poisson()).fit()
    assert f"dispersion {peer.pearson_chi2 / 78:.3g}" in fit(x, y, loss=Poisson()).warnings[0]


@pytest.mark.parametrize(("unit", "count"), [(1, 3), (500, 3), (1e6, 3), (10, 1e7)])
def test_adam_does_not_diverge_on_counts_in_any_units(random, unit, count):
    x = random.uniform(0, unit, 40)
    y = random.poisson(count * np.exp(2 * x / unit))
    found = fit(x, y, loss=Poisson(), solver=Adam(steps=500))
    assert found.status != "diverged" and found.costs[-1] < found.costs[0]


@pytest.mark.parametrize(
    ("formula", "start", "solver", "diverges"),
    [
        ("u^4 - 2u^2 + v^2", (1e-4, 0), Batch, False),
        ("u^2 + v^2", (1e-6, 0), Adam, False),
        ("(u - 10^7)^2 - 10^14 + v^2", (0, 0), Batch, False),
        ("u^2 - v^2", (1, 1), Batch, True),
        ("v^2 - exp(u)", (1, 1), Batch, True),
    ],
)
def test_a_surface_diverges_only_by_running_away(formula, start, solver, diverges):
    chosen = solver(alpha=0.05, steps=400, start=start)
    assert (descend(objective_for(formula, chosen), chosen).status == "diverged") == diverges


@pytest.mark.parametrize(
    ("solver", "word"), [(Batch(alpha=1), "diverged"), (Batch(steps=3), "not converged")]
)
def test_a_run_that_fell_short_says_so(solver, word):
    found = fit([1, 2, 3], [2, 3, 5], solver=solver)
    assert word in found.warnings[0] and word in found.summary()
    with pytest.warns(UserWarning, match=word):
        found.predict([2])
    assert not fit([1, 2, 3], [1, -1, 1], solver=Pocket(steps=5)).warnings


def test_too_many_cells_are_refused_before_any_are_computed(monkeypatch):
    monkeypatch.setattr("lfd_gui.model.numerics.stable_problem.MAX_CELLS", 6000)
    monkeypatch.setattr(Polynomial, "constants", None)
    with pytest.raises(InputError, match="rows × terms"):
        fit(np.arange(2000), np.arange(2000), basis=Polynomial(3), loss=Huber())
