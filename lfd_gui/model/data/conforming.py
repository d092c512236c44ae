"""Later data, from any source, as the type that was decided on the training data."""

from dataclasses import replace

import numpy as np

from lfd_gui.model.data.column_type import HOLDS, ColumnType
from lfd_gui.model.data.levels import numbers_as_levels, respelled
from lfd_gui.model.data.notes import Note
from lfd_gui.model.data.spellings import levels_meant
from lfd_gui.model.errors import InputError
from lfd_gui.model.support.arrays import Array


def conformed(
    found: ColumnType, values: Array, known: ColumnType
) -> tuple[ColumnType, Array, list[Note]]:
    """The column with its levels spelled as `known` has them. Another kind is an InputError."""
    if known.kind == "text" and found.kind == "number":
        found, values = numbers_as_levels(found.name, values)
    if found.kind != known.kind and not np.isnan(values).all():
        raise InputError(
            f"Column “{known.name}” must hold {HOLDS[known.kind]}, as it did in the fit, "
            f"but holds {HOLDS[found.kind]}."
        )
    if known.kind != "text":
        return known, values, []
    spellings = levels_meant(found.levels, known.levels, known.format.verbatim)
    return respelled(replace(known, levels=found.levels), values, spellings)
