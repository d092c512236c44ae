"""MATLAB, npz and ARFF files, x and y in two files, and one variable to a row."""

import io
import struct
import zipfile
from contextlib import suppress
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from lfd_gui.files.reading import ReadOptions, read_table, read_text
from lfd_gui.files.reading.two_files import inputs_first
from lfd_gui.model.errors import InputError

X = np.array([[1.0, 10], [2, 30], [3, 20], [4, 50]])
Y = np.array([1.5, 2.5, 4.0, 8.0])
ACROSS = ReadOptions(transpose=True)


def values(reading):
    return {column.name: column.values.tolist() for column in reading.table.columns}


@pytest.fixture(params=["mat", "compressed mat", "npz"])
def saved(request, tmp_path):
    def save(**arrays):
        path = tmp_path / "arrays"
        with path.open("wb") as stream:
            if request.param == "npz":
                np.savez_compressed(stream, **arrays)
            else:
                scipy.io.savemat(stream, arrays, do_compression=request.param != "mat")
        return path

    return save


def test_x_and_y_are_the_inputs_and_outputs_in_any_case_and_order(saved):
    reading = read_table(saved(Y=Y, rate=0.1, x=X))
    assert values(reading) == {"x1": [1, 2, 3, 4], "x2": [10, 30, 20, 50], "Y": Y.tolist()}
    assert reading.choose(None, None) == (("x1", "x2"), ("Y",))
    assert "“rate”" in reading.notes([])[0]
    assert read_table(saved(X=Y, y=X)).choose(None, None) == (("X",), ("y1", "y2"))


@pytest.mark.parametrize("endings", [("", "val", "test"), ("_train", "_valid", "_Test")])
def test_endings_mark_the_three_sets(saved, endings):
    arrays = {}
    for ending, rows in zip(endings, ([0, 1], [2, 3], [3, 0]), strict=True):
        arrays |= {f"X{ending}": X[rows], f"y{ending}": Y[rows]}
    reading = read_table(saved(**arrays))
    sets = [reading.sets.levels[int(code)] for code in reading.sets.values]
    assert sets == ["train"] * 2 + ["validation"] * 2 + ["test"] * 2
    assert values(reading)["y"] == Y[[0, 1, 2, 3, 3, 0]].tolist()


def test_other_variables_are_chosen_by_name_or_by_sheet(saved):
    path = saved(t=np.arange(9.0), u=np.ones(9), A=X, b=Y)
    assert read_table(path).table.names == ("t", "u")
    reading = read_table(path, wanted=["A", "b"])
    assert reading.choose(["A"], ["b"]) == (("A1", "A2"), ("b",))
    assert values(read_table(path, ReadOptions(sheet=reading.sheet))) == values(reading)
    with pytest.raises(InputError, match="differ in length: 9 and 4 rows"):
        read_table(path, wanted=["t", "b"])


def test_matrices_with_a_point_to_a_column_are_transposed_on_request(saved):
    path = saved(X=X.T, y=Y[None])
    with pytest.raises(InputError, match="match with the option to transpose"):
        read_table(path)
    assert values(read_table(path, ACROSS))["X2"] == [10, 30, 20, 50]


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"X": X, "y": Y[:3]}, "differ in length: 4 and 3"),
        ({"a": Y, "b": Y[:3]}, "differ in length: 4 and 3"),
        ({"X": X, "y": Y, "Xval": Y, "yval": Y}, "number of columns: 2 and 1"),
        ({"X": np.array([[1], "a"], object), "y": Y}, "cell array|pickled objects"),
        ({"X": X * 1j, "y": Y}, "complex"),
        ({"X": np.ones((4, 2, 2)), "y": Y}, "not rows and columns"),
    ],
)
def test_unusable_variables_are_refused_with_the_cause(saved, arrays, cause):
    with pytest.raises(InputError, match=cause):
        read_table(saved(**arrays))


def test_a_file_cut_short_anywhere_is_refused(saved):
    path = saved(X=X, y=Y)
    content = path.read_bytes()
    for end in range(len(content) - 40, len(content) - 8, 3):
        path.write_bytes(content[:end])
        with pytest.raises(InputError, match="damaged"):
            read_table(path)


@pytest.mark.parametrize("tag", [b"\xc8\0\0\0\x40\0\0\0", b"\x09\0\0\0\0\0\0\x7f"])
def test_values_of_an_unknown_type_or_a_false_size_are_refused(tmp_path, tag):
    path = tmp_path / "data.mat"
    scipy.io.savemat(path, {"X": X, "y": Y})
    path.write_bytes(path.read_bytes().replace(b"\x09\0\0\0\x40\0\0\0", tag))
    with pytest.raises(InputError, match="damaged"):
        read_table(path)


@pytest.mark.parametrize(
    ("arrays", "roles"),
    [
        ({"b": Y, "A": X}, (("A1", "A2"), ("b",))),
        ({"target": Y, "data": X[:, 0]}, (("data",), ("target",))),
        ({"targets": X, "t": Y}, (("t",), ("targets1", "targets2"))),
    ],
)
def test_the_order_of_saving_does_not_make_an_output_an_input(saved, arrays, roles):
    assert read_table(saved(**arrays)).choose(None, None) == roles


@pytest.mark.parametrize("kind", [object, str])  # a cell array, and a padded matrix of characters
def test_class_names_in_matlab_are_text(tmp_path, kind):
    names = np.array(["lark", "égret", "", "lark"], kind)
    others = {"about": np.array(list("abcde"), kind), "raw": np.array(["a", 1, 2, 3], object)}
    scipy.io.savemat(tmp_path / "a.mat", {"species": names, "meas": X} | others)
    reading = read_table(tmp_path / "a.mat")
    assert reading.choose(None, None, labels=True) == (("meas1", "meas2"), ("species",))
    assert (reading.table["species"].levels, reading.sheets) == (("lark", "égret"), ())
    np.testing.assert_array_equal(reading.table["species"].values, [0, 1, np.nan, 0])


def test_bytes_that_are_not_utf_8_stay_distinct_words(tmp_path):
    np.savez(tmp_path / "a.npz", X=np.array([b"caf\xe9", b"caf\xe8", b"tea", b"tea"]), y=Y)
    assert read_table(tmp_path / "a.npz").table["X"].levels == ("café", "cafè", "tea")


def test_an_object_in_a_matlab_file_is_left_out(tmp_path):
    path = tmp_path / "a.mat"
    scipy.io.savemat(path, {"X": X, "y": Y})
    opaque = struct.pack("<6I2H4s2H4s", 14, 32, 6, 8, 17, 0, 1, 4, b"note", 1, 4, b"MCOS")
    content = path.read_bytes()
    path.write_bytes(content[:128] + opaque + content[128:])
    reading = read_table(path)
    assert values(reading)["y"] == Y.tolist()
    assert "“note” (an object" in reading.notes([])[0]


@pytest.mark.parametrize("x", [scipy.sparse.csc_array(X), np.array(list("abab"), object)])
def test_no_damaged_word_of_a_matlab_file_kills_the_process(tmp_path, x):
    path = tmp_path / "a.mat"
    scipy.io.savemat(path, {"X": x, "y": Y})
    content = path.read_bytes()
    assert len(read_table(path).table) == 4
    for place, byte in product(range(128, len(content), 4), (0, 14, 218)):
        path.write_bytes(content[:place] + bytes([byte]) + content[place + 1 :])
        with suppress(InputError):
            read_table(path)


def test_matlab_versions(tmp_path):
    path = tmp_path / "data.mat"
    scipy.io.savemat(path, {"X": scipy.sparse.csc_array(X), "y": Y}, format="4")
    assert values(read_table(path))["X2"] == [10, 30, 20, 50]
    path.write_bytes(b"MATLAB 7.3 MAT-file".ljust(512) + b"\x89HDF")
    with pytest.raises(InputError, match=r"MATLAB 7\.3 file.*-v7"):
        read_table(path)
    path.write_text("# name: X\n# type: matrix\n 1\n 2\n\n# name: y\n# type: matrix\n 3\n 4\n")
    with pytest.raises(InputError, match="Octave"):
        read_table(path)


def test_limits_are_met_before_anything_is_unpacked(tmp_path):
    header = io.BytesIO()
    about = {"descr": "<f8", "fortran_order": False, "shape": (30_000_000,)}
    np.lib.format.write_array_header_1_0(header, about)
    with zipfile.ZipFile(tmp_path / "huge.npz", "w") as archive:  # the values are not even there
        archive.writestr("X.npy", header.getvalue())
        archive.writestr("y.npy", header.getvalue())
    with pytest.raises(InputError, match="more than 20,000,000 rows"):
        read_table(tmp_path / "huge.npz")
    scipy.io.savemat(tmp_path / "huge.mat", {"A": scipy.sparse.csc_array((1_000_000, 10_000))})
    with pytest.raises(InputError, match="more than 100,000,000 cells"):
        read_table(tmp_path / "huge.mat")
    attributes = "".join(f"@attribute a{j} real\n" for j in range(1_000))
    with pytest.raises(InputError, match="more than 100,000,000 cells"):
        read_text(f"@relation r\n{attributes}@data\n" + "x\n" * 100_002)


ARFF = """% Frogs, it's said
@RELATION 'two ponds'

@attribute 'depth (m)'\tREAL
@attribute "é" { low , 'very high, 5%', été}
@attribute seen date "yyyy-MM-dd HH:mm"
@attribute frogs {0,1}
@data
1.5,low,"1970-01-02 12:00",0 % a comment
?, 'very high, 5%', ?, 1

3,été,'1970-01-03 00:00',?
"""


def test_arff_keeps_its_names_levels_dates_and_gaps():
    table = read_text(ARFF).table
    assert table.names == ("depth (m)", "é", "seen", "frogs")
    assert table["é"].levels == ("low", "very high, 5%", "été")
    expected = [[1.5, np.nan, 3], [0, 1, 2], [1.5, np.nan, 2], [0, 1, np.nan]]
    np.testing.assert_array_equal([column.values for column in table.columns], expected)


@pytest.mark.parametrize(
    ("row", "cause"),
    [("1,low,?,0,9", "Line 13 has 5 values"), ("1,odd,?,0", "Line 13 .*odd"), ("{0 1}", "sparse")],
)
def test_a_bad_row_of_arff_is_named(row, cause):
    with pytest.raises(InputError, match=cause):
        read_text(ARFF + row)


def test_arff_declares_strings_and_codes_to_be_categories():
    header = "@relation r\n@attribute s string\n@attribute k{1,2,3}\n@attribute y real\n@data\n"
    table = read_text(header + "'it\\'s, 5%',1,2\n?,3,4\n7,2,7\n").table
    assert table.names == ("s", "k", "y")
    assert (table["s"].levels, table["k"].levels) == (("it's, 5%", "7"), ("1", "3", "2"))
    assert table["y"].values.tolist() == [2, 4, 7]


@pytest.mark.parametrize(
    ("pattern", "cell"),
    [
        ("", "1970-02-03T18:00:00"),
        ("\"yyyy-MM-dd'T'HH:mm:ssZ\"", "1970-02-03T19:00:00+0100"),
        ("'d/M/yy h:mm a'", "'3/2/70 6:00 PM'"),
        ('"dd MMM yyyy, HH"', '"03 Feb 1970, 18"'),
    ],
)
def test_arff_dates_follow_their_declared_pattern(pattern, cell):
    table = read_text(f"@relation r\n@attribute d date {pattern}\n@data\n{cell}\n").table
    assert (table["d"].kind, table["d"].values.tolist()) == ("date", [33.75])


def test_two_digit_years_in_arff_lie_in_the_past():
    table = read_text("@relation r\n@attribute d date M/d/yy\n@data\n1/1/68\n?\n1/1/70\n").table
    np.testing.assert_array_equal(table["d"].values, [-731, np.nan, 0])


@pytest.mark.parametrize(
    "text",
    ["Growth\nx,1,2,3\n# note\ny,2.5,4,6\n", "x;1;2;3\ny;2,5;4;6", "x 1 2 3\ny  2.5 4 6\n"],
)
def test_rows_become_variables_with_their_names(text):
    assert values(read_text(text, ACROSS)) == {"x": [1, 2, 3], "y": [2.5, 4, 6]}


def test_transposing_serves_arrays_and_rows_past_the_limit_on_columns(tmp_path):
    np.save(tmp_path / "a.npy", X.T)
    assert values(read_table(tmp_path / "a.npy", ACROSS))["c2"] == [10, 30, 20, 50]
    assert values(read_text(repr(X.T), ACROSS))["c2"] == [10, 30, 20, 50]
    long = np.arange(42_000.0).reshape(2, -1)
    np.savetxt(tmp_path / "long.csv", long, "%g", ",")
    with pytest.raises(InputError, match="transpose"):
        read_table(tmp_path / "long.csv")
    assert values(read_table(tmp_path / "long.csv", ACROSS))["c2"] == long[1].tolist()
    with pytest.raises(InputError, match="Line 2 has 2 cells and line 1 has 3"):
        read_text("1,2,3\n4,5\n", ACROSS)


def test_only_a_table_far_wider_than_tall_suggests_transposing():
    wide = "1.5,2,3,4,5,6,7,8\n2.5,4,6,8,9,9,9,9\n"
    assert "transpose" in read_text(wide).hint
    assert read_text(wide, ACROSS).hint is None
    assert read_text(wide * 2).hint is None


@pytest.mark.parametrize("y", ["5\n6\n8\n", "5 6 8\n", ",y\n0,5\n1,6\n2,8\n"])
@pytest.mark.parametrize(("x", "transpose"), [("1 2\n3 4\n5 7\n", False), ("1 3 5\n2 4 7", True)])
def test_outputs_come_from_a_second_file(tmp_path, x, transpose, y):
    if transpose and "y" in y:
        y = "y,5,6,8\n"
    (tmp_path / "x").write_text(x)
    (tmp_path / "y").write_text(y)
    reading = read_table(tmp_path / "x", ReadOptions(transpose=transpose, y_file=tmp_path / "y"))
    assert values(reading) == {"c1": [1, 3, 5], "c2": [2, 4, 7], "y": [5, 6, 8]}


@pytest.mark.parametrize(
    ("x", "y", "pairs"),
    [
        ('x\n1\n""\n3\n4\n', 'y\n1\n2\n""\n4\n', [1, 4]),
        ("1\n\n3\n4\n", "1\n2\n\n4\n", [1, 4]),
        ("x\n\n2\n3\n4\n", 'y\n1\n2\n3\n""\n', [2, 3]),
        ("1,0\n,\n3,0\n4,0\n", "1,2,,4\n", [1, 4]),
        ("1,0\n2,0\n# note\n3,0\n", "1\n\n3\n\n", [1, 3]),
        ("1,0\n\n2,0\n\n3,0\n", "1\n2\n3\n\n\n", [1, 2, 3]),
        ("1\n\n2\n\n3\n\n", "1\n2\n3\n", [1, 2, 3]),
        ("1\n2\n3\n", "1\n2\n3\n\n", [1, 2, 3]),
        ("1,0\n\n2,0\n3,0\n\n", "1\n2\n3\n", [1, 2, 3]),
        ("1,0\n2,0\n3,0\n", "1\n\n2\n3\n\n", [1, 2, 3]),
        ("1\n2\n3\n \n", "1\n2\n3", [1, 2, 3]),
        ("1\n\n3\n4\n\n", "1\n2\n\n4\n", [1, 4]),
    ],
)
def test_an_empty_row_does_not_put_two_files_out_of_step(tmp_path, x, y, pairs):
    (tmp_path / "x").write_text(x)
    (tmp_path / "y").write_text(y)
    x, *_, y = values(read_table(tmp_path / "x", ReadOptions(y_file=tmp_path / "y"))).values()
    assert [(a, b) for a, b in zip(x, y, strict=True) if a + b > 0] == [(a, a) for a in pairs]


@pytest.mark.parametrize(
    "texts",
    [
        ("1\n\n3\n4\n", "1\n2\n3\n"),
        ("1\n\n3\n4\n", "1\n2\n3\n\n"),
        ("1,0\n,\n3,0\n4,0\n", "1\n2\n3\n\n"),
    ],
)
@pytest.mark.parametrize("names", ["xy", "yx"])
def test_an_empty_line_that_a_missing_last_value_could_answer_is_refused(tmp_path, names, texts):
    for name, text in zip(names, texts, strict=True):
        (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="empty line before its row 2 of data"):
        read_table(tmp_path / "x", ReadOptions(y_file=tmp_path / "y"))


def test_long_files_stay_in_step(tmp_path):
    for name, gap in (("x", 15_000), ("y", 40_000)):
        (tmp_path / name).write_text("".join(f"{'' if i == gap else i}\n" for i in range(60_000)))
    x, y = read_table(tmp_path / "x", ReadOptions(y_file=tmp_path / "y")).table.columns
    assert np.flatnonzero(x.values != y.values).tolist() == [15_000, 40_000]


def test_two_files_must_be_of_one_length(tmp_path):
    (tmp_path / "x").write_text("1\n2\n3\n")
    options = ReadOptions(y_file=tmp_path / "y")
    (tmp_path / "y").write_text("cat\ndog\ncat\n")
    assert read_table(tmp_path / "x", options).table["y"].levels == ("cat", "dog")
    (tmp_path / "y").write_text("1\n2\n")
    with pytest.raises(InputError, match="“x” has 3 rows and “y” has 2"):
        read_table(tmp_path / "x", options)


@pytest.mark.parametrize(
    "names",
    [("q1x.dat", "q1y.dat"), ("day_x.txt", "day_y.txt"), ("X.npy", "Y.npy"), ("a", "labels.csv")],
)
def test_names_tell_which_file_holds_y(names):
    x, y = map(Path, names)
    assert inputs_first(x, y) == inputs_first(y, x) == (x, y, True)
