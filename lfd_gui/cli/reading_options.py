"""The flags that settle how a table is read."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lfd_gui.files.reading import ReadOptions

_FIELDS = (
    "sheet",
    "encoding",
    "delimiter",
    "decimal",
    "dates",
    "header",
    "transpose",
    "y_file",
    "category",
)


def add_reading_options(parser: ArgumentParser, outputs: bool = True) -> None:
    """Add the flags for reading a table. `outputs` is whether the command has any use for y."""
    add = parser.add_argument_group("reading a table (default: as the file suggests)").add_argument
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--encoding", metavar="NAME", help="such as utf-8 or cp1250")
    add("--delimiter", metavar="CHAR", help='one character, "tab", or " " for runs of spaces')
    add("--decimal", metavar="MARK", help='"." or ",", where a number such as 1,234 is ambiguous')
    add("--dates", choices=("dmy", "mdy", "ymd"), help="where a date such as 03/04/05 is ambiguous")
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--transpose", action="store_const", const=True, help="each row of the file is a variable")
    if outputs:
        add("--y-file", type=Path, metavar="FILE", help="the outputs, row for row with the inputs")
        as_written = "these columns are categories, with their values exactly as written"
        add("--category", nargs="+", action="extend", metavar="COL", help=as_written)


def reading_options_from(args: Namespace, reads_a_table: bool = True) -> "ReadOptions":
    from lfd_gui.files.reading import ReadOptions
    from lfd_gui.model.errors import InputError

    given = {name: value for name in _FIELDS if (value := getattr(args, name, None)) is not None}
    if given and not reads_a_table:
        name, value = given.popitem()
        flag = f"no-{name}" if value is False else name.replace("_", "-")
        raise InputError(f"--{flag} has no effect: no table is read.")
    categories = tuple(given.pop("category", ()))
    return ReadOptions(**given, categories=categories)
