"""Known targets f on [−1, 1], and fresh samples of them."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lfd_gui.model.data.tasks import CURVE, TWO_CLASSES, Task
from lfd_gui.model.errors import MAX_MAGNITUDE, InputError
from lfd_gui.model.expressions.terms import Term, parse_terms
from lfd_gui.model.support.arrays import Array, Mask

Target = str  # one of the names, or an expression in x, or in x1 and x2
NAMED_TARGETS = "sine", "halfplane", "circle"
_MOST_REDRAWN = 1_000  # for each trial
GRID_SIDE = 64
_NODES = 128
_NUDGE = 1e-6 * np.array([1, np.e])  # a step that no likely boundary runs along


@lru_cache(16)
def _typed(target: Target) -> Term | None:
    if target in NAMED_TARGETS:
        return None
    try:
        terms = parse_terms(target)
    except InputError as error:
        names = ", ".join(NAMED_TARGETS)
        raise InputError(f"The target must be one of {names}, or an expression. {error}") from None
    if len(terms) != 1 or terms[0].inputs > 2:
        raise InputError("A typed target is one expression in x, or in x1 and x2.")
    return terms[0]


def task_of(target: Target) -> Task:
    if term := _typed(target):
        return TWO_CLASSES if term.tree.kind == "sign" else CURVE
    return CURVE if target == "sine" else TWO_CLASSES


def quadrature(target: Target) -> tuple[Array, Array]:
    """Inputs (g, n) and weights (g,) whose weighted sum is the expectation over x.

    Gauss–Legendre nodes for a curve; for classes, the centres of a square grid, x₂ varying fastest.
    """
    term = _typed(target)
    has_one_input = term.inputs < 2 if term else target == "sine"
    is_curve = task_of(target) == CURVE
    if is_curve:
        side, weights = np.polynomial.legendre.leggauss(_NODES if has_one_input else GRID_SIDE)
    else:
        count = GRID_SIDE**2 if has_one_input else GRID_SIDE
        side, weights = (2 * np.arange(count) + 1) / count - 1, np.ones(count)
    grid = side[:, None]
    if not has_one_input:
        grid = np.column_stack([np.repeat(side, GRID_SIDE), np.tile(side, GRID_SIDE)])
        weights = np.outer(weights, weights).ravel()
    if term and not is_curve:
        nudge = _NUDGE[: grid.shape[1]]
        at, above, below = (term.evaluate(grid + step) != 0 for step in (0, nudge, -nudge))
        if not at.any():
            raise InputError("The target is 0 everywhere, so it has no classes.")
        # A node on the boundary itself has no class to get right, but a region of 0s is −1.
        weights = weights * (at | ~(above | below))
    return grid, weights / weights.sum()


class Trials(NamedTuple):
    """Samples x (t, m, n) and y (t, m), and each trial's target on the grid before any sign."""

    x: Array
    y: Array
    target: Array


class Source:
    """An endless, seeded series of trials, the same however many are drawn at a time."""

    def __init__(self, target: Target, points: int, noise: float, seed: int, redraw: bool) -> None:
        self._target = target
        self._points = points
        self._noise = noise
        self.redrawn = 0
        self._inputs, self._errors, self._lines = np.random.default_rng(seed).spawn(3)
        self._fixed_ends = None if redraw else self._lines.uniform(-1, 1, (1, 2, 2))
        self.grid, self.weights = quadrature(target)

    def draw_usable(self, count: int, usable: Callable[[Array], Mask]) -> Trials:
        """The next so many trials whose y is `usable`. The others are counted as `redrawn`."""
        parts: list[tuple[Array, Array, Array]] = []
        while count:
            drawn = self.draw(count)
            kept = usable(drawn.y)
            if kept.all() and not parts:
                return drawn
            target = np.broadcast_to(drawn.target, (count, len(self.grid)))
            parts.append((drawn.x[kept], drawn.y[kept], target[kept]))
            count -= int(kept.sum())
            self.redrawn += count
            if len(parts) > _MOST_REDRAWN:
                raise InputError("Nearly every sample has only one class. Use more points.")
        return Trials(*map(np.concatenate, zip(*parts, strict=True)))

    def draw(self, count: int) -> Trials:
        x = self._inputs.uniform(-1, 1, (count, self._points, self.grid.shape[1]))
        ends = self._fixed_ends
        if ends is None:
            ends = self._lines.uniform(-1, 1, (count, 2, 2))
        f = self._signal(x, ends)
        on_grid = self._signal(self.grid[None], ends)
        if task_of(self._target) == TWO_CLASSES:
            y = np.where(f > 0, 1.0, -1.0) * self._flips(count)
        else:
            y = f + self._errors.normal(0, self._noise, f.shape)
        return Trials(x, y, on_grid)

    def _signal(self, x: Array, ends: Array) -> Array:
        if term := _typed(self._target):
            values = term.evaluate(x.reshape(-1, x.shape[-1])).reshape(x.shape[:-1])
            if not (np.abs(values) <= MAX_MAGNITUDE).all():
                raise InputError("The target must have a value for every input from −1 to 1.")
            return values
        if self._target == "sine":
            return np.sin(np.pi * x[..., 0])
        if self._target == "circle":
            return x[..., 0] ** 2 + x[..., 1] ** 2 - 0.6
        start = ends[:, 0, :, None]
        along = (ends[:, 1] - ends[:, 0])[:, :, None]
        side: Array = along[:, 0] * (x[..., 1] - start[:, 1])
        side -= along[:, 1] * (x[..., 0] - start[:, 0])
        return side

    def _flips(self, count: int) -> Array:
        """−1 for the noisy share of the points, rounded up or down at random to a whole number."""
        draws = self._errors.random((count, 1 + self._points))
        flipped = np.floor(self._noise * self._points + draws[:, :1])
        return np.where(draws[:, 1:].argsort(axis=1) < flipped, -1.0, 1.0)
