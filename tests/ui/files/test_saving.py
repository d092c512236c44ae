"""Saving, the prompt before losing work, and recovery after a crash."""

import subprocess
import sys
from pathlib import Path

import pytest

from lfd_gui.files.examples import example
from lfd_gui.files.formats import document_file, recovery
from lfd_gui.files.reading import ReadOptions
from lfd_gui.ui.files import recovery_copies
from tests.ui.desk import answer, open_text, pick, picking

# A window in a process of its own, with one point added, that says when its copy is on disk.
DOOMED = """
import sys
from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QApplication
from lfd_gui.ui.files import recovery_copies
from lfd_gui.ui.window.window import Window
from tests.ui.user import User

QStandardPaths.writableLocation = lambda _: sys.argv[1]
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
recovery_copies.DELAY_MS = 0
application = QApplication([])
user = User(Window())
user.window.show()
user.settle()
user.click_at(0.5, 1.5)
user.settle()
print(user.points.y[-1, 0], flush=True)
sys.stdin.read()
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(recovery_copies, "DELAY_MS", 0)
    return tmp_path / "data" / "recovery"


def start(user):
    user.window.files.start(None, ReadOptions())
    user.settle()


def test_save_clears_the_mark_and_the_file_reopens(user, tmp_path):
    user.click_at(0.5, 1.5)
    assert user.window.isWindowModified()
    pick(user, "save", tmp_path / "run 1.5")
    assert not user.window.isWindowModified()
    user.click_at(1.5, -0.5)
    user.press("Ctrl+S")
    saved = user.points.y.tolist()
    user.menu("new")
    pick(user, "open", tmp_path / "run 1.5.lfd")
    assert user.points.y.tolist() == saved
    assert len(saved) == 22


def test_an_added_suffix_never_replaces_a_file_unasked(user, tmp_path):
    (tmp_path / "old.lfd").write_text("old")
    pick(user, "save-as", tmp_path / "old")
    assert (tmp_path / "old.lfd").read_text() == "old"
    assert "Nothing was written" in user.status


def test_a_failed_save_keeps_the_old_file_and_the_work(user, tmp_path):
    path = tmp_path / "old.lfd"
    path.write_text("old")
    path.chmod(0o444)
    user.click_at(0.5, 1.5)
    user.menu("new")
    with picking(path):
        answer(user, "answer-save")
    assert "read-only" in user.status
    assert (path.read_text(), len(user.points), user.store.workspace.path) == ("old", 21, None)


@pytest.mark.parametrize(
    ("reply", "points", "saved"), [("cancel", 21, False), ("discard", 2, False), ("save", 2, True)]
)
def test_the_prompt_before_other_work(user, tmp_path, reply, points, saved):
    user.click_at(0.5, 1.5)
    open_text(user, tmp_path / "t.csv", "1,2\n3,4\n")
    with picking(tmp_path / "kept.lfd"):
        answer(user, f"answer-{reply}")
    assert (len(user.points), (tmp_path / "kept.lfd").exists()) == (points, saved)


def test_quitting_asks_about_parked_work_and_leaves_no_copy(user, qtbot, tmp_path, folder):
    user.click_at(0.5, 1.5)
    user.click("mode-classes")
    user.menu("clear")
    qtbot.waitUntil(lambda: len(recovery.kept(folder)) == 2)
    user.press("Ctrl+Q")
    answer(user, "answer-discard")
    assert "set this work aside" in user["question"].text()
    with picking(tmp_path / "parked.lfd"):
        answer(user, "answer-save")
    assert not user.window.isVisible()
    assert len(document_file.load(tmp_path / "parked.lfd").data.table) == 21
    assert not list(folder.iterdir())


def test_no_copy_is_made_in_mid_drag_and_saving_removes_it(user, qtbot, tmp_path, folder):
    user.click_at(0.5, 1.5)
    qtbot.waitUntil(lambda: bool(recovery.kept(folder)) and user.store.idle)
    (key,) = recovery.kept(folder)

    def kept_y():
        return recovery.recover(folder, key)[0].data.table["y"].values[-1]

    user.drag((0.5, 1.5), (0.5, 1.0), release=False)
    qtbot.wait(20)
    assert kept_y() > 1.4
    user.release(0.5, 1.0)
    qtbot.waitUntil(lambda: bool(kept_y() < 1.1))
    pick(user, "save", tmp_path / "t.lfd")
    qtbot.waitUntil(lambda: not list(folder.iterdir()))


def test_work_comes_back_after_its_process_is_killed(user, qtbot, folder):
    command = [sys.executable, "-c", DOOMED, str(folder.parent)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], **pipes) as doomed:
        try:
            y = float(doomed.stdout.readline())
            assert recovery.kept(folder)
            start(user)
            assert not user.sees("question"), "the work of a live window was offered"
        finally:
            doomed.kill()
    start(user)
    answer(user, "answer-recover")
    assert user.points.y[-1, 0] == y
    assert user.store.workspace.at_risk
    assert len(recovery.kept(folder)) == 1


@pytest.mark.parametrize(("reply", "left"), [("later", ["key"]), ("discard", [])])
def test_a_copy_can_be_left_or_discarded(user, folder, reply, left):
    recovery.keep(folder, "key", example("sine"), None)
    start(user)
    answer(user, f"answer-{reply}")
    assert recovery.kept(folder) == left
    assert user.store.document.data.title == "Line"


def test_a_damaged_copy_is_explained(user, folder):
    folder.mkdir(parents=True)
    (folder / "key.lfd").write_text("nonsense")
    start(user)
    assert "cannot be recovered" in user["question"].text()
    answer(user, "answer-discard")
    assert not recovery.kept(folder)


def test_a_copy_that_cannot_be_kept_is_a_warning(user, qtbot, folder):
    folder.parent.write_text("a file where the folder should be")
    user.click_at(0.5, 1.5)
    qtbot.waitUntil(lambda: "a crash would lose it" in user.status)
    assert len(user.points) == 21
