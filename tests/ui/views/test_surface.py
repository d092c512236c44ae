import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from lfd_gui.document.surfaces import SURFACES
from lfd_gui.files.formats import document_file
from lfd_gui.lessons import setups
from lfd_gui.lessons.schema import DataWords
from lfd_gui.model import InputError

MAP = "surface-map"


@pytest.fixture
def user(user):
    user.click("mode-surface")
    return user


@pytest.mark.parametrize("tab", ["working", "generalization", "diagnostics", "compare"])
def test_views_of_the_table_rest_while_a_surface_is_on_show(user, tab):
    user.click("mode-curve")
    user.click("pin")
    user.menu("table")
    user.open_tab(tab)
    user.hover(0, 0)
    canvas = user["canvas"]
    user.click("mode-surface")
    QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
    user.menu("presentation")
    with pytest.raises(InputError, match="no table"):
        _ = user.store.document.data
    user.click("mode-curve")
    assert user.marks() and user.store.view_state.tab == tab


def test_four_optimisers_race_and_follow_the_start(user):
    user.menu("example-rosenbrock")
    user.click("race")
    assert set(user.marks(MAP)) == {"batch", "Momentum", "Adam", "Newton"}
    user.drag((-1.2, 1), (-1, 0.5), (-0.5, 0.25), plot=MAP)
    runs = {other.label: run for other, run in user.store.result.comparison.drawn}
    for run in (user.store.result.run, *runs.values()):
        assert run.path[0, :, 0] == pytest.approx([-0.5, 0.25], abs=0.02)
    assert runs["Newton"].path[-1, :, 0] == pytest.approx([1, 1])
    user.press("Ctrl+Z")
    assert user.store.result.run.path[0, :, 0].tolist() == [-1.2, 1]
    user.click("surface-look-solid")
    assert np.isfinite(user["surface-solid"].surface.mesh).all()


def test_the_homework_can_be_typed_and_its_step_is_worked(user):
    user.type("surface-formula", "(u*exp(v) - 2*v*exp(-u))^2")
    user.type("surface-start", "1, 1")
    user.store.set(solver=type(user.store.document.settings.solver)(alpha=0.1, start=(1, 1)))
    user.settle()
    assert user.store.result.run.path[10, :, 0] == pytest.approx([0.0447363, 0.0239587], abs=1e-7)
    user.open_tab("working")
    assert "∇J" in user["working-update"].matrices


def test_trouble_is_a_sentence_and_the_map_is_never_blank(user):
    user.type("surface-formula", "u + x")
    assert user["surface-formula"].selectedText() == "x"
    assert user.store.document.title == "Ravine"
    user.type("surface-formula", "log(u)")
    assert "undefined" in user.status
    assert len(user[MAP].marks["still"][1].x)
    user.type("surface-formula", "3")
    assert "flat" in user[MAP].message
    assert "flat" in user.status


def test_each_ready_made_surface_is_descended(user):
    for name in SURFACES:
        user.menu(f"example-{name}")
        run = user.store.result.run
        assert run.status != "diverged"
        assert run.costs[-1] < run.costs[0]


def test_modes_keep_their_work_and_offer_only_what_applies(user):
    user.type("surface-formula", "u^4 + v^2")
    assert not any(map(user.sees, ("canvas", "basis", "scaling", "tool", "pin", "contours")))
    assert user["solver"].count() == 6
    assert not user.window.menus.actions["clear"].isEnabled()
    user.click("mode-curve")
    user.click_at(0.1, 0.1)
    curve = user.store.document
    user.click("mode-surface")
    assert user.store.document.surface.formula == "u^4 + v^2"
    user.click("mode-curve")
    assert user.store.document is curve
    assert user.window.menus.actions["clear"].isEnabled()


def test_a_surface_is_saved_with_its_runs_and_filmed(user, tmp_path, monkeypatch, qtbot):
    user.choose("solver", "Newton")
    user.click("keep-run")
    before = user.store.document
    document_file.save(before, tmp_path / "a.lfd")
    after = document_file.load(tmp_path / "a.lfd")
    assert after.surface == before.surface
    assert (after.settings, after.kept) == (before.settings, before.kept)
    film = tmp_path / "run.gif"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(film), ""))
    user.menu("export")
    assert user["export-what"].findText("Picture: surface map") == 1
    user.choose("export-what", "The run as an animated GIF")
    user.click("export-save")
    qtbot.waitUntil(film.exists, timeout=30_000)
    user.settle()
    with Image.open(film) as image:
        assert image.n_frames > 1


def test_a_lesson_sets_a_surface(tmp_path):
    model = {"solver": "momentum"}
    data = setups.plain_document(DataWords(surface="rosenbrock"), model, tmp_path, "", 3)
    solver = setups.document_from(data, model).settings.solver
    assert (solver.name(), solver.start) == ("momentum", (-1.2, 1))


def test_three_modes_fit_a_small_screen_in_large_type(user):
    user.press("F5")
    for mode in ("classes", "surface", "classes", "curve"):
        user.click(f"mode-{mode}")
        assert user.window.width() == 1280
