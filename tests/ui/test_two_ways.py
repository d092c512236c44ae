"""One table, seen as a curve and as classes."""

import pytest

from lfd_gui.document.renaming import rename_column
from lfd_gui.files.formats import document_file
from tests.ui.desk import answer, open_text, pick, tick

HOURS = range(1, 13)
PASSED = "hours,passed\n" + "".join(f"{h},{int(h % 5 > 1)}\n" for h in HOURS)
MARKS = "hours,mark\n" + "".join(f"{h},{h * 7.5 % 31}\n" for h in HOURS)


def open_table(user, tmp_path, text):
    open_text(user, tmp_path / "exam.csv", text)
    if user.sees("preview"):
        answer(user, "preview-accept")
    return user.store.document.data.table


def by_toolbar(user, mode):
    user.click(f"mode-{mode}")


def by_dialog(user, mode):
    user.press("Ctrl+K")
    user.click(f"fit-as-{mode}")
    answer(user, "preview-accept")


def pin_and_keep(user, penalty):
    user.choose("solver", "Batch descent")
    user.type("lambda-box", penalty)
    user.click("pin")
    user.click("keep-run")
    way = user.store.document.way
    assert len(way.pins) == len(way.kept) == 1
    return way


@pytest.mark.parametrize("go", [by_toolbar, by_dialog])
def test_each_way_keeps_its_model_pins_and_runs_and_both_are_saved(user, tmp_path, go):
    table = open_table(user, tmp_path, PASSED)
    by_toolbar(user, "curve")
    curve = pin_and_keep(user, "2")
    go(user, "classes")
    assert not user.store.document.pins
    classes = pin_and_keep(user, "3")
    go(user, "curve")
    assert user.store.document.way == curve
    assert user.store.document.data.table is table
    pick(user, "save", tmp_path / "exam.lfd")
    user.menu("example-sine")
    pick(user, "open", tmp_path / "exam.lfd")
    assert user.store.document.way == curve
    go(user, "classes")
    assert user.store.document.way == classes


def test_the_table_is_not_left_behind_by_way_of_a_surface(user, tmp_path):
    table = open_table(user, tmp_path, PASSED)
    by_toolbar(user, "classes")
    by_toolbar(user, "surface")
    by_toolbar(user, "curve")
    assert user.store.workspace.mode == "curve"
    assert user.store.document.data.table is table


def test_another_column_becomes_the_output_where_the_present_one_cannot(user, tmp_path):
    rows = "".join(f"{h},{h * 7.5 % 31},{'yes' if h % 3 else 'no'}\n" for h in HOURS)
    open_table(user, tmp_path, "hours,mark,passed\n" + rows)
    by_toolbar(user, "curve")
    data = user.store.document.data
    assert (data.inputs, data.outputs) == (("hours",), ("mark",))
    assert "The output is now “mark”" in user.status
    by_toolbar(user, "classes")
    assert user.store.document.data.inputs == ("hours", "mark")


def test_the_dialog_goes_back_to_the_columns_that_a_way_was_left_with(user, tmp_path):
    rows = "".join(f"{h},{int(h % 3 > 0)},{h * 7.5 % 31}\n" for h in HOURS)
    open_table(user, tmp_path, "hours,passed,mark\n" + rows)
    curve = pin_and_keep(user, "2")
    by_toolbar(user, "classes")
    assert user.store.document.data.outputs == ("passed",)
    by_dialog(user, "curve")
    assert user.store.document.way == curve
    user.press("Ctrl+K")
    tick(user, "inputs", "passed")
    answer(user, "preview-accept")
    assert not user.store.document.kept and "Undo brings them back" in user.status


def test_a_table_with_no_classes_is_set_aside_with_a_word_and_comes_back(user, tmp_path):
    open_table(user, tmp_path, MARKS)
    pin_and_keep(user, "2")
    document = user.store.document
    by_toolbar(user, "classes")
    assert "has no column of classes, so it is set aside" in user.status
    by_toolbar(user, "curve")
    assert user.store.document is document


def test_the_other_way_follows_a_renamed_column(user, tmp_path):
    open_table(user, tmp_path, PASSED)
    by_toolbar(user, "curve")
    user.click("pin")
    by_toolbar(user, "classes")
    document_file.save(rename_column(user.store.document, "hours", "time"), tmp_path / "a.lfd")
    curve = document_file.load(tmp_path / "a.lfd").turned()
    assert curve.data.inputs == curve.pins[0].inputs == ("time",)


@pytest.mark.parametrize("control", ["pin", "keep-run"])
@pytest.mark.parametrize("command", ["quit", "new", "example-sine"])
def test_pins_and_runs_on_an_example_are_work_to_ask_about(user, control, command):
    user.click(control)
    document = user.store.document
    user.menu(command)
    answer(user, "answer-cancel")
    assert user.store.document is document


def test_a_pin_of_the_other_way_is_asked_about_but_a_look_at_it_is_not(user):
    user.menu("example-circle")
    by_toolbar(user, "curve")
    user.menu("example-xor")
    assert not user.sees("question")
    user.click("pin")
    by_toolbar(user, "curve")
    user.press("Ctrl+Q")
    answer(user, "answer-cancel")
