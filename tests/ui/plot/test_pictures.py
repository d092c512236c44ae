"""What a saved picture holds, and what it is called."""

import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model import LocallyWeighted
from tests.ui.desk import export, open_text, pick

CANVAS = "Picture: canvas"
SVG = "{http://www.w3.org/2000/svg}"


def texts(path):
    return [text.text for text in ElementTree.parse(path).iter(f"{SVG}text")]


@pytest.mark.parametrize("kind", ["png", "svg"])
def test_a_local_fit_is_saved_without_the_mouses_query(user, tmp_path, kind):
    user.load(edits.with_settings(example("sine"), solver=LocallyWeighted(0.25)))
    saved = []
    for x in (-0.5, 0.5):
        user.hover(x, 0)
        export(user, CANVAS, tmp_path / f"{x}.{kind}", kind=kind)
        assert "kernel" in user.marks()
        saved.append((tmp_path / f"{x}.{kind}").read_bytes())
    assert saved[0] == saved[1]


def test_a_local_fits_picture_says_its_tau_and_its_numbers_hold_no_query(user, tmp_path):
    user.load(edits.with_settings(example("sine"), solver=LocallyWeighted(0.25)))
    user.type("tau-box", "0.4")
    user.hover(0.5, 0)
    export(user, CANVAS, tmp_path / "local.svg", kind="svg")
    words = "".join(texts(tmp_path / "local.svg"))  # Qt starts a new element at each script
    assert "LWR, τ = 0.4 · Sine: 20 points" in words
    assert "kernel" not in words
    menu_key = QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
    QApplication.sendEvent(user["canvas"], menu_key)
    pick(user, "save-numbers", tmp_path / "local.csv")
    numbers = (tmp_path / "local.csv").read_text(encoding="utf-8")
    assert "fit," in numbers
    assert "local line" not in numbers


def test_formulas_are_not_outlined(user, tmp_path):
    user.open_tab("working")
    export(user, "Picture: working derivation", tmp_path / "board.svg", kind="svg")
    groups = ElementTree.parse(tmp_path / "board.svg").iter(f"{SVG}g")
    glyphs = [g for g in groups if any("C" in path.get("d") for path in g.findall(f"{SVG}path"))]
    assert len(glyphs) > 10
    assert {glyph.get("stroke") for glyph in glyphs} == {"none"}


def test_any_name_makes_valid_svg(user, tmp_path):
    name = "a&.csv" if sys.platform == "win32" else "a\x02<&.csv"  # Windows allows no worse
    open_text(user, tmp_path / name, "be\x07ll,<b>\x1b&\uffffy\n1,2\n2,3\n3,5\n")
    export(user, CANVAS, tmp_path / "odd.svg", kind="svg")
    assert {"be ll", "<b> & y"} <= set(texts(tmp_path / "odd.svg"))


@pytest.mark.parametrize(
    ("typed", "written", "start"),
    [
        ("pic.svg", "pic.svg", b"<?xml"),
        ("pic.PDF", "pic.PDF", b"%PDF"),
        ("tau 0.5", "tau 0.5.png", b"\x89PNG"),
    ],
)
def test_a_typed_suffix_chooses_the_format(user, tmp_path, typed, written, start):
    folder = tmp_path / "pictures"
    folder.mkdir()
    export(user, CANVAS, folder / typed, kind="png")
    assert [path.name for path in folder.iterdir()] == [written]
    assert (folder / written).read_bytes().startswith(start)
