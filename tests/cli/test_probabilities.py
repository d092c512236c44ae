"""The threshold and the probabilities, through the commands and every export."""

import csv
import io
import json
import runpy

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lfd_gui.cli import main
from lfd_gui.files.export import ExportedFit
from lfd_gui.files.export.tables import predictions
from lfd_gui.files.formats.document_file import load
from lfd_gui.results.result import fit_document

X = np.arange(12.0)
PASSED = np.array(["no", "no", "no", "yes", "no", "no", "yes", "yes", "no", "yes", "yes", "yes"])


def table(path, labels):
    rows = [f"{x},{label}" for x, label in zip(X, labels, strict=True)]
    path.write_text("\n".join(["hours,passed", *rows]))
    return str(path)


@pytest.mark.parametrize("method", [["--loss", "logistic"], ["--solver", "gda"]])
def test_the_threshold_reaches_the_error_and_every_export(method, tmp_path, capsys):
    data = table(tmp_path / "exam.csv", PASSED)
    files = {kind: tmp_path / f"model.{kind}" for kind in ("json", "py", "tex", "lfd", "csv")}
    exports = [word for path in files.values() for word in ("--export", str(path))]
    assert (
        main(["fit", data, "-y", "passed", *method, "--threshold", "0.8", "--json", *exports]) == 0
    )
    figures = json.loads(capsys.readouterr().out)
    z = figures["weights"][0] + figures["weights"][1] * X
    probability = 1 / (1 + np.exp(-z))
    called = np.where(probability > 0.8, "yes", "no").tolist()
    assert called != np.where(z > 0, "yes", "no").tolist()
    assert figures["e_in"] == np.mean(called != PASSED)
    truth = np.where(PASSED == "yes", probability, 1 - probability)
    assert_allclose(figures["loss_in"], -np.log(truth).mean())

    assert main(["predict", str(files["json"]), data]) == 0
    header, *rows = csv.reader(io.StringIO(capsys.readouterr().out))
    assert header == ["hours", "signal", "probability", "predicted passed", "sign"]
    assert_allclose(np.array([row[1:3] for row in rows], float), np.transpose([z, probability]))
    assert [row[3] for row in rows] == called

    script = runpy.run_path(str(files["py"]))
    assert_allclose(script["probability"](X), probability)
    assert [script["CLASSES"][sign] for sign in script["predict"](X)] == called
    assert all("exceeds 0.8" in files[kind].read_text() for kind in ("tex", "csv"))

    document = load(files["lfd"])
    text = predictions(ExportedFit.answer(document, fit_document(document))).decode()
    columns = {title: cells for title, *cells in zip(*csv.reader(io.StringIO(text)), strict=True)}
    assert [columns[title] for title in columns if "predicted passed" in title] == [called]


@pytest.mark.parametrize(
    "labels, flags, sentence",
    [
        ([1] * 12, ["--loss", "logistic"], "only one value, 1. Add rows of the other class"),
        (list("abc") * 4, ["--solver", "pocket"], "Use one against all, or say which"),
        (PASSED, ["--positive", "yes", "--threshold", "0.8"], "--threshold has no effect"),
        (PASSED, ["--solver", "gda", "--ridge", "1"], "--ridge has no effect on the discriminant"),
    ],
)
def test_what_cannot_be_fitted_gets_a_sentence(labels, flags, sentence, tmp_path, capsys):
    assert main(["fit", table(tmp_path / "exam.csv", labels), "-y", "passed", *flags]) != 0
    assert sentence in capsys.readouterr().err


def test_weights_that_are_no_optimum_are_not_called_one(tmp_path, capsys):
    assert main(["fit", table(tmp_path / "exam.csv", (X > 5) * 1), "--loss", "logistic"]) == 0
    out, err = capsys.readouterr()
    assert "(stand-in)" in out and "no optimum exists" in err


def test_a_steady_descent_past_the_safe_rate_is_not_said_to_overshoot(tmp_path, capsys):
    flags = ["--loss", "logistic", "--scale", "standard", "--solver", "batch", "--steps", "5"]
    data = table(tmp_path / "exam.csv", PASSED)
    assert main(["fit", data, "-y", "passed", *flags, "--alpha", "0.65"]) == 0  # 2/L is 2/3
    err = capsys.readouterr().err
    assert "After 5 steps" in err and "overshoots" not in err
