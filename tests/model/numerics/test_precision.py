"""Digits where float64 alone loses them, and warnings where they are truly lost."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lfd_gui.model import Gaussian, Linear, Polynomial, Sigmoid, Terms, fit
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.fitting import fit_sample, with_numerics
from lfd_gui.model.inference import caveats
from lfd_gui.model.methods import plain_fit
from lfd_gui.model.numerics import double_double as dd
from lfd_gui.model.numerics.dragging import ExtendedSample
from lfd_gui.model.numerics.refinement import refined
from lfd_gui.model.numerics.stable_fit import stable_fit
from lfd_gui.model.settings import Settings
from tests.model.oracle import Exact, correct_digits, mp

RANDOM = np.random.default_rng(0)
U, NOISE = RANDOM.uniform(-1, 1, 40), RANDOM.normal(0, 0.1, 40)
Y, YEARS = np.sin(3 * U) + NOISE, np.arange(1980.0, 2020)
LOG_SPACED, OUTLIER = np.geomspace(1e-4, 1e4, 40), np.append(U[1:], 1e4)
NINTH = {"basis": Polynomial(9)}
HARD = {
    "years": (YEARS, Y, NINTH),
    "years, no intercept": (YEARS, Y, NINTH | {"intercept": False}),
    "years, penalised intercept": (YEARS, Y, NINTH | {"ridge": 1, "penalize_intercept": True}),
    "years, scaled ridge": (YEARS, Y, NINTH | {"ridge": 1e-3, "scale": "standard"}),
    "years and a second input": (np.c_[YEARS, 1e4 + U], Y, {"basis": Polynomial(3)}),
    "offset y": (U, Y + 1e6, NINTH),
    "offset y, ridge": (U, Y + 1e6, NINTH | {"ridge": 0.1}),
    "offset y, sigmoids": (U, Y + 1e6, {"basis": Sigmoid(5)}),
    "ridge on large x": (3000 + 1000 * U, Y, NINTH | {"ridge": 1e-3}),
    "near-duplicate sigmoids": (U, Y, {"basis": Sigmoid(9, 1.0)}),
    "near-duplicate sigmoids, ridge": (U, Y, {"basis": Sigmoid(9, 10.0), "ridge": 1e-14}),
    "nearly flat sigmoids": (U, Y, {"basis": Sigmoid(2, 1e3)}),
    "near-duplicate gaussians": (U, Y, {"basis": Gaussian(9, 1.0)}),
    "near-duplicate inputs": (np.c_[U, U + 1e-9 * NOISE[::-1]], Y, {}),
    "duplicate inputs, tiny ridge": (np.c_[U, U], Y, {"ridge": 1e-25}),
    "log-spaced x": (LOG_SPACED, Y, NINTH),
    "log-spaced x, ridge": (LOG_SPACED, Y, NINTH | {"ridge": 1e-3}),
    "far outlier": (OUTLIER, Y, NINTH),
    "far outlier first, ridge": (OUTLIER[::-1], Y, NINTH | {"ridge": 0.01}),
    "degree 25": (U, Y, {"basis": Polynomial(25)}),
}


@pytest.mark.parametrize("case", HARD)
def test_thirteen_digits_in_weights_and_predictions(case):
    x, y, options = HARD[case]
    found, exact = fit(x, y, **options), Exact(x, y, **options)
    assert correct_digits(found.weights, exact.weights) >= 13
    ordered = np.sort(x, axis=0)
    for at in (x, (ordered[1:] + ordered[:-1]) / 2):
        expected = exact.predict(at)[:, 0]
        assert_allclose(found.predict(at), expected, rtol=0, atol=1e-13 * np.abs(expected).max())
    assert found.e_in == pytest.approx(exact.e_in, rel=1e-6)
    assert not caveats.on_rank(found.fit) and not caveats.on_digits(found.fit)


@pytest.mark.parametrize("case", ["far outlier", "log-spaced x", "offset y, ridge"])
def test_the_weights_shown_during_a_drag_are_right_too(case):
    x, y, options = HARD[case]
    found = fit(x, y, **options)
    assert correct_digits(found.fit.hypothesis.theta, found.weights) >= 11


def test_two_tight_clusters_lose_digits_only_in_the_gap():
    x = np.arange(40) % 2 + 1e-4 * U
    found, exact = fit(x, Y, basis=Polynomial(7)), Exact(x, Y, Polynomial(7))
    assert correct_digits(found.weights, exact.weights) >= 13
    assert_allclose(found.predict(x), exact.predict(x)[:, 0], rtol=0, atol=1e-13)
    assert correct_digits(found.predict([0.5]), exact.predict([0.5])) >= 12


def test_double_double_exp():
    arguments = np.concatenate([U * 600, U, U * 1e-9, [0.0]])
    for argument, high, low in zip(arguments, *dd.exp(dd.pair(arguments)), strict=True):
        assert abs((mp.mpf(high) + low) / mp.exp(argument) - 1) < 1e-31 * (1 + abs(argument))


def trusted_digits(found):
    return int(re.search(r"trust about (\d+) digits", " ".join(found.warnings))[1])


@pytest.mark.parametrize(
    ("x", "basis"), [(np.c_[U, U / 10], Linear()), (U, Sigmoid(9, 5.0)), (OUTLIER, Gaussian(5))]
)
def test_a_rank_cut_at_rounding_level_is_announced(x, basis):
    found = fit(x, Y, basis=basis)
    assert found.rank < len(found.terms)
    assert "to within rounding" in found.warnings[0]
    assert found.e_in <= np.var(Y)


def test_typed_terms_say_how_many_digits_are_left():
    x = 30 + U
    found = fit(x, Y, basis=Terms("x, x^2, x^3, x^4"))
    digits = correct_digits(found.weights, Exact(x, Y, Polynomial(4)).weights)
    assert trusted_digits(found) - 1 <= digits < 13


def test_more_than_128_terms_say_how_many_digits_are_left():
    random = np.random.default_rng(2)
    # Whole numbers make y exact, so that the true weights are known.
    x, weights = random.integers(-9, 9, (300, 130)) * 1.0, random.integers(1, 9, 131) * 1.0
    plain = fit(x, weights[0] + x @ weights[1:])
    assert correct_digits(plain.weights, weights) >= 12
    assert plain.warnings == []
    x[:, 1] = x[:, 0] + x[:, 1] * 2.0**-28
    close = fit(x, weights[0] + x @ weights[1:])
    assert trusted_digits(close) - 1.5 <= correct_digits(close.weights, weights) < 11


@pytest.mark.parametrize(
    "options", [{"scale": "minmax"}, {"scale": "standard", "penalize_intercept": True}]
)
def test_rounded_scaling_says_how_many_digits_are_left(options):
    options = options | {"basis": Polynomial(3), "ridge": 1e-3}
    found, exact = fit(1e9 + U, Y, **options), Exact(1e9 + U, Y, **options)
    assert trusted_digits(found) <= correct_digits(found.weights, exact.weights) < 11


def test_weights_that_cannot_reproduce_the_curve_are_announced():
    found = fit(YEARS, Y, **NINTH)
    assert np.abs(np.polyval(found.weights[::-1], YEARS) - found.predict(YEARS)).max() > 1
    assert "stable form" in found.warnings[0]
    assert "fewer terms" in fit(U, Y, basis=Gaussian(9, 1.0)).warnings[0]


@pytest.mark.parametrize("ridge", [0, np.exp(-18), 1])
def test_bishops_ninth_degree_raises_no_warning(ridge):
    x = np.linspace(0, 1, 10)
    assert fit(x, np.sin(2 * np.pi * x) + 3 * NOISE[:10], ridge=ridge, **NINTH).warnings == []


@pytest.mark.parametrize("moved", [0.3, 1.5, 4, 12, 1e4])
@pytest.mark.parametrize(
    "basis", [Polynomial(3), Polynomial(9), Sigmoid(4), Terms("x, abs(x)")], ids=repr
)
def test_an_extended_sample_fits_as_a_fresh_one(basis, moved):
    random = np.random.default_rng(3)
    x = np.append(random.uniform(-1, 1, 2000), [moved, 0.1])[:, None]
    y = np.sin(3 * x) + random.normal(0, 0.1, (len(x), 2))
    extended = ExtendedSample(Sample(x[:-2], y[:-2]), Sample(x[-2:], y[-2:]))
    assert_array_equal(extended.x, x)
    assert_allclose(extended.summary, Sample(x, y).summary, rtol=1e-12)
    for options in (
        {},
        {"ridge": 1, "scale": "standard"},
        {"ridge": 1, "scale": "minmax", "intercept": False},
    ):
        settings = Settings(basis=basis, **options)
        quick, fresh = stable_fit(plain_fit(extended, settings)), fit_sample(Sample(x, y), settings)
        assert quick.rank == fresh.rank
        assert_allclose(quick.h(x), fresh.h(x), rtol=0, atol=1e-9)
        exact = (with_numerics(each, last_digits=True).solution.theta for each in (quick, fresh))
        assert_allclose(*exact, rtol=1e-11)
        assert quick.e_in == pytest.approx(fresh.e_in, rel=1e-8)


@pytest.mark.parametrize("offset", [0, 3])
def test_many_tame_rows_need_fewer_slices(offset, monkeypatch):
    random = np.random.default_rng(1)
    x = random.normal(offset, 1, (100_000, 3)) * [1, 1e-4, 1e5]
    y = x @ [1, 0, 1e-5] + random.standard_t(3, len(x))
    few = fit(x, y)
    assert few.fit.problem.design._is_tame
    found = few.weights, few.std_errors
    monkeypatch.setattr("lfd_gui.model.numerics.stable_design._MANY_ROWS", np.inf)
    whole = fit(x, y)
    assert_allclose(found, (whole.weights, whole.std_errors), rtol=3e-16)


@pytest.mark.parametrize("seed", range(12))
def test_one_more_step_gives_a_plain_fit_its_last_digits(seed):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 3, 40)
    y = np.sin(2 * x) + random.normal(0, 0.2, 40)
    options = {"basis": [Polynomial(4), Gaussian(3)][seed % 2], "intercept": bool(seed % 3)}
    found, exact = fit(x, y, **options), Exact(x, y, **options)
    assert refined(found.fit.problem)
    assert_array_equal(found.weights, exact.weights[:, 0])
