"""Groups, products with categories, splines and a report's figures, against their peers."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy.interpolate import CubicSpline
from scipy.stats import chi2
from sklearn.linear_model import ElasticNet, PoissonRegressor, QuantileRegressor
from statsmodels.stats.outliers_influence import variance_inflation_factor

from lfd_gui.model import (
    Absolute,
    Gaussian,
    Huber,
    InputError,
    Linear,
    LocallyWeighted,
    Logistic,
    Poisson,
    Polynomial,
    Spline,
    Terms,
    fit,
)
from lfd_gui.model.catalogue.courses import COURSES
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.fitting import fit_sample
from lfd_gui.model.numerics.dragging import ExtendedSample
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.learning import learning_curve
from lfd_gui.model.studies.validation import cross_validate


def table(rows):
    random = np.random.default_rng(5)
    a, b = random.uniform(1, 4, (2, rows))
    g, s = random.choice(list("pqr"), rows), random.choice(["female", "male"], rows)
    z = np.sin(a) + 0.4 * (g == "q") * a - 0.3 * b + 0.2 * (s == "male")
    noisy = z + random.normal(0, 0.5, rows)
    columns = {"y": noisy, "n": random.poisson(np.exp(z + 1)), "c": 1 * (noisy > 0.2)}
    return pd.DataFrame({"a": a, "g": g, "b": b, "s": s, **columns})


SMALL, LARGE = table(150), table(2_000)  # on either side of the turn to `numerics`
INPUTS = ["a", "g", "b", "s"]
FORMULAS = {
    "(a + b + s) * g": {"by": "g"},
    "(a*b + I(a**2) + I(b**2) + g) * s": {"basis": Polynomial(2), "by": "s"},
    "g * (a + b + s) - 1": {"by": "g", "intercept": False},
    "a * g + s": {"basis": Terms("a, a*g")},
    "g * s": {"basis": Terms("g*s, s")},
    "a + b + g + s + a:b": {"basis": Terms("., a, a*b")},
    "(a + b + g) * s": {"basis": Terms("., .*s")},
    "np.log(a) * g * s": {"basis": Terms("log(a), s*log(a)"), "by": "g"},
    "g + s + I(a/b*(g=='q')*(s=='male')) + I(a/b*(g=='r')*(s=='male'))": {
        "basis": Terms("-g*a*s/b")
    },
    "I(1*((a>2) & (a<=3))) + np.minimum(a, b) + g + s": {
        "basis": Terms("2 < a <= 3, min(a, b, 9)")
    },
}


@pytest.mark.parametrize("data", [SMALL, LARGE], ids=["small", "large"])
@pytest.mark.parametrize("formula", FORMULAS)
def test_least_squares_agrees_with_the_formula_of_statsmodels(formula, data):
    ours = fit(data[INPUTS], data.y, **FORMULAS[formula])
    peer = smf.ols(f"y ~ {formula}", data).fit()
    assert len(ours.terms) == ours.rank == len(peer.params)
    assert_allclose(ours.predict(data[:9]), peer.fittedvalues[:9], atol=1e-11)
    assert_allclose(ours.fit.features(ours.sample.x) @ ours.weights, peer.fittedvalues, atol=1e-11)
    assert_allclose(np.sort(ours.std_errors), np.sort(peer.bse), rtol=1e-9)
    figures = [ours.sigma**2, ours.f, ours.f_p, ours.aic, ours.bic]
    assert_allclose(
        figures, [peer.scale, peer.fvalue, peer.f_pvalue, peer.aic, peer.bic], rtol=1e-8
    )
    expected = peer.get_prediction(data[:9])
    intervals = np.transpose(ours.intervals(data[:9]), (0, 2, 1))
    assert_allclose(intervals, [expected.conf_int(), expected.conf_int(obs=True)], atol=1e-10)


def test_terms_name_their_levels():
    ours = fit(SMALL[["a", "g"]], SMALL.y, by="g")
    assert ours.terms == ["1", "a", "g=q", "g=r", "a·(g=q)", "a·(g=r)"]
    assert_allclose(ours.weights, smf.ols("y ~ a * g", SMALL).fit().params.iloc[[0, 3, 1, 2, 4, 5]])


def test_a_curve_for_each_group_keeps_its_digits_over_calendar_years():
    data = SMALL.assign(a=SMALL.a + 2000)
    ours = fit(data[["a", "g"]], data.y, basis=Polynomial(5), by="g")
    for _, group in data.groupby("g"):
        alone = np.polynomial.Polynomial.fit(group.a, group.y, 5)
        assert_allclose(ours.predict(group), alone(group.a), atol=1e-9)


@pytest.mark.parametrize("data", [SMALL, LARGE], ids=["small", "large"])
@pytest.mark.parametrize(
    ("loss", "y", "family"),
    [(Logistic(), "c", sm.families.Binomial()), (Poisson(), "n", sm.families.Poisson())],
)
def test_other_likelihoods_have_aic_and_a_ratio_test(loss, y, family, data):
    small, large = (fit(data[["a", "g"]], data[y], loss=loss, by=by) for by in (None, "g"))
    peers = [smf.glm(f"{y} ~ a {sign} g", data, family=family).fit(tol=1e-12) for sign in "+*"]
    assert_allclose([large.aic, large.bic], [peers[1].aic, peers[1].bic_llf], rtol=1e-10)
    assert large.sigma is large.f is None
    test = small.test_against(large)
    ratio = 2 * (peers[1].llf - peers[0].llf)
    assert_allclose([test.statistic, test.p], [ratio, chi2.sf(ratio, 2)], rtol=1e-7)
    expected = peers[1].get_prediction(data[:5]).conf_int().T
    assert_allclose(large.intervals(data[:5]).mean, expected, rtol=1e-6)


def test_the_f_test_goes_by_what_the_terms_span():
    line, spline = (fit(SMALL.a, SMALL.y, basis=basis) for basis in (Linear(), Spline(3)))
    peers = [sm.OLS(SMALL.y, each.fit.features(each.sample.x)).fit() for each in (spline, line)]
    test = spline.test_against(line)
    assert_allclose([test.statistic, test.p, test.freedom[0]], peers[0].compare_f_test(peers[1]))
    for other, cause in [
        (fit(SMALL.a, SMALL.y, basis=Polynomial(2)), "neither model"),
        (fit(SMALL.a, SMALL.y, ridge=1), "penalty"),
        (fit(SMALL.a[1:], SMALL.y[1:]), "same rows"),
        (spline, "same curves"),
    ]:
        with pytest.raises(InputError, match=cause):
            spline.test_against(other)


@pytest.mark.parametrize("data", [SMALL, LARGE], ids=["small", "large"])
@pytest.mark.parametrize("options", [{}, {"ridge": 2.0}, {"intercept": False}])
def test_vif_is_that_of_each_term_on_the_others(options, data):
    ours = fit(data[["a", "g"]], data.y, by="g", **options)
    X = ours.fit.features(ours.sample.x)
    others = [
        sm.OLS(X[:, j], np.delete(X, j, 1)).fit() for j in range("intercept" not in options, 6)
    ]
    assert_allclose(ours.vif, [1 / (1 - each.rsquared) for each in others], rtol=1e-8)


def test_only_dependent_terms_have_an_infinite_vif():
    vif = fit(SMALL[["a", "b"]], SMALL.y, basis=Terms("a, 2a, b")).vif
    alone = variance_inflation_factor(sm.add_constant(SMALL[["a", "b"]]).to_numpy(), 2)
    assert_allclose(vif, [np.inf, np.inf, alone])


@pytest.mark.parametrize("basis", [Linear(), Spline(2), Gaussian(2)], ids=repr)
def test_groups_take_penalties_and_other_losses(basis):
    x, y = SMALL[["a", "g"]], SMALL.y
    ours = fit(x, y, basis=basis, by="g", ridge=1.5, lasso=1.5)
    X = ours.fit.features(ours.sample.x)[:, 1:]
    peer = ElasticNet(3 / 150, l1_ratio=0.5, tol=1e-13, max_iter=10**5).fit(X, y)
    assert_allclose(ours.weights, [peer.intercept_, *peer.coef_], atol=1e-8)
    median = QuantileRegressor(alpha=0).fit(X, y)
    misses = fit(x, y, basis=basis, by="g", loss=Absolute()).residuals
    assert_allclose(abs(misses).sum(), abs(y - median.predict(X)).sum())


def test_leaving_one_out_of_groups_is_refitting_without_it():
    data = SMALL[:40]
    ours = fit(data[["a", "g"]], data.y, by="g")
    press = smf.ols("y ~ a * g", data).fit().get_influence().resid_press
    assert_allclose(cross_validate(ours.sample, ours.settings, None), np.mean(press**2))


@pytest.mark.parametrize("knots", [0, 1, 6])
@pytest.mark.parametrize("size", [1e-90, 1, 1e90])
def test_a_spline_is_natural_with_knots_at_quantiles_and_straight_beyond(knots, size):
    a = SMALL.a.to_numpy()
    places = np.quantile(a, np.linspace(0, 1, knots + 2))
    curve = CubicSpline(places, np.cos(3 * places), bc_type="natural")
    ours = fit(size * a, curve(a), basis=Spline(knots))
    assert_allclose(np.cumsum(ours.weights[[0, -1]]), curve(places[[0, -1]]), atol=1e-12)
    ends, beyond = places[[0, -1]], np.array([-5.0, 9.0])
    assert_allclose(ours.predict(size * beyond), curve(ends) + curve(ends, 1) * (beyond - ends))
    assert ours.e_in < 1e-26


@pytest.mark.parametrize("by", [None, "g"])
def test_a_drag_moves_the_knots_as_a_fresh_fit_would(by):
    rest = fit(LARGE[["a", "g"]], LARGE.y).sample
    settings = Settings(basis=Spline(3), by=by)
    for a in (1.1, 1.2, 3.9, 9.0, 1.1):
        dragged = ExtendedSample(rest, rest.like(np.array([[a, 1.0]]), np.array([[30.0]])))
        afresh = fit_sample(rest.like(dragged.x, dragged.y), settings).hypothesis.theta
        assert_allclose(fit_sample(dragged, settings).hypothesis.theta, afresh, atol=1e-10)


def test_knots_that_coincide_count_once():
    x = np.column_stack([np.repeat([0.0, 1, 2], [90, 30, 30]), SMALL.a])
    ours = fit(x, SMALL.y, basis=Spline(3))
    assert ours.rank == len(ours.terms) == 1 + 2 + 4
    assert fit(np.ones(5), np.arange(5.0), basis=Spline(3)).predict([1.0]) == pytest.approx(2)


def test_a_dot_stands_for_the_columns_of_an_array():
    x = SMALL[["a", "b"]].to_numpy()
    assert fit(x, SMALL.y, basis=Terms("., log(.)")).terms[1:] == ["x₁", "x₂", "log(x₁)", "log(x₂)"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"by": "a"}, "holds numbers"),
        ({"by": "absent"}, "among the inputs"),
        ({"by": "g", "solver": LocallyWeighted(1)}, "by has no effect"),
        ({"basis": Terms("a + g")}, "only multiply"),
        ({"basis": Terms("a*g*g")}, "only once"),
        ({"basis": Terms("g*x3")}, "not a numeric input"),
        ({"basis": Terms("log(a - 2) > 0")}, "undefined at a"),
    ],
)
def test_refusals_name_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        fit(SMALL[INPUTS], SMALL.y, **options)


@pytest.mark.parametrize("in_order", [True, False])
def test_ngs_learning_curve_scales_once_and_draws_its_validation_rows(in_order):
    train, held = (
        Sample(d[["a"]].to_numpy(), d[["y"]].to_numpy()) for d in (SMALL[:8], SMALL[8:20])
    )
    settings = COURSES["ng"].applied_to(Settings(basis=Polynomial(4), ridge=1.0, scale="standard"))
    curve = learning_curve(train, settings, held, in_order)
    X, V = (each.x ** np.arange(1, 5) for each in (train, held))
    X, V = (np.c_[np.ones(len(A)), (A - X.mean(0)) / X.std(0, ddof=1)] for A in (X, V))
    random = np.random.default_rng(0)
    errors = []
    for _ in range(curve.shuffles):
        order = np.arange(8) if in_order else random.permutation(8)
        for size in range(1, 9):
            A, y = X[order[:size]], train.y[order[:size]]
            theta = np.linalg.solve(A.T @ A + np.diag([0, 1, 1, 1, 1]), A.T @ y)
            rows = np.arange(12) if in_order else random.choice(12, size, replace=False)
            errors.append([np.mean((A @ theta - y) ** 2), np.mean((V @ theta - held.y)[rows] ** 2)])
    expected = np.reshape(errors, (-1, 8, 2)).mean(axis=0).T
    assert_allclose([curve.training, curve.validation], expected, atol=1e-12)


@pytest.mark.parametrize("first", range(0, 20, 4))
def test_ridge_gives_no_weight_to_a_piece_of_a_curve_where_its_level_has_no_rows(first):
    few = SMALL[first : first + 4].astype({"g": "category"})
    options = {"basis": Spline(2), "by": "g", "ridge": 1}
    counts = fit(few[["a", "g"]], few.n + 1, loss=Poisson(), **options)
    X = counts.fit.features(counts.sample.x)
    peer = PoissonRegressor(alpha=1 / 4, tol=1e-12, solver="newton-cholesky")
    assert_allclose(counts.weights[1:], peer.fit(X[:, 1:], few.n + 1).coef_, atol=1e-8)
    for loss in Absolute(), Huber(), Logistic():
        weights = fit(few[["a", "g"]], [1, -1, 1, -1], loss=loss, **options).weights
        assert_allclose(weights[~X.any(axis=0)], 0, atol=1e-12)
