"""The Compare tab and the pinned curves, through clicks and keys."""

from functools import partial

import numpy as np
from numpy.testing import assert_allclose
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lfd_gui.document import edits
from lfd_gui.model import Polynomial
from lfd_gui.ui.window.tabs import TABS
from tests.ui.data import document_of, five_points
from tests.ui.user import LEFT


def offered(user):
    return user["tabs"].isTabVisible([tab.name for tab in TABS].index("compare"))


def names(user):
    return [cells[0] for cells in user["compare-table"].rows]


def click_row(user, row):
    table = user["compare-table"]
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(table.item(row, 0)).center())
    user.settle()


def line_and_cubic(user):
    user.load(five_points(basis=Polynomial(1)))
    assert not offered(user)
    user.click("pin")
    assert user.store.workspace.modified
    user.slide("degree", 2, 3)
    user.open_tab("compare")


def test_the_table_and_the_pinned_curve_follow_a_drag(user):
    line_and_cubic(user)
    assert names(user) == ["A: degree 1", "Now: degree 3"]
    user.drag((2, 2), (2, 3), (2, 4))
    x, y = user.points.x[:, 0], user.points.y[:, 0]
    assert y[2] > 3.9
    curve = user.marks()["pinned A: degree 1"]
    assert_allclose(curve.y, np.polyval(np.polyfit(x, y, 1), curve.x))
    for cells, degree in zip(user["compare-table"].rows, (1, 3), strict=True):
        e_in = np.mean((np.polyval(np.polyfit(x, y, degree), x) - y) ** 2)
        assert_allclose(cells[1:3], [degree + 1, e_in])
    assert [cells[-1] for cells in user["compare-table"].rows] == ["best", ""]


def test_a_click_returns_to_a_model_with_its_inputs_and_undo_comes_back(user):
    columns = {"a": range(6), "b": [1, 0, 4, 2, np.nan, 3], "y": [1, 3, 2, 5, 4, 7]}
    user.load(document_of(columns, ridge=0.5))
    user.click("pin")
    user.store.edit(partial(edits.with_roles, inputs=("a",), outputs=("y",), labels=None))
    user.store.set(ridge=0.0)
    user.open_tab("compare")
    assert names(user) == ["A: linear, λ = 0.5 on a, b", "Now: a"]
    assert "5 training" in user["compare-notes"].text and "“b”" in user["compare-notes"].text
    click_row(user, 0)
    assert (user.store.document.data.inputs, user.store.document.settings.ridge) == (
        ("a", "b"),
        0.5,
    )
    assert user["pin"].isChecked() and len(names(user)) == 1
    user.press("Ctrl+Z")
    assert user.store.document.data.inputs == ("a",) and len(names(user)) == 2


def test_models_are_removed_by_their_cross_or_by_key_and_keep_their_letters(user):
    line_and_cubic(user)
    user.click("pin")
    crosses = user["compare-table"].verticalHeader()
    QTest.mouseClick(crosses.viewport(), LEFT, pos=QPoint(5, crosses.sectionSize(0) // 2))
    user.settle()
    assert names(user) == ["B: degree 3"]
    user.store.set(ridge=1.0)
    user.settle()
    assert [label for label in user.marks() if "pinned" in label] == ["pinned B: degree 3"]
    user.store.select(np.array([0]))
    user["compare-table"].setFocus()
    user["compare-table"].setCurrentCell(0, 0)
    user.press("Del")
    assert not offered(user) and len(user.points) == 5
    assert not [label for label in user.marks() if "pinned" in label]
    for _ in range(3):
        user.press("Ctrl+Z")
    assert names(user) == ["A: degree 1", "B: degree 3"]


def test_a_seventh_pin_is_refused(user):
    user.load(five_points(basis=Polynomial(1)))
    for degree in range(7):
        user.type("degree-box", str(degree))
        user.click("pin")
    assert "At most 6" in user.status and not user["pin"].isChecked()


def test_the_table_copies_as_markdown_with_its_verdict(user):
    line_and_cubic(user)
    table, place = user["compare-table"].viewport(), QPoint(30, 8)
    reason = QContextMenuEvent.Reason.Mouse
    QApplication.sendEvent(table, QContextMenuEvent(reason, place, table.mapToGlobal(place)))
    user.menu("copy-markdown")
    head, _, line, _ = QGuiApplication.clipboard().text().splitlines()
    assert "LOO CV" in head
    cells = [cell.strip() for cell in line.strip("|").split("|")]
    assert (cells[:3], cells[-1]) == (["A: degree 1", "2", "0.72"], "best")
