"""The lasso and the elastic net, against scikit-learn and the conditions for an optimum."""

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, QuantileRegressor

from lfd_gui.model import InputError, Polynomial, fit
from lfd_gui.model.catalogue.ranges import lasso_ceiling
from lfd_gui.model.explain.derivation import least_gradient
from lfd_gui.model.explain.step_parts import StepAt
from lfd_gui.model.inference import likelihood
from lfd_gui.model.losses import Absolute, Huber, Logistic, Poisson, Squared
from lfd_gui.model.methods import plain_fit
from lfd_gui.model.numerics.stable_fit import stable_fit
from lfd_gui.model.solvers import Adam, Batch, Coordinate, Momentum, Nesterov, Newton, Stochastic
from lfd_gui.model.studies.lasso_path import lasso_path
from lfd_gui.model.studies.validation import cross_validate, held_out


def sparse_data(m=40, n=8, seed=0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(m, n)) + 0.5 * random.normal(size=(m, 1))
    return x, 1 + 2 * x[:, 0] - x[:, 2] + 0.3 * random.normal(size=m)


def assert_optimal(model, within=1e-7):
    J, theta = model.fit.problem.objective, model.fit.hypothesis.scaled
    slopes = J.X.T @ J.loss.derivative(J.X @ theta, J.y) + J.penalty.gradient(theta)
    lasso = J.penalty.lasso[:, None]
    miss = np.where(theta == 0, np.abs(slopes) - lasso, np.abs(slopes + lasso * np.sign(theta)))
    assert miss.max() <= within * lasso.max()


@pytest.mark.parametrize(("m", "n"), [(40, 8), (12, 40)])
@pytest.mark.parametrize("ridge", [0, 3])
def test_it_agrees_with_scikit_learn_and_its_zeros_are_exact(m, n, ridge):
    x, y = sparse_data(m, n)
    peer = ElasticNet((4 + ridge) / m, l1_ratio=4 / (4 + ridge), tol=1e-14, max_iter=10**5)
    expected = np.append(peer.fit(x, y).intercept_, peer.coef_)
    assert (expected == 0).any()
    model = fit(x, y, lasso=4, ridge=ridge)
    np.testing.assert_allclose(model.weights, expected, rtol=1e-8)
    assert not model.warnings
    assert np.abs(least_gradient(model.fit, model.fit.hypothesis.scaled)).max() < 1e-10
    for way in plain_fit(model.sample, model.settings), stable_fit(model.fit):
        np.testing.assert_allclose(way.hypothesis.theta[:, 0], expected, rtol=1e-8)


@pytest.mark.parametrize("loss", [Squared(), Huber(), Huber(0.01), Logistic(), Poisson()], ids=repr)
@pytest.mark.parametrize("seed", range(12))
def test_every_smooth_loss_meets_the_conditions_for_an_optimum(loss, seed):
    random = np.random.default_rng(seed)
    x, y = sparse_data(random.integers(6, 40), random.integers(3, 25), seed)
    classes = loss == Logistic()
    if classes:
        y = np.where(y > np.median(y), 1.0, -1.0)
    if loss == Poisson():
        y = np.round(np.exp(y / 2))
    model = fit(
        x,
        y,
        loss=loss,
        classes=classes,
        lasso=10 ** random.uniform(-3, 1),
        ridge=random.choice([0, 0.5]),
        intercept=seed % 4 > 0,
        penalize_intercept=seed % 4 == 1,
        scale=("none", "standard", "minmax")[seed % 3],
    )
    assert_optimal(model, 1e-6)


def test_least_absolute_deviations_agree_with_a_linear_programme():
    x, y = sparse_data(41)
    peer = QuantileRegressor(alpha=6 / 2 / 41).fit(x, y)
    weights = fit(x, y, loss=Absolute(), lasso=6).weights
    assert (weights == 0).any()
    np.testing.assert_allclose(weights, np.append(peer.intercept_, peer.coef_), rtol=1e-8)


@pytest.mark.parametrize("lasso", [1e-3, 1, 1e3])
def test_raw_powers_are_solved_too(lasso):
    x = np.linspace(0, 5, 30)
    assert_optimal(fit(x, np.sin(2 * x), basis=Polynomial(8), lasso=lasso), 1e-7 / lasso**2 + 1e-5)


def test_an_offset_in_x_or_y_leaves_the_slopes_alone():
    x, y = (np.round(values * 64) / 64 for values in sparse_data())
    slopes = fit(x, y, lasso=5).weights[1:]
    np.testing.assert_allclose(fit(x + 1e6, y + 1e9, lasso=5).weights[1:], slopes, rtol=1e-10)


def test_repeated_columns_share_their_weight():
    x, y = sparse_data()
    once = fit(x, y, lasso=5).weights
    twice = fit(np.column_stack([x, x[:, 0]]), y, lasso=5).weights
    np.testing.assert_allclose(twice[[1, -1]], once[1] / 2)


@pytest.mark.parametrize("loss", [Squared(), Huber(1.0), Poisson()], ids=repr)
def test_the_ceiling_is_where_the_last_weight_goes(loss):
    x, y = sparse_data()
    model = fit(x, np.abs(y), loss=loss)
    ceiling = lasso_ceiling(model.sample, model.settings)
    for share, kept in (1.001, 0), (0.999, 1):
        weights = fit(x, np.abs(y), loss=loss, lasso=share * ceiling).weights
        assert np.count_nonzero(weights[1:]) == kept


@pytest.mark.parametrize("cost", ["half-sum", "mean"])
@pytest.mark.parametrize("solver", [Batch(), Momentum(), Nesterov(), Coordinate()], ids=repr)
def test_descent_reaches_the_optimum_and_its_zeros(solver, cost):
    x, y = sparse_data()
    model = fit(x, y, lasso=5, ridge=1, solver=solver, cost=cost)
    assert model.status == "converged"
    np.testing.assert_allclose(model.weights, fit(x, y, lasso=5, ridge=1).weights, rtol=1e-3)
    assert model.costs[-1] == pytest.approx(model.fit.optimal_cost)


def test_a_stochastic_step_carries_its_share_of_the_penalty():
    model = fit([[1, 0.1], [2, 1]], [3, 1], lasso=1, solver=Stochastic(alpha=0.1, steps=1))
    np.testing.assert_allclose(model.weights, [0.3, 0.3 - 0.1 / 2, 0])


@pytest.mark.parametrize("solver", [Adam(), Newton()], ids=repr)
def test_a_solver_that_cannot_serve_it_names_one_that_can(solver):
    with pytest.raises(InputError, match="Use coordinate descent"):
        fit(*sparse_data(), lasso=1, solver=solver)


def test_the_shortcuts_of_least_squares_decline_it():
    model = fit(*sparse_data(15, 4), lasso=3)
    assert likelihood.standard_errors(model.fit) is None
    quick = cross_validate(model.sample, model.settings, None)
    each = held_out(model.sample, model.settings, list(np.arange(model.sample.rows)[:, None]))
    assert quick == pytest.approx(np.mean((each - model.sample.y) ** 2))


@pytest.mark.parametrize(("m", "n"), [(40, 8), (6, 9)])
@pytest.mark.parametrize(
    "options",
    [{}, {"scale": "standard", "ridge": 2}, {"intercept": False}, {"scale": "minmax"}],
    ids=str,
)
def test_the_path_is_the_optimum_at_each_value(m, n, options):
    x, y = sparse_data(m, n)
    x, y = x + 3, np.column_stack([y, y**2])
    model = fit(x, y, **options)
    values, path = lasso_path(model.sample, model.settings, [0, *np.geomspace(0.01, 1e4, 30)])
    for value, weights in zip(values, path, strict=True):
        alone = fit(x, y, lasso=value, **options).fit.hypothesis.scaled
        np.testing.assert_allclose(weights, alone, rtol=1e-7)


def test_the_arrows_of_a_step_end_where_soft_thresholding_does():
    model = fit(*sparse_data(), lasso=5, solver=Momentum())
    arrows = StepAt(model.settings.solver, model.fit.problem.objective, model.run, 2).moves()
    assert [move.name for move in arrows] == ["βv", "−α∇J", "lasso"]
    assert np.abs(arrows[-1].by).max() == pytest.approx(5 * model.run.rates[2])
