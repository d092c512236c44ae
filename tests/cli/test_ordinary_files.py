"""What the command line and lessons make of a table when little is said about it."""

import json
import shlex
from pathlib import Path

import pytest

from lfd_gui.cli import main
from lfd_gui.document.labels import class_names
from lfd_gui.lessons import load_lesson


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(line, status=0):
        returned, printed = main(shlex.split(line)), capsys.readouterr()
        assert returned == status, printed.err
        return printed

    return command


def write_classes(high, low):
    Path("t.csv").write_text(f"a,b,y\n5,1,{high}\n1,2,{low}\n6,2,{high}\n0,1,{low}\n")


@pytest.mark.parametrize("solver", ["perceptron", "pocket"])
@pytest.mark.parametrize(("high", "low"), [("1", "-1"), ("10", "9"), ("Yes", "No")])
def test_two_values_need_no_positive(run, solver, high, low):
    write_classes(high, low)
    named = run(f"fit t.csv --solver {solver} --positive {high} --json").out
    assert run(f"fit t.csv --solver {solver} --json").out == named
    assert json.loads(named)["e_in"] == 0


def test_a_stored_curve_of_two_values_needs_no_positive(run):
    write_classes(1, 0)
    run("fit t.csv --export t.lfd")
    assert json.loads(run("fit t.lfd --solver pocket --json").out)["e_in"] == 0
    assert "not classes" in run("fit t.csv -y a --solver pocket", 2).err


@pytest.mark.parametrize(("high", "low"), [("1", "0"), ("Yes", "No")])
def test_a_lesson_needs_no_positive(run, high, low):
    write_classes(high, low)
    Path("l.toml").write_text(
        'format = "lfd-gui lesson"\nversion = 1\ntitle = "T"\n[[step]]\nsay = "Look."\n'
        'data = { table = "t.csv" }\nmodel = { solver = "pocket" }\n'
    )
    assert class_names(load_lesson("l.toml").steps[0].document.data) == (high, low)


def test_columns_left_out_are_named_unless_inputs_were_chosen(run):
    write_classes("Yes", "No")
    assert "Left out as text, not numbers: “y”" in run("fit t.csv").err
    assert not run("fit t.csv -x a").err


def test_a_model_of_unnamed_columns_predicts_where_there_is_a_header(run):
    Path("bare.txt").write_text("9 1 3\n7 2 5\n8 3 7\n")
    Path("named.txt").write_text("# id t v\n#\n4 10 0\n")
    run("fit bare.txt -x c2 -y c3 --export m.json")
    header, row = run("predict m.json named.txt").out.split()[-2:]
    assert header.endswith("c3")
    assert [float(cell) for cell in row.split(",")] == pytest.approx([10, 21])
