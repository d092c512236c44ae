"""On a 1366×768 laptop, room goes to what is being taught."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton, QWidget

from lfd_gui.model.catalogue.models import named_models
from lfd_gui.ui.plot import Plot
from lfd_gui.ui.views.model_panel.view import ModelPanel
from tests.conftest import slow
from tests.ui.room import DOUBLED, LAPTOP, faults, on_show, weights_in_view
from tests.ui.user import LEFT


@pytest.fixture(params=["desk", "presentation"])
def laptop(user, request):
    user.window.resize(*LAPTOP)
    if request.param == "presentation":
        user.press("F5")
    user.settle()
    return user


def every_page(user):
    for tab in ("descent", "diagnostics"):
        user.open_tab(tab)
        yield tab
    user.open_tab("working")
    for page, button in user["working-page"].buttons.items():
        if button.isVisible():
            user.click(button.objectName())
            yield page


@slow
@pytest.mark.parametrize("mode", ["curve", "classes"])
def test_every_model_has_room_on_every_page(laptop, mode):
    laptop.click(f"mode-{mode}")
    found = {}
    for name in named_models(laptop.store.document.settings.task):
        button = f"method-{name}"
        laptop.click(button) if laptop.sees(button) else laptop.menu(f"model-{name}")
        found |= {(name, page): each for page in every_page(laptop) if (each := faults(laptop))}
    assert not found


def test_a_tab_with_nothing_to_plot_gives_its_room_to_the_canvas(user):
    user.click("mode-classes")
    shared = user["canvas"].height()
    user.menu("model-svm")
    assert [plot.objectName() for plot in on_show(user, Plot)] == ["canvas"]
    assert user["canvas"].height() > shared + 150
    user.click("method-logistic")
    assert len(on_show(user, Plot)) == 2 and user["canvas"].height() < shared + 50


@slow
def test_every_study_has_room(laptop):
    laptop.click("pin")
    laptop.open_tab("compare")
    found = {"compare": faults(laptop)}
    laptop.open_tab("generalization")
    for study in laptop["generalization-view"].studies.values():
        laptop.choose("study", study.title)
        found[study.title] = faults(laptop)
    laptop.click("mode-surface")
    laptop.click("race")
    found["surface"] = faults(laptop)
    assert not {page: each for page, each in found.items() if each}


def test_thirteen_weights_are_in_view_at_once_on_every_tab(laptop):
    laptop.type("degree-box", "12")
    laptop.click("pin")
    for tab in ("descent", "working", "generalization", "diagnostics", "compare"):
        laptop.open_tab(tab)
        assert not faults(laptop) and weights_in_view(laptop) == 13, tab
    laptop.type("degree-box", "1")
    assert not faults(laptop)
    assert laptop["tabs"].width() == laptop["views"].width()
    assert laptop["scores"].x() == laptop["weights"].x()


@slow
def test_thirteen_weights_of_pixels_are_in_view(laptop):
    laptop.menu("example-digits")
    laptop.open_tab("digits")
    laptop.click("digit-inputs-pixels")
    assert not faults(laptop) and weights_in_view(laptop) >= 13


def test_the_tests_and_the_plots_of_diagnostics_take_turns_where_both_will_not_fit(user):
    user.open_tab("diagnostics")
    assert len(on_show(user, Plot)) == 4
    assert user.sees("weight-tests") and not user.sees("diagnostics-page")
    user.type("degree-box", "9")
    assert len(on_show(user, Plot)) == 4 and not user.sees("weight-tests")
    user.click("diagnostics-page-tests")
    assert len(on_show(user, Plot)) == 1
    assert not user["weight-tests"].verticalScrollBar().isVisible()
    user.type("degree-box", "1")
    assert len(on_show(user, Plot)) == 4 and user.sees("weight-tests")


def test_the_tabs_fold_away_until_one_is_clicked(user):
    shared = user["canvas"].height()
    bar = user["tabs"].tabBar()
    for fold in (
        lambda: user.press("Ctrl+B"),
        lambda: QTest.mouseDClick(bar, LEFT, pos=bar.tabRect(0).center()),
    ):
        fold()
        assert len(on_show(user, Plot)) == 1 and user["tabs"].height() == bar.height()
        user.click("pin")  # a tab comes or goes
        assert len(on_show(user, Plot)) == 1
        user.open_tab("descent")
        assert len(on_show(user, Plot)) == 3 and user["canvas"].height() == shared


@pytest.mark.parametrize("start", ["mode-curve", pytest.param("mode-classes", marks=slow)])
def test_every_tab_fits_a_1080p_screen_at_200_percent(user, start):
    user.window.resize(*DOUBLED)
    user.click(start)
    user.click("pin")
    found = {page: faults(user, DOUBLED) for page in every_page(user)}
    user.open_tab("compare")
    found["compare"] = faults(user, DOUBLED)
    user.click("table")
    user.open_tab("generalization")
    found["generalization"] = faults(user, DOUBLED)
    user.click("mode-surface")
    found["surface"] = faults(user, DOUBLED)
    assert not {page: each for page, each in found.items() if each}


def test_commands_that_a_narrow_toolbar_cannot_hold_go_into_its_menu(user):
    def commands():
        buttons = on_show(user, QToolButton)
        return {each.defaultAction().text() for each in buttons if each.defaultAction()}

    user.click("mode-classes")
    every = commands()
    assert not user.sees("more-tools")
    user.window.resize(*DOUBLED)
    kept = commands()
    moved = {action.text() for action in user["more-tools"].menu().actions()}
    assert moved and kept | moved == every and not kept & moved
    user.window.resize(*LAPTOP)
    assert commands() == every and not user.sees("more-tools")


def test_presentation_keeps_every_tool(user):
    user.click("mode-classes")
    tools = on_show(user, QToolButton)
    user.press("F5")
    assert on_show(user, QToolButton) == tools


def test_a_pane_with_nothing_to_show_gives_way(user):
    half = user["contours"].width()
    user.choose("solver", "Direct")
    assert not user.sees("cost-curve") and user["contours"].width() > 2 * half
    assert "needs no steps" in user["no-steps"].text
    user.press("Space")
    assert user.sees("cost-curve") and not user.sees("no-steps")


@pytest.mark.parametrize("clicked", [None, "residuals"])
def test_tab_leads_straight_to_the_model_panel(user, clicked):
    if clicked:
        user.click(clicked)
    user.press("Tab")
    user.press("Tab")
    assert user.window.findChild(ModelPanel).isAncestorOf(QApplication.focusWidget())


def test_tab_goes_down_the_model_panel_in_whatever_order_its_rows_were_made(user):
    user.click("more")
    user.choose("solver", "Adam")
    user.choose("basis", "Gaussian")
    user.click("method-ridge")
    panel, places = user.window.findChild(ModelPanel), []
    user["canvas"].setFocus()
    for _ in range(45):
        user.press("Tab")
        if panel.isAncestorOf(focused := QApplication.focusWidget()) and focused not in places:
            places.append(focused)
    heights = [each.mapTo(panel, each.rect().center()).y() for each in places]
    assert user["lambda-box"] in places and user["pin"] is places[-1]
    assert np.diff(heights).min() > -5


def test_the_focus_always_shows(user):
    for _ in range(45):
        user.press("Tab")
        rings = [r for r in user.window.findChildren(QWidget, "focus-ring") if r.isVisible()]
        assert [ring.parent() for ring in rings] == [QApplication.focusWidget()]
