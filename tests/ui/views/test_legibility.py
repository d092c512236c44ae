"""Shapes keep their proportions, and boxes, figures and hints say the whole truth."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.model import LocallyWeighted, Terms
from lfd_gui.ui.views.working.copying import as_markdown
from lfd_gui.ui.views.working.sheet import figures
from tests.ui.desk import open_text

LONG = "x1, x2, x1^2, x1*x2, x2^2, x1^3, x1^2*x2, x1*x2^2, x2^3"


def is_equal(plot):
    return plot.area.pixel[0] == pytest.approx(plot.area.pixel[1])


def test_a_circle_stays_round(user):
    assert not is_equal(user["canvas"])
    user.load(example("circle"))
    canvas, before = user["canvas"], user["canvas"].area
    assert is_equal(canvas)
    for size in ((1000, 700), (1280, 720)):
        user.window.resize(*size)
        user.settle()
        assert is_equal(canvas)
    assert (canvas.area.x, canvas.area.y) == (before.x, before.y)
    user.scroll(0.5, 0.5, 3)
    assert canvas.area.pixel[0] < before.pixel[0]
    assert is_equal(canvas)
    user.press("Ctrl+F")
    assert is_equal(canvas)
    assert is_equal(user["feature-plot"])


def test_boxes_show_all_their_text(user):
    user.load(edits.with_settings(example("circle"), basis=Terms("x1")))
    user.open_tab("generalization")
    for name, text in (("terms", LONG), ("validation-values", "0.001, 0.01, 0.1, 1, 10, 100, 1e3")):
        user.type(name, text)
        QApplication.processEvents()
        box = user[name]
        assert box.text() == text
        assert box.document().size().height() <= box.viewport().height()


@pytest.mark.parametrize("plot", ["residuals", "predicted"])
def test_points_that_cannot_move_are_not_said_to(user, plot):
    user.menu(f"plot-{plot}")
    assert "move" not in user.status
    user.press("Ctrl+A")
    assert user.status.startswith("20 selected. T marks")
    user.menu("plot-fit")
    assert "Drag to move" in user.status


@pytest.mark.parametrize(
    ("column", "texts"),
    [
        ([19723], ["19723"]),
        ([19723.25, 19723.5], ["19723.25", "19723.5"]),
        ([1958.2384, 1958.2575], ["1958.2384", "1958.2575"]),
        ([1.23456, -7.65432, 1e9], ["1.235", "−7.654", "1e9"]),
        ([1 / 3, 1 / 3 + 1e-16, np.inf], ["0.3333", "0.3333", "∞"]),
    ],
)
def test_figures_tell_close_values_apart(column, texts):
    assert figures(np.array(column, float)) == texts


def test_working_shows_dates_whole(user, tmp_path):
    open_text(user, tmp_path / "d.csv", "day,y\n2024-01-01,1\n2024-01-02,3\n2024-01-03,2\n")
    user.open_tab("working")
    board = user["working-derivation"]
    assert [cells[1] for cells in board.matrices["X"].texts] == ["19723", "19724", "19725"]
    assert "1970-01-01" in board.sentence
    assert "19725 |" in as_markdown(board.matrices["X"].matrix, "X")
    user.load(edits.with_settings(user.store.document, solver=LocallyWeighted(2.0)))
    user.open_tab("working")
    assert "x = 2024-01-02" in board.sentence
