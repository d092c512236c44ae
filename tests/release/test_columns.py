"""Files of versions 1 and 2 read their columns, and later tables, as they always did.

The two releases wrote the documents and models in `columns.zip`, and gave the numbers here. Their
table has two-digit years, percent signs, Male beside male, clock times, and no against Yes.
"""

import io
import zipfile

import pandas as pd
import pytest

import lfd_gui
from lfd_gui.cli import main
from lfd_gui.lessons import load_lesson
from lfd_gui.results.result import fit_document
from tests.release import HERE

PREDICTED = {1: [1.7574399935469849, 5.913890171322215], 2: [2.0436055742317, 5.633266995840824]}
CURVE = [
    -0.36206410431943026,
    -1.7068854613101907e-06,
    0.19473293296223024,
    0.01792792009739266,
    0.1226157717537181,
    -0.43020586632983626,
]
CLASSES = [0.9176218493225249, -0.027500632220187275]


@pytest.fixture(autouse=True)
def among_the_files(tmp_path, monkeypatch):
    with zipfile.ZipFile(HERE / "columns.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("version", PREDICTED)
def test_a_later_table_gets_the_same_predictions(version, capsys):
    assert main(["fit", f"{version}.lfd", "--export", "again.lfd"]) == 0
    assert main(["fit", "again.lfd", "--export", "again.json"]) == 0
    expected = pytest.approx(PREDICTED[version], rel=1e-9)
    for model in (f"{version}.json", "again.json"):
        capsys.readouterr()
        assert main(["predict", model, "new.csv"]) == 0
        assert list(pd.read_csv(io.StringIO(capsys.readouterr().out))["predicted y"]) == expected
        assert lfd_gui.load(model).predict(pd.read_csv("new.csv")) == expected


def test_documents_keep_their_levels_and_their_positive_class():
    assert lfd_gui.load("2.lfd").weights == pytest.approx(CURVE, rel=1e-9)
    assert lfd_gui.load("classes.lfd").weights == pytest.approx(CLASSES, rel=1e-9)


def test_a_lesson_reads_its_table_as_it_did():
    steps = load_lesson("lesson.toml").steps
    for step, expected in zip(steps, (CURVE, CLASSES), strict=True):
        assert fit_document(step.document).hypothesis.theta[:, 0] == pytest.approx(
            expected, rel=1e-9
        )
