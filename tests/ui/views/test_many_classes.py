import numpy as np
import pytest

from lfd_gui.document import edits
from lfd_gui.document.labels import class_names
from lfd_gui.files.examples import example
from lfd_gui.files.reading import read_table
from lfd_gui.model import Logistic
from lfd_gui.results.digit_study import ALL_TEN
from lfd_gui.ui.files.roles import suggested_roles
from lfd_gui.ui.plot.marks import Area, Image
from tests.ui.views.test_digits import ONE, draw


def marks_of(user, plot, kind):
    return [mark for layer in user[plot].marks.values() for mark in layer if isinstance(mark, kind)]


def test_four_classes_are_clicked_together(user):
    assert not user.sees("add-class")
    user.load(edits.clear(example("separable")))
    user.click("method-logistic")
    user.click("add-class")
    user.click("add-class")
    corners = {"1": (0.2, 0.2), "2": (0.8, 0.2), "3": (0.2, 0.8), "4": (0.8, 0.8)}
    for key, place in corners.items():
        if key == "4":
            assert "No training row is in class “4”" in user.status
        user.press(key)
        user.click_at(*place)
    assert user.points.y.tolist() == np.eye(4).tolist()
    assert user["weights"].header[1:] == ["+1", "−1", "3", "4"]
    assert "can be separated" in user.status
    [regions] = marks_of(user, "canvas", Image)
    assert set(regions.classes.ravel()) == {0, 1, 2, 3}
    for _ in range(5):
        user.press("Ctrl+Z")
    assert len(class_names(user.store.document.data)) == 3


def test_a_cell_of_the_confusion_table_selects_its_points(user):
    user.load(example("three"))
    user.open_tab("diagnostics")
    assert user["class-rates"].rows[1] == ("2", 1.0, 0.05)
    user.click_at(0.5, -1.5, plot="confusion-map")
    chosen = user.points[user.store.selection]
    assert len(chosen) == 20 and chosen.y[:, 1].all()
    assert not user.store.result.optimum(chosen.x).argmax(axis=1).any()

    user.click("method-logistic")
    assert [row[0] for row in user["weight-tests"].rows][::3] == ["2: 1", "3: 1"]
    user.open_tab("working")
    user.click("working-page-signals")
    shown = {m.name: m.whole().ravel() for m in user["working-signals"].sheet.matrices}
    z = user.store.result.optimum(chosen.x)[0]
    assert shown["z"] == pytest.approx(z)
    assert shown["p"] == pytest.approx(np.exp(z) / np.exp(z).sum())


def test_a_last_column_of_a_few_words_suggests_a_class_for_each(tmp_path):
    path = tmp_path / "trees.csv"
    path.write_text("a,b,tree\n" + "1,2,oak\n3,4,ash\n5,7,elm\n" * 2)
    _, outputs, labels = suggested_roles(read_table(path))
    assert outputs == ("tree",) and len(labels.values) == 3


def test_all_ten_digits(user):
    user.load(edits.delete_rows(example("digits"), np.arange(200, 4_900)))
    user.open_tab("digits")
    user.choose("digit-positive", "all ten")
    assert user.store.document.data.labels == ALL_TEN
    assert user.store.document.settings.loss.name() == Logistic.name()
    assert len(marks_of(user, "digit-tiles", Image)) == 10
    user.press("4")
    assert user["class-list"].currentText() == "◆ 3" and user.window.width() == 1280
    draw(user, ONE)
    assert user["digit-verdict"].text() == "Called a 1"
    heights = [max(bar.y) for bar in marks_of(user, "digit-probabilities", Area)]
    assert len(heights) == 10 and sum(heights) == pytest.approx(1)
    user.click("digit-gallery-mistakes")
    user.click_at(8, -8, plot="digit-tiles")
    [row] = user.store.selection
    assert user.store.document.data.sets[row]
