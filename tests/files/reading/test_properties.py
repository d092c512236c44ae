"""Write a table in any dialect, and the same values come back."""

import gzip
from datetime import date
from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from lfd_gui.files.reading import ReadOptions, read_table, read_text, text
from lfd_gui.files.reading.rows import plain_rows
from lfd_gui.model.errors import InputError

NUMBERS = st.floats(-1e100, 1e100) | st.integers(-(10**25), 10**25)
HUNDREDTHS = st.integers(-(10**9), 10**9).map(lambda count: count / 100)
MARKS = [(".", ""), (",", ""), (".", ","), (",", "."), (",", "\u202f"), (".", "'")]


@st.composite
def written_tables(draw):
    width = draw(st.integers(2, 4))
    full_row = st.lists(HUNDREDTHS, min_size=width, max_size=width)
    any_row = st.lists(HUNDREDTHS | st.just(np.nan), min_size=width, max_size=width)
    rows = [draw(full_row), *draw(st.lists(any_row, min_size=1, max_size=20))]
    delimiter = draw(st.sampled_from([",", ";", "\t", "|", " ", "   ", ", "]))
    marks = [draw(st.sampled_from(MARKS)) for _ in range(width)]
    missing = draw(st.sampled_from(["NA", "nan", "#N/A", "?"]))
    quote_all, has_header = draw(st.booleans()), draw(st.booleans())

    def write(value, decimal, group):
        cell = f"{value:,.2f}".translate({ord("."): decimal, ord(","): group})
        cell = missing if np.isnan(value) else cell
        return f'"{cell}"' if quote_all or delimiter[0] in cell else cell

    names = [f"{'x' if has_header else 'c'}{index + 1}" for index in range(width)]
    lines = [
        *draw(st.sampled_from([[], ["Results", ""], ["# a comment, 1 2 3"]])),
        *([delimiter.join(names)] if has_header else []),
        *(delimiter.join(write(v, *m) for v, m in zip(row, marks, strict=True)) for row in rows),
        *draw(st.sampled_from([[], ["", ""], ["", "Source: my notebook"]])),
    ]
    return draw(st.sampled_from(["\n", "\r\n", "\r"])).join(lines), names, np.array(rows)


@settings(max_examples=80)
@given(written_tables(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.booleans())
def test_any_dialect_reads_back(tmp_path_factory, written, encoding, is_packed):
    content, names, values = written
    path = tmp_path_factory.getbasetemp() / "dialect.txt"
    path.write_bytes((gzip.compress if is_packed else bytes)(content.encode(encoding)))
    table = read_table(path).table
    assert list(table.names) == names
    assert_array_equal(np.column_stack([column.values for column in table.columns]), values)
    assert all(column.values.flags.c_contiguous for column in table.columns)


@given(written_tables())
def test_the_size_of_blocks_does_not_matter(written):
    content, names, values = written
    with patch.multiple(text, HEAD_SIZE=1, BLOCK_SIZE=40, SAMPLE_ROWS=6):
        table = read_text(content).table
    assert_array_equal(np.column_stack([table[name].values for name in names]), values)


@given(
    st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1),
    st.sampled_from(["{}", "{:30.20e}", "{:+}"]),
    st.sampled_from(", "),
)
def test_the_fast_path_rounds_as_python_does(rows, style, delimiter):
    cells = [[style.format(value) for value in row] for row in rows]
    lines = [delimiter.join(row) for row in cells]
    expected = [[float(cell) for cell in row] for row in cells]
    assert plain_rows(lines, delimiter, 2).tolist() == expected


@given(
    st.lists(st.dates(date(1970, 1, 1), date(2060, 1, 1)), min_size=1),
    st.sampled_from(
        [("%Y-%m-%d", None), ("%d %b %Y", None), ("%d.%m.%y", "dmy"), ("%m/%d/%Y", "mdy")]
    ),
)
def test_dates_read_back(days, style):
    pattern, order = style
    if "%y" in pattern:  # years of two digits are taken to lie in the past
        days = [min(day, date(2025, 12, 31)) for day in days]
    content = "day,y\n" + "".join(f"{day:{pattern}},1\n" for day in days)
    values = read_text(content, ReadOptions(dates=order)).table["day"].values
    assert list(values) == [(day - date(1970, 1, 1)).days for day in days]


@settings(max_examples=120)
@given(
    st.lists(st.sampled_from([*'0123,,;\t "\n\n\n.-#ex²\0', "NA", "inf", "1/2/03"]), max_size=40),
    st.sampled_from([None, True, False]),
)
def test_any_text_gives_a_sound_table_or_a_message(pieces, header):
    try:
        table = read_text("".join(pieces), ReadOptions(header=header)).table
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert len(set(table.names)) == len(table.columns)
        assert {len(column.values) for column in table.columns} == {len(table)}
        assert not any(np.isinf(column.values).any() for column in table.columns)
