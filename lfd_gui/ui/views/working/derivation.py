"""From h and J to θ: the direct solution, matrix by matrix."""

from dataclasses import replace
from operator import attrgetter

import numpy as np

from lfd_gui.document.points import current
from lfd_gui.model.data.tasks import TWO_CLASSES
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.derivation import LassoBalance, PointBalance, derivation_of
from lfd_gui.model.explain.formulas import opening_formulas
from lfd_gui.model.explain.normal import NormalEquations
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.class_gaussians import ClassGaussians
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.number_text import number
from lfd_gui.results.wording import input_titles
from lfd_gui.ui.views.working.optimum import of_gaussians, of_lasso, of_points
from lfd_gui.ui.views.working.page import Snapshot
from lfd_gui.ui.views.working.point_rows import PointRows
from lfd_gui.ui.views.working.routes import by_elimination, by_qr, compared_in_operations
from lfd_gui.ui.views.working.sheet import Matrix, Sheet, Span
from lfd_gui.ui.views.working.support_vectors import support_vectors
from lfd_gui.ui.views.working.weighted import weighted

XT = r"X^{\mathsf{T}}"


def derivation(snapshot: Snapshot) -> Sheet:
    assert snapshot.result.fit
    if found := snapshot.result.fit.margins:
        return support_vectors(snapshot, found)
    if sentence := snapshot.result.fit.why_no_one_cost:
        raise InputError(sentence)
    sheet = _matrices(snapshot)
    opening = opening_formulas(snapshot.result.fit, snapshot.notation.course)
    return replace(sheet, formulas=sheet.formulas or opening)


def _matrices(snapshot: Snapshot) -> Sheet:
    fit = snapshot.result.linear
    optimum = snapshot.result.optimum
    if not (fit and optimum):
        return weighted(snapshot)
    document = snapshot.result.document
    points = PointRows(snapshot)
    terms = fit.features.labels(input_titles(document.data))
    match found := derivation_of(fit, lambda: attrgetter("x", "y")(current(document))):
        case ClassGaussians():
            return of_gaussians(found, optimum.theta, terms[1:])
        case LassoBalance():
            return of_lasso(found, fit, optimum.scaled, terms)
        case PointBalance():
            return of_points(found, fit, optimum.scaled, points)
    match snapshot.view_state.route:
        case "elimination":
            return by_elimination(found, fit, terms, snapshot.view_state.elimination_step)
        case "qr":
            return by_qr(found, fit, points)
        case "operations":
            return compared_in_operations(snapshot.result)
    return _normal(found, fit, optimum, points)


def _normal(
    system: NormalEquations, fit: LinearFit, optimum: Hypothesis, points: PointRows
) -> Sheet:
    p = fit.features.size
    penalty = fit.penalty.ridge
    scaled = fit.settings.scale != "none"
    gram_name = "XᵀX"
    gram = f"{XT} X"
    dagger = r"X^{\dagger}"
    if penalty.any():
        gram_name += " + λI" if penalty.all() else " + λI₀"
        gram += r" + \lambda I" if penalty.all() else r" + \lambda I_0"
        dagger += r"_{\lambda}"
    inverse = f"{dagger} = ({gram})^{{-1}} {XT}" if system.is_invertible else dagger
    identity = rf"{dagger} X = I" if system.inverts else rf"{dagger} X \neq I"
    parts: list[Matrix | str] = [
        points.terms("X", fit),
        points.targets("y"),
        Matrix.of(gram_name, gram, system.gram),
        Matrix.of("Xᵀy", f"{XT} y", system.moment),
        points.sideways("X†", inverse, p, lambda at: system.pseudo_inverse(at.x)),
        Matrix.of(
            "θ", rf"\theta = {dagger} y", optimum.scaled, "optimum", "scaled" if scaled else ""
        ),
        Matrix.of("X†X", identity, system.round_trip),
    ]
    if scaled:
        original = Matrix.of("original θ", r"\theta", optimum.theta, "optimum", "original units")
        parts += [_scaling(fit), original]
    left = f"({gram})" if penalty.any() else gram
    return Sheet(parts, rf"{left} \, \theta = {XT} y", " ".join(_remarks(fit)), steps=1)


def _scaling(fit: LinearFit) -> Matrix:
    scaling = fit.scaling
    matrix = Matrix.of("scaling", r"a, \, s", np.column_stack([scaling.shift, scaling.spread]))
    matrix.columns = Span(2, name=("shift", "spread").__getitem__)
    return matrix


def _remarks(fit: LinearFit) -> list[str]:
    settings = fit.settings
    penalty = fit.penalty.ridge
    p = fit.features.size
    if penalty.any():
        spared = "" if penalty.all() else ", but not for the intercept (I₀ starts with 0)"
        remarks = [
            f"Ridge adds λ = {number(settings.ridge)} down the diagonal{spared}.",
            "That shrinks θ on purpose, so X†X is not I.",
        ]
    elif fit.rank == p:
        remarks = ["The columns of X are independent, so XᵀX has an inverse and X†X = I."]
    else:
        remarks = [
            f"X has rank {fit.rank} of {p}, so XᵀX has no inverse and X†X is only a projection.",
            "Many θ fit equally well; X† picks the shortest.",
        ]
    if settings.scale != "none":
        remarks.append("X is scaled: each term φ became (φ − a)/s.")
    if not settings.intercept:
        remarks.append("With no intercept, X has no column of ones.")
    if settings.task == TWO_CLASSES:
        remarks.append("y holds the labels ±1, and the prediction is the sign of h.")
    if fit.sample.outputs > 1:
        remarks.append("One X† serves every output: each has a column of y and of θ.")
    return [*remarks, fit.solution_remark] if fit.solution_remark else remarks
