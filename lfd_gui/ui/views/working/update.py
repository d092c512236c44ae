"""The solver's present step, with its numbers substituted."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.points import training_points
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain import update as steps
from lfd_gui.model.losses.penalties import soft_threshold
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.objective import Objective
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array, Indices
from lfd_gui.ui.style.naming import counted, input_titles, off_the_axes
from lfd_gui.ui.style.notation import number
from lfd_gui.ui.views.working.page import Snapshot
from lfd_gui.ui.views.working.point_rows import PointRows
from lfd_gui.ui.views.working.sheet import Matrix, Sheet
from lfd_gui.ui.views.working.weighted import weighted

_DIGITS = 5
_NOW = r"\theta^{k}"
_NEXT = r"\theta^{k+1}"
_PHI = r"\varphi(x_i)"
_SOFT_THRESHOLDING = "The lasso moves each weight towards 0, and leaves it there if it arrives."
_ENDINGS = {
    "converged": "converged",
    "stalled": "stalled",
    "diverged": "diverged",
    "step-limit": "ran out of steps",
}


def update(snapshot: Snapshot) -> Sheet:
    fit = snapshot.result.linear
    run = snapshot.result.run
    if run and snapshot.result.surface:
        return _on_surface(snapshot, snapshot.result.surface, run)
    if not fit:
        return weighted(snapshot)
    solver = fit.settings.solver
    if solver.generative:
        raise InputError("The discriminant takes no steps: the Derivation page has its working.")
    if not solver.takes_steps:
        raise InputError(
            "The direct solver takes no steps: the Derivation page has all its working.\n"
            "Press Space to watch descent find the same θ, or → to take one step."
        )
    if not run:
        raise InputError("The run is worked out once the points are at rest.")
    if solver.counts_mistakes:
        return _correction(snapshot, fit, run)
    if not solver.follows_gradient:
        return _by_parts(snapshot, fit, run)
    if solver.samples_rows:
        return _stochastic(snapshot, fit, run, solver.batch_size(fit.sample.rows))
    return _batch(snapshot, fit, run)


def _on_surface(snapshot: Snapshot, J: Objective, run: Run) -> Sheet:
    sheet = _by_parts(snapshot, None, run)
    if run.parts:
        return sheet
    theta = run.path[snapshot.record]
    gradient = J.gradient(theta)
    alpha = float(run.rates[snapshot.record])
    now = Matrix.of("θᵏ", _NOW, theta, "step")
    step = Matrix.of("α", r"\alpha", alpha), "·", Matrix.of("∇J", r"\nabla J", gradient)
    return replace(
        sheet, parts=[now, "−", *step, "=", *_outcome(theta - alpha * gradient, np.zeros(1))]
    )


def _by_parts(snapshot: Snapshot, fit: LinearFit | None, run: Run) -> Sheet:
    """Any solver's step, from the parts that it declares. A typed surface has no fit."""
    solver = snapshot.result.document.settings.solver
    record = snapshot.record
    theta = run.path[record]
    lettered = str if fit else off_the_axes
    given: list[Matrix | str] = []
    moves: list[Matrix | str] = []
    after = theta
    for name, part in solver.parts.items():
        matrix = Matrix.of(lettered(part.text), lettered(part.latex), run.parts[name][record])
        if part.moves:
            moves += ["+", matrix]
            after = after + run.parts[name][record]
        else:
            given.append(matrix)
    if not moves and (following := steps.next_weights(run, record)) is not None:
        moves = ["+", Matrix.of("Δθ", r"\Delta\theta", following - theta)]
        after = following
    J = fit.problem.objective if fit else snapshot.result.surface
    if J and solver.uses_curvature and theta.shape[1] == 1:
        given.insert(0, Matrix.of("H", "H", J.hessian(theta)[0]))
    parts = [*given, "⇒"] if given else []
    parts.append(Matrix.of("θᵏ", _NOW, theta, "step"))
    if moves:
        threshold = _threshold_after_parts(fit, run, record) if fit else np.zeros(1)
        parts += [*moves, "=", *_outcome(after, threshold)]
    constants = [f"α = {number(run.rates[record], _DIGITS)}"] if solver.uses_alpha else []
    if solver.has("beta"):
        constants.append(f"β = {number(solver.get('beta'))}")
    remark = f"{', '.join(constants)}. {solver.gloss}" if constants else solver.gloss
    return Sheet(
        parts, lettered(solver.rule), _sentence(snapshot, fit, run, lettered(remark)), _DIGITS
    )


def _term(fit: LinearFit) -> str:
    """One point's share of the gradient."""
    return rf"{fit.settings.loss.derivative_formula} \, {_PHI}"


def _factor(fit: LinearFit) -> str:
    if fit.settings.cost == "half-sum":
        return ""
    return rf"\frac{{{round(fit.problem.objective.factor * fit.sample.rows)}}}{{m}}"


def _batch(snapshot: Snapshot, fit: LinearFit, run: Run) -> Sheet:
    step = steps.batch_update(fit, run, snapshot.record)
    factor = _factor(fit)
    total = rf"\Sigma_i \, {_term(fit)}"
    loss_gradient: list[Matrix | str] = [Matrix.of("sum", total, step.loss_gradient)]
    scale: list[Matrix | str] = [Matrix.of("factor", factor, step.factor), "·"] if factor else []
    direction, formula = _penalised(fit, step, loss_gradient, total, r"\lambda \, \theta")
    parts = _evidence(snapshot, fit, step, None) + _equation(step, scale + direction)
    remark = f"Batch descent sums over all {counted(fit.sample.rows, 'point')}."
    rule = _rule(fit, rf"\theta - \alpha \, {factor} {formula}", rf"\alpha {factor} \lambda_1")
    return Sheet(parts, rule, _sentence(snapshot, fit, run, remark), _DIGITS)


def _stochastic(snapshot: Snapshot, fit: LinearFit, run: Run, size: int) -> Sheet:
    record = snapshot.record
    used = _rows_used(fit, run, snapshot.record)
    points = training_points(snapshot.result.document, used)
    if size > run.rows.shape[1]:
        step = steps.recorded_update(fit, run, record)
        remark = f"The mean is over a batch of up to {size:,} points, {len(used)} of them listed."
        if step is None:
            raise InputError(
                "Batches this large are read back from the path, and the step after this one is "
                "not on it. Press ← or Home to go back."
            )
    else:
        step = steps.stochastic_update(fit, run, record, points.x, points.y)
        remark = f"This step averages over b = {counted(len(used), 'point')}."
        if not steps.was_taken(step, run, record):
            raise InputError(
                "This step was taken before the points changed. Press Home to restart."
            )
    term = rf"\frac{{1}}{{b}} \Sigma_i \, {_term(fit)}"
    loss_gradient: list[Matrix | str] = [Matrix.of("mean", term, step.loss_gradient)]
    if size == 1:
        term = _term(fit)
        remark = f"This step uses only the point in row {points.rows[0] + 1:,}."
        loss_gradient = [Matrix.of("term", term, step.loss_gradient)]
    direction, formula = _penalised(fit, step, loss_gradient, term, r"\frac{\lambda}{m} \theta")
    parts = _evidence(snapshot, fit, step, used) + _equation(step, direction)
    rule = _rule(fit, rf"\theta - \alpha \, {formula}", r"\alpha \lambda_1 / m")
    return Sheet(parts, rule, _sentence(snapshot, fit, run, remark), _DIGITS)


def _correction(snapshot: Snapshot, fit: LinearFit, run: Run) -> Sheet:
    record = snapshot.record
    theta = run.path[snapshot.record]
    rule = rf"\theta \leftarrow \theta + y_i \, {_PHI}"
    now = Matrix.of("θᵏ", _NOW, theta, "step")
    wrong = round(float(run.costs[record]) * fit.sample.rows)
    remark = f"θᵏ misclassifies {counted(wrong, 'point')}."
    parts: list[Matrix | str] = [now]
    if record < len(run) - 1:
        point = training_points(snapshot.result.document, _rows_used(fit, run, record))
        after, (before, then) = steps.correction(fit, theta, point.x, point.y)
        label = Matrix.of("yᵢ", "y_i", float(point.y[0, 0]))
        phi = Matrix.of("φ(xᵢ)", _PHI, fit.scaled_terms(point.x).T)
        parts += ["+", label, "·", phi, "=", Matrix.of("θᵏ⁺¹", _NEXT, after, "step")]
        remark += (
            f" Row {point.rows[0] + 1:,} is picked: its label is {number(point.y[0, 0])}, and the"
            f" correction moves its signal θᵀφ from {number(before, 4)} to {number(then, 4)}."
        )
    if fit.settings.solver.keeps_best:
        best = run.reported(record)
        note = f"pocket, from k = {run.steps[best]:,}"
        parts.append(Matrix.of("pocket", r"\hat{\theta}", run.path[best], "rival", note))
    return Sheet(parts, rule, _sentence(snapshot, fit, run, remark), _DIGITS)


def _rows_used(fit: LinearFit, run: Run, record: int) -> Indices:
    used: Indices = run.rows[record][run.rows[record] >= 0]
    if not len(used) or used.max() >= fit.sample.rows:
        raise InputError("This step used a point that is no longer there. Press Home to restart.")
    return used


def _evidence(
    snapshot: Snapshot, fit: LinearFit, step: steps.Update, used: Indices | None
) -> list[Matrix | str]:
    """The points that a step looks at, and how far h is from each."""
    points = PointRows(snapshot, used)
    terms = fit.features.labels(input_titles(snapshot.result.document.data))
    loss = fit.settings.loss
    return [
        points.design("X", _PHI, terms, lambda at: fit.scaled_terms(at.x)),
        points.targets("y", "y_i"),
        points.per_output(
            "h − y" if loss.gaussian else "ℓ′",
            "h(x_i) - y_i" if loss.gaussian else loss.derivative_formula,
            lambda at: steps.slopes(fit, step.theta, at.x, at.y),
            "text",
            "residual" if loss.gaussian else "slope of ℓ",
        ),
        "⇒",
    ]


def _penalised(
    fit: LinearFit,
    step: steps.Update,
    loss_gradient: list[Matrix | str],
    formula: str,
    penalty: str,
) -> tuple[list[Matrix | str], str]:
    if not fit.penalty.ridge.any():
        return loss_gradient, formula
    shrink = Matrix.of("penalty", penalty, step.shrink)
    return ["(", *loss_gradient, "+", shrink, ")"], f"[{formula} + {penalty}]"


def _equation(step: steps.Update, direction: list[Matrix | str]) -> list[Matrix | str]:
    now = Matrix.of("θᵏ", _NOW, step.theta, "step")
    alpha = Matrix.of("α", r"\alpha", step.alpha)
    return [now, "−", alpha, "·", *direction, "=", *_outcome(step.moved, step.threshold)]


def _outcome(moved: Array, threshold: Array) -> list[Matrix | str]:
    """Where a step leads, by way of soft-thresholding if there is a lasso."""
    after = Matrix.of("θᵏ⁺¹", _NEXT, soft_threshold(moved, threshold), "step")
    if not threshold.any():
        return [after]
    amount = Matrix.of("t", "t", float(threshold.max()), "text", "towards 0")
    return [Matrix.of("u", "u", moved), "⇒", amount, "⇒", after]


def _threshold_after_parts(fit: LinearFit, run: Run, record: int) -> Array:
    """A move along one weight has the lasso in it already."""
    if fit.settings.solver.one_weight_a_step:
        return np.zeros(1)
    return fit.problem.objective.threshold(float(run.rates[record]))


def _rule(fit: LinearFit, moved: str, threshold: str) -> str:
    if not fit.penalty.has_corners:
        return rf"\theta \leftarrow {moved}"
    return (
        rf"u = {moved}, \quad \theta \leftarrow \mathrm{{sign}}(u) \max(|u| - t, 0), "
        rf"\quad t = {threshold}"
    )


def _sentence(snapshot: Snapshot, fit: LinearFit | None, run: Run, remark: str) -> str:
    descends = snapshot.result.document.settings.solver.descends
    penalty = fit.penalty if fit and descends else None
    ended = snapshot.record == len(run) - 1
    remarks = [
        f"k = {run.steps[snapshot.record]:,} of {run.steps[-1]:,}.",
        remark,
        _SOFT_THRESHOLDING if penalty is not None and penalty.has_corners else "",
        "The penalty spares θ₀." if penalty is not None and penalty.spares_intercept else "",
        "Terms and weights are scaled." if fit and fit.settings.scale != "none" else "",
        "" if fit else "θ is the point (u, v).",
        f"The run {_ENDINGS[run.status]} here." if ended else "← and → step; Space plays.",
        "This step would have come next." if ended and descends else "",
    ]
    return " ".join(filter(None, remarks))
