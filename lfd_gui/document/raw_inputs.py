"""A model's inputs at one point, from the raw columns that they are computed from."""

from collections.abc import Mapping
from math import isnan

import numpy as np

from lfd_gui.document.data import Data, derived
from lfd_gui.document.points import split
from lfd_gui.model.errors import InputError


@derived
def raw_means(data: Data) -> dict[str, float]:
    """Each raw column's mean in the training rows, or for text its first level there."""
    rows = split(data).train.rows
    means = {}
    for name in data.table.raw(data.inputs):
        column = data.table[name]
        values = column.values[rows]
        means[name] = float(values.min() if column.kind == "text" else values.mean())
    return means


def inputs_at(data: Data, raw: Mapping[str, float]) -> tuple[float, ...]:
    computed = _computed(data, raw)
    for name, value in computed.items():
        if isnan(value):
            raise InputError(f"“{name}” is undefined there.")
    values = {**raw, **computed}
    return tuple(values[name] for name in data.inputs)


def following(data: Data, name: str, held: Mapping[str, float]) -> dict[str, float | None]:
    """The columns computed from this one, with others at their means unless they are `held`.

    One is None where it is undefined, or none of its sources is held.
    """
    found = {}
    for each, value in _computed(data, {**raw_means(data), **held}).items():
        sources = data.table.raw([each])
        if name in sources:
            found[each] = None if isnan(value) or held.keys().isdisjoint(sources) else value
    return found


def _computed(data: Data, raw: Mapping[str, float]) -> dict[str, float]:
    cells = {name: np.array([value]) for name, value in raw.items()}
    columns = data.table.computed(data.table.formulas(data.inputs), cells)
    return {name: float(values[0]) for name, values in columns.items()}
