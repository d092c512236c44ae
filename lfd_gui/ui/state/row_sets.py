"""Sets of table rows, as sorted indices. On millions of rows, a mask is far quicker than numpy's
own set functions."""

import numpy as np

from lfd_gui.model.support.arrays import Indices, Mask


def union(*parts: Indices) -> Indices:
    """The rows that are in any part, in order and once each."""
    if len(parts) == 1 and (parts[0][1:] > parts[0][:-1]).all():
        return parts[0]
    chosen = _blank_mask(*parts)
    for rows in parts:
        chosen[rows] = True
    return np.flatnonzero(chosen)


def toggled(selection: Indices, rows: Indices) -> Indices:
    """The selection without those of `rows` that it had, and with the others."""
    chosen = _blank_mask(selection, rows)
    chosen[selection] = True
    chosen[rows] = ~chosen[rows]
    return np.flatnonzero(chosen)


def _blank_mask(*parts: Indices) -> Mask:
    return np.zeros(1 + max(rows.max(initial=-1) for rows in parts), bool)
