"""With the answer hidden, nothing on the screen gives the optimum or the path ahead."""

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel, QWidget

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model import Batch, LocallyWeighted, Logistic, Pocket
from lfd_gui.results.result import HIDDEN
from lfd_gui.ui.grid import Grid
from lfd_gui.ui.plot import Plot
from lfd_gui.ui.widgets.texts import Readout
from tests.ui.room import on_show


def optimum_marks(user):
    marks = (m for plot in on_show(user, Plot) for layer in plot.marks.values() for m in layer)
    return [mark for mark in marks if mark.colour == "optimum"]


def texts(user):
    found = [each.text for each in on_show(user, Readout)]
    found += [each.text() for each in on_show(user, QLabel)]
    found += [each.title for each in on_show(user, Plot)]
    found += [each.accessibleDescription() for each in on_show(user, QWidget)]
    for model in (grid.model() for grid in on_show(user, Grid)):
        rows, columns = range(model.rowCount()), range(model.columnCount())
        found += [str(model.index(row, column).data()) for row in rows for column in columns]
    return " ".join(found)


def reach(user, plot):
    """How many points the present run's lines have."""
    marks = user[plot].marks["live"]
    return max(np.size(mark.x) for mark in marks if mark.colour == "step")


def test_pins_are_hidden_too_and_a_covered_tab_gives_up_its_room(user):
    user.click("pin")
    user.type("degree-box", "2")
    user.open_tab("diagnostics")
    assert len(on_show(user, Plot)) == 4 and any("pinned" in name for name in user.marks())
    shared = user["canvas"].height()
    user.press("H")
    assert len(on_show(user, Plot)) == 1 and not any("pinned" in name for name in user.marks())
    assert user["canvas"].height() > shared + 200 and user["hidden-tab"].text == HIDDEN
    user.press("H")
    assert len(on_show(user, Plot)) == 4 and any("pinned" in name for name in user.marks())
    assert user["canvas"].height() == shared


def test_one_key_hides_the_optimum_everywhere_and_brings_it_back(user):
    slope, intercept = np.polyfit(user.points.x[:, 0], user.points.y[:, 0], 1)
    cost = np.sum((intercept + slope * user.points.x - user.points.y) ** 2) / 2
    figures = [f"{slope:.3f}"[:-1], f"{-intercept:.4f}"[:-1], f"{cost:.4f}"[:-1]]
    user.click("residuals")
    user.type("predict-input-1", "1")
    assert optimum_marks(user) and all(figure in texts(user) for figure in figures)
    user.press("H")
    assert user.status == HIDDEN and user["equation"].text == HIDDEN
    user.press("Right")
    for tab in ("descent", "generalization", "diagnostics", "working"):
        user.open_tab(tab)
        assert not optimum_marks(user) and not any(figure in texts(user) for figure in figures)
    for page in ("derivation", "update", "surface", "likelihood"):
        user.click(f"working-page-{page}")
        assert not any(figure in texts(user) for figure in figures), page
        assert user.sees("working-sentence") == (page in ("derivation", "surface"))
    user.open_tab("diagnostics")
    user.press("H")
    assert user.sees("qq-plot") and "optimum" in user.marks()
    assert not user.sees("hidden-tab")


def test_descent_arrives_with_no_path_ahead_of_it(user):
    user.menu("hide-answer")
    for steps in range(1, 4):
        user.press("Right")
        assert reach(user, "contours") == reach(user, "cost-curve") == steps + 1
    assert "h at θᵏ" in user.marks() and "k = 3 of" not in texts(user)
    user.type("alpha-box", "0.06")
    assert "Diverged" not in user.status
    user.press("End")
    assert "Diverged" in user.status and not optimum_marks(user)


def test_a_class_drags_its_own_line_and_sees_only_its_figures(user):
    user.press("H")
    user.open_tab("working")
    user.click("working-page-likelihood")
    user.click("show-own-line")
    line = user.marks()["your line"]
    assert not optimum_marks(user) and user["working-likelihood"].header[1:] == ["your line"]
    x = user.points.x.min() + 0.8 * np.ptp(user.points.x)
    user.drag((x, line.y[0]), (x, 1.2))
    assert user.marks()["your line"].y[1] > 1.2


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("noisy", {"solver": Pocket(steps=20)}),
        ("separable", {"loss": Logistic(), "solver": Batch(steps=20)}),
        ("sine", {"solver": LocallyWeighted(0.2)}),
        ("sparse", {"lasso": 3.0}),
    ],
)
def test_other_models_hide_theirs(user, name, settings):
    user.load(edits.with_settings(example(name), **settings))
    user.menu("hide-answer")
    user.menu("table")
    assert not optimum_marks(user) and "misclassified" not in user.marks()
    user.menu("plot-predicted")
    user.press("Right")
    assert not optimum_marks(user) and user.store.notice is None


def test_a_lesson_hides_the_answer_until_its_step_is_done(user):
    user.menu("take-gradient-descent")
    user.click("lesson-next")
    assert not optimum_marks(user)
    user.press("End")
    assert "optimum" in user.marks()
