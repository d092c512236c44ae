"""The SVM, its kernels and the studies that compare, by real input."""

import runpy

import numpy as np
import pytest
from PySide6.QtWidgets import QWidget

from lfd_gui.cli import main
from lfd_gui.document import edits
from lfd_gui.files.examples import example
from lfd_gui.files.formats import document_file
from lfd_gui.files.formats.model_file import read_model
from lfd_gui.model import SVM, Radial, RBFKernel, fit
from lfd_gui.model.studies import choosing
from lfd_gui.ui.views.generalization.view import GeneralizationView
from tests.ui.test_members import short_studies  # noqa: F401


def load(user, name, **settings):
    user.load(edits.with_settings(example(name, size=30), **settings))


def test_the_far_end_of_c_is_the_hard_margin_and_is_saved(user, tmp_path):
    load(user, "separable", solver=SVM(1))
    assert any(label.endswith("inside it") for label in user.marks())
    user.slide("svm", 1e9)
    assert user.store.document.settings.solver == SVM(np.inf)
    assert "margin" in user.marks() and not any("inside" in label for label in user.marks())
    document_file.save(user.store.document, tmp_path / "hard.lfd")
    assert document_file.load(tmp_path / "hard.lfd").settings.solver == SVM(np.inf)


def test_space_descends_the_same_cost(user):
    load(user, "noisy", solver=SVM(4))
    theta = user.store.result.optimum.theta
    user.press("Space")
    assert user.store.result.run
    np.testing.assert_allclose(user.store.result.optimum.theta, theta, atol=1e-8)


def test_a_click_on_the_map_takes_both_values(user, monkeypatch):
    monkeypatch.setattr(choosing, "_USUAL_SIDE", 1)
    load(user, "circle", solver=SVM(1, RBFKernel(1)))
    user.open_tab("generalization")
    user.choose("study", "Validation map")
    assert not user["map-table"].horizontalScrollBar().maximum()
    user.type("map-across-values", "0.5, 3")
    user.type("map-up-values", "2, 20, 200")
    user.click_at(1, 2, "validation-map")
    assert user.store.document.settings.solver == SVM(200, RBFKernel(3))


def test_a_kernel_meets_pinned_radial_terms_on_a_typed_target(user):
    load(user, "circle", basis=Radial(4))
    assert len(user.marks()["centres"].x) == 4
    user.click("pin")
    user.store.set(solver=SVM(10))
    user.choose("kernel", "RBF")
    user.open_tab("generalization")
    study = user.window.findChild(GeneralizationView).studies["experiment"]
    study.controls.findChild(QWidget, "experiment-trials").show_value(4)
    user.choose("study", "Experiment")
    user.choose("experiment-target", "Typed")
    user.choose("experiment-against", "4 radial terms")
    ours, theirs = (each.per_trial["e_out"] for each in (study.answer, study.answer.against))
    assert study.table.rows[0][:2] == ("wins", np.mean(ours < theirs))


@pytest.mark.parametrize("kernel", [None, RBFKernel(2)], ids=["no kernel", "rbf"])
def test_many_classes_go_one_against_all_in_the_window_and_the_exports(kernel, user, tmp_path):
    x = np.random.default_rng(0).uniform(-1, 1, (24, 2))
    y = np.digitize(x[:, 0], [-0.3, 0.3])
    np.savetxt(tmp_path / "three.csv", np.c_[x, y], delimiter=",", header="a,b,y", comments="")
    flags = ["--svm", "5", "--one-vs-all", *(["--rbf-kernel", "2"] if kernel else [])]
    for suffix in "lfd", "json", "py", "csv", "tex", "html", "npz":
        flags += ["--export", str(tmp_path / f"model.{suffix}")]
    assert main(["fit", str(tmp_path / "three.csv"), *flags]) == 0
    each = np.hstack([fit(x, 2 * (y == k) - 1, solver=SVM(5, kernel)).fit.h(x) for k in range(3)])
    np.testing.assert_allclose(read_model(tmp_path / "model.json").h(x), each, atol=1e-8)
    script = runpy.run_path(str(tmp_path / "model.py"))
    np.testing.assert_allclose(script["signal"](x), each, atol=1e-8)
    user.load(document_file.load(tmp_path / "model.lfd"))
    user.open_tab("working")
    for page in "derivation", "update", "size", "signals":
        user.click(f"working-page-{page}")
    user.click("pin")
    for tab in "diagnostics", "compare", "descent":
        user.open_tab(tab)
    user.drag(x[0], x[0] + 0.2)
    assert user.store.result.error is None and user.store.result.scores.e_in < 0.3
