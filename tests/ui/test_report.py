"""From the penguins to a report: groups, splines, computed columns and rules in the window."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog
from sklearn.metrics import roc_auc_score

from lfd_gui.document.resources import resource
from lfd_gui.files.reading import read_table
from lfd_gui.files.reading.opening import document_from
from lfd_gui.model import Batch
from lfd_gui.ui.plot import Area, Line, Rule
from tests.cli.test_report import Page

FILE = resource("examples/penguins.csv")
BIRDS = pd.read_csv(FILE).dropna(subset="body_mass_g")


@pytest.fixture
def birds(user):
    assert not user.sees("by")  # the first screen has no category
    user.load(document_from(read_table(FILE), "penguins", ["flipper_length_mm"], ["body_mass_g"]))
    return user


def drawn(user, kind):
    return [m for layer in user["canvas"].marks.values() for m in layer if isinstance(m, kind)]


def cells(grid):
    return {row[0]: dict(zip(grid.header[1:], row[1:], strict=True)) for row in grid.rows}


def enter(user, menu, text, role=None):
    user.menu(menu)
    if role:
        user.choose("column-role", role)
    user.type("expression", text)


def test_each_species_gets_a_curve_and_a_band_and_a_test(birds, tmp_path, monkeypatch):
    birds.click("pin")
    birds.choose("by", "Separately for each species")
    peer = smf.ols("body_mass_g ~ flipper_length_mm * species", BIRDS).fit()
    bands = {band.colour: band for band in drawn(birds, Area)}
    for species in BIRDS.species.unique():
        line = next(each for each in drawn(birds, Line) if each.label == species)
        x, y = np.split(bands[line.colour].x, 2)[0], np.split(bands[line.colour].y, 2)[0]
        at = pd.DataFrame({"flipper_length_mm": x, "species": species})
        assert y == pytest.approx(peer.get_prediction(at).conf_int()[:, 0])
    assert cells(birds["scores"])["√Eᵢₙ"]["optimum"] == pytest.approx((peer.ssr / 342) ** 0.5)
    birds.open_tab("diagnostics")
    assert f"AIC = {peer.aic:.4g}," in birds["weight-tests-note"].text
    birds.open_tab("compare")
    p = peer.compare_f_test(smf.ols("body_mass_g ~ flipper_length_mm", BIRDS).fit())[1]
    assert list(cells(birds["compare-table"]).values())[1]["p, vs nested"] == pytest.approx(p)

    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "r.html"), ""))
    birds.menu("export")
    birds.choose("export-what", "Report as a web page")
    birds.click("export-save")
    flags = (
        "-x flipper_length_mm species -y body_mass_g --by species --compare '-x flipper_length_mm'"
    )
    assert Page(tmp_path / "r.html").command == f"penguins.csv {flags}"


def test_a_spline_marks_its_knots(birds):
    birds.choose("basis", "Spline")
    knots = [rule.x for rule in drawn(birds, Rule)]
    assert knots == pytest.approx(BIRDS.flipper_length_mm.quantile(np.linspace(0, 1, 5)))


def test_the_term_box_completes_names_and_brings_their_columns_in(birds):
    birds.choose("basis", "Typed terms")
    box = birds["terms"]
    box.setFocus()
    box.selectAll()
    for typed in ("., flip", "*spe"):
        QTest.keyClicks(box, typed)
        QTest.keyClick(QApplication.activePopupWidget(), "\t")
    assert box.text() == "., flipper_length_mm*species"
    QTest.keyClick(box, "\r")
    birds.settle()
    assert birds.store.result.linear.rank == 6


def test_the_table_has_the_source_of_a_computed_column_which_follows_it(birds):
    enter(birds, "new-column", "log(body_mass_g)", "The output")
    birds.menu("table")
    sheet = birds["points"]
    model = sheet.model()
    assert [each.name for each in model.columns][1:] == ["body_mass_g", "log(body_mass_g)"]
    for place in (2, 1):
        sheet.setCurrentIndex(model.index(0, place))
        sheet.setFocus()
        QTest.keyClicks(sheet, "7")
        birds.press("Return")
        assert ("is computed" in birds.status) == (place == 2)
    assert birds.points.y[0, 0] == np.log(7)


def test_a_computed_output_and_a_rule(birds):
    enter(birds, "new-column", "log(weight)")
    assert "“weight” is not known" in birds["expression-problem"].text()
    assert birds["expression"].selectedText() == "weight"
    dialog = birds["expression"].window()
    assert dialog.height() >= dialog.heightForWidth(dialog.width())
    birds.click("cancel-expression")
    enter(birds, "new-column", "log(body_mass_g - 2700)", "The output")
    assert "undefined in row 315" in birds.status
    enter(birds, "new-column", "body_mass_g > 4000", "The output")
    enter(birds, "new-column", "species == Chinstrap")
    enter(birds, "test-rule", "bill_depth_mm >= 18")
    birds.open_tab("diagnostics")
    late = BIRDS[BIRDS.bill_depth_mm >= 18]
    auc = roc_auc_score(late.body_mass_g > 4000, late.flipper_length_mm)
    assert cells(birds["rates"])["AUC"]["test"] == pytest.approx(auc)
    birds.choose("judge-by", "against species == Chinstrap")
    auc = roc_auc_score(late.species == "Chinstrap", late.flipper_length_mm)
    assert cells(birds["rates"])["AUC"]["test"] == pytest.approx(auc)


def test_a_step_of_descent_is_drawn_for_each_species(birds):
    birds.choose("by", "Separately for each species")
    birds.choose("solver", Batch.title)
    birds.press("Right")
    lines = [line for line in drawn(birds, Line) if line.label == "h at θᵏ"]
    theta = birds.store.result.linear.scaling.to_original(birds.store.result.run.path[1])[:, 0]
    intercepts = theta[0] + np.r_[0, theta[2:4]]
    slopes = theta[1] + np.r_[0, theta[4:]]
    for line, intercept, slope in zip(lines, intercepts, slopes, strict=True):
        assert line.y == pytest.approx(intercept + slope * line.x, rel=1e-9)
    assert birds.legend().count("h at θᵏ") == 1


def test_a_prediction_asks_for_the_columns_that_inputs_are_computed_from(birds):
    enter(birds, "new-column", "log(bill_length_mm)", "Another input")
    enter(birds, "new-column", "species == Gentoo", "Another input")
    birds.click("predict")
    birds.type("predict-input-1", "200")
    birds.type("predict-input-2", "45")
    birds.choose("predict-input-3", "Gentoo")
    terms = "flipper_length_mm + np.log(bill_length_mm) + I(species == 'Gentoo')"
    peer = smf.ols(f"body_mass_g ~ {terms}", BIRDS).fit()
    at = pd.DataFrame({"flipper_length_mm": [200], "bill_length_mm": 45, "species": "Gentoo"})
    [h] = peer.predict(at)
    assert birds["prediction"].text == f"h = {h:.0f}"
    curve = birds.marks()[birds.store.result.linear.curve_name]
    assert np.interp(200, curve.x, curve.y) == pytest.approx(h)
    birds.type("predict-input-2", "-1")
    assert birds["prediction-interval"].text == "“log(bill_length_mm)” is undefined there."


def test_points_are_painted_in_their_places_beside_an_upright_axis_title(birds):
    canvas = birds["canvas"]
    picture = canvas.viewport().grab().toImage()
    heaviest = BIRDS.loc[BIRDS.body_mass_g.idxmax()]
    place = canvas.position_of(heaviest.flipper_length_mm, heaviest.body_mass_g)
    assert picture.pixelColor(place).lightness() < 150
