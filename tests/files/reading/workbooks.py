"""Workbooks for tests, whose cells store numbers, dates, times and truth values as such."""

from datetime import date, time
from html import escape

from tests.files.reading.test_ordinary import zipped

_ATTRIBUTES = {
    str: lambda _: 'office:value-type="string"',
    int: 'office:value-type="float" office:value="{}"'.format,
    float: 'office:value-type="float" office:value="{}"'.format,
    bool: lambda value: f'office:value-type="boolean" office:boolean-value="{str(value).lower()}"',
    date: 'office:value-type="date" office:date-value="{}"'.format,
    time: 'office:value-type="time" office:time-value="{:PT%HH%MM%SS}"'.format,
}


def workbook(columns):
    """The bytes of an ods file with these named columns."""

    def cell(value):
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell {_ATTRIBUTES[type(value)](value)}>{text}</table:table-cell>"

    lines = [columns, *zip(*columns.values(), strict=True)]
    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in lines)
    return zipped(ods_members(rows))


def ods_members(rows):
    space = 'xmlns:{0}="urn:oasis:names:tc:opendocument:xmlns:{0}:1.0"'
    spaces = " ".join(map(space.format, ("office", "table", "text")))
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<office:document-content {spaces}><table:table table:name="S">{rows}'
        "</table:table></office:document-content>",
    }
