"""Computed columns, groups and splines through the command line, each export and the report."""

import io
import json
import runpy
import shlex
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from sklearn import metrics

import lfd_gui
from lfd_gui.cli import main
from lfd_gui.document import computing, edits, keeping
from lfd_gui.document.renaming import rename_column
from lfd_gui.files.formats import document_file
from lfd_gui.model import InputError, Terms, fit
from tests.model.test_interactions import SMALL

DATA = SMALL.assign(day=pd.date_range("2004-10-01", periods=150).strftime("%Y-%m-%d"))
MODELS = [
    "-x a s -y y --by g --degree 2",
    "-x a -y log(b) --by g --spline 2 --no-intercept",
    "-y y --terms a,a*g,g*s,max(b,2)*s",
    "-y y --terms=-g*s",
    "-y y --terms g*s",
    "-x a s -y y>0.2 --loss logistic --by s --test-where b>3",
    "-x log(a) b>3 g -y y>0.2 --loss logistic",
    "-x log(a) -y c --solver gda",
    "-x log(a) r g -y n --column r b*(s==male) --loss poisson --by g",
    "-x a r --column q a^2 --column r q/b -y y b --gaussian 2",
    "-x day>=2005-01-01 g==q -y y --validate-where s==male&a>3",
    "-x sqrt(a) -y y --by g --spline 1 --loss huber --ridge 1 --scale standard",
    "-x a -y y --by g --lasso 2 --solver coordinate --steps 5",
    "-x a b -y c --by g --solver pocket --steps 9",
    "-x log(a) g==p -y y --tau 0.5",
]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command beside data.csv, and give its output and its warnings."""
    monkeypatch.chdir(tmp_path)
    DATA.to_csv("data.csv", index=False)

    def run(command, status=0):
        assert main(shlex.split(command)) == status, capsys.readouterr().err
        return capsys.readouterr()

    return run


def figures(run, flags):
    return json.loads(run(f"fit {flags} --json").out)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], {}
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        assert not {"src", "href", "onload", "onerror"} & set(dict(attributes))

    def handle_data(self, text):
        if self.tags and text.strip():
            self.texts.setdefault(self.tags[-1], []).append(text)

    @property
    def command(self):
        return self.texts["pre"][0].removeprefix("lfd-gui fit ")


@pytest.mark.parametrize("flags", MODELS)
def test_every_export_works_from_the_raw_columns(run, flags):
    exports = " ".join(
        f"--export m.{kind}" for kind in ["json", "csv", "npz", "py", "tex", "html", "lfd"]
    )
    printed = figures(run, f"data.csv {flags} {exports}")
    assert figures(run, "m.lfd") == printed == figures(run, Page("m.html").command)
    fitted, stored = lfd_gui.load("m.lfd"), lfd_gui.load("m.json")
    raw = DATA[list(stored.input_names)]
    expected = fitted.predict(raw)
    assert_allclose(stored.predict(raw), expected, atol=1e-10)
    assert_allclose(runpy.run_path("m.py")["predict"](raw), expected, atol=1e-10)
    raw.to_csv("new.csv", index=False)
    out, warnings = run("predict m.json new.csv --intervals")
    table = pd.read_csv(io.StringIO(out))
    predicted = table.filter(regex="^sign$" if "classes" in printed else "^predicted")
    assert_allclose(predicted.squeeze(), expected, atol=1e-10)
    if "std_errors" not in printed:
        assert "no intervals" in warnings
        return
    edges = [np.reshape(edge, (150, -1)) for pair in fitted.intervals(raw) if pair for edge in pair]
    assert_allclose(table.filter(like="95%"), np.hstack(edges), atol=1e-9)


def test_an_output_is_not_predicted_from_its_own_source(run):
    printed = figures(run, "data.csv -y 'log(b) + 0*y' --diagnostics")
    peer = smf.ols("np.log(b) ~ a + n + c", DATA).fit()
    assert_allclose(printed["weights"], peer.params)
    assert printed["rmse"] == pytest.approx(np.sqrt(peer.ssr / 150))


def test_each_set_is_ranked_and_can_be_judged_by_another_column(run):
    rules = "--test-where 'day >= 2005-02-01' --validate-where 'g == q or b < 1.5'"
    printed = figures(run, f"data.csv -x a b -y 'n > 2' --loss logistic {rules} --judge-by c")
    test = DATA.day >= "2005-02-01"
    validation = ((DATA.g == "q") | (DATA.b < 1.5)) & ~test
    z = np.c_[np.ones(150), DATA.a, DATA.b] @ printed["weights"]
    for found, y in ((printed, DATA.n > 2), (printed["judged"], DATA.c)):
        for suffix, rows in (("", ~test & ~validation), ("_val", validation), ("_out", test)):
            expected = {
                "auc": metrics.roc_auc_score(y[rows], z[rows]),
                "precision": metrics.precision_score(y[rows], z[rows] > 0),
                "recall": metrics.recall_score(y[rows], z[rows] > 0),
            }
            assert {name: found[name + suffix] for name in expected} == pytest.approx(expected)
    assert "c" not in figures(run, "data.csv -y y --judge-by c")["terms"]


def test_a_test_file_needs_only_the_raw_columns(run):
    DATA[["b", "g", "a"]][:20].to_csv("test.csv", index=False)
    printed = figures(run, "data.csv -x log(a) -y log(b) --by g --test test.csv --export r.html")
    misses = smf.ols("np.log(b) ~ np.log(a) * g", DATA).fit().resid[:20]
    assert printed["e_out"] == pytest.approx(np.mean(misses**2))
    assert figures(run, Page("r.html").command) == printed


def test_compare_tests_each_model_against_the_largest_nested_in_it(run):
    flags = "data.csv -x a g -y y --by g --compare '-x log(a)' --compare '' --compare '-x a'"
    *_, parallel, line, present = figures(run, flags)["compare"]
    peers = [smf.ols(f"y ~ {terms}", DATA).fit() for terms in ("a", "a + g", "a * g")]
    assert line["aic"] == pytest.approx(peers[0].aic) and "nested" not in line
    for found, against, small, large in ((parallel, 2, *peers[:2]), (present, 1, *peers[1:])):
        test = found["nested"]
        assert test["against"] == against
        assert [test["statistic"], test["p"]] == pytest.approx(large.compare_f_test(small)[:2])
    assert "Now against B: F(2, 144)" in run(f"fit {flags}").out


def test_numbers_become_a_category_to_fit_by(run):
    peer = smf.ols("y ~ a * C(c)", DATA).fit()
    assert figures(run, "data.csv -x a -y y --by C")["aic"] == pytest.approx(peer.aic)


def test_rows_where_an_expression_is_undefined_are_named(run):
    Path("z.csv").write_text("x,y\n1,2\n2,\n0,5\n4,0\n5,7\n6,-1\n7,9\n")
    assert "undefined in rows 4 (y = 0), 6" in run("fit z.csv -y log(y) --export r.html").err
    assert "“y” is missing in row 2" in "".join(Page("r.html").texts["p"])
    assert "= 0. That is row 3." in run("fit z.csv --terms 1/x", 2).err
    held_out = "--terms '1/x, sqrt(6.5 - x)' --test-where 'x < 1 or x > 5' --export r.html"
    named = "“1/x” is undefined at x1 = 0. So h has no value in test rows 3, 7."
    assert named in run(f"fit z.csv {held_out}").err
    assert named in "".join(Page("r.html").texts["p"])
    with pytest.raises(InputError, match="That is row 2 of x"):
        fit([1, 0, 2], [1, 2, 3], basis=Terms("1/x"))
    assert "no value in row 2" in run("fit z.csv --test-where y>8").err
    run("fit z.csv -x 1/x -y y --export m.json")
    assert "“1/x” is undefined (row 3)" in run("predict m.json z.csv").err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-y log(q)", "no column “log(q)”"),
        ("-y log(-a)", "no value in any row"),
        ("-y 2*g", "holds text"),
        ("-y 1+1", "uses no column"),
        ("--test-where g==z", "has no “z”"),
        ("--test-where a", "not a comparison"),
        ("--test-where a>9", "for no row"),
        ("--test-where a>0", "no row to train on"),
        ("--test-where x>0", "not a column"),
        ("--test-where a>2 --test data.csv", "only one of"),
        ("--column a b^2", "already a column"),
        ("-y y --terms a*(g==q)", "a new column can"),
        ("-y y --terms a:g", "did you mean “*”"),
        ("--compare --absent", "In --compare"),
        ("--by absent", "no column"),
        ("-x a -y y --judge-by a", "is an input"),
    ],
)
def test_refusals_name_the_cause(run, flags, cause):
    assert cause in run(f"fit data.csv {flags}", 2).err


def test_a_computed_column_follows_edits_to_its_source(run):
    run("fit data.csv -x a r -y y --column r 'log(a) + (g == q)' --by g --export m.lfd")
    work = document_file.load(Path("m.lfd"))
    row, value = np.array([0]), np.array([7.0])
    dragged = edits.drag(work, row, {"a": value})
    for edited in (edits.release(dragged), edits.set_cells(work, row, {"a": value})):
        assert edited.data.table["r"].values[0] == np.log(7) + (DATA.g[0] == "q")
    assert dragged.dragged.values["r"] == edited.data.table["r"].values[0]
    with pytest.raises(InputError, match="computed"):
        edits.set_cells(work, row, {"r": value})
    renamed = rename_column(rename_column(edited, "a", "wing span"), "g", "kind")
    assert renamed.data.table["r"].formula.text == "log(wing span) + (kind == q)"
    document_file.save(renamed, Path("data.lfd"))
    printed = figures(run, "data.lfd --export r.html")
    assert "(wing span)·(kind=q)" in printed["terms"]
    assert Page("r.html").command == "data.lfd"  # the table is no longer that of the file


def test_the_report_compares_pins_and_keeps_text_as_text(run):
    odd = "<script>alert(1)</script> & 'co'"
    DATA.rename(columns={"a": odd}).replace({"q": '"><img src=x>'}).to_csv("odd.csv", index=False)
    run(f"fit odd.csv -x {shlex.quote(odd)} g -y y --export m.lfd")
    work = keeping.pin(document_file.load(Path("m.lfd")))
    work = computing.hold_out(edits.with_value(work, "by", "g"), "b > 3.5", computing.RowSet.TEST)
    document_file.save(work, Path("m.lfd"))
    printed = figures(run, "m.lfd --export r.html")
    page = Page("r.html")
    assert not {"script", "img"} & set(page.tags)
    assert page.tags.count("figure") == 4
    assert set(printed["terms"]) <= set(page.texts["td"])
    again = figures(run, page.command)
    assert len(again.pop("compare")) == 2 and again == printed
    small, large = (smf.ols(f"y ~ a {sign} g", DATA[DATA.b <= 3.5]).fit() for sign in "+*")
    f, p, _ = large.compare_f_test(small)
    assert f"F(2, {large.df_resid:g}) = {f:.4g}, p = {p:.4g}" in "".join(page.texts["p"])
    assert f"{small.aic:.6g}" in page.texts["td"]
