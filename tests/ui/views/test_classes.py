import numpy as np
import pytest
from numpy.testing import assert_allclose

from lfd_gui.files.examples import example
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.ui.plot import Image
from tests.ui.user import SHIFT


def regression(points):
    X = np.column_stack([np.ones(len(points)), points.x])
    return X, np.linalg.lstsq(X, points.y[:, 0])[0]


def test_each_mode_keeps_its_own_work(user):
    user.click_at(1, 1.5)
    curve = user.store.document
    user.click("mode-classes")
    assert user.store.document.settings.task == TWO_CLASSES
    user.click("mode-curve")
    assert user.store.document is curve


def test_points_of_either_class_are_clicked_brushed_and_flipped(user):
    user.click("mode-classes")
    user.click("clear")
    user.click_at(0.5, 0.5)
    assert "one class" in user.status
    user.click_at(-0.5, 0.5, keys=SHIFT)
    user.click("class-negative")
    user.click("tool-brush")
    user.click_at(0, -0.5)
    assert user.points.y[:, 0].tolist() == [1, -1, -1, -1]
    user.click("tool-add")
    user.click_at(-0.5, 0.5)
    user.press("F")
    assert user.points.y[:, 0].tolist() == [1, 1, -1, -1]


def test_boundary_regions_mistakes_and_counts_agree_with_least_squares(user):
    user.load(example("noisy"))
    X, w = regression(user.points)
    marks, y = user.marks(), user.points.y[:, 0]
    wrong = X @ w * y <= 0
    assert_allclose(w[0] + w[1] * marks["fit"].x + w[2] * marks["fit"].y, 0, atol=1e-12)
    assert len(marks["fit"].x) > 50
    assert marks["misclassified"].x.tolist() == X[wrong, 1].tolist()
    (regions,) = user["canvas"].marks["under"]
    assert regions.values[-1, 0] > 0 > regions.values[0, -1]
    counts = [[int(cell) for cell in row[1:]] for row in user["confusion"].rows]
    assert counts == [
        [np.sum((y > 0) & ~wrong), np.sum((y > 0) & wrong)],
        [np.sum((y < 0) & wrong), np.sum((y < 0) & ~wrong)],
    ]
    assert user["scores"].rows[0][1] == f"{100 * wrong.mean():.4g}%"


def test_the_boundary_follows_a_drag(user):
    user.load(example("separable"))
    before = user.marks()["fit"]
    user.drag(user.points.x[0], (0, 0), (-0.9, 0.9), release=False)
    after = user.marks()["fit"]
    assert abs(np.polyfit(after.x, after.y, 1) - np.polyfit(before.x, before.y, 1)).max() > 0.01
    user.release(-0.9, 0.9)


def test_the_perceptron_corrects_the_point_it_shows(user):
    user.load(example("separable"))
    user.choose("solver", "Perceptron")
    user.press("Right")
    point, before = user.marks()["being corrected"], [row[1] for row in user["weights"].rows]
    label = user.points.y[user.points.x[:, 0] == point.x[0]].item()
    user.press("Right")
    after = [row[1] for row in user["weights"].rows]
    assert_allclose(np.subtract(after, before), label * np.array([1, point.x[0], point.y[0]]))
    user.press("End")
    assert user.status.startswith("Separated")


def test_inseparable_data_ends_the_run_and_offers_the_pocket(user):
    user.load(example("noisy"))
    user.menu("split-30")
    user.choose("solver", "Perceptron")
    assert "cannot be separated" in user.status
    user.click("remedy")
    user.click("race")
    user.press("End")
    curves = user.marks("cost-curve")
    assert {"Eᵢₙ", "Eₒᵤₜ", "pocket Eᵢₙ", "pocket Eₒᵤₜ", "from regression"} <= set(curves)
    assert_allclose(curves["pocket Eᵢₙ"].y, np.minimum.accumulate(curves["Eᵢₙ"].y))
    assert {"pocket", "h at θᵏ", "regression"} <= set(user.marks())
    user.choose("start", "Regression")
    X, w = regression(user.points)
    start = user.marks("cost-curve")["Eᵢₙ"].y[0]
    assert start == pytest.approx(100 * np.mean(X @ w * user.points.y[:, 0] <= 0))


def test_hovering_over_a_digit_shows_its_image(user):
    user.menu("example-digits")
    row = user.points.x[:, 1].argmin()
    user.hover(*user.points.x[row])
    (image,) = [mark for mark in user["canvas"].marks["over"] if isinstance(mark, Image)]
    assert image.values.shape == (16, 16)
    assert image.values.mean() == pytest.approx(user.points.x[row, 0])
