"""The likelihood's overlays: the noise, the two 95% bands, and the user's own line."""

from operator import itemgetter

import numpy as np

from lfd_gui.document.data import RowSet
from lfd_gui.model.errors import InputError
from lfd_gui.model.inference.likelihood import noise_deviation
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.own_line import OwnLine
from lfd_gui.results.prediction import optimum_intervals
from lfd_gui.ui.plot import Area, Dots, Line, Mark
from lfd_gui.ui.views.canvas.level_marks import Level, levels_drawn
from lfd_gui.ui.views.canvas.scene import Scene

_MOST_REWEIGHTED = 20_000  # rows whose band a frame has time for, where each has its own weight
_BELLS = 5
_BELL_PIXELS = 42
_MOST_SQUARES = 100
_DEVIATIONS = np.linspace(-3.2, 3.2, 41)


@np.errstate(all="ignore")
def likelihood_marks(scene: Scene) -> list[Mark]:
    """For a plot of one output against one input."""
    fit = scene.result.linear
    view_state = scene.view_state
    if not fit or fit.why_no_noise:
        return []
    marks = _bells(scene, fit) if view_state.noise else []
    return marks + own_line_marks(scene)


@np.errstate(all="ignore")
def band_marks(scene: Scene) -> list[Mark]:
    """The bands about each level's curve. Separate curves always have those for their means."""
    fit = scene.result.linear
    if not fit:
        return []
    view_state = scene.view_state
    has_noise = not fit.why_no_noise
    is_affordable = has_noise or scene.result.full or fit.sample.rows <= _MOST_REWEIGHTED
    of_mean = (view_state.band and has_noise) or (fit.settings.by is not None and is_affordable)
    of_new = view_state.prediction_band and has_noise
    if not (of_mean or of_new):
        return []
    levels = levels_drawn(scene) or [Level("", "optimum", np.asarray)]
    xs, _, queries = scene.grid
    try:
        found = optimum_intervals(fit, np.vstack([level.at(queries[::4]) for level in levels]))
    except InputError:
        return []
    count = len(xs[::4])
    output = scene.projection.output
    marks: list[Mark] = []
    for index, (_, colour, _) in enumerate(levels):
        own = found.shaped(itemgetter((slice(index * count, (index + 1) * count), output)))
        if of_new and own.new:
            x, y = _outline(xs[::4], *own.new)
            marks.append(Area(x, y, colour, alpha=0.07))
            x, y = (np.insert(each, len(each) // 2, np.nan) for each in (x, y))  # open at the ends
            marks.append(
                Line(x, y, colour, 1, "dashed", label="" if index else "95% of new points")
            )
        if of_mean:
            label = "" if index else "95% band"
            marks.append(Area(*_outline(xs[::4], *own.mean), colour, alpha=0.18, label=label))
    return marks


def _outline(x: Array, low: Array, high: Array) -> tuple[Array, Array]:
    defined = np.isfinite(low) & np.isfinite(high)
    x = x[defined]
    return np.append(x, x[::-1]), np.append(low[defined], high[defined][::-1])


def _bells(scene: Scene, fit: LinearFit) -> list[Mark]:
    """The density of y at a few values of x, each standing on its side."""
    xs, _, queries = scene.grid
    at = (2 * np.arange(_BELLS) + 1) * len(xs) // (2 * _BELLS)
    output = scene.projection.output
    reach = _BELL_PIXELS * scene.area.pixel[0]
    x = xs[at, None] + reach * np.exp(-(_DEVIATIONS**2) / 2)
    y = scene.signal(queries[at])[:, [output]] + noise_deviation(fit)[output] * _DEVIATIONS
    outline = _closed(x), _closed(y)
    return [Area(*outline, "other", alpha=0.2), Line(*outline, "other", 1.2, label="noise")]


@np.errstate(all="ignore")
def own_line_marks(scene: Scene) -> list[Mark]:
    view_state = scene.view_state
    fit = scene.result.fit
    if not (view_state.own_line and fit and scene.projection.kind == "fit") or fit.why_no_noise:
        return []
    area = scene.area
    line = OwnLine.on(scene.data, view_state.across, view_state.output, view_state.handles)
    x, y = scene.projection.place(scene.data, scene.points(RowSet.TRAIN, _MOST_SQUARES))
    h = line(x)
    ends = np.array(area.x)
    # Square on the screen, and on the side of the residual that is away from the line.
    far = x + (h - y) * np.copysign(area.pixel[0] / area.pixel[1], line.slope)
    squares = _closed(np.column_stack([x, x, far, far])), _closed(np.column_stack([y, h, h, y]))
    return [
        Area(*squares, "rival", alpha=0.13, label="squared residuals"),
        Line(*squares, "rival", 1, alpha=0.45),
        Line(ends, line(ends), "rival", label="your line"),
        Dots(line.x, line.y, "rival", 16),
        Dots(line.x, line.y, "paper", 8),
    ]


def _closed(corners: Array) -> Array:
    """One coordinate of polygons, a row each, as one run with NaN between them."""
    return np.column_stack([corners, corners[:, 0], np.full(len(corners), np.nan)]).ravel()
