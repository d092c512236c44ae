"""Moving about in a lesson, and what becomes of the user's own work."""

import subprocess
import sys
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from lfd_gui.document.resources import resource
from lfd_gui.files.examples import example
from lfd_gui.files.reading import ReadOptions
from lfd_gui.lessons import load_lesson
from lfd_gui.lessons.schema import Control, LargePlot
from lfd_gui.ui.views.model_panel.view import ModelPanel

FIXTURE = Path(__file__).parents[2] / "files/formats/lesson-1.toml"


def open_lesson(user, monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    user.menu("open-lesson")


def test_skipping_and_going_back_give_each_step_its_own_set_up(user):
    user.menu("take-basis-functions")
    assert not user["lesson-back"].isEnabled() and user["lesson-next"].text() == "Skip"
    user.slide("degree", 9)
    user.click_at(0, 0.9)
    assert user["lesson-next"].text() == "Next"
    for _ in range(3):
        user.click("lesson-next")
    assert user["centres-box"].value == 7 and user["basis-functions"].isChecked()
    assert user["lesson-next"].text() == "Finish"
    for _ in range(3):
        user.click("lesson-back")
    assert user["degree-box"].value == 1 and len(user.points) == 20
    assert user.sees("lesson-say") and not user["basis-functions"].isChecked()


def test_the_answer_keeps_the_numbers_of_when_it_was_true(user):
    user.menu("take-basis-functions")
    height = user["lesson-bar"].height()
    for degree in (3, 5, 1):
        user.type("degree-box", str(degree))
    assert user["lesson-then"].text().startswith("Degree 5 brings")
    assert user["lesson-bar"].height() == height
    user.click("lesson-reset")
    assert user.sees("lesson-say") and user.sees("lesson-question")


def test_a_sentence_about_the_set_up_keeps_its_number_while_others_follow(user):
    user.menu("take-pocket")
    user.press("Right")  # the equation is now that of θ¹, and no longer the regression's
    user.click_at(-3, 0)
    assert "it misclassifies 20% here" in user["lesson-say"].text()
    user.menu("take-least-squares")
    user.click("lesson-next")
    before = user["lesson-say"].text()
    user.click_at(1.0, 0.3)
    assert user["lesson-say"].text() != before


def test_a_prediction_comes_first_and_gets_its_reply(user):
    user.menu("take-basis-functions")
    height = user["lesson-bar"].height()
    assert "cubic?" in user["lesson-question"].text() and "prediction" in user["lesson-ask"].text()
    assert not user.sees("lesson-ring") and not user.sees("lesson-choice-4")
    user.press("4")
    assert not user.sees("lesson-reply")
    user.press("1")
    assert user["lesson-reply"].text().startswith("“No, only lines” is not right. “Linear” refers")
    assert user.sees("lesson-ring") and "Raise the degree" in user["lesson-ask"].text()
    assert user["lesson-bar"].height() == height
    user.press("Ctrl+R")
    user.click("lesson-choice-3")
    assert "is right." in user["lesson-reply"].text()


def test_keys_move_through_a_lesson_and_are_free_outside_one(user):
    own = user.store.workspace
    user.menu("take-basis-functions")
    for key, number in (("PgUp", 1), ("PgDown", 2), ("PgDown", 3), ("PgUp", 2)):
        user.press(key)
        assert user["lesson-title"].text().endswith(f"{number} of 4")
    user.press("Ctrl+L")
    user.press("PgDown")
    assert user.store.workspace is own and not user.sees("lesson-bar")


def test_finish_recaps_offers_the_next_lesson_and_is_remembered(user):
    def ticked():
        menu = user.window.menus.lessons
        menu.aboutToShow.emit()
        groups = menu.findChildren(QMenu)
        return [action.text() for each in groups for action in each.actions() if action.isChecked()]

    own = user.store.workspace
    user.menu("take-basis-functions")
    user.type("degree-box", "3")
    user.click("lesson-next")
    user.click("basis-functions")
    for _ in range(3):
        user.click("lesson-next")
    assert user["lesson-then"].text() == load_lesson("basis-functions").recap
    assert user["lesson-ask"].text().startswith("Still to do: steps 3, 4.") and ticked() == []
    user.click("lesson-back")
    assert user["lesson-title"].text().endswith("4 of 4")
    user.type("width-box", "0.03")
    user.click("lesson-back")
    user.choose("basis", "Sigmoid")
    user.click("lesson-next")
    user.click("lesson-next")
    assert user["lesson-ask"].text().startswith("✓ Finished.")
    assert "Next lesson: Many inputs" in user["lesson-next"].text()
    user.click("lesson-next")
    assert user["lesson-title"].text() == "Many inputs, 1 of 4"
    assert ticked() == ["Basis functions"] and QSettings().contains("lessons/done/basis-functions")
    assert user.window.menus.lessons.actions()[1].text() == "Richer models\t1 of 5 done"
    user.click("lesson-leave")
    assert user.store.workspace is own


def test_finishing_a_lesson_with_no_recap_brings_the_users_work_back(user, monkeypatch):
    own = user.store.workspace
    open_lesson(user, monkeypatch, FIXTURE)
    for _ in load_lesson(FIXTURE).steps:
        user.click("lesson-next")
    assert user.store.workspace is own and not user.sees("lesson-bar")


def test_a_step_enlarges_a_plot_beside_the_panel_until_it_is_left(user):
    enlarger = user.window.enlarger
    user.menu("take-least-squares")
    assert enlarger.picture is user["canvas"] and not enlarger.covers(user["lambda"])
    user.window.resize(1200, 700)
    user.settle()
    assert user["canvas"].width() == user["tabs"].width()
    user.click("lesson-next")
    assert enlarger.picture is None


def test_only_what_a_step_asked_for_is_safe_to_lose(user):
    user.menu("take-outliers")
    user.drag((user.points.x[0, 0], user.points.y[0, 0]), (1, -1))
    assert user.store.workspace.modified and not user.store.workspace.at_risk
    user.click("pin")
    assert user.store.workspace.at_risk


def test_the_work_of_both_modes_comes_back_untouched(user):
    store = user.store
    user.click("mode-classes")
    user.click_at(1.5, 0)
    classes = store.workspace
    user.click("mode-curve")
    user.click_at(1.5, -0.5)
    user.click("residuals")
    curve, documents = store.workspace, (classes.history.document, store.document)
    user.menu("take-transforms")
    user.click_at(-1.3, 0.9)
    user.click("mode-curve")
    assert store.workspace is not curve and "other work" in user["lesson-ask"].text()
    user.menu("example-sine")
    user.menu("take-ridge")
    user.click("mode-classes")
    assert store.workspace is not classes and {classes, curve} <= set(store.parked)
    user.click("lesson-leave")
    assert store.workspace is curve and store.view_state.residuals
    step, last = store.parked
    assert step.title.endswith("step 1") and last is classes
    user.click("mode-classes")
    assert (
        store.document,
        curve.history.document,
    ) == documents and store.workspace.history.can_undo


def test_work_begun_during_a_lesson_is_kept_too(user):
    store, own = user.store, user.store.workspace
    user.menu("take-basis-functions")
    user.menu("example-sine")
    assert user.sees("lesson-say"), "other work must not pass the step"
    user.click_at(0, 0.9)
    begun = store.workspace
    user.click("lesson-next")
    user.click("lesson-leave")
    assert store.workspace is own and "“Sine”" in user.status
    user.menu("return-0")
    assert store.workspace is begun and len(user.points) == 21
    user.menu("return-0")
    assert store.workspace is own


def test_closing_in_a_lesson_asks_about_the_users_own_work(user):
    user.click_at(1.5, -0.5)
    user.menu("take-basis-functions")
    user.slide("degree", 9)
    assert not user.window.close()
    user.settle()
    assert "Save the changes to “Line”" in user["question"].text()
    user.click("answer-cancel")


def test_a_file_named_with_a_lesson_waits_until_the_lesson_is_left(user, qtbot):
    course = user.window.lessons.course
    course.begin(load_lesson("ridge"), awaiting_file=True)
    user.window.files.start(resource("examples/engel.csv"), ReadOptions())
    user.settle()
    qtbot.waitUntil(lambda: not course.wandered)
    user.click("lesson-leave")
    assert "engel" in user.store.document.data.title and not user.store.parked


def test_a_lecturers_text_is_plain_and_only_ours_is_translated(user, monkeypatch):
    user.menu("notation-lfd")
    open_lesson(user, monkeypatch, FIXTURE)
    assert user["lesson-say"].text() == "A <b>ball</b> falls 4.9 m in {one} second: 4 points."
    user.menu("take-gradient-descent")
    assert "w ← w − ηΣ" in user["lesson-say"].text()


def test_a_mistake_is_told_and_changes_nothing(user, monkeypatch, tmp_path):
    (tmp_path / "bad.toml").write_text(FIXTURE.read_text().replace("[[0, 0], ", "[[0], "))
    own = user.store.workspace
    open_lesson(user, monkeypatch, tmp_path / "bad.toml")
    assert "“bad.toml”, step 1" in user.status
    assert user.store.workspace is own and not user.sees("lesson-bar")


def test_every_control_that_a_lesson_may_name_exists(user):
    user.load(example("digits"))
    user.click("features")
    for tab in ("working", "generalization", "diagnostics", "digits"):
        user.open_tab(tab)
    user.click("mode-surface")
    names = get_args(Control) + get_args(LargePlot)
    user.window.findChild(ModelPanel)._settings._make_fields(set(names))  # as if each had applied
    assert [name for name in names if not user.window.findChild(QWidget, name)] == []


def test_start_up_imports_nothing_of_lessons():
    script = "import sys, lfd_gui.ui.app; sys.exit(any('lessons' in m for m in sys.modules))"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
