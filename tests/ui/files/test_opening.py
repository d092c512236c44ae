"""Opening: the dialog, the preview, drops, pastes and test data."""

import gzip
import threading
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lfd_gui.document.data import Labels
from lfd_gui.document.labels import class_names
from lfd_gui.document.points import split
from lfd_gui.files.reading import ReadOptions
from lfd_gui.model.support.progress import report
from lfd_gui.ui.files import source
from tests.ui.desk import answer, open_text, pick, tick
from tests.ui.user import LEFT, PLAIN

BIRDS = "bill,wing,kind\n1,2,gull\n2,1,tern\n3,5,skua\n4,3,gull\n5,9,tern\n"


def test_two_columns_just_open_and_dropped_rows_are_counted(user, tmp_path):
    open_text(user, tmp_path / "growth.csv", "# by hand\nage,height\n1,2\n2,NA\n3,6\n")
    assert not user.sees("preview")
    assert user.points.x[:, 0].tolist() == [1, 3]
    assert "1 row is left out" in user.status
    assert user.window.windowTitle().startswith("growth")
    assert not user.window.isWindowModified()


def test_the_preview_chooses_inputs_and_outputs(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "a,b,c,<b>d\n1,2,3,4\n2,3,5,7\n4,1,1,9\n")
    assert user["preview-rows"].item(1, 3).text() == "7"
    tick(user, "inputs", "b")
    tick(user, "outputs", "c")
    answer(user, "preview-accept")
    data = user.store.document.data
    assert (data.inputs, data.outputs, data.labels) == (("a",), ("c", "<b>d"), None)


def test_the_preview_refuses_no_inputs_and_cancel_keeps_the_work(user, tmp_path):
    before = user.store.document
    open_text(user, tmp_path / "t.csv", "a,b,c\n1,2,3\n2,3,5\n4,1,1\n")
    user.click("no-inputs")
    assert "at least one input" in user["preview-notes"].text()
    assert not user["preview-accept"].isEnabled()
    user.click("all-inputs")
    assert user["preview-accept"].isEnabled()
    answer(user, "preview-cancel")
    assert user.store.document is before


def test_the_lists_stay_under_the_mouse_as_the_notes_change(user, tmp_path):
    open_text(
        user, tmp_path / "t.csv", "Birds\n\nbill,wing,kind,y\n1,2,gull,3\n2,1,tern,4\n3,5,skua,9\n"
    )
    inputs = user["inputs"]
    wing = inputs.viewport().mapToGlobal(inputs.visualRect(inputs.model().index(1)).center())
    assert user["preview-notes"].text().count("\n") > 1
    user.click("no-inputs")
    QTest.mouseClick(inputs.viewport(), LEFT, PLAIN, inputs.viewport().mapFromGlobal(wing))
    assert inputs.chosen == ("wing",)


def test_ready_made_terms_go_by_place_whatever_the_names(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "x0,x1,y\n1,2,3\n2,3,5\n4,1,1\n5,7,2\n")
    answer(user, "preview-accept")
    user.choose("basis", "Typed terms")
    assert user.store.result.fit.features.labels(user.store.document.data.inputs)[1:] == [
        "x0²",
        "x1²",
    ]


def choose_kind(user, place, kind):
    """Gives the kinds that were on offer."""
    header = user["preview-rows"].horizontalHeader()
    heading = QPoint(header.sectionViewportPosition(place) + 20, 10)
    QTest.mouseClick(header.viewport(), LEFT, pos=heading)
    menu = QApplication.activePopupWidget()
    offers = {action.text(): action for action in menu.actions()}
    menu.setActiveAction(offers[kind])
    QTest.keyClick(menu, Qt.Key.Key_Return)
    user.settle()
    return list(offers)


CODES = "day,origin,w,y\n20240131,1,5,3\n20240201,2,6,4\n20240202,1,8,9\n20240204,2,7,4\n"


def test_a_heading_changes_its_columns_kind_and_the_ticks_stay(user, tmp_path):
    open_text(user, tmp_path / "t.csv", CODES)
    tick(user, "inputs", "w")
    assert choose_kind(user, 0, "Date") == ["Number", "Category", "Date"]
    assert choose_kind(user, 1, "Category") == ["Number", "Category"]
    assert user["preview-rows"].horizontalHeader().kinds[:2] == ("date ▾", "category ▾")
    choose_kind(user, 3, "Category")
    assert user["fit-as"].value == "classes"
    choose_kind(user, 3, "Number")
    answer(user, "preview-accept")
    data = user.store.document.data
    assert (data.inputs, data.outputs, data.labels) == (("day", "origin"), ("y",), None)
    assert data.table["origin"].levels == ("1", "2")
    assert np.diff(data.table["day"].values).tolist() == [1, 1, 2]
    (tmp_path / "later.csv").write_text("day,origin,w,y\n20240301,2,5,3\n20240302,1,5,3\n")
    pick(user, "test-file", tmp_path / "later.csv")
    assert np.diff(user.store.document.data.table["day"].values).tolist() == [1, 1, 2, 26, 1]


def test_a_kind_that_does_not_fit_is_withdrawn(user, tmp_path):
    open_text(user, tmp_path / "t.csv", CODES + "20240205,1,5,3\n" * 30 + "7,2,5,3\n")
    choose_kind(user, 0, "Date")
    assert "cannot be dates: it has “7”" in user["preview-notes"].text()
    assert user["preview-accept"].isEnabled()
    choose_kind(user, 1, "Category")
    user.choose("read-header", "Data")
    assert user["inputs"].names == ("c1", "c2", "c3", "c4")


def test_codes_that_arff_declares_can_be_numbers(user, tmp_path):
    header = "@relation r\n@attribute a real\n@attribute k {2,10}\n@attribute y real\n@data\n"
    open_text(user, tmp_path / "t.arff", header + "1,2,3\n2,10,5\n4,2,6\n")
    choose_kind(user, 1, "Number")
    answer(user, "preview-accept")
    assert user.points.x[:, 1].tolist() == [2, 10, 2]


def test_two_values_in_the_last_column_suggest_classes(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "a,b,c\n1,2,0\n2,3,1\n4,1,1\n")
    answer(user, "preview-accept")
    assert user.store.document.data.labels == Labels(1, 0)


def test_one_class_against_the_rest_and_then_against_another(user, tmp_path):
    open_text(user, tmp_path / "birds.csv", BIRDS)
    tick(user, "outputs", "kind")
    tick(user, "inputs", "wing")
    user.choose("positive", "gull")
    answer(user, "preview-accept")
    assert class_names(user.store.document.data) == ("gull", "the rest")
    user.menu("columns")
    user.choose("negative", "tern")
    answer(user, "preview-accept")
    assert user.points.y[:, 0].tolist() == [1, -1, 1, -1]
    user.press("Ctrl+Z")
    assert len(user.points) == 5


def test_an_ambiguous_reading_is_told_and_can_be_overruled(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "day,y\n03/04/05,1\n04/04/05,2\n")
    assert "month, day, year" in user["preview-notes"].text()
    user.choose("read-dates", "day, month, year")
    assert user["preview-rows"].item(0, 0).text() == "2005-04-03"
    answer(user, "preview-accept")
    assert np.diff(user.points.x[:, 0]).tolist() == [1]


def test_an_option_mends_a_failed_reading(user, tmp_path):
    path = tmp_path / "t.csv"
    path.write_bytes("広さ、,値段\n1,2\n3,4\n".encode("cp932"))
    pick(user, "open", path)
    assert "encoding" in user["preview-notes"].text()
    user.choose("read-encoding", "Japanese")
    answer(user, "preview-accept")
    assert user.store.document.data.outputs == ("値段",)


def test_a_workbook_offers_its_sheets_and_no_separator(user):
    user.window.files.open(Path(__file__).parents[2] / "files/samples/growth.xlsx")
    user.settle()
    assert user["read-sheet"].count() > 1
    assert not user.sees("read-delimiter")
    answer(user, "preview-accept")
    assert user.store.document.data.title == "growth"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("absent.csv", None, "no file"),
        ("empty.csv", b"", "is empty"),
        ("cut.gz", gzip.compress(b"1,2\n" * 99)[:20], "damaged"),
        ("bad.lfd", b"nonsense", "damaged"),
    ],
)
def test_a_failure_is_a_sentence_and_keeps_the_work(user, tmp_path, name, content, words):
    before = user.store.document
    if content is not None:
        (tmp_path / name).write_bytes(content)
    pick(user, "open", tmp_path / name)
    assert words in user.status
    assert user.store.document is before
    assert not user.sees("preview")


def test_a_slow_reading_can_be_cancelled(user, qtbot, tmp_path, monkeypatch):
    def endless(path, options):
        while not threading.Event().wait(0.005):
            report(0.5)

    before = user.store.document
    monkeypatch.setattr(source, "read_table", endless)
    user.window.files.open(tmp_path / "slow.csv")
    qtbot.waitUntil(lambda: user.sees("cancel"))
    assert user["progress"].text() == "Opening: 50%"
    user.click("cancel")
    assert user.status == "Opening was cancelled."
    assert user.store.document is before


def test_the_command_lines_options_are_used(user, tmp_path):
    (tmp_path / "t.txt").write_text("1!2\n3!4\n")
    user.window.files.start(tmp_path / "t.txt", ReadOptions(delimiter="!"))
    user.settle()
    assert user.points.y[:, 0].tolist() == [2, 4]


def test_a_file_dropped_on_the_canvas_is_copied_in(user, tmp_path):
    (tmp_path / "t.csv").write_text("1,2\n3,4\n")
    content, actions = QMimeData(), Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    content.setUrls([QUrl.fromLocalFile(tmp_path / "t.csv")])
    place = user["canvas"].mapTo(user.window, QPointF(200, 100))
    drop = QDropEvent(place, actions, content, LEFT, PLAIN)
    for event in (QDragEnterEvent(place.toPoint(), actions, content, LEFT, PLAIN), drop):
        QApplication.sendEvent(user.window.windowHandle(), event)
    user.settle()
    assert len(user.points) == 2
    assert drop.dropAction() == Qt.DropAction.CopyAction


def test_a_pasted_table_is_unsaved_work(user):
    QApplication.clipboard().setText(" ")
    user.press("Ctrl+V")
    assert "no table to paste" in user.status
    QApplication.clipboard().setText("t\tv\n1\t2,5\n2\t3,5\n")
    user.press("Ctrl+V")
    assert user.points.y[:, 0].tolist() == [2.5, 3.5]
    assert user.store.workspace.at_risk


def test_recent_files_reopen(user, tmp_path):
    open_text(user, tmp_path / "R&D.csv", "1,2\n3,4\n")
    open_text(user, tmp_path / "other.csv", "1,2\n3,4\n5,6\n")
    user.menu("recent-2")
    assert len(user.points) == 2
    user.window.files.recent_menu.aboutToShow.emit()
    assert user.window.files.recent_menu.actions()[0].text() == "R&&D.csv"


def test_usps_files_open_as_digits_with_their_test_file(user, tmp_path):
    pixels = np.random.default_rng(0).uniform(-1, 1, (6, 256))
    np.savetxt(tmp_path / "zip.train", np.column_stack([[1, 5, 1, 5, 3, 1], pixels]), "%.4f")
    pick(user, "open", tmp_path / "zip.train")
    pick(user, "test-file", tmp_path / "zip.train")
    data = user.store.document.data
    assert (data.inputs, data.labels) == (("intensity", "symmetry"), Labels(1, 5))
    assert len(split(data).train) == len(split(data).test) == 5


def test_a_second_test_file_replaces_the_first_and_a_wrong_one_is_refused(user, tmp_path):
    for name, text in {"a": "x,y\n1,2\n", "b": "y,x\n5,3\n6,4\n", "c": "u,v\n1,2\n"}.items():
        (tmp_path / name).write_text(text)
        pick(user, "test-file", tmp_path / name)
    assert "no column “x”" in user["preview-notes"].text()
    answer(user, "preview-cancel")
    assert split(user.store.document.data).test.x[:, 0].tolist() == [3, 4]
    assert "in place of 1" in user.status


def test_new_is_empty_and_keeps_the_mode(user):
    user.click("mode-classes")
    user.menu("new")
    assert not len(user.store.document.data.table)
    user.menu("columns")
    assert user["preview-accept"].isEnabled()
    answer(user, "preview-accept")
    assert user.store.document.data.labels == Labels(1, -1)
