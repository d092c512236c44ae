"""The table beside the canvas."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lfd_gui.files.examples import example
from lfd_gui.files.reading import read_text
from lfd_gui.files.reading.opening import document_from
from tests.ui.user import LEFT, NO_BUTTON, PLAIN, SHIFT, send


@pytest.fixture
def user(user):
    user.click("table")
    return user


def shown(user, row, column):
    return user["points"].model().index(row, column).data()


def click_cell(user, row, column, keys=PLAIN):
    sheet = user["points"]
    index = sheet.model().index(row, column)
    sheet.scrollTo(index)
    QTest.mouseClick(sheet.viewport(), LEFT, keys, sheet.visualRect(index).center())
    user.settle()


def enter(user, text, key="Return"):
    for letter in text:
        QTest.keyClick(QApplication.focusWidget(), letter)
    user.press(key)


def test_a_typed_value_is_exact_and_can_be_undone(user):
    before = user.points.y[2, 0]
    assert float(shown(user, 2, 1)) == before
    click_cell(user, 2, 1)
    enter(user, "0.12345678901234568")
    assert user.points.y[2, 0] == 0.12345678901234568
    user.press("Ctrl+Z")
    assert float(shown(user, 2, 1)) == before


def test_looking_at_a_value_changes_nothing(user):
    before = user.store.document
    click_cell(user, 0, 0)
    user.press("Return")
    assert float(user["cell-editor"].text()) == user.points.x[0, 0]
    user.press("Return")
    assert user.store.document is before
    assert not user.sees("cell-editor")


@pytest.mark.parametrize(("text", "words"), [("1x", "not a number"), ("1e200", "within")])
def test_bad_text_is_refused(user, text, words):
    before = user.store.document
    click_cell(user, 0, 0)
    enter(user, text)
    assert words in user.status
    assert user.store.document is before


def test_the_last_row_takes_one_point_after_another(user):
    user.menu("new")
    click_cell(user, 0, 0)
    for text, key in (("1", "Return"), ("2", "Return"), ("3", "Tab"), ("4,5", "Tab")):
        enter(user, text, key)
    assert np.hstack([user.points.x, user.points.y]).tolist() == [[1, 2], [3, 4.5]]


def test_among_classes_a_digit_is_typed_and_does_not_choose_a_class(user):
    user.load(example("noisy"))
    user.click("table")
    click_cell(user, 2, 0)
    enter(user, "1.25")
    assert user.points.x[2, 0] == 1.25


def test_the_computed_columns_follow_the_number_of_classes(user):
    user.load(example("noisy"))
    user.click("table")
    header = user["points"].horizontalHeader()
    counts = [header.count()]
    user.click("add-class")
    user.click_at(0, 0)
    counts.append(header.count())
    user.click("undo")
    user.click("undo")
    assert [*counts, header.count()] == [6, 7, 6]


def test_dates_and_classes(user):
    reading = read_text("day,kind\n2024-01-31,gull\n2024-02-01,tern\n")
    user.load(document_from(reading, "Birds", positive="gull"))
    user.click("table")
    click_cell(user, 2, 0)
    enter(user, "03/04/05")
    assert "not a date" in user.status
    enter(user, "2024-03-01 06:00")
    enter(user, "skua")
    assert "not a class" in user.status
    enter(user, "tern")
    assert (shown(user, 2, 0), shown(user, 2, 1)) == ("2024-03-01 06:00:00", "tern")
    assert user.points.y[:, 0].tolist() == [1, -1, -1]


def test_the_tick_marks_test_data(user):
    click_cell(user, 4, 2)
    assert np.flatnonzero(user.store.document.data.sets).tolist() == [4]
    assert shown(user, 4, 2) == "test"


def test_rows_picked_here_are_selected_copied_and_deleted(user):
    click_cell(user, 1, 0)
    click_cell(user, 3, 0, SHIFT)
    user.press("Shift+Down")
    click_cell(user, 2, 0, Qt.KeyboardModifier.ControlModifier)
    assert user.store.selection.tolist() == [1, 3, 4]
    user.press("Ctrl+C")
    assert len(QApplication.clipboard().text().splitlines()) == 4
    user.press("Del")
    assert user["points"].model().rowCount() == 17 + 1


def test_a_point_on_the_canvas_is_found_and_followed(user):
    user.click_at(0.5, 1.5)
    user.click_at(0.5, 1.5)
    sheet = user["points"]
    assert sheet.currentIndex().row() == 20
    assert sheet.viewport().rect().contains(sheet.visualRect(sheet.currentIndex()))
    user.drag((0.5, 1.5), (0.5, 1.0), release=False)
    assert float(shown(user, 20, 1)) == user.store.document.dragged.values["y"][0] < 1.1
    user.release(0.5, 1.0)


def test_a_frame_of_a_drag_repaints_just_the_moving_row(user, monkeypatch):
    model, painted = user["points"].model(), []
    start = user.points.x[0, 0], user.points.y[0, 0]
    user.drag(start, (0.5, 1.5), release=False)
    value = model.value
    monkeypatch.setattr(model, "value", lambda *cell: painted.append(cell) or value(*cell))
    canvas = user["canvas"]
    send(canvas.viewport(), QEvent.Type.MouseMove, canvas.position_of(0.5, 1), NO_BUTTON, LEFT)
    user.settle()
    own_cells = {row for row, place in painted if place < len(model.columns)}
    assert own_cells == set(user.store.document.dragged.rows.tolist())
    user.release(0.5, 1)


def test_space_is_left_to_the_player(user):
    click_cell(user, 0, 0)
    user.press("Space")
    assert user.store.player.playing
    assert not user.sees("cell-editor")


def test_only_the_rows_on_screen_are_read(user, monkeypatch):
    model, asked = user["points"].model(), set()
    value = model.value
    monkeypatch.setattr(model, "value", lambda row, place: asked.add(row) or value(row, place))
    user.load(example("line", size=100_000))
    user.click("table")
    user.store.select(np.arange(50_000, 100_000, 2))
    user.settle()
    assert 50_000 in asked
    assert len(asked) < 100
