"""One sheet of an xlsx, xls or ods workbook, read by the same rules as text."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import IO, TYPE_CHECKING

from lfd_gui.files.reading.foreign import check_zip_members
from lfd_gui.files.reading.grid import read_rows
from lfd_gui.files.reading.merged_cells import Heights, merged_heights
from lfd_gui.files.reading.options import ReadOptions, check_bytes, check_shape
from lfd_gui.files.reading.result import Reading
from lfd_gui.files.reading.rows import SAMPLE_ROWS, Row
from lfd_gui.files.reading.transposed import read_transposed
from lfd_gui.model.data.cells import as_cell
from lfd_gui.model.data.notes import Note
from lfd_gui.model.errors import MAX_CELLS, InputError
from lfd_gui.model.support import progress

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook


def read_workbook(stream: IO[bytes], file_name: str, options: ReadOptions) -> Reading:
    from python_calamine import CalamineWorkbook

    content = io.BytesIO()
    while block := stream.read(1 << 20):
        content.write(block)
        check_bytes(content.tell())
    with _blaming(file_name):
        _check_archive(content, file_name)
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
    sheets = tuple(book.sheet_names)
    notes = []
    if options.sheet is None:
        sheet = _first_table(book, file_name)
        if len(sheets) > 1:
            notes.append(Note(f"Read sheet “{sheet.name}”, one of {len(sheets)}."))
    elif options.sheet in sheets:
        sheet = _load(book, options.sheet, file_name)
    else:
        known = ", ".join(sheets)
        raise InputError(f"There is no sheet “{options.sheet}”. The sheets are: {known}.")
    with _blaming(file_name):
        merged = merged_heights(sheet, content)
    reading = _read_sheet(sheet, merged, options)
    return replace(reading, sheets=sheets, sheet=sheet.name, remarks=(*notes, *reading.remarks))


@contextmanager
def _blaming(file_name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        if "limit exceeded" in str(error):
            raise InputError(
                f"A sheet of “{file_name}” spans more than {MAX_CELLS:,} cells, which is the "
                "limit; look for a stray cell far from the table."
            ) from error
        raise InputError(
            f"“{file_name}” is damaged, has a password, or is not an xlsx, xls or ods workbook."
        ) from error


def _check_archive(content: IO[bytes], file_name: str) -> None:
    if zipfile.is_zipfile(content):
        with zipfile.ZipFile(content) as archive:
            check_zip_members(archive.namelist(), file_name)
            check_bytes(sum(member.file_size for member in archive.infolist()))


def _first_table(book: "CalamineWorkbook", file_name: str) -> "CalamineSheet":
    """The first visible sheet with numbers in it, since a cover sheet often comes first."""
    from python_calamine import SheetVisibleEnum

    cover = None
    for about in sorted(book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible):
        sheet = _load(book, about.name, file_name)
        if sheet.start is not None:
            rows = islice(sheet.iter_rows(), sheet.start[0] + SAMPLE_ROWS)
            if sum(any(isinstance(cell, int | float) for cell in row) for row in rows) > 1:
                return sheet
            cover = cover or sheet
    if cover is None:
        raise InputError(f"“{file_name}” is empty.")
    return cover


def _load(book: "CalamineWorkbook", name: str, file_name: str) -> "CalamineSheet":
    progress.report(0)
    with _blaming(file_name):
        return book.get_sheet_by_name(name)


def _read_sheet(sheet: "CalamineSheet", merged: Heights, options: ReadOptions) -> Reading:
    if sheet.start is None:
        raise InputError(f"Sheet “{sheet.name}” is empty.")
    if options.transpose:
        check_shape(sheet.width, sheet.height)
        return read_transposed(_rows(sheet, merged), None, options)
    check_shape(sheet.height, sheet.width)
    return read_rows(_rows(sheet, merged), (sheet.height, sheet.width), options)


def _rows(sheet: "CalamineSheet", merged: Heights) -> Iterator[Row]:
    """A merged cell gives its value to each row that it spans, unless that row is empty."""
    margin = sheet.start[1] if sheet.start else 0
    spanning: dict[int, tuple[str, int]] = {}  # by column: the value, and the row where it ends
    for number, values in enumerate(sheet.iter_rows(), 1):
        cells = list(map(as_cell, values))
        for column, height in merged.get(number - 1, {}).items():
            if 0 <= (index := column - margin) < len(cells):
                spanning[index] = cells[index], number + height
        if any(cells):
            for index, (cell, end) in spanning.items():
                if number < end:
                    cells[index] = cell
            yield Row(number, cells, " ".join(filter(None, cells)))
