"""The likelihood's overlays: the noise, the two 95% bands, and the user's own line."""

from collections.abc import Callable

import numpy as np

from lfd_gui.document.document import RowSet
from lfd_gui.model.inference.likelihood import confidence_band, noise_deviation, prediction_band
from lfd_gui.model.methods.linear_fit import LinearFit
from lfd_gui.model.support.arrays import Array
from lfd_gui.results.own_line import OwnLine, at_optimum
from lfd_gui.ui.plot import Area, Dots, Line, Mark
from lfd_gui.ui.views.canvas.scene import Scene

Band = Callable[[LinearFit, Array], tuple[Array, Array] | None]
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
    marks: list[Mark] = []
    if view_state.prediction_band and (edge := _outline(scene, fit, prediction_band)):
        marks.append(Area(*edge, "optimum", alpha=0.07))
        x, y = (np.insert(each, len(each) // 2, np.nan) for each in edge)  # open at the ends
        marks.append(Line(x, y, "optimum", 1, "dashed", label="95% of new points"))
    if view_state.band and (edge := _outline(scene, fit, confidence_band)):
        marks.append(Area(*edge, "optimum", alpha=0.18, label="95% band"))
    marks += _bells(scene, fit) if view_state.noise else []
    return marks + (_own_line(scene) if view_state.own_line else [])


def _outline(scene: Scene, fit: LinearFit, band: Band) -> tuple[Array, Array] | None:
    xs, _, queries = scene.grid
    if (edges := band(at_optimum(fit), queries[::3])) is None:
        return None
    low, high = (edge[:, scene.projection.output] for edge in edges)
    defined = np.isfinite(low) & np.isfinite(high)
    x = xs[::3][defined]
    low = low[defined]
    high = high[defined]
    x, y = np.r_[x, x[::-1]], np.r_[low, high[::-1]]
    return (x, y) if len(x) else None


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


def _own_line(scene: Scene) -> list[Mark]:
    view_state = scene.view_state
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
