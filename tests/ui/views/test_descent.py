import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from lfd_gui.model import Batch, Polynomial, Stochastic
from lfd_gui.ui.plot import Dots
from lfd_gui.ui.state.player import Player
from tests.ui.data import document_of, five_points
from tests.ui.user import LEFT

X = np.vander(np.arange(5.0), 2, increasing=True)
Y = np.array([1.0, 3, 2, 5, 4])


def theta(user):
    return np.array([row[1] for row in user["weights"].rows])


def current_dot(plot):
    dot = [mark for mark in plot.marks["live"] if isinstance(mark, Dots)][-1]
    return np.ravel([dot.x, dot.y])


def steps(user, count):
    for _ in range(count):
        user.press("Right")


@pytest.mark.parametrize("solver", ["Direct", "Batch descent", "Stochastic", "Mini-batch"])
def test_space_plays_and_pauses_whichever_solver_is_selected(user, qtbot, solver):
    user.choose("solver", solver)
    user.choose("speed", "8×")
    user.press("Space")
    qtbot.waitUntil(lambda: user.store.player.record > 1)
    user.press("Space")
    assert not user.store.player.playing
    assert "h at θᵏ" in user.marks()


def test_space_sweeps_the_local_query(user, qtbot):
    user.click("method-lwr")
    user.press("Space")
    qtbot.waitUntil(lambda: "local line" in user.marks())
    first = user.store.query[0]
    qtbot.waitUntil(lambda: bool(user.store.query[0] > first))


def test_space_still_plays_after_typing_in_a_box(user):
    user.type("alpha-box", "0.01")
    user.press("Space")
    assert user.store.player.playing


@pytest.mark.parametrize("last", [1, 2, 5, 15, 16, 17, 100, 10_000])
def test_a_run_lasts_between_three_seconds_and_twenty(qapp, last):
    player, frames = Player(qapp), 0
    player.follow(last, rewind=True)
    player.play()
    while player.playing:
        player.advance(1 / 60)
        frames += 1
    assert 3 * 60 <= frames <= 20 * 60


def test_every_view_is_in_step(user):
    user.load(five_points(solver=Batch(alpha=0.02)))
    steps(user, 3)
    user.click("step")
    user.click("step-back")
    expected = np.zeros(2)
    for _ in range(3):
        expected -= 0.02 * X.T @ (X @ expected - Y)
    curve = user.marks()["h at θᵏ"]
    assert_allclose(theta(user), expected)
    assert_allclose(curve.y, expected[0] + expected[1] * curve.x)
    assert_allclose(current_dot(user["contours"]), expected)
    assert_allclose(current_dot(user["cost-curve"]), [3, np.sum((X @ expected - Y) ** 2) / 2])
    assert user.marks("cost-curve")["optimum"].y == pytest.approx(1.8)
    user.click("restart")
    assert theta(user).tolist() == [0, 0]


def test_scrubbing_to_the_end_shows_convergence(user):
    user.load(five_points(solver=Batch()))
    user.click("log-cost")
    scrub = user["scrub"]
    user.stroke(scrub, [QPoint(20, 5), QPoint(scrub.width(), 5)])
    assert_allclose(theta(user), [1.4, 0.8], rtol=1e-5)
    assert user.status.startswith("Converged")
    assert user["cost-curve"].area.log_y


def test_a_click_on_the_contours_chooses_the_start(user):
    user.load(five_points())
    user.click_at(1.0, 0.1, plot="contours")
    assert_allclose(theta(user), [1.0, 0.1], atol=0.02)
    user.choose("start", "Zero")
    assert theta(user).tolist() == [0, 0]


def test_the_contours_are_level_curves_of_any_two_weights(user):
    user.load(five_points(basis=Polynomial(2), solver=Batch()))
    user.choose("contour-up", "θ₂")
    design = np.vander(np.arange(5.0), 3, increasing=True)
    ring = user["contours"].marks["still"][0]
    weights = np.tile(np.linalg.lstsq(design, Y)[0], (73, 1))
    weights[:, 0], weights[:, 2] = ring.x[:73], ring.y[:73]
    costs = np.sum((weights @ design.T - Y) ** 2, axis=1)
    assert_allclose(costs, costs[0])
    assert np.ptp(weights[:, 0]) > 1


def test_sgd_highlights_its_sample_and_a_new_point_joins_where_it_stands(user):
    user.load(five_points(solver=Stochastic(alpha=0.02)))
    steps(user, 7)
    assert user.marks()["in use"].x.tolist() == [2]
    before = theta(user)
    user.click_at(0.5, 4.5)
    assert (user.store.player.record, user.marks()["in use"].x.tolist()) == (7, [2])
    assert_allclose(theta(user), before)
    steps(user, 3)
    assert user.marks()["in use"].x[0] == pytest.approx(0.5, abs=0.01)


def test_a_new_point_restarts_batch_descent(user):
    user.load(five_points(solver=Batch()))
    steps(user, 4)
    user.click_at(0.5, 4.5)
    assert user.store.player.record == 0


def test_three_solvers_race_in_passes_over_the_data(user):
    user.load(five_points(solver=Batch()))
    user.click("race")
    steps(user, 2)
    marks = user.marks("cost-curve")
    assert [len(marks[name].x) for name in ("batch", "SGD", "mini-batch")] == [3, 11, 3]
    assert marks["SGD"].x[-1] == marks["batch"].x[-1] == 2
    assert user["cost-curve"].axes[0].title == "passes over the data"


def test_divergence_is_explained_and_remedied(user):
    user.load(five_points(solver=Batch()))
    user.type("alpha-box", "0.9")
    user.press("End")
    assert "α = 0.9 is past the limit 2/L = 0.05969" in user.status
    assert user["remedy"].text() == "Use α = 0.03"
    user.click("remedy")
    assert user.store.result.run.status == "converged"
    assert user.store.player.playing


def test_crawling_is_explained_and_remedied(user):
    user.load(document_of({"year": 2000 + np.arange(5), "y": Y}, solver=Batch()))
    assert "crawls" in user.status
    assert user["remedy"].text() == "Standardise"
    user.click("remedy")
    assert user.store.result.run.status == "converged"


def test_a_click_gives_space_back_to_the_player(user):
    user["more"].setFocus()
    handle, ridge = user.window.windowHandle(), user["method-ridge"]
    QTest.mouseClick(handle, LEFT, pos=ridge.mapTo(user.window, ridge.rect().center()))
    user.press("Space")
    assert user.store.player.playing
