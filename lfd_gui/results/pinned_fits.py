"""Fitting pinned models to the data as it stands."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lfd_gui.document import edits
from lfd_gui.document.data import Data
from lfd_gui.document.document import Document, Pin
from lfd_gui.document.points import split
from lfd_gui.model.fitting import fit_sample
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.numerics.dragging import design_of
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Indices, Mask
from lfd_gui.results.cache import Cache

Inputs = tuple[str, ...]


class SameRows(NamedTuple):
    """The data for each choice of inputs. The table rows `left_out` would serve only some."""

    by_inputs: dict[Inputs, Data]
    left_out: Indices


def deciding_settings(settings: Settings, step: int | None = None) -> Settings:
    """The settings whose fit is the model meant: a run stopped at `step`, or else its optimum."""
    if step is not None:
        return settings.with_value("steps", step)
    return settings.without_descent()


def own_document(document: Document, pin: Pin, cache: Cache) -> Document:
    """The pinned model on every row that it can use, as it would be on returning to it."""
    data = cache.with_inputs(document.data, pin.inputs)
    return Document(data, deciding_settings(pin.settings, pin.step), document.dragged)


def return_to(document: Document, pin: Pin, cache: Cache) -> Document:
    """Make a pinned model the present one, with the work done on it. It stays pinned."""
    if pin not in document.pins:
        return document
    if pin.inputs != document.data.inputs:
        document = edits.with_roles_of(document, cache.with_inputs(document.data, pin.inputs))
    return edits.with_model(document, pin.settings)


def refit(document: Document, cache: Cache) -> Fit:
    def make() -> Fit:
        return fit_sample(cache.training_sample(document), document.settings)

    key = document.data, document.settings, document.dragged
    fit = cache.recall(document.data, "fits", key, make)
    if isinstance(fit, LinearFit):  # using a design keeps it at hand for a return to this model
        design_of(fit.sample, fit.settings)
    return fit


def on_same_rows(data: Data, choices: Iterable[Inputs], cache: Cache) -> SameRows:
    """The data for each choice of inputs, without the rows that any of the choices cannot use."""
    each = {inputs: cache.with_inputs(data, inputs) for inputs in choices}
    return cache.recall(data, "same rows", frozenset(each), lambda: _aligned(each))


def _aligned(by_inputs: dict[Inputs, Data]) -> SameRows:
    used = {inputs: _rows_in_use(data) for inputs, data in by_inputs.items()}
    usable = np.any(list(used.values()), axis=0)
    while True:  # losing the training rows of a level loses its held-out rows too
        shared = np.all(list(used.values()), axis=0)
        left_out = np.flatnonzero(usable & ~shared)
        wider = [inputs for inputs in used if (used[inputs] != shared).any()]
        if not wider:
            return SameRows(by_inputs, left_out)
        for inputs in wider:
            by_inputs[inputs] = replace(by_inputs[inputs], left_out=left_out)
            used[inputs] = _rows_in_use(by_inputs[inputs])


def _rows_in_use(data: Data) -> Mask:
    used = np.zeros(len(data.table), bool)
    used[split(data).rows] = True
    return used
