"""Generating an example of a chosen size, noise and seed."""

from numpy.testing import assert_array_equal
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidgetAction

from lfd_gui.files.examples import example
from tests.ui.desk import answer


def test_no_menu_holds_a_widget(user):
    user.menu("example-sine")
    for menu in user.window.menuBar().actions():
        assert not any(isinstance(item, QWidgetAction) for item in menu.menu().actions())
    assert not any(isinstance(item, QWidgetAction) for item in user["examples"].menu().actions())


def test_typed_values_count_without_enter_and_are_remembered(user):
    user.menu("generate")
    user.choose("example-kind", "Sine")
    for name, text in (("example-size", "9"), ("example-noise", "0.5"), ("example-seed", "3")):
        QTest.keyClicks(user[name], text)
    answer(user, "example-generate")
    assert_array_equal(user.points.y[:, 0], example("sine", 9, 0.5, 3).data.table["y"].values)
    user.menu("generate")
    assert user["example-size"].text() == "9"
    answer(user, "example-cancel")


def test_a_mistake_keeps_the_dialog_open(user):
    before = user.store.document
    user.menu("generate")
    user.type("example-size", "many")
    assert "“many” is not a number" in user["example-mistake"].text()
    assert user.store.document is before
    user.type("example-size", "7")
    assert len(user.points) == 7
    assert not user.sees("generate-dialog")
