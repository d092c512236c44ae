"""Every job of a view ends in a result, an error or a cancellation, and the view shows which."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QLabel

from lfd_gui.files.examples import example
from lfd_gui.model.solvers import Batch
from lfd_gui.model.support.progress import report
from lfd_gui.results import comparison
from lfd_gui.ui.state.background import AT_REST, COMPUTING, Background, Request, State
from lfd_gui.ui.views import status
from lfd_gui.ui.views.features.space import FeatureSpace
from lfd_gui.ui.views.working.board import SheetPage
from tests.ui.data import five_points


class Doubler(QLabel):
    """A view whose work waits at a gate."""

    def __init__(self, user):
        super().__init__(user.window)
        self.question, self.jobs, self.gate = "a", 0, threading.Event()
        self.gate.set()
        urgency = replace(AT_REST, pause_ms=1, stale_ms=1)
        self.background = Background(
            self, user.store, "Doubling", self.request, self.setText, self.setText, urgency
        )
        self.show()
        user.settle()

    def request(self):
        question = self.question

        def work():
            self.jobs += 1
            while not self.gate.wait(0.002):
                report(0.5)
            return 2 * question

        return Request(question, work)

    def ask_slowly(self, question):
        self.gate.clear()
        self.question = question
        self.background.ask()


def test_the_same_question_is_worked_out_once(user):
    view = Doubler(user)
    view.background.ask()
    view.hide()
    view.show()
    user.settle()
    assert (view.text(), view.jobs) == ("aa", 1)


def test_a_slow_job_takes_down_the_old_answer_and_can_be_cancelled(user, qtbot, monkeypatch):
    monkeypatch.setattr(status, "_WORTH_SHOWING", 0)
    view = Doubler(user)
    view.ask_slowly("b")
    qtbot.waitUntil(lambda: view.text() == COMPUTING and user.sees("cancel"))
    user.click("cancel")
    assert (view.text(), view.background.state) == ("Doubling was cancelled.", State.CANCELLED)
    view.gate.set()
    view.background.ask_again()
    user.settle()
    assert view.text() == "bb"


def test_hiding_stops_the_work_and_showing_takes_it_up(user):
    view = Doubler(user)
    view.ask_slowly("b")
    view.hide()
    user.settle()
    view.gate.set()
    view.show()
    user.settle()
    assert view.text() == "bb"


def test_costly_work_waits_for_the_end_of_a_drag(user, qtbot):
    user.load(five_points())
    view = Doubler(user)
    user.drag((2, 2), (2, 3), release=False)
    view.question = "b"
    view.background.ask()
    user.settle()
    assert view.jobs == 1
    user.release(2, 3)
    qtbot.waitUntil(lambda: view.text() == "bb")


@pytest.fixture
def exhaust(monkeypatch):
    def fail(*_):
        raise MemoryError

    return lambda owner, name, wrap=lambda f: f: monkeypatch.setattr(owner, name, wrap(fail))


def test_the_working_says_that_it_ran_out_of_memory(user, exhaust):
    exhaust(SheetPage, "work_out")
    user.open_tab("working")
    assert "ran out of memory" in user["working-sentence"].accessibleDescription()


def test_feature_space_says_that_it_ran_out_of_memory(user, exhaust):
    user.load(example("circle", 20))
    exhaust(FeatureSpace, "places", property)
    user.press("Ctrl+F")
    assert "ran out of memory" in user["feature-plot"].message


def test_a_race_says_that_it_ran_out_of_memory(user, exhaust):
    user.load(five_points(solver=Batch()))
    exhaust(comparison, "stage")
    user.click("race")
    assert "ran out of memory" in user["kept-run-0"].toolTip()
    assert user.store.result.run
