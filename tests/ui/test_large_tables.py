"""Changes to a large table are made off the UI thread. Here every table counts as large."""

import threading
from functools import partial

import numpy as np
import pytest

from lfd_gui.document import edits, points
from lfd_gui.files.examples import example
from lfd_gui.ui.state import large_tables
from lfd_gui.ui.views.canvas import strokes


@pytest.fixture
def user(user, monkeypatch):
    monkeypatch.setattr(large_tables, "MANY_ROWS", 1)
    user.load(example("sine", size=50))
    return user


@pytest.fixture
def finish(user):
    """Start a deletion of three rows, which ends when the test calls this."""
    gate = threading.Event()

    def delete(document):
        gate.wait(30)
        return edits.delete_rows(document, np.arange(3))

    user.store.edit_table(delete)
    yield lambda: (gate.set(), user.settle())
    gate.set()


def test_the_ui_thread_never_passes_over_the_rows(user, monkeypatch):
    threads, input_columns = [], points._input_columns

    def watched(*arguments):
        threads.append(threading.current_thread())
        return input_columns(*arguments)

    monkeypatch.setattr(points, "_input_columns", watched)
    start = user.store.document
    user.menu("split-20")
    assert len(user.points) == 40
    user.click_at(0.1, -1.1)
    assert len(user.points) == 41
    for name in "select-all", "mark-validation", "delete":
        user.menu(name)
    assert not len(user.store.document.data.table)
    for _ in range(4):
        user.menu("undo")
    assert user.store.document is start
    assert len(threads) >= 7
    assert threading.main_thread() not in threads


def test_a_drag_is_still_one_step_of_undo(user):
    start = user.store.document
    user.drag((user.points.x[0, 0], user.points.y[0, 0]), (0.2, 0.2), (0.3, -0.9))
    assert user.store.document.data is not start.data
    assert not user.store.document.dragged
    user.menu("undo")
    assert user.store.document is start


def test_a_slow_change_can_be_cancelled(user, finish, qtbot):
    qtbot.waitUntil(lambda: user.sees("cancel"))
    assert user["progress"].text().startswith("Changing the table")
    user["cancel"].click()
    finish()
    assert len(user.points) == 50
    assert user.status == "Changing the table was cancelled."


def test_a_change_that_names_rows_by_their_old_places_is_not_made(user, finish):
    user.store.edit_table(partial(edits.delete_rows, rows=np.array([10])))
    finish()
    assert len(user.points) == 47
    assert "was not made" in user.status


def test_changes_that_come_too_soon_take_their_turns(user):
    gate = threading.Event()

    def type_in(value, document):
        gate.wait(30)
        return edits.set_cells(document, np.array([value]), {"y": np.array([float(value)])})

    for value in range(3):
        user.store.edit_table(partial(type_in, value))
    user.store.undo()
    before = user.points.y[2, 0]
    gate.set()
    user.settle()
    assert user.points.y[:3, 0].tolist() == [0, 1, before]


@pytest.mark.parametrize("tool", ["brush", "erase"])
def test_a_stroke_does_at_its_end_what_it_does_frame_by_frame_on_a_small_table(
    user, tool, monkeypatch
):
    start = user.store.document
    path = list(zip(user.points.x[:4, 0], user.points.y[:4, 0], strict=True))
    user.menu(tool)
    user.drag(*path, release=False)
    assert user.store.document is start
    user.release(*path[-1])
    rows = len(user.points)
    user.menu("undo")
    assert user.store.document is start
    monkeypatch.setattr(large_tables, "MANY_ROWS", 1000)
    user.drag(*path)
    assert len(user.points) == rows != 50


def test_a_huge_selection_moves_when_it_is_released(user, monkeypatch):
    start, (x, y) = user.store.document, (user.points.x[0, 0], user.points.y[0, 0])
    moved = []
    for most in 10, 100:
        monkeypatch.setattr(strokes, "MOST_HELD", most)
        user.menu("select-all")
        user.drag((x, y), (x + 0.1, y), (x + 0.2, y + 0.3), release=False)
        assert bool(user.store.document.dragged) == (most == 100)
        user.release(x + 0.2, y + 0.3)
        moved.append(np.hstack([user.points.x, user.points.y]))
        user.menu("undo")
        assert user.store.document is start
    assert np.array_equal(*moved)


def test_a_slow_change_never_overwrites_a_later_edit(user, finish):
    user.store.set(intercept=False)
    finish()
    assert (len(user.points), user.store.document.settings.intercept) == (50, False)
    assert "was not made" in user.status


def test_many_rows_are_sorted_in_the_background(user):
    user.menu("table")
    model = user["points"].model()
    model.next_sorting(1)
    assert model.rows_at(np.arange(50)).tolist() == list(range(50))
    user.settle()
    assert np.array_equal(model.rows_at(np.arange(50)), np.argsort(user.points.y[:, 0]))


def test_pinning_a_fit_does_not_send_the_views_over_the_rows_again(user):
    before = user.points
    user.click("pin")
    user.open_tab("compare")
    assert user.points is before
