"""An optimum that no formula gives, shown by the condition that it meets."""

import numpy as np

from lfd_gui.document.points import Points, current
from lfd_gui.model.explain.balance import slopes_at_optimum
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.ui.style.naming import counted, input_titles
from lfd_gui.ui.style.notation import number
from lfd_gui.ui.views.working.page import Snapshot
from lfd_gui.ui.views.working.point_rows import PointRows
from lfd_gui.ui.views.working.sheet import Matrix, Sheet, Span

_XT = r"X^{\mathsf{T}}"


def lasso_balance(snapshot: Snapshot, fit: LinearFit, optimum: Hypothesis) -> Sheet:
    """Each weight's slope beside λ₁, which decides whether the weight is 0."""
    J = fit.problem.objective
    theta = optimum.scaled
    settings = fit.settings
    terms = fit.features.labels(input_titles(snapshot.result.document.data))
    if J.loss.smooth:
        loss_gradient = J.loss_gradient(theta)
    else:
        loss_gradient = J.X.T @ slopes_at_optimum(
            fit, J.X, optimum.signal(fit.sample.x), fit.sample.y
        )
    slopes = loss_gradient + J.penalty.gradient(theta)
    formula = rf"g = {_XT} (X \theta - y)" if J.loss.gaussian else rf"g = {_XT} \ell'"
    if settings.ridge:
        formula += r" + \lambda \theta"
    scaled = "scaled" if settings.scale != "none" else ""
    weights = Matrix.of("θ", r"\theta", theta, "optimum", scaled)
    weights.rows = Span(len(terms), name=terms.__getitem__)
    parts: list[Matrix | str] = [
        weights,
        "⇒",
        Matrix.of("g", formula, slopes, "text", "slope"),
        Matrix.of("λ₁", r"\lambda_1", float(settings.lasso)),
        Matrix.of(
            "|g|/λ₁", r"|g| / \lambda_1", _shares(slopes, settings.lasso), "text", "at most 1"
        ),
    ]
    rule = (
        r"g_j = -\lambda_1 \, \mathrm{sign}(\theta_j) \text{ where } \theta_j \neq 0, "
        r"\quad |g_j| \leq \lambda_1 \text{ where } \theta_j = 0"
    )
    penalised = theta[J.penalty.lasso > 0]
    zeros = np.sum(penalised == 0)
    remarks = [
        "A weight leaves 0 only if the slope g of the rest of the cost is steeper than λ₁.",
        f"That holds {zeros:,} of {counted(penalised.size, 'weight')} at exactly 0.",
    ]
    if J.penalty.spares_intercept:
        remarks.append("The intercept is free, so its slope is 0.")
    return Sheet(parts, rule, " ".join(remarks))


def robust_balance(snapshot: Snapshot, fit: LinearFit, optimum: Hypothesis) -> Sheet:
    """Each point's residual, the pull that the loss lets it have, and so its weight."""
    J = fit.problem.objective
    loss = fit.loss
    points = PointRows(snapshot)
    data = snapshot.result.document.data
    terms = fit.features.labels(input_titles(data))
    train = current(snapshot.result.document)
    X = fit.scaled_terms(train.x)
    z = optimum.signal(train.x)
    y = train.y
    slopes = slopes_at_optimum(fit, X, z, y)
    weights = loss.point_weights(z, y)
    gradient = J.factor * (X.T @ slopes + J.penalty.gradient(optimum.scaled))

    def of_rows(values: Array, at: Points) -> Array:
        return values[train.find(at.rows)]

    scaled = "scaled" if fit.settings.scale != "none" else ""
    parts: list[Matrix | str] = [
        points.design("X", "X", terms, lambda at: fit.scaled_terms(at.x)),
        Matrix.of("θ", r"\theta", optimum.scaled, "optimum", scaled),
        points.per_output("r", r"r = X \theta - y", lambda at: of_rows(z - y, at), "text"),
        points.per_output(
            "ℓ′", loss.derivative_formula, lambda at: of_rows(slopes, at), "text", "pull"
        ),
        points.per_output(
            "weight", loss.weight_formula, lambda at: of_rows(weights, at), "optimum", "weight"
        ),
        "⇒",
        Matrix.of("∇J", r"\nabla J", gradient),
    ]
    remarks = [
        f"No point pulls harder than {number(np.abs(slopes).max(), 4)}, however far away it lies.",
        "θ is found by iteration, until the pulls balance and ∇J is zero but for rounding.",
    ]
    if not loss.smooth:
        remarks.append("A point that lies on the fit takes up whatever pull is left.")
    return Sheet(parts, rf"\ell = {loss.formula}", " ".join(remarks))


def _shares(slopes: Array, lasso: float) -> Array:
    """Rounded, so that what is 0 or 1 but for rounding reads so."""
    return np.round(np.abs(slopes) / lasso, 6)
