"""Under a lesson's bar, every step has room: before it is done, after, and on any tab."""

import pytest

from lfd_gui.lessons import load_lesson, shipped_titles
from tests.conftest import slow
from tests.ui.lessons import test_plays
from tests.ui.lessons.student import Student
from tests.ui.room import DOUBLED, LAPTOP, faults


@slow
@pytest.mark.parametrize("name", shipped_titles())
def test_every_step_has_room_in_presentation(user, qtbot, name):
    user.window.resize(*LAPTOP)
    user.press("F5")
    student = Student(user, qtbot)
    user.menu(f"take-{name}")
    play = getattr(test_plays, name.replace("-", "_"))(student)
    next(play)
    found = {}
    for number, step in enumerate(load_lesson(name).steps, 1):
        found[number, "set up"] = faults(user)
        if step.choices:
            user.click("lesson-choice-1")
        student.find_ring()
        next(play, None)
        student.wait(lambda: student.done)
        found[number, "done"] = faults(user)
        if step.choices:  # under the tallest bars
            user.window.enlarger.come_back()
            for tab in ("descent", "working", "generalization", "diagnostics"):
                user.open_tab(tab)
                found[number, tab] = faults(user)
        user.click("lesson-next")
    assert not {place: each for place, each in found.items() if each}


@slow
def test_every_step_fits_a_1080p_screen_at_200_percent(user):
    user.window.resize(*DOUBLED)
    found = {}
    for name in shipped_titles():
        user.menu(f"take-{name}")
        for number in range(len(load_lesson(name).steps)):
            found[name, number + 1] = faults(user, DOUBLED)
            user.click("lesson-next")
    assert not {place: each for place, each in found.items() if each}
