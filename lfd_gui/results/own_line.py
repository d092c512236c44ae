"""A straight line that the user places by hand, and how it and the optimum account for y."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lfd_gui.document.data import Data
from lfd_gui.document.document import Document
from lfd_gui.document.points import current, split
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.fitting import linear_fit
from lfd_gui.model.inference.likelihood import gaussian_log_likelihood
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array


@dataclass(frozen=True)
class OwnLine:
    """The line through two handles, over one input column and one output column."""

    columns: tuple[str, str]
    x: tuple[float, float]
    y: tuple[float, float]

    @classmethod
    def on(cls, data: Data, across: int, output: int, placed: "OwnLine | None") -> "OwnLine":
        """The line placed on these columns, or else a level one through the mean."""
        across = data.inputs.index(data.axis_input(across))
        output %= len(data.outputs)
        columns = data.inputs[across], data.outputs[output]
        if placed and placed.columns == columns:
            return placed
        points = split(data).train.thinned(2_000)
        x = points.x[:, across]
        level = float(points.y[:, output].mean())
        low = float(x.min())
        span = float(np.ptp(x)) or max(1.0, abs(float(x[0])) / 10)
        return cls(columns, (low + 0.2 * span, low + 0.8 * span), (level, level))

    @property
    def slope(self) -> float:
        return (self.y[1] - self.y[0]) / ((self.x[1] - self.x[0]) or np.inf)

    @property
    def intercept(self) -> float:
        return self.y[0] - self.slope * self.x[0]

    def __call__(self, x: Array) -> Array:
        return self.y[0] + self.slope * (x - self.x[0])

    def moved(self, handle: int, x: float, y: float) -> "OwnLine":
        other = 1 - handle
        xs, ys = (x, self.x[other]), (y, self.y[other])
        return replace(self, x=(xs[handle], xs[other]), y=(ys[handle], ys[other]))

    def squared_error(self, document: Document) -> float:
        """Σ (line(xᵢ) − yᵢ)² over the training points."""
        data = document.data
        points = current(document)
        x = points.x[:, data.inputs.index(self.columns[0])]
        y = points.y[:, data.outputs.index(self.columns[1])]
        return float(np.sum((self(x) - y) ** 2))

    def scaled_weights(self, fit: LinearFit, data: Data) -> Array | None:
        """The line as weights (p, 1) of this model, if the model can be such a line."""
        encoding = fit.encoding
        if encoding.levels or not (encoding.intercept and encoding.basis.begins_with_inputs()):
            return None
        theta = np.zeros((fit.features.size, 1))
        theta[[0, 1 + data.inputs.index(self.columns[0])], 0] = self.intercept, self.slope
        return fit.scaling.to_scaled(theta)


class Likelihood(NamedTuple):
    """Each h gets its own likeliest σ. A line that the model cannot be has no penalised cost."""

    squares: float
    cost: float | None
    sigma: float
    log_likelihood: float


def at_optimum(fit: LinearFit) -> LinearFit:
    """Standard errors and the band describe the optimum, whichever descent is heading for it."""
    settings = fit.settings.without_descent()
    return fit if settings is fit.settings else linear_fit(fit.sample, settings)


def of_hypothesis(fit: LinearFit, h: Hypothesis, output: int) -> Likelihood:
    return _judged(fit, float(fit.problem.residual_norms(h)[output]), h.scaled[:, output])


def of_line(fit: LinearFit, document: Document, line: OwnLine) -> Likelihood:
    return _judged(
        fit, line.squared_error(document) ** 0.5, line.scaled_weights(fit, document.data)
    )


def _judged(fit: LinearFit, residual_norm: float, scaled: Array | None) -> Likelihood:
    m = fit.sample.rows
    factor = fit.settings.factor(m)
    squares = residual_norm * residual_norm
    cost: float | None = factor * squares / 2
    if fit.penalty:
        penalty = None if scaled is None else float(fit.penalty.value(scaled.ravel()))
        cost = None if penalty is None else factor * (squares / 2 + penalty)
    sigma = residual_norm / m**0.5
    return Likelihood(squares, cost, sigma, float(gaussian_log_likelihood(m, np.array(sigma))))
