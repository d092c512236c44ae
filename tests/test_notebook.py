"""Frames, summaries, `load` and `show`."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.formula.api as smf

import lfd_gui
from lfd_gui import notebook
from lfd_gui.cli import main
from lfd_gui.files.formats import document_file
from lfd_gui.model import InputError, LocallyWeighted, Logistic, Polynomial, Terms, fit
from tests.cli.test_categories import BIRDS

INPUTS = ["kind", "ringed", "wing"]
FRAMES = {
    "pandas": BIRDS,
    "categorical": BIRDS.astype({"kind": "category"}),
    "polars": pl.DataFrame(BIRDS.to_dict("list")),
}
OLS = smf.ols("mass ~ kind + ringed + wing", BIRDS).fit()


@pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)
def test_a_frame_gives_what_statsmodels_does(frame):
    model = fit(frame[INPUTS], frame["mass"])
    assert model.terms == ["1", "kind=tit $ 100%", "kind=wren", "ringed=True", "wing"]
    assert model.weights == pytest.approx(OLS.params.to_numpy())
    assert model.std_errors == pytest.approx(OLS.bse.to_numpy())
    assert model.residuals == pytest.approx(OLS.resid.to_numpy())
    assert model.r2 == pytest.approx(OLS.rsquared)
    assert model.predict(frame) == pytest.approx(OLS.fittedvalues.to_numpy())
    assert model.predict(BIRDS.loc[0, INPUTS].tolist()) == pytest.approx([OLS.fittedvalues[0]])
    last_row = repr(model).splitlines()[7].split()
    expected = [each["wing"] for each in (OLS.params, OLS.bse, OLS.tvalues, OLS.pvalues)]
    assert [float(cell) for cell in last_row[1:5]] == pytest.approx(expected, rel=5e-3)


def test_logistic_errors_and_residuals():
    frame = BIRDS.assign(ringed=BIRDS.ringed.astype(int))
    expected = smf.logit("ringed ~ kind + wing", frame).fit(disp=0)
    model = fit(frame[["kind", "wing"]], frame.ringed, loss=Logistic())
    assert model.std_errors == pytest.approx(expected.bse.to_numpy())
    assert model.residuals == pytest.approx(expected.resid_response.to_numpy())


def test_numeric_frames_keep_their_terms_and_flags_can_be_numbers():
    x = BIRDS[["wing", "ringed"]].astype(float)
    model = fit(x, BIRDS.mass, basis=Polynomial(2))
    assert model.terms[:3] == ["1", "x₁", "x₂"]
    assert "wing·ringed" in model.summary()
    line = fit(x, BIRDS.mass)
    assert line.predict(x.to_numpy(float)) == pytest.approx(line.predict(x))
    assert fit(x, BIRDS.mass, basis=Terms("log(wing)")).terms == ["1", "log(wing)"]


def test_every_kind_of_fit_prints_with_names_as_text():
    x = BIRDS[["wing"]].rename(columns={"wing": "<b>"})
    for options in ({}, {"ridge": 1}, {"solver": LocallyWeighted(1)}):
        for y in (BIRDS.mass, BIRDS[["mass", "year"]]):
            model = fit(x, y, **options)
            assert "from <b>" in repr(model)
            assert "from &lt;b&gt;" in model._repr_html_()


def test_bad_frames_are_named():
    with pytest.raises(InputError, match="“tag” has 36 different values"):
        fit(BIRDS[["tag"]], BIRDS.mass)
    with pytest.raises(InputError, match="“kind” has no value in row 2"):
        fit(pl.DataFrame({"kind": ["a", None, "b"]}), [1, 2, 3])
    with pytest.raises(InputError, match="“dodo”, which no training row has"):
        fit(BIRDS.kind, BIRDS.mass).predict(["dodo"])


@pytest.mark.parametrize("name", ["m.json", "m.lfd"])
def test_load_predicts_from_frames_with_levels_and_dates(name, tmp_path):
    frame = BIRDS.assign(day=pd.date_range("2024-01-01", periods=len(BIRDS)))
    frame.to_csv(tmp_path / "b.csv", index=False)
    flags = "-x", *INPUTS, "day", "-y", "mass", "--export", str(tmp_path / name)
    assert main(["fit", str(tmp_path / "b.csv"), *flags]) == 0
    expected = smf.ols("mass ~ kind + ringed + wing + year", frame).fit().fittedvalues
    assert lfd_gui.load(tmp_path / name).predict(frame) == pytest.approx(expected.to_numpy())


@pytest.mark.parametrize(
    ("call", "inputs", "outputs"),
    [
        (lambda: lfd_gui.show(BIRDS, x=["wing", "kind"], y="mass"), ("wing", "kind"), ("mass",)),
        (lambda: lfd_gui.show(FRAMES["polars"]), ("year", "wing"), ("mass",)),
        (lambda: lfd_gui.show(np.eye(3)[:, :2], [1, 2, 4]), ("x1", "x2"), ("y",)),
        (lambda: lfd_gui.show(BIRDS[INPUTS], BIRDS.mass), tuple(INPUTS), ("mass",)),
    ],
)
def test_show_hands_a_document_to_another_process(call, inputs, outputs, monkeypatch, tmp_path):
    started = []
    monkeypatch.setattr(notebook.desktop, "obstacle", lambda: None)
    monkeypatch.setattr(notebook.tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(notebook.desktop, "start_apart", started.extend)
    call()
    data = document_file.load(Path(started[-1])).data
    assert (data.inputs, data.outputs) == (inputs, outputs)


def test_the_window_is_no_child_of_the_notebook(tmp_path):
    report = tmp_path / "parent"
    program = "import os, sys; open(sys.argv[1], 'w').write(str(os.getppid()))"
    notebook.desktop.start_apart([sys.executable, "-c", program, str(report)])
    deadline = time.monotonic() + 30
    while not (report.exists() and report.read_text()) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert int(report.read_text()) != os.getpid()


def test_importing_loads_nothing_heavy():
    check = (
        "import sys, lfd_gui; assert 'numpy' not in sys.modules; lfd_gui.show; lfd_gui.load;"
        "assert not {'PySide6', 'scipy', 'narwhals'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
