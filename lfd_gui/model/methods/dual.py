"""The SVM's dual: maximise yᵀβ − ½βᵀKβ, where βᵢ = αᵢyᵢ, Σβᵢ = 0 and 0 ≤ αᵢ ≤ C.

Its slopes are g = y − Kβ. At the optimum no β that can rise has a greater slope than one that can
fall, and those between their bounds, the free ones, all have the slope b. So move the pair that
breaks this most, as SMO does, then solve exactly for the free ones, and repeat.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, Indices
from lfd_gui.model.support.progress import report

_CACHED_CELLS = 20_000_000
_FEW = 64  # rows of K that are quicker to look up than to work out together
_MOST_SOLVED = 2_000  # free α
_ROUNDING = 2e-16
_LEAST_SLOPE = 1e-11
_PATIENCE = 100  # moves
_CLOSE = 5e-7  # a duality gap, as a share of the dual
_WORST_BLUR = 1e-3  # of a signal, past which a hard margin cannot be told from none


class Gram:
    """K between the training points, worked out a few rows at a time."""

    def __init__(self, x: Array, kernel: Callable[[Array, Array], Array], diagonal: Array) -> None:
        self.x = x = np.ascontiguousarray(x)
        self.kernel = kernel
        self.diagonal = diagonal
        self.lengths = np.sqrt(diagonal)
        self.row = lru_cache(_CACHED_CELLS // len(x))(lambda i: kernel(x[i : i + 1], x)[0])

    def times(self, rows: Indices, beta: Array) -> Array:
        """Kβ, where β is 0 but at these rows."""
        total = np.zeros(len(self.x))
        size = max(_FEW, BLOCK_CELLS // len(self.x))
        for first in range(0, len(rows), size):
            part = slice(first, first + size)
            total += beta[part] @ self.kernel(self.x[rows[part]], self.x)
            report(0.5)
        return total

    def blur(self, beta: Array) -> float:
        """The most that rounding moves an entry of Kβ."""
        return _ROUNDING * float(self.lengths.max() * (np.abs(beta) @ self.lengths))


class Start(NamedTuple):
    """A β within the bounds, with its Kβ if that is known."""

    beta: Array
    sums: Array | None = None


def maximise(K: Gram, y: Array, C: float, start: Start) -> tuple[Array, Array] | None:
    """β and Kβ at the optimum. None if the dual rises without end."""
    if np.inf == C and not K.diagonal.any():  # with no terms, nothing parts the classes
        return None
    ascent = _Ascent(K, y, C, start)
    pairs = 0
    for count in range(1_000 + 200 * len(y)):
        report(count / (count + len(y)))
        free = np.flatnonzero((ascent.beta > ascent.low) & (ascent.beta < ascent.high))
        # An exact solve costs the cube of their number, so many free α wait for many pairs.
        if 1 < len(free) <= _MOST_SOLVED and (not count or pairs > (len(free) / 16) ** 2):
            ascent.solve_free(free)
            pairs = 0
        if K.blur(ascent.beta) > _WORST_BLUR:
            return None
        # Near w = 0 thousands of points all but touch the margin, and the last moves gain nothing.
        if count > _PATIENCE and not count % 5 and ascent.is_close_enough(free):
            ascent.take_slopes()
            break
        if ascent.move_pair():
            pairs += 1
        elif pairs and 1 < len(free) <= _MOST_SOLVED:
            ascent.solve_free(free)
            pairs = 0
        elif ascent.moves > _FEW:  # the slopes have gathered rounding
            ascent.take_slopes()
        else:
            break
    return ascent.beta, y - ascent.g


class _Ascent:
    def __init__(self, K: Gram, y: Array, C: float, start: Start) -> None:
        self.K = K
        self.y = y
        self.low = np.where(y > 0, 0.0, -C)
        self.high = np.where(y > 0, C, 0.0)
        self.beta = start.beta.copy()
        self.take_slopes(start.sums)

    def take_slopes(self, sums: Array | None = None) -> None:
        support = np.flatnonzero(self.beta)
        self.g = self.y - (self.K.times(support, self.beta[support]) if sums is None else sums)
        self.moves = 0

    @property
    def tolerance(self) -> float:
        return _LEAST_SLOPE + self.K.blur(self.beta)

    def is_close_enough(self, free: Indices) -> bool:
        """Whether a crowd of points is at the margin, and the duality gap is small."""
        if not len(free) or np.isinf(self.high).any():
            return False
        excess = self.g - self.g[free].mean()
        room = np.where(excess > 0, self.high, self.low) - self.beta
        crowded = np.count_nonzero(np.abs(excess) < 1e-4) > 10 * len(free)
        return bool(crowded and room @ excess < _CLOSE * self.beta @ (self.y + self.g) / 2)

    def move_pair(self) -> bool:
        """Raise one β and lower another, as far as pays. False if no pair would gain."""
        K, beta, g = self.K, self.beta, self.g
        rising = np.where(beta < self.high, g, -np.inf)
        i = int(rising.argmax())
        gains = np.where(beta > self.low, rising[i] - g, 0.0)
        if gains.max() <= self.tolerance:
            return False
        lengths = K.diagonal[i] + K.diagonal
        curvatures = np.maximum(lengths - 2 * K.row(i), _ROUNDING * lengths + 1e-200)
        j = int((gains * np.abs(gains) / curvatures).argmax())
        up, down = self.high[i] - beta[i], beta[j] - self.low[j]
        step = min(gains[j] / curvatures[j], up, down)
        beta[i] = self.high[i] if step == up else beta[i] + step
        beta[j] = self.low[j] if step == down else beta[j] - step
        g -= step * (K.row(i) - K.row(j))
        self.moves += 1
        return True

    def solve_free(self, free: Indices) -> None:
        """Newton's step on the free β. One that meets a bound stays there, and the rest go on."""
        points = self.K.x[free]
        block = self.K.kernel(points, points)
        beta, g, low, high = self.beta[free], self.g[free], self.low[free], self.high[free]
        tolerance = self.tolerance
        left = np.arange(len(free))
        while len(left) > 1 and np.ptp(g[left]) > tolerance / 2:
            report(0.5)
            d, best = _newton_step(block[left][:, left], g[left])
            with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
                room = np.abs((np.where(d > 0, high[left], low[left]) - beta[left]) / d)
            first = int(np.nan_to_num(room, nan=np.inf, posinf=np.inf).argmin())
            step = min(best, room[first])
            beta[left] += step * d
            g -= block[:, left] @ (step * d)
            if best < room[first]:
                break
            beta[left[first]] = (high if d[first] > 0 else low)[left[first]]
            left = np.delete(left, first)
        beta = beta.clip(low, high)
        change = beta - self.beta[free]
        if change.any():
            few = len(free) <= _FEW
            rows = [self.K.row(i) for i in free.tolist()] if few else []
            self.g -= change @ np.array(rows) if few else self.K.times(free, change)
            self.beta[free] = beta


def _newton_step(block: Array, g: Array) -> tuple[Array, float]:
    """A direction that keeps Σβ, and the best length along it.

    Repeated points make the block singular. A trace of ridge turns that into a very long step.
    """
    size = len(g)
    scale = float(block.diagonal().max()) or 1.0
    system = np.full((size + 1, size + 1), scale)
    system[:size, :size] = block + np.diag(1e-14 * block.diagonal() + 1e-30 * scale)
    system[size, size] = 0
    g = g - g.mean()
    d = np.linalg.solve(system, np.append(g, 0))[:size]
    d -= d.mean()
    slope = float(g @ d)
    curvature = max(float(d @ block @ d), _ROUNDING * float(d * d @ block.diagonal()), 1e-300)
    return d * np.sign(slope), abs(slope) / curvature
