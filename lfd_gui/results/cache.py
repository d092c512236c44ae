"""The work that is worth keeping from one result to the next. The window's store owns it."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from lfd_gui.document.data import Data
from lfd_gui.document.document import MOST_KEPT, Document
from lfd_gui.document.points import moving, split, training_sample
from lfd_gui.model.data.sample import Sample
from lfd_gui.model.numerics.dragging import ExtendedSample
from lfd_gui.model.support.arrays import Indices

T = TypeVar("T")
Shelves = dict[str, dict[Hashable, Any]]

_MODELS = MOST_KEPT + 2  # with the present one, and the one before it
# How many answers each shelf holds. A model is fitted to its own rows, and to those that all share.
_ROOM = {
    "data": _MODELS,
    "same rows": 1,
    "resting": 2 * _MODELS,
    "fits": 2 * _MODELS,
    "figures": _MODELS,
}
# Below this many numbers, refitting from scratch on each frame of a drag is quick enough.
_SMALL_CELLS = 15_000
_ORDERED_CELLS = 60_000  # the same for a solver whose path depends on the order of the rows


class Cache:
    """All of it is about one set of rows and outputs, and goes when other ones come.

    Threads share it, so a shelf is replaced and never changed.
    """

    def __init__(self) -> None:
        self._held: tuple[Data | None, Shelves] = None, {}

    def recall(self, data: Data, shelf: str, key: Hashable, make: Callable[[], T]) -> T:
        shelves = self._shelves_for(data)
        known = shelves.get(shelf, {})
        answer: T = known[key] if key in known else make()
        others = [each for each in shelves.get(shelf, {}).items() if each[0] != key]
        shelves[shelf] = dict([*others, (key, answer)][-_ROOM[shelf] :])
        return answer

    def with_inputs(self, data: Data, inputs: tuple[str, ...]) -> Data:
        """The data as a model with these inputs reads it, and all that is derived from that."""
        return self.recall(
            data,
            "data",
            inputs,
            lambda: data if inputs == data.inputs else replace(data, inputs=inputs),
        )

    def data_in_use(self, data: Data) -> list[Data]:
        """These rows, under each choice of inputs that is held."""
        return list(self._shelves_for(data).get("data", {}).values())

    def training_sample(self, document: Document) -> Sample:
        """In a drag on large data, the rows at rest are factored once for all its frames."""
        data = document.data
        count = len(split(data).train)
        moved = moving(document)
        terms = document.settings.basis.size(len(data.inputs)) + 1
        small = _ORDERED_CELLS if document.settings.solver.samples_rows else _SMALL_CELLS
        if count * terms <= small or not 0 < len(moved) <= count // 10:
            return training_sample(document)
        key = data, moved.rows.tobytes()
        rest = self.recall(data, "resting", key, lambda: _resting(data, moved.rows))
        return ExtendedSample(rest, moved.sample)

    def _shelves_for(self, data: Data) -> Shelves:
        held, shelves = self._held
        if not (
            held
            and held.has_rows_of(data)
            and (held.outputs, held.labels) == (data.outputs, data.labels)
        ):
            shelves = {}
            self._held = data, shelves
        return shelves


def _resting(data: Data, moving_rows: Indices) -> Sample:
    train = split(data).train
    stays = np.ones(len(train), bool)
    stays[train.find(moving_rows)] = False
    return Sample(np.asfortranarray(train.x[stays]), train.y[stays], train.columns)
