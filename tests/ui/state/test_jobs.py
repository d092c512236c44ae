import threading

import pytest

from lfd_gui.model.errors import InputError
from lfd_gui.model.support.progress import report
from lfd_gui.results.result import quick_result
from lfd_gui.ui.state import jobs as job_queues
from lfd_gui.ui.state import refitter


@pytest.fixture
def submit(user, monkeypatch):
    """Run a job as a frame of a gesture, with a clock so lax that every job counts as quick."""
    monkeypatch.setattr(job_queues, "FRAME", 60)
    monkeypatch.setattr(job_queues, "_QUICK", 60)
    job_queue = user.store.job_queue("Working")

    def submit(work, gesture):
        outcomes, user.store.redraws.gesture = [], gesture
        job_queue.submit(work, outcomes.append, outcomes.append, hurry=True)
        user.store.redraws.gesture = None
        user.settle()
        (outcome,) = outcomes
        return outcome

    return submit


def on_ui_thread():
    report(0.5)
    return threading.current_thread() is threading.main_thread()


def test_only_the_later_frames_of_one_drag_run_on_the_ui_thread(submit):
    gestures = None, None, "drag", "drag", "drag", "next drag", None
    places = [submit(on_ui_thread, gesture) for gesture in gestures]
    assert places == [False, False, False, True, True, False, False]


def test_a_frame_after_a_slow_one_leaves_the_ui_thread(submit, monkeypatch):
    monkeypatch.setattr(job_queues, "_QUICK", 0)
    assert [submit(on_ui_thread, "drag") for _ in range(3)] == [False] * 3


def test_a_frame_that_overruns_starts_again_off_the_ui_thread(submit, monkeypatch):
    submit(on_ui_thread, "drag")
    monkeypatch.setattr(job_queues, "FRAME", -1)
    assert submit(on_ui_thread, "drag") is False


def test_a_refusal_on_the_ui_thread_reaches_whoever_asked(submit):
    def refuse():
        raise InputError(f"on the UI thread: {on_ui_thread()}")

    submit(on_ui_thread, "drag")
    assert str(submit(refuse, "drag")) == "on the UI thread: True"


def test_the_refit_that_ends_a_drag_is_off_the_ui_thread(user, submit, monkeypatch):
    fits = []

    def fit(document, *rest):
        fits.append((bool(document.dragged), on_ui_thread()))
        return quick_result(document, *rest)

    monkeypatch.setattr(refitter, "quick_result", fit)
    x, y = user.points.x[3, 0], user.points.y[3, 0]
    user.drag((x, y), (x, y + 0.2), (x, y + 0.4))
    assert fits == [(True, False), (True, True), (False, False)]
