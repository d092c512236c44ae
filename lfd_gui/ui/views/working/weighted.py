"""Locally weighted regression's working: the system that it solves at the query."""

from dataclasses import replace

from lfd_gui.document.data import Data
from lfd_gui.document.points import current
from lfd_gui.model.errors import InputError
from lfd_gui.model.explain.weighted import weighted_system, with_ones
from lfd_gui.model.methods.local import LocalFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.results.wording import coordinate, input_titles
from lfd_gui.ui.views.working.page import Snapshot
from lfd_gui.ui.views.working.point_rows import PointRows
from lfd_gui.ui.views.working.sheet import Matrix, Sheet, Span

_MOST_DRAGGED_CELLS = 50_000
_MOST_COORDINATES = 4
_KERNEL = r"W_{ii} = \exp(-\|x_i - x\|^2 / 2\tau^2)"


def weighted(snapshot: Snapshot) -> Sheet:
    fit = snapshot.result.fit
    document = snapshot.result.document
    query = snapshot.query
    assert isinstance(fit, LocalFit)
    if document.dragged and fit.sample.rows * fit.sample.inputs > _MOST_DRAGGED_CELLS:
        raise InputError("The weighted sums take in every point, so they wait until you let go.")
    asked = query is not None and len(query) == fit.sample.inputs
    query = query if query is not None and asked else fit.sample.summary.mean
    train = current(document)
    points = PointRows(snapshot)
    system = weighted_system(fit, train.x, train.y, query)
    selected = bool(points.span.marked)
    if not selected:
        points.span = replace(points.span, marked=[int(system.weights.argmax())])
    terms = ["1", *input_titles(document.data)]
    diagonal = system.weights[:, None]
    parts: list[Matrix | str] = [
        points.design("X", terms, lambda at: with_ones(at.x)),
        points.targets("y"),
        Matrix("W", "W_{ii}", points.span, Span(1), lambda i, _: diagonal[i], "step", "weight"),
        Matrix.of("XᵀWX", r"X^{\mathsf{T}} W X", system.gram),
        Matrix.of("θ", r"\theta", system.theta, "step"),
        "=",
        Matrix.of("XᵀWy", r"X^{\mathsf{T}} W y", system.moment),
        "⇒",
        Matrix.of("h(x)", r"h(x) = \theta^{\mathsf{T}} (1, x)", system.value.T, "step"),
    ]
    count = min(len(query), _MOST_COORDINATES)
    place = ", ".join(_coordinate(fit, document.data, query, index) for index in range(count))
    if len(query) > _MOST_COORDINATES:
        place += ", …"
    place = f"({place})" if len(query) > 1 else place
    remarks = [
        f"The query is x = {place}{'' if asked else ', the mean'}, and τ = {number(fit.tau)}.",
        "Distances are in scaled inputs." if fit.settings.scale != "none" else "",
        "" if selected else "The heaviest point is marked.",
        "So far from the data, W is shown divided by its largest entry." if system.relative else "",
        "Each query gets a θ of its own: move the mouse over the canvas.",
    ]
    return Sheet(parts, _KERNEL, " ".join(filter(None, remarks)))


def _coordinate(fit: LocalFit, data: Data, query: Array, index: int) -> str:
    """To a thousandth of the input's range, and a date as a date."""
    span = float(fit.sample.summary.high[index] - fit.sample.summary.low[index])
    kind = data.table[data.inputs[index]].kind
    return coordinate(float(query[index]), span / 1000 or 1e-3, kind)
