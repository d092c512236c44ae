"""Numbers, dates, times and levels as people write them."""

from datetime import date
from math import nan

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from lfd_gui.document.labels import two_classes, value_name
from lfd_gui.files.reading import ReadOptions, read_text
from lfd_gui.files.reading.opening import document_from
from lfd_gui.model import InputError
from lfd_gui.model.data import written_dates
from lfd_gui.model.data.times import parse_time, time_text
from tests.files.reading.test_reading import column, days


def texts(reading):
    found = reading.table["a"]
    return [None if code != code else found.levels[int(code)] for code in found.values]


@pytest.mark.parametrize(
    ("cells", "values", "is_doubtful"),
    [
        (["850", "1.200", "2.125"], [850, 1200, 2125], True),
        (["850", "1.234"], [850, 1.234], True),
        (["850", "1.200", "2500"], [850, 1.2, 2500], False),
        (["850", "1.200", "2.5"], [850, 1.2, 2.5], False),
        (["2", "1.125"], [2, 1.125], False),
        (["850"] * 30_000 + ["1.200"] * 9, [850] * 30_000 + [1200] * 9, True),
        (["1.200"] * 9_000 + ["850"] * 30_000, [1200] * 9_000 + [850] * 30_000, True),
    ],
)
def test_a_lone_point_beside_whole_numbers(cells, values, is_doubtful):
    reading = column(cells)
    assert reading.table["a"].values.tolist() == values
    assert reading.ambiguous(["a"]) == is_doubtful


def test_thousands_deep_in_a_file_of_decimal_commas():
    text = "a;b\n" + "12;1,5\n" * 30_000 + "3.750;2\n" * 30_000
    assert set(read_text(text).table["a"].values) == {12, 3750}


def test_a_percentage_is_the_number_that_a_workbook_stores():
    reading = column(["10%", "0.07 %", "(1.1%)", "0", "150%"])
    assert reading.table["a"].values.tolist() == [0.1, 0.0007, -0.011, 0, 1.5]
    with pytest.raises(InputError, match="Line 3, column “a”: “20” needs a percent sign"):
        column(["10%", "20"]).choose(None, None)


@pytest.mark.parametrize(
    "years", [[1955, 1962, 1995], [1955], [1998, 2005], [1931, 1970, 2024], [2024, 2026, 2035]]
)
def test_two_digit_years_lie_in_the_past_or_run_on_from_it(years, monkeypatch):
    monkeypatch.setattr(written_dates, "this_year", lambda: 2026)
    for style in ("%m/%d/%y", "%d-%b-%y"):
        reading = column([date(year, 3, 14).strftime(style) for year in years])
        assert reading.table["a"].values.tolist() == days(*((year, 3, 14) for year in years))
        assert bool(reading.notes(["a"])) == (years != [1998, 2005])


def test_times_may_be_written_with_their_units():
    reading = column(["2h 30m", "19h", "45m", "1d 2h", "1 hr 6 min", "1m30s", "9am", "12 PM"])
    assert_allclose(reading.table["a"].values, [2.5, 19, 0.75, 26, 1.1, 0.025, 9, 12])
    assert column(["45m", "3m"]).table["a"].kind == "text"


def test_one_open_ended_code_is_told_how_to_be_a_category():
    assert "--category" in column(["0", "1", "3+", "2"]).flaws["a"]


def test_clock_times_and_durations_count_hours():
    cells = ["9:30", "12:15 am", "2:15 PM", "36:00:09", "4:03.6", "1 day, 2:00:00", "-0:30", "NA"]
    reading = column(cells)
    assert_allclose(
        reading.table["a"].values, [9.5, 0.25, 14.25, 36.0025, 0.0676667, 26, -0.5, nan], 1e-6
    )
    assert reading.choose(None, None) == (("a",), ("b",))
    assert read_text("age,finish\n30,3:10:00\n").choose(None, None) == (("age",), ("finish",))
    assert read_text("at,x,y\n9:00,1,2\n").choose(None, None) == (("x",), ("y",))
    with pytest.raises(InputError, match="“9:75” is not a time"):
        column(["9:00", "9:75", "10:00"]).choose(None, None)


@given(st.integers(-(10**12), 10**12))
def test_a_time_reads_back(microseconds):
    hours = microseconds / 3.6e9
    assert parse_time(time_text(hours)) == pytest.approx(hours, abs=1e-12)


def test_spellings_are_one_value_under_the_commonest():
    reading = column(["MALE", "Male", "Ｍａｌｅ", '" Male "', "male.", "Female"])
    assert texts(reading) == ["Male"] * 5 + ["Female"]
    assert "“MALE” as “Male”" in reading.notes(["a"])[0]
    assert texts(column(["m²", "m2", "yard"])) == ["m²", "m2", "yard"]


def test_case_may_be_the_meaning_of_short_codes():
    cells = ["AA", "Aa", "aa", "AA"]
    with pytest.raises(InputError, match=r"“AA” and “Aa”. Are they one value.*category"):
        document_from(column(cells), "T", ["a"])
    declared = column(cells, categories=("A",))
    assert document_from(declared, "T").data.table["a"].levels == ("AA", "Aa", "aa")


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["EU", "NA", "AS", ""], ["EU", "NA", "AS", None]),
        (["Europe", "NA", '"NA"'], ["Europe", None, "NA"]),
        (["M", "F", "NA"], ["M", "F", None]),
        (["Na", "Nan", "Null", "Iron", "NaN"], ["Na", "Nan", "Null", "Iron", None]),
    ],
)
def test_missing_marks_among_words(cells, levels):
    assert texts(column(cells)) == levels


def test_a_quoted_mark_among_numbers_is_missing():
    assert_array_equal(column(['"1"', '"NA"', '"2"']).table["a"].values, [1, nan, 2])


@pytest.mark.parametrize(
    ("negative", "positive"),
    [("no", "Yes"), ("Down", "Up"), ("apple", "Pear"), ("-", "+"), ("unsure", "TRUE")],
)
def test_the_default_positive_class(negative, positive):
    for cells in ([negative, positive], [positive, negative]):
        found = column(cells * 2, categories=("a",)).table["a"]
        assert value_name(found, two_classes(found).positive) == positive


def test_a_declared_category_keeps_its_values_as_written():
    cells = ["0", "1", "01", "2.0"] * 9_000 + ["3+"]
    reading = column(cells, categories=("c1",))
    assert texts(reading) == cells
    assert reading.choose(None, None) == (("a",), ("b",))
    with pytest.raises(InputError, match="no column “z”"):
        read_text("a,b\n1,2\n", ReadOptions(categories=("z",)))
