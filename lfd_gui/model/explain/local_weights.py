"""How the θ of locally weighted regression changes as the query moves."""

import numpy as np

from lfd_gui.model.fits import LocalFit
from lfd_gui.model.support.arrays import Array


def local_weights(fit: LocalFit, queries: Array) -> Array:
    """θ (q, 1 + n, k) of the line θ₀ + θ₁x₁ + … + θₙxₙ that each query (q, n) gets."""
    values, slopes = fit.lines(queries)
    intercepts = values - np.einsum("qn,qnk->qk", queries, slopes)
    return np.concatenate([intercepts[:, None], slopes], axis=1)
