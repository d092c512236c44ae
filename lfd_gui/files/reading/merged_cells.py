"""Cells of a sheet that are merged down a column. Only the top one holds the value."""

from collections.abc import Iterator
from typing import IO, TYPE_CHECKING
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

Heights = dict[int, dict[int, int]]  # by the row and then the column of the top cell, from 0
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def merged_heights(sheet: "CalamineSheet", book: IO[bytes]) -> Heights:
    ranges = sheet.merged_cell_ranges
    if ranges is None:  # calamine does not list those of ods
        merged = list(_in_ods(book, sheet.name)) if is_zipfile(book) else []
    else:
        merged = [(top, left, bottom - top + 1) for (top, left), (bottom, _) in ranges]
    heights: Heights = {}
    for row, column, height in merged:
        heights.setdefault(row, {})[column] = height
    return heights


def _in_ods(book: IO[bytes], name: str) -> Iterator[tuple[int, int, int]]:
    with ZipFile(book) as archive:
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
    if b"number-rows-spanned" not in content:
        return
    tables = ElementTree.fromstring(content).iter(f"{_ODS}table")
    table = next(table for table in tables if table.get(f"{_ODS}name") == name)
    top = 0
    for row in table.iter(f"{_ODS}table-row"):
        left = 0
        for cell in row:
            if height := cell.get(f"{_ODS}number-rows-spanned"):
                yield top, left, int(height)
            left += int(cell.get(f"{_ODS}number-columns-repeated", 1))
        top += int(row.get(f"{_ODS}number-rows-repeated", 1))
