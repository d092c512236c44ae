"""Changes to a large table are made off the UI thread. Here every table counts as large."""

import threading
from functools import partial

import numpy as np
import pytest

from lfd_gui.document import edits
from lfd_gui.document.data import points
from lfd_gui.document.data.examples import example
from lfd_gui.ui.state import large_tables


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
    assert not user.store.document.held
    user.menu("undo")
    assert user.store.document is start


def test_a_slow_change_can_be_cancelled(user, finish, qtbot):
    qtbot.waitUntil(lambda: user.sees("cancel"))
    assert user["progress"].text().startswith("Changing the table")
    user["cancel"].click()
    finish()
    assert len(user.points) == 50
    assert user.status == "Changing the table was cancelled."


def test_a_second_change_is_turned_away_until_the_first_is_made(user, finish):
    user.store.edit_table(partial(edits.delete_rows, rows=np.array([10])))
    assert "still being made" in user.store.notice.text
    finish()
    assert len(user.points) == 47


def test_a_slow_change_never_overwrites_a_later_edit(user, finish):
    user.store.set(intercept=False)
    finish()
    assert (len(user.points), user.store.document.settings.intercept) == (50, False)
    assert "was not made" in user.status
