"""Where the SVM's dual ascent sets out from. Any start leads to the same certified optimum.

In a drag it is the last frame's α. On many rows, where the ascent would take a step for each
support vector, it is the answer of an interior point method to a K of low rank.
"""

from typing import NamedTuple

import numpy as np

from lfd_gui.model.methods.dual import Gram, Start
from lfd_gui.model.methods.margins import Margins
from lfd_gui.model.methods.svm import SupportVectorFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import report

_FEWEST_ROWS = 400
_MOST_RANK = 120
_MOST_FREE = 300
_MOST_STEPS = 80
_MOST_CHANGED = 20


class LastFrame(NamedTuple):
    """What a frame of a drag leaves to the next: not its fit, which would hold all before it."""

    margins: Margins
    y: Array
    kernel_gram: Gram | None

    @classmethod
    def of(cls, fit: SupportVectorFit) -> "LastFrame":
        return cls(fit.margins, fit.sample.y[:, 0], fit.gram if fit.expansion else None)


def dual_start(last: LastFrame | None, K: Gram, y: Array, C: float) -> Start | None:
    if last and (found := last.margins).C == C and len(found.alpha) == len(y):
        beta = found.alpha * y
        few_free = np.count_nonzero((found.alpha > 0) & (found.alpha < C)) <= _MOST_FREE
        if few_free and abs(beta.sum()) <= 1e-8 * found.alpha.sum():
            balanced = _balanced(found.alpha.copy(), y, C)
            return Start(balanced, _sums_after(last, K, balanced))
    if len(y) < _FEWEST_ROWS or C * K.diagonal.max() > 1e13 or y.min() == y.max():
        return None
    factor = _low_rank(K, 1e-3 / max(C, 1) ** 2.65)
    return None if factor is None else Start(_balanced(_interior_point(factor, y, C), y, C))


def _sums_after(last: LastFrame, K: Gram, beta: Array) -> Array | None:
    """Kβ from the last frame's, if only a few points or their β have changed."""
    found, y, old_K = last
    if not old_K or len(y) < _FEWEST_ROWS or not found.squared_length:  # w = 0 rounds the sums
        return None
    before = found.alpha * y
    changed = np.flatnonzero((K.x != old_K.x).any(axis=1) | (beta != before))
    if len(changed) > _MOST_CHANGED:
        return None
    sums: Array = found.margins * y - found.b
    sums += K.times(changed, beta[changed]) - old_K.times(changed, before[changed])
    sums[changed] = K.kernel(K.x[changed], K.x) @ beta
    return sums


def _low_rank(K: Gram, enough: float) -> Array | None:
    """L (r, m) with K ≈ LᵀL, by Cholesky's method with pivots. None if r would be large."""
    left = K.diagonal.copy()
    L = np.empty((_MOST_RANK, len(left)))
    for rank in range(_MOST_RANK):
        i = int(left.argmax())
        if left[i] <= max(min(enough, 1e-3 * K.diagonal.max()), 1e-14 * K.diagonal.max()):
            return L[:rank]
        L[rank] = (K.row(i) - L[:rank, i] @ L[:rank]) / left[i] ** 0.5
        left -= L[rank] ** 2
    return L if left.mean() < 0.05 * K.diagonal.mean() else None


@np.errstate(all="ignore")
def _interior_point(L: Array, y: Array, C: float) -> Array:
    """α by Mehrotra's method, with all but the most doubtful put at a bound."""
    m = len(y)
    A = np.vstack([L, np.ones(m)]) * y
    ridge = np.append(np.ones(len(L)), 0) / C
    # Margins that differ a little leave few points on the edge, even where w = 0.
    wanted = 1 + 1e-6 * np.random.default_rng(0).random(m)
    theta = np.zeros(len(A))
    share, rest = np.full((2, m), 0.5)  # α/C and 1 − α/C
    surplus, slack = np.ones((2, m))
    for count in range(_MOST_STEPS):
        report(count / (count + 20))
        gap = (share @ surplus + rest @ slack) / (2 * m)
        if not gap > 1e-9 * share.mean():
            break
        weights = 1 / (surplus / share + slack / rest)
        rooted = A * np.sqrt(weights)
        normal = rooted @ rooted.T + np.diag(ridge)
        normal += np.diag(1e-15 * normal.diagonal())
        miss = wanted - theta @ A
        imbalance = A @ share - ridge * theta
        low = high = np.zeros(m)  # what share·surplus and rest·slack are to become
        for _ in "predict", "correct":
            pull = miss + low / share - high / rest
            d_theta = np.linalg.solve(normal, imbalance + A @ (weights * pull))
            d_share = weights * (pull - d_theta @ A)
            d_surplus = (low - surplus * d_share) / share - surplus
            d_slack = (high + slack * d_share) / rest - slack
            falls = -d_share / share, d_share / rest, -d_surplus / surplus, -d_slack / slack
            t = 0.99 / max(0.99, *(each.max() for each in falls))
            aim = gap * max(1 - t, 0.03) ** 2
            low, high = aim - t * d_share * d_surplus, aim + t * d_share * d_slack
        if not np.isfinite(d_share).all():
            break
        theta += t * d_theta
        share, rest = share + t * d_share, rest - t * d_share
        surplus, slack = surplus + t * d_surplus, slack + t * d_slack
    doubt = np.minimum(share / share.max() / surplus, rest / slack)
    free = np.argsort(-doubt)[: 2 * len(A)]
    free = free[doubt[free] > 1]
    alpha = np.where(share > 0.5, C, 0.0)
    alpha[free] = C * share[free].clip(0, 1)
    return alpha


def _balanced(alpha: Array, y: Array, C: float) -> Array:
    """β with Σβ = 0, by lowering α in the heavier class: the free ones first."""
    excess = float(alpha @ y)
    heavier = np.flatnonzero((y * excess > 0) & (alpha > 0))
    if abs(excess) > 1e-14 * alpha.sum():
        heavier = heavier[np.argsort(alpha[heavier] == C, kind="stable")]
        alpha[heavier] = (np.cumsum(alpha[heavier]) - abs(excess)).clip(0, alpha[heavier])
    return alpha * y
