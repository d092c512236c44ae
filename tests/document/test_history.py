import numpy as np

from lfd_gui.document import edits, history
from lfd_gui.document.history import History
from lfd_gui.files.examples import example

START = example("line", size=1000)
BYTES = 17_000  # two columns and the test marks


def with_ridge(ridge):
    return edits.with_settings(START, ridge=ridge)


def undone(past):
    """The documents that undo leads through."""
    found = []
    while past.can_undo:
        past.undo()
        found.append(past.document)
    return found


def test_undo_and_redo_stop_at_the_ends_and_an_edit_drops_the_future():
    past = History(START)
    past.undo()
    past.push(first := with_ridge(1))
    past.redo()
    assert past.document is first
    past.undo()
    assert (past.document, past.can_redo) == (START, True)
    past.push(with_ridge(2))
    assert not past.can_redo
    assert undone(past) == [START]


def test_a_gesture_undoes_as_one():
    past = History(START)
    for ridge, gesture in enumerate(["a", "a", "a", "b", "b", None, None], 1):
        past.push(with_ridge(ridge), gesture)
    assert [document.settings.ridge for document in undone(past)] == [6, 5, 3, 0]


def test_undo_ends_a_gesture():
    past = History(START)
    past.push(with_ridge(1), "a")
    past.undo()
    past.push(with_ridge(2), "a")
    assert undone(past) == [START]


def test_shared_arrays_count_once_and_entries_are_bounded(monkeypatch):
    monkeypatch.setattr(history, "MAX_ENTRIES", 5)
    past = History(START)
    for ridge in range(1, 20):
        past.push(with_ridge(ridge))
    assert past.bytes == BYTES
    assert len(undone(past)) == 4


def test_old_entries_make_way_but_the_last_step_can_be_undone(monkeypatch):
    for budget, steps in [(3 * 8000, 3), (0, 1)]:
        monkeypatch.setattr(history, "MAX_BYTES", budget)
        past = History(START)
        for value in range(10):
            past.push(edits.set_cells(past.document, np.array([0]), {"x": np.array([value])}))
        assert past.bytes == BYTES + steps * 8000
        assert len(undone(past)) == steps
