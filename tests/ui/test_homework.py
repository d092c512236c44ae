"""What a student needs of the window to finish an exercise and hand it in."""

import csv

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from sklearn.linear_model import LogisticRegression

from lfd_gui.document.points import split
from lfd_gui.document.surfaces import surface_document
from lfd_gui.files.examples import example
from lfd_gui.files.reading.frames import document_of
from lfd_gui.ui.plot import Line
from lfd_gui.ui.window.window import Window
from tests.ui.desk import export
from tests.ui.user import User

_RANDOM = np.random.default_rng(5)
BIRDS = pd.DataFrame(
    {
        "species": ["Adelie", "Chinstrap", "Gentoo"] * 10,
        "flipper_length_mm": _RANDOM.integers(170, 230, 30),
        "sex": ["female", "male"] * 15,
        "body_mass_g": _RANDOM.integers(3000, 6000, 30),
    }
)


def test_the_picture_says_where_the_hidden_inputs_stand(user):
    user.load(document_of(BIRDS, list(BIRDS)[:3], "body_mass_g"))
    assert user["canvas"].title.startswith("Fit at sex = female · ")
    user.choose("held-level", "male")
    assert user["canvas"].title.startswith("Fit at sex = male · ")
    user.choose("plot", "Residuals")
    assert "Fit at" not in user["canvas"].title


def test_the_confusion_table_counts_every_set(user):
    user.load(example("noisy", 40))
    user.menu("split-validation-20")
    user.menu("split-30")
    table, parts = user["confusion"], split(user.store.document.data)
    assert table.header[0] == "(val; test)"
    cells = [
        cell.strip(")").replace(" (", ";").split(";") for row in table.rows for cell in row[1:]
    ]
    totals = np.array(cells, dtype=int).sum(axis=0).tolist()
    assert totals == [len(parts.train), len(parts.validation), len(parts.test)]


def test_logistic_regression_takes_a_lasso(user):
    user.load(example("noisy", 40))
    user.click("method-logistic")
    user.choose("solver", "Direct")
    assert not user.sees("lasso")
    user.click("more")
    user.click("with-lasso")
    assert user.sees("lasso")
    penalty, points = user.store.document.settings.lasso, user.points
    peer = LogisticRegression(l1_ratio=1, C=1 / penalty, solver="saga", tol=1e-10, max_iter=10**6)
    peer.fit(points.x, points.y.ravel())
    shown = [row[-1] for row in user["weights"].rows]
    assert shown == pytest.approx([*peer.intercept_, *peer.coef_[0]], abs=1e-5)
    user.click("with-lasso")
    assert not user.store.document.settings.lasso
    assert not user.sees("lasso")


def test_the_likelihood_page_gives_the_models_reason_for_no_errors(user):
    user.click("method-ridge")
    user.open_tab("working")
    user.click("working-page-likelihood")
    assert "a penalty biases the weights" in user["working-likelihood-sentence"].text


def test_a_surface_exports_its_path(user, tmp_path):
    user.load(surface_document("bowl"))
    user.type("alpha-box", "0.1")
    export(user, "Descent path as CSV", tmp_path / "path.csv")
    header, *rows = csv.reader((tmp_path / "path.csv").read_text("utf-8-sig").splitlines())
    assert header == ["step", "cost", "alpha", "u", "v"]
    step, cost, _, u, v = np.array(rows[:10], dtype=float).T
    np.testing.assert_allclose([u, v], [-3 * 0.8**step, 1.5 * 0.6**step])
    np.testing.assert_allclose(cost, u**2 + 2 * v**2)


def test_long_names_and_every_column_are_in_view_beside_the_table(user):
    user.load(document_of(BIRDS, list(BIRDS)[:3], "body_mass_g"))
    one_line = user["across"].y()
    assert user["colour-by"].y() == one_line
    user.menu("table")
    assert user["colour-by"].y() > one_line
    for name in ("across", "held-input", "held-level", "colour-by"):
        chooser = user[name]
        assert chooser.width() > chooser.fontMetrics().horizontalAdvance(chooser.currentText()) + 25
    sheet = user["points"]
    assert sheet.model().headerData(1, Qt.Orientation.Horizontal) == "flipper_\nlength_mm"
    assert sheet.model().columnCount() == 7
    assert not sheet.horizontalScrollBar().maximum()
    assert user["weights"].columnWidth(0) >= user["weights"].sizeHintForColumn(0)


def test_the_first_resize_leaves_the_model_panel_at_its_usual_width(user):
    window = Window()
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1280, 720)
    window.show()
    fresh = User(window)
    fresh.settle()
    width = fresh["course"].width()
    window.store.close()
    window.hide()
    window.deleteLater()
    assert width == user["course"].width()


def test_a_negative_cost_is_logged_as_its_height_above_the_least(user):
    user.load(example("counts"))
    user.menu("model-poisson")
    user.choose("solver", "Newton")
    user.press("End")
    user.click("log-cost")
    result, plot = user.store.result, user["cost-curve"]
    best = result.linear.optimal_cost
    assert best < 0
    lines = [mark for layer in plot.marks.values() for mark in layer if isinstance(mark, Line)]
    assert lines[-1].y[:3] == pytest.approx(result.run.costs[:3] - best)
    low, high = plot.area.y
    assert all(low < np.log10(height) < high for height in lines[-1].y[:3])
