"""Validation rows apart from test rows, through the window."""

from dataclasses import replace

import numpy as np
import pytest
import scipy.io
from sklearn.linear_model import Ridge

from lfd_gui.document.data import RowSet
from lfd_gui.files.examples import example
from lfd_gui.ui.views.generalization import view
from tests.ui.desk import export, pick

_RANDOM = np.random.default_rng(3)
SETS = {
    ending: (x := _RANDOM.uniform(-1, 1, (count, 1)), slope * x + _RANDOM.normal(0, 0.1, x.shape))
    for ending, count, slope in (("", 8, 2), ("val", 6, 2), ("test", 5, 0))
}


def error(model, ending):
    x, y = SETS[ending]
    return np.mean((model.predict(x).ravel() - y.ravel()) ** 2)


def counts(user):
    data = user.store.document.data
    return [data.rows_in(RowSet[name]).sum() for name in ("TRAIN", "VALIDATION", "TEST")]


@pytest.fixture
def user(user, monkeypatch):
    """Settling waits for the study too."""
    monkeypatch.setattr(view, "AT_REST", replace(view.AT_REST, pause_ms=0))
    settle = user.settle

    def settle_study():
        settle()
        while user.sees("generalization-view") and not user["generalization-view"].idle:
            settle()

    user.settle = settle_study
    return user


@pytest.fixture
def opened(user, tmp_path):
    arrays = {
        stem + ending: array
        for ending, pair in SETS.items()
        for stem, array in zip("Xy", pair, strict=True)
    }
    scipy.io.savemat(tmp_path / "sets.mat", arrays)
    pick(user, "open", tmp_path / "sets.mat")
    return user


def test_each_set_has_its_points_and_its_error(opened):
    assert counts(opened) == [8, 6, 5]
    assert {"validation", "test"} <= set(opened.marks())
    line = Ridge(0).fit(*SETS[""])
    shown = [row[-1] for row in opened["scores"].rows[:6:2]]
    assert shown == pytest.approx([error(line, ending) for ending in SETS])


def test_a_sweep_chooses_on_validation_and_reports_the_test_error(opened):
    opened.open_tab("generalization")
    opened.choose("validation-parameter", "Ridge λ")
    opened.type("validation-values", "0.001, 100")
    models = [Ridge(alpha).fit(*SETS[""]) for alpha in (0.001, 100)]
    expected = [[error(model, ending) for ending in SETS] for model in models]
    np.testing.assert_allclose([row[1:] for row in opened["validation-table"].rows], expected)
    assert expected[1][2] < expected[0][2]  # the test rows would choose otherwise
    opened.click("validation-adopt")
    assert opened.store.document.settings.ridge == 0.001


def test_a_sweep_chooses_on_test_rows_only_when_asked(user):
    user.load(example("sine", 40))
    user.menu("split-30")
    user.open_tab("generalization")
    assert user["validation-method"].currentText() == "Leave-one-out"
    assert user["validation-table"].header[-1] == "test"
    user.choose("validation-method", "Test set")
    user.load(example("line", 40))
    user.menu("split-30")
    user.open_tab("generalization")
    assert user["validation-method"].currentText() == "Leave-one-out"


def test_splits_marks_and_files_fill_one_set_and_leave_the_other(user, tmp_path):
    user.load(example("line", 40))
    user.menu("split-validation-20")
    user.menu("split-30")
    assert counts(user) == [20, 8, 12]
    for name, text in (("validation", "x,y\n1,2\n2,4\n"), ("test", "x,y\n1,2\n2,4\n3,5\n")):
        (tmp_path / "rows.csv").write_text(text)
        pick(user, f"{name}-file", tmp_path / "rows.csv")
    assert counts(user) == [20, 2, 3]
    user.store.select(user.points.rows[:4])
    user.press("V")
    assert counts(user) == [16, 6, 3]
    user.press("Ctrl+Z")
    assert counts(user) == [20, 2, 3]
    user.menu("no-test")
    assert counts(user) == [25, 0, 0]


def test_the_sets_survive_saving_and_exporting(opened, tmp_path):
    sets = opened.store.document.data.sets.tolist()
    export(opened, "Data as CSV", tmp_path / "data.csv")
    pick(opened, "save-as", tmp_path / "work.lfd")
    for name in ("data.csv", "work.lfd"):
        opened.load(example("line"))
        pick(opened, "open", tmp_path / name)
        assert opened.store.document.data.sets.tolist() == sets


def test_a_learning_curve_takes_rows_in_file_order(opened):
    opened.open_tab("generalization")
    opened.choose("study", "Learning curve")
    opened.choose("learning-order", "In file order")
    rows = opened["learning-table"].rows
    assert [row[0] for row in rows] == [str(size) for size in range(1, 9)]
    x, y = SETS[""]
    expected = [error(Ridge(0).fit(x[:size], y[:size]), "val") for size in range(2, 9)]
    assert [row[2] for row in rows[1:]] == pytest.approx(expected)


def test_ngs_course_halves_the_errors_and_says_so(opened):
    opened.choose("course", "Ng’s exercises")
    halves = [error(Ridge(0).fit(*SETS[""]), ending) / 2 for ending in SETS]
    names, shown = zip(*opened["scores"].rows[:6:2], strict=True)
    assert names == ("½Eᵢₙ", "½Eᵥₐₗ", "½Eₒᵤₜ")
    assert shown == pytest.approx(halves)
    opened.open_tab("generalization")
    opened.choose("validation-parameter", "Ridge λ")
    opened.type("validation-values", "3, 100")
    ridged = [error(Ridge(3).fit(*SETS[""]), ending) / 2 for ending in SETS]
    assert opened["validation-table"].rows[0][1:] == pytest.approx(ridged)
    assert opened["validation-plot"].title.endswith(f"½ test error {ridged[2]:.4g}")
    opened.choose("study", "Learning curve")
    opened.choose("learning-order", "In file order")
    assert opened["learning-table"].rows[-1][1:] == pytest.approx(halves[:2])
