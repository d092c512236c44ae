"""Categories, named terms and renaming, in the window."""

import numpy as np
import pandas as pd
import pytest

from lfd_gui.files.reading.frames import document_of
from lfd_gui.model import Terms
from lfd_gui.ui.plot import Area, Dots, Line
from tests.cli.test_categories import BIRDS

KINDS = ["auk", "tit $ 100%", "wren"]


def lines(user):
    return {label: mark for label, mark in user.marks().items() if isinstance(mark, Line)}


def all_dots(user):
    marks = (mark for layer in user["canvas"].marks.values() for mark in layer)
    return [mark for mark in marks if isinstance(mark, Dots) and np.size(mark.x)]


def test_each_level_has_its_colour_and_its_line(user):
    user.load(document_of(BIRDS, ["kind", "wing", "ringed"], "mass"))
    drawn, theta = lines(user), user.store.result.optimum.theta[:, 0]
    assert list(drawn) == KINDS
    assert drawn["wren"].y - drawn["auk"].y == pytest.approx(theta[2])
    dots = {mark.colour: mark for mark in all_dots(user)}
    assert list(dots[drawn["auk"].colour].x) == BIRDS.wing[BIRDS.kind == "auk"].tolist()
    user.choose("held-level", "True")
    assert lines(user)["auk"].y - drawn["auk"].y == pytest.approx(theta[4])
    user.choose("colour-by", "by ringed")
    assert list(lines(user)) == ["False", "True"]


@pytest.mark.parametrize(
    ("inputs", "output"),
    [(["kind"], "mass"), (["kind"], "ringed"), (["kind", "wing", "mass"], "ringed"),
     (["kind", "wing"], "ringed"), (["kind", "wing"], "mass")],
)  # fmt: skip
def test_every_view_takes_categories(user, inputs, output):
    user.load(document_of(BIRDS, inputs, output))
    for tab in ("working", "generalization", "descent"):
        user.open_tab(tab)
    user.press("Ctrl+F")
    user.press("Space")
    assert user.store.result.error is None
    assert sum(np.size(mark.x) for mark in all_dots(user)) >= len(BIRDS)


def test_a_dragged_point_keeps_its_level(user):
    user.load(document_of(BIRDS, ["wing", "kind"], "mass"))
    before = user.store.document.data.table
    user.drag((BIRDS.wing[0], BIRDS.mass[0]), (7, 15))
    after = user.store.document.data.table
    assert after["wing"].values == pytest.approx([7, *BIRDS.wing[1:]], abs=0.05)
    assert np.array_equal(after["kind"].values, before["kind"].values)


def test_the_band_the_lines_and_new_points_follow_the_levels_under_predict(user):
    user.load(document_of(BIRDS, ["wing", "kind", "ringed"], "mass"))
    before = lines(user)["wren"].y
    user.click("predict")
    user.choose("predict-input-2", "wren")
    user.choose("predict-input-3", "True")
    user.click("prediction-band")
    wren = lines(user)["wren"].y
    assert wren - before == pytest.approx(user.store.result.optimum.theta[4, 0])
    marks = [mark for layer in user["canvas"].marks.values() for mark in layer]
    bands = [m.y for m in marks if isinstance(m, Area) and m.colour == lines(user)["wren"].colour]
    assert [(edge[0] + edge[-1]) / 2 for edge in bands] == pytest.approx([wren[0]] * 2)
    assert "ringed = True" in user["canvas"].title
    user.click_at(*user["canvas"].area.to_data(5, 5))
    table = user.store.document.data.table
    levels = [table[name].levels[int(table[name].values[-1])] for name in ("kind", "ringed")]
    assert (len(table), levels) == (len(BIRDS) + 1, ["wren", "True"])
    user.choose("held-level", "False")
    assert user["predict-input-3"].currentText() == "False"


def test_the_canvas_and_predict_hold_the_other_inputs_at_the_same_values(user):
    user.menu("example-penguins")
    user.click("predict")
    user.type("predict-input-2", "19.5")
    assert user["held-value"].text() == "19.5"
    assert "bill_depth_mm = 19.5" in user["canvas"].title
    user.type("held-value", "14")
    assert user["predict-input-2"].text() == "14"


def test_a_legend_counts_the_levels_that_it_has_no_room_for(user):
    kinds = [f"a kind of bird with the long name number {n}" for n in range(8)]
    birds = pd.DataFrame({"wing": range(16), "kind": kinds * 2, "mass": np.arange(16) ** 2 % 7})
    user.load(document_of(birds, ["wing", "kind"], "mass"))
    *named, more = user.legend()
    assert more == f"+{8 - len(named)} more"


def test_typed_terms_follow_a_rename_and_its_undoing(user):
    user.load(document_of(BIRDS, ["wing", "kind"], "mass"))
    user.store.set(basis=Terms("x"))
    user.settle()
    user.type("terms", "log(wing), |wing - 7|")
    weights = user.store.result.optimum.theta
    user.menu("rename-column")
    user.type("new-name", "kind")
    assert user.store.document.data.inputs == ("wing", "kind")
    user.type("new-name", "Span (cm)")
    assert user["terms"].text() == "log(Span (cm)), |Span (cm) - 7|"
    assert user.store.result.optimum.theta == pytest.approx(weights)
    user.menu("undo")
    assert user["terms"].text() == "log(wing), |wing - 7|"
