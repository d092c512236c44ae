"""The SVM and radial terms, against libsvm at a tight tolerance and scikit-learn's k-means."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.cluster import KMeans
from sklearn.svm import SVC

from lfd_gui.model import (
    SVM,
    Hinge,
    InputError,
    Polynomial,
    PolynomialKernel,
    Radial,
    RBFKernel,
    fit,
)
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.fitting import with_numerics
from lfd_gui.model.inference.figures import variance_inflation
from lfd_gui.model.methods import plain_fit
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.progress import Cancelled, watching

KERNELS = {
    "none": (None, {"kernel": "linear"}),
    "polynomial": (PolynomialKernel(3), {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}),
    "rbf": (RBFKernel(gamma=2), {"kernel": "rbf", "gamma": 2}),
}
each_kernel = pytest.mark.parametrize(("kernel", "oracle"), KERNELS.values(), ids=KERNELS)


def points(m, noise=0.3, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(-1, 1, (m, 2))
    return x, np.sign(x[:, 1] - 0.5 * x[:, 0] + noise * random.normal(size=m))


@each_kernel
@pytest.mark.parametrize("m", [40, 500])
@pytest.mark.parametrize("C", [0.01, 10])
def test_it_agrees_with_libsvm_on_repeated_points(kernel, oracle, m, C):
    x, y = points(m)
    x, y = np.vstack([x, x[:20]]), np.concatenate([y, y[:15], -y[15:20]])
    found = fit(x, y, solver=SVM(C, kernel))
    theirs = SVC(C=C, tol=1e-9, **oracle).fit(x, y)
    queries = points(30, seed=1)[0]
    ours = found.fit.h(queries)[:, 0] - found.fit.margins.b
    assert_allclose(ours, theirs.decision_function(queries) - theirs.intercept_, atol=1e-3)
    assert found.fit.margins.gap <= 1e-9 * found.fit.margins.primal
    assert abs(found.alpha @ y) < 1e-8 * C * m and 0 <= found.alpha.min() <= found.alpha.max() <= C


@each_kernel
def test_a_hard_margin_is_found_or_said_not_to_exist(kernel, oracle):
    x, y = points(40, noise=0)
    hard = fit(x, y, solver=SVM(np.inf, kernel))
    theirs = SVC(C=1e9, tol=1e-9, **oracle).fit(x, y)
    assert hard.support.tolist() == sorted(theirs.support_)
    assert hard.margin == pytest.approx(np.abs(theirs.dual_coef_).sum() ** -0.5, rel=1e-4)
    assert fit(x, y, solver=SVM(1e30, kernel)).margin == pytest.approx(hard.margin)
    clash = fit(np.vstack([x, x[:1]]), np.append(y, -y[0]), solver=SVM(np.inf, kernel))
    assert clash.status == "no-optimum" and "no hard margin" in clash.warnings[0]


@pytest.mark.parametrize("kernel", [None, PolynomialKernel(1)])
def test_the_optimum_can_be_no_boundary(kernel):
    found = fit([-2, -1, 0, 1, 2], [-1, -1, 1, -1, -1], solver=SVM(3, kernel))
    assert found.margin == np.inf and "w = 0" in found.warnings[0]
    assert found.fit.margins.primal == pytest.approx(6)
    assert found.predict([0, 1e15]).tolist() == [-1, -1]


def test_it_is_the_hinge_loss_with_ridge():
    x, y = points(60)
    hinge = fit(x, y, loss=Hinge(), ridge=0.25)
    assert_allclose(fit(x, y, solver=SVM(4)).weights, hinge.weights, rtol=1e-9)


@each_kernel
def test_the_last_frame_of_a_drag_changes_no_answer(kernel, oracle):
    x, y = points(80)
    before = fit(x, y, solver=SVM(5, kernel))
    x[before.support[0]] += 0.4
    after = fit(x, y, solver=SVM(5, kernel)).fit
    warm = with_numerics(plain_fit(after.sample, after.settings), last_frame=before.fit)
    assert_allclose(warm.h(x), after.h(x), atol=1e-8)


def test_a_kernel_refuses_too_many_rows_and_can_be_cancelled():
    with pytest.raises(InputError, match="at most 20,000 rows"):
        fit(*points(20_001), solver=SVM(1, RBFKernel(1)))

    def cancel(fraction):
        raise Cancelled

    with watching(cancel), pytest.raises(Cancelled):
        fit(*points(50), solver=SVM(1, RBFKernel(1)))


def test_radial_centres_are_where_lloyds_algorithm_rests_and_follow_the_seed():
    x, y = points(200)
    one, other = (
        fit(x, y, basis=Radial(9, gamma=1.5), seed=seed).fit.features.constants["centres"]
        for seed in (0, 1)
    )
    assert_allclose(KMeans(9, init=one, n_init=1).fit(x).cluster_centers_, one, atol=1e-12)
    assert not np.allclose(np.sort(one, axis=0), np.sort(other, axis=0))


@pytest.mark.parametrize("kernel", [RBFKernel(1), PolynomialKernel(3)], ids=repr)
def test_a_long_drag_among_many_points_keeps_true_signals(kernel):
    random = np.random.default_rng(0)
    x = random.normal(size=(450, 2))
    y = np.sign(x[:, :1] + random.normal(size=(450, 1)))
    settings = Settings(solver=SVM(1, kernel), task=TWO_CLASSES)
    frame = None
    for _ in range(40):
        x = x.copy()
        x[:3] += 0.1 * random.normal(size=(3, 2))
        frame = with_numerics(plain_fit(Sample(x, y), settings), last_frame=frame)
    found = frame.margins
    signals = kernel(x, x) @ (found.alpha * y[:, 0]) + found.b
    np.testing.assert_allclose(found.margins, y[:, 0] * signals, atol=1e-9)
    assert found.dual == pytest.approx(plain_fit(Sample(x, y), settings).margins.dual, rel=1e-6)


@each_kernel
def test_many_classes_go_one_against_all_unasked(kernel, oracle):
    x, _ = points(60)
    y = np.digitize(x[:, 0] + 0.3 * x[:, 1], [-0.3, 0.3])
    each = [fit(x, y == label, solver=SVM(2, kernel)).fit.h(x)[:, 0] for label in range(3)]
    assert_allclose(fit(x, y, solver=SVM(2, kernel)).fit.h(x), np.transpose(each), atol=1e-9)


def test_with_no_terms_a_hard_margin_gives_way_to_the_larger_class():
    x = np.arange(10.0).reshape(5, 2)
    model = fit(x, [1, 1, -1, 1, -1], basis=Polynomial(0), solver=SVM(C=np.inf))
    assert model.predict(x).tolist() == [1] * 5


@pytest.mark.parametrize("penalty", [{}, {"ridge": 1e-4}, {"lasso": 1e-4}], ids=repr)
@pytest.mark.parametrize("seed", range(3))
def test_the_hinge_on_separable_classes_does_not_blame_the_terms(seed, penalty):
    x = np.random.default_rng(seed).normal(size=(40, 3))
    said = fit(x, np.sign(x[:, 0] + x[:, 1]), loss=Hinge(), **penalty).warnings
    assert ["many other weights" in sentence for sentence in said] == ([] if penalty else [True])


@pytest.mark.parametrize("seed", range(4))
def test_of_intercepts_that_tie_the_hinge_takes_the_middle_one_as_libsvm_does(seed):
    x = points(20, seed=seed)[0]
    y = np.sign(x[:, 1] - np.median(x[:, 1]))
    theirs = SVC(C=0.01, kernel="linear", tol=1e-9).fit(x, y)
    assert np.allclose(np.abs(theirs.dual_coef_), 0.01)  # no point lies on a margin
    ours = fit(x, y, loss=Hinge(), ridge=100).weights
    assert_allclose(ours, [*theirs.intercept_, *theirs.coef_[0]], atol=1e-7)


@pytest.mark.parametrize("third", [np.zeros(40), np.ones(40), np.arange(40.0)])
def test_the_svm_knows_when_its_terms_are_dependent(third):
    x, y = points(40)
    svm = fit(np.column_stack([x, np.arange(40.0), third]), y, solver=SVM(1))
    assert svm.fit.rank == 4
    assert np.isinf(variance_inflation(svm.fit)).tolist() == [
        False,
        False,
        third[1] > third[0],
        True,
    ]
