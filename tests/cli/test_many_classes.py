"""Many classes through the commands, and out again by every export."""

import csv
import io
import json
import runpy

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

import lfd_gui
from lfd_gui.cli import main

RANDOM = np.random.default_rng(0)
PLACES = np.arange(60) % 3
X = RANDOM.normal(size=(60, 2)) + PLACES[:, None]
NAMES = np.array(["ash", "elm", "oak"])
MODELS = [
    "--loss logistic",
    "--loss logistic --solver batch --steps 20 --degree 2 -x a",
    "--classes",
    "--solver gda",
    "--loss logistic --one-vs-all",
    "--solver pocket --steps 30 --one-vs-all",
]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = (f"{a},{b},{name}\n" for (a, b), name in zip(X, NAMES[PLACES], strict=True))
    (tmp_path / "trees.csv").write_text("a,b,tree\n" + "".join(rows))

    def command(words):
        assert main(words.split()) == 0, capsys.readouterr().err
        return capsys.readouterr()

    return command


@pytest.mark.parametrize("flags", MODELS)
def test_every_export_predicts_the_same_classes(run, flags):
    exports = "".join(
        f" --export m.{end}" for end in ["json", "csv", "npz", "py", "tex", "html", "lfd"]
    )
    assert "called oak" in run(f"fit trees.csv {flags} --folds 3 --diagnostics{exports}").out
    figures = json.loads(run("fit m.lfd --json").out)
    x = X[:, :1] if "-x" in flags else X
    saved, model = lfd_gui.load("m.lfd"), lfd_gui.load("m.json")
    called = saved.predict(x).tolist()
    assert figures["classes"] == NAMES.tolist()
    assert figures["confusion"] == confusion_matrix(NAMES[PLACES], called).tolist()
    script = runpy.run_path("m.py")
    assert model.predict(x).tolist() == script["predict"](x).tolist() == called
    table = csv.DictReader(io.StringIO(run("predict m.json trees.csv").out))
    assert [row["predicted tree"] for row in table] == called
    if "probability" in script:
        np.testing.assert_allclose(script["probability"](x), saved.probability(x))
        np.testing.assert_allclose(model.probability(x), saved.probability(x))


@pytest.mark.parametrize("flags", ["--loss logistic --ridge 1", "--solver gda", "--classes"])
def test_a_class_with_no_training_rows_is_named(run, flags):
    out, err = run(f'fit trees.csv {flags} --test-where tree=="elm" --json')
    assert "No training row is in class “elm”" in err
    assert json.loads(out)["e_in"] < 0.2


def test_models_of_many_classes_are_compared(run):
    found = json.loads(run("fit trees.csv --loss logistic --compare=--solver=gda --json").out)
    assert [model["flags"] for model in found["compare"]] == [
        ["--solver", "gda"],
        ["--loss", "logistic"],
    ]


def test_held_out_rows_of_a_new_class_are_said_to_be_left_out(run, tmp_path):
    (tmp_path / "new.csv").write_text("a,b,tree\n-3,-3,ash\n-3,-3,oak\n0,0,yew\n1,1,yew\n")
    out, err = run("fit trees.csv --solver gda --test new.csv --json")
    assert json.loads(out)["e_out"] == 0.5
    assert "“yew”" in err
    assert "The errors leave out 2 " in err
