import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication

from lfd_gui.files.examples import example
from lfd_gui.model import Polynomial, Sigmoid
from lfd_gui.ui.plot import Dots, Image, Line
from tests.ui.data import document_of, five_points
from tests.ui.user import LEFT, NO_BUTTON, RIGHT, SHIFT, send


def assert_curve_is_least_squares(user, x, y, degree=1):
    curve = user.marks()["fit"]
    assert_allclose(curve.y, np.polyval(np.polyfit(x, y, degree), curve.x), atol=1e-9)


def blue_pixels(user):
    """How much of the fit's colour is really painted on the canvas, below its legend."""
    image = user["canvas"].grab().toImage()
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)[30:]
    return np.count_nonzero(pixels == user.store.theme.colour("optimum").rgba())


def test_the_window_opens_on_a_fitted_example_at_rest(user):
    assert len(user.points) == 20
    assert blue_pixels(user) > 500
    assert not user.store.player.playing
    assert "Space" in user.status


def test_a_click_adds_a_point_and_a_right_click_deletes_it(user):
    user.load(five_points())
    user.click_at(2.5, 1.5)
    assert_allclose([user.points.x[-1, 0], user.points.y[-1, 0]], [2.5, 1.5], atol=0.02)
    assert_curve_is_least_squares(user, user.points.x[:, 0], user.points.y[:, 0])
    user.click_at(1, 3, button=RIGHT)
    assert 1 not in user.points.x
    assert len(user.points) == 5


def test_a_control_click_on_a_mac_opens_the_menu_and_deletes_nothing(user):
    user.load(five_points())
    user.click_at(1, 3, button=RIGHT, keys=Qt.KeyboardModifier.MetaModifier)
    assert QApplication.activePopupWidget().close()
    assert len(user.points) == 5


def test_the_fit_follows_during_a_drag_and_the_axes_stay(user):
    user.load(five_points())
    area = user["canvas"].area
    user.drag((4, 4), (4, 3), (4, 1), release=False)
    assert_curve_is_least_squares(
        user, range(5), [1, 3, 2, 5, *user.store.document.dragged.values["y"]]
    )
    user.release(4, 1)
    assert user.points.y[4, 0] == pytest.approx(1, abs=0.03)
    assert user["canvas"].area == area


def test_a_whole_drag_is_one_undo(user):
    user.load(before := five_points())
    user.drag((4, 4), (3.5, 3), (3, 2), (2.5, 1))
    after = user.store.document
    user.press("Ctrl+Z")
    assert user.store.document is before
    user.click("redo")
    assert user.store.document is after


def test_brush_sprays_and_eraser_removes(user):
    user.load(five_points())
    user.click("tool-brush")
    user.drag((1, 4.5), (1.1, 4.5), (1.2, 4.5), (1.3, 4.5))
    assert len(user.points) > 10
    assert_allclose(user.points.x[5:], 1.15, atol=0.5)
    user.click("undo")
    assert len(user.points) == 5
    user.press("E")
    user.drag((0, 1), (1, 3))
    assert user.points.x[:, 0].tolist() == [2, 3, 4]


def test_a_rubber_band_selects_points_to_move_mark_and_delete(user):
    user.load(five_points())
    user.drag((2.5, 5.3), (3.5, 4), (4.2, 3.5))
    assert user.store.selection.tolist() == [3, 4]
    user.drag((3, 5), (3, 4))
    assert_allclose(user.points.y[:, 0], [1, 3, 2, 4, 3], atol=0.03)
    user.press("T")
    assert len(user.points) == 3
    assert "test" in user.marks()
    assert user.store.result.scores.e_out > 0
    user.press("Del")
    assert len(user.store.document.data.table) == 3


def test_shift_click_extends_the_selection_and_a_click_elsewhere_drops_it(user):
    user.load(five_points())
    user.click_at(0, 1)
    user.click_at(2, 2, keys=SHIFT)
    assert user.store.selection.tolist() == [0, 2]
    user.click_at(3, 1)
    assert (len(user.store.selection), len(user.points)) == (0, 5)


def test_zoom_pan_fit_view_and_the_cursor(user):
    user.load(five_points())
    start = user["canvas"].area
    user.scroll(2, 3, 3)
    assert np.ptp(user["canvas"].area.x) < 0.7 * np.ptp(start.x)
    left = user["canvas"].area.x[0]
    user.drag((2, 3), (2.5, 3), button=Qt.MouseButton.MiddleButton)
    assert user["canvas"].area.x[0] == pytest.approx(left - 0.5, abs=0.02)
    user.click("fit-view")
    assert user["canvas"].area == start
    user.hover(1.5, 4)
    assert_allclose([float(part) for part in user["cursor"].text.split(",")], [1.5, 4], atol=0.02)


@pytest.mark.parametrize("scale, offset", [(1e-60, 0), (1e90, 0), (1, 1e12)])
def test_any_range_of_coordinates_is_drawn_and_editable(user, scale, offset):
    x, y = offset + scale * np.arange(5), offset + scale * np.array([1, 3, 2, 5, 4])
    user.load(document_of({"x": x, "y": y}))
    assert blue_pixels(user) > 500
    user.click_at(offset + 2.5 * scale, offset + 1.5 * scale)
    assert (user.points.x[-1, 0] - offset) / scale == pytest.approx(2.5, abs=0.02)


def test_too_few_points_each_get_a_sentence(user):
    user.click("clear")
    assert "fresh start" in user.status
    assert "Click" in user["canvas"].message
    user.click_at(1, 1)
    assert "One point cannot decide 2 weights" in user.status
    assert blue_pixels(user) > 100
    user.click("remedy")
    assert user.store.document.settings.ridge > 0
    user.load(document_of({"x": [2, 2, 2], "y": [1, 2, 3]}))
    assert "same x" in user.status


def test_residuals_join_each_point_to_the_fit(user):
    user.load(five_points())
    user.click("residuals")
    (lines,) = [m for m in user["canvas"].marks["live"] if isinstance(m, Line) and m.pairs]
    assert_allclose(np.diff(lines.y)[::2], [0.4, -0.8, 1, -1.2, 0.6])


@pytest.mark.parametrize("basis", [Polynomial(3), Sigmoid(3)])
def test_the_basis_functions_add_up_to_the_fit(user, basis):
    user.load(five_points(basis=basis))
    user.click("basis-functions")
    parts = [m.y for m in user["canvas"].marks["live"] if isinstance(m, Line) and not m.label]
    assert len(parts) == 4
    marks = user.marks()
    divisor = next((float(label.split("÷")[1]) for label in marks if "÷" in label), 1)
    terms = divisor * (np.array(parts) - marks["their 0"].y)
    assert_allclose(terms.sum(axis=0), marks["fit"].y, atol=1e-9)


def test_a_pinned_fit_stays_while_the_next_changes(user):
    user.load(five_points(basis=Polynomial(1)))
    user.click("pin")
    user.slide("degree", 2, 3)
    (pinned,) = [mark for label, mark in user.marks().items() if label.startswith("pinned")]
    assert_allclose(pinned.y, 1.4 + 0.8 * pinned.x)
    assert_curve_is_least_squares(user, range(5), [1, 3, 2, 5, 4], degree=3)


def test_the_local_query_follows_the_mouse(user):
    user.load(five_points())
    user.click("method-lwr")
    user.type("tau-box", "0.8")
    user.hover(1.5, 4)
    x, y, at = np.arange(5), [1, 3, 2, 5, 4], user.store.query[0]
    weights = np.exp(-((x - at) ** 2) / (2 * 0.8**2))
    marks = user.marks()
    line = marks["local line"]
    assert at == pytest.approx(1.5, abs=0.01)
    assert_allclose(line.y, np.polyval(np.polyfit(x, y, 1, w=weights**0.5), line.x))
    assert_allclose(marks["weight"].grow ** 2, weights[:4] / weights.max())
    assert "kernel" in marks
    assert "No single θ" in user["no-single-theta"].text


def test_large_data_is_a_density_image_that_zooms_into_points_and_stays_editable(user):
    user.load(example("line", size=100_000))
    assert any(isinstance(mark, Image) for mark in user["canvas"].marks["still"])
    user.drag((1, 0.5), (1, 1), (1, 2), release=False)
    moved, (row,) = user.store.document.dragged.values, user.store.document.dragged.rows
    x, y = user.points.x[:, 0].copy(), user.points.y[:, 0].copy()
    x[row], y[row] = moved["x"][0], moved["y"][0]
    assert_curve_is_least_squares(user, x, y)
    user.release(1, 2)
    user.scroll(1, 0.5, 12)
    (dots,) = [m for m in user["canvas"].marks["still"] if isinstance(m, Dots) and len(m.x)]
    assert 0 < len(dots.x) < 20_000
    assert not any(isinstance(mark, Image) for mark in user["canvas"].marks["still"])


@pytest.fixture
def two_by_two(user):
    """u = 1 + 2a − b and v = 3b, exactly."""
    a, b = np.random.default_rng(0).uniform(0, 1, (2, 30))
    user.load(document_of({"a": a, "b": b, "u": 1 + 2 * a - b, "v": 3 * b}, outputs=2))
    return a, b


def test_other_inputs_are_held_at_stated_values(user, two_by_two):
    curve = user.marks()["fit"]
    assert_allclose(curve.y, 1 + 2 * curve.x - two_by_two[1].mean())
    assert float(user["held-value"].placeholderText()) == pytest.approx(two_by_two[1].mean(), 1e-4)
    assert "slice" in user.status
    assert [row[0] for row in user["scores"].rows] == ["Eᵢₙ, all y", "√Eᵢₙ, all y", "R², u"]
    user.choose("across", "b")
    user.type("held-value", "10")
    curve = user.marks()["fit"]
    assert_allclose(curve.y, 21 - curve.x)
    assert (user["held-input"].currentText(), user["held-value"].text()) == ("a =", "10")
    user.choose("output", "v")
    curve = user.marks()["fit"]
    assert_allclose(curve.y, 3 * curve.x, atol=1e-12)
    assert user["weights"].header[1:] == ["u", "v"]
    assert_allclose(
        [row[1:] for row in user["weights"].rows], [[1, 0], [2, 0], [-1, 3]], atol=1e-12
    )


def test_plane_predicted_and_residual_plots(user, two_by_two):
    user.choose("plot", "Plane")
    (plane,) = user["canvas"].marks["under"]
    assert plane.values[0, -1] > plane.values[-1, 0]  # high where a is high and b is low
    user.choose("plot", "Predicted")
    (dots,) = [m for m in user["canvas"].marks["live"] if isinstance(m, Dots)]
    assert_allclose(dots.x, dots.y)
    user.click_at(dots.x.max(), dots.y.min())
    assert len(user.points) == 30
    assert "Choose another plot" in user.status
    user.choose("plot", "Residuals")
    (dots,) = [m for m in user["canvas"].marks["live"] if isinstance(m, Dots)]
    assert_allclose(dots.y, 0, atol=1e-12)


def test_examples_take_a_size_and_show_their_credit(user):
    user.menu("example-engel")
    assert len(user.points) == 235
    assert "Engel" in user["credit"].text()
    user.menu("generate")
    user.type("example-size", "77")
    assert len(user.points) == 77


def test_a_key_in_mid_drag_leaves_every_step_undoable(user):
    user.load(before := five_points())
    user.drag((4, 4), (4, 3), (4, 1), release=False)
    user.press("Right")
    user.release(4, 1)
    user.click("undo")
    assert user.points.y[4, 0] == pytest.approx(1, abs=0.03)
    user.click("undo")
    assert user.store.document is before


def test_undoing_a_deletion_does_not_move_the_selection_to_another_point(user):
    user.load(five_points())
    user.click_at(0, 1, button=RIGHT)
    user.click_at(2, 2)
    user.click("undo")
    assert not len(user.store.selection)


def test_a_slider_shows_its_value_in_mid_drag_and_the_local_curve_sharpens_at_rest(user):
    user.click("method-lwr")
    track, before = user["tau"].track, user.marks()["fit"].y
    send(track, QEvent.Type.MouseButtonPress, QPoint(track.width() // 4, 8), LEFT, LEFT)
    assert float(user["tau-box"].text()) == user.store.document.settings.solver.tau
    send(track, QEvent.Type.MouseButtonRelease, QPoint(track.width() // 4, 8), LEFT, NO_BUTTON)
    user.settle()
    curve = user.marks()["fit"]
    assert len(curve.x) == 512
    assert not np.allclose(curve.y, before)
