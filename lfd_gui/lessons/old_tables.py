"""A lesson of version 1 or 2 gets from its table the values and classes that it always did."""

from dataclasses import replace
from pathlib import Path

from lfd_gui.document.data import Data, Labels
from lfd_gui.document.labels import two_classes
from lfd_gui.document.table import Column, Table
from lfd_gui.files.formats.migrations import format_of_version_2
from lfd_gui.files.reading import Reading, ReadOptions, read_table
from lfd_gui.model.data.column_type import ColumnType, Format


def read_as_version_2(path: Path) -> Reading:
    known = tuple(map(_old_type, read_table(path).table.columns))
    reading = read_table(path, ReadOptions(known=known))
    columns = (Column.of(_old_type(column), column.values) for column in reading.table.columns)
    return replace(reading, table=Table(tuple(columns)))


def with_classes_of_version_2(data: Data) -> Data:
    """The later of two texts was positive, whatever it said, and capitals came first."""
    column = data.table[data.outputs[0]]
    labels = two_classes(column)
    assert labels.negative is not None
    if column.levels and column.levels[int(labels.positive)] < column.levels[int(labels.negative)]:
        labels = Labels(labels.negative, labels.positive)
    return replace(data, labels=labels)


def _old_type(column: Column) -> ColumnType:
    kind = "text" if column.kind == "time" else column.kind
    return ColumnType(
        column.name, kind, column.levels, Format(**format_of_version_2(kind, column.levels))
    )
