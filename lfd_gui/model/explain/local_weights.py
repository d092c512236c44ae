"""How the θ of locally weighted regression changes as the query moves."""

import numpy as np

from lfd_gui.model.methods.local import LocalFit
from lfd_gui.model.numerics.dragging import neighbourhood_of
from lfd_gui.model.support.arrays import Array


def weighed_points(fit: LocalFit, query: Array, count: int) -> tuple[Array, Array, Array]:
    """x, y and the relative weight of at most `count` points that have a say at a query (n,)."""
    return neighbourhood_of(fit.sample).nearest(query, fit.tau, fit.spread, count)


def local_weights(fit: LocalFit, queries: Array) -> Array:
    """θ (q, 1 + n, k) of the line θ₀ + θ₁x₁ + … + θₙxₙ that each query (q, n) gets."""
    values, slopes = fit.lines(queries)
    intercepts = values - np.einsum("qn,qnk->qk", queries, slopes)
    return np.concatenate([intercepts[:, None], slopes], axis=1)
