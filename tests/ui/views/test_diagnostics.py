"""The Diagnostics tab, the table's predictions and its order, and predicting in the window."""

import csv
import re

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog
from sklearn import metrics

from lfd_gui.document import edits
from lfd_gui.document.data import Data
from lfd_gui.document.document import Document, DraggedRows
from lfd_gui.document.points import current
from lfd_gui.document.table import Column, Table
from lfd_gui.files.examples import example
from lfd_gui.model import Logistic
from lfd_gui.model.catalogue.models import WITH_A_BUTTON, named_models
from lfd_gui.model.data.tasks import CURVE, TWO_CLASSES
from lfd_gui.model.features.polynomial import Polynomial
from lfd_gui.model.numerics.dragging import ExtendedSample
from lfd_gui.results.cache import Cache
from lfd_gui.results.diagnosis import row_figures
from lfd_gui.results.result import quick_result
from lfd_gui.ui.plot.marks import Dots
from tests.ui.user import LEFT


def peer(document):
    points = current(document)
    return sm.OLS(points.y[:, 0], sm.add_constant(points.x)).fit()


def of_columns(*columns):
    names = tuple(column.name for column in columns)
    return Document.of(Data.of(Table(columns), names[:-1], names[-1:]))


def birds():
    random = np.random.default_rng(0)
    length, kind = random.uniform(1, 3, 20), np.arange(20.0) % 2
    mass = 2 * length + kind + random.normal(size=20)
    kinds = Column("kind", kind, "text", ("wren", "tit"))
    return of_columns(Column("length", length), kinds, Column("mass", mass))


def intervals(user):
    """In full, as the tooltip has them after the four digits that are on show."""
    tip = user["prediction-interval"].toolTip().replace("−", "-")
    ends = np.array(re.findall(r": (\S+) to ([^<]+)", tip), float)
    shown, exact = np.split(ends, 2)
    assert_allclose(shown, exact, rtol=5e-4)
    return exact


def both(prediction):
    return [prediction.conf_int(obs=is_new)[0] for is_new in (False, True)]


def click_title(user, place):
    titles = user["points"].horizontalHeader()
    spot = QPoint(titles.sectionViewportPosition(place) + titles.sectionSize(place) // 2, 8)
    QTest.mouseClick(titles.viewport(), LEFT, pos=spot)
    user.settle()


@pytest.fixture
def line(user):
    user.load(of_columns(*example("line").data.table.columns))
    return user


def test_the_table_and_the_plots_follow_a_point_in_mid_drag(line):
    line.open_tab("diagnostics")
    x, y = line.points.x[3, 0], line.points.y[3, 0]
    line.drag((x, y), (x, y + 0.5), release=False)
    assert line.store.document.dragged
    theirs = peer(line.store.document)
    expected = [theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, *theirs.conf_int().T]
    assert_allclose([cells[1:] for cells in line["weight-tests"].rows], np.transpose(expected))
    assert f"{theirs.rsquared_adj:.4g}" in line["weight-tests-note"].text
    assert_allclose(line["residual-plot"].placed[1:], [theirs.fittedvalues, theirs.resid])
    assert_allclose(line["leverage-plot"].placed.x, theirs.get_influence().hat_matrix_diag)
    assert_allclose(line["qq-plot"].placed.y, theirs.get_influence().resid_studentized_internal)
    line.release(x, y + 0.5)


def test_a_drag_on_large_data_keeps_each_residual_with_its_row():
    x, y = np.random.default_rng(0).normal(size=(2, 40_000))
    still = of_columns(Column("x", x), Column("y", y))
    held = DraggedRows(np.array([5]), {"y": np.array([9.0])})
    result = quick_result(Document(still.data, still.settings, held), cache=Cache())
    assert isinstance(result.fit.sample, ExtendedSample)
    assert_allclose(row_figures(result, 0).residuals, peer(result.document).resid, atol=1e-12)


def test_a_point_picked_in_one_plot_is_ringed_in_all(line):
    line.open_tab("diagnostics")
    placed = line["qq-plot"].placed
    worst = placed.y.argmax()
    line.click_at(placed.x[worst], placed.y[worst], plot="qq-plot")
    assert line.store.selection.tolist() == [worst]
    (ring,) = line["residual-plot"].marks["over"]
    assert_allclose(ring.y, [peer(line.store.document).resid[worst]])


def test_a_penalty_is_given_as_the_reason_and_the_residuals_stay(line):
    line.open_tab("diagnostics")
    line.store.set(ridge=0.5)
    line.settle()
    assert "penalty" in line["weight-tests-note"].text
    assert not line.sees("leverage-plot")
    assert len(line["residual-plot"].placed.rows) == len(line.points)


def test_the_table_of_weights_copies_for_a_report(line):
    line.open_tab("diagnostics")
    line.store.menu_wanted.emit(line["weight-tests"], QPoint())
    line.menu("copy-markdown")
    assert f"{peer(line.store.document).bse[1]:.4g} |" in QApplication.clipboard().text()


def test_the_threshold_moves_the_marker_the_rates_and_the_confusion_table(user):
    user.load(edits.with_settings(example("noisy"), loss=Logistic()))
    user.open_tab("diagnostics")
    before = user["confusion"].rows
    user.slide("roc-threshold", 0.8)
    y = user.points.y[:, 0] > 0
    probability = sm.Logit(y, sm.add_constant(user.points.x)).fit(disp=0).predict()
    called = probability > user.store.document.settings.threshold
    recall, false_alarms = called[y].mean(), called[~y].mean()
    expected = [metrics.roc_auc_score(y, probability), y[called].mean(), recall, false_alarms]
    assert_allclose([value for _, value in user["rates"].rows], [*expected, np.mean(called != y)])
    marker = user.marks("roc-plot")["threshold"]
    assert_allclose([marker.x, marker.y], [[false_alarms], [recall]])
    assert user["confusion"].rows != before


def test_the_table_sorts_by_residual_and_edits_the_row_on_show(line):
    line.menu("table")
    model, theirs = line["points"].model(), peer(line.store.document)

    def shown(place):
        return [float(model.index(row, place).data()) for row in range(len(line.points))]

    assert_allclose([shown(3), shown(4)], [theirs.fittedvalues, theirs.resid])
    click_title(line, 4)
    assert_allclose(shown(4), np.sort(theirs.resid))
    click_title(line, 4)
    assert_allclose(shown(4), np.sort(theirs.resid)[::-1])
    sheet, worst = line["points"], theirs.resid.argmax()
    QTest.mouseClick(sheet.viewport(), LEFT, pos=sheet.visualRect(model.index(0, 1)).center())
    assert line.store.selection.tolist() == [worst]
    line.press("Return")
    line.type("cell-editor", "-7")
    assert line.points.y[worst, 0] == -7 and shown(1)[-1] == -7
    click_title(line, 4)
    assert shown(0) == line.points.x[:, 0].tolist()


def test_a_typed_input_gets_its_prediction_interval_and_bands(line):
    assert not line.sees("prediction-interval") and not line.sees("prediction-band")
    line.type("predict-input-1", "1.5")
    theirs = peer(line.store.document).get_prediction([1, 1.5])
    assert line["prediction"].text == f"{theirs.predicted_mean[0]:.4g}"
    assert_allclose(intervals(line), both(theirs), rtol=1e-5)
    line.click("prediction-band")
    assert np.nanmax(line.marks()["95% of new points"].y) > np.max(line.marks()["95% band"].y)
    line.type("predict-input-1", "tall")
    assert "not a number" in line["prediction-interval"].text and not line["prediction"].text


def test_a_category_is_chosen_and_a_blank_is_the_mean(user):
    user.load(birds())
    user.click("predict")
    user.choose("predict-input-2", "wren")
    theirs = peer(user.store.document).get_prediction([1, user.points.x[:, 0].mean(), 0])
    assert_allclose(intervals(user), both(theirs), rtol=1e-5)


def test_a_file_with_no_y_gets_its_predictions(user, tmp_path, monkeypatch):
    source, target = tmp_path / "new.csv", tmp_path / "out.csv"
    source.write_text("ring,kind,length\nA1,tit,2\nA2,owl,1\nA3,wren,\n")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(source), ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(target), ""))
    user.load(birds())
    user.menu("predict-file")
    _, tit, owl, wren = csv.reader(target.read_text("utf-8-sig").splitlines())
    theirs = peer(user.store.document).get_prediction([1, 2, 1])
    assert tit[:3] == ["A1", "tit", "2"] and owl[3:] == wren[3:] == [""] * 5
    assert_allclose(np.array(tit[3:], float), [*theirs.predicted_mean, *np.ravel(both(theirs))])
    assert "2 of 3 rows" in user.status and "“owl”" in user.status


@pytest.mark.parametrize("name", ["counts", "noisy"])
def test_every_named_model_is_diagnosed_and_predicts(user, name):
    user.load(example(name))
    user.open_tab("diagnostics")
    user.menu("table")
    classes = user.store.document.settings.task == TWO_CLASSES
    user.click("predict") if classes else user.type("predict-input-1", "1")
    for key in named_models(TWO_CLASSES if classes else CURVE):
        user.click(f"method-{key}") if key in WITH_A_BUTTON else user.menu(f"model-{key}")
        assert not user["roc-plot" if classes else "residual-plot"].message, key
        assert user["prediction"].text and user["weight-tests-note"].text, key
        assert np.isfinite(user["points"].model().computed[1].values).all(), key


def test_no_axis_keeps_the_labels_of_an_earlier_size(user):
    """What is on the screen equals the same plot with nothing cached."""
    for mode, name in ("curve", "qq-plot"), ("classes", "roc-plot"), ("curve", "qq-plot"):
        user.click(f"mode-{mode}")
        user.open_tab("diagnostics")
        plot = user[name]
        shown = plot.grab().toImage()
        for item in plot.scene().items():
            cache = item.cacheMode()
            item.setCacheMode(item.CacheMode.NoCache)
            item.setCacheMode(cache)
        assert shown == plot.grab().toImage()


def test_among_very_many_rows_an_outlier_is_a_dot_and_each_axis_has_a_scale(user):
    x, y = np.random.default_rng(0).normal(size=(2, 30_000))
    y[7] = 12
    user.load(of_columns(Column("x", x), Column("y", y)))
    user.open_tab("diagnostics")
    plot = user["residual-plot"]
    (dots,) = (mark for mark in plot.marks["live"] if isinstance(mark, Dots))
    assert max(dots.y) == pytest.approx(12, abs=0.3) and len(dots.y) < 300
    for frame in (user[name].frame_shown for name in ("residual-plot", "qq-plot")):
        assert min(len(frame.x_ticks), len(frame.y_ticks)) > 1


def test_a_level_line_explains_exactly_nothing(user):
    user.load(edits.with_settings(example("sine"), basis=Polynomial(0)))
    assert user["scores"].rows[-1][-1] == 0


def test_the_eraser_does_not_offer_to_add_a_point(user):
    user.press("E")
    assert user.status.startswith("Click or drag to erase")
