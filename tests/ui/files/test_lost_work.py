"""Ways in which work could be lost without a word."""

import os
import sys
from datetime import datetime

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lfd_gui.files.examples import example
from lfd_gui.files.formats import document_file, recovery
from lfd_gui.results.notices import notices
from lfd_gui.ui.files import recovery_copies, saver
from lfd_gui.ui.window import preferences
from tests.ui.desk import answer, export, open_text, pick, picking
from tests.ui.files.test_saving import start
from tests.ui.user import LEFT, NO_BUTTON, RIGHT, send
from tests.ui.views.test_table import click_cell


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(recovery_copies, "DELAY_MS", 0)
    monkeypatch.setattr(recovery_copies, "RETRY_MS", 10)
    return tmp_path / "data" / "recovery"


@pytest.fixture
def path(user, tmp_path):
    """The file of the work in the window."""
    pick(user, "save", tmp_path / "work.lfd")
    return tmp_path / "work.lfd"


def title_in(path):
    return document_file.load(path).data.title


def type_without_enter(user, name, text):
    user.click(name)
    user.press("Ctrl+A")
    QTest.keyClicks(user[name], text)


def type_in_cell(user, row, text):
    user.click("table")
    click_cell(user, row, 1)
    for letter in text:
        QTest.keyClick(QApplication.focusWidget(), letter)


@pytest.mark.parametrize(("reply", "title"), [("cancel", "Sine"), ("overwrite", "Line")])
def test_save_asks_before_it_overwrites_a_changed_file(user, path, reply, title):
    document_file.save(example("sine"), path)
    user.click_at(0.5, 1.5)
    user.press("Ctrl+S")
    assert "changed on disk" in user["question"].text()
    answer(user, f"answer-{reply}")
    assert title_in(path) == title
    assert user.window.isWindowModified() == (reply == "cancel")


def test_both_versions_can_be_kept_on_the_way_out(user, path, tmp_path):
    pick(user, "open", path)
    user.press("A")
    document_file.save(example("sine"), path)
    user.click_at(0.5, 1.5)
    user.press("Ctrl+Q")
    answer(user, "answer-save")
    with picking(tmp_path / "mine.lfd"):
        answer(user, "answer-save-as")
    assert (title_in(path), title_in(tmp_path / "mine.lfd")) == ("Sine", "Line")
    assert not user.window.isVisible()


@pytest.mark.parametrize("disturb", [lambda path: os.utime(path, (0, 0)), os.remove])
def test_a_file_that_was_only_touched_or_removed_is_saved_unasked(user, path, disturb):
    pick(user, "open", path)
    user.press("A")
    disturb(path)
    user.click_at(0.5, 1.5)
    user.press("Ctrl+S")
    assert len(document_file.load(path).data.table) == 21


@pytest.mark.parametrize("file", ["the same", "newer", "unknown"])
def test_a_recovered_copy_is_dated_and_never_overwrites_a_newer_file(user, folder, tmp_path, file):
    path = tmp_path / "work.lfd"
    document_file.save(example("line"), path)
    known = "" if file == "unknown" else document_file.fingerprint(path)
    recovery.keep(folder, "key", example("sine"), path, known)
    os.utime(folder / "key.lfd", (0, datetime(2024, 3, 5, 14, 30).astimezone().timestamp()))
    if file == "newer":
        document_file.save(example("separable"), path)
    start(user)
    assert "2024-03-05 at 14:30" in user["question"].text()
    assert ("has changed" in user["question"].text()) == (file == "newer")
    answer(user, "answer-recover")
    user.press("Ctrl+S")
    assert (title_in(path) == "Sine") == (file == "the same")
    if file != "the same":
        answer(user, "answer-cancel")


def test_save_takes_what_is_typed_in_a_box(user, path):
    type_without_enter(user, "lambda-box", "0.25")
    user.press("Ctrl+S")
    assert document_file.load(path).settings.ridge == 0.25
    assert user["lambda-box"].hasFocus() and user.status == "Saved “work.lfd”."


def test_save_takes_typed_terms(user, path):
    user.choose("basis", "Typed terms")
    type_without_enter(user, "terms", "x^3")
    user.press("Ctrl+S")
    assert document_file.load(path).settings.basis.text == "x^3"


def test_save_takes_what_is_typed_in_a_cell(user, path):
    type_in_cell(user, 2, "77")
    user.press("Ctrl+S")
    assert document_file.load(path).data.table["y"].values[2] == 77
    assert user["points"].hasFocus() and not user.window.isWindowModified()


@pytest.mark.parametrize(("row", "text", "reason"), [(2, "7q", "7q"), (20, "7", "lacks a value")])
def test_save_says_what_it_could_not_take(user, path, row, text, reason):
    type_in_cell(user, row, text)
    user.press("Ctrl+S")
    assert "without what you typed" in user.status and reason in user.status


@pytest.mark.parametrize("keys", ["Ctrl+Q", "Ctrl+W", "Ctrl+N"])
def test_a_typed_cell_is_work_to_ask_about(user, keys):
    type_in_cell(user, 2, "77")
    user.press(keys)
    answer(user, "answer-cancel")
    assert user.points.y[2, 0] == 77


def half_a_row(user):
    type_in_cell(user, 20, "7")


def half_a_surface(user):
    user.click("mode-surface")
    type_without_enter(user, "surface-formula", "u^2 + (v")


def half_a_term(user):
    user.choose("basis", "Typed terms")
    type_without_enter(user, "terms", "x, sin(")


@pytest.mark.parametrize("command", ["quit", "new", "example-sine"])
@pytest.mark.parametrize("begin", [half_a_row, half_a_surface, half_a_term])
def test_what_is_half_typed_is_work_to_ask_about(user, begin, command):
    begin(user)
    user.press("Ctrl+Q") if command == "quit" else user.menu(command)
    assert "unfinished" in user["question"].text()
    answer(user, "answer-cancel")
    user.press("Ctrl+Q")
    answer(user, "answer-discard")
    assert not user.window.isVisible()


def test_saving_on_the_way_out_does_not_ask_again_about_what_is_half_typed(user, path):
    half_a_row(user)
    user.press("Ctrl+Q")
    answer(user, "answer-save")
    assert not user.window.isVisible()


def test_what_is_half_typed_outlasts_a_change_of_mode(user):
    half_a_row(user)
    half_a_surface(user)
    user.click("mode-curve")
    assert user["points"].model().index(20, 1).data() == "7"
    user.click("mode-surface")
    assert user["surface-formula"].text() == "u^2 + (v"


def test_on_a_table_from_a_file_the_mouse_only_selects_until_add_is_chosen(user, tmp_path):
    assert not user.sees("tool-select")
    open_text(user, tmp_path / "real.csv", "x,y\n0,1\n1,3\n2,2\n3,5\n")
    opened = user.store.document
    user.click_at(0.5, 4)
    user.drag((1, 3), (2.5, 1.5))
    assert 2 in user.store.selection
    user.click_at(3, 5)
    assert user.store.selection.tolist() == [3]
    user.click_at(0, 1, button=RIGHT)
    QApplication.activePopupWidget().close()
    assert user.store.document is opened
    user.click("tool-add")
    user.click_at(0.5, 4)  # which ends the selection
    user.click_at(0.5, 4)
    assert len(user.points) == 5
    user.click("tool-select")
    user.click_at(1.5, 4)
    assert len(user.points) == 5


def test_a_note_on_the_file_does_not_hide_the_warning_on_the_fit(user, tmp_path):
    open_text(user, tmp_path / "level.csv", "x,y\n1,1\n1,3\n1,\n1,5\n1,8\n")
    warning = notices(user.store.result)[0]
    assert user.status.startswith(warning.text) and "1 row is left out" in user.status
    assert user["remedy"].text() == warning.remedy[0]


def test_a_point_in_mid_drag_is_work_to_ask_about(user):
    x, y = user.points.x[0, 0], user.points.y[0, 0]
    user.drag((x, y), (x, y + 0.3), release=False)
    user.press("Ctrl+N")
    answer(user, "answer-cancel")
    assert user.points.y[0, 0] > y + 0.2


def test_exports_take_what_is_typed(user):
    type_without_enter(user, "lambda-box", "1e9")
    user.press("Ctrl+Shift+C")
    slope = float(QApplication.clipboard().text().split()[-1])
    assert abs(slope) < 1e-6
    type_in_cell(user, 2, "77125")
    user.press("Ctrl+E")
    assert user.points.y[2, 0] == 77125
    answer(user, "export-cancel")
    export(user, "Data as CSV")
    assert "77125" in QApplication.clipboard().text()


@pytest.mark.parametrize("name", ["degree-box", "lambda-box"])
def test_a_typed_setting_stays_out_of_a_new_document(user, name):
    user.choose("basis", "Linear")
    user.choose("basis", "Polynomial")
    type_without_enter(user, name, "5")
    user.press("Ctrl+N")
    assert not len(user.points) and not user.store.workspace.history.can_undo
    assert user["lambda-box"].text() == "0"


@pytest.mark.parametrize(
    ("name", "keys"), [("degree", ["Ctrl+N"]), ("lambda", ["Ctrl+N"]), ("degree", ["Ctrl+Z"] * 2)]
)
def test_the_drag_of_a_slider_ends_with_its_setting(user, name, keys):
    user.choose("basis", "Linear")
    user.choose("basis", "Polynomial")
    track = user[name].track
    user.stroke(track, [QPoint(track.width() // 2, 5)], release=False)
    for key in keys:
        user.press(key)
    document = user.store.document
    send(track, QEvent.Type.MouseMove, QPoint(track.width() - 5, 5), NO_BUTTON, LEFT)
    user.settle()
    assert user.store.document is document and not user.sees("degree")


def test_work_displaced_from_its_mode_stays_within_reach(user):
    user.click_at(0.5, 1.5)
    user.click("mode-classes")
    user.menu("example-sine")
    assert user.status == "“Line” is kept under File ▸ Return To."
    user.menu("return-0")
    assert (user.store.workspace.title, len(user.points)) == ("Line", 21)


@pytest.mark.parametrize("button", ["lesson-next", "lesson-reset", "lesson-leave"])
def test_points_clicked_in_a_lesson_are_kept(user, qtbot, folder, button):
    user.menu("take-basis-functions")
    user.click_at(0, 0.9)
    user.click(button)
    qtbot.waitUntil(lambda: len(recovery.kept(folder)) == 1)
    user.menu("return-0")
    assert len(user.points) == 21


def test_quitting_asks_about_the_points_of_every_step_at_once(user, folder):
    user.menu("take-basis-functions")
    user.click_at(0, 0.9)
    user.click("lesson-next")
    user.click_at(0, 0.9)
    user.press("Ctrl+Q")
    assert "step 2”?" in user["question"].text() and "step 1”." in user["question"].text()
    answer(user, "answer-discard-all")
    assert not user.window.isVisible() and not recovery.kept(folder)


def test_a_copy_that_failed_is_tried_again_with_no_further_edit(user, qtbot, folder):
    folder.parent.write_text("a file where the folder should be")
    user.click_at(0.5, 1.5)
    qtbot.waitUntil(lambda: "a crash would lose it" in user.status)
    folder.parent.unlink()
    qtbot.waitUntil(lambda: "a crash" not in user.status)
    (key,) = recovery.kept(folder)
    assert len(recovery.recover(folder, key).document.data.table) == 21


def test_the_warning_returns_while_copies_fail(user, qtbot, folder, monkeypatch):
    folder.parent.write_text("a file where the folder should be")
    user.click_at(0.5, 1.5)
    qtbot.waitUntil(lambda: "a crash would lose it" in user.status)
    user.click_at(1.5, -0.5)
    assert "a crash" not in user.status
    monkeypatch.setattr(recovery_copies, "REMINDER_SECONDS", 0)
    qtbot.waitUntil(lambda: "a crash would lose it" in user.status)


@pytest.mark.parametrize("lock", ["", "\0\0\0", "4321\npython\nlab-7\nabc123\nboot\n"])
@pytest.mark.parametrize("reply", ["recover", "later", "discard"])
def test_a_copy_whose_lock_proves_nothing_is_offered(user, folder, lock, reply):
    recovery.keep(folder, "key", example("sine"), None)
    (folder / "key.lock").write_text(lock)
    start(user)
    assert ("still be open on the computer “lab-7”" in user["question"].text()) == ("lab" in lock)
    answer(user, f"answer-{reply}")
    left = {"recover": [user.store.workspace.key], "later": ["key"], "discard": []}[reply]
    assert recovery.kept(folder) == left
    assert [each.stem for each in folder.glob("*.lock")] == left
    assert (user.store.workspace.title == "Sine") == (reply == "recover")


def test_several_copies_can_all_be_recovered(user, folder):
    for name in ("sine", "line"):
        recovery.keep(folder, name, example(name), None)
    start(user)
    answer(user, "answer-recover")
    first = user.store.workspace
    answer(user, "answer-recover")
    user.menu("return-0")
    assert user.store.workspace is first and len(recovery.kept(folder)) == 2


def fail(*_):
    raise RuntimeError


def test_an_error_in_closing_leaves_unsaved_work_open(user, monkeypatch):
    errors = []
    user.click_at(0.5, 1.5)
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: errors.append(kind))
    monkeypatch.setattr(saver.Saver, "may_leave", fail)
    user.press("Ctrl+Q")
    assert user.window.isVisible() and errors == [RuntimeError]


def test_an_error_in_closing_traps_nobody_whose_work_is_safe(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", lambda *_: None)
    monkeypatch.setattr(preferences, "remember_layout", fail)
    user.press("Ctrl+Q")
    assert not user.window.isVisible()
