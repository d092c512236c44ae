"""Where θ comes from. If no formula gives it, the slopes on each weight balance."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.normal import NormalEquations
from lfd_gui.model.losses.penalties import soft_threshold
from lfd_gui.model.methods.class_gaussians import ClassGaussians
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.symbols import capitalised

_ON_THE_FIT = 1e-9  # of the largest y


class Quantity(NamedTuple):
    """One that each point has, (m, k)."""

    name: str
    latex: str
    values: Array
    note: str = ""


class PointBalance(NamedTuple):
    """From each point's signal to a ∇J of zero. The `sentence` has a {} for its `figure`."""

    quantities: list[Quantity]
    total: Array  # ∇J
    sentence: str
    figure: float = 0.0


class LassoBalance(NamedTuple):
    """The slope g of the rest of the cost along each weight, (p, k), and |g|/λ₁."""

    formula: str
    slopes: Array
    shares: Array


def least_gradient(fit: LinearFit, theta: Array) -> Array:
    """∇J with the lasso's part. At its corner, that is whichever slope brings ∇J nearest to 0."""
    J = fit.problem.objective
    gradient = J.gradient(theta)
    lasso = J.factor * J.penalty.lasso[:, None]
    if not J.penalty.has_corners:
        return gradient
    return np.where(theta == 0, soft_threshold(gradient, lasso), gradient + lasso * np.sign(theta))


def derivation_of(
    fit: LinearFit, points: Callable[[], tuple[Array, Array]]
) -> ClassGaussians | LassoBalance | NormalEquations | PointBalance:
    """`points` gives the training x and y in the order to show them, if they are all needed."""
    if gaussians := fit.class_gaussians():
        return gaussians
    if fit.why_not_likeliest and fit.sample.outputs > 1:
        raise InputError(f"{capitalised(fit.why_not_likeliest)}. The Signals page has its working.")
    if fit.penalty.has_corners:
        return _lasso_balance(fit)
    if fit.loss.gaussian:
        return NormalEquations(fit)
    x, y = points()
    return _point_balance(fit, x, fit.settings.targets(y))


def _lasso_balance(fit: LinearFit) -> LassoBalance:
    J = fit.problem.objective
    theta = fit.solution.scaled
    x, y = fit.sample.x, fit.sample.y
    from_data = J.loss_gradient(theta) if J.loss.smooth else _pulls(fit, x, y)[1]
    slopes = from_data + J.penalty.gradient(theta)
    formula = r"g = X^{\mathsf{T}} " + (r"(X \theta - y)" if J.loss.gaussian else r"\ell'")
    if fit.settings.ridge:
        formula += r" + \lambda \theta"
    # Rounded, so that what is 0 or 1 but for rounding reads so.
    return LassoBalance(formula, slopes, np.round(np.abs(slopes) / fit.settings.lasso, 6))


def _point_balance(fit: LinearFit, x: Array, y: Array) -> PointBalance:
    loss = fit.loss
    h = fit.solution
    z = h.signal(x)
    slopes, from_data = _pulls(fit, x, y)
    total = fit.problem.objective.factor * (from_data + fit.penalty.gradient(h.scaled))
    signals = Quantity("z", r"z = X \theta", z, "signal")
    pulls = Quantity("ℓ′", loss.derivative_formula, slopes, "pull")
    if link := loss.link:
        chances = Quantity("h", "h", link.probability(z), "probability")
        losses = Quantity("ℓ", r"\ell", loss.value(z, y), "loss")
        sentence = "ℓ is −ln of the probability given to the true class; its mean, {}, is the "
        sentence += f"cross-entropy. {_why_likeliest(fit)}"
        quantities = [signals, chances, Quantity("y", "y", y), losses]
        return PointBalance(quantities, total, sentence, fit.mean_loss(h))
    sentence = "θ is found by iteration, until the pulls balance and ∇J is zero but for rounding."
    if fit.settings.gives_probabilities:
        sentence = f"Each point pulls by its probabilities less its y. {_why_likeliest(fit)}"
    if not loss.smooth:
        sentence += " A point that lies on the fit takes up whatever pull is left."
    if not loss.weight_formula:
        return PointBalance([signals, Quantity("y", "y", y), pulls], total, sentence)
    residuals = Quantity("r", r"r = X \theta - y", z - y, "residual")
    weights = Quantity("weight", loss.weight_formula, loss.point_weights(z, y), "weight")
    sentence = "No point pulls harder than {}, however far away it lies. " + sentence
    cap = loss.derivative(np.full(y[:1].shape, np.inf), y[:1]).max()
    return PointBalance([residuals, pulls, weights], total, sentence, cap)


def _why_likeliest(fit: LinearFit) -> str:
    if not fit.has_optimum:
        return "A longer θ always lowers it, so ∇J is never zero and this θ only stands in."
    if fit.penalty:
        return "At this θ the pulls of the points balance the penalty."
    return "No formula gives θ: Newton’s method finds where ∇J is zero, the likeliest θ."


def _pulls(fit: LinearFit, x: Array, y: Array) -> tuple[Array, Array]:
    """ℓ′ (m, k) at all the training points, and Xᵀℓ′.

    At a corner of ℓ any slope between those on its two sides will do, so the points that the fit
    passes through take the ones that balance the rest.
    """
    theta = fit.solution.scaled
    z = fit.solution.signal(x)
    penalty = fit.penalty
    slopes = fit.loss.derivative(z, y)
    if fit.loss.smooth:
        return slopes, fit.problem.objective.loss_gradient(theta)
    X = fit.scaled_terms(x)
    cornered = np.abs(z - y) <= _ON_THE_FIT * np.abs(y).max(axis=0)
    slopes[cornered] = 0
    rest = X.T @ slopes + penalty.gradient(theta) + penalty.lasso[:, None] * np.sign(theta)
    for output, rows in enumerate(cornered.T):
        moving = (theta[:, output] != 0) | (penalty.lasso == 0)
        slopes[rows, output] = np.linalg.lstsq(X[rows][:, moving].T, -rest[moving, output])[0]
    return slopes, X.T @ slopes
