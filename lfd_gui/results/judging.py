"""How some weights do on each set of rows: against the output, or against another column."""

from collections.abc import Callable
from dataclasses import replace
from math import isfinite
from typing import NamedTuple

import numpy as np

from lfd_gui.document.data import Data, Labels, RowSet, derived
from lfd_gui.document.document import Document
from lfd_gui.document.labels import class_values, find_labels, two_classes, value_name
from lfd_gui.document.points import current
from lfd_gui.model.data.tasks import MANY_CLASSES, TWO_CLASSES, winners
from lfd_gui.model.errors import InputError
from lfd_gui.model.inference.roc import Rates, Roc, rates, roc_curve
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.results.scoring import confusion, confusion_table

SETS = {RowSet.TRAIN: "training", RowSet.VALIDATION: "validation", RowSet.TEST: "test"}


class Judgement(NamedTuple):
    """The error on one set of rows. Two classes have `rates` too, and a `curve` if both occur.

    Many classes have a confusion `table`.
    """

    error: float
    rates: Rates | None = None
    curve: Roc | None = None
    table: Indices | None = None

    @property
    def class_rates(self) -> list[Rates]:
        """Those of each of many classes, against the rest."""
        assert self.table is not None
        table = self.table
        counts = np.column_stack([table.diagonal(), table.sum(axis=1), table.sum(axis=0)]).tolist()
        return [
            rates(hits, true - hits, called - hits, int(table.sum()) - true - called + hits)
            for hits, true, called in counts
        ]

    @property
    def figures(self) -> dict[str, float | None]:
        if self.table is not None:
            return {"error": self.error}
        if not self.rates:
            return {"error": self.error, "rmse": self.error**0.5}
        auc = self.curve.auc if self.curve else None
        return {"error": self.error, "auc": auc, **self.rates._asdict()}


def judged(
    document: Document, h: Callable[[Array], Array], against: str | None = None
) -> dict[RowSet, Judgement]:
    """A judgement of h, before any sign is taken, for each set that has rows."""
    if against is not None:
        document = replace(document, subject=_with_output(document.data, against))
    task = document.settings.task
    found = {}
    for part in SETS:
        if not len(points := current(document, part)):
            continue
        values = h(points.x)
        found[part] = Judgement(task.mean_error(values, points.y))
        if task.kind == MANY_CLASSES:
            found[part] = found[part]._replace(table=confusion_table(values, points.y))
        elif task == TWO_CLASSES:
            curve = roc_curve(values[:, 0], points.y[:, 0])
            found[part] = found[part]._replace(
                rates=rates(*confusion(values, points.y)), curve=curve
            )
    return found


def rows_in_cell(
    document: Document, h: Callable[[Array], Array], part: RowSet, true: int, called: int
) -> Indices:
    """The table rows that one cell of a set's confusion table counts."""
    points = current(document, part)
    own = points[winners(points.y) == true]
    return own.rows[winners(h(own.x)) == called] if len(own) else own.rows


@derived
def label_columns(data: Data) -> list[str]:
    """The columns, in no other role, that could hold the true classes of the rows."""
    used = {*data.inputs, *data.outputs}
    spare = (c for c in data.table.columns if c.name not in used)
    likely = (c for c in spare if len(set(filter(isfinite, c.values[:20].tolist()))) <= 2)
    first_rows = (replace(column, values=column.values[:10_000]) for column in likely)
    return [column.name for column in first_rows if len(class_values(column)) == 2]


def _with_output(data: Data, name: str) -> Data:
    """A column of classes calls the positive one what the output does, or else as is usual."""
    column = data.table[name]
    if name in data.inputs:
        raise InputError(f"Column “{name}” is an input, so it cannot judge the weights.")
    if len(data.outputs) > 1:
        raise InputError("Only a model of one output can be judged against another column.")
    if np.isnan(column.values).all():
        raise InputError(f"Column “{name}” has no values.")
    if not data.labels:
        return replace(data, outputs=(name,))
    output = data.table[data.outputs[0]]
    names = [value_name(output, code) for code in data.labels.values]
    if data.labels.more:
        values = [find_labels(column, each).positive for each in names]
        return replace(data, outputs=(name,), labels=Labels.of(values))
    if set(names) <= set(class_values(column)):
        return replace(data, outputs=(name,), labels=find_labels(column, *names))
    return replace(data, outputs=(name,), labels=two_classes(column))
