"""The rows of a document that are in use, as the arrays a model takes."""

from dataclasses import dataclass, replace

import numpy as np

from lfd_gui.document.data import Data, RowSet, derived
from lfd_gui.document.document import Document, DraggedRows
from lfd_gui.document.labels import unseen_labels
from lfd_gui.document.row_ids import union
from lfd_gui.model.data.columns import UNNAMED, Category, InputColumns
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.encoding import Encoding
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array, Indices, Mask, lazy


@dataclass(frozen=True, eq=False)
class Points:
    """Table `rows` in order, their inputs x (m, n) and their encoded outputs y (m, k)."""

    rows: Indices
    x: Array
    y: Array
    columns: InputColumns = UNNAMED

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: Indices | Mask | slice) -> "Points":
        return Points(self.rows[which], self.x[which], self.y[which], self.columns)

    def find(self, rows: Indices) -> Indices:
        """The positions here of those table rows that are among these points."""
        positions = np.searchsorted(self.rows, rows)
        inside = positions < len(self)
        inside[inside] = self.rows[positions[inside]] == rows[inside]
        return positions[inside]

    def thinned(self, most: int) -> "Points":
        return self[:: max(1, -(-len(self) // most))]

    @lazy
    def sample(self) -> Sample:
        return Sample(self.x, self.y, self.columns)


@dataclass(frozen=True, eq=False)
class Split:
    """`dropped` counts the rows that lack a value in a column in use, here or in a rival model.

    Held-out rows with a level that no training row has are left out too, and `unseen` says so.
    """

    train: Points
    test: Points
    validation: Points
    dropped: int
    unseen: tuple[str, ...] = ()

    def __getitem__(self, part: RowSet) -> Points:
        return (self.train, self.test, self.validation)[part]

    @lazy
    def rows(self) -> Indices:
        """The table rows of all three sets, in order."""
        filled = [self[part].rows for part in RowSet if len(self[part])]
        return union(*filled) if filled else self.train.rows


@derived
def split(data: Data) -> Split:
    """The points of the table itself, whatever is in mid-drag."""
    missing = np.zeros(len(data.table), bool)
    for name in data.inputs + data.outputs:
        missing |= np.isnan(data.table[name].values)
    if data.left_out is not None:
        missing[data.left_out] = True
    used = ~missing
    if data.labels and data.labels.negative is not None:
        label = data.table[data.outputs[0]].values
        used &= np.isin(label, data.labels.values)
    classless = int((~missing & ~used & ~data.rows_in(RowSet.TRAIN)).sum())
    columns = _input_columns(data, used & data.rows_in(RowSet.TRAIN))
    unseen = []
    for category in columns.categories:
        column = data.table[category.name]
        unknown = used & ~category.knows(column.values)
        if category.levels and unknown.any():
            levels = category.recoded(column.values[unknown], column.levels)[1]
            count = f"{unknown.sum():,} of the held-out rows"
            unseen.append(f"No prediction for {count}, where {category.unseen(levels)}.")
            used &= ~unknown
    if clause := unseen_labels(data, ~data.rows_in(RowSet.TRAIN))[0]:
        fate = f" The errors leave out {classless:,} of no class in use." if classless else ""
        unseen.append(f"In the held-out rows, {clause}.{fate}")
    train, test, validation = (
        replace(points_at(data, np.flatnonzero(used & data.rows_in(part))), columns=columns)
        for part in RowSet
    )
    return Split(train, test, validation, int(missing.sum()), tuple(unseen))


def _input_columns(data: Data, training: Mask) -> InputColumns:
    types = data.table.types(data.inputs)
    categories = tuple(
        Category.of(each, place, data.table[each.name].values[training])
        for place, each in enumerate(types)
        if each.kind == "text"
    )
    return InputColumns(data.inputs, categories, types)


def encoding_of(data: Data, settings: Settings) -> Encoding:
    """How a basis applies to this data: which inputs it sees, and which terms categories add."""
    return settings.encoding(split(data).train.columns, len(data.inputs))


def points_at(data: Data, rows: Indices, dragged: DraggedRows | None = None) -> Points:
    """`rows` must be sorted, and hold every row of `dragged`."""
    whole = len(rows) == len(data.table) and not dragged

    def matrix(names: tuple[str, ...]) -> Array:
        columns = [data.table[name].values[slice(None) if whole else rows] for name in names]
        for name, column in zip(names, columns, strict=True):
            if dragged and name in dragged.values:
                column[np.searchsorted(rows, dragged.rows)] = dragged.values[name]
        return columns[0][:, None] if len(columns) == 1 else np.array(columns).T

    y = matrix(data.outputs)
    if data.labels:
        y = data.labels.encoded(y)
    return Points(rows, matrix(data.inputs), y)


def moving(document: Document, part: RowSet = RowSet.TRAIN) -> Points:
    """The points of one set that are in mid-drag, where they are now."""
    points = split(document.data)[part]
    if not document.dragged or not len(points):
        return points[:0]
    return _moved(document.data, document.dragged, part)


@derived  # the fit and its picture each ask in every frame
def _moved(data: Data, dragged: DraggedRows, part: RowSet) -> Points:
    points = split(data)[part]
    moved = points_at(data, dragged.rows, dragged)
    return moved[moved.find(points.rows[points.find(dragged.rows)])]


def current(document: Document, part: RowSet = RowSet.TRAIN) -> Points:
    """The points of one set as they stand. In mid-drag, this copies them."""
    points = split(document.data)[part]
    if not document.dragged or not len(moved := moving(document, part)):
        return points
    x = points.x.copy("F")
    y = points.y.copy("F")
    positions = points.find(moved.rows)
    x[positions], y[positions] = moved.x, moved.y
    return Points(points.rows, x, y, points.columns)


def training_sample(document: Document) -> Sample:
    parts = split(document.data)
    if not len(parts.train):
        raise InputError(_why_empty(parts))
    return current(document).sample


def _why_empty(parts: Split) -> str:
    if held_out := [part.word for part in RowSet if len(parts[part])]:
        return f"Every point is {' or '.join(held_out)} data, so there are no points to fit."
    if parts.dropped:
        return "Every row lacks a value in a column in use, so there are no points to fit."
    return "There are no points to fit."


def training_points(document: Document, positions: Indices) -> Points:
    """The points at these positions among the training points, in the order given."""
    dragged = document.dragged
    wanted = split(document.data).train.rows[positions]
    rows = union(wanted, dragged.rows if dragged else wanted)
    return points_at(document.data, rows, dragged)[np.searchsorted(rows, wanted)]
