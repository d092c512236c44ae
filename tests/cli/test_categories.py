"""Categories and named terms, from the flags through every export, against statsmodels."""

import io
import json
import runpy

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import Ridge

from lfd_gui.cli import main


def birds(rows=36):
    random = np.random.default_rng(1)
    frame = pd.DataFrame({"year": np.arange(rows) + 1990.0})
    frame["kind"] = np.resize(["wren", "auk", "tit $ 100%"], rows)
    frame["wing"] = random.uniform(5, 9, rows).round(2)
    frame["ringed"] = random.random(rows) < 0.5
    frame["tag"] = [f"bird {i}" for i in range(rows)]
    frame["mass"] = 2 * frame.wing + 3 * (frame.kind == "auk") + random.normal(size=rows)
    return frame


BIRDS = birds()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    BIRDS.to_csv("birds.csv", index=False)

    def command(*words):
        status = main(list(words))
        return status, *capsys.readouterr()

    return command


def fitted(run, *words, file="birds.csv"):
    status, out, err = run("fit", file, "-y", "mass", "--json", *words)
    assert status == 0, err
    return json.loads(out)


def test_levels_are_sorted_and_stand_in_the_columns_place(run):
    found = fitted(run, "-x", "kind", "wing", "ringed")
    expected = smf.ols("mass ~ kind + wing + ringed", BIRDS).fit()
    order = [0, 1, 2, 4, 3]
    assert found["terms"] == ["1", "kind=tit $ 100%", "kind=wren", "wing", "ringed=True"]
    assert found["weights"] == pytest.approx(expected.params.iloc[order].tolist(), rel=1e-10)
    assert found["std_errors"] == pytest.approx(expected.bse.iloc[order].tolist(), rel=1e-10)


@pytest.mark.parametrize(
    ("flags", "formula"),
    [
        ("-x kind", "kind"),
        ("-x kind --degree 3", "kind"),
        ("-x wing kind --no-intercept", "0 + kind + wing"),
        (
            "-x kind year ringed --degree 5",
            "kind + ringed" + "".join(f"+ I(t**{p})" for p in range(1, 6)),
        ),
        ("-x kind wing --terms log(wing),|wing-7|", "kind + np.log(wing) + np.abs(wing - 7)"),
        ("-x kind wing --legendre 2 --scale standard", "kind + wing + I(wing**2)"),
        ("-x year wing --terms wing²/year", "I(wing**2/year)"),
    ],
)
def test_every_export_predicts_what_statsmodels_does(run, flags, formula):
    expected = smf.ols(f"mass ~ {formula}", BIRDS.assign(t=BIRDS.year / 20 - 100)).fit()
    exports = [f"--export=m.{suffix}" for suffix in ("json", "py", "tex", "csv", "npz", "lfd")]
    found = fitted(run, *flags.split(), "--folds", "loo", *exports)
    left_out = expected.get_influence().resid_press
    assert found["e_cv"] == pytest.approx(np.mean(left_out**2), rel=1e-8)

    BIRDS[::-1].to_csv("new.csv", index=False)
    predicted = pd.read_csv(io.StringIO(run("predict", "m.json", "new.csv")[1]))["predicted mass"]
    values = expected.fittedvalues.to_numpy()
    assert predicted.to_numpy() == pytest.approx(values[::-1], rel=1e-9)
    assert runpy.run_path("m.py")["predict"](BIRDS) == pytest.approx(values, rel=1e-9)
    assert fitted(run, file="m.lfd")["weights"] == found["weights"]
    assert np.load("m.npz")["terms"].tolist() == found["terms"]
    assert pd.read_csv("m.csv", dtype=str)["term"].tolist() == found["terms"]


def test_ridge_penalises_the_levels_terms(run):
    X = pd.get_dummies(BIRDS[["wing", "kind"]], drop_first=True)
    expected = Ridge(alpha=2).fit(X, BIRDS.mass)
    found = fitted(run, "-x", "wing", "kind", "--ridge", "2")
    assert found["weights"] == pytest.approx([expected.intercept_, *expected.coef_], rel=1e-10)


def test_latex_keeps_levels_as_text(run, tmp_path):
    fitted(run, "-x", "wing", "kind", "--export", "m.tex")
    text = (tmp_path / "m.tex").read_text()
    assert r" \cdot \mathbf{1}[x_{2} = 2]" in text
    assert r"2 for \text{tit \$ 100\%}" in text


def test_an_unseen_level_is_named_and_the_other_rows_are_predicted(run):
    BIRDS[:4].assign(kind=["auk", "dodo", "auk", "wren"]).to_csv("new.csv", index=False)
    flags = "-x", "wing", "kind", "-y", "mass", "--test", "new.csv", "--export", "m.json"
    assert "“kind” has “dodo”, which no training row has" in run("fit", "birds.csv", *flags)[2]
    _, out, err = run("predict", "m.json", "new.csv")
    assert "1 of 4 rows, where column “kind” has “dodo”" in err
    missing = pd.read_csv(io.StringIO(out))["predicted mass"].isna()
    assert missing.tolist() == [False, True, False, False]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("-x wing tag", "36 different values in 36 rows: it identifies rows"),
        ("-x wing kind --tau 1", "“kind” is a category"),
        ("-x wing kind --terms wing/kind", "“kind” is a category"),
        ("-x wing --terms log(wings)", "did you mean “wing”"),
    ],
)
def test_refusals_name_the_cause(run, flags, words):
    status, _, err = run("fit", "birds.csv", "-y", "mass", *flags.split())
    assert status != 0
    assert words in err
