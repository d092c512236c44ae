"""The optimum of the absolute loss by walking from vertex to vertex, which is quick for few terms.

A vertex is a fit that passes through as many points as it has weights. Those points take up the
pull of all the others, and if none of them needs a pull as large as 1, it is the only optimum.
Otherwise let go of that point, and slide to where the cost stops falling: a weighted median.
"""

import numpy as np

from lfd_gui.model.support.arrays import Array, Indices

_MOST_TERMS = 8
_PIVOTS_PER_TERM = 15
_TIE = 1e-9
_WORST_CONDITION = 1e6
_NEAREST = 256  # crossings to look at before sorting them all


def only_optimum(A: Array, y: Array, start: Array | None = None) -> Array | None:
    """The u that minimises Σ|Au − y|, for orthonormal A; None if this walk cannot prove it.

    It sets out from near least squares, or from a `start` that is a vertex or close to one.
    """
    m, p = A.shape
    if not 0 < p <= _MOST_TERMS or m <= p:
        return None
    if start is None:
        through = _first_vertex(A, np.abs(A @ (A.T @ y) - y))
    else:
        through = np.argpartition(np.abs(A @ start - y), p)[:p]
    for _ in range(_PIVOTS_PER_TERM * p):
        try:
            edges = np.asarray(np.linalg.inv(A[through]), float)
        except np.linalg.LinAlgError:
            return None
        u = edges @ y[through]
        r = A @ u - y
        r[through] = 0
        pulls = np.sign(r) @ A @ edges
        freed = int(np.abs(pulls).argmax())
        excess = abs(pulls[freed]) - 1
        if not excess > _TIE:
            proved = excess < -_TIE and np.linalg.cond(edges) < _WORST_CONDITION
            return u if proved else None
        change = A @ (-np.sign(pulls[freed]) * edges[:, freed])
        if (met := _where_it_levels(r, change, excess)) is None:
            return None
        through[freed] = met
    return None


def _first_vertex(A: Array, misses: Array) -> Indices:
    """Points to set out from: near the least-squares fit, and well apart."""
    p = A.shape[1]
    count = min(len(A) - 1, max(2 * p, len(A) // 100))
    near = np.argpartition(misses, count)[: count + 1]
    rest = A[near]
    chosen = []
    for _ in range(p):
        lengths = np.einsum("ij,ij->i", rest, rest)
        chosen.append(row := int(lengths.argmax()))
        rest = rest - np.outer(rest @ rest[row], rest[row] / (lengths[row] or 1.0))
    return near[chosen]


def _where_it_levels(r: Array, change: Array, fall: float) -> int | None:
    """The point at which a cost that falls at this rate levels out, as residuals r `change`.

    Each residual that crosses 0 takes twice its change off the rate.
    """
    with np.errstate(all="ignore"):
        haste = change / r  # the more negative, the sooner it crosses
    haste[r == 0] = 0
    for count in (_NEAREST, len(r)):
        soonest = np.argpartition(haste, count)[:count] if count < len(r) else np.arange(len(r))
        soonest = soonest[haste[soonest] < 0]
        soonest = soonest[np.argsort(haste[soonest])]
        place = np.searchsorted(np.cumsum(2 * np.abs(change[soonest])), fall)
        if place < len(soonest):
            return int(soonest[place])
    return None
