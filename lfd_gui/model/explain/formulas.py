"""h, J and the condition that θ meets, in LaTeX, for the window and for exports."""

import re
from typing import Literal

from lfd_gui.model.data.tasks import CURVE, MANY_CLASSES
from lfd_gui.model.methods.discriminant import DiscriminantFit
from lfd_gui.model.methods.fit import Fit
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.methods.perceptron import PerceptronFit
from lfd_gui.model.settings import Settings

_T = r"^{\mathsf{T}}"
_SUM = r"\sum_{i=1}^{m}"
_LOCAL = [
    rf"h(x) = \theta{_T} x",
    rf"J(\theta) = {_SUM} W_{{ii}} \, (\theta{_T} x_i - y_i)^2",
    rf"\nabla J = 2 X{_T} W (X \theta - y) = 0",
]


def opening_formulas(fit: Fit, course: Literal["cs229", "lfd"]) -> list[str]:
    """What a derivation starts from, with the points numbered and the cost named as in a course.

    θ and m are left for the window's notation to translate.
    """
    formulas = _formulas(fit)
    if course == "cs229":
        raised = (re.sub(r"_i\b", "^{(i)}", formula) for formula in formulas)
        return [re.sub(r"\bh\(", r"h_{\\theta}(", formula) for formula in raised]
    name = _error_name(fit.settings)
    numbered = (re.sub(r"(?<=_)i\b|(?<=_\{)i(?==)", "n", formula) for formula in formulas)
    return [formula.replace("J", name) for formula in numbered]


def is_sum_of_squares(settings: Settings) -> bool:
    """Whether J is written out as the courses write it, with no ℓ."""
    return settings.loss.gaussian and not settings.lasso


def cost_formula(fit: LinearFit, rows: str = "m", weight: str = r"\theta_{j}") -> str:
    """What J equals, with `rows` for the number of points and `weight` for a penalised one."""
    settings = fit.settings
    points = rf"\sum_{{i=1}}^{{{rows}}}"
    weights = r"\sum_{j \geq 1}" if fit.penalty.spares_intercept else r"\sum_{j}"
    if is_sum_of_squares(settings):
        fitted = "h(x_i)" if settings.task == CURVE else "z_i"  # for classes, h is its sign
        terms = [rf"{points} ({fitted} - y_i)^{{2}}"]
        if settings.ridge:
            terms.append(rf"\lambda {weights} {weight}^{{2}}")
        doubled = rf"2 \cdot {rows}" if rows.isdigit() else f"2 {rows}"
        below = {"half-sum": "2", "half-mean": doubled, "mean": rows}[settings.cost]
        return _times(rf"\frac{{1}}{{{below}}}", terms)
    terms = [rf"{points} \ell(z_i, y_i)"]
    if settings.ridge:
        terms.append(rf"\frac{{\lambda}}{{2}} {weights} {weight}^{{2}}")
    if settings.lasso:
        terms.append(rf"\lambda_{{1}} {weights} |{weight}|")
    return _times(_factor(settings, rows), terms)


def _formulas(fit: Fit) -> list[str]:
    if not isinstance(fit, LinearFit):
        return _LOCAL
    phi = _terms_symbol(fit)
    match fit:
        case DiscriminantFit():
            return _of_discriminant(phi)
        case PerceptronFit():
            return _of_perceptron(phi)
    return _of_minimum(fit, phi)


def _terms_symbol(fit: LinearFit) -> str:
    """A place for x, as in φ({}). Where the terms are just 1 and the inputs, the courses say x."""
    inputs = [f"x{index}" for index in range(fit.sample.inputs)]
    labels = fit.features.labels(inputs)
    is_plain = labels in (inputs, ["1", *inputs]) and fit.settings.scale == "none"
    return "{}" if is_plain else r"\varphi({})"


def _of_minimum(fit: LinearFit, phi: str) -> list[str]:
    settings = fit.settings
    loss = fit.loss
    signal = rf"\theta{_T} {phi.format('x')}"
    response = loss.prediction_formula.format("z")
    if settings.task != CURVE:
        response = rf"\sigma(z) = {loss.link.latex}" if loss.link else r"\mathrm{sign}(z)"
    if settings.task.kind == MANY_CLASSES:
        h = rf"h(x) = \arg\max_k z_k, \; z_k = \theta_k{_T} {phi.format('x')}"
    elif response != "z":
        h = rf"h(x) = {response}, \; z = {signal}"
    else:
        h = f"h(x) = {signal}" if is_sum_of_squares(settings) else f"h(x) = z = {signal}"
    cost = rf"J(\theta) = {cost_formula(fit)}"
    if fit.sample.outputs > 1 and (settings.task == CURVE or loss.gaussian or settings.one_vs_all):
        over = "outputs" if settings.task == CURVE else "classes"
        cost += rf"\text{{, summed over the {over}}}"
    formulas = [h, cost]
    if not is_sum_of_squares(settings):
        residual = r", \; r = z - y" if re.search(r"\br\b", loss.formula) else ""
        formulas.append(rf"\ell = {loss.formula}{residual}")
    return [*formulas, _condition(fit, phi)]


def _condition(fit: LinearFit, phi: str) -> str:
    """∇J = 0. At a corner ∇J is a range of slopes, which need only hold 0."""
    settings = fit.settings
    slope = fit.loss.derivative_formula
    if settings.task != CURVE:
        slope = slope.replace("h(x_i)", "z_i")
    terms = [rf"{_SUM} {slope} \, {phi.format('x_i')}"]
    spared = "I_0 " if fit.penalty.spares_intercept else ""
    if settings.ridge:
        terms.append(rf"\lambda {spared}\theta")
    if settings.lasso:
        terms.append(rf"\lambda_1 {spared}\, \mathrm{{sign}}(\theta)")
    relation = r"\ni" if settings.lasso or not fit.loss.smooth else "="
    if not fit.has_optimum:
        relation = r"\neq"
    return rf"\nabla J = {_times(_factor(settings, 'm'), terms)} {relation} 0"


def _of_perceptron(phi: str) -> list[str]:
    point = phi.format("x_i")
    return [
        rf"h(x) = \mathrm{{sign}}(\theta{_T} {phi.format('x')})",
        rf"J(\theta) = {_SUM} \max(0, -y_i \, \theta{_T} {point})",
        rf"\nabla J = -\sum_{{\text{{wrong}}}} y_i \, {point} = 0 \text{{ once none is wrong}}",
    ]


def _of_discriminant(phi: str) -> list[str]:
    """It maximises the likelihood of x and y together, over the Gaussians and not over θ."""
    point = phi.format("x_i")
    apart = rf"({point} - \mu_{{y_i}})"
    return [
        rf"h(x) = \sigma(\theta_0 + \theta{_T} {phi.format('x')})",
        rf"J = -{_SUM} \ln [P(y_i) \, \mathcal{{N}}({point}; \mu_{{y_i}}, \Sigma)]",
        r"\nabla J = 0 \Rightarrow P(\pm 1) = m_{\pm} / m",
        rf"\mu_{{\pm}} = \frac{{1}}{{m_{{\pm}}}} \sum_{{y_i = \pm 1}} {point}",
        rf"\Sigma = \frac{{1}}{{m}} {_SUM} {apart} {apart}{_T}",
    ]


def _factor(settings: Settings, rows: str) -> str:
    if settings.cost == "half-sum":
        return ""
    return rf"\frac{{{round(settings.factor(1))}}}{{{rows}}}"


def _times(factor: str, terms: list[str]) -> str:
    total = " + ".join(terms)
    if factor and len(terms) > 1:
        return rf"{factor} \left({total}\right)"
    return f"{factor} {total}".lstrip()


def _error_name(settings: Settings) -> str:
    """Learning From Data's name for J, where it is that book's cost."""
    if settings.cost != "mean" or "cost" in settings.ignored:
        return "E"
    if settings.penalised:
        return r"E_{\text{aug}}"
    return r"E_{\text{in}}" if settings.loss.gaussian else "E"
