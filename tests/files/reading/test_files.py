"""Formats, encodings, damaged files, and files of many blocks."""

import gzip
import io
import json
from math import nan
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lfd_gui.files.reading import ReadOptions, options, read_table
from lfd_gui.model.errors import InputError
from lfd_gui.model.support import progress

SAMPLES = Path(__file__).parents[1] / "samples"
MANY = 20_000


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.dat"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, ReadOptions(**options))

    return read


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    table = read("town,°C\r\nGabès,21\r\n".encode(encoding)).table
    assert (table.names, table["town"].levels) == (("town", "°C"), ("Gabès",))


def test_a_typographic_minus_is_not_taken_for_windows_text(read):
    assert read("size,price\n2104,399.9\n1600,−329.25\n").table["price"].values[1] == -329.25


def test_other_encodings_need_the_option(read):
    content = "город,цена\nМосква,2\nПермь,3\n".encode("cp1251")
    assert "set the encoding option" in read(content).notes([])[0]
    with pytest.raises(InputError, match="set its encoding"):
        read(content, encoding="utf-8")
    with pytest.raises(InputError, match="no encoding “klingon”"):
        read(content, encoding="klingon")
    assert read(content, encoding="cp1251").table.names == ("город", "цена")


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_workbooks(suffix):
    reading = read_table(SAMPLES / f"growth.{suffix}", ReadOptions(decimal=","))
    assert reading.sheet == "Growth"
    assert reading.choose(None, None) == (("rain",), ("height",))
    assert list(reading.table["day"].values) == [19724, 19735, 19786]
    assert list(reading.table["rain"].values) == [1.125, 2.375, 3.625]
    assert_array_equal(reading.table["height"].values, [10, nan, 14.5])


def test_sheets():
    book = SAMPLES / "growth.xlsx"
    assert read_table(book).sheets == ("About", "Growth", "Typo", "Blank")
    for sheet, message in [("Typo", "Row 5, column “y”"), ("Blank", "empty"), ("No", "no sheet")]:
        with pytest.raises(InputError, match=message):
            read_table(book, ReadOptions(sheet=sheet)).choose(None, None)


def test_npy(read):
    assert list(read(npy(np.arange(6).reshape(3, 2))).table["c2"].values) == [1, 3, 5]
    assert read(gzip.compress(npy(np.zeros(2, "f4,i2")))).table.names == ("f0", "f1")
    with pytest.raises(InputError, match="Row 2, column “c1”: “inf”"):
        read(npy([[1, 2], [np.inf, 3]])).choose(None, None)


BAD_FILES = {
    "is empty": b"",
    "encoding": bytes(range(256)) * 8,
    "not text": bytes(range(32)) * 8,
    "incomplete gzip": gzip.compress(b"1,2\n" * 99)[:-9],
    "not an xlsx": (SAMPLES / "growth.xlsx").read_bytes()[:900],
    "damaged, has": (SAMPLES / "growth.xls").read_bytes()[:900],
    "cells, which is the limit": (SAMPLES / "far_corner.xlsx").read_bytes(),
    "pickled": npy(np.array([{}], dtype=object)),
    "incomplete npy": npy(np.ones((9, 2)))[:-9],
    "shape": npy(np.ones((2, 2, 2))),
    "real numbers": npy([1j]),
    "a line of over": gzip.compress(b"1" * 3_000_000),
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_bad_files(read, message):
    with pytest.raises(InputError, match=message):
        read(BAD_FILES[message])


def test_bad_paths(tmp_path):
    with pytest.raises(InputError, match="is a folder"):
        read_table(tmp_path)
    with pytest.raises(InputError, match="no file"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_CELLS", "MAX_BYTES"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(options, limit, 500)
    with pytest.raises(InputError, match="more than 500"):
        read(gzip.compress(b"1,2\n" * 1000))


@pytest.mark.parametrize("line", ["1.5,2\n", "+1.5 .2\n", "NA,2\n"])
@pytest.mark.parametrize("cell", ["4o", "inf", "1e999", "1_0"])
def test_a_typo_deep_in_a_file_is_placed(read, line, cell):
    typo = f"1,{cell}\n" if "," in line else f"1 {cell}\n"
    with pytest.raises(InputError, match=f"Line {MANY + 1}, column “c2”: “{cell}”"):
        read(line * MANY + typo + line * MANY).choose(None, None)


@pytest.mark.parametrize("delimiter", ", ")
@pytest.mark.parametrize("uneven", ["1\n1,2,3\n", "1,2,3\n1\n"])
def test_a_short_and_a_long_row_do_not_cancel_out(read, uneven, delimiter):
    content = "1,2\n" * MANY + uneven + "1,2\n" * MANY
    with pytest.raises(InputError, match="where the table has 2"):
        read(content.replace(",", delimiter))


def test_late_evidence_decides_the_whole_column(read):
    values = read("x;y\n" + "1;1.000\n" * MANY + "2;2,5\n").table["y"].values
    assert set(values) == {1000, 2.5}


def test_an_accent_and_a_footer_at_the_end_of_a_long_file(read):
    reading = read(("x,y\n" + "1.5,2.5\n" * MANY + "Mesuré à Gabès\n").encode("cp1252"))
    assert len(reading.table) == MANY
    assert f"line {MANY + 2}: “Mesuré à Gabès”" in reading.notes([])[-1]


def test_progress_rises_and_can_cancel(read):
    def cancel(fraction):
        if fraction > 0.1:
            raise progress.Cancelled

    seen = []
    with progress.watching(seen.append):
        read("1.5,2.5\n" * MANY)
    assert seen == sorted(seen) and len(set(seen)) > 4 and seen[-1] <= 1
    with progress.watching(cancel), pytest.raises(progress.Cancelled):
        read("1.5,2.5\n" * MANY)


def test_files_from_the_wild(reference):
    cases = json.loads((reference / "cases.json").read_text())
    for case in (case for case in cases if case["topic"] == "files"):
        _, name, _, x_name, _, y_name = case["args"]
        table = read_table(reference / name).table
        points = np.column_stack([np.ones(len(table)), table[x_name].values, table[y_name].values])
        points = points[~np.isnan(points).any(axis=1)]
        assert len(points) == case["expect"]["rows"]
        weights = np.linalg.lstsq(points[:, :2], points[:, 2])[0]
        assert_allclose(weights, case["expect"]["weights"], rtol=1e-7)
