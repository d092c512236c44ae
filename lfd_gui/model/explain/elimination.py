"""Gaussian elimination on the normal equations, a column at a time, then back-substitution.

XᵀX is positive semidefinite, so no rows need be swapped, and a pivot of 0 has only 0 under it.
"""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import report

_ROUNDING = 1e-14


class Clearing(NamedTuple):
    """Each row under the `pivot` loses its multiple of the pivot's row. Systems are [A | b]."""

    pivot: int
    before: Array  # (p, p + k)
    multiples: Array  # (p, 1)
    after: Array


class Substitution(NamedTuple):
    """One `row` of the triangle gives its weight. Those above it are still NaN."""

    row: int
    system: Array  # (p, p + k)
    theta: Array  # (p, k)


def step_count(weights: int) -> int:
    return 2 * weights - 1


def elimination_step(gram: Array, moment: Array, step: int) -> Clearing | Substitution:
    """A weight whose pivot is 0 is free, and is taken as 0."""
    p = len(gram)
    system = np.hstack([gram, moment])
    roots = np.sqrt(gram.diagonal())
    rounding = _ROUNDING * p * np.outer(roots, roots)
    for pivot in range(p - 1):
        report(pivot / p)
        clearing = _cleared(system, pivot, rounding)
        if pivot == step:
            return clearing
        system = clearing.after
    last = step_count(p) - 1 - step
    theta = np.full(moment.shape, np.nan)
    for row in range(p - 1, last - 1, -1):
        rest = system[row, p:] - system[row, row + 1 : p] @ theta[row + 1 :]
        theta[row] = rest / system[row, row] if system[row, row] else 0.0
    return Substitution(last, system, theta)


def _cleared(system: Array, pivot: int, rounding: Array) -> Clearing:
    p = len(system)
    below = slice(pivot + 1, p)
    multiples = np.zeros((p, 1))
    if system[pivot, pivot]:
        multiples[below, 0] = system[below, pivot] / system[pivot, pivot]
    after = system - multiples * system[pivot]
    after[below, pivot] = 0
    after[np.abs(after) < _ROUNDING * np.abs(system)] = 0
    after[:, :p][np.abs(after[:, :p]) < rounding] = 0
    return Clearing(pivot, system, multiples, after)
