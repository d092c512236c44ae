"""What changes while the fit stands still: h at the player's step, and the local query."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.data import RowSet
from lfd_gui.document.points import Points, points_at, split
from lfd_gui.model.data.tasks import MANY_CLASSES
from lfd_gui.model.explain.weighted import weighed_points
from lfd_gui.model.features.hypothesis import Hypothesis
from lfd_gui.model.methods.local import LocalFit, kernel_weights
from lfd_gui.model.solvers.run import Run
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.result import ShownWeights
from lfd_gui.ui.plot import Area, Dots, Image, Line, Mark, Rule
from lfd_gui.ui.plot.scatter import dot_size
from lfd_gui.ui.style.theme import WEIGHT_COLOURS
from lfd_gui.ui.views.canvas.class_marks import class_regions
from lfd_gui.ui.views.canvas.level_marks import at_each_level
from lfd_gui.ui.views.canvas.probability_marks import shading, threshold_marks
from lfd_gui.ui.views.canvas.scene import Scene, Signal
from lfd_gui.ui.views.canvas.term_marks import term_marks

_MOST_WEIGHED = 150
_MOST_JUDGED = 10_000
_MOST_JUDGED_CELLS = 600_000
_MOST_BOXES = 600
_MOST_RESIDUALS = 600


def step_marks(scene: Scene) -> list[Mark]:
    return _overlays(scene) + _moment(scene)


def _overlays(scene: Scene) -> list[Mark]:
    """The terms and the residuals of the weights on show."""
    projection = scene.projection
    if projection.kind != "fit" or projection.probability or not projection.editable:
        return []
    marks = term_marks(scene) if scene.view_state.basis_functions else []
    return marks + (_residuals(scene) if scene.view_state.residuals else [])


def _residuals(scene: Scene) -> list[Mark]:
    shown = ShownWeights.of(scene.result, scene.record)
    if scene.result.hidden and not shown.meant:
        return []
    points = scene.points(RowSet.TRAIN, _MOST_RESIDUALS)
    x, y = scene.projection.place(scene.data, points)
    h = (shown.meant or scene.signal)(points.x)[:, scene.projection.output]
    colour = WEIGHT_COLOURS[shown.each[0].kind] if shown.each else "optimum"
    return [Line(x.repeat(2), np.column_stack([y, h]).ravel(), colour, 1, pairs=True, alpha=0.6)]


def _moment(scene: Scene) -> list[Mark]:
    result = scene.result
    marks = list[Mark]()
    if result.local:
        if scene.query is None or not scene.projection.editable:
            return []
        return [replace(mark, screen_only=True) for mark in _query(scene, result.local)]
    shown = ShownWeights.of(result, scene.record)
    if shown.step and scene.has_outline:
        label = scene.notation("h at θᵏ")
        marks += at_each_level(scene, shown.step, "step", label)
    elif shown.step and scene.projection.across is None:
        points = scene.points(RowSet.TRAIN, _MOST_BOXES)
        x, y = scene.projection.place(scene.data, points, shown.step(points.x))
        marks.append(Dots(x, y, "step", dot_size(len(points)), label=scene.notation("at θᵏ")))
    if shown.pocket and scene.has_outline:
        marks += at_each_level(scene, shown.pocket, "rival", "pocket", 3)
    if scene.record is not None and result.run:
        marks += _rows_in_use(scene, result.run, min(scene.record, len(result.run) - 1))
    if not scene.data.labels or (result.hidden and not shown.meant):
        return marks
    return [*_verdicts(scene, shown.meant or scene.signal), *marks]


def _rows_in_use(scene: Scene, run: Run, record: int) -> list[Mark]:
    train = split(scene.data).train
    used = run.rows[record]
    used = used[(used >= 0) & (used < len(train))]
    if not len(used) or scene.projection.across is None or scene.document.dragged:
        return []
    x, y = scene.projection.place(scene.data, points_at(scene.data, np.sort(train.rows[used])))
    ring = Dots(x, y, "step", 22, hollow=True, label=run.rows_label)
    return [Dots(x, y, "step", 22, alpha=0.25), ring]


def _verdicts(scene: Scene, signal: Signal) -> list[Mark]:
    """The regions, and a box around each point that is in the wrong one."""
    marks: list[Mark] = []
    plane = scene.projection.kind == "plane" and scene.projection.editable
    # With a boundary for each level, a place has no one class.
    has_regions = scene.projection.editable and not scene.projection.colour_by
    if scene.document.settings.task.kind == MANY_CLASSES:
        marks += [class_regions(scene, signal)] if plane and has_regions else []
    elif isinstance(signal, Hypothesis) and signal.threshold_signal is not None and has_regions:
        marks += shading(scene, signal) if plane else threshold_marks(scene, signal)
    elif plane and has_regions:
        sides = _sides(scene.over_grid(signal))
        marks.append(Image(sides, *scene.grid_box, "positive", alpha=0.11))
    terms = scene.result.linear.features.size if scene.result.linear else 1
    places = []
    for part in RowSet:
        points = scene.points(part, min(_MOST_JUDGED, _MOST_JUDGED_CELLS // terms))
        wrong = points[
            scene.document.settings.task.errors(signal(points.x), points.y)[:, 0] > 0
        ].thinned(_MOST_BOXES)
        at_wrong = None if scene.projection.across else scene.signal(wrong.x)
        places.append(scene.projection.place(scene.data, wrong, at_wrong))
    x_wrong, y_wrong = np.hstack(places)
    size = 5 + dot_size(len(split(scene.data).train))
    return [*marks, Dots(x_wrong, y_wrong, "error", size, "square", True, label="misclassified")]


def _sides(values: Array) -> Array:
    """The sign, softened over about one cell so that the edge shows no steps."""
    with np.errstate(all="ignore"):
        down, across = np.gradient(values)
        sides: Array = values / (np.abs(down) + np.abs(across))
    return sides


def _query(scene: Scene, fit: LocalFit) -> list[Mark]:
    """The kernel, the weight it gives each point, and the line that those weights choose."""
    query = scene.query
    projection = scene.projection
    area = scene.area
    assert query is not None
    near_x, near_y, weights = weighed_points(fit, query, _MOST_WEIGHED)
    x, y = projection.place(scene.data, Points(np.arange(len(weights)), near_x, near_y))
    marks: list[Mark] = [Dots(x, y, "step", 28, grow=weights**0.5, alpha=0.3, label="weight")]
    across = projection.inputs.index(projection.across or "")
    at = query[across]
    reach = fit.tau * fit.spread[across]
    if projection.kind == "plane":
        up = projection.inputs.index(projection.up or "")
        turn = np.linspace(0, 2 * np.pi, 65)
        ring = at + reach * np.cos(turn), query[up] + fit.tau * fit.spread[up] * np.sin(turn)
        return [*marks, Line(*ring, "step", label="τ from the query")]
    values, slopes = fit.lines(query[None])
    value = values[0, projection.output]
    slope = slopes[0, across, projection.output]
    xs = np.linspace(max(area.x[0], at - 4 * reach), min(area.x[1], at + 4 * reach), 81)
    kernel = kernel_weights(projection.queries(query, xs), query, fit.tau, fit.spread)
    floor = area.y[0]
    height = 0.18 * (area.y[1] - area.y[0])
    outline = np.r_[xs[0], xs, xs[-1]], floor + height * np.r_[0, kernel, 0]
    ends = max(2 * reach, 40 * area.pixel[0]) * np.array([-1, 1])
    with np.errstate(over="ignore", invalid="ignore"):
        line = Line(at + ends, value + slope * ends, "step", label="local line")
    return [
        Area(*outline, "step", alpha=0.22, label="kernel"),
        Rule("step", x=at, alpha=0.5),
        *marks,
        line,
        Dots([at], [value], "step", 10),
    ]
