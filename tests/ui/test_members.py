"""Every basis, loss and solver in the window, and some that it has never heard of."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QWidget

from lfd_gui.document import computing, edits
from lfd_gui.files.examples import example
from lfd_gui.model.catalogue.words import with_words
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies import learning
from lfd_gui.model.studies.sweeps import default_values
from lfd_gui.ui.views.generalization import validation_curve, view, weight_paths
from tests.conftest import slow
from tests.contracts.members import EACH_MEMBER, LABELS, X, document
from tests.contracts.strangers import HINGED, PLACED

PAGES = "derivation", "update", "conditioning", "size", "surface"
STRANGERS = [pytest.param(HINGED, id="squared-hinge"), pytest.param(PLACED, id="placed")]


def open_each_page(user, settings):
    user.open_tab("working")
    for page in *PAGES, "margins" if settings.task == TWO_CLASSES else "likelihood":
        user.click(f"working-page-{page}")
        assert user.sees(f"working-{page}") or user["working-sentence"].text.endswith("."), page


@pytest.fixture(autouse=True)
def short_studies(monkeypatch):
    monkeypatch.setattr(view, "AT_REST", replace(view.AT_REST, pause_ms=0))
    monkeypatch.setattr(learning, "_SIZES", 2)
    monkeypatch.setattr(learning, "_MOST_SHUFFLES", 3)
    monkeypatch.setattr(validation_curve, "_FEW_POINTS", 0)
    for module in validation_curve, weight_paths:
        monkeypatch.setattr(module, "default_values", lambda *asked: default_values(*asked)[-2:])


def open_each_study(user):
    user.open_tab("generalization")
    tab = user.window.findChild(view.GeneralizationView)
    for name in "bias", "experiment":  # or they would take minutes
        tab.findChild(QWidget, f"{name}-trials").show_value(3)
        tab.findChild(QWidget, f"{name}-points").show_value(20)
    for study in tab.studies.values():
        user.choose("study", study.title)
        assert study.answer is not None or study.plots[0].message.endswith("."), study.title


@slow
@pytest.mark.parametrize("settings", EACH_MEMBER + STRANGERS)
def test_the_window_shows_it_on_every_tab_and_page(settings, user):
    user.load(document(settings))
    for param in settings.parameters().values():
        if param.slider and not param.folded and param.name != "lasso":
            assert user.sees(param.control), param.control
    open_each_page(user, settings)
    user.open_tab("diagnostics")
    assert not user["roc-plot" if settings.task == TWO_CLASSES else "residual-plot"].message
    if user.sees("diagnostics-page"):
        user.click("diagnostics-page-tests")
    assert user["weight-tests-note"].text
    open_each_study(user)
    user.click("pin")
    user.open_tab("compare")
    assert user.sees("compare-view")
    user.open_tab("descent")
    if user.store.result.run:
        user.press("Right")
        assert user.store.player.started
    assert user.store.result.error is None
    assert user.store.result.document.settings == settings
    assert user.window.size().toTuple() == (1280, 720)


@pytest.mark.parametrize(
    "words", [{"spline": 1, "by": "species", "solver": "batch"}, {"terms": "., .*species"}], ids=str
)
def test_it_shows_terms_crossed_with_a_category_too(words, user):
    birds = computing.add_column(example("penguins"), "log(body_mass_g)")
    birds = edits.with_roles(birds, ("bill_depth_mm", "species"), ("log(body_mass_g)",), None)
    user.load(edits.with_model(birds, with_words(Settings(), words, str)))
    open_each_page(user, user.store.document.settings)
    open_each_study(user)
    studies = user.window.findChild(view.GeneralizationView).studies
    assert all(
        studies[name].answer for name in ("validation", "ridge-path", "lasso-path", "learning")
    )
    assert "target has" in studies["experiment"].plots[0].message
    user.press("Ctrl+F")
    user.click("basis-functions")
    assert user.store.result.error is None


def test_a_new_loss_is_drawn_against_the_margin(user):
    user.load(document(HINGED))
    user.open_tab("working")
    user.click("working-page-margins")
    theta = user.store.result.optimum.theta[:, 0]
    mean = np.mean(np.maximum(0, 1 - LABELS * (theta[0] + X @ theta[1:])) ** 2)
    curve = user.marks("working-margins-plot")[f"squaredhinge {mean:.4g}"]
    np.testing.assert_allclose(curve.y, np.maximum(0, 1 - curve.x) ** 2)
