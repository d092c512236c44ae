"""The fit on the canvas, with its overlays. These change when the fit or the view does."""

from dataclasses import replace

import numpy as np

from lfd_gui.document.data import RowSet
from lfd_gui.model.data.tasks import MANY_CLASSES
from lfd_gui.model.explain.contours import zero_crossings
from lfd_gui.model.support.arrays import Array
from lfd_gui.model.support.number_text import number
from lfd_gui.ui.plot import Axis, Dots, Image, Line, Mark, Rule, Text
from lfd_gui.ui.plot.picking import Drawn, Placed
from lfd_gui.ui.plot.scatter import dot_size
from lfd_gui.ui.views.canvas.class_marks import class_lines
from lfd_gui.ui.views.canvas.level_marks import coloured_points, level_lines
from lfd_gui.ui.views.canvas.likelihood_marks import band_marks, likelihood_marks, own_line_marks
from lfd_gui.ui.views.canvas.margin_marks import centre_marks, margin_marks
from lfd_gui.ui.views.canvas.probability_marks import gaussian_marks
from lfd_gui.ui.views.canvas.robust_marks import robust_marks
from lfd_gui.ui.views.canvas.scene import Scene

_MOST_PREDICTED = 3_000


def fit_marks(scene: Scene) -> list[Mark]:
    if not scene.projection.editable:
        return []
    if scene.result.hidden:
        return own_line_marks(scene)
    if not scene.has_outline:
        plane = _coloured_plane(scene, scene.over_grid(scene.signal))
        return [*plane, *_knots(scene), *centre_marks(scene)]
    marks = [*_knots(scene), *gaussian_marks(scene), *centre_marks(scene), *margin_marks(scene)]
    if scene.projection.kind == "fit" and scene.document.settings.task.kind == MANY_CLASSES:
        return [*marks, *(level_lines(scene) or class_lines(scene))]
    if scene.projection.kind == "fit":
        marks += band_marks(scene)
    if scene.projection.kind == "fit" and not scene.projection.probability:
        if scene.data.labels:
            marks.append(Rule("muted", y=0))
        marks += likelihood_marks(scene)
        marks += robust_marks(scene)
    fit = scene.result.linear
    label = fit.curve_name if fit else "fit"
    return [*marks, *(level_lines(scene) or [scene.outline(scene.signal, "optimum", label)])]


def predicted_marks(scene: Scene) -> tuple[list[Mark], Drawn]:
    """Actual values or residuals against predictions, and where that puts each row."""
    projection = scene.projection
    ends = scene.area.x
    perfect = ends if projection.kind == "predicted" else (0, 0)
    marks: list[Mark] = [Line(ends, perfect, "optimum", 1.5, label="a perfect fit")]
    places = []
    for part in RowSet:
        if len(points := scene.points(part, _MOST_PREDICTED)):
            h = scene.signal(points.x)
            x, y = projection.place(scene.data, points, h)
            marks += coloured_points(scene.data, projection, points, part, dot_size(len(points)), h)
            places.append((points.rows, x, y))
    rows, x, y = (np.concatenate(part) for part in zip(*places, strict=True))
    order = np.argsort(rows)
    return marks, Drawn(scene.data.ids, Placed(rows[order], x[order], y[order]))


def _knots(scene: Scene) -> list[Mark]:
    fit = scene.result.linear
    inputs = scene.projection.inputs
    across, up = (
        fit.features.knots(inputs.index(name)) if fit and name in inputs else []
        for name in (scene.projection.across, scene.projection.up)
    )
    rules = [Rule("muted", x=knot) for knot in across] + [Rule("muted", y=knot) for knot in up]
    return [
        replace(rule, dash="dotted", label="" if index else "knots")
        for index, rule in enumerate(rules)
    ]


def contour_levels(scene: Scene) -> list[tuple[float, str]]:
    """Round values of h, each with its text, across the range of the output."""
    low, span = _output_span(scene)
    return list(Axis().ticks(low, low + span, 7))


def _output_span(scene: Scene) -> tuple[float, float]:
    """The least output, and how far the others reach above it."""
    actual = scene.points(RowSet.TRAIN, _MOST_PREDICTED).y[:, scene.projection.output]
    return float(actual.min()), float(np.ptp(actual)) or 1.0


def _coloured_plane(scene: Scene, values: Array) -> list[Mark]:
    """h as depth of colour and as contours; each point is filled with the colour of its own y."""
    xs, ys, _ = scene.grid
    points = scene.points(RowSet.TRAIN, _MOST_PREDICTED)
    actual = points.y[:, scene.projection.output]
    low, span = _output_span(scene)
    with np.errstate(over="ignore"):
        depth = ((values - low) / span).clip(0, 1)
    shade = Image(depth, scene.area.x, scene.area.y, "optimum", blended=True, alpha=0.7)
    marks: list[Mark] = [replace(shade, label=f"h, from {number(low)} to {number(low + span)}")]
    for level, text in contour_levels(scene):
        x, y = zero_crossings(values - level, xs, ys)
        marks.append(Line(x, y, "text", 1, pairs=True, alpha=0.35))
        marks += [Text(x[-1], y[-1], text, anchor=(0, 0))] if len(x) else []
    x, y = scene.projection.place(scene.data, points)
    size = dot_size(len(points)) - 1
    steps = np.rint(8 * (actual - low) / span)
    marks.append(Dots(x, y, "paper", size))
    return marks + [
        Dots(x[steps == s], y[steps == s], "optimum", size, alpha=0.7 * s / 8) for s in range(1, 9)
    ]
