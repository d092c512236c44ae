"""The loss of Poisson regression, for counts."""

from functools import partial

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.least_squares import inverse_root
from lfd_gui.model.losses.loss import Loss
from lfd_gui.model.losses.newton import newton, runs_away
from lfd_gui.model.losses.system import Minimum, System
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number


class Poisson(Loss, frozen=True):
    """Poisson regression, for counts: the expected count is exp(θᵀφ(x)).

    ℓ = eᶻ − yz, which is the negative log-likelihood but for a constant.
    """

    title = "Poisson"
    noun = "the Poisson loss"
    formula = "e^z - yz"
    derivative_formula = "(e^{z_i} - y_i)"
    prediction_formula = r"\exp\left({}\right)"
    prediction_text = "exp({})"
    prediction_source = "np.exp({})"
    dispersion = 1.0
    longest_move = 5.0

    def value(self, z: Array, y: Array) -> Array:
        return self.predict(z) - y * z

    def derivative(self, z: Array, y: Array) -> Array:
        return self.predict(z) - y

    def curvature(self, z: Array, y: Array) -> Array:
        return self.predict(z)

    def log_probability(self, z: Array, y: Array) -> Array:
        from scipy.special import gammaln

        return np.asarray(-self.value(z, y) - gammaln(y + 1))

    def predict(self, z: Array) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(z)

    def steepest(self, y: Array) -> float:
        """The curvature is the predicted count, which starts at 1 and ends near y."""
        return max(float(y.max()), 1.0)

    def suited_to(self, X: Array, y: Array, guess: Array | None = None) -> Loss:
        if y.min() < 0:
            raise InputError(
                f"Poisson regression fits counts, but y goes below 0, as far as {number(y.min())}. "
                "Remove the negative values, or use least squares."
            )
        return self

    def search_one(self, system: System) -> Minimum | None:
        X, y, P, lasso = system
        # Least squares on the logarithms is close already, and saves many steps.
        root = inverse_root(np.vstack([X, P]))[0]
        start = root @ (root.T @ (X.T @ np.log(y + (y.mean() or 1.0) / 10)))
        with np.errstate(over="ignore", invalid="ignore"):
            if lasso.any() or not self.value(X @ start, y).sum() < len(y):
                start = np.zeros_like(start)
        may_escape = system.has_free_weight and not (y.any() and (len(P) or lasso.any()))
        escapes = partial(runs_away, self, system, self.steepest(y))
        return newton(self, system, start, escapes if may_escape else None)

    def why_no_optimum(self, y: Array) -> str:
        if not y.any():
            return "Every count is 0, so no optimum exists. Add a count above 0."
        return (
            "The terms can single out rows whose counts are all 0, so no optimum exists: "
            "the cost falls for ever as ‖θ‖ grows. Ridge would give it one."
        )
