import numpy as np
import pytest
from sklearn.linear_model import Ridge, RidgeCV

from lfd_gui.model import (
    Batch,
    InputError,
    LocallyWeighted,
    Pocket,
    Polynomial,
    Sigmoid,
    Terms,
    fit,
)
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.fitting import fit_sample
from lfd_gui.model.numerics import ridge_spectrum
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.learning import learning_curve
from lfd_gui.model.studies.sweeps import default_values, parameters, ridge_path, sweep, with_value
from lfd_gui.model.studies.validation import cross_validate
from lfd_gui.model.support.progress import Cancelled, watching

RIDGES = [0, 1e-3, 0.1, 30]


def sample(m=30, inputs=1, outputs=1, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(-1, 1, (m, inputs))
    return Sample(x, 4 * x[:, :1] ** 3 - 2 * x[:, -1:] + random.normal(0, 0.1, (m, outputs)))


def one_by_one(data, models, folds=None):
    errors = [
        (fit_sample(data, model).e_in, cross_validate(data, model, folds)) for model in models
    ]
    return pytest.approx(np.transpose(errors), rel=1e-8)


def test_the_course_bandwidth_is_chosen(reference):
    train, valid = (
        Sample(
            *np.hsplit(
                np.loadtxt(reference / f"courses/ds5_{part}.csv", skiprows=1, delimiter=","), 2
            )
        )
        for part in ("train", "valid")
    )
    taus = [0.03, 0.05, 0.1, 0.5, 1, 10]
    found = sweep(train, Settings(solver=LocallyWeighted(1)), "tau", taus, valid)
    assert found.values[found.best] == 0.05
    assert round(found.validation[found.best], 4) == 0.0124


def test_a_degree_sweep_against_a_test_set_agrees_with_polyfit():
    train, test = sample(), sample(200, seed=1)
    found = sweep(train, Settings(), "degree", [5, 0, 3, 1, 3], test)
    assert found.values.tolist() == [0, 1, 3, 5]
    for degree, e_in, e_out in zip(found.values, found.training, found.validation, strict=True):
        h = np.poly1d(np.polyfit(train.x[:, 0], train.y[:, 0], degree))
        assert [e_in, e_out] == pytest.approx([np.mean((h(s.x) - s.y) ** 2) for s in (train, test)])


@pytest.mark.parametrize("folds", [4, None])
@pytest.mark.parametrize(
    ("settings", "parameter", "values"),
    [
        (Settings(solver=Batch(start=(1.0, 1.0), steps=5)), "degree", [1, 3]),
        (Settings(basis=Sigmoid(3)), "centres", [2, 5]),
        (Settings(basis=Polynomial(3), scale="standard", seed=2), "ridge", RIDGES),
        (Settings(solver=LocallyWeighted(1)), "tau", [0.1, 1]),
    ],
)
def test_a_sweep_is_cross_validation_at_each_value(settings, parameter, values, folds):
    data, models = sample(14), [with_value(settings, parameter, value) for value in values]
    found = sweep(data, settings, parameter, values, folds)
    assert np.array([found.training, found.validation]) == one_by_one(data, models, folds)


@pytest.mark.parametrize(
    "options",
    [
        {"basis": Polynomial(4), "penalize_intercept": True},
        {"basis": Polynomial(4), "intercept": False, "scale": "minmax"},
        {"basis": Sigmoid(4)},
        {"basis": Polynomial(11)},
    ],
)
def test_the_fast_path_equals_the_plain_form(options):
    data = sample(20, outputs=2)
    models = [Settings(ridge=ridge, **options) for ridge in RIDGES]
    assert np.array(ridge_spectrum.errors(data, models)) == one_by_one(data, models)


def test_the_fast_path_agrees_with_ridgecv():
    data = sample(9000, inputs=3)
    peer = RidgeCV(RIDGES[1:], store_cv_results=True).fit(data.x, data.y[:, 0])
    found = sweep(data, Settings(), "ridge", RIDGES[1:], None)
    assert found.validation == pytest.approx(peer.cv_results_.mean(axis=0), rel=1e-10)


def test_the_fast_path_stands_aside_for_calendar_years():
    years = Sample(2000 + 10 * sample().x, sample().y)
    assert ridge_spectrum.errors(years, [Settings(basis=Polynomial(5), ridge=1.0)]) is None


def test_ties_go_to_the_simplest_model():
    flat = Sample(sample().x, np.ones((30, 1)))
    assert sweep(flat, Settings(task=TWO_CLASSES), "degree", [0, 1, 2], 3).best == 0
    assert sweep(flat, Settings(task=TWO_CLASSES), "ridge", [1, 2, 3], 3).best == 2


def test_the_default_values_bracket_the_best_one():
    data = sample(25)
    for settings in Settings(basis=Polynomial(9)), Settings(solver=LocallyWeighted(1)):
        for parameter in parameters(settings):
            values = default_values(data, settings, parameter)
            assert 0 < sweep(data, settings, parameter, values, None).best < len(values) - 1
    assert parameters(Settings(basis=Terms("x"), solver=Pocket(), task=TWO_CLASSES)) == {}


@pytest.mark.parametrize(
    ("parameter", "values", "cause"),
    [("degree", [2.5], "whole number"), ("ridge", [-1], "λ must be"), ("ridge", [], "from 1 to")],
)
def test_bad_values_are_named(parameter, values, cause):
    with pytest.raises(InputError, match=cause):
        sweep(sample(), Settings(), parameter, values, None)


def test_a_sweep_can_be_cancelled():
    def watcher(fraction):
        if fraction > 0.5:
            raise Cancelled

    with watching(watcher), pytest.raises(Cancelled):
        sweep(sample(), Settings(), "degree", [1, 2, 3], 5)


def test_the_ridge_path_agrees_with_scikit_learn():
    data = sample(inputs=3)
    standardized = (data.x - data.x.mean(axis=0)) / data.x.std(axis=0)
    for ridge, theta in zip(*ridge_path(data, Settings(scale="standard"), RIDGES), strict=True):
        peer = Ridge(ridge).fit(standardized, data.y[:, 0])
        assert theta[:, 0] == pytest.approx([peer.intercept_, *peer.coef_])


def test_a_learning_curve_of_the_mean_follows_the_textbook():
    """For p = 1, E_in = σ²(1 − 1/m) and E_out = σ²(1 + 1/m)."""
    y = np.random.default_rng(0).normal(size=(500, 1))
    y = (y - y.mean()) / y.std()
    curve = learning_curve(Sample(y, y), Settings(basis=Polynomial(0)), None)
    assert curve.sizes[[0, -1]].tolist() == [2, 400]
    assert curve.training == pytest.approx(1 - 1 / curve.sizes, abs=0.2)
    assert curve.validation == pytest.approx(1 + 1 / curve.sizes, rel=0.15)


def test_with_a_test_set_a_learning_curve_ends_at_the_whole_fit():
    train, test = sample(5), sample(seed=1)
    curve, whole = learning_curve(train, Settings(), test), fit(train.x, train.y)
    assert curve.training[-1] == pytest.approx(whole.e_in)
    assert curve.validation[-1] == pytest.approx(whole.fit.error(test.x, test.y))
    with pytest.raises(InputError, match="at least 4 training points"):
        learning_curve(sample(3), Settings(), None)
