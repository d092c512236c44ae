"""Logistic regression and the discriminant in the window."""

import numpy as np
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt
from sklearn.linear_model import LogisticRegression

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.files.reading import read_text
from lfd_gui.files.reading.opening import document_from
from lfd_gui.ui.plot import Dots, Image, Line


def peer(points):
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-14)
    return model.fit(points.x, points.y[:, 0])


def drawn(user, kind, plot="canvas"):
    return [mark for layer in user[plot].marks.values() for mark in layer if isinstance(mark, kind)]


def one_input():
    document = example("noisy")
    return edits.with_roles(document, ("x2",), ("y",), document.data.labels)


def check_the_shading(user):
    (image,) = drawn(user, Image)
    rows, columns = image.values.shape
    xs, ys = (
        low + (high - low) * (np.arange(count) + 0.5) / count
        for (low, high), count in ((image.x, columns), (image.y, rows))
    )
    probability = peer(user.points).predict_proba(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2))
    assert_allclose((image.values.ravel() + 1) / 2, probability[:, 1], atol=1e-8)


def test_the_shading_follows_a_point_and_the_threshold_moves_the_boundary(user):
    user.load(example("noisy"))
    assert not user.sees("threshold")
    user.click("method-logistic")
    check_the_shading(user)
    user.drag(user.points.x[0], (0.1, 0.1), (0.6, -0.7))
    check_the_shading(user)
    assert user["equation"].text.startswith("h(x) = σ(")

    user.slide("threshold", 0.7, 0.8)
    threshold, model = user.store.document.settings.threshold, peer(user.points)
    boundary, y = user.marks()["fit"], user.points.y[:, 0]
    on_boundary = model.predict_proba(np.column_stack([boundary.x, boundary.y]))[:, 1]
    probability = model.predict_proba(user.points.x)[:, 1]
    scores = user.store.result.scores
    assert abs(threshold - 0.8) < 0.02
    assert_allclose(on_boundary, threshold, atol=1e-8)
    assert len(user.marks()["misclassified"].x) == np.sum((probability > threshold) != (y > 0))
    assert scores.confusion_in.true_positive == np.sum((probability > threshold) & (y > 0))
    truth = np.where(y > 0, probability, 1 - probability)
    assert_allclose(scores.cross_entropy, -np.log(truth).mean())


def test_one_input_gets_the_s_curve_through_labels_of_0_and_1(user):
    user.load(one_input())
    user.click("method-logistic")
    marks = user.marks()
    expected = peer(user.points).predict_proba(marks["fit"].x[:, None])[:, 1]
    assert_allclose(marks["fit"].y, expected, atol=1e-8)
    assert (set(marks["+1"].y), set(marks["−1"].y)) == ({1}, {0})
    user.click_at(0, 0.3)
    user.click_at(0, 0.7)
    assert user.points.y[-2:, 0].tolist() == [-1, 1]


def test_the_table_names_the_class_whose_probability_it_shows(user):
    reading = read_text("x,paid\n1,no\n2,Yes\n3,no\n4,Yes\n")
    user.load(document_from(reading, "Bills", classes=True))
    user.click("method-logistic")
    user.menu("table")
    assert user["points"].model().headerData(3, Qt.Orientation.Horizontal) == "P(Yes)"


def test_separable_data_has_no_optimum_until_ridge_is_clicked(user):
    user.load(example("separable"))
    user.click("method-logistic")
    assert "no optimum exists" in user.status
    assert "stand-in" in user["weights"].header and "optimum" not in user["weights"].header
    user.choose("solver", "Batch descent")
    assert "optimum" not in user.marks() | user.marks("cost-curve")
    assert not [dots for dots in drawn(user, Dots, "contours") if dots.shape == "star"]
    user.click("remedy")
    assert "optimum" in user["weights"].header and "no optimum" not in user.status


def test_the_discriminants_ellipses_lie_two_deviations_from_the_class_means(user):
    user.load(example("noisy"))
    user.menu("model-gda")
    x, y = user.points.x, user.points.y[:, 0]
    classes = {"positive": x[y > 0], "negative": x[y < 0]}
    covariance = sum(len(part) * np.cov(part.T, bias=True) for part in classes.values()) / len(x)
    ellipses = [line for line in drawn(user, Line) if line.colour in classes and len(line.x)]
    assert len(ellipses) == 2
    for line in ellipses:
        away = np.column_stack([line.x, line.y]) - classes[line.colour].mean(axis=0)
        assert_allclose((away @ np.linalg.inv(covariance) * away).sum(axis=1), 4)
    user.open_tab("working")
    shown = {matrix.name: matrix.whole() for matrix in user["working-derivation"].sheet.matrices}
    assert_allclose(shown["Σ"], covariance)
    assert_allclose(shown["θ"], np.linalg.solve(covariance, shown["μ₊"] - shown["μ₋"]))


def test_the_points_stand_on_the_loss_in_use_at_their_margins(user):
    user.load(example("far-cluster"))
    user.open_tab("working")
    assert not user.sees("working-page-likelihood")
    user.click("working-page-margins")
    X, y = np.column_stack([np.ones(len(user.points)), user.points.x]), user.points.y[:, 0]
    margins = y * (X @ np.linalg.lstsq(X, y)[0])
    dots = drawn(user, Dots, "working-margins-plot")
    across, up = np.hstack([(each.x, each.y) for each in dots])
    assert_allclose(np.sort(across), np.sort(margins))
    assert_allclose(up, (1 - across) ** 2 / 2)
    assert f"0/1 {np.mean(margins <= 0):.3g}" in user.marks("working-margins-plot")
