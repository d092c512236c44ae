"""The solver's present step, with its numbers substituted."""

from lfd_gui.document.points import training_points
from lfd_gui.model.errors import InputError
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.solvers.run import ROWS_SHOWN, Run
from lfd_gui.model.solvers.taken_apart import Correction, GradientStep, Landing, SummedStep
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.results.wording import counted
from lfd_gui.ui.style.naming import off_the_axes
from lfd_gui.ui.views.working.page import Snapshot
from lfd_gui.ui.views.working.point_rows import PointRows
from lfd_gui.ui.views.working.sheet import Matrix, Sheet
from lfd_gui.ui.views.working.weighted import weighted

Parts = list[Matrix | str]
Working = tuple[Parts, str, str]  # with the rule and a remark

_PHI = r"\varphi(x_i)"
_SOFT_THRESHOLDING = "The lasso moves each weight towards 0, and leaves it there if it arrives."
_ENDINGS = {"step-limit": "ran out of steps"}


def update(snapshot: Snapshot) -> Sheet:
    result = snapshot.result
    fit = result.linear
    if result.fit and not fit:
        return weighted(snapshot)
    if fit and fit.why_no_steps:
        raise InputError(f"{fit.why_no_steps}\nThe Derivation page has its working.")
    if not (run := result.run):
        raise InputError("The run is worked out once the points are at rest.")
    step = result.step_at(snapshot.record).taken_apart()
    theta = run.path[snapshot.record]
    if isinstance(step, SummedStep):
        parts, rule, remark = _summed(snapshot, theta, step)
    elif isinstance(step, GradientStep):
        assert fit
        parts, rule, remark = _gradient(snapshot, fit, theta, step)
    else:
        assert fit
        parts, rule, remark = _correction(snapshot, fit, run, step)
    return Sheet(parts, rule, _sentence(snapshot, run, remark))


def _summed(snapshot: Snapshot, theta: Array, step: SummedStep) -> Working:
    solver = snapshot.result.document.settings.solver
    lettered = str if snapshot.result.fit else off_the_axes
    given: Parts = []
    moves: Parts = []
    for part, values in step.parts:
        matrix = Matrix.of(lettered(part.text), lettered(part.latex), values)
        if part.moves:
            moves += ["+", matrix]
        else:
            given.append(matrix)
    parts: Parts = [*given, "⇒", _now(theta)] if given else [_now(theta)]
    if moves:
        parts += [*moves, *_landing(step.landing)]
    constants = ", ".join(f"{name} = {number(v)}" for name, v in step.constants.items())
    remark = f"{constants}. {solver.gloss}" if constants else solver.gloss
    return parts, lettered(solver.rule), lettered(remark.strip())


def _gradient(snapshot: Snapshot, fit: LinearFit, theta: Array, step: GradientStep) -> Working:
    m = fit.sample.rows
    size = fit.settings.solver.batch_size(m)
    formula = rf"{fit.loss.derivative_formula} \, {_PHI}"
    factor = ""
    ridge, lasso = r"\frac{\lambda}{m} \theta", r"\lambda_1 / m"
    if step.rows is None:
        name, formula = "sum", rf"\Sigma_i \, {formula}"
        ridge, lasso = r"\lambda \, \theta", r"\lambda_1"
        if fit.settings.cost != "half-sum":
            factor = rf"\frac{{{round(step.factor * m)}}}{{m}}"
        remark = f"Batch descent sums over all {counted(m, 'point')}."
    elif size == 1:
        name = "term"
        row = training_points(snapshot.result.document, step.rows).rows[0]
        remark = f"This step uses only the point in row {row + 1:,}."
    else:
        name, formula = "mean", rf"\frac{{1}}{{b}} \Sigma_i \, {formula}"
        remark = f"This step averages over b = {counted(len(step.rows), 'point')}."
        if size > ROWS_SHOWN:
            listed = f"{len(step.rows)} of them listed"
            remark = f"The mean is over a batch of up to {size:,} points, {listed}."
    direction: Parts = [Matrix.of(name, formula, step.loss_gradient)]
    if fit.penalty.ridge.any():
        direction = ["(", *direction, "+", Matrix.of("penalty", ridge, step.shrink), ")"]
        formula = f"[{formula} + {ridge}]"
    if factor:
        direction = [Matrix.of("factor", factor, step.factor), "·", *direction]
    parts = [*_evidence(PointRows(snapshot, step.rows), fit, theta), "⇒", _now(theta), "−"]
    parts += [Matrix.of("α", r"\alpha", step.alpha), "·", *direction, *_landing(step.landing)]
    moved = rf"\theta - \alpha \, {factor} {formula}"
    rule = rf"\theta \leftarrow {moved}"
    if fit.penalty.has_corners:
        rule = rf"u = {moved}, \quad \theta \leftarrow \mathrm{{sign}}(u) \max(|u| - t, 0), "
        rule += rf"\quad t = \alpha {factor} {lasso}"
    return parts, rule, remark


def _evidence(points: PointRows, fit: LinearFit, theta: Array) -> Parts:
    """The points that a step looks at, and how far h is from each."""
    loss = fit.loss
    h = fit.with_weights(theta)
    symbol, words = loss.slope_names
    slopes = points.per_output(
        symbol,
        loss.derivative_formula,
        lambda at: loss.derivative(h.signal(at.x), fit.settings.targets(at.y)),
        words,
    )
    return [points.terms(_PHI, fit), points.targets("y_i"), slopes]


def _correction(snapshot: Snapshot, fit: LinearFit, run: Run, step: Correction | None) -> Working:
    record = snapshot.record
    wrong = round(float(run.costs[record]) * fit.sample.rows)
    remark = f"θᵏ misclassifies {counted(wrong, 'point')}."
    parts: Parts = [_now(run.path[record])]
    if step:
        row = training_points(snapshot.result.document, step.rows).rows[0]
        before, after = (number(signal) for signal in step.signals)
        label = Matrix.of("yᵢ", "y_i", step.label)
        parts += ["+", label, "·", Matrix.of("φ(xᵢ)", _PHI, step.phi), "=", _next(step.after)]
        remark += (
            f" Row {row + 1:,} is picked: its label is {number(step.label)}, and the"
            f" correction moves its signal θᵀφ from {before} to {after}."
        )
    if run.pocket is not None:
        best = run.reported(record)
        note = f"pocket, from k = {run.steps[best]:,}"
        parts.append(Matrix.of("pocket", r"\hat{\theta}", run.path[best], "rival", note))
    return parts, fit.settings.solver.rule, remark


def _now(theta: Array) -> Matrix:
    return Matrix.of("θᵏ", r"\theta^{k}", theta, "step")


def _next(theta: Array) -> Matrix:
    return Matrix.of("θᵏ⁺¹", r"\theta^{k+1}", theta, "step")


def _landing(landing: Landing) -> Parts:
    """Where a step leads, by way of soft-thresholding if there is a lasso."""
    if not landing.threshold.any():
        return ["=", _next(landing.after)]
    amount = Matrix.of("t", "t", float(landing.threshold.max()), "text", "towards 0")
    return ["=", Matrix.of("u", "u", landing.moved), "⇒", amount, "⇒", _next(landing.after)]


def _sentence(snapshot: Snapshot, run: Run, remark: str) -> str:
    fit = snapshot.result.linear
    down_a_cost = not (fit and fit.why_not_descended)
    penalty = fit.penalty if fit and down_a_cost else None
    ended = snapshot.record == len(run) - 1
    ending = _ENDINGS.get(run.status, run.status)
    length = "" if snapshot.result.hidden else f" of {run.steps[-1]:,}"
    remarks = [
        f"k = {run.steps[snapshot.record]:,}{length}.",
        remark,
        _SOFT_THRESHOLDING if penalty and penalty.has_corners else "",
        "The penalty spares θ₀." if penalty and penalty.spares_intercept else "",
        "Terms and weights are scaled." if fit and fit.settings.scale != "none" else "",
        "" if fit else "θ is the point (u, v).",
        f"The run {ending} here." if ended else "← and → step; Space plays.",
        "This step would have come next." if ended and down_a_cost else "",
    ]
    return " ".join(filter(None, remarks))
