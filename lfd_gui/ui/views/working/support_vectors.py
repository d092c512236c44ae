"""The SVM's working: the primal, the dual, and the α of its support vectors."""

import numpy as np

from lfd_gui.document.points import split
from lfd_gui.model.methods.margins import Margins
from lfd_gui.model.support.number_text import number
from lfd_gui.results.wording import counted
from lfd_gui.ui.views.working.page import Snapshot
from lfd_gui.ui.views.working.sheet import Matrix, Sheet, Span

_LENGTH = r"\min \; \frac{1}{2} \|w\|^2"
_DUAL = (
    r"\max \; \sum_i \alpha_i - \frac{1}{2} \sum_{i,j} \alpha_i \alpha_j y_i y_j K(x_i, x_j),"
    r"\quad \sum_i \alpha_i y_i = 0, \quad 0 \leq \alpha_i"
)


def support_vectors(snapshot: Snapshot, found: Margins) -> Sheet:
    fit = snapshot.result.fit
    assert fit
    parts: list[Matrix | str] = []
    support = found.support[np.argsort(found.inside[found.support], kind="stable")]
    if len(support):
        rows = split(snapshot.result.document.data).train.rows[support]
        columns = ("α", r"\alpha", found.alpha), ("y", "y", fit.sample.y[:, 0])
        for name, title, values in (*columns, ("yz", "y z", found.margins)):
            matrix = Matrix.of(name, title, values[support, None])
            matrix.rows = Span(len(support), name=lambda index: f"row {rows[index] + 1}")
            parts.append(matrix)
    parts += [
        Matrix.of("b", "b", found.b, "optimum"),
        Matrix.of("primal", r"\text{primal}", found.primal),
        "=",
        Matrix.of("dual", r"\text{dual}", found.dual),
    ]
    if np.inf == found.C:
        formulas = rf"{_LENGTH}, \quad y_i z_i \geq 1", _DUAL
    else:
        formulas = rf"{_LENGTH} + C \sum_i \max(0, 1 - y_i z_i)", rf"{_DUAL} \leq C"
    inside = np.count_nonzero(found.inside)
    sentence = (
        f"{counted(len(support), 'support vector')}, with {inside:,} inside the margin; every "
        f"other multiplier is 0. The margin is {number(found.margin)}. No weights cost less than "
        f"the dual, so the gap of {number(found.gap, 2)} certifies the optimum."
    )
    product = (
        fit.expansion.kernel.latex() if fit.expansion else r"\varphi(x)^{\mathsf{T}} \varphi(x')"
    )
    rule = rf"z = \sum_i \alpha_i y_i K(x_i, x) + b, \quad K = {product}"
    return Sheet(parts, rule, " ".join([sentence, *fit.remarks]), formulas=formulas)
