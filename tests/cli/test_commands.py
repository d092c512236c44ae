import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import lfd_gui
from lfd_gui.cli import main
from lfd_gui.document import edits
from lfd_gui.files.formats.document_file import load, save
from lfd_gui.files.reading import ReadOptions
from lfd_gui.model import MiniBatch, Pocket, Polynomial, fit

PROGRAM = [sys.executable, "-m", "lfd_gui"]
X = np.linspace(-1, 1, 12)
Y = np.sin(3 * X) + 1
SIDE = np.array([-1, -1, -1, 1, -1, -1, 1, 1, -1, 1, 1, 1])


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, y in (("curve.csv", Y), ("classes.csv", SIDE)):
        np.savetxt(name, np.column_stack([X, y]), delimiter=",", header="x,y", comments="")


@pytest.fixture
def run(capsys):
    def command(line, status=0):
        returned, printed = main(shlex.split(line)), capsys.readouterr()
        assert returned == status, printed.err
        return printed

    return command


@pytest.fixture
def figures(run):
    return lambda line: json.loads(run(f"fit {line} --json").out, parse_constant=pytest.fail)


def test_fit_gives_what_python_gives(figures):
    found, expected = figures("curve.csv --degree 2 --folds loo"), fit(X, Y, basis=Polynomial(2))
    assert (found["terms"], found["weights"]) == (["1", "x", "x²"], expected.weights.tolist())
    assert set(found) >= {"rows", "terms", "weights", "e_in", "e_cv", "r2", "std_errors", "rank"}
    assert not set(found) & {"e_out", "steps", "status", "distance"}
    left_out = [np.polyval(np.polyfit(X[x != X], Y[x != X], 2), x) for x in X]
    assert found["e_cv"] == pytest.approx(np.mean((left_out - Y) ** 2))


def test_the_cost_and_gradient_at_typed_weights(figures):
    found = figures("curve.csv --solver batch --start=-1,2 --steps 0 --cost half-mean")
    misses = -1 + 2 * X - Y
    assert found["cost"] == pytest.approx(np.mean(misses**2) / 2)
    assert found["gradient"] == pytest.approx([misses.mean(), (misses * X).mean()])


def test_solver_flags_reach_the_solver(figures):
    flags = "--alpha 0.1 --steps 9 --batch-size 5 --shuffle --decay --seed 4 --ridge 1"
    found = figures(f"curve.csv --solver minibatch {flags}")
    solver = MiniBatch(alpha=0.1, steps=9, size=5, shuffle=True, decay=True)
    expected = fit(X, Y, solver=solver, seed=4, ridge=1)
    assert found["weights"] == expected.weights.tolist()
    assert (found["status"], found["distance"]) == ("step-limit", expected.run.distance)


def test_the_pocket_reports_and_exports_its_best_weights(figures, run):
    found = figures("classes.csv --positive 1 --negative -1 --solver pocket --export m.json")
    expected = fit(X, SIDE, solver=Pocket(), classes=True)
    assert found["weights"] == expected.weights.tolist() != expected.path[-1].tolist()
    assert json.loads(Path("m.json").read_bytes())["weights"] == found["weights"]
    header, *rows = run("predict m.json classes.csv").out.splitlines()
    assert header == "x,signal,predicted y,sign"
    assert [float(row.split(",")[-1]) for row in rows] == expected.predict(X).tolist()


def test_local_regression_has_no_weights(figures, run):
    found = figures("curve.csv --tau 0.2 --test curve.csv")
    assert (found["weights"], found["e_out"]) == (None, found["e_in"])
    assert "locally weighted" in run("fit curve.csv --tau 0.2").out


def test_divergence_is_a_finished_run_with_advice(run, figures):
    printed = run("fit curve.csv --solver batch --alpha 9")
    assert "diverged" in printed.out and "distance from optimum" in printed.out
    assert "Try --alpha 0.083." in printed.err
    assert figures("curve.csv --solver sgd --alpha 1e100")["status"] == "diverged"


def test_the_table_is_precise_and_notes_go_to_standard_error(run):
    Path("gaps.csv").write_text("x;y\n0;1%\n3;2%\n5;NA\n")
    printed = run("fit gaps.csv --scale standard")
    assert "0.003333333333" in printed.out and "scaled" in printed.out
    assert "percent signs" in printed.err and "1 row is left out" in printed.err


def test_flags_override_a_document(figures):
    first = figures("curve.csv --sigmoid 3 --solver sgd --steps 7 --test curve.csv --export a.lfd")
    assert figures("a.lfd") == first
    assert figures("a.lfd --width 2 --alpha 0.1") == figures(
        "curve.csv --sigmoid 3 --width 2 --solver sgd --steps 7 --alpha 0.1 --test curve.csv"
    )
    plain = "-x y -y x --degree 1 --solver direct --test classes.csv"
    assert figures(f"a.lfd {plain}") == figures(f"curve.csv {plain}")


def test_a_placed_start_lasts_as_long_as_its_terms(figures):
    figures("curve.csv --solver batch --steps 0 --export a.lfd")
    save(edits.with_solver(load(Path("a.lfd")), start=(1.0, 2.0)), Path("a.lfd"))
    assert figures("a.lfd --ridge 1")["weights"] == [1, 2]
    assert figures("a.lfd --degree 2")["weights"] == [0, 0, 0]


def test_every_suffix_exports(run):
    names = [f"m.{suffix}" for suffix in ("json", "csv", "npz", "py", "TEX", "lfd")]
    run("fit curve.csv --terms -x^2 " + " ".join(f"--export {name}" for name in names))
    assert all(Path(name).stat().st_size for name in names)


def test_predict_matches_by_name_and_keeps_every_row(run):
    run("fit curve.csv --terms 'x, sqrt(x+1)' --export m.json")
    Path("new.csv").write_text("id,X\na,0.5\nb,\nc,-2\n")
    printed = run("predict m.json new.csv")
    header, first, *rest = printed.out.splitlines()
    expected = fit(np.column_stack([X, np.sqrt(X + 1)]), Y).predict([0.5, 1.5**0.5])
    assert float(first.split(",")[1]) == pytest.approx(expected[0], rel=1e-13)
    assert (header, rest) == ("x,predicted y", [",", "-2,"])
    assert "input is missing" in printed.err and "no finite value" in printed.err
    Path("bare.txt").write_text("0.5\n1\n")
    assert run("predict m.json bare.txt").out.splitlines()[1] == first


def test_predict_takes_dates_for_dates(run):
    Path("days.csv").write_text("x,y\n2024-01-01,1\n2024-01-03,5\n")
    assert "days since 1970" in run("fit days.csv --export m.json").out
    Path("new.csv").write_text("x\n02/01/2024\n")
    assert run("predict m.json new.csv --dates dmy").out == "x,predicted y\n2024-01-02,3\n"
    assert "must hold dates" in run("predict m.json curve.csv", 2).err


def test_digits(run):
    half = " 1" * 128 + " -1" * 128
    Path("zip").write_text(f"7{half}\n1{' -1' * 256}\n")
    assert run("digits zip").out.splitlines()[:2] == ["label,intensity,symmetry", "7,0.5,-8"]
    Path("zip").write_text(f"7{half}\n1{' 255' * 256}\n")
    assert "Image 2, column “c2”: 255" in run("digits zip", 2).err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("fit", "required: FILE"),
        ("fit absent.csv", "no file"),
        ("fit curve.csv -y z", "no column “z”"),
        ("fit curve.csv --deg 2", "unrecognized"),
        ("fit curve.csv --ridge -1e-3", "λ must be zero or positive"),
        ("fit curve.csv --ridge nan", "λ must be"),
        ("fit curve.csv --degree 2 --sigmoid 3", "Give only one of"),
        ("fit curve.csv --tau 1 --solver batch", "Give only one of"),
        ("fit curve.csv --tau 1 --degree 0", "--degree has no effect"),
        ("fit curve.csv --tau 1 --positive 1", "No row has"),
        ("fit curve.csv --width 1", "--width needs"),
        ("fit curve.csv --alpha 1", "--alpha needs --solver batch|sgd|minibatch"),
        ("fit curve.csv --solver batch --shuffle", "--shuffle needs"),
        ("fit curve.csv --solver sgd --batch-size 2", "--batch-size needs"),
        ("fit curve.csv --solver pocket", "not classes"),
        ("fit curve.csv --penalize-intercept", "without --ridge"),
        ("fit curve.csv --ridge 1 --no-intercept --penalize-intercept", "without an intercept"),
        (
            "fit classes.csv --positive 1 --solver pocket --ridge 1",
            "unless it starts from regression",
        ),
        ("fit classes.csv --negative -1", "--negative needs --positive"),
        ("fit curve.csv --folds 1", "loo or a whole number"),
        ("fit curve.csv --folds 13", "13"),
        ("fit curve.csv --export m.txt", "must end in"),
        ("fit curve.csv --export ./curve.csv", "would overwrite"),
        ("fit curve.csv --export absent/m.json", "folder does not exist"),
        ("fit a.lfd --no-header", "--no-header has no effect"),
        ("predict curve.csv curve.csv", "not an lfd-gui model"),
        ("digits curve.csv", "257 columns"),
        ("absent.csv", "no file"),
        ("--sheet A", "--sheet has no effect"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(run, line, message):
    printed = run(line, 2)
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


def test_help_and_version(run):
    assert "predict" in run("--help").out
    assert "--penalize-intercept" in run("fit --help").out
    assert run("--version").out.startswith("lfd-gui 0.")


def test_the_window_opens_only_when_it_can(run, monkeypatch):
    calls = []
    app = SimpleNamespace(launch=lambda *arguments: calls.append(arguments) or 0)
    monkeypatch.setitem(sys.modules, "lfd_gui.ui.app", app)
    run("curve.csv --delimiter tab")
    monkeypatch.setattr("lfd_gui.cli.desktop.obstacle", lambda: "no display")
    assert run("curve.csv", 2).err == "lfd-gui: no display\n"
    assert calls == [(Path("curve.csv"), ReadOptions(delimiter="\t"), None)]


def test_an_unknown_lesson_is_reported_before_a_missing_display(run, monkeypatch):
    pytest.importorskip("lfd_gui.lessons")
    monkeypatch.setattr("lfd_gui.cli.desktop.obstacle", lambda: "no display")
    assert "nonesuch" in run("--lesson nonesuch", 2).err


def test_an_interrupt_is_quiet(run, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("lfd_gui.cli.fit.fit_document", interrupt)
    assert run("fit curve.csv", 130) == ("", "")


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "fit", "curve.csv"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_output_is_utf8_whatever_the_locale():
    command = [*PROGRAM, "fit", "curve.csv", "--degree", "2", "--solver", "batch"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "x²".encode() in printed and "α".encode() in printed


@pytest.mark.parametrize(("line", "unwanted"), [("--help", "numpy"), ("fit curve.csv", "PySide6")])
def test_a_command_imports_only_what_it_needs(line, unwanted):
    program = f"import sys, lfd_gui.cli as c; c.main(); print({unwanted!r} in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", program, *line.split()])
    assert printed.split()[-1] == b"False"


@pytest.mark.parametrize("suffix", ["json", "csv", "py", "tex"])
def test_a_diverged_model_says_so_wherever_it_goes(tmp_path, capsys, suffix):
    data, model = tmp_path / "line.csv", tmp_path / f"model.{suffix}"
    data.write_text("x,y\n1,2\n2,3\n3,5\n")
    assert (
        main(["fit", str(data), "--solver", "batch", "--alpha", "1", "--export", str(model)]) == 0
    )
    assert "The run diverged at step" in model.read_text(encoding="utf-8")
    if suffix == "json":
        capsys.readouterr()
        assert main(["predict", str(model), str(data)]) == 0
        assert "The run diverged" in capsys.readouterr().err
        with pytest.warns(UserWarning, match="diverged"):
            lfd_gui.load(model).predict([1])
