"""Opening x and y from two files, and tables that lie on their side."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from tests.ui.desk import answer, open_text, picking
from tests.ui.user import LEFT, PLAIN


def drop(user, *paths):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(path) for path in paths])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, content, LEFT, PLAIN))
    user.settle()


@pytest.fixture
def written(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_dropping_both_files_is_enough(user, written):
    drop(user, written("q2y.dat", "2.5\n4.5\n7.5\n"), written("q2x.dat", "1\n2\n3\n"))
    assert user.points.x[:, 0].tolist() == [1, 2, 3]
    assert user.points.y[:, 0].tolist() == [2.5, 4.5, 7.5]
    assert "q2y.dat" in user.status


def test_two_files_whose_names_tell_nothing_are_previewed(user, written):
    drop(user, written("a.txt", "2\n4\n7\n"), written("b.txt", "1 5\n2 3\n3 4\n"))
    assert user["read-y-file"].text() == "y is in “a.txt”"
    answer(user, "preview-accept")
    assert user.points.y[:, 0].tolist() == [2, 4, 7]


def test_the_preview_takes_y_from_a_second_file_of_the_same_length(user, written, tmp_path):
    open_text(user, tmp_path / "x.txt", "1\n2\n3\n")
    with picking(written("short.txt", "2\n4\n")):
        user.click("read-y-file")
    assert "differ in length" in user["preview-notes"].text()
    assert not user["preview-accept"].isEnabled()
    user.click("read-y-file")
    with picking(written("right.txt", "2\n4\n7\n")):
        user.click("read-y-file")
    answer(user, "preview-accept")
    assert user.points.y[:, 0].tolist() == [2, 4, 7]


def test_a_wide_table_suggests_the_box_that_transposes_it(user, tmp_path):
    open_text(user, tmp_path / "wide.csv", "t,1.5,2,3,4,5,6,7,8\nv,2.5,4,6,8,9,9,9,9\n")
    assert "transpose" in user["preview-notes"].text()
    user.click("read-transpose")
    assert "transpose" not in user["preview-notes"].text()
    answer(user, "preview-accept")
    assert (user.store.document.data.outputs, len(user.points)) == (("v",), 8)
