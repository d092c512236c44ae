"""Where θ comes from in logistic regression, and in Gaussian discriminant analysis."""

from lfd_gui.model.errors import InputError
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.losses.logistic import sigmoid
from lfd_gui.model.methods.discriminant import ClassGaussians
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.ui.style.naming import input_titles
from lfd_gui.ui.style.notation import number
from lfd_gui.ui.views.working.page import Snapshot
from lfd_gui.ui.views.working.point_rows import PointRows
from lfd_gui.ui.views.working.sheet import Matrix, Sheet, Span

_BAYES = (
    r"\theta = \Sigma^{-1} (\mu_+ - \mu_-), \quad "
    r"\theta_0 = \ln(m_+ / m_-) - \theta^{\mathsf{T}} (\mu_+ + \mu_-) / 2"
)


def logistic_regression(snapshot: Snapshot, fit: LinearFit, h: Hypothesis) -> Sheet:
    """From the signal to the probability, to the loss, to a gradient of zero."""
    J = fit.problem.objective
    points = PointRows(snapshot)
    terms = fit.features.labels(input_titles(snapshot.result.document.data))
    notes = [] if fit.settings.scale == "none" else ["scaled"]
    if not fit.has_optimum:
        notes.append("stand-in")
    parts: list[Matrix | str] = [
        points.design("X", "X", terms, lambda at: fit.scaled_terms(at.x)),
        Matrix.of("θ", r"\theta", h.scaled, "optimum", ", ".join(notes)),
        points.per_output("z", r"z = X \theta", lambda at: h.signal(at.x), "text", "signal"),
        points.per_output(
            "h", r"h = \sigma(z)", lambda at: sigmoid(h.signal(at.x)), "text", "probability"
        ),
        points.targets("y", "y"),
        points.per_output(
            "ℓ", r"\ell", lambda at: J.loss.value(h.signal(at.x), at.y), "text", "loss"
        ),
        "⇒",
        Matrix.of("∇J", r"\nabla J", J.gradient(h.scaled)),
    ]
    rule = rf"\sigma(z) = 1 / (1 + e^{{-z}}), \quad \ell = -\ln \sigma(yz) = {J.loss.formula}"
    mean = number(fit.mean_loss(h), 4)
    sentence = f"ℓ is −ln of the probability given to the true class; its mean, {mean}, is the "
    sentence += f"cross-entropy. {_why_this_theta(fit)}"
    return Sheet(parts, rule, sentence)


def _why_this_theta(fit: LinearFit) -> str:
    if not fit.has_optimum:
        return "A longer θ always lowers it, so ∇J is never zero and this θ only stands in."
    if fit.penalty:
        return "At this θ the pulls of the points balance the penalty."
    return "No formula gives θ: Newton’s method finds where ∇J is zero, the likeliest θ."


def discriminant(snapshot: Snapshot, fit: LinearFit, h: Hypothesis) -> Sheet:
    """From the two means and the covariance to θ."""
    if sentence := fit.why_no_optimum:
        raise InputError(sentence)
    gaussians = ClassGaussians.of(fit.problem.X[:, 1:], fit.sample.y[:, 0])
    terms = fit.features.labels(input_titles(snapshot.result.document.data))[1:]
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
            Matrix.of("θ", r"\theta", h.theta[1:], "optimum"),
        ]
    parts.append(Matrix.of("θ₀", r"\theta_0", float(h.theta[0, 0]), "optimum"))
    sentence = (
        "Each class is taken for a Gaussian about its own mean. Both have the covariance Σ, of "
        "the points about those means. Bayes’ rule then gives the probability σ(θ₀ + θᵀφ)."
    )
    return Sheet(parts, _BAYES, sentence)
