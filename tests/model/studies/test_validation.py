import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from lfd_gui.model import (
    Batch,
    Gaussian,
    InputError,
    Linear,
    LocallyWeighted,
    Pocket,
    Polynomial,
    Sigmoid,
    Terms,
    fit,
)
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.numerics import leverage
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.validation import cross_validate, deal

SCALES = ["none", "standard", "minmax"]


def data(m=10, inputs=1, outputs=1):
    random = np.random.default_rng(m)
    x = random.uniform(-1, 2, (m, inputs))
    return x, np.sin(3 * x.sum(axis=1, keepdims=True)) + random.normal(0, 0.2, (m, outputs))


def assert_equals_refitting(x, y, **options):
    errors = [
        fit(np.delete(x, i, 0), np.delete(y, i, 0), **options).fit.error(x[[i]], y[[i]])
        for i in range(len(x))
    ]
    found = cross_validate(Sample(x, y), fit(x, y, **options).settings, None)
    assert found == pytest.approx(np.mean(errors), rel=1e-8)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize(
    "basis", [Linear(), Polynomial(4), Sigmoid(4), Gaussian(3, 0.5), Terms("abs(x), x^2, 2*x^2")]
)
def test_leave_one_out_equals_refitting(basis, scale):
    x, y = data(outputs=2)
    for options in [
        {},
        {"ridge": 0.3},
        {"ridge": 0.3, "penalize_intercept": True},
        {"ridge": 0.3, "intercept": False},
    ]:
        assert_equals_refitting(x, y, basis=basis, scale=scale, **options)
        assert_equals_refitting(
            x, np.sign(y[:, :1]), basis=basis, scale=scale, classes=True, **options
        )


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("ridge", [0, 1e-3])
def test_awkward_data_equals_refitting(ridge, scale):
    x, y = data()
    options = {"ridge": ridge, "scale": scale}
    assert_equals_refitting(1990 + 10 * x, y, basis=Polynomial(6), **options)
    assert_equals_refitting(np.vstack([x[1:], [[1e4]]]), y, basis=Polynomial(2), **options)
    assert_equals_refitting(x[:4], y[:4], basis=Polynomial(6), **options)
    assert_equals_refitting(x[:2], y[:2], **options)
    assert_equals_refitting(x.round(), y, basis=Polynomial(5), **options)
    assert_equals_refitting(np.hstack([x, x / 10, 0 * x, np.eye(10)[:, :1]]), y, **options)
    assert_equals_refitting(0 * x, y, intercept=False, **options)


def test_a_vanishing_penalty_on_repeated_columns_equals_refitting():
    x, y = data()
    assert_equals_refitting(np.hstack([x, 2 * x]), y, ridge=1e-26)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("inputs", [1, 2])
def test_local_regression_equals_refitting(inputs, scale):
    assert_equals_refitting(*data(inputs=inputs), solver=LocallyWeighted(0.2), scale=scale)


def test_iterative_solvers_are_validated_where_they_stop():
    x, y = data(inputs=2)
    assert_equals_refitting(x, y, solver=Batch(steps=3))
    assert_equals_refitting(x, np.sign(y), solver=Pocket(steps=20), classes=True)


def test_tied_votes_equal_refitting():
    labels = np.array([[1.0], [-1], [1], [-1], [1]])
    assert_equals_refitting(data(5)[0], labels, basis=Polynomial(0), classes=True)


@pytest.mark.parametrize(
    ("scale", "scaler"), [("standard", StandardScaler), ("minmax", MinMaxScaler)]
)
@pytest.mark.parametrize("folds", [4, None])
def test_scaling_is_learned_inside_each_fold(scale, scaler, folds):
    x, y = data(23, inputs=3)
    splits = LeaveOneOut()
    if folds:
        splits = [(np.setdiff1d(range(23), rows), rows) for rows in deal(23, folds, seed=5)]
    predicted = cross_val_predict(make_pipeline(scaler(), Ridge(2.0)), x, y[:, 0], cv=splits)
    found = cross_validate(Sample(x, y), Settings(ridge=2.0, scale=scale, seed=5), folds)
    assert found == pytest.approx(np.mean((predicted - y[:, 0]) ** 2), rel=1e-10)


@pytest.mark.parametrize("scale", SCALES)
def test_few_rows_need_a_fit_of_their_own(scale):
    settings = Settings(basis=Sigmoid(5), ridge=0.1, scale=scale)
    assert np.isnan(leverage.held_out(Sample(*data(2000)), settings)).sum() == 2


def test_folds_are_even_and_follow_the_seed():
    assert [len(rows) for rows in deal(11, 3, seed=1)] == [4, 4, 3]
    assert sorted(np.concatenate(deal(11, 3, seed=1))) == list(range(11))
    assert deal(11, 3, seed=1)[0].tolist() != deal(11, 3, seed=2)[0].tolist()


@pytest.mark.parametrize(
    ("m", "folds", "solver", "cause"),
    [
        (1, None, Batch(), "at least two points"),
        (5, 6, Batch(), "from 2 to 5"),
        (5, 1, Batch(), "from 2 to 5"),
        (
            500_000,
            None,
            Batch(),
            "500,000 fits of 500,000 points, about .*; the limit is 20 minutes",
        ),
    ],
)
def test_refusals_name_the_cause(m, folds, solver, cause):
    with pytest.raises(InputError, match=cause):
        cross_validate(Sample(*data(m)), Settings(solver=solver), folds)
