"""The files that release 0.3.0 wrote open whole, and give the numbers that they gave.

That release made `version_3.zip`, with the answers in it. It is never recorded again.
"""

import json
import zipfile
from math import inf
from pathlib import Path

import pytest

from lfd_gui.files.formats.document_file import load
from lfd_gui.lessons import load_lesson
from lfd_gui.model import SVM, Batch, Momentum
from tests.release import HERE, assert_holds, cells

ARCHIVE = "version_3.zip"
with zipfile.ZipFile(HERE / ARCHIVE) as archive:
    EXPECTED = json.loads(archive.read("expected.json"))

pytestmark = pytest.mark.usefixtures("run")


@pytest.mark.parametrize("name", EXPECTED)
def test_a_document_and_its_model_give_the_same_answers(run, name):
    figures = json.loads(run(f"fit {name}.lfd --json --export again.json"))
    assert_holds(figures, EXPECTED[name]["figures"])
    for model in (f"{name}.json", "again.json"):
        predictions = run(f"predict {model} new.csv").splitlines()
        assert_holds(cells(predictions), cells(EXPECTED[name]["predictions"]))


def test_a_document_keeps_its_pin_and_its_origin():
    document = load(Path("columns.lfd"))
    assert [pin.inputs for pin in document.pins] == [("share",)]
    assert document.data.origin.file == "t.csv"


def test_a_surface():
    document = load(Path("surface.lfd"))
    assert (document.title, document.surface.formula) == ("Saddle", "u^2 - v^2 + v^4/4")
    assert document.settings.solver == Momentum(beta=0.5, start=(1.0, 0.5))
    assert [run.settings.solver for run in document.kept] == [Batch(start=(-3, 0.01))]


def test_a_lesson():
    first, *others = load_lesson("lesson.toml").steps
    assert first.document.settings.solver == SVM(inf) and len(others) == 2
