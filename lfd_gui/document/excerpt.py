"""A few of the training points as they stand, found without touching the rest."""

import numpy as np

from lfd_gui.document.document import Document
from lfd_gui.document.points import Points, points_at, split
from lfd_gui.model.arrays import Indices


def training_points(document: Document, positions: Indices) -> Points:
    """The points at these positions among the training points, in the order given."""
    held, wanted = document.held, split(document.data).train.rows[positions]
    rows = np.union1d(wanted, held.rows if held else wanted)
    return points_at(document.data, rows, held)[np.searchsorted(rows, wanted)]
