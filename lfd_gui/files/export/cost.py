"""The cost that a model minimises, for an export of any but plain least squares."""

from math import inf

from lfd_gui.files.export.exported_fit import ExportedFit
from lfd_gui.model.explain.formulas import cost_formula, is_sum_of_squares
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.parameters import declared


def cost_in_latex(exported: ExportedFit) -> list[str]:
    """Lines of an `align*`: J, the loss, and the constants in them."""
    if found := exported.fit.margins:
        length = r"J &= \tfrac{1}{2} \|w\|^{2}"
        if inf == found.C:
            return [rf"{length} \quad \text{{with every }} y_{{i}} h(x_{{i}}) \geq 1"]
        return [rf"{length} + {found.C!r} \sum_{{i}} \max(0, 1 - y_{{i}} h(x_{{i}}))"]
    if not (fit := _minimiser(exported)):
        return []
    weight = r"\theta_{j}" if fit.settings.scale == "none" else r"\tilde{\theta}_{j}"
    constants = [rf"\{name} = {value}" for name, value in _loss_parameters(fit).items()]
    if fit.settings.ridge:
        constants.append(rf"\lambda = {fit.settings.ridge!r}")
    if fit.settings.lasso:
        constants.append(rf"\lambda_{{1}} = {fit.settings.lasso!r}")
    lines = [rf"J(\theta) &= {cost_formula(fit, str(fit.sample.rows), weight)}"]
    signal = r"&\quad \text{with } z = \theta^{\top} \varphi(x)"
    if is_sum_of_squares(fit.settings):
        lines += [signal] if exported.classes else []
    else:
        lines += [rf"\ell(z, y) &= {fit.loss.formula}", signal + r" \text{ and } r = z - y"]
    if fit.penalty and fit.settings.scale != "none":
        lines.append(r"&\quad \tilde{\theta} \text{ being the weights of the scaled terms}")
    if constants:
        lines.append(r"&\quad " + r",\quad ".join(constants))
    return lines


def cost_in_words(exported: ExportedFit) -> list[str]:
    """The same as lines of plain text."""
    if found := exported.fit.margins:
        return [f"The cost is sum(w**2) / 2 + C * sum(hinge loss), with C = {found.C!r}"]
    if not (fit := _minimiser(exported)):
        return []
    given = "".join(f" with {name} = {value}" for name, value in _loss_parameters(fit).items())
    total = f"sum(loss), for {fit.loss.noun}{given}"
    terms = [f"The cost is in proportion to {total}"]
    if fit.settings.ridge:
        terms.append(f"  + {fit.settings.ridge!r} / 2 * sum(theta**2)")
    if fit.settings.lasso:
        terms.append(f"  + {fit.settings.lasso!r} * sum(abs(theta))")
    if fit.penalty:
        weights = "the weights" if fit.settings.scale == "none" else "the scaled weights"
        spared = " but the intercept" if fit.penalty.spares_intercept else ""
        terms.append(f"where theta is {weights}{spared}")
    return terms


def _minimiser(exported: ExportedFit) -> LinearFit | None:
    """The fit whose J is to be stated: not plain least squares, nor a method with no J."""
    settings = exported.fit.settings
    if "cost" in settings.ignored or (settings.loss.gaussian and not settings.penalised):
        return None
    return exported.linear


def _loss_parameters(fit: LinearFit) -> dict[str, str]:
    """Each parameter of the loss by name, with its value for every output that has its own."""
    losses = [fit.loss.of_output(output) for output in range(fit.shape[1])]
    values = {name: [repr(loss.get(name)) for loss in losses] for name in declared(type(fit.loss))}
    return {
        name: each[0] if len(set(each)) == 1 else ", ".join(each) for name, each in values.items()
    }
