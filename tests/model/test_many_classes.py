"""Three or more classes, against scikit-learn and statsmodels."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from statsmodels.discrete.discrete_model import MNLogit

from lfd_gui.model import (
    Adam,
    Batch,
    Coordinate,
    Discriminant,
    InputError,
    Logistic,
    Momentum,
    Nesterov,
    Newton,
    Pocket,
    Polynomial,
    fit,
)
from lfd_gui.model.explain.cost_slice import CostSlice
from lfd_gui.model.fitting import with_numerics
from lfd_gui.model.methods import plain_fit
from lfd_gui.model.studies.validation import cross_validate


def overlapping(rows=150, inputs=2, classes=4):
    random = np.random.default_rng(rows)
    x = random.normal(size=(rows, inputs))
    signals = x @ random.normal(size=(inputs, classes))
    return x, (signals + random.gumbel(size=signals.shape)).argmax(axis=1)


X, Y = overlapping()


def weights_of(peer):
    weights = np.vstack([peer.intercept_, peer.coef_.T])
    weights[0] -= weights[0].mean()
    return weights


@pytest.mark.parametrize(
    "shape", [(150, 2, 4), (3_000, 2, 3), (300, 60, 10)], ids=["plain", "in blocks", "no Hessian"]
)
def test_softmax_under_ridge(shape):
    x, y = overlapping(*shape)
    peer = LogisticRegression(C=0.5, solver="newton-cg", tol=1e-12).fit(x, y)
    model = fit(x, y, loss=Logistic(), ridge=2)
    assert_allclose(model.weights, weights_of(peer), atol=1e-7)
    assert_allclose(model.probability(x), peer.predict_proba(x), atol=1e-7)
    assert_array_equal(model.predict(x), peer.predict(x))


@pytest.mark.parametrize(("ridge", "classes"), [(0, 3), (1, 4), (0, 4)])
def test_softmax_under_the_lasso(ridge, classes):
    x, y = overlapping(100, 4, classes)
    strength = ridge + 4
    peer = LogisticRegression(
        C=1 / strength, l1_ratio=4 / strength, solver="saga", tol=1e-11, max_iter=10_000
    ).fit(x, y)
    model = fit(x, y, loss=Logistic(), ridge=ridge, lasso=4)
    assert_allclose(model.probability(x), peer.predict_proba(x), atol=1e-6)
    assert (model.weights == 0).any()
    assert model.weights[0].sum() == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("offset", [0, 1e6])
def test_standard_errors_are_against_the_first_class(offset):
    peer = MNLogit(Y, np.c_[np.ones(len(X)), X]).fit(disp=False, tol=1e-12)
    model = fit(X + offset, Y, loss=Logistic())
    assert_allclose(model.contrasts[1:], peer.params[1:], rtol=1e-7)
    assert_allclose(model.std_errors[1:], peer.bse[1:], rtol=1e-7)
    assert (model.aic, model.bic) == pytest.approx((peer.aic, peer.bic))
    assert model.test_against(fit(X, Y, loss=Logistic(), basis=Polynomial(0))).p == pytest.approx(
        peer.llr_pvalue, rel=1e-4
    )
    assert "less first class" in model.summary()


def test_the_discriminant():
    peer = LinearDiscriminantAnalysis(solver="lsqr").fit(X, Y)
    assert_allclose(fit(X, Y, solver=Discriminant()).probability(X), peer.predict_proba(X))


def test_least_squares_and_its_leave_one_out():
    model = fit(X[:40], Y[:40], classes=True, ridge=3)
    peer = RidgeClassifier(alpha=3).fit(X[:40], Y[:40])
    assert_allclose(2 * model.weights[1:], peer.coef_.T)
    right = cross_val_score(peer, X[:40], Y[:40], cv=LeaveOneOut()).mean()
    assert cross_validate(model.sample, model.settings, None) == pytest.approx(1 - right)


def test_one_against_all():
    peer = OneVsRestClassifier(LogisticRegression(solver="newton-cg", tol=1e-12)).fit(X, Y)
    model = fit(X, Y, loss=Logistic(), ridge=1, one_vs_all=True)
    assert_allclose(model.probability(X), peer.predict_proba(X), atol=1e-8)


@pytest.mark.parametrize("solver", [Pocket(steps=40), Discriminant()], ids=repr)
def test_a_method_is_fitted_once_for_each_class(solver):
    each = [fit(X, place == Y, solver=solver).weights for place in range(4)]
    assert_allclose(fit(X, Y, solver=solver, one_vs_all=True).weights, np.transpose(each))


@pytest.mark.parametrize(
    "solver", [Batch(), Momentum(), Nesterov(), Adam(), Coordinate(), Newton()]
)
def test_descent_reaches_the_optimum(solver):
    model = fit(X[:40], Y[:40], loss=Logistic(), ridge=5, solver=solver)
    assert model.status == "converged"
    best = fit(X[:40], Y[:40], loss=Logistic(), ridge=5)
    assert_allclose(model.probability(X), best.probability(X), atol=1e-5)
    assert model.steps < 8 or solver != Newton()


def test_a_frame_of_a_drag_has_the_same_optimum():
    before = fit(X, Y, loss=Logistic()).fit
    after = fit(np.r_[X[:1] + 1, X[1:]], Y, loss=Logistic()).fit
    frame = with_numerics(plain_fit(after.sample, after.settings), last_frame=before)
    assert_allclose(frame.solution.theta, after.solution.theta, atol=1e-10)


@pytest.mark.parametrize("apart", [[0], [0, 1, 2, 3]])
def test_a_class_that_can_be_split_off_leaves_no_optimum(apart):
    x = X + np.where(np.isin(Y, apart), 20 * (Y + 1), 0)[:, None]
    model = fit(x, Y, loss=Logistic())
    assert model.status == "no-optimum"
    assert "can be separated" in model.warnings[0]
    assert_array_equal(model.predict(x[Y == 0]), 0)
    assert fit(x, Y, loss=Logistic(), ridge=1).status is None


def test_a_far_point_that_costs_nothing_changes_nothing():
    near = fit(X, Y, loss=Logistic())
    far = np.array([[3e5, 1e5]])
    model = fit(np.r_[X, far], np.r_[Y, near.predict(far)], loss=Logistic())
    assert_allclose(model.weights, near.weights, atol=1e-6)


def test_a_slice_through_one_class_is_the_whole_cost():
    model = fit(X, Y, loss=Logistic(), ridge=1).fit
    moved = model.solution.scaled.copy()
    moved[:2, 2] += [0.7, -1.3]
    rise = model.cost_of(model.with_weights(moved)) - model.optimal_cost
    assert CostSlice(model, 2, [0, 1]).rise(moved[:2, 2:3]) == pytest.approx([rise])


def test_classes_keep_their_names():
    names = np.array(["b", "d", "a", "c"])
    model = fit(X, names[Y], loss=Logistic())
    assert model.classes.tolist() == ["a", "b", "c", "d"]
    assert_array_equal(model.predict(X), names[fit(X, Y, loss=Logistic()).predict(X)])


@pytest.mark.parametrize(
    ("y", "options", "words"),
    [
        (X[:, 0], {"loss": Logistic()}, "over 100 values"),
        (X[:, 0].round(2).clip(-0.4, 0.4), {"classes": True}, "only once"),
        (Y, {"solver": Pocket()}, "one against all"),
        (Y, {"loss": Logistic(), "threshold": 0.3}, "largest signal wins"),
    ],
)
def test_what_is_refused(y, options, words):
    with pytest.raises(InputError, match=words):
        fit(X, y, **options)
