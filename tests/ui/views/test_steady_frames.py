"""A frame has only so long for a run. What is on show must not jump for that."""

import pytest

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model import Batch, Logistic, Momentum, Polynomial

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
    assert [end for plot in plots for end in plot.area.x] == pytest.approx(before, rel=0.05)
