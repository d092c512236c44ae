"""Encodings, pasted arrays and exported tables, in the window."""

from codecs import BOM_UTF8

import pytest
from PySide6.QtWidgets import QApplication

from lfd_gui.document.labels import class_names
from tests.ui.desk import answer, export, open_text, pick, picking


def test_a_guessed_encoding_is_told_and_can_be_changed(user, tmp_path):
    (tmp_path / "t.csv").write_bytes("рост,вес\n1,2\n3,4\n".encode("cp1251"))
    pick(user, "open", tmp_path / "t.csv")
    assert "set the encoding option" in user["preview-notes"].text()
    user.choose("read-encoding", "Cyrillic")
    answer(user, "preview-accept")
    assert user.store.document.data.table.names == ("рост", "вес")


def test_any_file_can_be_opened_with_an_encoding(user, tmp_path):
    (tmp_path / "t.csv").write_bytes("x,Ã©\n1,2\n3,4\n".encode("cp1252"))  # valid UTF-8 too
    pick(user, "open-with-options", tmp_path / "t.csv")
    user.choose("read-encoding", "Western (1252)")
    answer(user, "preview-accept")
    assert user.store.document.data.outputs == ("Ã©",)


def test_test_marks_come_through_the_preview(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "set,a,b,y\ntrain,1,2,3\ntest,2,1,5\ntrain,3,5,4\n")
    answer(user, "preview-accept")
    assert user.store.document.data.sets.tolist() == [False, True, False]
    assert "1 of 3 rows as test data" in user.status


def test_a_format_that_is_not_read_is_named_with_no_preview(user, tmp_path):
    open_text(user, tmp_path / "t.txt", "+1 1:0.5 2:1\n-1 2:3\n")
    assert "libsvm" in user.status
    assert not user.sees("preview")


def test_the_preview_names_the_columns_left_out(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "x,paid,y\n1,Yes,2\n2,No,5\n3,No,4\n")
    assert "“paid”" in user["preview-notes"].text()
    answer(user, "preview-cancel")


def test_a_printed_array_can_be_pasted(user):
    QApplication.clipboard().setText("array([[1. , 2.5],\n       [3. , 4. ]])")
    user.menu("paste")
    assert user.points.y[:, 0].tolist() == [2.5, 4]


def test_exported_data_has_a_mark_for_excel_and_reopens_as_it_was(user, tmp_path):
    text = "set,year²,'-y\ntrain,1,2\ntest,2,5\ntrain,3,4\n"
    open_text(user, tmp_path / "first.csv", text)
    export(user, "Data as CSV", tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_bytes() == BOM_UTF8 + text.encode()
    pick(user, "open", tmp_path / "again.csv")
    data = user.store.document.data
    assert (data.title, data.table.names) == ("again", ("year²", "-y"))
    assert data.sets.tolist() == [False, True, False]


def test_later_files_are_read_as_the_open_table_was(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "day,y\n30/01/2023,30\n15/02/2023,46\n")
    (tmp_path / "later.csv").write_text("day,y\n02/03/2023,61\n")
    pick(user, "test-file", tmp_path / "later.csv")
    days = user.store.document.data.table["day"].values
    assert days[2] - days[0] == 31
    with picking(tmp_path / "later.csv"):
        user.menu("predict-file")
    assert float(
        (tmp_path / "later.csv").read_text().split("\n")[1].split(",")[2]
    ) == pytest.approx(61)


def test_the_preview_picks_the_positive_class_that_the_command_does(user, tmp_path):
    open_text(user, tmp_path / "t.csv", "a,b,way\n1,2,Up\n2,1,Down\n3,5,Up\n")
    answer(user, "preview-accept")
    assert class_names(user.store.document.data) == ("Up", "Down")
