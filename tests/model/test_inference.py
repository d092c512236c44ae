import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from lfd_gui.model import Batch, InputError, Polynomial, fit
from lfd_gui.model.inference.intervals import intervals_at
from lfd_gui.model.inference.likelihood import (
    log_likelihood,
    noise_deviation,
    standard_errors,
    t_95,
)

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(25, 2))
Y = X @ RANDOM.normal(size=(2, 2)) + RANDOM.normal(size=(25, 2))


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 7, 30, 499, 500, 501, 10**4, 10**7])
def test_students_t(freedom):
    assert t_95(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-10)


@pytest.mark.parametrize("scale", ["none", "standard"])
@pytest.mark.parametrize("intercept", [True, False])
def test_every_figure_agrees_with_statsmodels(intercept, scale):
    ours, queries = fit(X, Y, intercept=intercept, scale=scale), 3 * X[:5]
    design = sm.add_constant if intercept else np.asarray
    for output in range(2):
        peer = sm.OLS(Y[:, output], design(X)).fit()
        band = np.array(intervals_at(ours.fit, queries).mean)[:, :, output].T
        assert standard_errors(ours.fit)[:, output] == pytest.approx(peer.bse)
        assert noise_deviation(ours.fit)[output] ** 2 == pytest.approx(peer.ssr / 25)
        assert log_likelihood(ours.fit, ours.fit.hypothesis)[output] == pytest.approx(peer.llf)
        assert band == pytest.approx(peer.get_prediction(design(queries)).conf_int())


def test_the_likelihood_of_any_line_is_the_product_of_its_densities():
    ours = fit(X, Y[:, 0])
    line = ours.fit.with_weights(np.array([[0.5], [1.0], [-2.0]]))
    residuals = Y[:, 0] - (0.5 + X @ [1.0, -2.0])
    expected = stats.norm.logpdf(residuals, scale=np.sqrt(np.mean(residuals**2))).sum()
    assert log_likelihood(ours.fit, line)[0] == pytest.approx(expected)


def test_without_noise_a_hypothesis_is_certain():
    ours = fit([0, 1, 2], [0, 0, 0])
    assert log_likelihood(ours.fit, ours.fit.hypothesis)[0] == np.inf


def test_calendar_years_keep_their_digits():
    years, y = np.arange(1990.0, 2015.0), Y[:, 0]
    with mpmath.workdps(100):
        A = mpmath.matrix([[mpmath.mpf(year) ** j for j in range(7)] for year in years])
        inverse, b = (A.T * A) ** -1, mpmath.matrix(y.tolist())
        variance = mpmath.norm(A * (inverse * (A.T * b)) - b) ** 2 / 18
        errors = [float(mpmath.sqrt(variance * inverse[j, j])) for j in range(7)]
        reach = float(mpmath.sqrt(variance * (A[0, :] * inverse * A[0, :].T)[0]))
    ours = fit(years, y, basis=Polynomial(6))
    low, high = intervals_at(ours.fit, years[:1, None]).mean
    assert standard_errors(ours.fit)[:, 0] == pytest.approx(errors, rel=1e-11)
    assert (high - low).item() / 2 == pytest.approx(stats.t.ppf(0.975, 18) * reach, rel=1e-10)


def test_there_are_no_standard_errors_where_the_formula_fails():
    for ours in [
        fit(X, Y, ridge=0.1),
        fit(X, Y, solver=Batch()),
        fit(X, np.sign(Y[:, 0]), classes=True),
        fit(X[:3], Y[:3]),
        fit(X[:, [0, 0]], Y),
    ]:
        assert standard_errors(ours.fit) is None
        with pytest.raises(InputError, match="No interval"):
            intervals_at(ours.fit, X)


def test_norris_has_its_certified_errors(reference):
    table = np.genfromtxt(reference / "nist/Norris.csv", delimiter=",", names=True)
    errors = fit(table["x"], table["y"]).std_errors
    assert errors == pytest.approx([0.232818234301152, 0.000429796848199937], rel=1e-11)
