"""Rows that sum up others, and cells that are merged down a column."""

import numpy as np
import pandas as pd
import pytest

from lfd_gui.files.reading import read_table, read_text
from tests.files.reading.test_ordinary import zipped
from tests.files.reading.workbooks import ods_members

ABOVE = "shop,x,y\nA,1,2.1\nB,2,3.9\nC,3,6.2\n"
BELOW = "D,4,8.1\nE,6,9.7\n"
BARE = "x,y\n1,2.1\n2,3.9\n3,6.2\n4,8.1\n6,9.7\n7,9.9\n"


@pytest.mark.parametrize(
    "text",
    [
        ABOVE + BELOW + "Mean,3.2,6\nSD,1.92,3.07\n",
        ABOVE + BELOW + "\nMin,1,2.1\nMax,6,9.7\nn,5,5\nStd. dev.,1.9,3.1\nS.E.M.,0.86,1.37\n",
        ABOVE + "Subtotal,6,12.2\n" + BELOW + "All,16,30\n",
        ABOVE + "North Total,6,12.2\n" + BELOW + "South Total,10,17.8\nGrand Total,16,30\n",
        ABOVE + "Average,2,4.07\n" + BELOW + "Average,5,8.9\n",
        ABOVE + "Sum of north,6,12.2\n" + BELOW + "Sum of south,10,17.8\n",
        ABOVE + BELOW + "SD,1.92,3.07\n",
        ABOVE + BELOW + "Mean of all shops,3.2,6\n",
        ABOVE.replace("y\n", "y\nTOTAL,16,30\n") + BELOW,
        ABOVE + BELOW + "Average,3.5,6.4\n",  # weighted
        ABOVE + BELOW + "M,3.2,6\nSD,1.92,3.07\n",
        ABOVE + "M,2,4.07\nSD,1,2.06\n" + BELOW + "M,5,8.9\nSD,1.41,1.13\n",
        ABOVE + "M,2,4.07\n" + BELOW + "M,5,8.9\n",
        ABOVE + BELOW + "Mean,3.2,6\nSkewness,0.59,-0.1\n95% CI,2.4,3.8\n",
        ABOVE + BELOW + "Lowest,1,2.1\nHighest,6,9.7\nØ,3.2,6\nStreuung,1.92,3.07\n",
        ABOVE + "Subtotal,6,12.2\n" + BELOW + "Yhteensä,16,30\n",
    ],
)
def test_labelled_summaries_are_skipped_with_their_labels(text):
    reading = read_text(text)
    assert reading.table["shop"].levels == tuple("ABCDE")
    assert reading.table["x"].values.tolist() == [1, 2, 3, 4, 6]
    assert any("Skipped" in note for note in reading.notes([]))


@pytest.mark.parametrize(
    "text",
    [
        BARE + "Mean,6.65\nSD,3.2\n",
        BARE.replace("4,8.1", "2020 Total,12.2\n4,8.1"),
        BARE + "23,39.9\n",
        BARE + "\n3.8333333,6.65\n2.3166067,3.1760038\n",
    ],
)
def test_summaries_under_bare_numbers_are_skipped(text):
    reading = read_text(text)
    assert reading.table["x"].values.tolist() == [1, 2, 3, 4, 6, 7]
    assert not reading.flaws


@pytest.mark.parametrize(
    "index", [range(6), pd.RangeIndex(1, 7, name="id"), list("abcdef"), list("FMFFMF")]
)
@pytest.mark.parametrize("y", [[2.1, 3.9, 6.2, 8.1, 9.7, 9.9], [1, 2, 2, 2, 2, 5]])
@pytest.mark.parametrize("percentiles", [None, [0.05, 0.5, 0.95]])
def test_a_frame_with_its_description_appended_reads_as_the_frame(index, y, percentiles):
    frame = pd.DataFrame({"x": [1, 1, 1, 4, 4, 4], "y": y}, index)
    both = pd.concat([frame, frame.describe(percentiles)]).rename_axis(frame.index.name)
    clean, reading = (read_text(each.to_csv()) for each in (frame, both))
    for column, expected in zip(reading.table.columns, clean.table.columns, strict=True):
        assert (column.type.levels, column.kind) == (expected.type.levels, expected.kind)
        assert column.values.tolist() == expected.values.tolist()
    assert reading.flaws == clean.flaws


def test_three_named_rows_outlast_their_description():
    frame = pd.DataFrame({"x": [3, 5, 2], "y": [3, 4, 1]}, list("MFM"))
    table = read_text(pd.concat([frame, frame.describe()]).to_csv()).table
    assert table["y"].values.tolist() == [3, 4, 1]


def test_m_is_a_mean_only_where_it_holds_one():
    people = "sex,age,mark\nM,21,70\nM,25,64\nF,19,81\nF,32,77\nM,24,73\n"
    assert (len(read_text(people).table), read_text(people).notes([])) == (5, [])
    table = read_text(people + "M,24.2,73\nSD,4.97,6.52\n").table
    assert (len(table), table["sex"].levels) == (5, ("M", "F"))
    groups = "sex,y\nF,3\nM,4\nF,8\nNorth total,15\nF,1\nM,2\nF,4\nSouth total,7\n"
    assert read_text(groups).table["y"].values.tolist() == [3, 4, 8, 1, 2, 4]


@pytest.mark.parametrize(
    "text",
    ["x,y\n1,2.1\n2,3.9\n3,6.2\n6,12.2\n", "shop,x,y\nA,1.5,20\nB,3.2,51\n,4.7,71\n"],
)
def test_an_unlabelled_total_under_few_rows_is_skipped(text):
    reading = read_text(text)
    assert len(reading.table) == text.count("\n") - 2
    assert reading.notes([]) == ["Skipped 1 row that sums up others: the last row."]


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n3,5\n4,7\n",
        "x,y\n10,25\n20,50\n40,100\n70,175\n",
        "rating,y\nGood,5\nPoor,1\nGood,6\nAverage,3\n",
    ],
)
def test_last_rows_that_sum_up_the_rest_perhaps_by_chance_are_kept_and_told(text):
    reading = read_text(text)
    assert len(reading.table) == text.count("\n") - 1
    assert reading.ambiguous([]) and "if they sum up the rest" in reading.notes([])[0]


@pytest.mark.parametrize("end", ["F,7,11.3\n", "Modus,1,2.1\nMax,6,9.7\n"])
def test_a_row_of_unknown_meaning_among_closing_summaries_is_kept_and_told(end):
    reading = read_text(ABOVE + BELOW + "Mean,3.2,6\n" + end)
    assert reading.table["shop"].levels[5] == end.partition(",")[0]
    assert reading.ambiguous([]) and "among the closing summaries" in reading.notes([])[1]


def test_small_random_tables_lose_no_row():
    random = np.random.default_rng(0)
    for rows in random.integers(3, 12, 100):
        x = random.integers(1, 10, rows)
        y = (2 * x + random.normal(size=rows)).round(rows % 2)
        assert (
            len(read_text("".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))).table) == rows
        )


def test_subtotals_deep_in_a_long_file_are_skipped():
    reading = read_text("x,y\n" + ("1,2\n" * 20_000 + "Subtotal,40000\n") * 3)
    assert (len(reading.table), reading.flaws) == (60_000, {})
    assert len(read_text("x,y\n" + "1,2\n3,5\n" * 30_000 + "120000,210000\n").table) == 60_000


@pytest.mark.parametrize(
    "text",
    [
        ABOVE + "SD,5,7\n",
        ABOVE + "Max,3,6.2\n",
        ABOVE + "CI,5,7\nCV,4,9\nSD,8,3\nSE,7,4\n",
        "x,y\n1,5\n2,7\n3,8\n1,\n2,\n3,\n",
        ABOVE + "D,,\nE,,\nF,,\n",
        "off,y\nnone,1\nnone,3\nfree,2\n50%,2\n",
        "size,y\n36,1\nM,5\n40,2\n42,7\n",
        ABOVE + "Total Recall,5,7\n",
        "state,coast,tax\nRI,1,1\nSC,1,0\nOH,0,1\nPA,0,0\nSD,0,1\nTN,0,0\nTX,1,0\n",
        "land,euro,nato\nDE,1,1\nCH,0,0\nAT,1,0\nNO,0,1\nSD,0,0\nSE,0,0\n",
        "film,a,b,c\nUp,3,5,7\nTotal Recall,6,2,3\nJaws,4,1,4\nHeat,9,6,2\n",
        ABOVE + "Average,2,4.1\n" + BELOW + "Average,1,3\n",
        "x,y\n1,2\n2,4\n3,6\n4,8\n5,10\n3,6\n",
        "rating,y\nAverage,3\nAverage,3\nGood,5\nPoor,1\n",
        ABOVE + "Mean Streets,5,7\n",
        "rating,y\n" + "Poor,1\nAverage,3\nGood,5\n" * 3,
        "x,y\n" + "0,0\n" * 8,
        "x,y\n100,2.1\n200,3.9\n300,6\n",
        "a,b,sum\n0,0,0\n0,1,1\n1,0,1\n1,1,2\n",
        "x,y\n" + "1,2\n2,4\n3,6\n4,8\n5,10\n" * 2,
        "sex,y\nF,3\nF,5\nM,4\nF,2\nF,4\nM,3\n",
        "x,y\n-100000,1\n0.5,-100000\n-100000,0.5\n1,-100000\n",
        "x,y\n-2.5,-5.1\n2.5,5.1\n-1.2,-2.2\n1.2,2.2\n0,0\n",
    ],
)
def test_data_that_only_looks_like_a_summary_stays(text):
    reading = read_text(text)
    assert (len(reading.table), reading.notes([])) == (text.count("\n") - 1, [])


def test_dates_that_lost_their_format_are_pointed_out():
    reading = read_text("sale_date,day,price\n44939,1,44939\n44971,2,44971\n")
    assert ["may mean 2023-01-13" in note for note in reading.notes(["sale_date"])] == [True]
    assert not reading.notes(["day", "price"])
    reading = read_text("seen,pay\n" + "44939,40000\n44971,42500\n" * 3)
    assert (len(reading.notes(["seen"])), reading.notes(["pay"])) == (1, [])


ROWS = [["field", "crop"], ["north", 1], ["", 2], ["", 3], ["south", 4], ["", 5]]
MERGED = {1: 2, 4: 2}  # the height of each, by its row; the third row of data has no field


def xlsx():
    def cell(place, value):
        if isinstance(value, int):
            return f'<c r="{place}"><v>{value}</v></c>'
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>' if value else ""

    rows = (
        f'<row r="{r}">{cell(f"B{r}", a)}{cell(f"C{r}", b)}</row>'
        for r, (a, b) in enumerate(ROWS, 3)
    )
    merged = (f'<mergeCell ref="B{top + 3}:B{top + 2 + n}"/>' for top, n in MERGED.items())
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="a" Type="{kind}/%s" Target="%s"/></Relationships>'
    return {
        "_rels/.rels": link % ("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link % ("worksheet", "worksheets/s.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>'
        '<sheet name="S" r:id="a"/></sheets></workbook>',
        "xl/worksheets/s.xml": f"<worksheet><sheetData>{''.join(rows)}</sheetData>"
        f"<mergeCells>{''.join(merged)}</mergeCells></worksheet>",
    }


def ods():
    def cell(value, height=1):
        if not value:
            return "<table:covered-table-cell/>"
        about = f'office:value-type="string" table:number-rows-spanned="{height}"'
        return f"<table:table-cell {about}><text:p>{value}</text:p></table:table-cell>"

    margin = '<table:table-cell table:number-columns-repeated="2"/>'
    rows = f'<table:table-row table:number-rows-repeated="2">{margin}</table:table-row>'
    for row, (a, b) in enumerate(ROWS):
        rows += f"<table:table-row>{margin}{cell(a, MERGED.get(row, 1))}{cell(b)}</table:table-row>"
    return ods_members(rows)


@pytest.mark.parametrize("members", [xlsx, ods])
def test_a_merged_cell_fills_its_rows_and_no_others(tmp_path, members):
    (tmp_path / "book").write_bytes(zipped(members()))
    field = read_table(tmp_path / "book").table["field"]
    found = [field.levels[int(code)] if code >= 0 else None for code in field.values]
    assert found == ["north", "north", None, "south", "south"]
