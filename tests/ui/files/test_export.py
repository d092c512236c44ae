"""The export dialog, and the context menus of plots and grids."""

import csv
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from lfd_gui.files.export import FORMATS
from lfd_gui.results.result import ShownWeights
from lfd_gui.ui.files import film, output
from tests.ui.desk import answer, export, pick, picking
from tests.ui.user import LEFT, RIGHT

FILM = "The run as an animated GIF"


def pasted():
    return [line.split("\t") for line in QApplication.clipboard().text().splitlines()]


def test_every_format_is_written(user, tmp_path):
    for key, form in FORMATS.items():
        path = tmp_path / f"{key}{form.suffix}"
        export(user, form.title, path)
        assert path.stat().st_size
        assert path.name in user.status


def test_the_optimum_and_the_current_step_are_labelled(user, tmp_path):
    path = tmp_path / "model.json"
    user.press("Right")
    user.press("Right")
    for which, h in (
        ("θᵏ at step 2", ShownWeights.of(user.store.result, 2).step),
        ("The optimum", user.store.result.optimum),
    ):
        export(user, "Model as JSON", path, which)
        model = json.loads(path.read_text("utf-8"))
        assert model["weights"] == h.theta[:, 0].tolist()
        assert which.endswith(model["which"])


def test_copy_weights_follows_the_equation(user, qtbot, monkeypatch):
    monkeypatch.setattr(output, "MENTION_MS", 0)
    user.press("Ctrl+Shift+C")
    assert pasted()[0] == ["term", "y (optimum)"]
    user.press("Right")
    user.press("Ctrl+Shift+C")
    assert pasted()[0] == ["term", "y (step 1)", "note"]
    assert "part of the way" in pasted()[1][2]
    qtbot.waitUntil(lambda: user.store.notice is None)


def test_with_no_fit_the_data_still_leaves(user):
    user.menu("clear")
    user.press("Ctrl+Shift+C")
    assert "no points" in user.status
    export(user, "Data as CSV")
    assert pasted() == [["x,y"]]


def test_a_failed_export_is_a_sentence(user, tmp_path):
    export(user, "Weights as CSV", tmp_path / "nowhere" / "w.csv")
    assert "folder does not exist" in user.status


def test_pictures(user, tmp_path):
    for kind in ("png", "svg", "pdf"):
        export(user, "Picture: canvas", tmp_path / f"plot.{kind}", kind=kind)
    canvas, curve = user["canvas"], user.store.theme.colour("optimum")
    with Image.open(tmp_path / "plot.png") as image:
        assert image.size == (2 * canvas.width(), 2 * canvas.height())
        assert (np.asarray(image) == curve.getRgb()[:3]).all(axis=2).sum() > canvas.width()
    drawing = ElementTree.parse(tmp_path / "plot.svg").getroot()
    assert canvas.title in "".join(drawing.itertext())
    assert any(part.get("stroke") == curve.name() for part in drawing.iter())
    assert (tmp_path / "plot.pdf").read_bytes().startswith(b"%PDF")


def test_any_widget_that_can_paint_itself_is_offered(user):
    class Page(QWidget):
        store, title = user.store, "Page"

        def render_to(self, painter, vector):
            painter.fillRect(self.rect(), "red")

    page = Page(user.window)
    page.show()
    export(user, "Picture: Page")
    assert QApplication.clipboard().image().pixelColor(5, 5).name() == "#ff0000"


def test_a_plots_menu_saves_its_numbers(user, tmp_path):
    user.click_at(0.2, 1.8, button=RIGHT)
    assert user.sees("context-menu")
    pick(user, "save-numbers", tmp_path / "numbers.csv")
    assert (tmp_path / "numbers.csv").read_text("utf-8").startswith("\ufeff")
    header, *rows = csv.reader((tmp_path / "numbers.csv").read_text("utf-8-sig").splitlines())
    assert header == ["series", "x", "y"]
    points = set(zip(user.points.x[:, 0], user.points.y[:, 0], strict=True))
    assert points <= {(float(x), float(y)) for _, x, y in rows}


def test_a_grids_menu_copies_every_digit(user):
    grid, place = user["weights"].viewport(), QPoint(5, 5)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, grid.mapToGlobal(place))
    QApplication.sendEvent(grid, event)
    user.menu("copy-table")
    assert float(pasted()[1][-1]) == user.store.result.optimum.theta[0, 0]


@pytest.mark.parametrize("steps", [0, 3])
def test_the_gif_moves_and_leaves_the_player_alone(user, qtbot, tmp_path, monkeypatch, steps):
    monkeypatch.setattr(film, "MOST_FRAMES", 4)
    for _ in range(steps):
        user.press("Right")
    export(user, FILM, tmp_path / "run.gif")
    qtbot.waitUntil(lambda: "run.gif" in user.status, timeout=30_000)
    assert (user.store.player.record, user.store.player.started) == (steps, steps > 0)
    with Image.open(tmp_path / "run.gif") as gif:
        assert (gif.n_frames, gif.width) == (4, user["split-down"].width())


def test_filming_can_be_cancelled(user, tmp_path):
    user.menu("export")
    user.choose("export-what", FILM)
    with picking(tmp_path / "run.gif"):
        QTest.mouseClick(user["export-save"], LEFT)
    answer(user, "stop-filming")
    assert user.status == "Filming was cancelled."
    assert not user.store.player.started
    assert not (tmp_path / "run.gif").exists()
