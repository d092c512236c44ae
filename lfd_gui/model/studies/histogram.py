"""Counting the per-trial values of an experiment in bins."""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.support.arrays import Array, Indices

_MOST_BINS = 30


class Histogram(NamedTuple):
    """`beyond` counts the values past the last edge."""

    edges: Array
    counts: Indices
    beyond: int


def histogram(values: Array, grain: float = 0.0) -> Histogram:
    """Values that are all multiples of a `grain` get bins that each hold equally many multiples.

    A few wild fits would squeeze the rest into one bin, so a long tail is left out.
    """
    finite = values[np.isfinite(values)]
    if not len(finite):
        return Histogram(np.array([0.0, 1.0]), np.zeros(1, np.intp), len(values))
    low, bulk = np.quantile(finite, [0, 0.9], method="higher")
    high = finite[finite <= low + 3 * (bulk - low)].max() if bulk > low else finite.max()
    bins = min(_MOST_BINS, int(len(finite) ** 0.5) + 2)
    if grain:
        multiples = round((high - low) / grain) + 1
        each = -(-multiples // bins)
        edges = low + grain * (np.arange(0, multiples + each, each) - 0.5)
    elif high - low > 1e-9 * high:
        edges = np.linspace(low, high, bins + 1)
    else:
        edges = low + (low or 1.0) * np.array([-0.01, 0.01])
    counts = np.histogram(finite, edges)[0]
    return Histogram(edges, counts, len(values) - int(counts.sum()))
