"""The options that settle how a table is read, and the limits on its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lfd_gui.model.data.cells import kind_of
from lfd_gui.model.data.column_type import ColumnType, DecimalMark, Kind
from lfd_gui.model.data.dates import DateOrder
from lfd_gui.model.data.names import counterparts, find_names, names_count
from lfd_gui.model.data.numbers import marks_that_fit
from lfd_gui.model.data.spellings import levels_meant
from lfd_gui.model.errors import MAX_CELLS, MAX_ROWS, InputError

MAX_COLUMNS = 20_000
MAX_BYTES = 2_000_000_000  # after decompression


@dataclass(frozen=True)
class ReadOptions:
    """What the user says about how to read a file.

    None leaves the choice to the file. `decimal` and `dates` settle only ambiguous columns.
    """

    sheet: str | None = None
    encoding: str | None = None
    delimiter: str | None = None  # " " means runs of white space
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    header: bool | None = None
    transpose: bool = False  # each row of the file is a variable
    y_file: Path | None = None  # holds the outputs, row for row
    categories: tuple[str, ...] = ()  # columns whose values are levels, exactly as written
    kinds: tuple[tuple[str, Kind], ...] = ()  # columns to be made numbers or dates
    known: tuple[ColumnType, ...] = ()  # of the training data, if this table comes after it

    def __post_init__(self) -> None:
        if self.delimiter in ("tab", r"\t"):  # a tab is hard to type in a shell or a box
            object.__setattr__(self, "delimiter", "\t")
        if self.delimiter is not None and (len(self.delimiter) != 1 or self.delimiter in '"\r\n'):
            raise InputError(
                f"The delimiter must be “tab” or one character other than a quote, "
                f"not “{self.delimiter}”."
            )
        if self.decimal not in (None, ".", ","):
            raise InputError(f"The decimal mark must be “.” or “,”, not “{self.decimal}”.")
        if self.dates not in (None, "dmy", "mdy", "ymd"):
            raise InputError(f"The order of dates must be dmy, mdy or ymd, not “{self.dates}”.")

    @property
    def flags(self) -> tuple[str, ...] | None:
        """The same as flags of `fit`, or None if it has none for one of them."""
        if self.kinds:
            return None
        delimiter = "tab" if self.delimiter == "\t" else self.delimiter
        values = {
            "--sheet": self.sheet,
            "--encoding": self.encoding,
            "--delimiter": delimiter,
            "--decimal": self.decimal,
            "--dates": self.dates,
            "--y-file": self.y_file and short_name(self.y_file),
        }
        flags = [word for flag, value in values.items() if value for word in (flag, value)]
        flags += {True: ["--header"], False: ["--no-header"], None: []}[self.header]
        flags += ["--transpose"] if self.transpose else []
        return (*flags, "--category", *self.categories) if self.categories else tuple(flags)

    def types_of(
        self, names: Sequence[str], has_header: bool, is_comment: bool
    ) -> dict[str, ColumnType]:
        """What these columns are known or declared to be, by their names in the table."""
        ours = {each.name: each for each in self.known}
        has_names = names_count(list(ours), names, has_header, is_comment)
        theirs = counterparts(list(ours), names, has_names)
        declared = find_names(self.categories, names).values()
        types = {name: ColumnType(name, "text") for name in declared}
        return types | {name: ours[own] for own, name in theirs.items()}

    def is_one_known_cell(self, line: str) -> bool:
        """Whether a whole line, such as New York or 1,5, is of the only column looked for."""
        if len(self.known) != 1:
            return False
        [known] = self.known
        if line.casefold() == known.name.casefold() or self.are_known_levels([line]):
            return True
        if known.kind == "number":
            return known.format.decimal == "," and marks_that_fit(line) == ","
        return known.kind == kind_of(line) != "text"

    def are_known_levels(self, cells: Sequence[str]) -> bool:
        """Whether a row of words is data of the known columns, and so no header."""
        return len(cells) == len(self.known) and all(
            cell != each.name and levels_meant([cell], each.levels, False)[0] in each.levels
            for cell, each in zip(cells, self.known, strict=True)
        )


AUTOMATIC = ReadOptions()


def short_name(path: Path) -> str:
    """A file as a command for another computer would name it. Its name can hold stray bytes."""
    return (path.name if path.is_absolute() else path.as_posix()).encode(errors="replace").decode()


def check_shape(rows: int, columns: int) -> None:
    for count, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            problem = f"The table has more than {limit:,} {unit}, which is the limit."
            if unit == "columns" and rows < MAX_COLUMNS:
                problem += " If each row is a variable, use the option to transpose."
            raise InputError(problem)


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise InputError(f"The file holds more than {MAX_BYTES:,} bytes, which is the limit.")
