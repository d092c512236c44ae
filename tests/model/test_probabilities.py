"""Logistic regression's probabilities and threshold, its fast path, and the discriminant."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

from lfd_gui.model import Discriminant, InputError, Logistic, Newton, Polynomial, Sigmoid, fit
from lfd_gui.model.explain.cost_mesh import cost_mesh
from lfd_gui.model.explain.open_valley import OpenValley
from lfd_gui.model.numerics.stable_problem import StableProblem


def overlapping(m=200, n=2):
    random = np.random.default_rng(3)
    x = random.normal(size=(m, n))
    y = np.where(x @ np.linspace(2, 1, n) + 0.7 + random.logistic(size=m) > 0, 1.0, -1.0)
    return x, y


PEERS = [
    ({"loss": Logistic()}, LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-14)),
    ({"solver": Discriminant()}, LinearDiscriminantAnalysis(solver="lsqr")),
]


@pytest.mark.parametrize("options, peer", PEERS)
@pytest.mark.parametrize("threshold", [0.5, 0.85])
def test_weights_probabilities_and_classes_agree_with_scikit_learn(options, peer, threshold):
    x, y = overlapping()
    model = fit(x, y, threshold=threshold, **options)
    probability = peer.fit(x, y).predict_proba(x)[:, 1]
    called = np.where(probability > threshold, 1, -1)
    assert_allclose(model.weights, [*peer.intercept_, *peer.coef_[0]], rtol=1e-10)
    assert_allclose(model.probability(x), probability, rtol=1e-9)
    assert_array_equal(model.predict(x), called)
    assert model.e_in == np.mean(called != y)


@pytest.mark.parametrize("values", [(0, 1), (False, True), ("no", "yes"), (1.0, 5.0)])
def test_any_two_values_are_classes_and_come_back_from_predict(values):
    x, y = overlapping()
    plain = fit(x, y, loss=Logistic(), solver=Newton())
    named = fit(x, [values[label > 0] for label in y.tolist()], loss=Logistic(), solver=Newton())
    assert_array_equal(named.weights, plain.weights)
    assert named.predict(x).tolist() == [values[sign > 0] for sign in plain.predict(x).tolist()]


def test_signals_of_a_thousand_overflow_nothing():
    model = fit(*overlapping(n=1), loss=Logistic())
    with np.errstate(over="raise", invalid="raise"):
        assert model.probability([-1e3, 1e3]).tolist() == [0, 1]


@pytest.mark.parametrize(
    "y, options, sentence",
    [
        ([0, 0, 0, 0], {"loss": Logistic()}, "only one class, 0. Add"),
        ([0, 1, 2, 1], {"loss": Logistic()}, "has 3 values, most of them only once"),
        ([0, 1, np.nan, 1], {"loss": Logistic()}, "nan in row 3"),
        (["a", None, "b", "a"], {"loss": Logistic()}, "none missing"),
        ([0, 1, 0, 1], {"solver": Discriminant(), "ridge": 1}, "no effect on the discriminant"),
        ([0, 1, 0, 1], {"threshold": 0.3}, "no effect except on logistic"),
        ([0, 1, 0, 1], {"loss": Logistic(), "threshold": 1}, "threshold must be"),
    ],
)
def test_bad_input_gets_a_sentence(y, options, sentence):
    with pytest.raises(InputError, match=sentence):
        fit([1, 2, 3, 4], y, **options)


@pytest.mark.parametrize("y, cause", [([1, 1, 1, 1], "one class"), ([1, -1, 1, 1], "no inverse")])
def test_a_discriminant_that_does_not_exist_gets_a_stand_in_and_its_cause(y, cause):
    model = fit([1, 2, 3, 4], y, solver=Discriminant(), basis=Polynomial(3))
    assert model.status == "no-optimum" and cause in model.warnings[0]
    assert model.predict([1, 2, 3, 4]).tolist() == y


def test_least_squares_has_no_probabilities():
    with pytest.raises(InputError, match="Only the logistic loss"):
        fit(*overlapping(), classes=True).probability([0, 0])


def test_the_discriminant_keeps_its_digits_far_from_the_origin_and_with_a_repeated_input():
    x, y = overlapping(n=1)
    cubic = {"solver": Discriminant(), "basis": Polynomial(3)}
    expected = fit(x, y, **cubic).probability(x)
    assert_allclose(fit(x + 2000, y, **cubic).probability(x + 2000), expected, rtol=1e-9)
    once, twice = (fit(np.tile(x, n), y, solver=Discriminant()).weights for n in (1, 2))
    assert_allclose(twice, [once[0], once[1] / 2, once[1] / 2], rtol=1e-10)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"intercept": False},
        {"basis": Polynomial(2), "ridge": 30, "scale": "standard"},
        {"basis": Sigmoid(3), "ridge": 5, "penalize_intercept": True},
    ],
)
def test_the_fast_path_finds_the_plain_optimum(options):
    x, y = overlapping(5_000)
    fast = fit(x, y, loss=Logistic(), **options)
    by_rows = StableProblem(fast.sample, fast.settings, fast.fit.problem.design)
    assert fast.fit.problem._optimum_by_blocks() is not None
    assert_allclose(fast.weights, by_rows.optimum.h.theta[:, 0], rtol=0, atol=1e-11)


def test_the_fast_path_leaves_separable_and_rank_deficient_data_to_the_plain_one():
    x, y = overlapping(3_000)
    rare = np.column_stack([x, np.arange(len(x)) == 7])
    assert fit(x, np.sign(x[:, 0]), loss=Logistic()).status == "no-optimum"
    assert fit(rare, y, loss=Logistic()).status == "no-optimum"
    weights = fit(x[:, [0, 0]], y, loss=Logistic()).weights
    assert_allclose(weights[1], weights[2], rtol=1e-12)


def test_with_no_optimum_the_contours_are_level_and_the_valley_falls_past_the_stand_in():
    x, _ = overlapping()
    found = fit(x, np.sign(x[:, 0] + x[:, 1] + 0.3), loss=Logistic()).fit
    J = found.problem.objective
    valley = OpenValley(found, 0, [1, 2])

    def costs(places):
        return np.array([J.value(theta[:, None]) for theta in valley.weights_at(places).T])

    assert (np.diff(costs(np.outer(valley.centre, [0, 0.5, 1, 2, 4]))) < 0).all()
    places = valley.contours(np.array([[0, 8, 0, 8], [0, 0, 8, 8]]))
    heights = np.sort(costs(places[:, ~np.isnan(places[0])]))
    levels = np.split(heights, 1 + np.flatnonzero(np.diff(np.log(heights)) > 0.02))
    assert len(levels) == 9 and all(np.ptp(level) < 0.01 * level[0] for level in levels)


def test_the_surface_stays_in_its_box_around_weights_that_are_no_optimum():
    x, y = overlapping()
    found = fit(np.exp(x), y, solver=Discriminant()).fit
    surface = cost_mesh(found, 0, [0, 1], None, 0)
    heights = surface.mesh[..., 2]
    assert (heights.min(), heights.max()) == (0, 1) and surface.costs[0] < found.optimal_cost
