"""Files as courses, spreadsheets and programs leave them: encodings, comments, arrays, formats."""

import io
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest

from lfd_gui.document.data import Data
from lfd_gui.document.document import Document
from lfd_gui.document.table import Column, Table
from lfd_gui.files.export.tables import whole_table
from lfd_gui.files.reading import ReadOptions, read_table, read_text
from lfd_gui.files.reading.opening import document_from, matched, notes_on
from lfd_gui.model.data.column_type import ColumnType
from lfd_gui.model.errors import InputError

SAMPLES = Path(__file__).parents[1] / "samples"
POINTS = [[1, 2.5], [3, 4], [5, -6]]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "table.dat").write_bytes(content)
        return read_table(tmp_path / "table.dat", ReadOptions(**options))

    return read


def rows(reading):
    return np.column_stack([column.values for column in reading.table.columns]).tolist()


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("text", "encoding", "guess"),
    [
        ("Δt,Δv\n1,2\n3,4\n", "utf-8", None),
        ("weeks,rent\n" + "1,£2\n3,£4\n" * 50, "utf-8", None),
        ("weeks,rent\n" + "1,£2\n3,£4\n" * 50, "cp1252", "Windows-1252"),
        ("身高(厘米),体重(公斤)\n1,2\n3,4\n", "gbk", "GB18030"),
    ],
    ids=["greek", "pounds", "windows-pounds", "chinese"],
)
def test_text_keeps_its_letters_and_a_guess_is_told(read, text, encoding, guess):
    reading = read(text.encode(encoding))
    assert ",".join(reading.table.names) == text.split("\n")[0]
    assert rows(reading)[:2] == [[1, 2], [3, 4]]
    told = [guess in note and "encoding option" in note for note in reading.notes([])]
    assert told == ([True] if guess else [])
    assert not read(text.encode(encoding), encoding=encoding).notes([])


@pytest.mark.parametrize(
    "text",
    [
        "1 2.5 # first try\n3 4\n5 -6\n",
        "x y # in metres\n1 2.5 # a\n3 4 # b c\n5 -6 # 7 8 9\n",
        'x,y\n1,2.5 # was 2,4\n3,4#the 5" one\n5,-6,# odd\n',
        "x;y\n1;2,5 # a\n3;4\n5;-6 #\n",
        "x\ty\n1\t2.5\t# a\n3\t4\n5\t-6\n",
    ],
)
def test_a_comment_after_the_data(text):
    reading = read_text(text)
    assert rows(reading) == POINTS
    assert ["comment that ends" in note for note in reading.notes([])] == [True]


def test_a_comment_deep_in_a_file():
    lines = "1.5,2,oak\n" * 20_000
    table = read_text(lines + "3,4,elm # felled\n" + lines).table
    assert (len(table), table["c3"].levels) == (40_001, ("oak", "elm"))


@pytest.mark.parametrize("cell", ["Lot # 4", "C#", "#ff0000", "Flat #B", '"7 # up"', "#tag"])
def test_a_hash_in_a_cell_is_no_comment(cell):
    table = read_text(f"x,kind,# of rooms\n1,{cell},2\n3,{cell},#N/A\n").table
    assert table.names == ("x", "kind", "# of rooms")
    assert table["kind"].levels == (cell.strip('"'),)
    assert table["# of rooms"].values[0] == 2


@pytest.mark.parametrize(
    ("above", "names"),
    [
        ("# t v\n#\n", ("t", "v")),
        ("# t v\n\n", ("t", "v")),
        ("# falling ball\n# t v\n# ---- ----\n# made on 3 May\n", ("t", "v")),
        ("% t v\n", ("t", "v")),
        ("% trial one\n%t v\n", ("t", "v")),
        ("%fat mass\n", ("%fat", "mass")),
        ("# only some words here\n#\n", ("c1", "c2")),
    ],
)
def test_a_header_in_a_comment(above, names):
    reading = read_text(above + "1 2.5\n3 4\n5 -6\n")
    assert (reading.table.names, rows(reading)) == (names, POINTS)
    assert reading.choose(["c2"], ["c1"]) == (names[1:], names[:1])


def test_a_row_of_names_wins_over_a_comment_further_up():
    text = "# growth by year\n\nland 2015 2016\nChad 1 2\n"
    assert read_text(text).table.names == ("land", "2015", "2016")


def test_prose_as_wide_as_the_table_is_skipped_with_no_header():
    reading = read_text("Made in 1998\n1 2 3\n4 5 6\n", ReadOptions(header=False))
    assert rows(reading) == [[1, 2, 3], [4, 5, 6]]


def test_a_name_keeps_its_percent_sign_and_answers_without_it():
    reading = read_text("% fat,mass\n1,2\n3,4\n")
    assert reading.choose(["fat"], None) == (("% fat",), ("mass",))


def test_a_column_named_like_a_place_wins():
    reading = read_text("c2,b,c\n1,2,3\n")
    assert reading.choose(["c2"], ["c3"]) == (("c2",), ("c",))
    with pytest.raises(InputError, match="no column “c4”"):
        reading.choose(["c4"], None)


def test_test_data_under_a_comment_of_prose_matches_by_position():
    table, _ = matched(
        read_text("# test data\n\n1 2\n3 4\n"), [ColumnType("t"), ColumnType("v")], ("t",), ("v",)
    )
    assert table.names == ("t", "v")


@pytest.mark.parametrize(
    "prose", ["Spring trial\n", "2 columns\nLoad\nStretch\n", "By me, in May\n", "Made in 1998\n"]
)
def test_prose_above_a_table_with_no_header(prose):
    reading = read_text(prose + "1 2.5\n3 4\n5 -6\n", ReadOptions(header=False))
    assert (reading.table.names, rows(reading)) == (("c1", "c2"), POINTS)
    assert "above the data" in reading.notes([])[0]


@pytest.mark.parametrize(
    "text",
    [
        str(POINTS),
        str(np.array(POINTS)),
        repr(np.array(POINTS, dtype="f4")),
        str(list(map(tuple, np.array(POINTS)))),
        "data = np.array([\n    [1, 2.5],  # first\n    [3, 4],\n    [5, -6],\n])\n",
        "[1, 2.5]\n[3, 4]\n[5, -6]\n",
        "x = [1, 3, 5]\ny = [2.5, 4, -6]\n",
        ">>> print(a)\n" + str(np.array(POINTS)),
        "x y\n" + str(np.array(POINTS)),
    ],
)
def test_a_printed_array(read, text):
    for reading in (read_text(text), read(text.encode())):
        assert (rows(reading), reading.notes(reading.table.names)) == (POINTS, [])


def test_printed_rows_that_wrap_and_a_flat_list():
    wide = np.arange(90).reshape(3, 30) * 1.125
    assert rows(read_text(str(wide))) == wide.tolist()
    assert rows(read_text("[1, 2, 3]")) == [[1], [2], [3]]
    assert read_text("[[1, 'a, b'], [2, 'c']]").table["c2"].levels == ("a, b", "c")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (str(np.ones((999, 2))), "in place of some values"),
        ("[[1, 2], [3]]", "differ in length"),
        (str(np.ones((2, 2, 2))), "more than two dimensions"),
    ],
)
def test_an_array_that_is_no_whole_table_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


def test_brackets_in_a_table_are_no_array():
    assert read_text('bin,n\n"[0, 5)",2\n"[5, 9)",3\n').table["bin"].levels == ("[0, 5)", "[5, 9)")
    assert rows(read_text("x,y\n1,2\n3,4\n[1]\n")) == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("first", "is_told"),
    [(",2.5,7.5", True), ("0,1,2", True), ("400,450,500", True), ("0.5,1,2", False)],
)
def test_a_first_row_that_could_be_a_header_is_told(first, is_told):
    text = f"{first}\n1.5,2.5,3.5\n2.5,1.5,0.5\n3.5,4.5,1.5\n"
    assert ["was taken as data" in note for note in read_text(text).notes([])] == [True] * is_told
    assert not read_text(text, ReadOptions(header=False)).notes([])


def test_columns_that_the_defaults_leave_out_are_named():
    reading = read_text("x,paid,late,day,y\n1,Yes,True,2024-01-31,2\n3,No,False,2024-02-01,4\n")
    assert reading.left_out(("x", "y")) == [
        "Left out as text, not numbers: “paid”, “late”.",
        "Left out as dates: “day”.",
    ]


def growth_with(old, new):
    with zipfile.ZipFile(SAMPLES / "growth.xlsx") as book:
        members = {name: book.read(name) for name in book.namelist()}
    sheet = members["xl/worksheets/sheet2.xml"]
    assert old in sheet
    return zipped(members | {"xl/worksheets/sheet2.xml": sheet.replace(old, new)})


def test_a_workbook_formatted_to_its_far_corner_is_small(read):
    far = b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    assert len(read(growth_with(b"</sheetData>", far)).table) == 3
    stated = b'<dimension ref="A1:XFD1048576" was="'
    assert len(read(growth_with(b'<dimension ref="', stated)).table) == 3


def test_a_spill_error_is_a_missing_cell(read):
    content = growth_with(b"#DIV/0!", b"#SPILL!")
    np.testing.assert_array_equal(read(content).table["height"].values, [10, np.nan, 14.5])


FOREIGN = {
    "damaged or incomplete MATLAB file": b"MATLAB 5.0 MAT-file, Platform: posix".ljust(124)
    + b"\0\1IM\n1 2\n3 4\n",
    "damaged or incomplete npz file": zipped({"x.npy": b""}),
    "a zip archive": zipped({"table.csv": b"1,2\n"}),
    "a document, not a table": zipped({"document.json": b"{}"}),
    "a Python pickle": pickle.dumps(POINTS),
    "a JSON file": b'[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]',
    "a web page": b"<!DOCTYPE html>\n<p>1 2</p>",
    "libsvm": b"1 1:0.25 3:2\n-1 2:4\n1\n",
    "not text": np.random.default_rng(0).bytes(2000) + b"\n1 2\n3 4\n",
}


@pytest.mark.parametrize("encoding", [None, "latin1"])
@pytest.mark.parametrize("kind", FOREIGN)
def test_a_format_that_is_not_read_is_named(read, kind, encoding):
    with pytest.raises(InputError, match=kind):
        read(FOREIGN[kind], encoding=encoding)


@pytest.mark.parametrize(
    "names",
    [("x", "y"), ("2015", "2016"), ("-x", "=y"), ("2x", "3y"), ("%fat", "year²"), ("NA", "7")],
)
@pytest.mark.parametrize("test", [[False, False, False], [False, True, False]])
def test_exported_data_reopens_with_its_names_and_test_marks(read, names, test):
    kinds = Column("set", np.array([0.0, 1, 0]), "text", ("+", "-"))
    table = Table((kinds, *map(Column, names, np.array(POINTS).T)))
    exported = whole_table(Document.of(Data(table, names[:1], names[1:], np.array(test))))
    reading = read(b"\xef\xbb\xbf" + exported)
    data = document_from(reading, "Again").data
    assert (data.table.names, data.inputs, data.outputs) == (table.names, names[:1], names[1:])
    assert (data.sets.tolist(), data.table["set"].levels) == (test, ("+", "-"))
    assert ["1 of 3 rows as test" in note for note in notes_on(reading, data)] == [True] * any(test)
