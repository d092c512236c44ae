"""What a lecturer meets while going from one thing to the next in a small window."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QFileDialog, QScrollArea

from lfd_gui.ui.plot.axis import Ruler
from lfd_gui.ui.plot.marks import Text


def test_the_axes_come_back_after_a_model_that_cannot_be_fitted(user):
    def rulers():
        items = user["contours"].scene().items()
        return [item.geometry() for item in items if isinstance(item, Ruler)]

    before = rulers()
    user.menu("model-poisson")
    assert "below 0" in user.status
    user.click("method-ols")
    assert rulers() == before


def test_the_model_panel_follows_the_width_of_the_window(user):
    panel = next(
        area for area in user.window.findChildren(QScrollArea) if area.isAncestorOf(user["basis"])
    )
    usual = panel.width()
    user.window.resize(1100, 720)
    user.settle()
    assert panel.widget().minimumSizeHint().width() <= panel.width() < usual
    user.window.resize(1280, 720)
    user.settle()
    assert panel.width() == usual


def test_a_low_plot_leaves_a_long_legend_to_the_strip_of_kept_runs(user):
    user["split-down"].moveSplitter(round(0.58 * user["split-down"].height()), 1)
    user.type("alpha-box", "0.01, 0.02")
    assert user.legend("contours") == ["α = 0.01", "α = 0.02"]
    user.type("alpha-box", "0.00111, 0.00222, 0.00333, 0.00444")
    assert user.legend("contours") == ["+4 more"]
    assert user.sees("kept-runs")
    user.window.enlarger.toggle(user["contours"])
    user.settle()
    assert "α = 0.00111" in user.legend("contours")


def test_one_step_is_not_called_steps(user):
    user.choose("solver", "Newton")
    user.press("End")
    assert user.status.startswith("Converged in 1 step,")


def test_descent_is_not_promised_an_optimum_that_does_not_exist(user):
    user.click("mode-classes")
    user.click("method-logistic")
    assert "without end" in user["no-steps"].text
    user.click("remedy")
    assert "the same θ" in user["no-steps"].text


@pytest.mark.parametrize(("solver", "part"), [("Momentum", "βp"), ("Adam", "√ŝ")])
def test_on_a_surface_the_rules_leave_u_and_v_to_the_axes(user, solver, part):
    user.click("mode-surface")
    user.choose("solver", solver)
    user.click("step")
    names = [mark.text for mark in user["surface-map"].marks["live"] if isinstance(mark, Text)]
    assert names and not set("uv") & set("".join(names))
    user.open_tab("working")
    assert part in user["working-update"].matrices


def test_a_kept_run_that_meets_undefined_ground_is_not_said_to_diverge(user):
    user.click("mode-surface")
    user.type("surface-formula", "sqrt(-u) + v^2")
    user.type("alpha-box", "0.3, 0.001")
    assert user["kept-run-0"].text() == "α = 0.3 (cut short)"


@pytest.mark.parametrize("look", ["map", "solid"])
def test_a_picture_of_a_surface_is_saved_in_each_format(user, tmp_path, monkeypatch, look):
    user.click("mode-surface")
    user.click("race")
    user.click(f"surface-look-{look}")
    for kind in ("png", "svg", "pdf"):
        answer = str(tmp_path / f"surface.{kind}"), ""
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, answer=answer: answer)
        user.menu("export")
        user.choose("export-what", f"Picture: surface {look}")
        user.click(f"export-as-{kind}")
        user.click("export-save")
    with Image.open(tmp_path / "surface.png") as image:
        pixels = np.array(image.convert("RGB"), int)
    present_run = user.store.theme.colour("step").getRgb()[:3]
    assert (np.abs(pixels - present_run).sum(axis=2) < 30).sum() > 100
    assert "</svg>" in (tmp_path / "surface.svg").read_text(encoding="utf-8")
    assert (tmp_path / "surface.pdf").read_bytes().startswith(b"%PDF")
