"""A picture can outlast its document. The mouse still acts on the very rows that it shows."""

import threading
from contextlib import contextmanager

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lfd_gui.ui.state import refitter
from tests.ui.data import document_of
from tests.ui.user import LEFT, RIGHT

X = np.arange(8.0)
Y = np.array([0.0, 5, 1, 8, 2, 9, 4, 6])
FITTED = np.polyval(np.polyfit(X, Y, 1), X)
RESIDUALS = list(zip(FITTED, Y - FITTED, strict=True))


@pytest.fixture
def user(user):
    user.load(document_of({"x": X, "y": Y}))
    return user


@pytest.fixture
def slow_refit(user, monkeypatch):
    """Within this block no fit ends, and the user does not wait for one."""

    @contextmanager
    def block():
        gate = threading.Event()
        fit = refitter.quick_result
        with monkeypatch.context() as patch:
            patch.setattr(refitter, "quick_result", lambda *args: gate.wait(30) and fit(*args))
            patch.setattr(user, "settle", QApplication.processEvents)
            try:
                yield
            finally:
                gate.set()
        user.settle()

    return block


def missing(user):
    return sorted(set(X.tolist()) - set(user.points.x[:, 0].tolist()))


def selected(user):
    return user.points.x[user.store.selection, 0].tolist()


def delete(user, row):
    user.click_at(X[row], Y[row], button=RIGHT)


def click_cell(user, line, column):
    sheet = user["points"]
    place = sheet.visualRect(sheet.model().index(line, column)).center()
    QTest.mouseClick(sheet.viewport(), LEFT, pos=place)
    return sheet


@pytest.mark.parametrize("plot", ["residual-plot", "feature-plot", "canvas"])
def test_click_delete_click_delete_removes_the_two_that_were_clicked(user, slow_refit, plot):
    user.open_tab("diagnostics")
    user.menu("features")
    user.menu("plot-residuals")
    places = list(zip(X, Y, strict=True)) if plot == "feature-plot" else RESIDUALS
    with slow_refit():
        for row in 1, 4, 7:
            user.click_at(*places[row], plot=plot)
            (ring,) = user[plot].marks["over"]
            assert (*ring.x, *ring.y) == pytest.approx(places[row])
            user.press("Del")
        user.click_at(*places[4], plot=plot)
        assert selected(user) == []
    assert missing(user) == [1, 4, 7]


def test_after_undo_a_click_takes_the_row_that_is_drawn(user, slow_refit):
    delete(user, 0)
    user.open_tab("diagnostics")
    _, x, y = user["residual-plot"].placed
    with slow_refit():
        user.press("Ctrl+Z")
        user.click_at(x[2], y[2], plot="residual-plot")
        assert selected(user) == [3]
        user.menu("redo")
        user.click_at(x[2], y[2], plot="residual-plot")
        assert selected(user) == [3]


def test_the_eraser_goes_on_erasing_what_is_under_it(user, slow_refit):
    user.menu("plot-residuals")
    user.press("E")
    with slow_refit():
        user.drag(RESIDUALS[0], RESIDUALS[2], RESIDUALS[2], RESIDUALS[7])
        user.drag(RESIDUALS[5])
    assert missing(user) == [0, 2, 5, 7]


def test_a_picture_of_other_work_selects_nothing(user, slow_refit):
    user.open_tab("diagnostics")
    with slow_refit():
        user.load(document_of({"x": Y, "y": X}))
        user.open_tab("diagnostics")
        user.click_at(*RESIDUALS[3], plot="residual-plot")
        assert selected(user) == []


def test_a_grabbed_point_stays_grabbed_through_an_undo(user):
    delete(user, 0)
    user.drag((X[3], Y[3]), release=False)
    user.press("Ctrl+Z")
    user.move(3.5, 7)
    user.release(3.5, 7)
    assert missing(user) == [3]


def test_the_table_shows_no_prediction_of_another_row(user, slow_refit):
    user.menu("table")
    model = user["points"].model()
    with slow_refit():
        delete(user, 0)
        user.click_at(1, 2.5)
        assert model.rows == len(X)
        assert model.index(0, 3).data() == ""
    assert model.index(0, 3).data()


def test_a_typed_value_lands_in_its_row_though_an_undo_moved_it(user):
    user.menu("table")
    delete(user, 0)
    QTest.keyClicks(click_cell(user, 2, 1), "7")
    editor = user["cell-editor"]
    user.store.undo()
    QTest.keyClick(editor, Qt.Key.Key_Return)
    user.settle()
    assert user.points.y[:, 0].tolist() == [0, 5, 1, 7, 2, 9, 4, 6]
