import csv
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lfd_gui.document import edits
from lfd_gui.document.data import Data, Labels, RowSet, task_with
from lfd_gui.document.document import Document
from lfd_gui.document.table import Column, Table
from lfd_gui.files.export import FORMATS, ExportedFit, csv_text, latex_text
from lfd_gui.files.formats.model_file import read_model
from lfd_gui.files.reading import read_text
from lfd_gui.model import (
    Batch,
    Gaussian,
    InputError,
    LocallyWeighted,
    Pocket,
    Polynomial,
    Sigmoid,
    Terms,
    fit,
)
from lfd_gui.model.settings import Settings
from lfd_gui.results.result import fit_document

ODD = '=1+1 """\'\\input{x}$%\nraise SystemExit'
_a, _b, _noise = np.random.default_rng(0).uniform(-1, 1, (3, 40))
TABLE = Table(
    (
        Column("a", _a),
        Column(ODD, 5 * _b),
        Column("year", 1990 + 30 * _a),
        Column("y", np.sin(3 * _a) + _b + _noise / 9),
        Column("z", _a * _b),
        Column("kind", (_a + _noise > 0) * 1.0, "text", ("cat", "dog")),
    )
)
BOTH = ("a", ODD)


def exported(inputs=("a",), outputs=("y",), labels=None, record=None, **settings):
    data = Data.of(TABLE, inputs, outputs, labels)
    document = Document(data, Settings(task=task_with(labels), **settings))
    return ExportedFit(document, fit_document(document), record)


SUBJECTS = {
    "linear": exported(BOTH),
    "constant": exported(basis=Polynomial(0)),
    "polynomial": exported(BOTH, ("y", "z"), basis=Polynomial(3), ridge=0.1, scale="standard"),
    "no intercept": exported(basis=Polynomial(3), intercept=False),
    "sigmoid": exported(BOTH, basis=Sigmoid(3), scale="minmax"),
    "gaussian": exported(basis=Gaussian(4, 0.3), intercept=False),
    "terms": exported(BOTH, basis=Terms("(x1 + 1)*2, x2 - x1^2, -abs(x1 - x2), sin(pi*x)")),
    "step": exported(basis=Polynomial(2), solver=Batch(), scale="standard", record=3),
    "classes": exported(BOTH, ("kind",), Labels(1, 0), 2, solver=Pocket(steps=30)),
    "years": exported(("year",), basis=Polynomial(9)),
    "lwr": exported(solver=LocallyWeighted(0.01)),
    "lwr, scaled": exported(BOTH, ("y", "z"), solver=LocallyWeighted(0.5), scale="standard"),
}
LOCAL = [name for name in SUBJECTS if name.startswith("lwr")]
RAW = [name for name in SUBJECTS if name not in ("years", *LOCAL)]


def curve(exported):
    """Points off the data, and h there as the window draws it."""
    fit, x = exported.fit, exported.fit.sample.x
    grid = (x[:-1] + x[1:]) / 2
    if exported.record is None:
        return grid, (fit.h if exported.local else fit.solution)(grid)
    return grid, fit.with_weights(fit.run.path[exported.record])(grid)


def text(exported, key):
    return FORMATS[key].render(exported).decode()


def table(exported, key):
    reader = csv.reader(io.StringIO(text(exported, key)), delimiter=",\t"[key == "clipboard"])
    return {name: cells for name, *cells in zip(*reader, strict=True)}


def numbers(columns):
    return np.array(list(columns), float).T


def close(actual, expected, tolerance=1e-10):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)


@pytest.mark.parametrize("name", SUBJECTS)
def test_json_and_npz_reproduce_the_curve(name, tmp_path):
    (tmp_path / "m.json").write_text(text(SUBJECTS[name], "json"), "utf-8")
    model, (grid, h) = read_model(tmp_path / "m.json"), curve(SUBJECTS[name])
    close(model.signal(grid), h)
    assert model.inputs.names == SUBJECTS[name].document.data.inputs
    arrays = np.load(io.BytesIO(FORMATS["npz"].render(SUBJECTS[name])), allow_pickle=False)
    stored = {field: arrays[field].tolist() for field in arrays.files}
    numbers = json.loads(text(SUBJECTS[name], "json"))["predictor"]
    assert all(stored[field] == numbers[field] for field in numbers.keys() - {"form", "basis"})
    assert stored.get("weights") == json.loads(text(SUBJECTS[name], "json"))["weights"]


def test_scripts_reproduce_the_curve_with_numpy_alone(tmp_path):
    for index, chosen in enumerate(SUBJECTS.values()):
        (tmp_path / f"m{index}.py").write_text(text(chosen, "py"), "utf-8")
        np.save(tmp_path / f"x{index}.npy", curve(chosen)[0])
    program = (
        "import sys, numpy as np; sys.modules['lfd_gui'] = None\n"
        f"for i in range({len(SUBJECTS)}):\n"
        "    m, x = __import__(f'm{i}'), np.load(f'x{i}.npy')\n"
        "    np.savez(f'h{i}', h=m.signal(x), predicted=m.predict(x), inputs=m.INPUTS)"
    )
    subprocess.run([sys.executable, "-W", "error", "-c", program], cwd=tmp_path, check=True)
    for index, chosen in enumerate(SUBJECTS.values()):
        h = curve(chosen)[1]
        with np.load(tmp_path / f"h{index}.npz") as found:
            close(found["h"], h)
            close(found["predicted"], (np.sign(h) if chosen.classes else h).squeeze())
            assert tuple(found["inputs"]) == chosen.document.data.inputs
    printed = subprocess.check_output([sys.executable, "m0.py", "-0.5", "2"], cwd=tmp_path)
    close(float(printed), SUBJECTS["linear"].fit.h(np.array([[-0.5, 2]])))


@pytest.mark.parametrize("name", RAW)
def test_raw_weights_reproduce_the_curve(name):
    chosen, (grid, h) = SUBJECTS[name], curve(SUBJECTS[name])
    X, outputs = chosen.fit.features(grid), chosen.document.data.outputs
    for key in ("csv", "clipboard"):
        cells = table(chosen, key)
        close(X @ numbers(cells[f"{y} ({chosen.which})"] for y in outputs), h)
    stored = json.loads(text(chosen, "json"))
    close(X @ np.atleast_2d(stored["weights"]).T, h)
    scaled = (X - stored["term_shifts"]) / stored["term_spreads"]
    close(scaled @ np.atleast_2d(stored["scaled_weights"]).T, h)
    printed = re.findall(
        r"&(?:=|\\quad) ([-+.\d]+)(?: \\times 10\^{(-?\d+)})?", text(chosen, "tex")
    )
    theta = [float(f"{digits}e{power or 0}") for digits, power in printed]
    close(X @ np.reshape(theta, (len(outputs), -1)).T, h, 1e-7)


@pytest.mark.parametrize("name", SUBJECTS)
def test_predictions_are_the_curve_at_each_row(name):
    chosen, cells = SUBJECTS[name], table(SUBJECTS[name], "predictions")

    def titled(start):
        return numbers([values for title, values in cells.items() if title.startswith(start)])

    h = titled("signal" if chosen.classes else "predicted")
    close(h, chosen.signal(chosen.fit.sample.x), 0)
    close(titled("residual"), chosen.fit.sample.y - h, 0)
    assert len(cells) >= len(chosen.document.data.table.columns) + 2


def test_local_regression_exports_its_data_and_tau():
    chosen, (grid, h) = SUBJECTS["lwr, scaled"], curve(SUBJECTS["lwr, scaled"])
    x, y, tau, spread = np.hsplit(numbers(table(chosen, "csv").values()), [2, 4, 5])
    close(fit(x / spread, y, solver=LocallyWeighted(tau[0, 0])).predict(grid / spread[0]), h)
    assert r"\tau &= 0.5,\quad s = (" in text(chosen, "tex")


def test_bumps_carry_their_centres_and_widths():
    chosen, (grid, h) = SUBJECTS["gaussian"], curve(SUBJECTS["gaussian"])
    theta, centre, width = numbers(list(table(chosen, "csv").values())[1:]).T
    close(np.exp(-(((grid - centre) / width) ** 2) / 2) @ theta, h[:, 0])


@pytest.mark.parametrize("key", ["json", "csv", "py", "tex", "clipboard", "predictions"])
def test_exports_say_which_weights_they_hold(key):
    assert "step 3" in text(SUBJECTS["step"], key)
    assert "optimum" not in text(SUBJECTS["step"], key)
    assert "optimum" in text(SUBJECTS["linear"], key)
    assert "locally weighted" in text(SUBJECTS["lwr"], key)


@pytest.mark.parametrize("key", ["csv", "tex", "clipboard"])
def test_raw_weights_carry_the_warning_about_cancellation(key):
    assert "cannot reproduce the curve" in text(SUBJECTS["years"], key)
    assert "cannot reproduce the curve" not in text(SUBJECTS["linear"], key)


def test_the_path_holds_each_record_in_original_units():
    chosen = SUBJECTS["step"]
    cells, run = table(chosen, "path"), chosen.fit.run
    assert list(cells)[:4] == ["step", "cost", "alpha", "weight of 1"]
    expected = np.column_stack(
        [run.steps, run.costs, run.rates, chosen.fit.scaling.to_original(run.path)[:, :, 0]]
    )
    close(numbers(cells.values()), expected, 0)
    assert "misclassified" in table(SUBJECTS["classes"], "path")
    with pytest.raises(InputError, match="takes no steps"):
        text(SUBJECTS["linear"], "path")


def test_the_answer_of_the_pocket_is_its_best_record():
    chosen = SUBJECTS["classes"]
    answer = ExportedFit.answer(chosen.document, chosen.fit)
    assert answer.step < chosen.fit.run.steps[-1]
    close(answer.hypothesis.theta, chosen.fit.hypothesis.theta, 0)


def exported_data(*columns, test_rows=()):
    table = Table(columns)
    document = Document.of(Data.of(table, table.names[-2:-1], table.names[-1:]))
    document = edits.assign_rows(document, np.array(test_rows, int), RowSet.TEST)
    return text(ExportedFit(document, fit_document(document)), "data")


@given(st.lists(st.floats(-1e100, 1e100), min_size=1, max_size=9))
def test_numbers_read_back_the_same(values):
    x = np.array([*values, 1.0])  # an input that is tiny throughout cannot be fitted
    read = read_text(exported_data(Column("x", x), Column("y", x[::-1]))).table
    assert (read["x"].values.tobytes(), read["y"].values.tobytes()) == (
        x.tobytes(),
        x[::-1].tobytes(),
    )


def test_dates_text_gaps_and_test_marks_read_back_the_same():
    original = read_text(
        '"# set",set,"when, exactly",y\n'
        '"a;b",1,2024-02-29,1.5\n'
        '"say ""hi""",2,1901-01-01T06:30:15.25,\n'
        ",3,,-3\n"
        "Gabès,4,2024-03-01T12:00:00,4\n"
    ).table
    written = exported_data(*original.columns, test_rows=[3])
    assert "1,2024-02-29,1.5" in written
    marks, *columns = read_text(written).table.columns
    assert (marks.name, marks.levels[1], marks.values.tolist()) == ("set_", "test", [0, 0, 0, 1])
    for old, new in zip(original.columns, columns, strict=True):
        assert (new.name, new.kind, new.levels) == (old.name, old.kind, old.levels)
        np.testing.assert_array_equal(new.values, old.values)


def test_a_header_of_numbers_does_not_read_back_as_data():
    read = read_text(exported_data(Column("2015", _a), Column("2016", _b))).table
    assert (read.names, len(read)) == (("2015", "2016"), len(_a))


def test_cells_are_exact_and_never_formulas():
    rows = [["=a", "+b", " @c", "-1"], [0.1 + 0.2, np.float64(-2), np.int64(-3), np.nan]]
    assert csv_text(["-x", 'a "b"', "c;=d", "e"], rows).splitlines() == [
        '\'-x,"a ""b""","c;=d",e',
        "'=a,'+b,' @c,-1",
        "0.30000000000000004,-2,-3,",
    ]


def test_latex_keeps_names_as_text_and_brackets_sums():
    assert latex_text("a_b {50%} \\α₂\n") == (
        r"\text{a\_b \{50\%\} \textbackslash{}\ensuremath{\alpha}\textsubscript{2} }"
    )
    equation = text(SUBJECTS["terms"], "tex")
    assert r"\input" not in equation
    assert r"\,\left(x_{2} - {x_{1}}^{2}\right)" in equation
    assert r"\,\sin\left(" in equation


def test_version_1_of_the_model_predicts():
    model = read_model(Path(__file__).parents[1] / "formats/model-1.json")
    close(model.signal(np.array([[-1.0], [10.0]])), [[2.0], [321.0]])


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("linear", {"nodes": [[1.0]]}),
        ("linear", {"scales": [[0.0], [1.0]]}),
        ("linear", {"working_weights": [[1.0]]}),
        ("linear", {"nodes": [[1.0] * 99] * 2}),
        ("sigmoid", {"centres": [[1.0], [1.0, 2.0]]}),
        ("sigmoid", {"offsets": [None] * 6}),
        ("terms", {"text": "x9"}),
        ("lwr", {"tau": 0}),
        ("lwr", {"y": [[]]}),
        ("lwr", {"kind": "spline"}),
    ],
)
def test_a_damaged_model_is_refused(name, changes, tmp_path):
    stored = json.loads(text(SUBJECTS[name], "json"))
    stored["predictor"] |= changes
    (tmp_path / "m.json").write_text(json.dumps(stored))
    with pytest.raises(InputError, match="damaged"):
        read_model(tmp_path / "m.json")
