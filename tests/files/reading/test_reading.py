"""Finding the table in text, reading its cells, and choosing columns."""

from datetime import date
from math import nan

import pytest
from numpy.testing import assert_array_equal

from lfd_gui.files.reading import ReadOptions, read_text
from lfd_gui.model.errors import InputError


def column(cells, **options):
    text = "a\tb\n" + "".join(f"{cell}\t1\n" for cell in cells)
    return read_text(text, ReadOptions(**options))


def days(*dates):
    return [(date(*fields) - date(1970, 1, 1)).days for fields in dates]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("x, y\n1, 2.5\n\n3, 4\n,\n", None),
        ("x;y;\n1;2,5;\n3;4;\n", None),
        ('"x","y"\n"1","2,5"\n"3" , "4"\n', None),
        ("x y\n1 2,5\n3 4\n", None),
        ("# x y\n1 2.5\n3 4\n", None),
        ("x\ty\n1\t\t2.5\n3\t4\n", None),
        ("| x | y |\n|---|---|\n| 1 | 2.5 |\n| 3 | 4 |\n", None),
        ("sep=:\nx:y\n1:2.5\n3:4\n", "1 line above"),
        ("Trial 7, June\nBy: me\nx,y\n1,2.5\n3,4\n", "2 lines above"),
        ("Rows,2\nSite,7\n\nx,y\n1,2.5\n3,4\n", "2 lines above"),
        ("x,y\n(s),(m)\n1,2.5\n3,4\n", "line 2"),
        ("x,y\n-,-\n1,2.5\n3,4\n", "line 2"),
        ("x,y\n1,2.5\n3,4\nTotal,6.5\n", "below the data, at line 4"),
        ("x y\n1 2.5\n3 4\nMade on 3 May\n", "below the data"),
        ("x,y\n1,2.5\n#9,9\n3,4\n", "comment, at line 3"),
        ("x,y\n1,2.5\nx,y\n3,4\n", "repeating the header"),
    ],
)
def test_the_table_is_found_and_skipped_lines_are_told(text, note):
    reading = read_text(text)
    assert {c.name: list(c.values) for c in reading.table.columns} == {"x": [1, 3], "y": [2.5, 4]}
    assert [note in said for said in reading.notes([])] == ([True] if note else [])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1,2\n3,4\n", ("c1", "c2")),
        ("5.1,setosa\n4.9,setosa\n", ("c1", "c2")),
        ("x,x,,x_2\n1,2,3,4\n", ("x", "x_3", "c3", "x_2")),
        ("Country,2015,2016\nChad,1,2\nPeru,3,4\n", ("Country", "2015", "2016")),
        ("city      head count\nNew York  12\nRome      4\n", ("city", "head count")),
        ('"body\nmass",y\n1,2\n', ("body mass", "y")),
    ],
)
def test_names(text, names):
    assert read_text(text).table.names == names


def test_header_and_delimiter_can_be_overruled():
    assert read_text("10,20\n1,2\n", ReadOptions(header=True)).table.names == ("10", "20")
    years = "Chad,2015,2016\nPeru,1,2\n"
    assert read_text(years).ambiguous([])
    assert len(read_text(years, ReadOptions(header=False)).table) == 2
    one_or_two = "length\n1,5\n2,5\n"
    assert read_text(one_or_two).ambiguous([])
    assert read_text(one_or_two, ReadOptions(delimiter=",")).table.names == ("c1", "c2")


def test_decimal_commas_that_split_into_columns_are_not_passed_in_silence():
    assert read_text("x,y\n1,5,2,5\n3,1,4,2\n").ambiguous([])


def test_a_stray_quote_swallows_no_rows():
    assert list(read_text('n,x\n"a,1\nb,2\n"c",3\n').table["x"].values) == [1, 2, 3]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "2,000", "12,34,567"], [1234.5, 2000, 1234567]),
        (["1.234,5", "2.000", "1\u00a0000,5"], [1234.5, 2000, 1000.5]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["−2", "(3)", "4-", "$5", "6 €", "1D-2", "1'000"], [-2, -3, -4, 5, 6, 0.01, 1000]),
        (["1", "NA", "", "#DIV/0!", "n/a", "-", "nan"], [1, nan, nan, nan, nan, nan, nan]),
    ],
)
def test_numbers(cells, values):
    reading = column(cells)
    assert_array_equal(reading.table["a"].values, values)
    assert reading.choose(None, None) == (("a",), ("b",))
    assert not reading.ambiguous(["a"])


def test_the_decimal_option_settles_only_ambiguous_columns():
    text = "a\tb\n1,234\t1.5\n2,500\t2.25\n"
    guessed, told = read_text(text), read_text(text, ReadOptions(decimal=","))
    assert list(guessed.table["a"].values) == [1234, 2500]
    assert guessed.ambiguous(["a"]) and not guessed.ambiguous(["b"])
    assert "“1,234” was read as 1234" in guessed.notes(["a"])[0]
    assert [list(c.values) for c in told.table.columns] == [[1.234, 2.5], [1.5, 2.25]]
    assert not told.ambiguous(["a"])


def test_a_lone_point_among_decimal_commas_is_a_doubtful_thousands_mark():
    text = "a;b\n1.234;1,5\n2.500;2\n"
    assert read_text(text).table["a"].values[0] == 1234
    assert read_text(text).ambiguous(["a"])
    assert read_text(text, ReadOptions(decimal=".")).table["a"].values[0] == 1.234


def test_a_declared_missing_code():
    reading = read_text("Missing: -999\nx,y\n1,-999\n2,3\n")
    assert_array_equal(reading.table["y"].values, [nan, 3])
    assert "-999 was read as missing" in reading.notes(["y"])[-1]


@pytest.mark.parametrize(
    "cell", ["2024-01-31", "31/01/2024", "1/31/2024", "31.01.2024", "31 Jan 2024", "Jan 31, 2024"]
)
def test_dates(cell):
    reading = column([cell, "NA"])
    assert_array_equal(reading.table["a"].values, [*days((2024, 1, 31)), nan])
    assert reading.table["a"].kind == "date" and not reading.ambiguous(["a"])


def test_times_of_day_and_offsets():
    cells = ["1970-01-02 06:00", "1970-01-02 6:00 PM", "1970-01-02T00:00:00+06:00"]
    assert list(column(cells).table["a"].values) == [1.25, 1.75, 0.75]


@pytest.mark.parametrize(
    ("order", "day"), [(None, (2005, 3, 4)), ("dmy", (2005, 4, 3)), ("ymd", (2003, 4, 5))]
)
def test_ambiguous_dates(order, day):
    reading = column(["03/04/05"], dates=order)
    assert list(reading.table["a"].values) == days(day)
    assert reading.ambiguous(["a"]) == (order is None)


def test_text_becomes_levels():
    sizes = column(["big", "none", "NA", "big"]).table["a"]
    assert (sizes.kind, sizes.levels) == ("text", ("big", "none"))
    assert_array_equal(sizes.values, [0, 1, nan, 0])


@pytest.mark.parametrize(
    ("text", "given", "chosen"),
    [
        ("a,b,c,kind\n1,2,3,u\n", (None, None), (("a", "b"), ("c",))),
        ("a,b,c\n1,2,3\n", (["C"], None), (("c",), ("b",))),
        ("a,b,c\n1,2,3\n", (None, ()), (("a", "b", "c"), ())),
        ("a,b,kind\n1,2,u\n", (None, None, True), (("a", "b"), ("kind",))),
        (",x,y\n0,5,6\n1,7,8\n", (None, None), (("x",), ("y",))),
        ("rownames,x,y\n1,5,6\n", (None, None), (("x",), ("y",))),
        ('"x" "y"\n"1" 5 6\n"2" 7 8\n', (None, None), (("x",), ("y",))),
        ("day,y\n2024-01-01,1\n", (None, None), (("day",), ("y",))),
        ("day,x,y,blank\n2024-01-01,1,2,\n", (None, None), (("x",), ("y",))),
        ("x,y,z\n1,2,3\n2,3,4o\n", (["x"], ["y"]), (("x",), ("y",))),
    ],
)
def test_choice_of_columns(text, given, chosen):
    assert read_text(text).choose(*given) == chosen


@pytest.mark.parametrize(
    ("inputs", "outputs", "message"),
    [
        (["w"], None, "no column “w”"),
        (["x"], ["x"], "both an input and an output"),
        (["x", "x"], None, "twice"),
        (None, ["kind"], "Line 2, column “kind”: “u” is text"),
        (None, ["day"], "can only be an input"),
    ],
)
def test_bad_choices(inputs, outputs, message):
    with pytest.raises(InputError, match=message):
        read_text("day,kind,x,y\n2024-01-01,u,1,2\n").choose(inputs, outputs)


@pytest.mark.parametrize("cell", ["4o", "about 4", "inf", "1e200", "1_0", "4,5"])
@pytest.mark.parametrize("row", [0, 1, 2])
def test_the_defaults_never_pass_over_a_typo(cell, row):
    cells = ["1.5", "2.5"]
    cells.insert(row, cell)
    reading = read_text("a;b;c\n" + "".join(f"1;2;{each}\n" for each in cells))
    with pytest.raises(InputError, match=f"Line {row + 2}, column “c”: “{cell}”"):
        reading.choose(None, None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("x,y\n", "no rows"),
        ("x,y\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells"),
        ("x y\n1 2\n3\n4 5\n", "Line 3 has 1 cell "),
    ],
)
def test_text_that_is_no_table(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


def test_a_delimiter_is_one_character():
    assert ReadOptions(delimiter="tab").delimiter == "\t"
    with pytest.raises(InputError, match="one character"):
        ReadOptions(delimiter=";;")
