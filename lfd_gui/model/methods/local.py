"""Locally weighted regression as the lecture notes give it.

For each query, fit the line that minimises Σᵢ wᵢ (θ₀ + θᵀxᵢ − yᵢ)², in which nearby points
weigh the most, and read off its height there. Nothing is kept from one query to the next.
"""

from typing import Annotated

import numpy as np

from lfd_gui.model.data.sample import Sample
from lfd_gui.model.data.tasks import CURVE
from lfd_gui.model.errors import InputError
from lfd_gui.model.features.scaling import input_spread
from lfd_gui.model.methods.fit import Fit, Method
from lfd_gui.model.parameters import Param
from lfd_gui.model.settings import Settings
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.progress import chunks

_TAU = Param(
    "τ",
    "The bandwidth τ of locally weighted regression: how far from a query points still count",
    title="Bandwidth τ",
    low=1e-100,
    slider=(0.001, 1),
    unit="x",
    usual=0.1,
    simplest="high",
)
_FAINTEST_WEIGHT = 1e-100
_WORST_CONDITION = 1e3


def kernel_weights(x: Array, query: Array, tau: float, spread: Array) -> Array:
    """wᵢ = exp(−‖(xᵢ − query)/spread‖²/2τ²). x (m, n), query (n,), spread (n,) → (m,)."""
    with np.errstate(over="ignore"):  # an infinite distance rightly weighs nothing
        squared_distance = np.sum(((x - query) / spread / tau) ** 2, axis=1)
    weights: Array = np.exp(-squared_distance / 2)
    return weights


def local_line(x: Array, y: Array, query: Array, tau: float, spread: Array) -> tuple[Array, Array]:
    """x (m, n), y (m, k), query (n,) → the line's value at the query (k,) and its slopes (n, k).

    With a small τ or a far query, all but the nearest weight round away. Both are then NaN.
    """
    w = kernel_weights(x, query, tau, spread)
    counted = w > 0
    if w.max() > _FAINTEST_WEIGHT:
        # Measured from the query, θ₀ is the value there.
        offsets = (x[counted] - query) / spread / tau
        X = np.column_stack([np.ones(len(offsets)), offsets])
        root = np.sqrt(w[counted])[:, None]  # Σ wᵢ rᵢ² = Σ (√wᵢ rᵢ)², which is plain least squares
        level = y[w.argmax()]
        theta, _, _, sigma = np.linalg.lstsq(root * X, root * (y[counted] - level))
        if len(sigma) == X.shape[1] and sigma[0] < _WORST_CONDITION * sigma[-1]:
            return level + theta[0], theta[1:] / tau / spread[:, None]
    return np.full(y.shape[1], np.nan), np.full((x.shape[1], y.shape[1]), np.nan)


class LocallyWeighted(Method, frozen=True, tag="lwr"):
    """Locally weighted regression: a new line for every query.

    It is fitted to the points within a few `tau` of the query.
    """

    title = "LWR"
    noun = "locally weighted regression"
    tasks = (CURVE,)
    canvas_hint = "The query follows the mouse."

    tau: Annotated[float, _TAU]

    @property
    def has_weights(self) -> bool:
        return False

    def fit(self, sample: Sample, settings: Settings) -> "LocalFit":
        if categories := sample.columns.categories:
            raise InputError(
                "Locally weighted regression measures distances, so its inputs must be numbers; "
                f"“{categories[0].name}” is a category."
            )
        return LocalFit(sample, settings)

    def ignores(self) -> dict[str, str]:
        names = "basis", "intercept", "ridge", "lasso", "penalize_intercept", "cost"
        return dict.fromkeys(names, "on locally weighted regression, which fits plain lines")


class LocalFit(Fit):
    """The training data is the model."""

    solution_name = "locally weighted"
    why_no_weights = "each query has its own fit"

    def __init__(self, sample: Sample, settings: Settings) -> None:
        super().__init__(sample, settings)
        self.tau = float(settings.solver.get("tau"))
        self.spread = input_spread(sample, settings.scale)

    @property
    def why_no_noise(self) -> str:
        return (
            "Locally weighted regression has no single θ whose likelihood could be measured. "
            "Choose OLS to see least squares as maximum likelihood."
        )

    def h(self, x: Array) -> Array:
        return self.lines(x)[0]

    def lines(self, queries: Array) -> tuple[Array, Array]:
        """The local line at each query (q, n): values (q, k) and slopes (q, n, k)."""
        sample = self.sample
        values = np.empty((len(queries), sample.outputs))
        slopes = np.empty((*queries.shape, sample.outputs))
        for one in chunks(len(queries), 1):
            query = queries[one.start]
            values[one], slopes[one] = local_line(sample.x, sample.y, query, self.tau, self.spread)
        return values, slopes
