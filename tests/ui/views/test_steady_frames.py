"""A frame has only so long for a run. What is on show must not jump for that."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model import Batch, Logistic, Momentum, Polynomial
from lfd_gui.model.support.number_text import number
from lfd_gui.ui.plot import Dots
from lfd_gui.ui.plot.weight_pair import chosen_pair
from lfd_gui.ui.state.refitter import AT_REST_MS
from tests.ui.user import LEFT, process_events

CUBIC = {"basis": Polynomial(3)}


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("sine", CUBIC | {"solver": Batch()}),
        ("sine", CUBIC | {"solver": Momentum(alpha=1e-3, steps=600)}),
        ("separable", {"loss": Logistic(), "solver": Batch(steps=3_000)}),
    ],
)
def test_a_drag_at_the_end_of_a_run_leaves_the_axes_alone(user, qtbot, name, settings):
    user.load(edits.with_settings(example(name), **settings))
    store = user.store
    store.player.seek(store.player.last)
    user.settle()
    steps, plots = store.result.run.steps[-1], (user["cost-curve"], user["contours"])
    before = [end for plot in plots for end in plot.area.x]
    x, y = [*user.points.x[3], user.points.y[3, 0]][:2]
    user.drag((x, y), (x + 0.02, y + 0.02), release=False)
    qtbot.waitUntil(lambda: store.result.document is store.document and not store.redraws)
    assert store.document.dragged and store.result.run.steps[-1] > 0.3 * steps
    assert [end for plot in plots for end in plot.area.x] == before


def test_a_run_is_not_finished_in_each_pause_of_a_slider(user):
    user.load(edits.with_settings(example("separable"), loss=Logistic(), solver=Batch(steps=500)))
    track = user["alpha"].track
    place = QPoint(track.position_of(track.maximum() // 3), 8)
    QTest.mousePress(track, LEFT, pos=place)
    QTest.qWait(2 * AT_REST_MS)
    held = user.store.result.run
    QTest.mouseRelease(track, LEFT, pos=place)
    user.settle()
    assert held.cut_short and user.store.result.run.steps[-1] == 500


def test_the_run_of_a_drag_is_put_off_and_is_still_that_of_the_dragged_points(user):
    user.load(edits.with_settings(example("sine"), **CUBIC, solver=Batch()))
    x, y = user.points.x[3, 0], user.points.y[3, 0]
    user.drag((x, y), (x, y + 0.3), (x, y + 0.5), release=False)
    held = user.store.result
    assert held.later_run and f"= {number(held.run.costs[0])}," in user["cost-curve"].title
    user.release(x, y + 0.5)
    assert_allclose(held.run.path, user.store.result.run.path[: len(held.run)], atol=1e-12)


def test_a_drag_away_from_a_kept_run_shows_both_at_once(user, qtbot):
    user.load(edits.with_settings(example("sine"), **CUBIC, solver=Batch(alpha=0.01)))
    user.click("keep-run")
    track = user["alpha"].track
    QTest.mousePress(track, LEFT, pos=QPoint(track.position_of(track.maximum() // 3), 8))
    qtbot.waitUntil(lambda: user.store.result.document is user.store.document)
    assert len(user.store.result.comparison.drawn) == 1
    QTest.mouseRelease(track, LEFT)


def test_rapid_steps_leave_no_view_behind(user):
    user.load(edits.with_settings(example("sine"), **CUBIC, solver=Batch()))
    store, cost_curve = user.store, user["cost-curve"]
    costs = store.result.run.costs
    for _ in range(9):
        store.step(1)
        process_events()
    user.settle()
    assert f"= {number(costs[9])}," in cost_curve.title and user["contours"].updatesEnabled()
    dots = [mark for mark in user["contours"].marks["live"] if isinstance(mark, Dots)]
    across, _ = chosen_pair(store.result.linear, store.view_state)
    assert any(np.array_equal(mark.x, store.result.run.path[9, across, 0]) for mark in dots)
