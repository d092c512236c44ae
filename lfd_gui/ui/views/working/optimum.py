"""A θ that the normal equations do not give: the condition that it meets, or Bayes' rule."""

import numpy as np

from lfd_gui.model.explain.derivation import LassoBalance, PointBalance
from lfd_gui.model.methods.class_gaussians import ClassGaussians
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.results.wording import counted
from lfd_gui.ui.views.working.point_rows import PointRows
from lfd_gui.ui.views.working.sheet import Matrix, Sheet, Span

_LASSO = (
    r"g_j = -\lambda_1 \, \mathrm{sign}(\theta_j) \text{ where } \theta_j \neq 0, "
    r"\quad |g_j| \leq \lambda_1 \text{ where } \theta_j = 0"
)
_BAYES = (
    r"\theta = \Sigma^{-1} (\mu_+ - \mu_-), \quad "
    r"\theta_0 = \ln(m_+ / m_-) - \theta^{\mathsf{T}} (\mu_+ + \mu_-) / 2"
)


def of_lasso(balance: LassoBalance, fit: LinearFit, theta: Array, terms: list[str]) -> Sheet:
    """Each weight's slope beside λ₁, which decides whether the weight is 0."""
    weights = _weights(fit, theta)
    weights.rows = Span(len(terms), name=terms.__getitem__)
    parts: list[Matrix | str] = [
        weights,
        "⇒",
        Matrix.of("g", balance.formula, balance.slopes, "text", "slope"),
        Matrix.of("λ₁", r"\lambda_1", float(fit.settings.lasso)),
        Matrix.of("|g|/λ₁", r"|g| / \lambda_1", balance.shares, "text", "at most 1"),
    ]
    penalised = theta[fit.penalty.lasso > 0]
    zeros = np.sum(penalised == 0)
    remarks = [
        "A weight leaves 0 only if the slope g of the rest of the cost is steeper than λ₁.",
        f"That holds {zeros:,} of {counted(penalised.size, 'weight')} at exactly 0.",
    ]
    if fit.penalty.spares_intercept:
        remarks.append("The intercept is free, so its slope is 0.")
    return Sheet(parts, _LASSO, " ".join(remarks))


def of_points(balance: PointBalance, fit: LinearFit, theta: Array, points: PointRows) -> Sheet:
    parts: list[Matrix | str] = [
        points.terms("X", fit),
        _weights(fit, theta),
        *(points.given(*quantity) for quantity in balance.quantities),
        "⇒",
        Matrix.of("∇J", r"\nabla J", balance.total),
    ]
    return Sheet(parts, "", balance.sentence.format(number(balance.figure)))


def of_gaussians(gaussians: ClassGaussians, theta: Array, terms: list[str]) -> Sheet:
    """From the two means and the covariance to θ. The `terms` are those after the constant."""
    parts: list[Matrix | str] = [
        Matrix.of("m₊", "m_+", gaussians.positives),
        Matrix.of("m₋", "m_-", gaussians.negatives),
    ]
    if terms:
        positive = Matrix.of("μ₊", r"\mu_+", gaussians.positive_mean[:, None], "positive", "mean")
        positive.rows = Span(len(terms), name=terms.__getitem__)
        parts += [
            positive,
            Matrix.of("μ₋", r"\mu_-", gaussians.negative_mean[:, None], "negative", "mean"),
            Matrix.of("Σ", r"\Sigma", gaussians.covariance, note="covariance"),
            "⇒",
            Matrix.of("θ", r"\theta", theta[1:], "optimum"),
        ]
    parts.append(Matrix.of("θ₀", r"\theta_0", float(theta[0, 0]), "optimum"))
    sentence = (
        "Each class is taken for a Gaussian about its own mean. Both have the covariance Σ, of "
        "the points about those means. Bayes’ rule then gives the probability σ(θ₀ + θᵀφ)."
    )
    return Sheet(parts, _BAYES, sentence)


def _weights(fit: LinearFit, theta: Array) -> Matrix:
    notes = [] if fit.settings.scale == "none" else ["scaled"]
    if not fit.has_optimum:
        notes.append("stand-in")
    return Matrix.of("θ", r"\theta", theta, "optimum", ", ".join(notes))
