"""Sweeps that are repeated over shuffles, and sweeps of two settings at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.errors import InputError
from lfd_gui.model.parameters import Param
from lfd_gui.model.settings import Settings
from lfd_gui.model.studies.sweeps import Sweep, default_values, parameters, sweep, with_value
from lfd_gui.model.studies.validation import check_validation_effort, shuffles
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import stage

Values = Sequence[float] | Array

_USUAL_SIDE = 8
_MOST_CELLS = 1_000


def repeated_sweep(
    sample: Sample, settings: Settings, name: str, values: Values, folds: int, repeats: int
) -> tuple[Sweep, Array]:
    """The mean errors over so many shuffles, and the share of them in which each value won."""
    each = shuffles(settings, repeats)
    check_validation_effort(sample, [with_value(settings, name, v) for v in values], folds, repeats)
    found = []
    for index, shuffled in enumerate(each):
        with stage(index, repeats):
            found.append(sweep(sample, shuffled, name, values, folds))
    mean = replace(found[0], validation=np.mean([one.validation for one in found], axis=0))
    return mean, np.bincount([one.best for one in found], minlength=len(mean.values)) / repeats


@dataclass(frozen=True, eq=False)
class TwoWaySweep:
    """A sweep of one setting for each of the `values` of another `parameter`, which ascend."""

    parameter: Param
    values: Array
    rows: list[Sweep]

    @property
    def errors(self) -> Array:
        return np.array([row.validation for row in self.rows])

    @property
    def best(self) -> tuple[int, int]:
        """The row and the column with the least error; among equals, the simplest."""
        least = self.errors.min(axis=1)
        row = Sweep(self.parameter, self.values, least, least).best
        return row, self.rows[row].best

    @property
    def standings(self) -> Array:
        """Each error's place among them all, from 1 for the least down to 0."""
        errors = self.errors.astype(np.float32)  # so that rounding splits no tie
        distinct = np.unique(errors)
        return 1 - np.searchsorted(distinct, errors) / max(len(distinct) - 1, 1)


def two_way_sweep(
    sample: Sample,
    settings: Settings,
    across: tuple[str, Values],
    up: tuple[str, Values],
    against: Sample | int | None,
) -> TwoWaySweep:
    """Each setting comes by name with its values, or with none for a few of the usual ones."""
    columns, rows = (
        np.unique(np.array(values, float)) if len(values) else _few_values(sample, settings, name)
        for name, values in (across, up)
    )
    if len(columns) * len(rows) > _MOST_CELLS:
        raise InputError(f"A map has at most {_MOST_CELLS:,} cells. Try fewer values.")
    models = [with_value(settings, up[0], value) for value in rows]
    if not isinstance(against, Sample):
        check_validation_effort(sample, models, against, len(columns))
    found = []
    for index, model in enumerate(models):
        with stage(index, len(models)):
            found.append(sweep(sample, model, across[0], columns, against))
    return TwoWaySweep(parameters(settings)[up[0]], rows, found)


def _few_values(sample: Sample, settings: Settings, name: str) -> Array:
    values = default_values(sample, settings, name)
    if parameters(settings)[name].kind is int:
        return values[:_USUAL_SIDE]
    return values[:: 1 + (len(values) - 1) // _USUAL_SIDE]
