"""Other ways through least squares: elimination, QR, and the arithmetic that each way takes."""

from dataclasses import replace

import numpy as np

from lfd_gui.model.explain.elimination import Clearing, Substitution, elimination_step, step_count
from lfd_gui.model.explain.normal import NormalEquations
from lfd_gui.model.explain.operations import FORMULAS, Operations, batch_run
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array, norm
from lfd_gui.model.support.number_text import number
from lfd_gui.results.result import Result
from lfd_gui.results.wording import counted
from lfd_gui.ui.views.working.point_rows import PointRows
from lfd_gui.ui.views.working.sheet import Matrix, Sheet, Span

_CLEARING = r"\text{row}_j \leftarrow \text{row}_j - c_j \, \text{row}_{\text{pivot}}"
_SUBSTITUTING = r"\theta_j = (b_j - \sum_{l > j} A_{jl} \theta_l) / A_{jj}"
_AGREEMENT = 1e-6


def by_elimination(system: NormalEquations, fit: LinearFit, terms: list[str], step: int) -> Sheet:
    steps = step_count(len(terms))
    step = min(step, steps - 1)
    found = elimination_step(system.gram, system.moment, step)
    if isinstance(found, Clearing):
        sheet = _clearing(found, fit)
    else:
        sheet = _substitution(found, fit, terms)
    return replace(sheet, sentence=f"Step {step + 1:,} of {steps:,}. {sheet.sentence}", steps=steps)


def _clearing(clearing: Clearing, fit: LinearFit) -> Sheet:
    pivot = clearing.pivot
    before = _sides(clearing.before, pivot, "")
    if not pivot:
        ridge = (r" + \lambda I" + "_0" * fit.penalty.spares_intercept) if fit.penalty else ""
        before[0].title = rf"A = X^{{\mathsf{{T}}}} X{ridge}"
        before[1].title = r"b = X^{\mathsf{T}} y"
    multiples = Matrix.of("c", "c", clearing.multiples, "step", "multiple")
    value = clearing.before[pivot, pivot]
    sentence = (
        f"The pivot is {number(value)}. Each c is chosen to leave a 0 under it."
        if value
        else f"The pivot in row {pivot + 1:,} is 0, as is all under it, so nothing changes."
    )
    return Sheet(
        [*before, multiples, "⇒", *_sides(clearing.after, pivot, "′")], _CLEARING, sentence
    )


def _substitution(found: Substitution, fit: LinearFit, terms: list[str]) -> Sheet:
    row = found.row
    triangle, right = _sides(found.system, row, "")
    theta = Matrix.of("θ", r"\theta", found.theta, "optimum", _scaled(fit))
    theta.rows = Span(len(terms), [row], terms.__getitem__)
    theta.unknown = "?"
    if not found.system[row, row]:
        sentence = f"Row {row + 1:,} has no pivot, so its weight is free: take 0."
    elif row == len(terms) - 1:
        sentence = "A is a triangle, so its last row has one unknown, and gives the last weight."
    else:
        sentence = f"With the weights under it known, row {row + 1:,} gives one more."
    if not row:
        sentence += f" {_verdict(found.theta, fit)}"
    return Sheet([triangle, theta, "=", right], _SUBSTITUTING, sentence)


def _sides(system: Array, pivot: int, prime: str) -> list[Matrix]:
    """A and b, with the pivot's row marked."""
    p = len(system)
    rows = Span(p, [pivot])
    mark = "'" if prime else ""
    left = Matrix.of(f"A{prime}", f"A{mark}", system[:, :p])
    right = Matrix.of(f"b{prime}", f"b{mark}", system[:, p:])
    return [replace(left, rows=rows, columns=rows), replace(right, rows=rows)]


def _verdict(theta: Array, fit: LinearFit) -> str:
    optimum = fit.solution.scaled
    if fit.rank < len(theta) and not fit.penalty:
        return "Many θ fit equally well, and the direct solver gives the shortest."
    if norm(theta - optimum) <= _AGREEMENT * norm(optimum):
        return fit.solution_remark or "This θ is the optimum."
    return "Rounding has led this θ away from the optimum, which the direct solver still finds."


def by_qr(system: NormalEquations, fit: LinearFit, points: PointRows) -> Sheet:
    found = system.triangular
    X = points.terms("X", fit)
    R = Matrix.of("R", "R", found.R)
    rule = r"R \, \theta = Q^{\mathsf{T}} y"
    if not (system.is_invertible and found.R.diagonal().all()):
        sentence = (
            "The columns of X depend on each other, so R has no inverse and QR alone gives no θ. "
            "Use fewer terms or some ridge, or choose the pseudo-inverse."
        )
        return Sheet([X, "⇒", R], rule, sentence, steps=1)
    Q = points.orthonormal(len(found.R), lambda at: system.orthonormal(at.x))
    projected = Matrix.of("Qᵀy", r"Q^{\mathsf{T}} y", found.projected)
    theta = Matrix.of(
        "θ", r"\theta = R^{-1} Q^{\mathsf{T}} y", found.theta, "optimum", _scaled(fit)
    )
    remarks = [
        "Ridge puts a row √λ under X for each penalised weight; Q’s are not shown."
        if fit.penalty
        else "Q’s columns are orthonormal and R is a triangle.",
        "XᵀX is never formed, so the condition number is not squared.",
        _verdict(found.theta, fit),
    ]
    return Sheet([X, "=", Q, R, "⇒", projected, theta], rule, " ".join(remarks), steps=1)


def compared_in_operations(result: Result) -> Sheet:
    fit = result.linear
    assert fit
    m = fit.sample.rows
    p, outputs = fit.shape
    operations = Operations.of(m, p, outputs)
    counts = dict(zip(("elimination", "QR", "a step of descent"), operations, strict=True))
    remarks = [
        f"With m = {m:,}, p = {counted(p, 'weight')} and K = {counted(outputs, 'output')}, "
        f"elimination costs as much as {number(operations.elimination / operations.step)} "
        "steps of batch descent."
    ]
    if result.full:  # a whole run is too much for a frame of a drag
        run = batch_run(fit)
        steps = int(run.steps[-1])
        counts[f"descent, {counted(steps, 'step')}"] = steps * operations.step
        outcome = "arrives in" if run.status == "converged" else "has not arrived after"
        remarks.append(f"Descent {outcome} {counted(steps, 'step')}.")
    values = np.array([list(counts.values())], dtype=float).T
    table = Matrix.of("operations", r"\text{operations}", values, note="+ − × ÷, roughly")
    table.rows = Span(len(counts), name=list(counts).__getitem__)
    return Sheet([table], "", " ".join(remarks), formulas=FORMULAS, steps=1)


def _scaled(fit: LinearFit) -> str:
    return "" if fit.settings.scale == "none" else "scaled"
