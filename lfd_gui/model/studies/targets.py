"""Known targets f on [−1, 1], and fresh samples of them."""

from typing import Literal, NamedTuple

import numpy as np

from lfd_gui.model.data.tasks import CURVE, TWO_CLASSES, Task
from lfd_gui.model.support.arrays import Array

Target = Literal["sine", "halfplane", "circle"]
GRID_SIDE = 64
_NODES = 128


def task_of(target: Target) -> Task:
    return CURVE if target == "sine" else TWO_CLASSES


def quadrature(target: Target) -> tuple[Array, Array]:
    """Inputs (g, n) and weights (g,) whose weighted sum is the expectation over x.

    Gauss–Legendre nodes for a curve; for classes, the centres of a square grid, x₂ varying fastest.
    """
    if task_of(target) == CURVE:
        nodes, weights = np.polynomial.legendre.leggauss(_NODES)
        return nodes[:, None], weights / 2
    side = (2 * np.arange(GRID_SIDE) + 1) / GRID_SIDE - 1
    grid = np.column_stack([np.repeat(side, GRID_SIDE), np.tile(side, GRID_SIDE)])
    return grid, np.full(len(grid), 1 / len(grid))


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
        self._inputs, self._errors, self._lines = np.random.default_rng(seed).spawn(3)
        self._fixed_ends = None if redraw else self._lines.uniform(-1, 1, (1, 2, 2))
        self.grid, self.weights = quadrature(target)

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
