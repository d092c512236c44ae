"""The cost that a model minimises, for an export of any but plain least squares."""

from lfd_gui.document.export.exported_fit import ExportedFit
from lfd_gui.model.objective import DataObjective
from lfd_gui.model.parameters import declared


def cost_in_latex(exported: ExportedFit) -> list[str]:
    """Lines of an `align*`: J, the loss, and the constants in them."""
    if not (J := _objective(exported)):
        return []
    weight = r"\theta_{j}" if J.settings.scale == "none" else r"\tilde{\theta}_{j}"
    over = r"\sum_{j \geq 1}" if J.penalty.spares_intercept else r"\sum_{j}"
    terms = [rf"\sum_{{i=1}}^{{{J.rows}}} \ell(z_{{i}}, y_{{i}})"]
    constants = [rf"\{name} = {value}" for name, value in _loss_parameters(J).items()]
    if J.settings.ridge:
        terms.append(rf"\frac{{\lambda}}{{2}} {over} {weight}^{{2}}")
        constants.append(rf"\lambda = {J.settings.ridge!r}")
    if J.settings.lasso:
        terms.append(rf"\lambda_{{1}} {over} |{weight}|")
        constants.append(rf"\lambda_{{1}} = {J.settings.lasso!r}")
    total = " + ".join(terms)
    if J.settings.cost != "half-sum":
        total = rf"\frac{{{round(J.factor * J.rows)}}}{{{J.rows}}} \left({total}\right)"
    lines = [
        rf"J(\theta) &= {total}",
        rf"\ell(z, y) &= {J.loss.formula}",
        r"&\quad \text{with } z = \theta^{\top} \varphi(x) \text{ and } r = z - y",
    ]
    if J.penalty and J.settings.scale != "none":
        lines.append(r"&\quad \tilde{\theta} \text{ being the weights of the scaled terms}")
    if constants:
        lines.append(r"&\quad " + r",\quad ".join(constants))
    return lines


def cost_in_words(exported: ExportedFit) -> list[str]:
    """The same as lines of plain text."""
    if not (J := _objective(exported)):
        return []
    given = "".join(f" with {name} = {value}" for name, value in _loss_parameters(J).items())
    total = f"sum(loss), for {J.loss.noun}{given}"
    terms = [f"The cost is in proportion to {total}"]
    if J.settings.ridge:
        terms.append(f"  + {J.settings.ridge!r} / 2 * sum(theta**2)")
    if J.settings.lasso:
        terms.append(f"  + {J.settings.lasso!r} * sum(abs(theta))")
    if J.penalty:
        weights = "the weights" if J.settings.scale == "none" else "the scaled weights"
        spared = " but the intercept" if J.penalty.spares_intercept else ""
        terms.append(f"where theta is {weights}{spared}")
    return terms


def _objective(exported: ExportedFit) -> DataObjective | None:
    """The J to state; None for plain least squares, and for a method that does not minimise J."""
    settings = exported.fit.settings
    if settings.solver.is_model or (settings.loss.gaussian and not settings.penalised):
        return None
    return exported.linear.objective


def _loss_parameters(J: DataObjective) -> dict[str, str]:
    """Each parameter of the loss by name, with its value for every output that has its own."""
    losses = [J.loss.of_output(output) for output in range(J.shape[1])]
    values = {name: [repr(loss.get(name)) for loss in losses] for name in declared(type(J.loss))}
    return {
        name: each[0] if len(set(each)) == 1 else ", ".join(each)
        for name, each in values.items()
        if f"\\{name}" in J.loss.formula
    }
