"""Whatever interrupts the window, it comes back to rest and shows what happened."""

import sys
import threading

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lfd_gui.model.solvers import Batch
from lfd_gui.model.support.progress import report
from lfd_gui.results.result import full_result
from lfd_gui.ui.state import refitter
from lfd_gui.ui.views import status
from lfd_gui.ui.views.canvas import view as canvas
from tests.ui.data import document_of, five_points
from tests.ui.user import LEFT, NO_BUTTON, PLAIN, send


def open_and_close_export(user, qtbot):
    """The dialog takes the release of the mouse button."""
    seen = []

    def close():
        if dialog := QApplication.activeModalWidget():
            seen.append(dialog)
            if len(seen) > 1:
                dialog.close()

    closer = QTimer(interval=50)
    closer.timeout.connect(close)
    closer.start()
    user.press("Ctrl+E")
    qtbot.waitUntil(lambda: bool(seen) and not QApplication.activeModalWidget())
    closer.stop()
    user.settle()


def test_a_dialog_ends_the_drag_of_a_point_where_it_stands(user, qtbot):
    user.load(five_points())
    user.drag((2, 2), (2, 3), release=False)
    open_and_close_export(user, qtbot)
    assert not user.store.document.dragged
    user.hover(3, 1)
    assert_allclose([user.points.x[2, 0], user.points.y[2, 0]], [2, 3], atol=0.05)
    user.store.undo()
    assert user.points.y[2, 0] == 2


def test_a_move_with_no_button_down_ends_a_drag(user):
    user.load(five_points())
    user.drag((2, 2), (2, 3), release=False)
    user.hover(3, 1)
    assert not user.store.document.dragged
    assert user.points.y[2, 0] == pytest.approx(3, abs=0.05)


def test_a_dialog_lets_go_of_a_slider(user, qtbot):
    track = user["lambda"].track
    user.stroke(track, [QPoint(20, 5), QPoint(40, 5)], release=False)
    ridge = user.store.document.settings.ridge
    open_and_close_export(user, qtbot)
    assert not track.isSliderDown()
    send(track, QEvent.Type.MouseMove, QPoint(70, 5), NO_BUTTON, NO_BUTTON)
    assert user.store.document.settings.ridge == ridge


def test_a_dialog_lets_go_of_a_repeating_button(user, qtbot):
    user.stroke(user["step"], [QPoint(5, 5)], release=False)
    assert user["step"].isDown()
    open_and_close_export(user, qtbot)
    assert not user["step"].isDown()


def test_play_works_a_cancelled_run_out_again(user, qtbot, monkeypatch):
    finish = threading.Event()

    def slowly(result):
        while not finish.wait(0.005):
            report(0.5)
        return full_result(result)

    user.load(five_points(solver=Batch()))
    monkeypatch.setattr(status, "_WORTH_SHOWING", 0)
    monkeypatch.setattr(refitter, "full_result", slowly)
    user.click("more")
    user["steps"].selectAll()
    QTest.keyClicks(user["steps"], "500000\r")
    qtbot.waitUntil(lambda: user.sees("cancel") and user["progress"].value() == 50)
    assert user["cost-curve"].message == "Working out the run…"
    user.click("cancel")
    assert "Press Space to try again" in user["cost-curve"].message
    finish.set()
    user.click("play")
    assert user.store.result.run and user.store.player.started
    assert not user["cost-curve"].message and "cancelled" not in user.status


def raising(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize(
    ("error", "sentence", "reports"),
    [(KeyError("k"), "went wrong unexpectedly", 1), (MemoryError(), "ran out of memory", 0)],
)
def test_a_fit_that_breaks_takes_down_the_old_equation(user, monkeypatch, error, sentence, reports):
    reported = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", lambda *fault: reported.append(fault))
        patch.setattr(refitter, "quick_result", raising(error))
        user.type("lambda-box", "5")
    assert user["equation"].text == "No fit yet." and "fit" not in user.marks()
    assert f"Fitting {sentence}" in user.status and len(reported) == reports
    user.type("lambda-box", "6")
    assert user["equation"].text.startswith("h(x)")


def test_a_drawing_that_breaks_takes_down_the_old_curve(user, monkeypatch):
    monkeypatch.setattr(canvas, "fit_marks", raising(MemoryError()))
    user.type("lambda-box", "5")
    assert "fit" not in user.marks() and "Drawing ran out of memory" in user.status


def test_space_in_a_number_box_neither_plays_nor_garbles(user):
    user.type("lambda-box", "1 250")
    assert user.store.document.settings.ridge == 1250 and not user.store.player.started
    user.press("Space")
    assert user.store.player.started


def test_a_sideways_scroll_pans(user):
    plot = user["canvas"]
    before, place = plot.area, QPointF(plot.rect().center())
    phase = Qt.ScrollPhase.NoScrollPhase
    turn = QPoint(-120, 8)
    event = QWheelEvent(
        place, plot.mapToGlobal(place), QPoint(), turn, NO_BUTTON, PLAIN, phase, False
    )
    QApplication.sendEvent(plot.viewport(), event)
    user.settle()
    assert_allclose(plot.area.x, np.add(before.x, 40 * before.pixel[0]))
    assert_allclose(plot.area.y, before.y)


def test_select_all_orders_the_rows_without_numpys_slow_set_functions(user, monkeypatch):
    user.load(document_of({"x": [0, 1, np.nan, 3, 4], "y": [1, 3, 2, 5, 4]}))
    user.click_at(1, 3)
    user.press("T")
    for name in ("unique", "union1d", "setxor1d"):
        monkeypatch.delattr(np, name)
    user.press("Ctrl+A")
    assert_array_equal(user.store.selection, [0, 1, 3, 4])
    user.click_at(3, 5, button=LEFT, keys=Qt.KeyboardModifier.ShiftModifier)
    assert_array_equal(user.store.selection, [0, 1, 4])


def test_a_fault_in_one_view_leaves_no_other_waiting_for_its_turn(user, qtbot):
    redraws, drawn = user.store.redraws, []
    redraws.gesture = "drag"
    for redraw in (raising(KeyError()), raising(KeyError()), lambda: drawn.append(True)):
        redraws.ask(redraw)
    redraws.gesture = None
    with qtbot.captureExceptions() as faults:
        qtbot.waitUntil(lambda: bool(drawn))
    assert len(faults) == 2
