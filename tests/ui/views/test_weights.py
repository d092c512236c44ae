"""The weights as bars, the figures under them, and what the canvas draws of them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QEvent
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from lfd_gui.document import edits
from lfd_gui.ui.plot import Line


def painted_width(user, role):
    """How many pixels of the second weight's row have the colour of its bar."""
    grid = user["weights"]
    image = grid.viewport().grab().toImage()
    y = grid.rowViewportPosition(1) + grid.rowHeight(1) // 2
    colour = user.store.theme.colour(role).rgb()
    return sum(image.pixelColor(x, y).rgb() == colour for x in range(grid.columnWidth(0)))


def test_bars_grow_with_the_steps_to_the_optimum(user):
    slope, intercept = np.polyfit(user.points.x[:, 0], user.points.y[:, 0], 1)
    assert_allclose(user["weights"].bars[0].lengths, [intercept / slope, 1])
    whole = painted_width(user, "optimum")
    user.press("Right")
    first = painted_width(user, "step")
    user.press("End")
    assert 0 < first < whole / 2
    assert painted_width(user, "step") == pytest.approx(whole, abs=1)


@pytest.mark.parametrize("degree", ["1", "9"])
def test_bars_shrink_with_the_penalty_and_stay_in_sight(user, degree):
    user.choose("solver", "Direct")
    user.type("degree-box", degree)
    longest = []
    for ridge in ("0", "0.001", "10"):
        user.type("lambda-box", ridge)
        longest.append(np.abs(user["weights"].bars[0].lengths).max())
    assert 1 == longest[0] > longest[1] > longest[2] > 0.1


def test_a_figure_shows_four_digits_and_all_of_them_on_hover(user):
    grid = user["weights"]
    slope = grid.rows[1][-1]
    item = grid.item(1, 2)
    assert item.text() == f"{slope:.4g}"
    place = grid.visualItemRect(item).center()
    event = QHelpEvent(QEvent.Type.ToolTip, place, grid.viewport().mapToGlobal(place))
    QApplication.sendEvent(grid.viewport(), event)
    assert float(QToolTip.text()) == slope
    for tip in QApplication.topLevelWidgets():
        if tip.objectName() == "qtooltip_label":
            tip.close()


def test_errors_stand_under_their_weights_with_scaling_on(user):
    user.choose("scaling", user["scaling"].itemText(1))
    weights, scores = user["weights"], user["scores"]
    assert weights.header[-1] == "scaled"
    for column in (1, 2):
        assert scores.columnViewportPosition(column) == weights.columnViewportPosition(column)
        assert scores.columnWidth(column) == weights.columnWidth(column)


def test_robust_fits_show_their_own_loss(user):
    def misses():
        intercept, slope = (row[-1] for row in user["weights"].rows)
        return np.abs(intercept + slope * user.points.x - user.points.y)

    def shown(name):
        return next(row[-1] for row in user["scores"].rows if row[0] == name)

    user.menu("model-absolute")
    assert shown("absolute loss") == pytest.approx(misses().mean())
    user.menu("model-huber")
    user.type("delta-box", "0.1")
    huber = np.where(misses() < 0.1, misses() ** 2 / 2, 0.1 * (misses() - 0.05))
    assert shown("Huber loss") == pytest.approx(huber.mean())


def lines(user):
    return [mark for mark in user["canvas"].marks["live"] if isinstance(mark, Line)]


def test_residuals_reach_the_line_on_show(user):
    user.click("residuals")
    for key in ("Home", "Right", "End"):
        user.press(key)
        (residuals,) = (line for line in lines(user) if line.pairs)
        intercept, slope = (row[1] for row in user["weights"].rows)
        assert_allclose(residuals.y[1::2], intercept + slope * user.points.x[:, 0], atol=1e-12)


def test_huge_terms_stay_on_the_canvas_and_say_by_how_much(user):
    user.choose("solver", "Direct")
    user.type("degree-box", "7")
    user.click("basis-functions")
    divisor = next(float(label.split("÷")[1]) for label in user.marks() if "÷" in label)
    terms = [line for line in lines(user) if not line.label]
    xs, heights = terms[0].x, np.array([line.y for line in terms])
    among_points = heights[:, (xs > user.points.x.min()) & (xs < user.points.x.max())]
    low, high = user["canvas"].area.y
    assert low < among_points.min() and among_points.max() < high
    assert_allclose(divisor * heights.sum(axis=0), user.marks()["fit"].y, atol=1e-6)


def test_pinned_lines_can_be_hidden(user):
    assert not user.sees("pinned-lines")
    user.click("pin")
    user.type("degree-box", "3")
    for drawn in (True, False, True):
        assert any(label.startswith("pinned") for label in user.marks()) == drawn
        user.click("pinned-lines")
    assert len(user.store.document.pins) == 1


def test_clear_is_a_fresh_start(user):
    user.click("clear")
    assert user.status.startswith("A fresh start")
    assert "Add some points" in user["cost-curve"].message


def test_a_run_that_is_all_but_there_is_not_said_to_crawl(user):
    user.load(edits.with_solver(user.store.document, alpha=0.001, steps=3300))
    user.press("End")
    run = user.store.result.run
    assert run.status != "converged" and run.distance < 1e-4
    assert "from the optimum" in user.status and "crawls" not in user.status
    assert not user.sees("remedy")
