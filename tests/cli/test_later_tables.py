"""Test files, files to predict for, frames and scripts are read as the training data was."""

import io
import json
import runpy
from datetime import date, time
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.formula.api as smf

import lfd_gui
from lfd_gui.cli import main
from lfd_gui.model import fit
from tests.files.reading.workbooks import workbook

DAY_FIRST = "x;y\n30/01/2023;30\n15/02/2023;46\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(line, status=0, **files):
        for name, content in files.items():
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        found = main(line.split())
        printed = capsys.readouterr()
        assert found == status, printed.err
        return printed

    return command


def predicted(printed):
    return pd.read_csv(io.StringIO(printed.out)).iloc[:, -1].tolist()


@pytest.mark.parametrize(
    ("train", "later", "y"),
    [
        (DAY_FIRST, "x,y\n02/03/2023,61\n", 61),
        (DAY_FIRST, "x,y\n2023-03-02,61\n", 61),
        ("x,y\n1/13/23,13\n1/15/23,15\n", "x;y\n2/1/23;32\n", 32),
        ("x,y\n1/13/1901,13\n1/15/1901,15\n", "x,y\n2/1/01,32\n", 32),
        ("x\ty\n1,5\t1500\n2,5\t2500\n", "x\ty\n1,234\t1234\n", 1234),
        ("x\ty\n1,5\t3\n2,5\t5\n", "x\ty\n1.250\t2500\n", 2500),
        ("x\ty\n1,5\t3\n2,5\t5\n", "x,y\n1.250,2.5\n", 2.5),
        ("x\ty\n1,5\t3\n2,5\t5\n", "x,y\n1.500,3\n", 3),
        ("x,y\n10%,10\n20%,20\n", workbook({"x": [0.3], "y": [30]}), 30),
        (workbook({"x": [0.1, 0.2], "y": [10, 20]}), "x,y\n30%,30\n", 30),
        ("x,y\n9:00,9\n10:00,10\n", workbook({"x": [time(13, 30)], "y": [13.5]}), 13.5),
        ("x,y\nMale,1\nFemale,2\n", "x,y\nmale.,1\n", 1),
        ("x,y\nEU,1\nNA,2\n", "x,y\nNA,2\n", 2),
        ("x,y\nmany,1\nfew,2\n3,4\n", "x,y\n3.0,4\n", 4),
    ],
)
def test_a_later_table_is_read_as_the_first_was(run, train, later, y):
    run("fit a -x x -y y --export m.json --export m.lfd", a=train, b=later)
    for source in ("a -x x -y y", "m.lfd"):
        assert json.loads(run(f"fit {source} --test b --json").out)["e_out"] < 1e-15
    assert predicted(run("predict m.json b")) == pytest.approx([y])


PLACES = "x,y\nNew York,1\nSan Jose,2\n"


@pytest.mark.parametrize(
    ("train", "later", "y"),
    [
        (DAY_FIRST, "02/03/2023\n03/03/2023\n", [61, 62]),
        (DAY_FIRST, "2 March 2023\n3 March 2023\n", [61, 62]),
        (DAY_FIRST, "X\n02/03/2023 12:00\n", [61.5]),
        ("x;y\n1,5;3\n2,5;5\n", "0,5\n4,5\n", [1, 9]),
        (PLACES, "san jose\nNew York\n", [2, 1]),
        (PLACES, "x\nSan Jose\nNew York\n", [2, 1]),
        (PLACES, workbook({"San Jose": ["New York"]}), [2, 1]),
    ],
)
def test_one_column_to_predict_for_needs_no_header_and_is_not_split(run, train, later, y):
    run("fit a -x x --export m.json", a=train)
    assert predicted(run("predict m.json b", b=later)) == pytest.approx(y)


@pytest.mark.parametrize(
    ("train", "later", "cause"),
    [
        (
            DAY_FIRST,
            "x,y\n02/03/2023,1\n02/23/2023,1\n",
            "Line 3, column “x”: “02/23/2023” is not day",
        ),
        (DAY_FIRST, "x,y\n44987,1\n", "must hold dates"),
        ("x,y\n1,1\n2,2\n", "x,y\n2023-01-01,1\n", "must hold numbers"),
        ("x,y\n10%,1\n20%,2\n", "x,y\n30,3\n", "“30” needs a percent sign"),
        ("x,y\n10,1\n20,2\n", "x,y\n30%,3\n", "“30%” has a percent sign"),
    ],
)
def test_what_contradicts_the_training_data_is_refused(run, train, later, cause):
    assert cause in run("fit a --test b", 2, a=train, b=later).err
    run("fit a --export m.json")
    assert cause in run("predict m.json b", 2).err


def test_the_option_overrules_the_order_of_the_training_data(run):
    run("fit a --export m.json", a=DAY_FIRST, b="x\n02/03/2023\n")
    assert predicted(run("predict m.json b --dates mdy")) == pytest.approx([34])


def test_held_out_labels(run):
    two = "x,y\n1,<=50K\n2,>50K\n3,<=50K\n4,>50K\n"
    printed = run("fit a --loss logistic --test b --json", a=two, b="x,y\n0,>50K.\n9,>50K.\n")
    figures = json.loads(printed.out)
    assert (figures["e_out"], figures["classes"]) == (0.5, ["<=50K", ">50K"])
    assert "“rich”" in run("fit a --loss logistic --test b", 2, b="x,y\n0,>50K\n9,rich\n").err
    three = two + "5,unknown\n"
    assert "“rich”" in run("fit a --positive >50k --negative <=50k --test b", a=three).err


def test_predictions_name_the_positive_class(run):
    table = "x,y\n1,no\n2,Yes\n3,no\n4,yes\n5,Yes\n"
    run("fit a --loss logistic --export m.json --export m.lfd", a=table)
    assert "+1 for Yes" in run("predict m.json a").err
    assert "+1 for Yes" in repr(lfd_gui.load("m.json"))
    assert "positive class is Yes" in repr(lfd_gui.load("m.lfd"))


def test_codes_in_an_array_file_can_be_categories(run):
    np.savez("a.npz", hour=[9, 10, 9, 10, 2], y=[1, 5, 3, 7, 0])
    figures = json.loads(run("fit a.npz --category hour --json").out)
    assert figures["terms"] == ["1", "hour=9", "hour=10"]
    assert figures["weights"] == pytest.approx([0, 2, 6])


def test_codes_in_a_document_can_be_made_categories(run):
    run("fit a --export m.lfd", a="hour,y\n9,1\n10,5\n9,3\n10,7\n2,0\n")
    figures = json.loads(run("fit m.lfd --category hour --json").out)
    assert figures["terms"] == ["1", "hour=9", "hour=10"]
    assert figures["weights"] == pytest.approx([0, 2, 6])
    assert "is the output" in run("fit m.lfd --category y", 2).err


def test_a_script_reads_text_as_the_model_does(run):
    table = "x;g;y\n30/01/2023;Male;30\n15/02/2023;Male;46\n15/02/2023;Female;47\n"
    run("fit a -x x g --export m.py", a=table)
    predict = runpy.run_path("m.py")["predict"]
    assert predict([["02/03/23", "male"], [20230302, "FEMALE"]]) == pytest.approx([61, 62])
    with pytest.raises(ValueError, match="but not 'g'"):
        predict(pd.DataFrame({"x": [1], "h": ["Male"]}))


@pytest.mark.parametrize(
    ("train", "texts", "refused"),
    [
        ("9:00 am\n1:30 pm", ["2:15 pm", "9am", "1h 30m", "4:03.5", "1 day, 2:00:00"], "9:75"),
        (
            "30/01/2023\n15/02/2023",
            ["2/3/23 2:15 PM", "Mar 3rd, 2023", "2023Q2", "2023-05", "2023-01-31T06:00+01:00"],
            "02/23/2023",
        ),
        ("2023-01-30\n2023-02-15", ["13/03/2023", "3 March 2023"], "02/03/2023"),
    ],
)
def test_a_script_reads_each_form_of_date_and_time_that_the_model_does(run, train, texts, refused):
    run("fit a --export m.py --export m.json", a="x;y\n" + train.replace("\n", ";1\n") + ";5\n")
    predict = runpy.run_path("m.py")["predict"]
    assert predict(texts) == pytest.approx(lfd_gui.load("m.json").predict(texts), rel=1e-12)
    with pytest.raises(ValueError, match=f"'{refused}' is not a"):
        predict([refused])


def test_a_script_says_that_it_takes_plain_numbers(run):
    run("fit a --export m.py", a="x,y\n10%,1\n20%,2\n")
    with pytest.raises(ValueError, match=r"0\.1 for 10%"):
        runpy.run_path("m.py")["predict"](["30%"])


def random_table(random, rows):
    return {
        "day": [date.fromordinal(738_000 + day) for day in random.integers(0, 900, rows).tolist()],
        "at": [time(*divmod(minute, 60)) for minute in random.integers(0, 1440, rows).tolist()],
        "place": np.resize(["Asia", "Oceania", "Europe", "asia", "Asia."], rows).tolist(),
        "code": np.resize([2, 10, 1], rows).tolist(),
        "paid": np.resize([True, False], rows).tolist(),
        "size": random.uniform(0, 2000, rows).round(3).tolist(),
        "y": random.normal(size=rows).round(4).tolist(),
    }


def as_csv(table, style):
    """As a spreadsheet saves it, with this delimiter, decimal mark and form of dates."""
    delimiter, mark, dates = style
    forms = {
        date: lambda value: value.strftime(dates),
        time: lambda value: value.strftime("%I:%M %p" if mark == "." else "%H:%M"),
        float: lambda value: str(value).replace(".", mark),
        bool: lambda value: str(value).upper(),
        str: '"{}"'.format,
        int: str,
    }
    rows = [table, *zip(*table.values(), strict=True)]
    return "".join(delimiter.join(forms[type(c)](c) for c in row) + "\n" for row in rows)


def as_numbers(table):
    frame = pd.DataFrame(table)
    return frame.assign(
        day=[(day - date(1970, 1, 1)).days for day in frame.day],
        at=[moment.hour + moment.minute / 60 for moment in frame["at"]],
        place=frame.place.replace({"asia": "Asia", "Asia.": "Asia"}),
    )


@pytest.mark.parametrize("seed", range(6))
def test_one_table_is_one_fit_as_csv_workbook_pandas_and_polars(run, seed):
    random = np.random.default_rng(seed)
    train, later = random_table(random, 40), random_table(random, 1 + seed)
    inputs = list(train)[:-1]
    oracle = smf.ols("y ~ day + at + place + C(code) + paid + size", as_numbers(train)).fit()
    weights = pytest.approx(oracle.params.iloc[[0, 6, 7, 1, 2, 3, 4, 5, 8]].tolist(), rel=1e-7)
    expected = pytest.approx(oracle.predict(as_numbers(later)).tolist(), rel=1e-7)

    style = [(";", ",", "%d/%m/%Y"), (",", ".", "%m/%d/%y"), ("\t", ",", "%d.%m.%y")][seed % 3]
    unit = ("s", "ms", "us", "ns")[seed % 4]
    files = [lambda table: as_csv(table, style), workbook]
    frames = [
        lambda table: pd.DataFrame(table).astype({"day": f"M8[{unit}]", "code": "category"}),
        lambda table: pl.DataFrame(table).cast({"code": pl.String}).cast({"code": pl.Categorical}),
    ]
    predictors = []
    for written in files:
        line = f"fit a -x {' '.join(inputs)} --category code --json"
        printed = run(f"{line} --export m.json --export m.py --export m.lfd", a=written(train))
        assert json.loads(printed.out)["weights"] == weights
        for other in (written, workbook):
            assert predicted(run("predict m.json b", b=other(later))) == expected
        predictors += [lfd_gui.load(name).predict for name in ("m.json", "m.lfd")]
        predictors.append(runpy.run_path("m.py")["predict"])
    for frame in frames:
        model = fit(frame(train)[inputs], frame(train)["y"])
        assert list(model.weights) == weights
        predictors.append(model.predict)
    for predict in predictors:
        for frame in (*frames, pd.DataFrame, pl.DataFrame):
            assert list(predict(frame(later))) == expected


@pytest.mark.parametrize(
    ("cells", "seconds"),
    [
        (["56:50", "59:10", "1:00:59", "1:04:02"], [3410, 3550, 3659, 3842]),
        (["4:03.5", "4:10", "4:20.2", "4:31.9"], [243.5, 250, 260.2, 271.9]),
        (["9:30", "13:05", "9:30:15", "22:00"], [34200, 47100, 34215, 79200]),
    ],
)
def test_two_fields_of_a_time_mean_the_same_throughout_and_later(run, cells, seconds):
    rows = "".join(f"{cell},{value}\n" for cell, value in zip(cells, seconds, strict=True))
    run("fit a.csv --export m.json --export m.py --export d.lfd", **{"a.csv": "t,y\n" + rows})
    wanted = pytest.approx([seconds[1]])
    assert predicted(run("predict m.json b.csv", **{"b.csv": f"t\n{cells[1]}\n"})) == wanted
    assert runpy.run_path("m.py")["predict"]([cells[1]]) == wanted
    assert lfd_gui.load("d.lfd").predict([cells[1]]) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("a,b\n1,1\n,\n2,0\n", [3, np.nan, 2]),
        ("a,b\n1,1\n\n2,0\n0,1\n\n", [3, np.nan, 2, 2]),
        ("a,b\n\n1,1\n\n2,0\n\n0,1\n\n", [3, 2, 2]),
    ],
)
def test_an_empty_row_keeps_its_place_unless_the_file_is_double_spaced(run, text, wanted):
    run("fit a.csv --export m.json", **{"a.csv": "a,b,y\n0,0,0\n1,0,1\n0,1,2\n1,1,3\n"})
    found = predicted(run("predict m.json b.csv", **{"b.csv": text}))
    assert found == pytest.approx(wanted, nan_ok=True)


def test_computed_inputs_keep_their_order_and_take_a_new_level_by_every_route(run):
    table = {"a.csv": "p,a,y\nUS,1,11\nFR,2,2\nDE,3,3\nUS,4,14\n"}
    run("fit a.csv -x p=='US' a --export m.json --export m.py --export d.lfd", **table)
    scripted = runpy.run_path("m.py")["predict"]
    for predict in (scripted, lfd_gui.load("m.json").predict, lfd_gui.load("d.lfd").predict):
        assert predict([["UK", 5], ["US", 5]]) == pytest.approx([5, 15])
    assert "is a document" in run("predict d.lfd a.csv", status=2).err


@pytest.mark.parametrize("way", ["--terms", "-x"])
@pytest.mark.parametrize("day", ["2021-10-01", "2021-10", "'2021-10-1'"])
def test_a_date_in_an_expression_is_no_subtraction(run, way, day):
    table = {"a.csv": "day,y\n2021-09-01,1\n2021-10-01,1\n2021-10-03,5\n2021-10-11,21\n"}
    printed = run(f"fit a.csv -y y {way} max(0,day-{day}) --json", **table)
    assert json.loads(printed.out)["weights"] == pytest.approx([1, 2])
    assert "not a date such as" in run(f"fit a.csv -y y {way} day>1/10/2021", status=2).err


@pytest.mark.parametrize("model", ["--loss logistic", "--classes", "--classes --scale standard"])
@pytest.mark.parametrize("classes", ["ny", "abc"])
def test_rounding_never_decides_for_a_level_that_is_evenly_split(run, model, classes):
    random = np.random.default_rng(len(classes))
    for _ in range(6):
        rows = [f"{g},{y}" for g in "pr" for y in [*classes, *random.choice(list(classes), 3)]]
        rows += [f"q,{y}" for y in classes]
        table = {"a.csv": "g,y\n" + "\n".join(random.permutation(rows)), "b.csv": "g\nq\n"}
        run(f"fit a.csv -x g -y y {model} --export m.json --export m.py", **table)
        wanted = "a" if len(classes) > 2 else -1 if "logistic" in model else 0
        assert predicted(run("predict m.json b.csv")) == [wanted]
        assert runpy.run_path("m.py")["predict"](["q"]).tolist() == [wanted]


def test_a_counter_is_no_default_input_and_a_weight_of_zero_is_zero(run):
    table = {"a.csv": "Id,x,y\n1,1,2\n2,2,5\n3,3,5\n4,4,9\n5,3,7\n"}
    found = json.loads(run("fit a.csv --json", **table).out)
    assert found["weights"] == [0, 28 / 13]
    terms = json.loads(run("fit a.csv -x x-3 Id --degree 2 --json").out)["terms"]
    assert terms == ["1", "x-3", "Id", "(x-3)²", "(x-3)·Id", "Id²"]
