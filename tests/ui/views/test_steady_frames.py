"""A frame has only so long for a run. What is on show must not jump for that."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model import Batch, Logistic, Momentum, Polynomial
from lfd_gui.ui.state.refitter import AT_REST_MS
from tests.ui.user import LEFT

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
