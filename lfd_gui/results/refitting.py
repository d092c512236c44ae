"""Fitting pinned models to the data as it stands, each keeping its own cached work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from lfd_gui.document.document import MOST_PINS, Data, Document, DraggedRows, Labels, Pin, RowSet
from lfd_gui.document.points import split
from lfd_gui.document.table import Table
from lfd_gui.document.variants import Variant, remembered
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.numerics.dragging import design_of
from lfd_gui.model.parameters import changed
from lfd_gui.model.settings import Settings
from lfd_gui.model.solvers import Direct
from lfd_gui.model.support.arrays import Indices, Mask
from lfd_gui.results.result import fit_document

Inputs = tuple[str, ...]
MOST_MODELS = MOST_PINS + 1  # with the present one


class SameRows(NamedTuple):
    """The data for each choice of inputs. The table rows `left_out` would serve only some."""

    variants: dict[Inputs, Data]
    left_out: Indices


def deciding_settings(settings: Settings, step: int | None = None) -> Settings:
    """The settings whose fit is the model meant: a run stopped at `step`, or else its optimum."""
    if step is not None:
        return settings.with_value("steps", step)
    return changed(settings, solver=Direct()) if settings.solver.descends else settings


def own_document(document: Document, pin: Pin) -> Document:
    """The pinned model on every row that it can use, as it would be on returning to it."""
    variant = _variants(_Problem.of(document.data)).reading(pin.inputs)
    return Document(variant, deciding_settings(pin.settings, pin.step), document.dragged)


def refit(document: Document) -> Fit:
    """The fit of a document whose data is a Variant, which remembers it."""
    fit = _fit(document.data, document.settings, document.dragged)
    if isinstance(fit, LinearFit):  # using a design keeps it at hand for a return to this model
        design_of(fit.sample, fit.settings.basis, fit.settings.intercept)
    return fit


def on_same_rows(data: Data, choices: Sequence[Inputs]) -> SameRows:
    """The data for each choice of inputs, without the rows that any of the choices cannot use."""
    return _variants(_Problem.of(data)).aligned(frozenset(choices))


@remembered(shared=0, own=MOST_MODELS + 1)
def _fit(data: Data, settings: Settings, dragged: DraggedRows | None) -> Fit:
    return fit_document(Document(data, settings, dragged))


@dataclass(frozen=True)
class _Problem:
    """What all the models share. It stays equal when only the present inputs change."""

    table: Table
    sets_identity: int
    outputs: tuple[str, ...]
    labels: Labels | None
    data: Data = field(compare=False)

    @classmethod
    def of(cls, data: Data) -> "_Problem":
        return cls(data.table, id(data.sets), data.outputs, data.labels, data)


@dataclass(frozen=True)
class _Variants:
    reading: Callable[[Inputs], Data]
    aligned: Callable[[frozenset[Inputs]], SameRows]


@lru_cache(maxsize=1)
def _variants(problem: _Problem) -> _Variants:
    """The caches for one problem, which all go when the data changes."""
    reading = lru_cache(maxsize=MOST_MODELS + 1)(partial(_reading, problem.data))
    return _Variants(reading, lru_cache(maxsize=1)(partial(_aligned, reading)))


def _reading(data: Data, inputs: Inputs) -> Data:
    # The views go on using the present points, and must not have to find them again.
    known = split(data) if inputs == data.inputs else None
    variant = Variant(data.table, inputs, data.outputs, data.sets, data.labels)
    if known:
        variant.inherit(split, known)
    return variant


def _aligned(reading: Callable[[Inputs], Data], choices: frozenset[Inputs]) -> SameRows:
    variants = {inputs: reading(inputs) for inputs in choices}
    used = {inputs: _rows_in_use(variant) for inputs, variant in variants.items()}
    usable = np.any(list(used.values()), axis=0)
    while True:  # losing the training rows of a level loses its held-out rows too
        shared = np.all(list(used.values()), axis=0)
        wider = [inputs for inputs in choices if (used[inputs] != shared).any()]
        if not wider:
            return SameRows(variants, np.flatnonzero(usable & ~shared))
        for inputs in wider:
            variants[inputs] = _only(variants[inputs], shared)
            used[inputs] = _rows_in_use(variants[inputs])


def _rows_in_use(data: Data) -> Mask:
    used = np.zeros(len(data.table), bool)
    for part in RowSet:
        used[split(data)[part].rows] = True
    return used


def _only(data: Data, rows: Mask) -> Data:
    """The data with the output missing from all other rows, which leaves them out."""
    output = data.table[data.outputs[0]]
    blanked = replace(output, values=np.where(rows, output.values, np.nan))
    columns = tuple(blanked if column is output else column for column in data.table.columns)
    return replace(data, table=Table(columns))
