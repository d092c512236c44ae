"""The model as a LaTeX fragment, for a document that loads amsmath."""

import re

from lfd_gui.files.export.cost import cost_in_latex
from lfd_gui.files.export.exported_fit import ExportedFit
from lfd_gui.files.export.latex_names import escaped, latex_text
from lfd_gui.model.features.kernels import Expansion
from lfd_gui.model.methods.local import LocalFit
from lfd_gui.model.support.arrays import Array


def as_equation(exported: ExportedFit) -> bytes:
    data = exported.document.data
    xs = _symbols("x", len(data.inputs))
    names = exported.signal_names
    is_many = names != data.outputs
    hs = _symbols("z" if is_many else "h", len(names))
    meanings = [f"${x}$ is {latex_text(name)}" for x, name in zip(xs, data.inputs, strict=True)]
    for category in exported.fit.sample.columns.categories:
        levels = (f"{i + 1} for {latex_text(level)}" for i, level in enumerate(category.levels))
        meanings[category.place] += f" ({', '.join(levels)})"
    meanings += [
        f"${h}$ {'is the signal of' if is_many else 'predicts'} {latex_text(name)}"
        for h, name in zip(hs, names, strict=True)
    ]
    if sums := exported.expansion:
        opening = "The support vector machine"
        lines = [*_kernel_sum(sums), *cost_in_latex(exported)]
        sign = r"the prediction is $\operatorname{sign} h(x)$"
        meanings.append(sign if len(sums.b) == 1 else "the largest signal wins")
    elif exported.local:
        opening = "Locally weighted regression"
        lines = _local_cost(exported.local)
    else:
        opening = _opening(exported)
        lines = [line for index, h in enumerate(hs) for line in _sum(exported, xs, h, index)]
        lines += cost_in_latex(exported)
        if key := exported.linear.features.latex_key(xs):
            meanings.append(f"${key}$")
        if exported.fit.settings.link:
            meanings.append(r"$h(x)$ is the probability of the class $+1$")
        elif exported.classes and not is_many:
            meanings.append(r"the prediction is $\operatorname{sign} h(x)$")
    text = [
        rf"% Exported by lfd-gui ({exported.which}). It needs \usepackage{{amsmath}}.",
        rf"{opening}:",
        r"{\allowdisplaybreaks\begin{align*}",
        " \\\\\n".join(map(_with_powers_of_ten, lines)),
        r"\end{align*}}",
        f"where {', '.join(meanings)}.",
        *map(escaped, exported.warnings + exported.notes),
    ]
    return ("\n".join(text) + "\n").encode()


def _opening(exported: ExportedFit) -> str:
    if exported.step is not None:
        return f"At step $k = {exported.step}$"
    return "At the optimum" if exported.which == "optimum" else f"The {exported.which}"


def _symbols(letter: str, count: int) -> list[str]:
    return [letter] if count == 1 else [f"{letter}_{{{i + 1}}}" for i in range(count)]


def _sum(exported: ExportedFit, xs: list[str], h: str, output: int) -> list[str]:
    """One term a line, since at this precision two may not fit."""
    digits = exported.digits
    terms = [term and _factor(term) for term in exported.linear.features.latex(xs)]
    first, *rest = (
        f"{weight:+.{digits}g}{term}"
        for weight, term in zip(exported.hypothesis.theta[:, output], terms, strict=True)
    )
    lines = [f"&= {first.removeprefix('+')}", *(rf"&\quad {line}" for line in rest)]
    loss = exported.fit.settings.loss
    link = exported.fit.settings.link
    formula = link.latex if link else loss.prediction_formula.format("z")
    if formula == "z":
        return [f"{h}(x) {lines[0]}", *lines[1:]]
    return [f"{h}(x) &= {formula}", f"z {lines[0]}", *lines[1:]]


def _factor(term: str) -> str:
    """A typed term may be a sum, or begin with a sign or a digit, and then it needs brackets."""
    outside = term.replace(r"\left", "{").replace(r"\right", "}")
    nested = 1
    while nested:
        outside, nested = re.subn(r"\{[^{}]*\}", "", outside)
    is_loose = re.search(r"[-+]", outside) or re.match(r"\{*\d|\\frac", term)
    if is_loose:
        return rf"\,\left({term}\right)"
    if term.startswith(r"\mathbf{1}"):  # or an indicator reads as one more digit of its weight
        return rf" \cdot {term}"
    return rf"\,{term}"


def _kernel_sum(sums: Expansion) -> list[str]:
    """A line for each support vector."""

    def point(values: Array) -> str:
        return f"({', '.join(f'{value:.15g}' for value in values)})"

    is_scaled = sums.shift.any() or (sums.spread != 1).any()
    query = "u" if is_scaled else "x"
    vectors = [point(vector) for vector in (sums.vectors - sums.shift) / sums.spread]
    lines = []
    for h, b, weights in zip(_symbols("h", len(sums.b)), sums.b, sums.coefficients.T, strict=True):
        pairs = zip(weights, vectors, strict=True)
        lines.append(f"{h}(x) &= {b:.15g}")
        lines += [rf"&\quad {w:+.15g}\,K({vector}, {query})" for w, vector in pairs if w]
    lines.append(f"K(x, x') &= {sums.kernel.latex()}")
    return lines + [f"u &= (x - {point(sums.shift)}) / {point(sums.spread)}"] * bool(is_scaled)


def _local_cost(fit: LocalFit) -> list[str]:
    distance = r"\left\|x^{(i)} - x\right\|^{2}"
    constants = rf"\tau &= {fit.tau!r}"
    if fit.settings.scale != "none":
        distance = r"\sum_{j} \left((x^{(i)}_{j} - x_{j})/s_{j}\right)^{2}"
        constants += rf",\quad s = ({', '.join(map(repr, fit.spread.tolist()))})"
    return [
        rf"J_{{x}}(\theta) &= \sum_{{i=1}}^{{{fit.sample.rows}}} "
        rf"\exp\left(-\frac{{{distance}}}{{2\tau^{{2}}}}\right) "
        r"\left(\theta_{0} + \theta^{\top} x^{(i)} - y^{(i)}\right)^{2}",
        r"h(x) &= \theta_{0} + \theta^{\top} x \quad \text{at the minimum of } J_{x}",
        constants,
    ]


def _with_powers_of_ten(line: str) -> str:
    return re.sub(r"(?<=\d)e([-+]\d+)", lambda match: rf" \times 10^{{{int(match[1])}}}", line)
