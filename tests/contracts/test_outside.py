"""Every member in files, exports, flags and lessons."""

import io
import json
import runpy

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lfd_gui.cli import main
from lfd_gui.files.export import FORMATS, ExportedFit
from lfd_gui.files.formats import document_file
from lfd_gui.files.formats.model_file import read_model
from lfd_gui.lessons.loading import load_lesson
from lfd_gui.model.catalogue.words import FAMILIES, flags_of, words_of
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.settings import Settings
from lfd_gui.results.result import fit_document
from tests.contracts.members import EACH_MEMBER, QUERIES, document
from tests.contracts.strangers import HINGED, PLACED

each_member = pytest.mark.parametrize("settings", EACH_MEMBER)


def telling_words(settings):
    """The words that set this model apart from the usual one."""
    usual, words = words_of(Settings()), words_of(settings.effective)
    if settings.solver.leading():
        del words["solver"]
    if "loss" in settings.ignored:
        del words["loss"]
    changes = {word: value for word, value in words.items() if value != usual.get(word)}
    return {word: value for word, value in changes.items() if value is not False}


@each_member
def test_it_is_saved_and_reopened(settings, tmp_path):
    document_file.save(document(settings), tmp_path / "work.lfd")
    assert document_file.load(tmp_path / "work.lfd").settings == settings


@pytest.mark.parametrize("settings", [*EACH_MEMBER, HINGED, PLACED])
def test_each_export_agrees_with_predict(settings, tmp_path, monkeypatch):
    work = document(settings)
    found = fit_document(work)
    exported = ExportedFit(work, found, found.run.reported() if found.run else None)
    keys = FORMATS.keys() if found.run else FORMATS.keys() - {"path"}
    files = {key: FORMATS[key].render(exported) for key in keys}
    assert all(files.values())
    for family, member in settings.members.items():  # a file names only what its reader knows
        monkeypatch.setitem(FAMILIES, family, (*FAMILIES[family], type(member)))
    (tmp_path / "model.json").write_bytes(files["json"])
    assert_allclose(read_model(tmp_path / "model.json").h(QUERIES), found.h(QUERIES), atol=1e-10)
    (tmp_path / "model.py").write_bytes(files["py"])
    script = runpy.run_path(str(tmp_path / "model.py"))
    h = found.h(QUERIES).ravel()
    assert_allclose(
        script["predict"](QUERIES), np.sign(h) if settings.task == TWO_CLASSES else h, atol=1e-10
    )
    if isinstance(found, LinearFit):
        assert_allclose(np.load(io.BytesIO(files["npz"]))["weights"], found.hypothesis.theta[:, 0])


@each_member
def test_its_flags_give_it(settings, tmp_path, capsys):
    document_file.save(document(Settings(task=settings.task)), tmp_path / "work.lfd")
    flags = flags_of(settings)
    assert main(["fit", str(tmp_path / "work.lfd"), *flags, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["e_in"] == pytest.approx(fit_document(document(settings)).e_in)
    assert main(["fit", str(tmp_path / "work.lfd"), *flags]) == 0


@each_member
def test_a_lesson_can_set_it(settings, tmp_path):
    words = ", ".join(f"{word} = {json.dumps(v)}" for word, v in telling_words(settings).items())
    example = "circle" if settings.task == TWO_CLASSES else "penguins"
    (tmp_path / "lesson.toml").write_text(
        'format = "lfd-gui lesson"\nversion = 2\ntitle = "T"\n[[step]]\nsay = "S"\n'
        f'data = {{ example = "{example}" }}\nmodel = {{ {words} }}\n'
    )
    (step,) = load_lesson(str(tmp_path / "lesson.toml")).steps
    assert step.document.settings.members == settings.members
