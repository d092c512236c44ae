import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from lfd_gui.document import edits
from lfd_gui.document.data import RowSet
from lfd_gui.files.examples import example
from lfd_gui.model import Batch, LocallyWeighted, Perceptron, Polynomial, fit
from lfd_gui.model.parameters import changed
from lfd_gui.model.studies import learning
from lfd_gui.model.support.progress import report
from lfd_gui.ui.style.notation import Notation
from lfd_gui.ui.style.theme import Theme
from lfd_gui.ui.views.generalization import trials, validation_curve, view

PLOTS = {
    "Validation curve": "validation-plot",
    "Ridge path": "ridge-path-plot",
    "Learning curve": "learning-plot",
    "Bias and variance": "bias-fits",
    "Experiment": "experiment-plot",
}


@pytest.fixture
def user(user, monkeypatch):
    """At the Generalization tab of the sine example. Settling waits for the study too."""
    monkeypatch.setattr(view, "AT_REST", replace(view.AT_REST, pause_ms=0))
    monkeypatch.setattr(learning, "_MOST_SHUFFLES", 3)
    user.load(example("sine", 12))
    user.open_tab("generalization")
    tab, settle = user["generalization-view"], user.settle

    def settle_study():
        settle()
        while not (tab.idle or user.store.document.dragged):
            settle()

    user.settle = settle_study
    user.settle()
    return user


def load(user, name, size=None, **settings):
    document = example(name, size)
    user.load(replace(document, settings=changed(document.settings, **settings)))
    user.open_tab("generalization")


def figures(user, table):
    return {name: value for name, value, _ in user[table].rows}


def spy(monkeypatch):
    sweeps, sweep = [], validation_curve.sweep
    monkeypatch.setattr(validation_curve, "sweep", lambda *a: sweeps.append(a) or sweep(*a))
    return sweeps


def test_typed_degrees_are_validated_by_leaving_each_point_out(user):
    user.type("validation-values", "0..2, 5")
    x, y = user.points.x[:, 0], user.points.y[:, 0]
    rows = user["validation-table"].rows
    assert [row[0] for row in rows] == ["0", "1", "2", "5"]
    for degree, _, error in rows:
        fits = [np.polyfit(np.delete(x, i), np.delete(y, i), int(degree)) for i in range(len(x))]
        assert error == pytest.approx(np.mean((list(map(np.polyval, fits, x)) - y) ** 2))
    assert user.marks("validation-plot")["best"].x == int(min(rows, key=lambda row: row[2])[0])


def test_a_click_adopts_a_value_as_one_undoable_edit(user, monkeypatch):
    sweeps = spy(monkeypatch)
    user.click_at(6.2, user.marks("validation-plot")["best"].y, "validation-plot")
    assert user.store.document.settings.basis == Polynomial(6)
    assert user.marks("validation-plot")["in use"].x == 6
    user.press("Ctrl+Z")
    assert user.store.document.settings.basis == Polynomial(3)
    assert not sweeps


def test_the_best_bandwidth_on_the_validation_set_can_be_adopted(user):
    load(user, "sine", 60, solver=LocallyWeighted(3))
    user.store.edit(lambda document: edits.split_off(document, 0.3, RowSet.VALIDATION))
    user.type("validation-values", "0.1 1 10")
    assert user["validation-method"].currentText() == "Validation set"
    user.click("validation-adopt")
    assert user.store.document.settings.solver == LocallyWeighted(0.1)


def test_zero_has_a_place_on_the_ridge_axis(user):
    user.store.set(ridge=5.0)
    user.choose("validation-parameter", "Ridge λ")
    user.type("validation-values", "0, 1, 10")
    user.click_at(0.1, user.marks("validation-plot")["best"].y, "validation-plot")
    assert user.store.document.settings.ridge == 0


def test_controls_show_only_where_they_apply(user):
    assert not user.sees("validation-folds") and not user.sees("study-direct")
    user.type("validation-values", "0..3")
    user.choose("validation-method", "K-fold")
    user.type("validation-folds", "4")
    assert "4-fold" in user.marks("validation-plot")
    at_optimum = user["validation-table"].rows
    user.store.set(solver=Batch(steps=2))
    user.settle()
    assert user["validation-table"].rows == at_optimum
    user.click("study-direct")
    assert user["validation-table"].rows[3][1] > at_optimum[3][1]


def test_what_cannot_be_done_gets_a_sentence(user):
    for text, cause in ("two", "“two” is not a number"), ("1.5", "whole"), ("0..1e9", "than 500"):
        user.type("validation-values", text)
        assert cause in user["validation-plot"].message
        assert not user["validation-adopt"].isEnabled()
    user.type("validation-values", "")
    assert "best" in user.marks("validation-plot")

    user.choose("validation-method", "Test set")
    assert "no test points" in user["validation-plot"].message
    load(user, "circle", solver=Perceptron())
    assert "nothing to vary" in user["validation-plot"].message
    user.choose("study", "Ridge path")
    assert "no penalty" in user["ridge-path-plot"].message
    user.store.edit(edits.clear)
    user.choose("study", "Learning curve")
    assert "no points" in user["learning-plot"].message


def test_nothing_is_computed_during_a_drag_or_out_of_sight(user, monkeypatch):
    sweeps, (x, y) = spy(monkeypatch), (user.points.x[0, 0], user.points.y[0, 0])
    user.drag((x, y), (0.0, 0.5), (0.1, 0.8), release=False)
    assert user.store.document.dragged and not sweeps
    user.release(0.1, 0.8)
    assert len(sweeps) == 1
    user.open_tab("descent")
    user.click_at(-0.5, 0.9)
    assert len(sweeps) == 1
    user.open_tab("generalization")
    assert [sample.rows for sample, *_ in sweeps] == [12, 13]


def test_the_ridge_path_shows_the_penalised_weights(user):
    user.choose("study", "Ridge path")
    user.type("ridge-path-values", "0.01, 1")
    table, expected = (
        user["ridge-path-table"],
        fit(user.points.x, user.points.y[:, 0], basis=Polynomial(3), ridge=1),
    )
    assert table.header == ["λ", "x", "x²", "x³"]
    assert table.rows[1][1:] == pytest.approx(expected.weights[1:])
    user.click_at(0.8, 0, "ridge-path-plot")
    assert user.store.document.settings.ridge == 1


def test_the_lecture_on_bias_and_variance(user):
    user.store.set(basis=Polynomial(0))
    user.choose("study", "Bias and variance")
    user.type("bias-points", "2")
    user.type("bias-trials", "5000")
    found = figures(user, "bias-table")
    assert [found["bias"], found["variance"]] == pytest.approx([0.5, 0.25], abs=0.02)
    user.type("bias-seed", "7")
    assert user.store.document.settings.seed == 7
    assert figures(user, "bias-table") != found


def test_the_perceptron_experiment_counts_updates(user):
    user.choose("study", "Experiment")
    user.type("experiment-points", "10")
    load(user, "separable", solver=Perceptron(steps=60))
    user.choose("experiment-histogram", "steps")
    steps = figures(user, "experiment-table")["steps"]
    assert 5 < steps < 15
    assert user.marks("experiment-plot")["mean"].x == steps


def test_a_long_study_shows_progress_and_can_be_cancelled(user, qtbot, monkeypatch):
    finish, run = threading.Event(), trials.run_experiment

    def long_run(experiment):
        while not finish.wait(0.005):
            report(0.4)
        return run(experiment)

    user.choose("study", "Experiment")
    monkeypatch.setattr(trials, "run_experiment", long_run)
    QTest.keyClicks(user["experiment-noise"], ".1\r")
    qtbot.waitUntil(lambda: user.sees("progress") and user["progress"].value() == 40)
    QTest.mouseClick(user["cancel"], Qt.MouseButton.LeftButton)
    user.settle()
    assert "cancelled" in user["experiment-plot"].message
    finish.set()
    user.click("study-run")
    assert user.sees("experiment-table") and not user.sees("study-run")


@pytest.mark.parametrize("name", ["sine", "circle"])
def test_every_study_draws_in_both_modes_and_styles(user, name):
    load(user, name, 8)
    user.store.restyle(Theme(dark=True), Notation("lfd"))
    for title, plot in PLOTS.items():
        user.choose("study", title)
        assert any(user[plot].marks.values()) and not user[plot].message
        assert not user[plot].grab().isNull()
    assert user.window.size().toTuple() == (1280, 720)


def test_every_control_has_a_name_and_a_tooltip(user):
    tab = user["generalization-view"]
    controls = [
        c for kind in (QComboBox, QLineEdit, QAbstractButton) for c in tab.findChildren(kind)
    ]
    ours = [c for c in controls if not c.objectName().startswith("qt_")]
    assert len({c.objectName() for c in ours if c.objectName() and c.toolTip()}) == len(ours)
