"""The direct solution under every convention, and with too little data."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler

from lfd_gui.model import Gaussian, Linear, Polynomial, Sigmoid, Terms, fit
from lfd_gui.model.inference import caveats
from tests.model.oracle import Exact, mp

RANDOM = np.random.default_rng(0)
X, Y, GRID = RANDOM.uniform(-1, 3, (14, 2)), RANDOM.normal(2, 1, (14, 2)), RANDOM.random((3, 2))
TERMS = Terms("x1^2, abs(x1 - x2), sin(x2)")
PENALTIES = [
    {"intercept": False},
    {"intercept": False, "ridge": 0.3},
    {},
    {"ridge": 0.3},
    {"ridge": 0.3, "penalize_intercept": True},
]
SCALES = ["none", "standard", "minmax"]


def typed_terms(x1, x2):
    return [x1**2, abs(x1 - x2), mp.sin(x2)]


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize(
    "basis", [Linear(), Polynomial(2), Sigmoid(3), Gaussian(2), Gaussian(3, 0.7), TERMS], ids=repr
)
def test_every_convention_agrees_with_mpmath(basis, scale):
    for penalty in PENALTIES:
        exact = Exact(X, Y, typed_terms if basis == TERMS else basis, scale=scale, **penalty)
        for cost, c in {"half-sum": 1 / 2, "half-mean": 1 / 28, "mean": 1 / 14}.items():
            found = fit(X, Y, basis=basis, scale=scale, cost=cost, **penalty)
            assert_allclose(found.weights, exact.weights, rtol=1e-12)
            assert_allclose(found.fit.hypothesis.theta, exact.weights, rtol=1e-10)
            assert found.e_in == pytest.approx(exact.e_in, rel=1e-12)
            scaled = found.fit.hypothesis.scaled
            J = c * (np.sum((exact.X @ scaled - Y) ** 2) + np.sum(exact.penalty @ scaled**2))
            assert found.fit.optimal_cost == pytest.approx(J, rel=1e-12)
            assert (found.rank, found.warnings) == (len(found.terms), [])
        assert_allclose(found.predict(GRID), exact.predict(GRID), rtol=1e-11)


@pytest.mark.parametrize(
    ("scale", "scaler"), [("standard", StandardScaler), ("minmax", MinMaxScaler)]
)
def test_scaled_ridge_agrees_with_scikit_learn(scale, scaler):
    powers = PolynomialFeatures(3, include_bias=False).fit_transform(X)
    scaled = scaler().fit_transform(powers)
    peer = Ridge(alpha=0.5).fit(scaled, Y)
    found = fit(X, Y, basis=Polynomial(3), ridge=0.5, scale=scale)
    assert_allclose(found.fit.hypothesis.scaled[1:], peer.coef_.T, rtol=1e-9)
    assert_allclose(found.predict(X), peer.predict(scaled), rtol=1e-10)


def test_many_blocks_of_rows_agree_with_scikit_learn():
    random = np.random.default_rng(1)
    x = random.normal(size=(70_001, 2))
    y = x @ [2, -1] + random.normal(5, 1, len(x))
    peer, found = LinearRegression().fit(x, y), fit(x, y)
    for weights in (found.weights, found.fit.hypothesis.theta[:, 0]):
        assert_allclose(weights, [peer.intercept_, *peer.coef_], rtol=1e-12)
    assert found.fit.r2_of(found.fit.hypothesis) == pytest.approx([peer.score(x, y)], rel=1e-12)


def test_terms_and_shapes():
    flat = fit(X, Y[:, 0], basis=Polynomial(2))
    assert flat.terms == ["1", "x₁", "x₂", "x₁²", "x₁·x₂", "x₂²"]
    assert (flat.weights.shape, flat.predict(GRID).shape) == ((6,), (3,))
    assert (flat.status, flat.steps, flat.path, flat.costs) == (None,) * 4
    assert fit(X, Y[:, :1]).weights.shape == (3, 1)
    assert_allclose(fit(X, Y, basis=Polynomial(0)).weights, [Y.mean(axis=0)])


def test_a_fit_keeps_its_own_copy_of_the_data():
    x = X.copy()
    found = fit(x, Y)
    x[:] = 0
    assert_allclose(found.weights, fit(X, Y).weights, rtol=0)


@pytest.mark.parametrize(
    ("x", "basis", "rank", "cause"),
    [
        ([2.0], Linear(), 1, "One point cannot decide 2"),
        ([1.0, 2.0, 4.0], Polynomial(5), 3, "3 points cannot decide 6"),
        ([1990.0, 2000.0, 2005.0], Polynomial(6), 3, "3 points"),
        ([3.0] * 6, Polynomial(2), 1, "same x"),
        ([1.0, 2.0, 5.0] * 3, Polynomial(4), 3, "combinations"),
        ([1.0, 2.0, 5.0] * 3, Sigmoid(4), 3, "combinations"),
        (X[:, [0, 1, 0]], Linear(), 3, "combinations"),
        (np.c_[np.arange(8) % 2, np.arange(8)], Polynomial(2), 5, "combinations"),
    ],
)
def test_too_little_data_gives_the_least_norm_and_says_so(x, basis, rank, cause):
    y = Y[: len(x)]
    for scale, intercept in itertools.product(SCALES, (False, True)):
        options = {"basis": basis, "scale": scale, "intercept": intercept}
        found, exact = fit(x, y, **options), Exact(x, y, **options)
        for weights in (found.weights, found.fit.hypothesis.theta):
            assert_allclose(weights, exact.weights, rtol=1e-8, atol=1e-14)
        assert_allclose(found.predict(x), exact.predict(x), rtol=1e-10)
    assert found.rank == rank
    assert cause in found.warnings[0]
    assert "minimum-norm" in found.warnings[0]
    assert caveats.on_rank(fit(x, y, basis=basis, ridge=0.1).fit) is None


def test_an_input_that_varies_only_by_rounding_does_not_displace_a_real_one():
    jitter = 1 + 2.0**-52 * (np.arange(14) % 3)
    found, plain = fit(np.c_[jitter, X[:, 0]], Y), fit(X[:, 0], Y)
    assert found.rank == 2
    assert_allclose(found.weights, plain.weights[[0, 0, 1]] * [[0.5], [0.5], [1]], rtol=1e-12)


def test_the_labels_of_centres_are_short_yet_tell_them_apart():
    seconds = 1.7e9 + np.array([0, 1, 2, 3.00001])
    assert fit(seconds, [0, 1, 0, 1], basis=Sigmoid(2)).terms[1:] == [
        "σ((x - 1700000000)/1.5)",
        "σ((x - 1700000003)/1.5)",
    ]
