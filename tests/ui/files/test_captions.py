"""A picture's title, axis labels and size on export, and tables for a report."""

import re
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.desk import answer, picking
from tests.ui.user import RIGHT

SVG = "{http://www.w3.org/2000/svg}"


def write(user, **texts):
    """Without Enter, which would press Save."""
    for name, text in texts.items():
        box = user[f"export-{name.replace('_', '-')}"]
        box.selectAll()
        QTest.keyClicks(box, text)
    user.settle()


def save(user, path):
    user.click(f"export-as-{path.suffix[1:]}")
    with picking(path):
        answer(user, "export-save")


def test_a_plot_is_laid_out_afresh_and_left_as_it_was(user, tmp_path):
    canvas = user["canvas"]
    before = canvas.geometry(), canvas.area, canvas.grab().toImage()
    ticks, type_sizes = [], []
    for width in (300, 1500):
        user.menu("export")
        user.choose("export-what", "Picture: canvas")
        assert user["export-title"].text() == canvas.title
        write(user, title="<b>Mass & $", horizontal_axis="Flipper", vertical_axis="Grams")
        write(user, width=str(width), height="250")
        save(user, tmp_path / "plot.svg")
        root = ElementTree.parse(tmp_path / "plot.svg").getroot()
        texts = list(root.iter(f"{SVG}text"))
        assert root.get("viewBox") == f"0 0 {width} 250"
        assert {"<b>Mass & $", "Flipper", "Grams"} <= {text.text for text in texts}
        assert canvas.title not in "".join(root.itertext())
        ticks.append(sum(bool(re.search(r"\d", text.text)) for text in texts))
        type_sizes.append({text.get("font-size") for text in texts})
    assert ticks[0] < ticks[1]
    assert type_sizes[0] == type_sizes[1]
    assert (canvas.geometry(), canvas.area, canvas.grab().toImage()) == before


def test_the_context_menu_leads_to_a_preview_that_is_the_file(user, tmp_path):
    user.click_at(0.2, 1.8, button=RIGHT)
    user.menu("export-picture")
    assert user["export-what"].value == "Picture: canvas"
    write(user, title="Mine", width="400", height="300")
    preview = user["export-preview"].image
    save(user, tmp_path / "plot.png")
    saved = QImage(str(tmp_path / "plot.png"))
    assert saved.size().toTuple() == (800, 600)
    assert saved.convertToFormat(preview.format()).constBits() == preview.constBits()


def test_a_picture_with_no_title_can_be_given_one(user, tmp_path):
    user.open_tab("working")
    before = user["working-derivation"].geometry()
    user.menu("export")
    user.choose("export-what", "Picture: working derivation")
    assert not user.sees("export-horizontal-axis")
    write(user, title="Normal equations", height="500")
    save(user, tmp_path / "board.svg")
    root = ElementTree.parse(tmp_path / "board.svg").getroot()
    assert "Normal equations" in {text.text for text in root.iter(f"{SVG}text")}
    assert user["working-derivation"].geometry() == before


@pytest.mark.parametrize(("kind", "start"), [("latex", r"\begin{tabular}"), ("markdown", "| term")])
def test_a_grid_copies_for_a_report(user, kind, start):
    grid, place = user["weights"].viewport(), QPoint(5, 5)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, grid.mapToGlobal(place))
    QApplication.sendEvent(grid, event)
    user.menu(f"copy-{kind}")
    text = QApplication.clipboard().text()
    assert text.startswith(start)
    assert f"{user.store.result.optimum.theta[1, 0]:.4g}" in text
