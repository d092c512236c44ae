"""The cost over one or two scaled weights, with the others at the solution."""

import numpy as np

from lfd_gui.model.least_squares import column_norms
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import BLOCK_CELLS, Array, lazy
from lfd_gui.model.support.progress import chunks

_LEVELS = 9
_SHRINK = 0.68  # from one contour to the next
_ANGLES = np.linspace(0, 2 * np.pi, 73)
_FARTHEST = 300  # times the view: where a contour that never closes is stopped
_RUNGS = np.geomspace(1 / 200, 30, 15)  # along each ray, in units of the largest contour
_MOST_ROWS = 1_500
_MOST_ROUGH_ROWS = 150


class CostSlice:
    """J over the weights `terms` of one output. Places are (len(terms), n).

    A `rough` one samples few enough rows to keep up with a drag.
    """

    def __init__(self, fit: LinearFit, output: int, terms: list[int], rough: bool = False) -> None:
        most_rows = _MOST_ROUGH_ROWS if rough else _MOST_ROWS
        self._sampled = slice(None, None, -(-fit.sample.rows // most_rows))
        self.rows_read = 0 if fit.loss.gaussian else min(fit.sample.rows, most_rows)  # for a place
        self._fit = fit
        self._factor = fit.curvature.factor
        self._output = output
        self._loss = fit.loss.of_output(output)
        self.terms = terms
        self.penalty = fit.penalty
        self.centre: Array = fit.solution.scaled[terms, output]
        self.centre_name = fit.solution_name
        self.has_bottom = fit.solution_is_optimum  # whether J is least at the centre
        self._root = fit.curvature.root[:, terms]
        self._quadratic = fit.loss.gaussian and not fit.penalty.has_corners

    @property
    def least(self) -> float:
        return self._fit.optimal_cost

    @property
    def units(self) -> Array:
        """Relative scales for the two weights. On equal ones a valley looks like one, and descent
        crosses the contours at right angles, so they are unequal only if a weight would vanish."""
        steepness = column_norms(self._root)
        comparable = 1 / 30 < steepness[0] / steepness[1] < 30
        return np.ones(2) if comparable else steepness / steepness.max()

    def weights_at(self, places: Array) -> Array:
        """All the scaled weights of the output at these places, (p, n)."""
        weights = np.repeat(self._fit.solution.scaled[:, [self._output]], places.shape[1], axis=1)
        weights[self.terms] = places
        return weights

    @np.errstate(over="ignore", invalid="ignore")
    def rise(self, places: Array) -> Array:
        """How far J stands above its value at the centre, (n,)."""
        fit = self._fit
        offsets = places - self.centre[:, None]
        if self._quadratic:
            root = np.linalg.qr(self._root, mode="r")
            return np.asarray(self._factor / 2 * np.sum((root @ offsets) ** 2, axis=0))
        weights = self.weights_at(places)
        before = fit.penalty.value(fit.solution.scaled[:, [self._output]])
        return self.rise_in_loss(places) + self._factor * (fit.penalty.value(weights) - before)

    @np.errstate(over="ignore", invalid="ignore")
    def rise_in_loss(self, places: Array) -> Array:
        """The same without the penalty."""
        fit = self._fit
        offsets = places - self.centre[:, None]
        if self.rows_read:
            return self._factor * self._rise_over_rows(offsets)
        root = np.linalg.qr(fit.problem.reduced_X[:, self.terms], mode="r")
        bend = np.sum((root @ offsets) ** 2, axis=0) / 2
        return np.asarray(self._factor * (bend + self._slope @ offsets))

    @np.errstate(all="ignore")
    def contours(self, corners: Array) -> Array:
        """Closed curves (2, n) with NaN between them, of which the largest nears the `corners`.

        J is convex, so each ray from the centre crosses each contour once. The rays are spread
        evenly round the ellipses of a quadratic, which keeps a narrow valley smooth.
        """
        _, sigma, Vt = np.linalg.svd(self._root, full_matrices=False)
        offsets = Vt @ (corners - self.centre[:, None])
        largest = np.hypot(*(sigma[:, None] * offsets)).max()
        sizes = _SHRINK ** np.arange(0.5, _LEVELS)
        circle = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
        farthest = _FARTHEST * np.abs(offsets).max() / sizes[-1]
        rays = Vt.T @ (np.minimum(largest / sigma, farthest)[:, None] * circle)
        if self._quadratic:
            reach = np.broadcast_to(sizes[:, None], (_LEVELS, len(_ANGLES)))
        else:
            reach = self._crossings(rays, sizes)
        curves = self.centre[:, None, None] + rays[:, None] * reach
        return np.pad(curves, ((0, 0), (0, 0), (0, 1)), constant_values=np.nan).reshape(2, -1)

    def _crossings(self, rays: Array, sizes: Array) -> Array:
        """How far along each ray each contour lies, (levels, rays)."""
        places = self.centre[:, None, None] + rays[:, :, None] * _RUNGS
        rises = self.rise(places.reshape(2, -1)).reshape(rays.shape[1], -1)
        heights = np.log(np.nan_to_num(rises, nan=1e300).clip(1e-300, 1e300))
        heights = np.maximum.accumulate(heights, axis=1)
        rungs = np.log(_RUNGS)
        levels = np.interp(np.log(sizes), rungs, np.median(heights, axis=0))
        return np.exp([np.interp(levels, ray, rungs, right=np.nan) for ray in heights]).T

    def _rise_over_rows(self, offsets: Array) -> Array:
        """How far J rises at these offsets from the centre, summed over the rows.

        Of many rows an even sample gives the bend, and all of them the slope at the centre.
        """
        fit = self._fit
        X, z, y, missing_slope = self._rows
        rises = np.empty(offsets.shape[1])
        before = self._loss.value(z, y)
        for some in chunks(len(rises), 1 + BLOCK_CELLS // len(X)):
            rises[some] = np.sum(self._loss.value(z + X @ offsets[:, some], y) - before, axis=0)
        return np.asarray(rises * fit.sample.rows / len(X) + missing_slope @ offsets)

    @lazy
    def _rows(self) -> tuple[Array, Array, Array, Array]:
        fit = self._fit
        rows = self._sampled
        X = fit.scaled_terms(fit.sample.x[rows])[:, self.terms]
        signals = fit.solution.signal(fit.sample.x[rows])
        shift, y = fit.loss.alone(self._output, signals, fit.sample.y[rows])
        z = signals[:, [self._output]] + shift
        if len(X) == fit.sample.rows:
            return X, z, y, np.zeros(len(self.terms))
        sampled = X.T @ self._loss.derivative(z, y)[:, 0] * fit.sample.rows / len(X)
        return X, z, y, self._slope - sampled

    @lazy
    def _slope(self) -> Array:
        """That of the summed loss at the centre."""
        gradient = self._fit.problem.objective.loss_gradient(self._fit.solution.scaled)
        return gradient[self.terms, self._output]
